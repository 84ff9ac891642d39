//! Sums over many cells, as vector code and on threads.

use std::array::from_fn;

use super::cell::Cell;
use super::kernel::vectorised;
use crate::numeric::Double;
use crate::threads;

/// Sums `terms(index, cell)` over the cells. A term that is not finite spoils its sum.
#[inline(always)]
pub fn sum<const N: usize>(
    cells: &[Cell],
    terms: impl Fn(usize, Cell) -> [f64; N] + Copy + Send + Sync,
) -> [f64; N] {
    // Fixed, so that the result does not depend on the number of threads.
    const RUN: usize = 1 << 15;

    let run = |index: usize| {
        sum_run(&cells[index * RUN..cells.len().min((index + 1) * RUN)], index * RUN, terms)
    };
    if cells.len() <= RUN {
        return run(0);
    }
    let runs = threads::map(cells.len().div_ceil(RUN), 1, run);
    from_fn(|which| Double::total(&runs, |sums| sums[which]).high)
}

/// Sums over cells numbered from `first`, as vector code, with an error that does not grow with their count.
#[inline(always)]
fn sum_run<const N: usize>(
    cells: &[Cell],
    first: usize,
    terms: impl Fn(usize, Cell) -> [f64; N],
) -> [f64; N] {
    const BLOCK: usize = 64;
    vectorised(
        &mut [[0.0; BLOCK]; N],
        #[inline(always)]
        move |rows: &mut [[f64; BLOCK]]| {
            let mut totals = [Double::default(); N];
            for (number, block) in cells.chunks(BLOCK).enumerate() {
                for index in 0..block.len().min(BLOCK) {
                    for (row, term) in rows[..N]
                        .iter_mut()
                        .zip(terms(first + number * BLOCK + index, block[index]))
                    {
                        row[index] = term;
                    }
                }
                for (total, row) in totals.iter_mut().zip(&mut *rows) {
                    row[block.len()..].fill(0.0);
                    let lanes: [f64; 8] =
                        from_fn(|lane| (0..BLOCK / 8).map(|i| row[8 * i + lane]).sum());
                    *total = *total + lanes.iter().sum::<f64>();
                }
            }
            totals.map(|total| total.high)
        },
    )
}

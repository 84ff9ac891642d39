//! The divergences that the bounds use, rounded to their safe side.

use std::cell::Cell;

use crate::numeric::search::first_integer_near;
use crate::numeric::{Block, Line};
use crate::weights::{Order, WeightPair, divergence};

/// An exponent this large settles any bound, and can still be multiplied by m.
const HUGE: f64 = 1e250;

/// |s| · D_(1+s): too low for s < 0, too high for s > 0, and useless where the pair gives NaN.
pub fn exponent(pair: &dyn WeightPair, offset: f64) -> f64 {
    // D_α grows with α, so moving the order outwards covers the error that a nearby pole magnifies.
    let order = Order::one_plus((offset * (1.0 + 1e-12)).max(-1.0));
    let value = offset.abs() * divergence(pair, order);
    // The absolute part covers a family that computes ln E[Λ^s] directly, and divides by s.
    let error = 1e-12 * value + 1e-15;
    match offset < 0.0 {
        true if value >= HUGE => HUGE,
        true => (value - error).max(0.0),
        false if value < HUGE => value + error,
        false => f64::INFINITY,
    }
}

/// [`exponent`] on one side of order 1, on a grid of |s| that is filled in as it is used.
///
/// All blocks of a sum share it, so a costly pair is asked for few orders.
pub struct Exponents<'a> {
    pair: &'a dyn WeightPair,
    widest: f64,
    known: Vec<Cell<f64>>,
}

/// The grid halves |s| in 2^5 steps. Missing the best order by half a step costs under 0.03% of
/// an exponent.
const FINENESS: u32 = 5;
/// It ends 48 halvings down, where s·D is at the level of rounding.
const LAST: u64 = 48 << FINENESS;

impl<'a> Exponents<'a> {
    /// The grid from order 1 + `widest` towards 1.
    pub fn new(pair: &'a dyn WeightPair, widest: f64) -> Self {
        Self { pair, widest, known: vec![Cell::new(f64::NAN); LAST as usize + 1] }
    }

    /// The lowest of the lines `line(|s|, exponent)`, whose peak must have one dip in |s|.
    #[inline]
    pub fn best(&self, line: impl Fn(f64, f64) -> Line) -> Block {
        let at = |index: u64| {
            let offset = f64::from_bits(self.widest.to_bits() - (index << (52 - FINENESS)));
            let known = &self.known[index as usize];
            if known.get().is_nan() {
                known.set(exponent(self.pair, offset));
            }
            Block { line: line(offset.abs(), known.get()), order: 1.0 + offset }
        };
        at(first_integer_near(0, LAST, |index| {
            let peak = at(index).line.peak();
            peak < f64::INFINITY && peak <= at(index + 1).line.peak()
        }))
    }
}

//! One question about many pairs, with vector instructions and threads.
//!
//! Every answer equals that of the single call, bit for bit. Nothing but the output is allocated.

use crate::collections::{Collection, Profile};
use crate::error::Result;
use crate::regime::{Need, Prediction, Regime, Rule};
use crate::threads;
use crate::weights::{Order, Quantity, WeightPair};

/// The least number of pairs that is worth handing to a thread.
const RUN: usize = 4096;
/// Pairs whose numbers are computed together; four columns of them stay in the first-level cache.
const BLOCK: usize = 128;

/// [`WeightPair::renyi`] of each pair.
///
/// ```
/// use planted_threshold::{PoissonPair, sweep};
///
/// let pairs = [PoissonPair::new(4.0, 1.0)?, PoissonPair::new(9.0, 1.0)?];
/// let half = sweep::renyi(&pairs, 0.5)?; // (√a − √b)²
/// assert!((half[0] - 1.0).abs() < 1e-14 && (half[1] - 4.0).abs() < 1e-14);
/// # Ok::<(), planted_threshold::Error>(())
/// ```
///
/// # Errors
/// As the single call.
pub fn renyi<P: WeightPair>(pairs: &[P], order: f64) -> Result<Vec<f64>> {
    let quantity = Quantity::Divergence(Order::new(order)?);
    let mut divergences = vec![0.0; pairs.len()];
    threads::chunks(pairs, &mut divergences, RUN, |(pairs, out)| {
        if !P::each(pairs, quantity, out) {
            for (slot, pair) in out.iter_mut().zip(pairs) {
                *slot = pair.renyi(order)?;
            }
        }
        Ok(())
    })?;
    Ok(divergences)
}

/// [`Model::regime`](crate::Model::regime) of the collection with each pair.
///
/// ```
/// use planted_threshold::{GaussianPair, PerfectMatchings, Regime, sweep};
///
/// let pairs = [GaussianPair::shift(4.0)?, GaussianPair::shift(4.1)?];
/// let regimes = sweep::regimes(&PerfectMatchings::new(10_000)?, &pairs);
/// assert_eq!(regimes, [Regime::Nothing, Regime::All]);
/// # Ok::<(), planted_threshold::Error>(())
/// ```
pub fn regimes<C: Collection + ?Sized, P: WeightPair>(collection: &C, pairs: &[P]) -> Vec<Regime> {
    let Ok(profile) = Profile::of(collection) else {
        return vec![Prediction::INVALID.regime; pairs.len()];
    };
    let rule = Rule::new(&profile);
    let columns = || [Column::EMPTY; 4];
    threads::map(
        pairs.len(),
        RUN,
        columns,
        #[inline(always)]
        |[kl, others @ ..], index| {
            let pair = &pairs[index];
            let kl = kl
                .get(pairs, index, || Quantity::Divergence(Order::KL))
                .unwrap_or_else(|| pair.kl());
            rule.regime(
                pair,
                kl,
                false,
                #[inline(always)]
                |need: Need| {
                    others[need as usize]
                        .get(pairs, index, || rule.quantity(need))
                        .unwrap_or_else(|| rule.number(pair, need))
                },
            )
        },
    )
}

/// One quantity for a block of pairs, computed when the first of them needs it.
struct Column {
    block: usize,
    is_filled: bool,
    values: [f64; BLOCK],
}

impl Column {
    const EMPTY: Self = Self { block: usize::MAX, is_filled: false, values: [0.0; BLOCK] };

    /// `None` if the family has no vector code for the quantity.
    #[inline(always)]
    fn get<P: WeightPair>(
        &mut self,
        pairs: &[P],
        index: usize,
        quantity: impl Fn() -> Quantity,
    ) -> Option<f64> {
        if index / BLOCK != self.block {
            self.block = index / BLOCK;
            let pairs = &pairs[self.block * BLOCK..pairs.len().min((self.block + 1) * BLOCK)];
            self.is_filled = P::each(pairs, quantity(), &mut self.values[..pairs.len()]);
        }
        self.is_filled.then(|| self.values[index % BLOCK])
    }
}

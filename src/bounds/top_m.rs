//! The chance that top-m selection finds too few hidden edges.

use crate::collections::Sizes;
use crate::numeric::ln_add;
use crate::numeric::search::minimum;
use crate::numeric::tails::{binomial_exponent, ln_binomial_at_least};
use crate::weights::{FalseAlarm, WeightPair};

/// The error curve is read this much to its safe side, along both axes.
const CAUTION: f64 = 1e-9;
/// Probabilities are raised to this, since a smaller one may have underflowed.
const SMALLEST: f64 = 1e-300;

/// ln(Pr[Bin(m, miss) > m − ℓ] + Pr[Bin(N − m, false alarm) > m − ℓ]) at the best test.
///
/// Both tails must be possible: m − ℓ is below both m and N − m.
pub fn ln_failure(sizes: Sizes, pair: &dyn WeightPair, edges: u128) -> f64 {
    let (hidden, noise) = (sizes.edges, sizes.noise_edges);
    let too_many = hidden - edges + 1;
    let total = |ln_rate: f64, tail: &dyn Fn(u128, f64) -> f64| {
        let miss = pair.miss_at(FalseAlarm::from_ln(ln_rate - CAUTION));
        let miss = if miss >= 0.0 { (miss * (1.0 + CAUTION)).clamp(SMALLEST, 1.0) } else { 1.0 };
        ln_add(tail(hidden, miss), tail(noise, ln_rate.exp()))
    };
    let ln_tail = |trials: u128, chance: f64| ln_binomial_at_least(trials, chance, too_many);
    // Past its mean a tail levels off at 1. For the search it keeps rising, to show the way down.
    let guide = |trials: u128, chance: f64| match trials as f64 * chance < too_many as f64 {
        true => ln_tail(trials, chance),
        false => binomial_exponent(trials, chance.min(1.0 - f64::EPSILON), too_many),
    };
    // Here the noise passes too many edges on average, so the best test is a stricter one.
    let laxest = (too_many as f64 / noise as f64).ln();
    let tolerance = (0.01 / too_many as f64).max(1e-11);
    let (ln_rate, _) =
        minimum((SMALLEST.ln(), laxest, laxest), tolerance, |ln_rate| total(ln_rate, &guide));
    total(ln_rate, &ln_tail)
}

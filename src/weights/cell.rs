//! Divergences of discrete distributions, as sums of terms that are never negative.
//!
//! An outcome with masses p and q has the excess h = (p^α q^(1−α) − αp − (1 − α)q)/(α − 1), and
//! D_α = ln(1 + (α − 1) Σh)/(α − 1). The linear parts sum to zero, and remove the cancellation.

use std::ops::Add;

use super::kernel::Tilt;
use crate::numeric::Double;
use crate::numeric::elementary::{EXP_LIMIT, Log, exp, ln, pick, power_of_two};

/// The masses of one outcome. Their difference is kept too, as it may be known to more digits.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub planted: f64,
    pub noise: f64,
    pub gap: f64,
}

/// The excess h and the affinity p^α q^(1−α) of some outcomes.
#[derive(Clone, Copy, Default)]
pub struct Term {
    pub excess: f64,
    pub affinity: f64,
}

impl Cell {
    #[inline(always)]
    pub fn new(planted: f64, noise: f64) -> Self {
        Self { planted, noise, gap: planted - noise }
    }

    #[inline(always)]
    pub fn swapped_if(self, swaps: bool) -> Self {
        if swaps { Self { planted: self.noise, noise: self.planted, gap: -self.gap } } else { self }
    }

    /// ln(p/q) to full relative accuracy, for any positive masses.
    #[inline(always)]
    pub fn ln_ratio(self) -> Log {
        const FAR: f64 = power_of_two(1000);
        const UP: f64 = power_of_two(600);
        const DOWN: f64 = power_of_two(-600);
        let Self { planted, noise, gap } = self;
        // A ratio that would leave the range of `ln` is brought back by 2^1200.
        let (huge, tiny) = (planted > noise * FAR, noise > planted * FAR);
        let above = planted * pick(huge, DOWN, pick(tiny, UP, 1.0));
        let below = noise * pick(huge, UP, pick(tiny, DOWN, 1.0));
        let close = (gap <= noise) & (-gap <= planted);
        let doublings = pick(huge, 1200.0, pick(tiny, -1200.0, 0.0));
        ln(pick(close, 1.0, 0.0), pick(close, gap, above) / below, doublings)
    }

    /// ln(p/q), also where a mass is zero.
    #[inline(always)]
    pub fn llr(self) -> f64 {
        self.unless_zero(self.ln_ratio().value, f64::NEG_INFINITY, f64::INFINITY)
    }

    /// The excess at order 1: p ln(p/q) − p + q.
    #[inline(always)]
    pub fn kl(self) -> f64 {
        self.unless_zero(self.kl_from(self.ln_ratio()), self.noise, f64::INFINITY)
    }

    /// (p − q)²/q. The root keeps the quotient from overflowing early.
    #[inline(always)]
    pub fn chi_squared(self) -> f64 {
        let root = self.gap / self.noise.sqrt();
        self.unless_zero(root * root, self.noise, f64::INFINITY)
    }

    /// This outcome's term. Its excess is not finite if (p/q)^(α−1) passes e^700.
    #[inline(always)]
    pub fn term(self, tilt: &Tilt) -> Term {
        let cell = self.swapped_if(tilt.swaps);
        let log = cell.ln_ratio();
        let exponent = tilt.offset * log.value;
        let power = exp(exponent);
        let small = cell.kl_from(log) + cell.planted * log.value * exponent * power.bend;
        let large = cell.planted * (power.minus_one * tilt.per_offset) - cell.gap;
        // Below order 1, a power that `exp` held back is still negligible beside the gap.
        let in_range = (exponent <= EXP_LIMIT) | (tilt.offset < 0.0);
        let excess = pick(in_range, tilt.scale * pick(power.is_near, small, large), f64::INFINITY);
        Term {
            excess: self.unless_zero(excess, self.noise, self.planted * tilt.unmatched),
            affinity: self.unless_zero(cell.planted * power.value, 0.0, 0.0),
        }
    }

    /// The excess, where [`term`](Self::term) may overflow on the way.
    pub fn careful_excess(self, tilt: &Tilt) -> f64 {
        let exponent = tilt.offset * self.llr();
        match self.term(tilt).excess {
            _ if self.gap == 0.0 => 0.0,
            f64::INFINITY if exponent.is_finite() => {
                (self.planted.ln() + exponent - tilt.offset.ln()).exp()
            }
            excess => excess,
        }
    }

    #[inline(always)]
    fn kl_from(self, log: Log) -> f64 {
        let near = log.z * (self.gap + 2.0 * self.planted * log.series);
        pick(log.is_near, near, self.planted * log.value - self.gap)
    }

    #[inline(always)]
    fn unless_zero(self, usual: f64, no_planted: f64, no_noise: f64) -> f64 {
        pick(self.planted == 0.0, no_planted, pick(self.noise == 0.0, no_noise, usual))
    }
}

impl Add for Term {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { excess: self.excess + other.excess, affinity: self.affinity + other.affinity }
    }
}

impl Term {
    /// D_α from the terms of all outcomes, or NaN if their affinity is beyond 1e±300.
    #[inline(always)]
    pub fn divergence(self, tilt: &Tilt) -> f64 {
        let change = tilt.order.minus_one() * self.excess;
        // Near zero, the affinity has lost its digits in 1 + change.
        let apart = change < -0.5;
        let log = ln(pick(apart, 0.0, 1.0), pick(apart, self.affinity, change), 0.0);
        let in_range = (change < 1e300) & (!apart | (self.affinity > 1e-300));
        let value = pick(in_range, log.value * tilt.per_minus_one, f64::NAN);
        pick(change.abs() < 1e-17, self.excess, value)
    }
}

/// D_α where the quick sum overflows or underflows.
#[cold]
pub fn careful_divergence(cells: &[Cell], tilt: &Tilt) -> f64 {
    let offset = tilt.order.minus_one();
    let possible = cells.iter().filter(|cell| cell.planted > 0.0);
    let largest = possible.clone().map(|cell| cell.llr()).fold(0.0, f64::max);
    if offset == f64::INFINITY || (offset >= 0.0 && largest == f64::INFINITY) {
        return largest;
    }
    if offset > 0.0 {
        let excess = cells.iter().map(|cell| cell.careful_excess(tilt)).sum::<Double>().high;
        let value = Term { excess, affinity: 1.0 }.divergence(tilt);
        if value.is_finite() {
            return value;
        }
    }
    // ln of each affinity, over α − 1. The sum is beyond 1e±300, so its logarithm cannot cancel.
    let levels = possible
        .filter(|cell| cell.noise > 0.0)
        .map(|cell| cell.llr() + cell.planted.ln() / offset);
    levels
        .clone()
        .reduce(if offset > 0.0 { f64::max } else { f64::min })
        .map_or(f64::INFINITY, |top| {
            top + levels.map(|level| (offset * (level - top)).exp()).sum::<f64>().ln() / offset
        })
}

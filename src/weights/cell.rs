//! Divergences of discrete distributions, as sums of terms that are never negative.
//!
//! An outcome with masses p and q has the excess h = (p^α q^(1−α) − αp − (1 − α)q)/(α − 1), and
//! D_α = ln(1 + (α − 1) Σh)/(α − 1). The linear parts sum to zero, and remove the cancellation.

use std::ops::Add;

use super::kernel::Tilt;
use crate::numeric::Double;
use crate::numeric::elementary::{EXP_LIMIT, Log, exp, is_moderate, ln_ratio, pick, power_of_two};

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
    pub fn of_doubles(planted: Double, noise: Double) -> Self {
        Self { planted: planted.high, noise: noise.high, gap: (planted - noise).high }
    }

    #[inline(always)]
    pub fn swapped_if(self, swaps: bool) -> Self {
        if swaps { Self { planted: self.noise, noise: self.planted, gap: -self.gap } } else { self }
    }

    /// ln(p/q), which has a meaning only if the masses are [moderate](Self::is_moderate).
    #[inline(always)]
    pub fn quick_log(self) -> Log {
        ln_ratio(self.planted, self.noise, self.gap)
    }

    #[inline(always)]
    pub fn is_moderate(self) -> bool {
        is_moderate(self.planted) & is_moderate(self.noise)
    }

    /// ln(p/q) for any positive masses.
    pub fn careful_log(self) -> Log {
        let Self { planted, noise, gap } = self;
        let scaled = |factor: f64| Self {
            planted: planted * factor,
            noise: noise * factor,
            gap: gap * factor,
        };
        match [1.0, power_of_two(64), power_of_two(-64)]
            .into_iter()
            .map(scaled)
            .find(|cell| cell.is_moderate())
        {
            Some(cell) => cell.quick_log(),
            // The masses are too far apart for their logarithms to cancel.
            None => Log { value: planted.ln() - noise.ln(), is_near: false, z: 0.0, series: 0.0 },
        }
    }

    /// ln(p/q), also where a mass is zero.
    pub fn llr(self) -> f64 {
        self.unless_zero(self.careful_log().value, f64::NEG_INFINITY, f64::INFINITY)
    }

    /// The excess at order 1, p ln(p/q) − p + q; NaN for a rare input.
    #[inline(always)]
    pub fn kl(self) -> f64 {
        pick(
            self.is_moderate(),
            self.quick_log().excess(self.planted, self.gap),
            pick(self.planted == 0.0, self.noise, f64::NAN),
        )
    }

    /// (p − q)²/q. The root keeps the quotient from overflowing early.
    #[inline(always)]
    pub fn chi_squared(self) -> f64 {
        let root = self.gap / self.noise.sqrt();
        self.unless_zero(root * root, self.noise, f64::INFINITY)
    }

    /// This outcome's term. Its excess is not finite for a rare input.
    #[inline(always)]
    pub fn term(self, tilt: &Tilt) -> Term {
        self.term_from(self.swapped_if(tilt.swaps).quick_log(), self.is_moderate(), tilt)
    }

    /// This outcome's term, for any input.
    pub fn careful_term(self, tilt: &Tilt) -> Term {
        let term = self.term_from(self.swapped_if(tilt.swaps).careful_log(), true, tilt);
        let exponent = tilt.offset * self.llr();
        let excess = match term.excess {
            _ if self.gap == 0.0 => 0.0,
            // The power overflowed, but the mass may bring it back.
            f64::INFINITY if exponent.is_finite() => {
                (self.planted.ln() + exponent - tilt.offset.ln()).exp()
            }
            excess => excess,
        };
        Term { excess, ..term }
    }

    #[inline(always)]
    fn term_from(self, log: Log, is_valid: bool, tilt: &Tilt) -> Term {
        let cell = self.swapped_if(tilt.swaps);
        let exponent = tilt.offset * log.value;
        let power = exp(exponent);
        let small =
            log.excess(cell.planted, cell.gap) + cell.planted * log.value * exponent * power.bend;
        let large = cell.planted * (power.minus_one * tilt.per_offset) - cell.gap;
        // Below order 1, a power that `exp` held back is still negligible beside the gap.
        let in_range = is_valid & ((exponent <= EXP_LIMIT) | (tilt.offset < 0.0));
        let excess = pick(in_range, tilt.scale * pick(power.is_near, small, large), f64::INFINITY);
        Term {
            excess: self.unless_zero(excess, self.noise, self.planted * tilt.unmatched),
            affinity: self.unless_zero(cell.planted * power.value, 0.0, 0.0),
        }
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
        let log = ln_ratio(
            pick(apart, self.affinity, 1.0 + change),
            1.0,
            pick(apart, self.affinity - 1.0, change),
        );
        let in_range = (change.abs() < 1e300) & (!apart | (self.affinity > 1e-300));
        let value = pick(in_range, log.value * tilt.per_minus_one, f64::NAN);
        pick(change.abs() < 1e-17, self.excess, value)
    }
}

/// D_α, for any input.
#[cold]
pub fn careful_divergence(cells: &[Cell], tilt: &Tilt) -> f64 {
    let offset = tilt.order.minus_one();
    let possible = cells.iter().filter(|cell| cell.planted > 0.0);
    let largest = possible.clone().map(|cell| cell.llr()).fold(0.0, f64::max);
    if offset == f64::INFINITY || (offset >= 0.0 && largest == f64::INFINITY) {
        return largest;
    }
    let total =
        |part: fn(Term) -> f64| Double::total(cells, |cell| part(cell.careful_term(tilt))).high;
    let sum = Term { excess: total(|term| term.excess), affinity: total(|term| term.affinity) };
    if sum.divergence(tilt).is_finite() {
        return sum.divergence(tilt);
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

//! Edges that carry lengths or waiting times.

use std::fmt;

use statrs::distribution::Exp;

use super::cell::Cell;
use super::error_curve::{Aim, Test};
use super::kernel::{Kernel, Tilt, fill};
use super::{Concentration, FalseAlarm, Order, Quantity, Source, WeightPair};
use crate::error::{Error, Result, positive};
use crate::numeric::elementary::{Log, exp, ln_ratio, pick};
use crate::stored::load_through;

/// Exponential weights. Only t, the planted rate over the noise rate, matters.
///
/// D_α = (α ln t − ln(αt + 1 − α)) / (α − 1) (equation 94), and ∞ once αt + 1 − α ≤ 0.
/// The paper gives rates and the spanning-tree literature gives means, so each constructor says
/// which it takes.
///
/// ```
/// use planted_threshold::{ExponentialPair, WeightPair};
/// let pair = ExponentialPair::from_means(1.0, 1000.0)?;
/// assert_eq!(pair.rate_ratio(), 1000.0);
/// assert!((pair.kl() - (1000f64.ln() - 1.0 + 0.001)).abs() < 1e-14);
/// # Ok::<(), planted_threshold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ExponentialPair {
    planted: f64,
    noise: f64,
    given_as: Parameter,
}

/// The numbers are kept as given, since a reciprocal would round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(u64)] // A full lane, so that vector code loads pairs without unpacking bytes.
enum Parameter {
    Rates,
    Means,
}

impl ExponentialPair {
    /// Densities `planted`·e^(−`planted`·x) and `noise`·e^(−`noise`·x).
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless both are positive and finite.
    #[inline]
    pub fn from_rates(planted: f64, noise: f64) -> Result<Self> {
        let (planted, noise) =
            (positive("the planted rate", planted)?, positive("the noise rate", noise)?);
        Ok(Self { planted, noise, given_as: Parameter::Rates })
    }

    /// Weights with these means.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless both are positive and finite.
    #[inline]
    pub fn from_means(planted: f64, noise: f64) -> Result<Self> {
        let (planted, noise) =
            (positive("the planted mean", planted)?, positive("the noise mean", noise)?);
        Ok(Self { planted, noise, given_as: Parameter::Means })
    }

    /// t, the planted rate over the noise rate.
    #[inline(always)]
    pub fn rate_ratio(&self) -> f64 {
        let Rates(rates) = self.rates();
        rates.planted / rates.noise
    }

    #[inline(always)]
    fn rates(self) -> Rates {
        // Exchanged means are the rates times a common factor.
        let exchange = self.given_as == Parameter::Means;
        Rates(Cell::new(
            pick(exchange, self.noise, self.planted),
            pick(exchange, self.planted, self.noise),
        ))
    }

    /// The top share where hidden edges are the long ones; NaN for other pairs, and if three steps of
    /// Halley's method do not settle it. With v = −ln x, it solves v + t ln((1 − x)/noise_per_edge) = 0.
    #[inline(always)]
    fn quick_top_share(self, noise_per_edge: f64, ln_chance: f64) -> f64 {
        let ratio = self.rate_ratio();
        let (mut v, mut step, mut hit) = (-ratio * ln_chance, 0.0, 0.0);
        for _ in 0..3 {
            let power = exp(-v);
            let (miss, odds) = (-power.minus_one, -power.value / power.minus_one);
            let error = v + ratio * ln_ratio(miss, noise_per_edge, miss - noise_per_edge).value;
            let slope = 1.0 + ratio * odds;
            step =
                2.0 * error * slope / (2.0 * slope * slope + error * (ratio * odds) * (1.0 + odds));
            (v, hit) = (v - step, power.value);
        }
        let settled = (ratio < 1.0) & (ratio > 1e-100) & (step.abs() < 1e-7 * v);
        pick(settled, hit + hit * step * (1.0 + 0.5 * step), f64::NAN)
    }

    /// Passes short edges if hidden ones are shorter, else long ones.
    fn test(self, rate: FalseAlarm) -> Test {
        let (ratio, false_alarm) =
            (self.rate_ratio().clamp(f64::MIN_POSITIVE, f64::MAX), rate.value());
        if ratio >= 1.0 {
            let ln_miss = ratio * (-false_alarm).ln_1p();
            Test { false_alarm, hit: -ln_miss.exp_m1(), miss: ln_miss.exp() }
        } else {
            let ln_hit = ratio * false_alarm.ln();
            Test { false_alarm, hit: ln_hit.exp(), miss: -ln_hit.exp_m1() }
        }
    }
}

/// Two exponential rates, up to a common factor.
///
/// With u = 1 − 1/t and s = α − 1, D_α = ln t − ln(1 + su)/s.
#[derive(Clone, Copy)]
pub(super) struct Rates(pub Cell);

impl Rates {
    /// u
    #[inline(always)]
    pub fn lead(self) -> f64 {
        self.0.gap / self.0.planted
    }

    /// ln t − u
    #[inline(always)]
    fn kl_from(self, log: Log) -> f64 {
        pick(log.is_near, log.z * (self.lead() + 2.0 * log.series), log.value - self.lead())
    }

    /// D_α from ln t, for rates that are already swapped; NaN near the pole and on overflow.
    #[inline(always)]
    fn tilted(self, log: Log, tilt: &Tilt) -> f64 {
        let step = tilt.offset * self.lead();
        let margin = ln_ratio(1.0 + step, 1.0, step);
        // The KL divergence plus (su − ln(1 + su))/s, each from its series.
        let small = self.kl_from(log) + self.lead() * (margin.z - (1.0 - margin.z) * margin.series);
        let value =
            tilt.scale * pick(margin.is_near, small, log.value - margin.value * tilt.per_offset);
        pick((step > -0.999) & (step < 1e300), value, f64::NAN)
    }

    /// 1 + su for s > 0, without the rounding that would hide on which side of 0 it lies.
    pub fn margin(self, offset: f64) -> f64 {
        offset.mul_add(self.0.gap, self.0.planted) / self.0.planted
    }
}

impl Kernel for Rates {
    #[inline(always)]
    fn quick_kl(self) -> f64 {
        pick(self.0.is_moderate(), self.kl_from(self.0.quick_log()), f64::NAN)
    }

    #[inline(always)]
    fn quick(self, tilt: &Tilt) -> f64 {
        let rates = Self(self.0.swapped_if(tilt.swaps));
        pick(rates.0.is_moderate(), rates.tilted(rates.0.quick_log(), tilt), f64::NAN)
    }

    #[cold]
    fn careful(self, tilt: &Tilt) -> f64 {
        let rates = Self(self.0.swapped_if(tilt.swaps));
        let Cell { planted, gap, .. } = rates.0;
        let log = rates.0.careful_log();
        let (offset, ln_ratio, usual) = (tilt.offset, log.value, rates.tilted(log, tilt));
        if usual.is_finite() {
            return usual;
        }
        if offset == f64::INFINITY || tilt.order == Order::KL {
            return if gap >= 0.0 { ln_ratio } else { f64::INFINITY };
        }
        let step =
            if rates.lead().is_finite() { offset * rates.lead() } else { offset * gap / planted };
        let ln_margin = match step {
            ..-0.5 => rates.margin(offset).max(0.0).ln(),
            f64::INFINITY => (-offset).ln() - ln_ratio,
            _ => step.ln_1p(),
        };
        tilt.scale * ln_ratio - ln_margin * tilt.per_minus_one
    }
}

impl Kernel for ExponentialPair {
    #[inline(always)]
    fn quick_kl(self) -> f64 {
        self.rates().quick_kl()
    }

    #[inline(always)]
    fn quick(self, tilt: &Tilt) -> f64 {
        self.rates().quick(tilt)
    }

    fn careful(self, tilt: &Tilt) -> f64 {
        self.rates().careful(tilt)
    }
}

impl WeightPair for ExponentialPair {
    #[inline]
    fn renyi_at(&self, order: Order) -> f64 {
        self.single(order)
    }

    fn llr_variance(&self) -> f64 {
        self.rates().lead().powi(2)
    }

    fn miss_at(&self, false_alarm: FalseAlarm) -> f64 {
        self.test(false_alarm).miss
    }

    #[inline]
    fn concentration(&self) -> Concentration {
        match self.rates().0.gap > 0.0 {
            true => Concentration::Concentrated(Source::AppendixC31),
            false => Concentration::Spread(Source::AppendixC32),
        }
    }

    fn swapped(&self) -> Option<Box<dyn WeightPair>> {
        Some(Box::new(Self { planted: self.noise, noise: self.planted, ..*self }))
    }

    /// (t − 1)² / (2t − 1)
    fn chi_squared(&self) -> f64 {
        let Cell { planted, noise, gap } = self.rates().0;
        // The two forms of 2t − 1 are exact for subnormal rates, and finite for huge ones.
        let share =
            if planted < 1.0 { gap / (planted + gap) } else { 0.5 * gap / (planted - 0.5 * noise) };
        if -gap >= planted { f64::INFINITY } else { gap / noise * share }
    }

    fn top_share(&self, noise_per_edge: f64) -> f64 {
        let ln_chance = -noise_per_edge.ln_1p();
        let quick = if self.rate_ratio() < 1.0 {
            self.quick_top_share(noise_per_edge, ln_chance)
        } else {
            f64::NAN
        };
        let curve = |ln_rate| self.test(FalseAlarm::from_ln(ln_rate));
        if quick.is_finite() {
            quick
        } else {
            Aim::TopShare { noise_per_edge }.along(-700.0, ln_chance, curve).hit
        }
    }

    fn each(pairs: &[Self], quantity: Quantity, out: &mut [f64]) -> bool {
        match quantity {
            Quantity::Divergence(order) => Self::many(pairs, order, out),
            Quantity::TopShare { noise_per_edge } => {
                let ln_chance = -noise_per_edge.ln_1p();
                fill(
                    pairs,
                    out,
                    #[inline(always)]
                    move |pair| pair.quick_top_share(noise_per_edge, ln_chance),
                );
            }
        }
        true
    }
}

/// Planted, then noise.
impl TryFrom<(Exp, Exp)> for ExponentialPair {
    type Error = Error;

    fn try_from((planted, noise): (Exp, Exp)) -> Result<Self> {
        Self::from_rates(planted.rate(), noise.rate())
    }
}

impl fmt::Display for ExponentialPair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = if self.given_as == Parameter::Rates { "rate" } else { "mean" };
        write!(f, "Exp({name} {:?}) against Exp({name} {:?})", self.planted, self.noise)
    }
}

load_through!(ExponentialPair { planted: f64, noise: f64, given_as: Parameter } => match given_as {
    Parameter::Rates => Self::from_rates(planted, noise),
    Parameter::Means => Self::from_means(planted, noise),
});

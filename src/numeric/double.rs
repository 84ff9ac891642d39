//! Numbers of about 32 digits, for the few steps where 16 are not enough.

use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

/// The unevaluated sum `high + low`, where `high` is that sum rounded. Finite values only.
#[derive(Clone, Copy, Debug, Default)]
pub struct Double {
    pub high: f64,
    low: f64,
}

impl Double {
    /// a + b, exactly.
    #[inline(always)]
    pub fn sum_of(a: f64, b: f64) -> Self {
        let high = a + b;
        let part = high - a;
        Self { high, low: (a - (high - part)) + (b - part) }
    }

    /// e^self − 1, which needs the low part: an exponent of 700 magnifies its rounding 700 times.
    pub fn exp_m1(self) -> f64 {
        let rough = self.high.exp_m1();
        if rough.is_finite() { rough + (rough + 1.0) * self.low } else { rough }
    }
}

impl From<f64> for Double {
    #[inline(always)]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl<T: Into<Double>> Add<T> for Double {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: T) -> Self {
        let other = other.into();
        let rough = Self::sum_of(self.high, other.high);
        Self::sum_of(rough.high, rough.low + (self.low + other.low))
    }
}

impl Sub for Double {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + Self { high: -other.high, low: -other.low }
    }
}

impl Mul for Double {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let high = self.high * other.high;
        let cross = self.high * other.low + self.low * other.high;
        Self::sum_of(high, self.high.mul_add(other.high, -high) + cross)
    }
}

impl<T: Into<Double>> Div<T> for Double {
    type Output = Self;
    #[inline(always)]
    fn div(self, other: T) -> Self {
        let other = other.into();
        let high = self.high / other.high;
        let rest = (-high).mul_add(other.high, self.high) + (self.low - high * other.low);
        Self::sum_of(high, rest / other.high)
    }
}

impl Sum<f64> for Double {
    #[inline(always)]
    fn sum<I: Iterator<Item = f64>>(terms: I) -> Self {
        let (high, low) = terms.fold((0.0, 0.0), |(high, low), term| {
            let next = Self::sum_of(high, term);
            (next.high, low + next.low)
        });
        // An infinite term leaves a NaN in the low part.
        if high.is_finite() { Self::sum_of(high, low) } else { high.into() }
    }
}

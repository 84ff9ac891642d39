//! Rounding in a chosen direction, in arithmetic and in print.

use std::fmt;

/// Ten times the relative error that divergences and log-counts are tested to.
pub const PADDING: f64 = 1e-13;

/// A number above the true value of a computed one.
#[inline]
pub fn up(value: f64) -> f64 {
    value * (1.0 + PADDING.copysign(value))
}

/// A number below the true value of a computed one.
#[inline]
pub fn down(value: f64) -> f64 {
    value * (1.0 - PADDING.copysign(value))
}

/// A number printed to four significant digits.
#[derive(Clone, Copy, Debug)]
pub enum Rounded {
    Down(f64),
    Nearest(f64),
    Up(f64),
}

impl Rounded {
    fn value(self) -> f64 {
        let (Self::Down(value) | Self::Nearest(value) | Self::Up(value)) = self;
        // Through decimal text, because scaling by a power of ten would round again.
        let nearest = |value: f64| format!("{value:.3e}").parse().unwrap_or(value);
        let near: f64 = nearest(value);
        let last_digit = 10f64.powf(value.abs().log10().floor() - 3.0);
        match self {
            Self::Down(_) if near > value => nearest(near - last_digit).min(value),
            Self::Up(_) if near < value => nearest(near + last_digit).max(value),
            _ => near,
        }
    }
}

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value();
        f.pad(&match value.abs() {
            f64::INFINITY => value.to_string().replace("inf", "∞"),
            0.0 | 1e-4..1e6 => value.to_string(),
            _ => format!("{value:e}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Rounded::{Down, Nearest, Up};

    #[test]
    fn printing_keeps_the_direction() {
        let printed = [Down(0.99999), Up(0.99999), Down(0.95), Up(0.95), Up(1.00001e-9)];
        assert_eq!(printed.map(|r| r.to_string()), ["0.9999", "1", "0.95", "0.95", "1.001e-9"]);
        let printed = [Down(-1.00001), Nearest(f64::INFINITY), Up(0.0), Down(123_456_789.0)];
        assert_eq!(printed.map(|r| r.to_string()), ["-1.001", "∞", "0", "1.234e8"]);
    }
}

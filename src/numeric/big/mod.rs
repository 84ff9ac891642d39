//! Exact counts as big integers.

use num_bigint::BigUint;

use crate::error::{Error, Result};

/// The longest exact count, in bits.
const MOST_BITS: f64 = 5e7;

/// Builds a count whose logarithm is `ln_count`, unless it would be too long.
pub fn within_limit(ln_count: f64, build: impl FnOnce() -> BigUint) -> Result<BigUint> {
    let bits = (ln_count / std::f64::consts::LN_2).ceil();
    if bits <= MOST_BITS {
        Ok(build())
    } else {
        Err(Error::too_large("bits in the exact count", bits, MOST_BITS))
    }
}

/// n!
pub fn factorial(n: u64) -> BigUint {
    (1..=n).product()
}

/// (2d − 1)!!
pub fn pairings(d: u64) -> BigUint {
    (0..d).map(|i| 2 * i + 1).product()
}

/// C(n, k)
pub fn choose(n: u128, k: u128) -> BigUint {
    (0..k.min(n - k)).fold(BigUint::from(1u8), |count, i| count * (n - i) / (i + 1))
}

/// base^exponent
pub fn power(base: u64, exponent: u64) -> BigUint {
    num_traits::Pow::pow(BigUint::from(base), exponent)
}

/// The product of `factors`, by a balanced tree so that long operands meet long ones.
pub fn product(factors: &[u64]) -> BigUint {
    if factors.len() <= 16 {
        return factors.iter().product();
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    product(left) * product(right)
}

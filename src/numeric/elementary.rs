//! ln and exp without branches or calls, so that loops over them become vector code.
//!
//! Both also return the parts of their series, from which callers build differences such as
//! e^x − 1 − x without cancellation. No fused multiply-add is used: every target gives the same bits.

use std::f64::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

/// The largest |x| that [`exp`] takes: e^700 leaves room for a few more factors.
pub const EXP_LIMIT: f64 = 700.0;

/// 2^exponent, for a normal result.
pub const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

/// A choice between two values that are both computed: a blend in vector code.
#[inline(always)]
pub fn pick<T>(condition: bool, yes: T, no: T) -> T {
    std::hint::select_unpredictable(condition, yes, no)
}

/// Σ c_j x^j for an even number of terms, as two chains that run side by side.
#[inline(always)]
fn polynomial<const N: usize>(x: f64, c: &[f64; N]) -> f64 {
    let square = x * x;
    let (mut even, mut odd) = (c[N - 2], c[N - 1]);
    for j in (0..N / 2 - 1).rev() {
        (even, odd) = (even * square + c[2 * j], odd * square + c[2 * j + 1]);
    }
    even + x * odd
}

/// A logarithm, with its parts: where `is_near`, `value` = 2z(1 + `series`) for z = (r − 1)/(r + 1).
#[derive(Clone, Copy)]
pub struct Log {
    pub value: f64,
    /// Whether the argument r is within a factor √2 of 1.
    pub is_near: bool,
    pub z: f64,
    pub series: f64,
}

/// ln((base + x) · 2^doublings), where `base` is 0 or 1 and the sum lies in [2^−1021, 2^1021].
#[inline(always)]
pub fn ln(base: f64, x: f64, doublings: f64) -> Log {
    // atanh(z)/z − 1 = Σ z^2j / (2j + 1). With z² < 0.03, the eleventh term is below 1e-18.
    const ATANH: [f64; 10] = {
        let (mut c, mut j) = ([0.0; 10], 0);
        while j < 10 {
            c[j] = 1.0 / (2 * j + 3) as f64;
            j += 1;
        }
        c
    };
    const INTEGERS: f64 = power_of_two(52);
    // The offset makes the exponent field step at √2, not at 2.
    let exponent =
        (base + x).to_bits().wrapping_add(1f64.to_bits() - FRAC_1_SQRT_2.to_bits()) >> 52;
    let scale = f64::from_bits(2046u64.wrapping_sub(exponent) << 52);
    let doublings = f64::from_bits(INTEGERS.to_bits() | exponent) - (INTEGERS + 1023.0) + doublings;
    // Scaling the parts, not their rounded sum, keeps every digit of a small x.
    let step = x * scale + (base * scale - 1.0);
    let z = step / (2.0 + step);
    let series = z * z * polynomial(z * z, &ATANH);
    let twice = z + z;
    Log { value: doublings * LN_2 + (twice + twice * series), is_near: doublings == 0.0, z, series }
}

/// An exponential, with its parts: where `is_near`, e^x = 1 + x + x²·`bend`.
#[derive(Clone, Copy)]
pub struct Exp {
    pub value: f64,
    pub minus_one: f64,
    /// Whether |x| ≤ ½ ln 2.
    pub is_near: bool,
    pub bend: f64,
}

/// e^x, with x held to ±[`EXP_LIMIT`].
#[inline(always)]
pub fn exp(x: f64) -> Exp {
    // 1/(j + 2)!. With |x| < 0.35, the thirteenth term is below 4e-17.
    const TAYLOR: [f64; 12] = {
        let (mut c, mut j, mut factorial) = ([0.0; 12], 0, 1.0);
        while j < 12 {
            factorial *= (j + 2) as f64;
            c[j] = 1.0 / factorial;
            j += 1;
        }
        c
    };
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2_HEAD: f64 = 45_426.0 / 65_536.0;
    const LN_2_TAIL: f64 = 1.428_606_820_309_417_3e-6;
    // Adding this rounds to an integer, and leaves its biased form in the low bits.
    const ROUNDER: f64 = 1.5 * power_of_two(52) + 1023.0;
    let x = pick(x < EXP_LIMIT, x, EXP_LIMIT);
    let x = pick(x > -EXP_LIMIT, x, -EXP_LIMIT);
    let rounded = x * LOG2_E + ROUNDER;
    let doublings = rounded - ROUNDER;
    let scale = f64::from_bits(rounded.to_bits() << 52);
    let rest = (x - doublings * LN_2_HEAD) - doublings * LN_2_TAIL;
    let bend = polynomial(rest, &TAYLOR);
    let growth = scale * (rest + rest * rest * bend);
    Exp {
        value: scale + growth,
        minus_one: (scale - 1.0) + growth,
        is_near: doublings == 0.0,
        bend,
    }
}

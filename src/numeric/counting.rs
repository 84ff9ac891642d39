//! Logarithms of counts, in constant time and without differences of ln Γ.

use std::f64::consts::LN_2;

use cdflib::special::beta_log;

/// C(n, 2), which always fits.
#[inline]
pub fn pairs(n: u64) -> u128 {
    u128::from(n) * u128::from(n.saturating_sub(1)) / 2
}

/// ln n!
#[inline]
pub fn ln_factorial(n: u128) -> f64 {
    if n < 2 { 0.0 } else { special::Gamma::ln_gamma((n + 1) as f64).0 }
}

/// ln (2d − 1)!!, the number of ways to pair off 2d points.
#[inline]
pub fn ln_pairings(d: u128) -> f64 {
    // (2d − 1)!! = 2^d Γ(d + ½) / √π
    const LN_SQRT_PI: f64 = 0.572_364_942_924_700_1;
    let half = d as f64;
    if d < 2 { 0.0 } else { half * LN_2 + (special::Gamma::ln_gamma(half + 0.5).0 - LN_SQRT_PI) }
}

/// ln C(n, k), which is −∞ for k > n.
#[inline]
pub fn ln_choose(n: u128, k: u128) -> f64 {
    n.checked_sub(k).map_or(f64::NEG_INFINITY, |rest| ln_choose_real(k as f64, rest as f64))
}

/// ln C(a + b, a) for real a, b ≥ 0.
#[inline]
pub fn ln_choose_real(a: f64, b: f64) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    if small == 0.0 { 0.0 } else { -small.ln() - beta_log(small, large + 1.0) }
}

/// ln(e^a + e^b)
#[inline]
pub fn ln_add(a: f64, b: f64) -> f64 {
    let (small, large) = if a < b { (a, b) } else { (b, a) };
    if large.is_infinite() { large } else { large + (small - large).exp().ln_1p() }
}

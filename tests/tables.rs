//! Each row of the paper's Tables 2 and 3 converges to its limit form.

use std::f64::consts::{E, SQRT_2};

use planted_threshold::*;

const SIZES: [u64; 5] = [1 << 8, 1 << 16, 1 << 32, 1 << 48, 1 << 62];

/// Checks that `ratio(n)` nears 1 at each step, to within `rate(n)`, the size of its next term.
#[track_caller]
fn assert_tends_to_one(rate: impl Fn(f64) -> f64, ratio: impl Fn(u64, f64) -> Result<f64>) {
    const ROUNDING: f64 = 1e-11;
    let mut before = f64::INFINITY;
    for n in SIZES {
        let gap = (ratio(n, n as f64).unwrap() - 1.0).abs();
        assert!(gap < before.max(ROUNDING), "n = {n}: {gap} after {before}");
        assert!(gap <= rate(n as f64) + ROUNDING, "n = {n}: {gap}");
        before = gap;
    }
}

/// Checks that p_1M and both ends of p_E, divided by `limit(n)`, tend to 1.
#[track_caller]
fn assert_flat<C: Collection>(
    rate: impl Fn(f64) -> f64 + Copy,
    family: impl Fn(u64) -> Result<C>,
    limit: impl Fn(f64) -> f64,
) {
    let expectation = |n| family(n).map(|c| c.expectation_threshold().unwrap());
    assert_tends_to_one(rate, |n, x| Ok(family(n)?.first_moment_threshold() / limit(x)));
    assert_tends_to_one(rate, |n, x| Ok(expectation(n)?.lower / limit(x)));
    assert_tends_to_one(rate, |n, x| Ok(expectation(n)?.upper / limit(x)));
}

/// Checks the ln M and L columns of Table 3, and that the collection is sufficiently large.
#[track_caller]
fn assert_large<C: Collection>(
    family: impl Fn(u64) -> Result<C>,
    ln_count: impl Fn(f64) -> f64,
    level: impl Fn(f64) -> f64,
) {
    // L is the limit form plus a constant of size about 1, so convergence is logarithmic.
    let rate = |x| 1.2 / level(x);
    assert_tends_to_one(rate, |n, x| Ok(family(n)?.ln_count() / ln_count(x)));
    assert_tends_to_one(rate, |n, x| Ok(family(n)?.critical_divergence() / level(x)));
    assert_tends_to_one(rate, |n, _| Ok(family(n)?.sparsity()?.largeness));
    assert_tends_to_one(|x| 2.0 * rate(x), |n, _| Ok(1.0 + family(n)?.sparsity()?.slack));
}

#[test]
fn table_2_cliques() {
    // The entry needs k → ∞, since by Stirling it is e^(4/(k − 1)) too large.
    let size = |n: f64| n.log2().powf(0.9).floor();
    let limit = |n: f64| (E * size(n) / n).powf(2.0 / (size(n) - 1.0));
    assert_flat(|n| 4.0 / (size(n) - 1.0), |n| Cliques::new(n, size(n as f64) as u64), limit);
}

#[test]
fn table_2_perfect_matchings() {
    assert_flat(|n| 1.0 / n, PerfectMatchings::new, |n| E / n);
    for n in [10.0, 100.0, 1000.0, 10_000f64] {
        let ln_limit = SQRT_2.ln() + n / 2.0 * (n / E).ln();
        let ratio = (PerfectMatchings::new(n as u64).unwrap().ln_count() - ln_limit).exp();
        assert!((ratio - 1.0).abs() < 1.0 / (11.0 * n));
    }
}

#[test]
fn table_2_hamiltonian_cycles() {
    assert_flat(|n| n.ln() / n, HamiltonianCycles::new, |n| E / n);
}

#[test]
fn table_2_rings() {
    for k in [2.0, 3.0, 5f64] {
        let rings = |n| NearestNeighborRings::new(n, k as u64);
        let first_moment =
            |n, x: f64| Ok(rings(n)?.first_moment_threshold() / (E / x).powf(1.0 / k));
        assert_tends_to_one(|n| n.ln() / n, first_moment);
        // p_E ≤ n^(−(1 + o(1))/k) is a statement about the exponent.
        let highest = |n| rings(n).map(|rings| rings.expectation_threshold().unwrap().upper);
        let rate = |n: f64| (2.1 + (2.0 * k).ln()) / n.ln();
        assert_tends_to_one(rate, |n, x| Ok(-k * highest(n)?.ln() / x.ln()));
    }
}

#[test]
fn table_3_uniform_subgraphs() {
    let level = |n: f64| ((n - 1.0) / 2.0).ln();
    assert_large(|n| UniformSubgraphs::new(n, n.into()), |n| n * level(n), level);
}

#[test]
fn table_3_trees() {
    assert_large(SpanningTrees::new, |n| (n - 2.0) * n.ln(), f64::ln);
}

#[test]
fn table_3_k_factors() {
    for k in [1.0, 2.0, 3.0, 10f64] {
        let level = |n: f64| (n / k).ln();
        assert_large(|n| KFactors::new(n, k as u64), |n| n * k / 2.0 * level(n), level);
    }
}

#[test]
fn table_3_perfect_matchings() {
    assert_large(PerfectMatchings::new, |n| n / 2.0 * n.ln(), f64::ln);
}

#[test]
fn table_3_hamiltonian_cycles() {
    assert_large(HamiltonianCycles::new, |n| n * n.ln(), f64::ln);
}

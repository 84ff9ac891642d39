//! At large n the sufficient signal reaches thresholds that are known to be sharp.

use planted_threshold::*;

/// Checks that the sufficient signal is near `published`, and the necessary one is on its hard side.
fn check(found: Required<f64>, published: f64, tolerance: f64) {
    let [necessary, sufficient] =
        [found.necessary, found.sufficient].map(|crossing| crossing.at().unwrap() / published);
    println!("over the published threshold: necessary {necessary}, sufficient {sufficient}");
    assert!((sufficient - 1.0).abs() < tolerance);
    assert_eq!(necessary < 1.0, found.easier == Direction::Increasing);
}

/// Moharrami, Moore and Xu, "The planted matching problem: phase transitions and exact results".
#[test]
fn almost_all_of_a_bipartite_matching_from_rate_4() -> Result<()> {
    let n = 1_000_000_000;
    let matchings = BipartiteMatchings::new(n)?;
    let family =
        |rate| Ok(Model::new(matchings, ExponentialPair::from_rates(rate, 1.0 / n as f64)?));
    check(solve::required(0.01..=100.0, Target::new(0.999, 0.99)?, family)?, 4.0, 0.002);
    Ok(())
}

/// Gaudio, Sandon, Xu and Yang, "All-something-nothing phase transitions in planted k-factor recovery".
#[test]
fn almost_all_of_a_k_factor_up_to_a_noise_of_one_over_kn() -> Result<()> {
    let n = 1_000_000_000;
    for k in [1, 2, 3, 10] {
        let factors = KFactors::new(n, k)?;
        let family = |q| Ok(Model::new(&factors, BernoulliPair::new(1.0, q)?));
        let found = solve::required(0.0..=1.0, Target::new(0.999, 0.99)?, family)?;
        check(found, 1.0 / (k * n) as f64, 0.002);
    }
    Ok(())
}

/// Bagaria, Ding, Tse, Wu and Xu, "Hidden Hamiltonian cycle recovery via linear programming".
#[test]
fn all_of_a_hamiltonian_cycle_from_a_half_order_divergence_of_ln_n() -> Result<()> {
    let n = 1_000_000_000_000_000_000;
    let (cycles, target) = (HamiltonianCycles::new(n)?, Target::new(1.0, 0.9)?);
    // Each family is indexed by its D_½.
    let gaussian = |half: f64| Ok(Model::new(cycles, GaussianPair::shift(2.0 * half.sqrt())?));
    let poisson = |half: f64| Ok(Model::new(cycles, PoissonPair::new(4.0 * half, half)?));
    check(solve::required(1.0..=100.0, target, gaussian)?, (n as f64).ln(), 0.04);
    check(solve::required(1.0..=100.0, target, poisson)?, (n as f64).ln(), 0.04);
    Ok(())
}

//! The regime rule, clause by clause.

use planted_threshold::*;

fn matchings() -> PerfectMatchings {
    PerfectMatchings::new(10_000).unwrap()
}

fn bernoulli(p: f64, q: f64) -> BernoulliPair {
    BernoulliPair::new(p, q).unwrap()
}

fn verdict(collection: impl Collection, pair: impl WeightPair) -> (Regime, Basis) {
    let model = Model::new(collection, pair);
    let prediction = model.predict();
    assert_eq!(prediction.regime, model.regime());
    assert_eq!(prediction.figures.unwrap().top_m_overlap, model.top_m_overlap());
    (prediction.regime, prediction.basis)
}

fn ends(regime: Regime) -> (f64, f64) {
    let Regime::Partial { at_least, at_most } = regime else { panic!("{regime}") };
    (at_least, at_most)
}

/// A collection of the given m, N and ln M, which declares nothing else.
#[derive(Debug)]
struct Plain(u128, u128, f64, Option<(f64, f64)>);

impl Collection for Plain {
    fn edge_count(&self) -> u128 {
        self.0
    }
    fn host_edge_count(&self) -> u128 {
        self.1
    }
    fn ln_count(&self) -> f64 {
        self.2
    }
    fn structure(&self) -> Structure<'_> {
        self.3.map_or(Structure::unknown(), |(lower, upper)| {
            Structure::unknown().with_levels(lower, upper)
        })
    }
}

#[test]
fn dense_collections_get_no_label() {
    let too_dense = (Regime::Undetermined(Reason::TooDense), Basis::NoResult);
    assert_eq!(verdict(PerfectMatchings::new(10).unwrap(), bernoulli(1.0, 1e-9)), too_dense);
    assert_eq!(verdict(Cliques::new(5, 5).unwrap(), bernoulli(0.5, 0.5)), too_dense);
    assert_eq!(verdict(PerfectMatchings::new(12).unwrap(), bernoulli(1.0, 1e-9)).0, Regime::All);
}

#[test]
fn concentrated_pairs_switch_at_the_level() {
    let shift = |mu| GaussianPair::shift(mu).unwrap();
    assert_eq!(verdict(matchings(), shift(4.06)), (Regime::All, Basis::Theorem3Part1));
    assert_eq!(verdict(matchings(), shift(-4.05)), (Regime::Nothing, Basis::Theorem6));
    assert_eq!(verdict(matchings(), bernoulli(1.0, 2.8e-4)), (Regime::Nothing, Basis::Corollary4));
    assert_eq!(verdict(matchings(), bernoulli(0.0, 1.0 - 2.7e-4)).0, Regime::All);
    assert_eq!(verdict(matchings(), bernoulli(0.999, 2.6e-4)).0, Regime::All);
    let rates = |t| ExponentialPair::from_rates(t, 1.0).unwrap();
    assert_eq!(verdict(matchings(), rates(0.99e4)), (Regime::Nothing, Basis::Corollary4));
    assert_eq!(verdict(matchings(), rates(1.01e4)).0, Regime::All);
    let counts = |a, b| PoissonPair::new(a, b).unwrap();
    assert_eq!(verdict(matchings(), counts(0.0, 8.3)), (Regime::All, Basis::Gallager));
    assert_eq!(verdict(matchings(), counts(5.0, 1.0)), (Regime::Nothing, Basis::FractionalMoment));
    let exactly = Plain(100, 1_000_000, 200.0, Some((2.0, 2.0)));
    assert_eq!(verdict(exactly, shift(2.0)).0, Regime::Undetermined(Reason::AtThreshold));
}

#[test]
fn cliques_in_half_dense_noise_are_ours() {
    let cliques = |k| Cliques::new(1000, k).unwrap();
    assert_eq!(verdict(cliques(16), bernoulli(1.0, 0.5)), (Regime::All, Basis::Gallager));
    assert_eq!(
        verdict(cliques(15), bernoulli(1.0, 0.5)),
        (Regime::Nothing, Basis::FractionalMoment)
    );
    // A vertex's edges together concentrate, though one edge does not.
    assert_eq!(verdict(cliques(40), bernoulli(0.9, 0.5)).0, Regime::All);
    assert_eq!(verdict(cliques(20), bernoulli(0.9, 0.5)).0, Regime::Nothing);
    assert!(matches!(verdict(cliques(5), bernoulli(0.5, 1e-3)).0, Regime::Partial { .. }));
}

#[test]
fn invisible_edges_keep_a_large_divergence_from_all() {
    for q in [1e-12, 0.0] {
        let (at_least, at_most) = ends(verdict(matchings(), bernoulli(0.5, q)).0);
        // Half show; the rest of the m picks are blind.
        assert!((at_least - (0.5 + 0.25 / 9998.5)).abs() < 1e-8 && at_most == 1.0);
    }
    let asserted = Model::new(matchings(), bernoulli(0.5, 0.0)).assume_concentrated();
    assert!(matches!(asserted.regime(), Regime::Partial { .. }));
}

#[test]
fn other_pairs_are_decided_by_orders_one_half_and_two() {
    assert_eq!(verdict(matchings(), bernoulli(0.3, 0.1)), (Regime::Nothing, Basis::Theorem3Part4));
    assert_eq!(verdict(matchings(), bernoulli(0.3, 0.3)).0, Regime::Nothing);
    let long = ExponentialPair::from_means(1e5, 1.0).unwrap();
    assert_eq!(verdict(matchings(), long), (Regime::All, Basis::HalfOrder));
    assert_eq!(verdict(matchings(), bernoulli(1.0, 0.0)), (Regime::All, Basis::HalfOrder));
    let unseen = Regime::Undetermined(Reason::NotConcentrated);
    assert_eq!(verdict(matchings(), bernoulli(0.005, 0.0)).0, unseen);
}

#[test]
fn theorem_5_is_partial_although_its_second_order_is_below_the_level() {
    let pair = bernoulli(0.3, 0.7 / 9998.0);
    assert!(pair.renyi(2.0).unwrap() < matchings().critical_divergence());
    let (regime, basis) = verdict(matchings(), pair);
    let (at_least, at_most) = ends(regime);
    assert!((at_least - 0.3).abs() < 1e-12 && at_most == at_least && basis == Basis::Theorem3Part3);
    let (_, at_most) = ends(verdict(matchings(), bernoulli(0.5, 1e-3)).0);
    assert!((at_most - (0.5 * 500f64.ln() + 0.5 * (0.5f64 / 0.999).ln()) / 8.2104).abs() < 1e-5);
    let (regime, basis) =
        verdict(UniformSubgraphs::new(10_000, 5000).unwrap(), bernoulli(0.5, 1e-12));
    assert!(ends(regime).0 == ends(regime).1 && basis == Basis::TopMIsOptimal);
}

#[test]
fn a_collection_that_declares_nothing_is_never_called_nothing() {
    let plain = || Plain(100, 1_000_000, 200.0, None);
    let shift = |mu| GaussianPair::shift(mu).unwrap();
    assert_eq!(verdict(plain(), shift(0.1)).0, Regime::Undetermined(Reason::NotUniformlySparse));
    // D = 8 against L = 2 and L₋ = 0.
    assert_eq!(
        verdict(plain(), shift(4.0)),
        (Regime::Partial { at_least: 0.75, at_most: 1.0 }, Basis::Levels)
    );
    assert_eq!(verdict(plain(), shift(4.6)), (Regime::All, Basis::Gallager));
}

#[test]
fn impossible_numbers_give_no_label() {
    let invalid = [
        Plain(0, 10, 1.0, None),
        Plain(11, 10, 1.0, None),
        Plain(10, 1000, f64::NAN, None),
        Plain(10, 1000, -1.0, None),
        Plain(10, 1000, 70.0, None),
        Plain(10, 1000, 20.0, Some((3.0, 4.0))),
        Plain(10, 1000, 20.0, Some((f64::NAN, 4.0))),
    ];
    for collection in invalid {
        let model = Model::new(collection, bernoulli(1.0, 1e-9));
        assert_eq!(model.regime(), Regime::Undetermined(Reason::InvalidFamily));
        assert!(model.predict().figures.is_none() && model.mle_failure(0.5).is_err());
    }
}

#[test]
fn no_pair_is_concentrated_on_wide_rings() {
    let rings = NearestNeighborRings::new(1_000_000, 20).unwrap();
    let lower = 25_000f64.ln() / 20.0;
    let shift = |divergence: f64| GaussianPair::shift((2.0 * divergence).sqrt()).unwrap();
    assert_eq!(verdict(rings, shift(0.49 * lower)).0, Regime::Nothing);
    assert!((ends(verdict(rings, shift(0.8 * lower)).0).1 - 0.8).abs() < 1e-12);
    let level = rings.critical_divergence();
    // Above L, where a concentrated pair would give All.
    assert_eq!(
        verdict(rings, shift(1.01 * level)).0,
        Regime::Undetermined(Reason::NotUniformlySparse)
    );
    assert_eq!(verdict(rings, shift(2.01 * level)), (Regime::All, Basis::HalfOrder));
}

#[test]
fn the_report_shows_the_label_its_grounds_and_this_n() {
    let report =
        Model::new(SpanningTrees::new(1000).unwrap(), bernoulli(1.0, 0.003)).predict().to_string();
    for part in [
        "Nothing in the limit",
        "Corollary 4",
        "D = 5.809",
        "L = 6.901",
        "Appendix C.1.1",
        "about 0.4005",
    ] {
        assert!(report.contains(part), "{report}");
    }
}

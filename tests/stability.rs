//! Rényi stability, against closed forms and the paper's Appendix C.

use planted_threshold::Evidence::{Contradicts, Inconclusive, Supports};
use planted_threshold::*;
use rand::prelude::*;

fn evidence<P: WeightPair>(pair: impl Fn(f64) -> Result<P>) -> [Evidence; 3] {
    // The answer must not hang on how the sizes are chosen.
    let choices: [Vec<u64>; 3] = [
        (2..=15).map(|power| 10u64.pow(power)).collect(),
        vec![10_000, 100_000_000, 1_000_000_000_000],
        (10..=30).map(|power| 1 << power).collect(),
    ];
    let [first, second, third] = choices.map(|sizes| {
        let trend = StabilityTrend::along(sizes, |n| pair(n as f64)).unwrap();
        [trend.assumption_1, trend.assumption_2, trend.second_order]
    });
    assert_eq!([first, first], [second, third]);
    first
}

#[test]
fn sequences_agree_with_appendix_c() {
    let stable = [Supports, Supports, Supports];
    let spread = [Contradicts, Supports, Contradicts];
    assert_eq!(evidence(|n| BernoulliPair::new(1.0, 1.0 / n)), stable, "C.1.1");
    for p in [0.2, 0.3, 0.5, 0.7, 0.8] {
        assert_eq!(evidence(|n| BernoulliPair::new(p, 1.0 / n)), spread, "C.1.2 at {p}");
        assert_eq!(
            evidence(|n| BernoulliPair::new(p, 1.0 - 1.0 / n)),
            spread,
            "C.1.2 mirrored at {p}"
        );
    }
    assert_eq!(
        evidence(|n| GaussianPair::shift((2.0 * n.ln()).sqrt())),
        [Supports, Supports, Contradicts],
        "C.2"
    );
    assert_eq!(evidence(|n| ExponentialPair::from_rates(1.0, 1.0 / n)), stable, "C.3.1 and C.4.2");
    assert_eq!(evidence(|n| ExponentialPair::from_rates(1.0, n)), spread, "C.3.2");

    assert_eq!(evidence(|n| BernoulliPair::new(1.0 - 1.0 / n, 1.0 / n)), stable, "C.4.1");
    assert_eq!(
        evidence(|n| BernoulliPair::new(1.0 - 1.0 / n.ln(), 1.0 / n)),
        stable,
        "C.4.1, slowly"
    );
}

#[test]
fn any_fixed_bernoulli_fails_assumption_1_only() {
    for p in [0.01, 0.05, 0.1, 0.9, 0.95, 0.99, 0.999] {
        for mirrored in [false, true] {
            let pair = |n: u64| {
                BernoulliPair::new(p, if mirrored { 1.0 - 1.0 / n as f64 } else { 1.0 / n as f64 })
            };
            let trend =
                StabilityTrend::along((4..=15).map(|power| 10u64.pow(power)), pair).unwrap();
            assert_eq!(
                [trend.assumption_1, trend.assumption_2],
                [Contradicts, Supports],
                "{p} {mirrored}\n{trend}"
            );
        }
    }
}

#[test]
fn sequences_outside_the_appendix() {
    assert_eq!(evidence(|_| GaussianPair::shift(3.0)), [Inconclusive; 3]);
    assert_eq!(evidence(|n| PoissonPair::new(n.ln(), 0.1 * n.ln()))[..2], [Supports, Supports]);
    assert_eq!(evidence(|n| PoissonPair::new(2.0, 1.0 / n))[..2], [Contradicts, Supports]);
    // At D < 30 the lower width still creeps up, as one that grows like ln ln D would.
    assert_eq!(
        evidence(|n| ExponentialPair::from_rates(1.0, n.ln())),
        [Inconclusive, Supports, Contradicts]
    );
    // Ever rarer edges carry the divergence, so V/D² grows.
    let rare = |n: f64| BernoulliPair::new(1.0 / n.ln(), (-n.ln().powi(2) / 2.0).exp());
    assert_eq!(evidence(rare)[1], Contradicts);
}

#[test]
fn a_failing_term_is_named() {
    let error =
        StabilityTrend::along([1, 2, 3], |n| BernoulliPair::new(0.5, n as f64 / 2.5)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the family failed at 3: q = 1.2 is out of range; allowed: [0, 1]"
    );
    assert!(StabilityTrend::along([1, 3, 2], |_| GaussianPair::shift(1.0)).is_err());
    assert!(StabilityTrend::along(1.., |_| GaussianPair::shift(1.0)).is_err());
}

#[test]
fn the_orders_are_the_widest() {
    let pairs: [&dyn WeightPair; 5] = [
        &BernoulliPair::new(0.4, 1e-6).unwrap(),
        &GaussianPair::new((2.0, 1.2), (0.0, 1.0)).unwrap(),
        &ExponentialPair::from_rates(1.0, 50.0).unwrap(),
        &PoissonPair::new(8.0, 0.5).unwrap(),
        &CategoricalPair::new(&[5.0, 3.0, 2.0], &[1.0, 3.0, 60.0]).unwrap(),
    ];
    for pair in pairs {
        for theta in [1e-3, 0.05, 0.5] {
            let found = pair.stability(theta).unwrap();
            let share = |order| pair.renyi(order).unwrap() / pair.kl();
            assert!((share(found.lower_order) - (1.0 - theta)).abs() < 1e-12, "{pair:?}");
            assert!((share(found.upper_order) - (1.0 + theta)).abs() < 1e-12, "{pair:?}");
            assert!((found.upper_width / pair.kl() - (found.upper_order - 1.0)).abs() < 1e-15);
        }
    }
    let flat = BernoulliPair::new(1.0, 0.01).unwrap().stability(0.1).unwrap();
    assert_eq!(
        (flat.lower_order, flat.upper_order, flat.relative_variance),
        (0.0, f64::INFINITY, 0.0)
    );
}

#[test]
fn widths_keep_their_digits_where_the_orders_round_to_one() {
    // As t → 0, D_α/D tends to −ln(1 − w)/w at w = (α − 1)D.
    for ratio in [1e-20, 1e-200] {
        let pair = ExponentialPair::from_rates(ratio, 1.0).unwrap();
        let above = pair.stability(4f64.ln() - 1.0).unwrap();
        assert!((above.upper_width - 0.5).abs() < 1e-12 && above.upper_order == 1.0);
        let below = pair.stability(1.0 - 2f64.ln()).unwrap();
        assert!((below.lower_width - 1.0).abs() < 1e-12 && below.lower_order == 1.0);
        assert_eq!((below.assumption_1.holds, below.assumption_2.holds), (Some(false), Some(true)));
        assert_eq!(below.assumption_2.source, Some(Source::AppendixC32));
    }
}

#[test]
fn lemmas_23_and_25() {
    let mut rng = StdRng::seed_from_u64(23);
    for _ in 0..2000 {
        let (p, q): (f64, f64) = (rng.random(), rng.random::<f64>().powi(8));
        let (pair, order) = (BernoulliPair::new(p, q).unwrap(), rng.random_range(0.0..3.0));
        let largest = (p / q).ln().abs().max(((1.0 - p) / (1.0 - q)).ln().abs());
        assert!(
            (pair.renyi(order).unwrap() - pair.kl()).abs()
                <= 0.5 * largest.powi(2) * (order - 1.0).abs()
        );

        let t = rng.random_range(-6.0..6.0f64).exp();
        let delta = rng.random::<f64>() * (t / (t - 1.0).abs()).min(1.0);
        let (pair, offset) =
            (ExponentialPair::from_rates(t, 1.0).unwrap(), rng.random_range(-delta..delta));
        let slope = (t - 1.0).powi(2) / (2.0 * (t - delta * (t - 1.0).abs()).powi(2));
        assert!((pair.renyi(1.0 + offset).unwrap() - pair.kl()).abs() <= slope * offset.abs());
    }
}

#[test]
fn assumption_3_holds_for_gaussians_and_implies_a_wide_lower_order() {
    for shift in [2.0, 10.0, 100.0] {
        let pair = GaussianPair::shift(shift).unwrap();
        for theta in [0.1, 0.5, 1.0] {
            // Equation 107 is an equality with c = ¼, and equation 109 follows.
            let exponent = pair.planted_legendre((1.0 - theta) * pair.kl()).unwrap();
            assert!((exponent / (0.25 * theta * theta * pair.kl()) - 1.0).abs() < 1e-12);
            assert!(1.0 - pair.stability(theta).unwrap().lower_order >= 0.25 * theta);
        }
    }
    // For a fixed p the exponent stays below ln(1/(1 − p)) while D grows, so no c will do.
    let pair = BernoulliPair::new(0.5, 1e-300).unwrap();
    assert!(pair.planted_legendre(0.0).unwrap() < 2f64.ln() && pair.kl() > 300.0);
}

//! Conversions from statrs, and comparisons through approx.

use approx::{assert_abs_diff_eq, assert_relative_eq, assert_relative_ne, assert_ulps_eq};
use planted_threshold::*;
use statrs::distribution::{Bernoulli, Categorical, Exp, Normal, Poisson};

#[test]
fn pairs_convert_from_statrs() {
    assert_eq!(
        (Bernoulli::new(0.9).unwrap(), Bernoulli::new(0.2).unwrap()).try_into(),
        BernoulliPair::new(0.9, 0.2)
    );
    assert_eq!(
        (Exp::new(4.0).unwrap(), Exp::new(0.5).unwrap()).try_into(),
        ExponentialPair::from_rates(4.0, 0.5)
    );
    assert_eq!(
        (Poisson::new(4.0).unwrap(), Poisson::new(0.5).unwrap()).try_into(),
        PoissonPair::new(4.0, 0.5)
    );
    let normals = (Normal::new(1.0, 1e-200).unwrap(), Normal::new(2.0, 3e-200).unwrap());
    assert_eq!(normals.try_into(), GaussianPair::new((1.0, 1e-200), (2.0, 3e-200)));
    let labels = |weights: &[f64]| Categorical::new(weights).unwrap();
    let expected = CategoricalPair::new(&[0.25, 0.75, 0.0], &[0.5, 0.25, 0.25]);
    assert_eq!((labels(&[1.0, 3.0, 0.0]), labels(&[2.0, 1.0, 1.0])).try_into(), expected);
    // statrs takes some values that have no divergence.
    assert!(
        ExponentialPair::try_from((Exp::new(f64::INFINITY).unwrap(), Exp::new(1.0).unwrap()))
            .is_err()
    );
    assert!(CategoricalPair::try_from((labels(&[1.0]), labels(&[1.0, 1.0]))).is_err());
}

#[test]
fn results_compare_approximately() {
    let model = |p, q| {
        Model::new(PerfectMatchings::new(10_000).unwrap(), BernoulliPair::new(p, q).unwrap())
    };
    let (one, other) = (model(0.5, 0.0), model(0.5 + 1e-12, 0.0));
    assert_ne!(one.regime(), other.regime());
    // Both have D = ∞.
    assert_abs_diff_eq!(one.predict(), other.predict(), epsilon = 1e-9);
    assert_relative_eq!(
        one.mle_failure(0.4).unwrap(),
        other.mle_failure(0.4).unwrap(),
        max_relative = 1e-9
    );
    assert_relative_ne!(one.regime(), other.regime(), max_relative = 1e-14);
    assert_relative_ne!(one.regime(), Regime::All, max_relative = 1.0);
    assert_ulps_eq!(Crossing::At(0.1 + 0.2), Crossing::At(0.3));
}

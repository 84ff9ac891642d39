//! Stored diagrams.

use planted_threshold::diagram::Boundary;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;

/// Checks the round trip, and that each change to the stored form is refused.
fn check<T>(value: &T, changes: &[(&str, Value)])
where
    T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug,
{
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    assert!(serde_json::from_str::<T>(&text.replacen('{', r#"{"extra":0,"#, 1)).is_err());
    for (pointer, wrong) in changes {
        let mut form = serde_json::to_value(value).unwrap();
        *form.pointer_mut(pointer).expect(pointer) = wrong.clone();
        assert!(serde_json::from_value::<T>(form).is_err(), "{pointer} = {wrong}");
    }
}

#[test]
fn diagrams_round_trip_and_malformed_ones_are_refused() -> Result<()> {
    let n = Axis::from_values("n", Scale::Logarithmic, [100, u64::MAX - 1, u64::MAX])?;
    let diagram = PhaseDiagram::new(n, Axis::linear("shift", 0.0..=20.0, 3)?, gaussian)?;
    check(
        &diagram,
        &[
            ("/x/values", json!([])),
            ("/x/values", json!([100, 200])),
            ("/x/values/0", json!(0)),
            ("/y/values/0", json!(15.0)),
            ("/y/scale", json!("Logarithmic")),
            ("/cells", json!([])),
            ("/cells/0/Valid/top_m_overlap", json!(1.5)),
            ("/cells/2/Invalid/message", json!(null)),
        ],
    );
    let boundary: &Boundary = &diagram.boundaries()[0];
    check(boundary, &[("/between/0", json!("All")), ("/points", json!([[0.0, 0.0]]))]);

    let (axis, family) = (Axis::linear("q", 0.0..=0.5, 3)?, |q| bernoulli(0.7, q));
    let curve = LimitCurve::new(axis.clone(), family)?;
    assert_eq!(curve.points()[0].divergence, f64::INFINITY);
    check(
        &curve,
        &[
            ("/points", json!([])),
            ("/points/1/divergence", json!(-1.0)),
            ("/critical_divergence", json!(-1.0)),
            ("/kappa_2", json!("-inf")),
        ],
    );
    check(
        &CertifiedBand::new(axis, 0.9, family)?,
        &[
            ("/points", json!([])),
            ("/confidence", json!(1.0)),
            ("/points/0/top_m_overlap", json!(-0.5)),
            ("/points/0/recoverable_fraction/lower", json!(-0.5)),
            ("/points/0/recoverable_fraction/upper", json!("inf")),
        ],
    );
    Ok(())
}

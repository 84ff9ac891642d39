//! Diagrams against single calls and closed forms, and their pictures against their data.

use std::collections::BTreeSet;

use planted_threshold::diagram::{
    Axis, Cell, CertifiedBand, LimitCurve, Phase, PhaseDiagram, Scale,
};
use planted_threshold::{
    BernoulliPair, Cliques, Collection, Error, FalseAlarm, GaussianPair, Model, Order, Parameter,
    PerfectMatchings, Result, SpanningTrees, WeightPair, solve,
};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

const REALS: [f64; 14] = [
    f64::NEG_INFINITY,
    f64::MIN,
    -1.0,
    -0.0,
    0.0,
    5e-324,
    1e-310,
    1e-300,
    1.0 - f64::EPSILON,
    1.0,
    1e308,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];
const INTEGERS: [u64; 8] = [0, 1, 4, 1 << 32, 1 << 53, (1 << 53) + 3, u64::MAX - 2, u64::MAX];

fn gaussian(n: u64, shift: f64) -> Result<Model<PerfectMatchings, GaussianPair>> {
    Ok(Model::new(PerfectMatchings::new(n)?, GaussianPair::shift(shift)?))
}

fn bernoulli(p: f64, q: f64) -> Result<Model<SpanningTrees, BernoulliPair>> {
    Ok(Model::new(SpanningTrees::new(1000)?, BernoulliPair::new(p, q)?))
}

/// A square grid whose cells are Nothing, Partial, All or invalid, as `kind` gives 0, 1, 2 or 3.
fn painted(size: u64, kind: impl Fn(u64, u64) -> usize + Sync) -> Result<PhaseDiagram<u64, u64>> {
    let axis = Axis::linear("index", 0..=size - 1, size as usize)?;
    PhaseDiagram::new(axis.clone(), axis, |x, y| bernoulli([1e-6, 0.6, 1.0, 2.0][kind(x, y)], 1e-6))
}

fn speckled(size: u64, seed: u64) -> Result<PhaseDiagram<u64, u64>> {
    let mut random = StdRng::seed_from_u64(seed);
    // One kind is the most common, so that its regions have holes.
    let mut kind =
        |_| if random.random_bool(0.5) { seed as usize % 4 } else { random.random_range(0..4) };
    let kinds: Vec<_> = (0..size * size).map(&mut kind).collect();
    painted(size, |x, y| kinds[(y * size + x) as usize])
}

/// Every axis that two of `ends` allow. Each is checked on the way, as is each refusal.
fn axes<T: Parameter>(ends: &[T], is_finite: fn(T) -> bool, zero: T) -> Vec<Axis<T>> {
    let mut axes = Vec::new();
    for (&start, &end) in ends.iter().flat_map(|start| ends.iter().map(move |end| (start, end))) {
        for steps in [1, 2, 7] {
            let valid = is_finite(start) && is_finite(end) && start <= end;
            let linear = Axis::linear("t", start..=end, steps);
            let logarithmic = Axis::logarithmic("t", start..=end, steps);
            assert_eq!((linear.is_ok(), logarithmic.is_ok()), (valid, valid && start > zero));
            for axis in linear.into_iter().chain(logarithmic) {
                let values = axis.values();
                assert!(values.len() <= steps && values.is_sorted_by(|a, b| a < b), "{axis:?}");
                assert!(
                    values[0] == start && (steps == 1 || values.last() == Some(&end)),
                    "{axis:?}"
                );
                axes.push(axis);
            }
        }
    }
    axes
}

#[test]
fn axes_are_evenly_spaced() -> Result<()> {
    assert_eq!(Axis::linear("t", 0.0..=1.0, 11)?.values()[3], 0.3);
    assert_eq!(Axis::linear("t", f64::MIN..=f64::MAX, 3)?.values()[1], 0.0);
    assert_eq!(Axis::logarithmic("t", 1e-300..=1e300, 3)?.values()[1], 1.0);
    assert!((Axis::logarithmic("t", 1.0..=1.21, 3)?.values()[1] - 1.1_f64).abs() < 1e-15);
    let decades: Vec<_> = (0..=19).map(|power| 10_u64.pow(power)).collect();
    assert_eq!(Axis::logarithmic("n", 1..=decades[19], 20)?.values(), decades);
    let top: Vec<_> = (u64::MAX - 5..=u64::MAX).collect();
    for axis in
        [Axis::linear("n", top[0]..=top[5], 50)?, Axis::logarithmic("n", top[0]..=top[5], 50)?]
    {
        assert_eq!(axis.values(), top);
        assert_eq!(axis.multiples_of(2)?.values(), [top[0], top[2], top[4]]);
    }
    assert_eq!(Axis::linear("n", 1..=u64::MAX, 3)?.multiples_of(u64::MAX)?.values(), [u64::MAX]);
    Ok(())
}

#[test]
fn refusals_name_the_parameter_its_value_and_what_is_allowed() -> Result<()> {
    let (long, band) = (Axis::linear("t", 0.0..=1.0, 4000)?, |shift| gaussian(10, shift));
    let values = |values: &[f64]| Axis::from_values("t", Scale::Logarithmic, values.to_vec()).err();
    for (error, message) in [
        (
            Axis::linear("t", 1.0..=0.0, 5).err(),
            "range = 1.0..=0.0 is out of range; allowed: finite",
        ),
        (Axis::linear("t", 0.0..=f64::NAN, 5).err(), "range = 0.0..=NaN is out of range"),
        (
            Axis::logarithmic("n", 0..=9, 5).err(),
            "range = 0..=9 is out of range; allowed: positive",
        ),
        (Axis::linear("n", 0..=9, 0).err(), "steps = 0 is out of range; allowed: 1 to 1000000"),
        (Axis::linear("n", 0..=9, usize::MAX).err(), "is too large; allowed: at most 1000000"),
        (Axis::linear("n", 5..=7, 3)?.multiples_of(4).err(), "a multiple in 5..=7"),
        (Axis::linear("n", 5..=7, 3)?.multiples_of(0).err(), "factor = 0"),
        (Axis::from_values("n", Scale::Linear, 0..).err(), "allowed: 1 to 1000000"),
        (values(&[]), "the number of axis values = 0"),
        (values(&[0.0]), "an axis value = 0.0"),
        (values(&[2.0, 2.0]), "[2.0, 2.0] is out of range; allowed: strictly increasing"),
        (CertifiedBand::new(long.clone(), 1.0, band).err(), "confidence = 1.0"),
        (
            PhaseDiagram::new(long.clone(), long, bernoulli).err(),
            "cells = 16000000 is too large; allowed: at most 10000000",
        ),
    ] {
        let found = error.expect(message).to_string();
        assert!(found.contains(message), "{found}");
    }
    Ok(())
}

#[test]
fn extreme_axes_give_sound_diagrams() -> Result<()> {
    fn check<T: Parameter + Sync>(axis: Axis<T>) -> Result<()> {
        let first = axis.values()[0];
        let shift = move |value: T| if value == first { 1.0 } else { 9.0 };
        let diagram = PhaseDiagram::new(axis.clone(), axis.clone(), |x, y| {
            gaussian(100, f64::min(shift(x), shift(y)))
        })?;
        let boundaries = diagram.boundaries();
        assert_eq!(boundaries.len(), usize::from(axis.values().len() > 1));
        assert!(
            boundaries
                .iter()
                .flat_map(|it| &it.points)
                .all(|(x, y)| x.is_finite() && y.is_finite())
        );
        let curve = LimitCurve::new(axis.clone(), |value| gaussian(100, shift(value)))?;
        let band = CertifiedBand::new(axis, 0.9, |value| gaussian(4, shift(value)))?;
        assert_eq!(curve.points().len(), band.points().len());
        #[cfg(feature = "plot")]
        for svg in [diagram.to_svg(None), curve.to_svg(None), band.to_svg(None)] {
            pictures::assert_sound(&svg);
        }
        Ok(())
    }
    axes(&REALS, f64::is_finite, 0.0).into_iter().try_for_each(check)?;
    axes(&INTEGERS, |_| true, 0).into_iter().try_for_each(check)
}

#[test]
fn cells_equal_single_calls() -> Result<()> {
    let family = |k, p| Ok(Model::new(Cliques::new(200, k)?, BernoulliPair::new(p, 0.01)?));
    let diagram = PhaseDiagram::new(
        Axis::linear("k", 0..=90, 31)?,
        Axis::linear("p", 0.0..=1.2, 25)?,
        family,
    )?;
    let mut phases = BTreeSet::new();
    for (index, (k, p, cell)) in diagram.cells().enumerate() {
        let single = match family(k, p) {
            Ok(model) => {
                Cell::Valid { regime: model.regime(), top_m_overlap: model.top_m_overlap() }
            }
            Err(error) => Cell::Invalid { message: Error::to_string(&error) },
        };
        assert_eq!((cell, diagram.cell(index % 31, index / 31)), (&single, Some(&single)));
        phases.insert(cell.regime().map(Phase::from));
    }
    assert_eq!((phases.len(), diagram.cells().count()), (5, 31 * 25));
    for (column, row) in [(31, 0), (0, 25), (usize::MAX, usize::MAX)] {
        assert_eq!(diagram.cell(column, row), None);
    }
    Ok(())
}

#[test]
fn a_nan_from_a_family_is_no_overlap() -> Result<()> {
    #[derive(Debug)]
    struct Broken;
    impl WeightPair for Broken {
        fn renyi_at(&self, _: Order) -> f64 {
            50.0
        }
        fn llr_variance(&self) -> f64 {
            0.0
        }
        fn miss_at(&self, _: FalseAlarm) -> f64 {
            f64::NAN
        }
    }
    let (axis, trees) = (Axis::linear("t", 0..=1, 2)?, SpanningTrees::new(100)?);
    let diagram =
        PhaseDiagram::new(axis.clone(), axis.clone(), |_, _| Ok(Model::new(trees, Broken)))?;
    assert!(diagram.cells().all(|(.., cell)| matches!(cell, Cell::Invalid { .. })));
    assert!(LimitCurve::new(axis, |_| Ok(Model::new(trees, Broken))).is_err());
    Ok(())
}

#[test]
fn the_gaussian_boundary_is_within_a_cell_of_the_closed_form() -> Result<()> {
    let n = Axis::logarithmic("n", 100..=1_000_000_000, 200)?.multiples_of(2)?;
    let diagram = PhaseDiagram::new(n, Axis::linear("shift", 0.0..=8.0, 201)?, gaussian)?;
    let [boundary] = &diagram.boundaries()[..] else { panic!("one curve") };
    assert_eq!(boundary.between, [Phase::Nothing, Phase::All]);
    // Nothing lies below, and so on the left of a walk towards small n.
    assert_eq!((boundary.points[0].0, boundary.points.last().unwrap().0), (1e9, 100.0));
    for &(n, shift) in &boundary.points {
        let level = PerfectMatchings::new(2 * (n / 2.0).round() as u64)?.critical_divergence();
        assert!((shift - (2.0 * level).sqrt()).abs() <= 8.0 / 200.0, "{n} {shift}");
    }
    Ok(())
}

#[test]
fn boundaries_cover_each_side_between_two_phases_once() -> Result<()> {
    for seed in 0..40 {
        let diagram = speckled(12, seed)?;
        let phase = |x, y| diagram.cell(x, y)?.regime().map(Phase::from);
        // A side goes by the sum of its cells' coordinates.
        let mut expected = Vec::new();
        for (x, y) in (0..144).map(|index| (index % 12, index / 12)) {
            for (across, up) in [(x + 1, y), (x, y + 1)] {
                match (phase(x, y), phase(across, up)) {
                    (Some(a), Some(b)) if a != b => {
                        expected.push((x + across, y + up, [a.min(b), a.max(b)]))
                    }
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        for boundary in diagram.boundaries() {
            for ends in boundary.points.windows(2) {
                let doubled =
                    |a: f64, b: f64| (2.0 * a.min(b)) as usize..=(2.0 * a.max(b)) as usize;
                for x in doubled(ends[0].0, ends[1].0) {
                    let sides = doubled(ends[0].1, ends[1].1).filter(|y| (x + y) % 2 == 1);
                    found.extend(sides.map(|y| (x, y, boundary.between)));
                }
            }
        }
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
    }
    Ok(())
}

#[test]
fn curves_equal_single_calls() -> Result<()> {
    let (axis, family) = (Axis::linear("q", 0.0..=0.02, 9)?, |q| bernoulli(0.7, q));
    let curve = LimitCurve::new(axis.clone(), family)?;
    let band = CertifiedBand::new(axis.clone(), 0.9, family)?;
    for ((&q, limit), proven) in axis.values().iter().zip(curve.points()).zip(band.points()) {
        let model = family(q)?;
        assert_eq!((limit.divergence, limit.regime), (model.pair().kl(), model.regime()));
        assert_eq!(proven.recoverable_fraction, model.recoverable_fraction(0.9)?);
        assert_eq!(proven.top_m_overlap, model.top_m_overlap());
    }
    assert_eq!(curve.kappa_2(), Some(solve::kappa_2(0.0..=0.02, family)?.at().unwrap().1));
    assert_eq!(LimitCurve::new(Axis::linear("q", 0.1..=0.2, 9)?, family)?.kappa_2(), None);
    Ok(())
}

#[test]
fn curves_pass_on_the_first_failure() -> Result<()> {
    let n = Axis::linear("n", 10..=20, 11)?;
    let error = CertifiedBand::new(n.clone(), 0.9, |n| gaussian(n, 1.0)).unwrap_err();
    assert!(error.to_string().starts_with("the family failed at 11: n = 11"), "{error}");
    let error = LimitCurve::new(n.multiples_of(2)?, |n| gaussian(n, 1.0)).unwrap_err();
    assert!(error.to_string().starts_with("the family failed at 12: L = "), "{error}");
    Ok(())
}

#[cfg(feature = "plot")]
mod pictures {
    use super::*;

    type Points = Vec<(f64, f64)>;

    fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
        tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
    }

    /// The fill and the points of each polygon and polyline, from back to front.
    fn shapes(svg: &str) -> Vec<(&str, Points)> {
        let point = |text: &str| {
            text.split_once(',')
                .map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap()))
        };
        let points =
            |tag| attribute(tag, "points")?.split_whitespace().map(point).collect::<Option<_>>();
        svg.lines().filter_map(|tag| Some((attribute(tag, "fill")?, points(tag)?))).collect()
    }

    /// The name in the legend of the colour seen at each point of the unit square.
    fn reader(svg: &str) -> impl Fn(f64, f64) -> String {
        let shapes = shapes(svg);
        let is_frame = |(fill, points): &&(&str, Points)| {
            *fill == "none" && points.len() == 6 && points[0] == points[4]
        };
        let frame = &shapes.iter().find(is_frame).unwrap().1;
        let ((left, top), (right, bottom)) = (frame[0], frame[2]);
        move |x, y| {
            let (x, y) = (left + x * (right - left), bottom + y * (top - bottom));
            let covers = |points: &Points| {
                let sides = points.iter().zip(points.iter().cycle().skip(1));
                // Every side is upright or level.
                sides.filter(|(a, b)| (a.1 > y) != (b.1 > y) && a.0 > x).count() % 2 == 1
            };
            let (fill, _) =
                shapes.iter().rfind(|(fill, points)| *fill != "none" && covers(points)).unwrap();
            let key = svg.rfind(fill).unwrap();
            svg[key..].lines().find(|line| !line.ends_with('>')).unwrap().to_owned()
        }
    }

    pub fn assert_sound(svg: &str) {
        assert!(svg.len() < 300_000, "{} bytes", svg.len());
        assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"));
        let on_page =
            |&(x, y): &(f64, f64)| (0.0..=6400.0).contains(&x) && (0.0..=6400.0).contains(&y);
        assert!(shapes(svg).iter().all(|(_, points)| points.iter().all(on_page)));
    }

    #[test]
    fn each_cell_shows_the_colour_of_its_phase() -> Result<()> {
        for seed in 0..20 {
            let diagram = speckled(12, seed)?;
            let svg = diagram.to_svg(None);
            let seen = reader(&svg);
            for (x, y, cell) in diagram.cells() {
                let name = cell
                    .regime()
                    .map_or("invalid parameters".into(), |it| Phase::from(it).to_string());
                assert_eq!(seen((x as f64 + 0.5) / 12.0, (y as f64 + 0.5) / 12.0), name);
            }
        }
        Ok(())
    }

    #[test]
    fn the_band_claims_nothing_unproven_between_its_points() -> Result<()> {
        let family = |shift| gaussian(1000, shift);
        let svg =
            CertifiedBand::new(Axis::linear("shift", 0.0..=8.0, 9)?, 0.9, family)?.to_svg(None);
        let (seen, mut names) = (reader(&svg), BTreeSet::new());
        for x in (0..40).map(|step| (f64::from(step) + 0.5) / 40.0) {
            let proven = family(8.0 * x)?.recoverable_fraction(0.9)?;
            for y in (0..50).map(|step| (f64::from(step) + 0.5) / 50.0) {
                let name = seen(x, y);
                assert!(name != "the MLE finds it" || y <= proven.lower);
                assert!(name != "no estimator finds it" || y >= proven.upper);
                names.insert(name);
            }
        }
        assert_eq!(names.len(), 3);
        Ok(())
    }

    #[test]
    fn large_diagrams_make_small_files() -> Result<()> {
        let shift = Axis::linear("shift", 0.0..=8.0, 500)?;
        let with_n = |n| PhaseDiagram::new(n, shift.clone(), gaussian).map(|it| it.to_svg(None));
        let smooth = with_n(Axis::logarithmic("n", 100..=100_000_000, 500)?.multiples_of(2)?)?;
        let striped = with_n(Axis::linear("n", 100..=599, 500)?)?;
        let chequered =
            painted(500, |x, y| if x * y % 2 == 1 { 3 } else { usize::from(x < y) })?.to_svg(None);
        assert!(!smooth.contains("Each block") && chequered.contains("Each block of 2 × 2"));
        let curve = LimitCurve::new(Axis::linear("q", 0.0..=0.7, 100_000)?, |q| bernoulli(0.7, q))?;
        for svg in [smooth, striped, chequered, speckled(500, 1)?.to_svg(None), curve.to_svg(None)]
        {
            assert_sound(&svg);
        }
        Ok(())
    }

    #[test]
    fn extreme_divergences_are_drawn_or_left_out() -> Result<()> {
        for end in [0.0, 1e-160, 1e154, 1e308] {
            for start in [0.0, end] {
                let shifts = Axis::linear("shift", start..=end, 5)?;
                for n in [2, 100] {
                    assert_sound(
                        &LimitCurve::new(shifts.clone(), |shift| gaussian(n, shift))?.to_svg(None),
                    );
                }
            }
        }
        Ok(())
    }

    #[test]
    fn titles_and_labels_stay_text() -> Result<()> {
        let text = "</text><a> & \"b\" 'c' ]]>\0\u{1b}\u{ffff}\nμ";
        let escaped = "&lt;/text&gt;&lt;a&gt; &amp; &quot;b&quot; &apos;c&apos; ]]&gt;\u{fffd}\u{fffd}\u{fffd} μ";
        let (axis, family) = (Axis::linear(text, 1.0..=2.0, 2)?, |shift| gaussian(10, shift));
        for (svg, count) in [
            (
                PhaseDiagram::new(axis.clone(), axis.clone(), |x, _| family(x))?.to_svg(Some(text)),
                3,
            ),
            (CertifiedBand::new(axis.clone(), 0.9, family)?.to_svg(Some(text)), 2),
            (LimitCurve::new(axis, family)?.to_svg(Some(text)), 1),
        ] {
            assert_eq!(svg.lines().filter(|line| *line == escaped).count(), count);
            assert!(
                !svg.contains("<a>") && !svg.contains(|it: char| it.is_control() && it != '\n')
            );
        }
        Ok(())
    }

    #[test]
    fn ticks_are_round_numbers() -> Result<()> {
        let ticks = |axis| -> Result<String> {
            let svg =
                PhaseDiagram::new(Axis::linear("x", 7..=7, 1)?, axis, |_, _| gaussian(2, 0.0))?
                    .to_svg(None);
            let texts = svg.lines().filter(|line| !line.ends_with('>'));
            Ok(texts.skip(1).take_while(|text| *text != "x").collect::<Vec<_>>().join(" "))
        };
        assert_eq!(ticks(Axis::linear("y", -0.1..=0.5, 2)?)?, "−0.1 0 0.1 0.2 0.3 0.4 0.5");
        assert_eq!(ticks(Axis::logarithmic("y", 1e-5..=0.02, 2)?)?, "10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²");
        assert_eq!(ticks(Axis::logarithmic("y", 3.0..=70.0, 2)?)?, "5 10 20 50");
        assert_eq!(ticks(Axis::linear("y", 1.0..=1.000000001, 2)?)?, "1.0 1.000000001");
        Ok(())
    }
}

#[cfg(feature = "serde")]
mod stored {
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
}

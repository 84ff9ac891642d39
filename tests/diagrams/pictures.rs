//! SVG text: well formed, small, and safe for any label.

use super::*;

type Points = Vec<(f64, f64)>;

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// The fill and the points of each polygon and polyline, from back to front.
fn shapes(svg: &str) -> Vec<(&str, Points)> {
    let point = |text: &str| {
        text.split_once(',').map(|(x, y)| (x.parse::<f64>().unwrap(), y.parse::<f64>().unwrap()))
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
    let on_page = |&(x, y): &(f64, f64)| (0.0..=6400.0).contains(&x) && (0.0..=6400.0).contains(&y);
    assert!(shapes(svg).iter().all(|(_, points)| points.iter().all(on_page)));
}

#[test]
fn each_cell_shows_the_colour_of_its_phase() -> Result<()> {
    for seed in 0..20 {
        let diagram = speckled(12, seed)?;
        let svg = diagram.to_svg(None);
        let seen = reader(&svg);
        for (x, y, cell) in diagram.cells() {
            let name =
                cell.regime().map_or("invalid parameters".into(), |it| Phase::from(it).to_string());
            assert_eq!(seen((x as f64 + 0.5) / 12.0, (y as f64 + 0.5) / 12.0), name);
        }
    }
    Ok(())
}

#[test]
fn the_band_claims_nothing_unproven_between_its_points() -> Result<()> {
    let family = |shift| gaussian(1000, shift);
    let svg = CertifiedBand::new(Axis::linear("shift", 0.0..=8.0, 9)?, 0.9, family)?.to_svg(None);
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
    for svg in [smooth, striped, chequered, speckled(500, 1)?.to_svg(None), curve.to_svg(None)] {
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
    let escaped =
        "&lt;/text&gt;&lt;a&gt; &amp; &quot;b&quot; &apos;c&apos; ]]&gt;\u{fffd}\u{fffd}\u{fffd} μ";
    let (axis, family) = (Axis::linear(text, 1.0..=2.0, 2)?, |shift| gaussian(10, shift));
    for (svg, count) in [
        (PhaseDiagram::new(axis.clone(), axis.clone(), |x, _| family(x))?.to_svg(Some(text)), 3),
        (CertifiedBand::new(axis.clone(), 0.9, family)?.to_svg(Some(text)), 2),
        (LimitCurve::new(axis, family)?.to_svg(Some(text)), 1),
    ] {
        assert_eq!(svg.lines().filter(|line| *line == escaped).count(), count);
        assert!(!svg.contains("<a>") && !svg.contains(|it: char| it.is_control() && it != '\n'));
    }
    Ok(())
}

#[test]
fn ticks_are_round_numbers() -> Result<()> {
    let ticks = |axis| -> Result<String> {
        let svg = PhaseDiagram::new(Axis::linear("x", 7..=7, 1)?, axis, |_, _| gaussian(2, 0.0))?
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

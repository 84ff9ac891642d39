//! Prints a sweep as CSV: `cargo run --example export_csv --features serde > sweep.csv`.

use planted_threshold::{ExponentialPair, Model, Regime, SpanningTrees, sweep};

/// CSV is flat, so the regime is spread over columns.
#[derive(serde::Serialize)]
struct Row {
    planted_mean: f64,
    kl: f64,
    second_order: f64,
    regime: &'static str,
    proven_lower: f64,
    proven_upper: f64,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let trees = SpanningTrees::new(1000)?;
    let means: Vec<f64> = (-8..=16).map(|power| 2f64.powi(power)).collect();
    let pairs = means
        .iter()
        .map(|&mean| ExponentialPair::from_means(mean, 1000.0))
        .collect::<Result<Vec<_>, _>>()?;
    let (kls, seconds, regimes) =
        (sweep::renyi(&pairs, 1.0)?, sweep::renyi(&pairs, 2.0)?, sweep::regimes(&trees, &pairs));

    let mut output = csv::Writer::from_writer(std::io::stdout());
    for (i, pair) in pairs.iter().enumerate() {
        let proven = Model::new(trees, pair).recoverable_fraction(0.99)?;
        output.serialize(Row {
            planted_mean: means[i],
            kl: kls[i],
            second_order: seconds[i],
            regime: match regimes[i] {
                Regime::All => "all",
                Regime::Partial { .. } => "partial",
                Regime::Nothing => "nothing",
                Regime::Undetermined(_) => "undetermined",
            },
            proven_lower: proven.lower,
            proven_upper: proven.upper,
        })?;
    }
    Ok(output.flush()?)
}

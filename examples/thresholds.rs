//! Real problems, each with its limit label and what is proven at its own size.

use planted_threshold::{
    BernoulliPair, Cliques, Collection, ExponentialPair, GaussianPair, HamiltonianCycles, Model,
    PerfectMatchings, PoissonPair, Result, SpanningTrees, UniformSubgraphs, WeightPair,
};

fn main() -> Result<()> {
    println!(
        "{:<52} {:>6} {:>6}  {:<26} {:>5}  proven at this n",
        "problem", "D", "L", "regime as n → ∞", "top-m"
    );
    for k in [12, 20] {
        row(
            &format!("{k}-clique in G(1000, ½)"),
            Cliques::new(1000, k)?,
            BernoulliPair::new(1.0, 0.5)?,
        )?;
    }
    for shift in [0.5, 1.2] {
        let name = format!("Gaussian 50-clique, n = 10,000, shift {shift}");
        row(&name, Cliques::new(10_000, 50)?, GaussianPair::shift(shift)?)?;
    }
    for rate in [0.5, 2.0, 8.0] {
        let name = format!("matching, n = 1000, Exp({rate}) against Exp(1/n)");
        row(&name, PerfectMatchings::new(1000)?, ExponentialPair::from_rates(rate, 1e-3)?)?;
    }
    row(
        "spanning tree in G(1000, 0.003)",
        SpanningTrees::new(1000)?,
        BernoulliPair::new(1.0, 0.003)?,
    )?;
    for mean in [3.0, 15.0] {
        let name = format!("cycle, n = 10,000, Poisson({mean}) against Poisson(0.2)");
        row(&name, HamiltonianCycles::new(10_000)?, PoissonPair::new(mean, 0.2)?)?;
    }
    let (share, m) = (0.4, 10_000);
    let subgraphs = UniformSubgraphs::new(100_000, m)?;
    let q = (1.0 - share) * m as f64 / (subgraphs.host_edge_count() - m) as f64;
    row("Theorem 5: λ = 0.4, m = 10,000, n = 100,000", subgraphs, BernoulliPair::new(share, q)?)?;

    println!(
        "\ntop-m:  the share of the hidden edges among the m likeliest, which need not form a member."
    );
    println!(
        "proven: 99 times in 100 the MLE finds the lower share; no estimator passes the upper that often."
    );
    Ok(())
}

fn row(name: &str, collection: impl Collection, pair: impl WeightPair) -> Result<()> {
    let (divergence, level) = (pair.kl(), collection.critical_divergence());
    let model = Model::new(collection, pair);
    let (regime, top, proven) =
        (model.regime(), model.top_m_overlap(), model.recoverable_fraction(0.99)?);
    println!("{name:<52} {divergence:>6.3} {level:>6.3}  {regime:<26} {top:>5.3}  {proven}");
    Ok(())
}

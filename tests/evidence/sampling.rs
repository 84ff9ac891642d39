//! Drawing weights, and judging a bound by the draws.

use planted_threshold::*;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::{Exp, Normal, Poisson};

pub fn seeded() -> StdRng {
    StdRng::seed_from_u64(20_240_607)
}

/// A pair that can be drawn from. Planted parameters come first.
#[derive(Clone, Copy, Debug)]
pub enum Weights {
    Bernoulli(f64, f64),
    /// Against N(0, 1).
    Gaussian {
        mean: f64,
        sd: f64,
    },
    Exponential(f64, f64),
    Poisson(f64, f64),
    Categorical([f64; 3], [f64; 3]),
}

impl Weights {
    pub const fn shift(mean: f64) -> Self {
        Self::Gaussian { mean, sd: 1.0 }
    }

    pub fn pair(self) -> Result<Box<dyn WeightPair>> {
        Ok(match self {
            Self::Bernoulli(p, q) => Box::new(BernoulliPair::new(p, q)?),
            Self::Gaussian { mean, sd } => Box::new(GaussianPair::new((mean, sd), (0.0, 1.0))?),
            Self::Exponential(a, b) => Box::new(ExponentialPair::from_rates(a, b)?),
            Self::Poisson(a, b) => Box::new(PoissonPair::new(a, b)?),
            Self::Categorical(p, q) => Box::new(CategoricalPair::new(&p, &q)?),
        })
    }

    /// ln Λ of one edge's weight, from the densities. −∞ is raised to a value that can be added up.
    pub fn score(self, is_planted: bool, rng: &mut StdRng) -> f64 {
        let own = |planted, noise| if is_planted { planted } else { noise };
        let score = match self {
            Self::Bernoulli(p, q) if rng.random_bool(own(p, q)) => (p / q).ln(),
            Self::Bernoulli(p, q) => ((1.0 - p) / (1.0 - q)).ln(),
            Self::Gaussian { mean, sd } => {
                let weight: f64 = rng.sample(Normal::new(own(mean, 0.0), own(sd, 1.0)).unwrap());
                (weight.powi(2) - ((weight - mean) / sd).powi(2)) / 2.0 - sd.ln()
            }
            Self::Exponential(a, b) => {
                (a / b).ln() - (a - b) * rng.sample(Exp::new(own(a, b)).unwrap())
            }
            Self::Poisson(a, b) => {
                rng.sample(Poisson::new(own(a, b)).unwrap()) * (a / b).ln() - (a - b)
            }
            Self::Categorical(p, q) => {
                let (draw, [first, second]) =
                    (rng.random::<f64>(), [0, 1].map(|i| own(p[i], q[i])));
                let cell = usize::from(draw >= first) + usize::from(draw >= first + second);
                (p[cell] / q[cell]).ln()
            }
        };
        score.max(-1e4)
    }
}

/// Whether the `mean` of so many draws from [0, 1] refutes an upper `bound` on their expectation.
///
/// By Hoeffding's inequality, a true bound is refuted less than once in 100,000 times.
pub fn refutes(mean: f64, trials: usize, bound: f64) -> bool {
    let part =
        |seen: f64, claimed: f64| if seen > 0.0 { seen * (seen / claimed).ln() } else { 0.0 };
    let surprise = trials as f64 * (part(mean, bound) + part(1.0 - mean, 1.0 - bound));
    mean > bound + 1e-12 && surprise > 1e5f64.ln()
}

/// Checks a bound on finding too few of `edges`, at every fraction, against the `overlaps` found.
///
/// Returns the largest ratio of a rate of failure to its bound, where the bound is under ½.
pub fn check_failures(
    overlaps: &[usize],
    edges: usize,
    bound: impl Fn(f64) -> Result<Bound>,
) -> Result<f64> {
    let mut closest = 0.0f64;
    for wanted in 1..=edges {
        let bound = bound(wanted as f64 / edges as f64)?.probability();
        let failures = overlaps.iter().filter(|&&found| found < wanted).count();
        let rate = failures as f64 / overlaps.len() as f64;
        assert!(!refutes(rate, overlaps.len(), bound), "{wanted} of {edges}: {rate} > {bound}");
        if bound < 0.5 && failures >= 20 {
            closest = closest.max(rate / bound);
        }
    }
    Ok(closest)
}

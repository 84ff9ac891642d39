//! The MLE, the best estimator and the MMSE, from the exact posterior over every member.

use planted_threshold::*;

use crate::members::*;
use crate::sampling::{Weights, refutes, seeded};

fn edges_of(member: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |edge| member >> edge & 1 == 1)
}

/// Averages over observations. The two lists are indexed by the number of edges wanted.
struct Truth {
    mle_failure: Vec<f64>,
    best_success: Vec<f64>,
    /// 1 − MMSE/m
    explained: f64,
}

impl Truth {
    fn new(listed: &Listed) -> Self {
        let zeros = vec![0.0; listed.collection.edge_count() as usize + 1];
        Self { mle_failure: zeros.clone(), best_success: zeros, explained: 0.0 }
    }

    /// Adds an observation that has this `chance`, and gives the members these `likelihoods`.
    fn observe(&mut self, listed: &Listed, likelihoods: &[f64], chance: f64) {
        let edges = self.mle_failure.len() - 1;
        let (total, top) = likelihoods.iter().fold((0.0, 0.0), |(t, m), l| (t + l, l.max(m)));
        let pairs = || listed.members.iter().copied().zip(likelihoods).filter(|(_, l)| **l > 0.0);
        let posterior: Vec<_> = pairs().map(|(member, l)| (member, l / total)).collect();
        let ties: Vec<_> = pairs().filter(|(_, l)| **l >= top * (1.0 - 1e-9)).collect();
        let mut marginals = [0.0; 32];
        for &(hidden, belief) in &posterior {
            edges_of(hidden).for_each(|edge| marginals[edge] += belief);
            let found = ties.iter().map(|(tie, _)| (tie & hidden).count_ones() as usize);
            let mut fail = |found: usize, share: f64| {
                self.mle_failure[found + 1..].iter_mut().for_each(|p| *p += chance * belief * share)
            };
            match listed.has_fair_ties {
                true => found.for_each(|found| fail(found, 1.0 / ties.len() as f64)),
                false => fail(found.min().unwrap(), 1.0),
            }
        }
        self.explained += chance * marginals.iter().map(|p| p * p).sum::<f64>() / edges as f64;
        let mut best = [0.0f64; 32];
        for guess in &listed.members {
            let mut sharing = [0.0; 33];
            for (hidden, belief) in &posterior {
                sharing[(guess & hidden).count_ones() as usize] += belief;
            }
            for wanted in (0..=edges).rev() {
                sharing[wanted] += sharing[wanted + 1];
                best[wanted] = best[wanted].max(sharing[wanted]);
            }
        }
        self.best_success.iter_mut().zip(best).for_each(|(p, best)| *p += chance * best);
    }

    /// Each true value with its bound: the MLE's failures, the successes, and the explained share.
    fn beside_bounds(&self, listed: &Listed, weights: Weights) -> Result<[Vec<(f64, f64)>; 3]> {
        let model = Model::new(&listed.collection, weights.pair()?);
        let explained = (self.explained, 1.0 - model.mmse_lower_bound()?.share());
        let (mut failures, mut successes) = (Vec::new(), Vec::new());
        let edges = self.mle_failure.len() - 1;
        for wanted in 0..=edges {
            let fraction = wanted as f64 / edges as f64;
            failures.push((self.mle_failure[wanted], model.mle_failure(fraction)?.probability()));
            successes
                .push((self.best_success[wanted], model.best_success(fraction)?.probability()));
        }
        Ok([failures, successes, vec![explained]])
    }
}

/// Sums over every graph that Bern(p) against Bern(q) can show.
fn exact_truth(listed: &Listed, p: f64, q: f64) -> Truth {
    let (edges, host) = (listed.collection.edge_count(), listed.collection.host_edge_count());
    let chance = |p: f64, ones: u32, all: u128| {
        p.powi(ones as i32) * (1.0 - p).powi(all as i32 - ones as i32)
    };
    let mut truth = Truth::new(listed);
    for graph in 0..1u32 << host {
        let likelihood = |member: &u32| {
            chance(p, (graph & member).count_ones(), edges)
                * chance(q, (graph & !member).count_ones(), host - edges)
        };
        let likelihoods: Vec<f64> = listed.members.iter().map(likelihood).collect();
        let total: f64 = likelihoods.iter().sum();
        if total > 0.0 {
            truth.observe(listed, &likelihoods, total / likelihoods.len() as f64);
        }
    }
    truth
}

fn sampled_truth(listed: &Listed, weights: Weights, trials: usize) -> Truth {
    let (mut truth, mut rng) = (Truth::new(listed), seeded());
    for _ in 0..trials {
        let hidden = rand::seq::IndexedRandom::choose(&listed.members[..], &mut rng).unwrap();
        let scores: Vec<f64> = (0..listed.collection.host_edge_count())
            .map(|edge| weights.score(hidden >> edge & 1 == 1, &mut rng))
            .collect();
        let score = |member: u32| edges_of(member).map(|edge| scores[edge]).sum::<f64>();
        let own = score(*hidden);
        let likelihoods: Vec<_> = listed.members.iter().map(|&h| (score(h) - own).exp()).collect();
        truth.observe(listed, &likelihoods, 1.0 / trials as f64);
    }
    truth
}

/// The largest ratio of a true value to a bound that says something.
fn closest(values: &[(f64, f64)]) -> f64 {
    let informative = values.iter().filter(|(_, bound)| (1e-9..0.9).contains(bound));
    informative.map(|(truth, bound)| truth / bound).fold(0.0, f64::max)
}

#[test]
fn no_bound_is_below_the_exact_probability_and_some_are_close() -> Result<()> {
    let collections = [
        matchings(6)?,
        assignments(3)?,
        cliques(5, 2)?,
        cliques(5, 3)?,
        cycles(5)?,
        paths(5)?,
        rings(6, 2)?,
        trees(5)?,
        subgraphs(5, 2)?,
        subgraphs(4, 4)?,
        factors(6, 3)?,
        paws(5)?,
        stars(5)?,
    ];
    // The last two lack P ≪ Q.
    let pairs = [(1.0, 0.01), (1.0, 0.8), (0.99, 0.001), (0.6, 0.5), (0.9, 0.0), (0.1, 1.0)];
    let mut nearest = [0.0f64; 3];
    for (listed, (p, q)) in collections.iter().flat_map(|c| pairs.map(|pair| (c, pair))) {
        let kinds = exact_truth(listed, p, q).beside_bounds(listed, Weights::Bernoulli(p, q))?;
        for (values, nearest) in kinds.iter().zip(&mut nearest) {
            let holds = values.iter().all(|&(truth, bound)| truth <= bound * (1.0 + 1e-11));
            assert!(holds, "{:?} at ({p}, {q}): {values:?}", listed.collection);
            *nearest = nearest.max(closest(values));
        }
    }
    println!("exact probability over its bound, at best: {nearest:?}");
    let [failure, success, explained] = nearest;
    assert!(failure > 0.95 && success > 0.95 && explained > 0.4, "{nearest:?}");
    Ok(())
}

#[test]
fn no_bound_is_refuted_by_sampled_posteriors_and_some_are_close() -> Result<()> {
    const TRIALS: usize = 250;
    let collections = [
        matchings(8)?,
        assignments(5)?,
        cliques(8, 4)?,
        cycles(6)?,
        paths(5)?,
        rings(7, 2)?,
        trees(5)?,
        subgraphs(5, 3)?,
        factors(6, 2)?,
        paws(6)?,
        stars(8)?,
    ];
    // A weak and a strong pair of each family.
    let pairs = [
        Weights::shift(0.4),
        Weights::shift(4.0),
        Weights::Gaussian { mean: 0.0, sd: 0.7 },
        Weights::Gaussian { mean: 1.0, sd: 0.02 },
        Weights::Exponential(1.0, 1.3),
        Weights::Exponential(60.0, 1.0),
        Weights::Poisson(1.4, 1.0),
        Weights::Poisson(4.0, 0.05),
        Weights::Categorical([0.5, 0.3, 0.2], [0.3, 0.3, 0.4]),
        Weights::Categorical([0.9, 0.1, 0.0], [0.01, 0.1, 0.89]),
    ];
    let mut nearest = [0.0f64; 3];
    for (listed, weights) in collections.iter().flat_map(|c| pairs.map(|pair| (c, pair))) {
        let kinds = sampled_truth(listed, weights, TRIALS).beside_bounds(listed, weights)?;
        for (values, nearest) in kinds.iter().zip(&mut nearest) {
            let refuted = values.iter().any(|&(mean, bound)| refutes(mean, TRIALS, bound));
            assert!(!refuted, "{:?} under {weights:?}: {values:?}", listed.collection);
            *nearest = nearest.max(closest(values));
        }
    }
    println!("sampled probability over its bound, at best: {nearest:?}");
    assert!(nearest.iter().all(|&ratio| ratio > 0.3), "{nearest:?}");
    Ok(())
}

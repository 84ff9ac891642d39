//! The MLE where it is a classical optimisation: a spanning tree, or an assignment.

use planted_threshold::*;
use rand::RngExt;
use rand::rngs::StdRng;

use crate::sampling::{Weights, check_failures, seeded};

/// An edge's score, with ties broken against the hidden graph.
fn score(weights: Weights, is_planted: bool, rng: &mut StdRng) -> f64 {
    weights.score(is_planted, rng) - if is_planted { 1e-7 } else { 0.0 }
}

/// Hides a uniform tree, and counts its edges in the maximum spanning tree, by Prim's algorithm.
fn tree_overlap(n: usize, weights: Weights, rng: &mut StdRng) -> usize {
    // The edges by which a random walk first enters each vertex form a uniform tree.
    let (mut parent, mut at) = (vec![None; n], 0);
    parent[0] = Some(0);
    while parent.contains(&None) {
        let next = rng.random_range(0..n);
        parent[next].get_or_insert(at);
        at = next;
    }
    // Each vertex outside the tree, with its best edge into it. Every edge is drawn once.
    let mut outside: Vec<_> = (1..n).map(|vertex| (vertex, f64::NEG_INFINITY, false)).collect();
    let (mut newest, mut found) = (0, 0);
    while !outside.is_empty() {
        for link in &mut outside {
            let is_planted = parent[link.0] == Some(newest) || parent[newest] == Some(link.0);
            let score = score(weights, is_planted, rng);
            if score > link.1 {
                *link = (link.0, score, is_planted);
            }
        }
        let best = (0..outside.len()).max_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1));
        let (vertex, _, is_planted) = outside.swap_remove(best.unwrap());
        (newest, found) = (vertex, found + usize::from(is_planted));
    }
    found
}

/// The row of each column in an assignment of greatest score, by shortest augmenting paths.
fn best_assignment(scores: &[Vec<f64>]) -> Vec<usize> {
    let n = scores.len();
    let (mut price, mut owner) = (vec![0.0; n], vec![None::<usize>; n]);
    for newcomer in 0..n {
        let mut distance: Vec<f64> = (0..n).map(|to| price[to] - scores[newcomer][to]).collect();
        let (mut previous, mut is_open) = (vec![None; n], vec![true; n]);
        let mut column = loop {
            let open = (0..n).filter(|&to| is_open[to]);
            let nearest = open.min_by(|&a, &b| distance[a].total_cmp(&distance[b])).unwrap();
            let Some(row) = owner[nearest] else { break nearest };
            is_open[nearest] = false;
            let base = distance[nearest] + scores[row][nearest] - price[nearest];
            for to in (0..n).filter(|&to| is_open[to]) {
                let through = base + price[to] - scores[row][to];
                if through < distance[to] {
                    (distance[to], previous[to]) = (through, Some(nearest));
                }
            }
        };
        for closed in (0..n).filter(|&to| !is_open[to]) {
            price[closed] += distance[column] - distance[closed];
        }
        while let Some(from) = previous[column] {
            (owner[column], column) = (owner[from], from);
        }
        owner[column] = Some(newcomer);
    }
    owner.into_iter().flatten().collect()
}

/// Hides the identity, as good as any other matching, and counts its edges in the best assignment.
fn assignment_overlap(n: usize, weights: Weights, rng: &mut StdRng) -> usize {
    let scores: Vec<Vec<f64>> =
        (0..n).map(|row| (0..n).map(|to| score(weights, row == to, rng)).collect()).collect();
    best_assignment(&scores).into_iter().enumerate().filter(|(to, row)| to == row).count()
}

#[test]
fn the_assignment_solver_finds_the_best_permutation() {
    let (mut rng, orders) = (seeded(), crate::members::permutations(6));
    for _ in 0..100 {
        let scores: Vec<Vec<f64>> = (0..6).map(|_| rng.random::<[f64; 6]>().to_vec()).collect();
        let total = |rows: &[usize]| (0..6).map(|to| scores[rows[to]][to]).sum::<f64>();
        let best = orders.iter().max_by(|a, b| total(a).total_cmp(&total(b)));
        assert_eq!(Some(&best_assignment(&scores)), best);
    }
}

type Estimator = fn(usize, Weights, &mut StdRng) -> usize;

/// Checks the bounds on 40 vertices, and returns the largest ratio of failures to their bound.
fn check_failure_rates(
    collection: impl Collection,
    mle: Estimator,
    pairs: &[Weights],
) -> Result<f64> {
    let (mut closest, mut rng) = (0.0f64, seeded());
    for &weights in pairs {
        let model = Model::new(&collection, weights.pair()?);
        let overlaps: Vec<_> = (0..1000).map(|_| mle(40, weights, &mut rng)).collect();
        let edges = collection.edge_count() as usize;
        closest = closest.max(check_failures(&overlaps, edges, |share| model.mle_failure(share))?);
    }
    println!("{collection:?}: failures reach {closest} of their bound");
    Ok(closest)
}

#[test]
fn the_maximum_spanning_tree_fails_no_more_often_than_its_bound() -> Result<()> {
    let pairs = [Weights::Bernoulli(1.0, 2e-4), Weights::shift(5.0), Weights::Poisson(8.0, 0.1)];
    assert!(check_failure_rates(SpanningTrees::new(40)?, tree_overlap, &pairs)? > 0.75);
    Ok(())
}

#[test]
fn the_best_assignment_fails_no_more_often_than_its_bound() -> Result<()> {
    let pairs =
        [Weights::Bernoulli(1.0, 0.01), Weights::shift(4.5), Weights::Exponential(400.0, 1.0)];
    assert!(check_failure_rates(BipartiteMatchings::new(40)?, assignment_overlap, &pairs)? > 0.75);
    Ok(())
}

#[test]
fn the_median_overlap_lies_in_the_recoverable_interval() -> Result<()> {
    const N: usize = 300;
    let cases: [(Box<dyn Collection>, Estimator); 2] = [
        (Box::new(SpanningTrees::new(N as u64)?), tree_overlap),
        (Box::new(BipartiteMatchings::new(N as u64)?), assignment_overlap),
    ];
    let mut rng = seeded();
    for (collection, mle) in cases {
        // The weak signal tries the upper end, the strong one the lower.
        for weights in [Weights::shift(1.5), Weights::shift(5.5)] {
            let proven = Model::new(&collection, weights.pair()?).recoverable_fraction(0.5)?;
            let mut overlaps = [0; 9].map(|_| mle(N, weights, &mut rng));
            overlaps.sort_unstable();
            let median = overlaps[4] as f64 / collection.edge_count() as f64;
            println!("{collection:?} under {weights:?}: {median} in {proven}");
            assert!(proven.contains(median) && !proven.contains(0.5));
        }
    }
    Ok(())
}

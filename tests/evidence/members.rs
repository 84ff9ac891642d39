//! Every member of a small collection, as a set of bits, built from the collection's definition.

use planted_threshold::*;

pub struct Listed {
    pub collection: Box<dyn Collection>,
    pub members: Vec<u32>,
    /// Whether the bounds let the MLE break its ties at random, not against itself.
    pub has_fair_ties: bool,
}

fn listed(collection: impl Collection + 'static, members: impl Iterator<Item = u32>) -> Listed {
    let mut members: Vec<u32> = members.collect();
    members.sort_unstable();
    members.dedup();
    assert_eq!(members.len() as f64, collection.ln_count().exp().round(), "{collection:?}");
    Listed { collection: Box::new(collection), members, has_fair_ties: false }
}

fn edge(u: usize, v: usize) -> u32 {
    let (low, high) = (u.min(v), u.max(v));
    1 << (high * (high - 1) / 2 + low)
}

fn star(n: usize, centre: usize) -> u32 {
    (0..n).filter(|&v| v != centre).map(|v| edge(centre, v)).sum()
}

pub fn permutations(n: usize) -> Vec<Vec<usize>> {
    (0..n).fold(vec![vec![]], |orders, next| {
        let longer = |order: Vec<usize>| {
            (0..=next).map(move |at| [&order[..at], &[next], &order[at..]].concat())
        };
        orders.into_iter().flat_map(longer).collect()
    })
}

fn copies(n: usize, pattern: impl Iterator<Item = (usize, usize)>) -> impl Iterator<Item = u32> {
    let pattern: Vec<_> = pattern.collect();
    let copy = move |to: Vec<usize>| pattern.iter().map(|&(u, v)| edge(to[u], to[v])).sum();
    permutations(n).into_iter().map(copy)
}

fn edge_sets(n: usize, edges: usize) -> impl Iterator<Item = u32> {
    (0..1u32 << (n * (n - 1) / 2)).filter(move |set| set.count_ones() as usize == edges)
}

pub fn matchings(n: usize) -> Result<Listed> {
    Ok(listed(PerfectMatchings::new(n as u64)?, copies(n, (0..n / 2).map(|i| (2 * i, 2 * i + 1)))))
}

pub fn assignments(n: usize) -> Result<Listed> {
    let cells = |to: Vec<usize>| (0..n).map(|row| 1 << (row * n + to[row])).sum();
    Ok(listed(BipartiteMatchings::new(n as u64)?, permutations(n).into_iter().map(cells)))
}

pub fn cliques(n: usize, k: usize) -> Result<Listed> {
    let clique = (0..k).flat_map(|u| (0..u).map(move |v| (u, v)));
    Ok(listed(Cliques::new(n as u64, k as u64)?, copies(n, clique)))
}

pub fn cycles(n: usize) -> Result<Listed> {
    Ok(listed(HamiltonianCycles::new(n as u64)?, copies(n, (0..n).map(|u| (u, (u + 1) % n)))))
}

pub fn paths(n: usize) -> Result<Listed> {
    Ok(listed(HamiltonianPaths::new(n as u64)?, copies(n, (1..n).map(|u| (u - 1, u)))))
}

pub fn rings(n: usize, k: usize) -> Result<Listed> {
    let ring = (0..n).flat_map(|u| (1..=k).map(move |step| (u, (u + step) % n)));
    Ok(listed(NearestNeighborRings::new(n as u64, k as u64)?, copies(n, ring)))
}

pub fn trees(n: usize) -> Result<Listed> {
    // The edges that leave a set of vertices are those in an odd number of its stars.
    let cut = |side: u32| (0..n).filter(|v| side >> v & 1 == 1).fold(0, |cut, v| cut ^ star(n, v));
    let is_connected = |set: &u32| (1..1 << (n - 1)).all(|side| set & cut(side) != 0);
    Ok(listed(SpanningTrees::new(n as u64)?, edge_sets(n, n - 1).filter(is_connected)))
}

pub fn factors(n: usize, k: usize) -> Result<Listed> {
    let is_regular = |set: &u32| (0..n).all(|v| (set & star(n, v)).count_ones() as usize == k);
    Ok(listed(KFactors::new(n as u64, k as u64)?, edge_sets(n, n * k / 2).filter(is_regular)))
}

/// Copies of a triangle with a tail.
pub fn paws(n: usize) -> Result<Listed> {
    let paw = [(0, 1), (1, 2), (2, 0), (2, 3)];
    Ok(listed(PatternCopies::new(n as u64, paw)?, copies(n, paw.into_iter())))
}

pub fn subgraphs(n: usize, m: usize) -> Result<Listed> {
    let collection = UniformSubgraphs::new(n as u64, m as u128)?;
    Ok(Listed { has_fair_ties: true, ..listed(collection, edge_sets(n, m)) })
}

/// A user's own collection: one vertex joined to all the others.
#[derive(Debug)]
struct Stars(u128);

impl Collection for Stars {
    fn edge_count(&self) -> u128 {
        self.0 - 1
    }

    fn host_edge_count(&self) -> u128 {
        self.0 * (self.0 - 1) / 2
    }

    fn ln_count(&self) -> f64 {
        (self.0 as f64).ln()
    }
}

pub fn stars(n: usize) -> Result<Listed> {
    Ok(listed(Stars(n as u128), (0..n).map(|centre| star(n, centre))))
}

//! The automorphisms found so far, and the orbits that they make.

use std::collections::HashSet;

use petgraph::unionfind::UnionFind;

use super::partition::Partition;

pub struct Orbits {
    /// Each automorphism as (vertex, image) for the vertices that it moves, one after another.
    moves: Vec<(u32, u32)>,
    bounds: Vec<usize>,
    orbits: UnionFind<u32>,
    /// By orbit.
    sizes: Vec<u32>,
}

impl Orbits {
    pub fn new(vertex_count: usize) -> Self {
        let (orbits, sizes) = (UnionFind::new(vertex_count), vec![1; vertex_count]);
        Self { moves: Vec::new(), bounds: vec![0], orbits, sizes }
    }

    pub fn add(&mut self, automorphism: impl Iterator<Item = (u32, u32)>) {
        for (vertex, image) in automorphism {
            self.moves.push((vertex, image));
            let (a, b) = (self.of(vertex), self.of(image));
            if self.orbits.union(a, b) {
                let joined = self.of(a) as usize;
                self.sizes[joined] = self.sizes[a as usize] + self.sizes[b as usize];
            }
        }
        self.bounds.push(self.moves.len());
    }

    /// A vertex's orbit, named by one of its members.
    pub fn of(&mut self, vertex: u32) -> u32 {
        self.orbits.find_mut(vertex)
    }

    pub fn size(&self, orbit: u32) -> u32 {
        self.sizes[orbit as usize]
    }

    /// Under the automorphisms that keep every cell, leaves one of `vertices` per orbit, and none
    /// in the orbit of `failed`. Returns the work done.
    pub fn thin_out(&self, vertices: &mut Vec<u32>, failed: u32, cells: &Partition) -> usize {
        let mut orbits = UnionFind::new(self.sizes.len());
        for bounds in self.bounds.windows(2) {
            let moves = &self.moves[bounds[0]..bounds[1]];
            if moves.iter().all(|&(a, b)| cells.cell_of(a) == cells.cell_of(b)) {
                moves.iter().for_each(|&(a, b)| _ = orbits.union(a, b));
            }
        }
        let mut seen = HashSet::from([orbits.find_mut(failed)]);
        vertices.retain(|&vertex| seen.insert(orbits.find_mut(vertex)));
        self.sizes.len() + self.moves.len()
    }
}

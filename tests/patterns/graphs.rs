//! Edge lists of graph families, for the pattern tests and benchmarks.
//!
//! `benches/peers/patterns.py` builds the same graphs, random ones included.

#![allow(dead_code)] // Each user needs only some.

pub type Edges = Vec<(u32, u32)>;

/// Knuth's 64-bit linear congruential generator, which is as short in Python.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as u32 % bound
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|i| items.swap(i, self.below(i as u32 + 1) as usize));
    }
}

pub fn vertex_count(edges: &[(u32, u32)]) -> u32 {
    edges.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap_or(0)
}

pub fn path(edges: u32) -> Edges {
    (0..edges).map(|i| (i, i + 1)).collect()
}

/// Each vertex of a cycle joined to the next `reach`.
pub fn ring(vertices: u32, reach: u32) -> Edges {
    (0..vertices).flat_map(|i| (1..=reach).map(move |j| (i, (i + j) % vertices))).collect()
}

pub fn clique(vertices: u32) -> Edges {
    (0..vertices).flat_map(|b| (0..b).map(move |a| (a, b))).collect()
}

/// A clique, listed first, with a path of `tail` edges from one vertex.
pub fn lollipop(vertices: u32, tail: u32) -> Edges {
    clique(vertices).into_iter().chain((vertices..vertices + tail).map(|i| (i - 1, i))).collect()
}

pub fn biclique(left: u32, right: u32) -> Edges {
    (0..left).flat_map(|a| (0..right).map(move |b| (a, left + b))).collect()
}

pub fn binary_tree(depth: u32) -> Edges {
    (1..(2 << depth) - 1).map(|i| ((i - 1) / 2, i)).collect()
}

pub fn grid(side: u32) -> Edges {
    let cells = (0..side).flat_map(|i| (1..side).map(move |j| (i, j)));
    cells
        .flat_map(|(i, j)| [(i * side + j - 1, i * side + j), ((j - 1) * side + i, j * side + i)])
        .collect()
}

pub fn hypercube(dimension: u32) -> Edges {
    let arcs = (0..1 << dimension).flat_map(|a| (0..dimension).map(move |bit| (a, a ^ 1 << bit)));
    arcs.filter(|(a, b)| a < b).collect()
}

pub fn petersen() -> Edges {
    (0..5).flat_map(|i| [(i, (i + 1) % 5), (i, i + 5), (i + 5, (i + 2) % 5 + 5)]).collect()
}

/// Copies of a gadget that have its first `hubs` vertices in common.
pub fn copies(gadget: &[(u32, u32)], hubs: u32, count: u32) -> Edges {
    let own = vertex_count(gadget) - hubs;
    let place = |vertex: u32, copy: u32| if vertex < hubs { vertex } else { vertex + copy * own };
    (0..count)
        .flat_map(|copy| gadget.iter().map(move |&(a, b)| (place(a, copy), place(b, copy))))
        .collect()
}

/// A graph with a copy of the gadget hanging by its vertex 0 from every vertex.
pub fn decorated(graph: &[(u32, u32)], gadget: &[(u32, u32)]) -> Edges {
    let size = vertex_count(graph);
    let hung =
        (0..size).flat_map(|at| gadget.iter().map(move |&(a, b)| (at + a * size, at + b * size)));
    graph.iter().copied().chain(hung).collect()
}

/// Side by side.
pub fn union(graphs: impl IntoIterator<Item = Edges>) -> Edges {
    let (mut all, mut offset) = (Vec::new(), 0);
    for graph in graphs {
        all.extend(graph.iter().map(|&(a, b)| (a + offset, b + offset)));
        offset += vertex_count(&graph);
    }
    all
}

pub fn random_tree(edges: u32, random: &mut Random) -> Edges {
    (1..=edges).map(|i| (random.below(i), i)).collect()
}

/// May repeat an edge, and leave a vertex out.
pub fn random_graph(vertices: u32, edges: u32, random: &mut Random) -> Edges {
    let mut edge = || {
        let a = random.below(vertices);
        (a, (a + 1 + random.below(vertices - 1)) % vertices)
    };
    (0..edges).map(|_| edge()).collect()
}

/// A cycle plus a random perfect matching that avoids it.
pub fn random_cubic(vertices: u32, random: &mut Random) -> Edges {
    let mut order: Vec<u32> = (0..vertices).collect();
    loop {
        random.shuffle(&mut order);
        let chords = order.chunks(2).map(|pair| (pair[0], pair[1]));
        if chords.clone().all(|(a, b)| ![1, vertices - 1].contains(&a.abs_diff(b))) {
            return ring(vertices, 1).into_iter().chain(chords).collect();
        }
    }
}

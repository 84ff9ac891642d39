"""igraph and NetworkX on the graphs of tests/patterns/graphs.rs, from the edge list to the answer."""

import itertools
import math
from collections.abc import Callable, Iterator
from functools import partial

import igraph
import networkx

Edges = list[tuple[int, int]]
HOST = 1_000_000


class Random:
    """The generator of tests/patterns/graphs.rs."""

    def __init__(self, seed: int) -> None:
        self.state = seed

    def below(self, bound: int) -> int:
        self.state = (self.state * 6_364_136_223_846_793_005 + 1) % 2**64
        return (self.state >> 33) % bound


def path(edges: int) -> Edges:
    return [(i, i + 1) for i in range(edges)]


def ring(vertices: int, reach: int) -> Edges:
    return [(i, (i + j) % vertices) for i in range(vertices) for j in range(1, reach + 1)]


def triangles(hubs: int, count: int) -> Edges:
    def place(vertex: int, copy: int) -> int:
        return vertex if vertex < hubs else vertex + copy * (3 - hubs)

    return [(place(a, copy), place(b, copy)) for copy in range(count) for a, b in ring(3, 1)]


def grid(side: int) -> Edges:
    return igraph.Graph.Lattice([side, side], circular=False).get_edgelist()


def random_tree(edges: int, random: Random) -> Edges:
    return [(random.below(i), i) for i in range(1, edges + 1)]


def random_graph(vertices: int, edges: int, random: Random) -> Edges:
    """Without the repeats and isolated vertices, which igraph would not ignore."""
    firsts = (random.below(vertices) for _ in range(edges))
    graph = igraph.Graph([(a, (a + 1 + random.below(vertices - 1)) % vertices) for a in firsts]).simplify()
    graph.delete_vertices(graph.vs.select(_degree=0))
    return graph.get_edgelist()


def random_cubic(vertices: int, random: Random) -> Edges:
    order = list(range(vertices))
    while True:
        for i in range(1, vertices):
            j = random.below(i + 1)
            order[i], order[j] = order[j], order[i]
        chords = list(zip(order[::2], order[1::2], strict=True))
        if all(abs(a - b) not in (1, vertices - 1) for a, b in chords):
            return ring(vertices, 1) + chords


def by_igraph(edges: Edges) -> int:
    return igraph.Graph(edges).count_automorphisms()


def by_networkx(edges: Edges) -> int:
    graph = networkx.Graph(edges)
    return sum(1 for _ in networkx.vf2pp_all_isomorphisms(graph, graph))


def threshold_by_igraph(edges: Edges) -> float:
    """p_E from its definition."""
    graph = igraph.Graph(edges)
    sizes = range(1, len(edges) + 1)
    subsets = (subset for size in sizes for subset in itertools.combinations(range(len(edges)), size))
    parts = (graph.subgraph_edges(list(subset)) for subset in subsets)  # A tuple would name one edge by its ends.
    return max((math.perm(HOST, part.vcount()) / part.count_automorphisms()) ** (-1 / part.ecount()) for part in parts)


def cases() -> Iterator[tuple[str, str, Callable[[], object]]]:
    small = {"paw_4": [*ring(3, 1), (2, 3)], "petersen_15": igraph.Graph.Famous("Petersen").get_edgelist()}
    # The other graphs of 100,000 edges would keep igraph busy for minutes or longer.
    large = {
        "grid_180": grid(10),
        "hypercube_5k": igraph.Graph.Hypercube(10).get_edgelist(),
        "triangles_1k": triangles(0, 333),
        "star_1k": [(0, leaf) for leaf in range(1, 1001)],
        "friendship_1k": triangles(1, 333),
        "binary_tree_4k": [((i - 1) // 2, i) for i in range(1, 4095)],
        "random_tree_10k": random_tree(10_000, Random(1)),
        "random_cubic_15k": random_cubic(10_000, Random(1)),
        "path_100k": path(100_000),
        "cycle_100k": ring(100_000, 1),
        "ring_100k": ring(33_333, 3),
        "grid_100k": grid(224),
        "random_graph_100k": random_graph(20_000, 100_000, Random(1)),
    }
    for name, edges in (small | large).items():
        yield f"automorphisms_{name}", "igraph", partial(by_igraph, edges)
    for name, edges in small.items():
        yield f"automorphisms_{name}", "NetworkX", partial(by_networkx, edges)
        yield f"threshold_{name}", "igraph, every subgraph", partial(threshold_by_igraph, edges)

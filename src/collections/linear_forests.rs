//! The expectation threshold of paths and cycles, whose proper subgraphs are unions of paths.

use super::threshold_between;
use crate::interval::Interval;
use crate::numeric::ln_pairings;

/// p_E of the path or cycle through n vertices, whose own L is `level`.
///
/// With c paths and e edges, a subgraph has at least n! / ((n − c − e)! 2^c c!) copies. The
/// logarithm is concave along the sides of the region of (c, e), so only its corners matter: the
/// whole graph, and the most paths possible.
pub fn expectation_threshold(n: u64, level: f64) -> Interval {
    let paths = (n / 2) as f64;
    let ln_matchings = ln_pairings(n.div_ceil(2).into());
    let attained = level.min(ln_matchings / paths);
    // For odd n the spanning corner has one edge more, and its count is only a lower bound.
    threshold_between(attained.min(ln_matchings / n.div_ceil(2) as f64), attained)
}

//! Planted spanning trees.

use std::fmt;

use num_bigint::BigUint;

use super::structure::Law;
use super::{Collection, Kind, Structure, linear_forests};
use crate::error::{Result, require};
use crate::interval::Interval;
use crate::numeric::{Line, Span, big, ln_choose, pairs};
use crate::stored::load_through;

/// The spanning trees of the complete graph on n vertices: m = n − 1 and M = n^(n−2).
///
/// ```
/// use planted_threshold::{Collection, SpanningTrees};
/// assert_eq!(SpanningTrees::new(5)?.exact_count()?, 125u32.into());
/// # Ok::<(), planted_threshold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct SpanningTrees {
    n: u64,
}

impl SpanningTrees {
    /// Trees on `n` vertices.
    ///
    /// # Errors
    /// [`Error::OutOfRange`](crate::Error::OutOfRange) unless n ≥ 2.
    pub fn new(n: u64) -> Result<Self> {
        require(n >= 2, "n", n, "at least 2")?;
        Ok(Self { n })
    }
}

impl Collection for SpanningTrees {
    fn edge_count(&self) -> u128 {
        (self.n - 1).into()
    }

    fn host_edge_count(&self) -> u128 {
        pairs(self.n)
    }

    fn ln_count(&self) -> f64 {
        (self.n - 2) as f64 * (self.n as f64).ln()
    }

    fn exact_count(&self) -> Result<BigUint> {
        big::within_limit(self.ln_count(), || big::power(self.n, self.n - 2))
    }

    fn expectation_threshold(&self) -> Option<Interval> {
        // Up to three vertices, every tree is a path.
        (self.n <= 3)
            .then(|| linear_forests::expectation_threshold(self.n, self.critical_divergence()))
    }

    fn structure(&self) -> Structure<'_> {
        Structure::new(Kind::Named, self)
    }
}

impl Law for SpanningTrees {
    /// At most C(n + d, 2d + 1) n^(d−1), the count of trees through n − 1 − d edges of a path.
    fn members(&self, shells: Span) -> Line {
        let n = u128::from(self.n);
        let step = |d: u128| {
            ((n + d + 1) as f64 * (n - d - 1) as f64 / ((2 * d + 2) as f64 * (2 * d + 3) as f64))
                .ln()
        };
        shells.tangent(|d| ln_choose(n + d, 2 * d + 1), step)
            + shells.chord(|d| (d - 1) as f64 * (n as f64).ln())
    }
}

impl fmt::Display for SpanningTrees {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "spanning trees on {} vertices", self.n)
    }
}

load_through!(SpanningTrees { n: u64 } => Self::new(n));

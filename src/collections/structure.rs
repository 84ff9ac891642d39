//! What a collection tells the regime rule and the bounds about itself.

use std::fmt::Debug;

use crate::interval::Interval;
use crate::numeric::{Line, Span};

/// What is known of a collection beyond m, N and ln M.
///
/// Each declaration is a promise that the crate cannot check, and that its answers rely on.
///
/// ```
/// use planted_threshold::{Collection, GaussianPair, Model, Regime, Structure};
///
/// /// One of 1000 edge-disjoint graphs with 50 edges each.
/// #[derive(Debug)]
/// struct Disjoint;
///
/// impl Collection for Disjoint {
///     fn edge_count(&self) -> u128 { 50 }
///     fn host_edge_count(&self) -> u128 { 50_000 }
///     fn ln_count(&self) -> f64 { 1000f64.ln() }
///     fn structure(&self) -> Structure<'_> {
///         let level = self.critical_divergence();
///         Structure::unknown().with_levels(level, level)
///     }
/// }
///
/// assert_eq!(Model::new(Disjoint, GaussianPair::shift(0.4)?).regime(), Regime::Nothing);
/// # Ok::<(), planted_threshold::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Structure<'a> {
    pub(crate) kind: Kind,
    pub(crate) law: &'a dyn Law,
    pub(crate) fixed_degrees: bool,
    pub(crate) levels: Option<Interval>,
}

/// The cases that the regime rule and the bounds tell apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Unknown,
    /// In Table 2 or 3 of the paper.
    Named,
    /// Every edge set is a member, so the MLE is top-m selection.
    Uniform,
    /// A vertex's k − 1 edges come and go together.
    Cliques {
        k: u64,
    },
    /// 2k-NN rings with L < 1, on which no pair counts as concentrated.
    DenseRings,
    /// Copies of a pattern: the lower level is at most L_E, so Lemma 20 applies with it.
    Pattern,
}

/// A family's own count of rivals: the members other than the hidden one.
///
/// Rivals fall into shells 1, 2, …, by how many hidden edges they miss. Lines bound logarithms
/// of counts, whichever member is hidden.
pub(crate) trait Law: Debug + Send + Sync {
    /// Above ln K, the number of members in a shell.
    fn members(&self, shells: Span) -> Line;

    /// Whether `members` is the true count on a single shell.
    fn is_exact(&self) -> bool {
        false
    }

    /// The edges missed in a shell; concave and increasing. Only an exact law may change it.
    fn missed(&self, shell: u128) -> u128 {
        shell
    }

    /// The last shell, given that no rival misses more than `most_missed` edges.
    fn last_shell(&self, most_missed: u128) -> u128 {
        most_missed
    }

    /// Above ln I, the number of distinct edge sets that a shell shares with the hidden member.
    fn intersections(&self, edges: u128, shells: Span) -> Line {
        shells.choose(edges)
    }
}

/// The law of a family that adds nothing to the general bounds.
#[derive(Debug)]
pub(crate) struct NoLaw;

impl Law for NoLaw {
    fn members(&self, _: Span) -> Line {
        Line::level(f64::INFINITY)
    }
}

impl<'a> Structure<'a> {
    /// Nothing is known: the levels are L₋ = 0 and L₊ = ln C(N, m) / m.
    pub fn unknown() -> Self {
        Self::new(Kind::Unknown, &NoLaw)
    }

    /// Declares levels L₋ ≤ L ≤ L₊ for the [regime rule](crate::manual::regimes).
    ///
    /// Up to lower-order terms, at most a share e^(−ℓ·`lower`) of the members may have ℓ edges in
    /// common with a given one, and at most e^(d·`upper`) may miss d of its edges. A uniformly
    /// sparse collection (Definition 2) has both equal to L. The finite-size bounds do not use them.
    pub fn with_levels(self, lower: f64, upper: f64) -> Self {
        Self { levels: Some(Interval { lower, upper }), ..self }
    }

    /// Declares that each vertex has the same degree in every member, which tightens the bounds.
    pub fn with_fixed_degrees(self) -> Self {
        Self { fixed_degrees: true, ..self }
    }

    pub(crate) fn new(kind: Kind, law: &'a dyn Law) -> Self {
        Self { kind, law, fixed_degrees: false, levels: None }
    }
}

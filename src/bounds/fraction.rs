//! Between fractions and edge counts, and the fractions that the bounds settle.

use std::fmt;

use num_bigint::BigUint;
use num_traits::{Float, ToPrimitive};

use super::{Bounds, Event};
use crate::error::{Result, require, unit};
use crate::interval::Interval;
use crate::numeric::Goal;
use crate::stored::load_through;

/// A share of the hidden edges to be found, and how often. See [`solve::required`](crate::solve::required).
///
/// ```
/// let target = planted_threshold::Target::new(0.95, 0.99)?;
/// assert_eq!(target.to_string(), "0.95 of the edges with probability 0.99");
/// # Ok::<(), planted_threshold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Target {
    fraction: f64,
    confidence: f64,
}

impl Target {
    /// At least `fraction` of the edges, with probability at least `confidence`.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) unless `fraction` is in (0, 1] and `confidence` in (0, 1).
    pub fn new(fraction: f64, confidence: f64) -> Result<Self> {
        require(fraction > 0.0 && fraction <= 1.0, "fraction", fraction, "(0, 1]")?;
        require(confidence > 0.0 && confidence < 1.0, "confidence", confidence, "(0, 1)")?;
        Ok(Self { fraction, confidence })
    }

    /// The share of the edges.
    pub fn fraction(&self) -> f64 {
        self.fraction
    }

    /// The probability.
    pub fn confidence(&self) -> f64 {
        self.confidence
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of the edges with probability {}", self.fraction, self.confidence)
    }
}

load_through!(Target { fraction: f64, confidence: f64 } => Self::new(fraction, confidence));

impl Bounds<'_> {
    /// ⌈λm⌉, unless λm passes a whole number only through the rounding of λ.
    pub fn edges_in(&self, fraction: f64) -> Result<u128> {
        let (mantissa, exponent, _) = unit("fraction", fraction)?.integer_decode();
        let hidden = self.rivals.edges();
        let (product, shift) = (BigUint::from(hidden) * mantissa, exponent.unsigned_abs());
        let whole = &product >> shift;
        let is_short = &product - (&whole << shift) > product >> 51u8;
        Ok(whole.to_u128().unwrap_or(hidden) + u128::from(is_short))
    }

    /// Whether the bounds prove that the MLE finds `edges` with this confidence (for a failure), or
    /// that no estimator does (for a success).
    ///
    /// A `rough` answer is as sound, and faster, but may say yes where the public bound is a hair too high.
    pub fn settles(&mut self, event: Event, edges: u128, confidence: f64, rough: bool) -> bool {
        // The margin keeps the answer true for a caller who compares rounded probabilities.
        let level =
            if event == Event::Success { confidence.ln() } else { (-confidence).ln_1p() } - 1e-12;
        let goal = if rough { Goal::side_of(level) } else { Goal::BEST };
        self.least(event, self.inequalities(event), edges, goal).ln_probability() <= level
    }

    pub fn recoverable_fraction(&mut self, confidence: f64) -> Result<Interval> {
        Target::new(1.0, confidence)?;
        let hidden = self.rivals.edges();
        let reached = self.last_settled(Event::MleFailure, confidence, 0, hidden);
        let passable = self.last_settled(Event::Success, confidence, hidden + 1, reached + 1) - 1;
        let share = |edges: u128| edges as f64 / hidden as f64;
        // Past 2^50 edges, the rounding of a fraction moves more than one edge.
        let blur =
            |edges: u128| if hidden >> 50 > 0 && edges < hidden { 4.0 * f64::EPSILON } else { 0.0 };
        Ok(Interval {
            lower: share(reached) * (1.0 - blur(reached)),
            upper: (share(passable) * (1.0 + blur(passable))).min(1.0),
        })
    }

    /// The last edge count that is settled, going from `given`, which is, to `end`.
    fn last_settled(&mut self, event: Event, confidence: f64, given: u128, end: u128) -> u128 {
        let hidden = self.rivals.edges();
        if given == end || self.settles(event, end, confidence, false) {
            return end;
        }
        for rough in [true, false] {
            let (mut settled, mut open) = (given, end);
            // To the edge, or to six digits of both the share found and the share missed.
            let near_enough =
                |at: u128| (at.min(hidden.abs_diff(at)) >> 20).max(hidden >> 50).max(1);
            while settled.abs_diff(open) > near_enough(open) {
                let middle = settled.midpoint(open);
                if self.settles(event, middle, confidence, rough) {
                    settled = middle
                } else {
                    open = middle
                }
            }
            if settled == given || self.settles(event, settled, confidence, false) {
                return settled;
            }
        }
        given
    }
}

//! One collection with one pair: the front door.

use std::fmt;

use crate::bounds::{Bound, Bounds, Event, Inequality, MmseBound};
use crate::collections::{Collection, Profile, Sizes};
use crate::error::{Result, unit};
use crate::interval::Interval;
use crate::regime::{Need, Prediction, Regime, Rule};
use crate::weights::WeightPair;

/// A uniform member of a collection, hidden by weights from a pair.
///
/// [`regime`](Self::regime) and [`predict`](Self::predict) are limit statements. The bounds are
/// proven at this n, whatever the pair. In them, a `fraction` λ means ⌈λm⌉ edges, and an estimator
/// returns a member of the collection, except top-m selection, which returns any m edges.
///
/// ```
/// use planted_threshold::{BernoulliPair, Cliques, Model, Regime};
///
/// // A clique of 25 vertices planted in G(1000, ½).
/// let model = Model::new(Cliques::new(1000, 25)?, BernoulliPair::new(1.0, 0.5)?);
/// assert_eq!(model.regime(), Regime::All);
/// assert!(model.mle_failure(1.0)?.probability() < 0.002);
/// # Ok::<(), planted_threshold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Model<C, P> {
    collection: C,
    pair: P,
    assume_concentrated: bool,
}

impl<C: Collection, P: WeightPair> Model<C, P> {
    /// Joins the two. Either may be a reference or a box.
    pub fn new(collection: C, pair: P) -> Self {
        Self { collection, pair, assume_concentrated: false }
    }

    /// Asserts that the pair is [concentrated](crate::Concentration::Concentrated).
    ///
    /// Only the regime uses this. It is ignored if D = ∞, and on 2k-NN rings with L < 1.
    ///
    /// ```
    /// use planted_threshold::{CategoricalPair, Model, PerfectMatchings, Regime};
    ///
    /// let pair = CategoricalPair::new(&[0.99, 0.01], &[1e-5, 1.0])?;
    /// let model = Model::new(PerfectMatchings::new(100_000)?, pair);
    /// assert!(matches!(model.regime(), Regime::Partial { .. }));
    /// assert_eq!(model.assume_concentrated().regime(), Regime::All);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    #[must_use]
    pub fn assume_concentrated(self) -> Self {
        Self { assume_concentrated: true, ..self }
    }

    /// The collection.
    pub fn collection(&self) -> &C {
        &self.collection
    }

    /// The pair.
    pub fn pair(&self) -> &P {
        &self.pair
    }

    /// The regime as n → ∞ with D/L held fixed, by the rule in the [manual](crate::manual::regimes).
    ///
    /// Theorem 6: under a Gaussian shift it is all or nothing, at μ² = 2L.
    ///
    /// ```
    /// use planted_threshold::{Collection, GaussianPair, Model, Regime, SpanningTrees};
    ///
    /// let trees = SpanningTrees::new(1_000_000)?;
    /// let critical = (2.0 * trees.critical_divergence()).sqrt();
    /// assert_eq!(Model::new(trees, GaussianPair::shift(1.01 * critical)?).regime(), Regime::All);
    /// assert_eq!(Model::new(trees, GaussianPair::shift(0.99 * critical)?).regime(), Regime::Nothing);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// Theorem 5: with D ≈ λL, exactly the share λ can be found.
    ///
    /// ```
    /// use planted_threshold::{BernoulliPair, Collection, Model, Regime, UniformSubgraphs};
    ///
    /// let (share, m) = (0.4, 10_000);
    /// let subgraphs = UniformSubgraphs::new(100_000, m)?;
    /// let q = (1.0 - share) * m as f64 / (subgraphs.host_edge_count() - m) as f64;
    /// let model = Model::new(subgraphs, BernoulliPair::new(share, q)?);
    /// let Regime::Partial { at_least, at_most } = model.regime() else { unreachable!() };
    /// assert!((at_least - share).abs() < 1e-12 && (at_most - share).abs() < 1e-12);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    pub fn regime(&self) -> Regime {
        self.rule().map_or(Prediction::INVALID.regime, |rule| {
            rule.regime(&self.pair, self.pair.kl(), self.assume_concentrated, |need| {
                rule.number(&self.pair, need)
            })
        })
    }

    /// The regime, with the result it rests on, its numbers, and what top-m finds at this n.
    ///
    /// Corollary 4: where D₂ = (1 + o(1))D, nothing can be found below the threshold, in the limit.
    ///
    /// ```
    /// use planted_threshold::{Basis, BernoulliPair, Model, Regime, SpanningTrees};
    ///
    /// let prediction = Model::new(SpanningTrees::new(1000)?, BernoulliPair::new(1.0, 0.003)?).predict();
    /// assert_eq!((prediction.regime, prediction.basis), (Regime::Nothing, Basis::Corollary4));
    /// // The limit is far off at this n.
    /// assert!((prediction.figures.unwrap().top_m_overlap - 0.4).abs() < 0.01);
    /// println!("{prediction}");
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    pub fn predict(&self) -> Prediction {
        let ln_count = self.collection.ln_count_bounds();
        let predict = |rule| {
            Prediction::of(
                &rule,
                &self.pair,
                self.assume_concentrated,
                ln_count.lower < ln_count.upper,
            )
        };
        self.rule().and_then(predict).unwrap_or(Prediction::INVALID)
    }

    /// The share of the hidden edges among the m of largest Λ, as m grows at this ratio N/m.
    ///
    /// One run strays from it by about 1/√m; [`top_m_failure`](Self::top_m_failure) is the proven
    /// form. If a family of your own returns an invalid number, the answer is 0.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Model, PerfectMatchings};
    /// let model = Model::new(PerfectMatchings::new(10_000)?, GaussianPair::shift(5.0)?);
    /// assert!((model.top_m_overlap() - 0.81).abs() < 0.01);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    pub fn top_m_overlap(&self) -> f64 {
        self.checked_overlap().unwrap_or(0.0)
    }

    /// A bound on the chance that the MLE finds less than `fraction` of the edges.
    ///
    /// It holds however ties are broken, except on uniform subgraphs, where they fall at random.
    /// A fraction of 1 asks for exact recovery.
    ///
    /// ```
    /// use planted_threshold::{BipartiteMatchings, ExponentialPair, Model};
    ///
    /// let pair = ExponentialPair::from_rates(5.0, 1.0 / 1000.0)?;
    /// let model = Model::new(BipartiteMatchings::new(1000)?, pair);
    /// assert!(model.mle_failure(0.95)?.probability() < 0.01);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) unless `fraction` is in [0, 1], or if a family of
    /// your own gives an invalid m, N, ln M or D. The same holds for every bound.
    pub fn mle_failure(&self, fraction: f64) -> Result<Bound> {
        self.bounds()?.on(Event::MleFailure, fraction, None)
    }

    /// [`mle_failure`](Self::mle_failure) by one inequality alone.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Inequality, Model, PerfectMatchings};
    ///
    /// let model = Model::new(PerfectMatchings::new(10_000)?, GaussianPair::shift(6.5)?);
    /// let papers = model.mle_failure_by(Inequality::Chernoff, 0.95)?;
    /// assert!(model.mle_failure(0.95)?.ln_probability() < papers.ln_probability());
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also unless it is `Gallager`, `Chernoff` or, on uniform subgraphs, `TopM`.
    pub fn mle_failure_by(&self, inequality: Inequality, fraction: f64) -> Result<Bound> {
        self.bounds()?.on(Event::MleFailure, fraction, Some(inequality))
    }

    /// A bound on the chance that top-m selection, with ties at random, finds less than `fraction`.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Model, PerfectMatchings};
    /// let model = Model::new(PerfectMatchings::new(10_000)?, GaussianPair::shift(5.0)?);
    /// assert!(model.top_m_failure(0.78)?.probability() < 0.01);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`mle_failure`](Self::mle_failure).
    pub fn top_m_failure(&self, fraction: f64) -> Result<Bound> {
        self.bounds()?.on(Event::TopMFailure, fraction, None)
    }

    /// A bound on the chance that the best estimator finds at least `fraction` of the edges.
    ///
    /// ```
    /// use planted_threshold::{BernoulliPair, Cliques, Model};
    /// let model = Model::new(Cliques::new(1000, 10)?, BernoulliPair::new(1.0, 0.5)?);
    /// assert!(model.best_success(1.0)?.probability() < 1e-9);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`mle_failure`](Self::mle_failure).
    pub fn best_success(&self, fraction: f64) -> Result<Bound> {
        self.bounds()?.on(Event::Success, fraction, None)
    }

    /// [`best_success`](Self::best_success) by one inequality alone.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Inequality, Model, PerfectMatchings};
    ///
    /// let model = Model::new(PerfectMatchings::new(10_000)?, GaussianPair::shift(3.0)?);
    /// // Fano's inequality cannot go below about D/L; Sibson's information can.
    /// assert!(model.best_success_by(Inequality::Fano, 1.0)?.probability() > 0.5);
    /// assert!(model.best_success_by(Inequality::Sibson, 1.0)?.probability() < 1e-100);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also unless it is `Sibson`, `Fano`, `FractionalMoment` or `SecondMoment`.
    pub fn best_success_by(&self, inequality: Inequality, fraction: f64) -> Result<Bound> {
        self.bounds()?.on(Event::Success, fraction, Some(inequality))
    }

    /// The MLE finds at least `lower` with this confidence; no estimator finds more than `upper` with it.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Model, PerfectMatchings};
    ///
    /// let matchings = PerfectMatchings::new(10_000)?;
    /// assert!(Model::new(matchings, GaussianPair::shift(6.5)?).recoverable_fraction(0.99)?.lower > 0.99);
    /// assert!(Model::new(matchings, GaussianPair::shift(2.0)?).recoverable_fraction(0.99)?.upper < 0.3);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`OutOfRange`](crate::Error::OutOfRange) unless `confidence` is in (0, 1).
    pub fn recoverable_fraction(&self, confidence: f64) -> Result<Interval> {
        self.bounds()?.recoverable_fraction(confidence)
    }

    /// A lower bound on the minimum mean square error of the edge indicators, as a share of m.
    ///
    /// ```
    /// use planted_threshold::{GaussianPair, Model, PerfectMatchings};
    /// let model = Model::new(PerfectMatchings::new(1_000_000)?, GaussianPair::shift(2.0)?);
    /// assert!(model.mmse_lower_bound()?.share() > 0.99);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// Only if a family of your own gives an invalid m, N, ln M or D.
    pub fn mmse_lower_bound(&self) -> Result<MmseBound> {
        self.bounds()?.mmse(None)
    }

    /// [`mmse_lower_bound`](Self::mmse_lower_bound) by one inequality alone.
    ///
    /// ```
    /// use planted_threshold::{BernoulliPair, Inequality, Model, PerfectMatchings};
    /// // Each vertex has 100 noise edges.
    /// let model = Model::new(PerfectMatchings::new(1_000_000)?, BernoulliPair::new(1.0, 1e-4)?);
    /// assert!(model.mmse_lower_bound_by(Inequality::SecondMoment)?.share() > 0.97);
    /// # Ok::<(), planted_threshold::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also unless it is `FractionalMoment` or `SecondMoment`.
    pub fn mmse_lower_bound_by(&self, inequality: Inequality) -> Result<MmseBound> {
        self.bounds()?.mmse(Some(inequality))
    }

    /// The top-m overlap. It does not go through the rule, for which a pattern computes its levels.
    pub(crate) fn checked_overlap(&self) -> Result<f64> {
        let noise_per_edge = Sizes::of(&self.collection)?.noise_per_edge();
        unit("the pair's top-m overlap", Rule::top_share(&self.pair, noise_per_edge))
    }

    /// Both, with the overlap found once; `None` if a family gives an invalid number.
    #[inline]
    pub(crate) fn regime_and_overlap(&self) -> Option<(Regime, f64)> {
        let rule = self.rule()?;
        let overlap = rule.number(&self.pair, Need::TopShare);
        let numbers = rule.numbers_given(&self.pair, overlap);
        let regime = rule.regime(&self.pair, self.pair.kl(), self.assume_concentrated, numbers);
        (overlap >= 0.0 && regime != Prediction::INVALID.regime).then_some((regime, overlap))
    }

    pub(crate) fn bounds(&self) -> Result<Bounds<'_>> {
        Bounds::new(&self.collection, &self.pair)
    }

    fn rule(&self) -> Option<Rule> {
        Profile::of(&self.collection).ok().map(|profile| Rule::new(&profile))
    }
}

impl<C: fmt::Display, P: fmt::Display> fmt::Display for Model<C, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, under {}", self.collection, self.pair)
    }
}

//! Recovery thresholds for a graph hidden in a randomly weighted complete graph.

mod bounds;
mod collections;
pub mod diagram;
mod error;
mod interval;
mod model;
mod numeric;
mod regime;
pub mod solve;
mod stored;
pub mod sweep;
mod threads;
mod weights;

pub use bounds::{Bound, Inequality, MmseBound, Target};
pub use collections::*;
pub use error::{Error, Result};
pub use interval::Interval;
pub use model::Model;
pub use num_bigint::BigUint;
pub use regime::{Basis, Figures, Prediction, Reason, Regime};
pub use solve::{Crossing, Direction, Parameter, Required};
pub use weights::*;

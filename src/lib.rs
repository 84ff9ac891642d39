//! Recovery thresholds for a graph hidden in a randomly weighted complete graph.

mod collections;
mod error;
mod interval;
mod numeric;
mod stored;

pub use collections::*;
pub use error::{Error, Result};
pub use interval::Interval;
pub use num_bigint::BigUint;

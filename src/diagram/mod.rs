//! Pictures of many models, as plain data and, with the `plot` feature, as SVG text.
//!
//! | type | shows | holds |
//! |---|---|---|
//! | [`PhaseDiagram`] | regimes and top-m overlaps over two parameters | in the limit of large n |
//! | [`LimitCurve`] | the recoverable fraction against D, as in the paper's Figures 1–4 | in the limit of large n |
//! | [`CertifiedBand`] | the recoverable fraction against one parameter | at the models' own n |
//!
//! Each takes one [`Axis`] per parameter, and a closure from their values to a [`Model`](crate::Model).

/// Implements `Deserialize` for a type over axes, by reading its fields and calling its `checked`.
macro_rules! load_checked {
    ($type:ident<$($axis:ident),+> { $($(#[$attribute:meta])* $field:ident: $kind:ty),+ }) => {
        #[cfg(feature = "serde")]
        impl<'de, $($axis: Parameter + serde::Deserialize<'de>),+> serde::Deserialize<'de>
            for $type<$($axis),+>
        {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Form<$($axis: Parameter),+> { $($(#[$attribute])* $field: $kind),+ }
                let Form { $($field),+ } = Form::deserialize(input)?;
                Self { $($field),+ }.checked().map_err(serde::de::Error::custom)
            }
        }
    };
}

mod axis;
mod band;
mod cell;
mod limit;
mod outline;
mod phase;
#[cfg(feature = "plot")]
mod plot;
mod span;

pub use axis::Axis;
pub use band::{BandPoint, CertifiedBand};
pub use cell::{Cell, Phase};
pub use limit::{LimitCurve, LimitPoint};
pub use phase::{Boundary, PhaseDiagram};
pub use span::Scale;

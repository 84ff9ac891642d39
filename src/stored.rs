//! What the `serde` forms share: infinities in text formats, and validation on load.

/// Implements `Deserialize` by reading the listed fields and passing them to a constructor.
macro_rules! load_through {
    ($type:ident $(<$($generic:ident: $bound:ident),+>)? { $($(#[$attribute:meta])* $field:ident: $kind:ty),+ } => $build:expr) => {
        #[cfg(feature = "serde")]
        impl<'de $($(, $generic: $bound + serde::Deserialize<'de>)+)?> serde::Deserialize<'de>
            for $type $(<$($generic),+>)?
        {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(deny_unknown_fields)]
                struct Form $(<$($generic: $bound),+>)? { $($(#[$attribute])* $field: $kind),+ }
                let Form { $($field),+ } = Form::deserialize(input)?;
                $build.map_err(serde::de::Error::custom)
            }
        }
    };
}
pub(crate) use load_through;

/// An `f64` that may be infinite. JSON has no such number, so text formats get `"inf"`, `"-inf"`.
#[cfg(feature = "serde")]
pub(crate) mod real {
    use serde::de::{Error, Unexpected};
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(value: &f64, output: S) -> Result<S::Ok, S::Error> {
        if output.is_human_readable() && !value.is_finite() {
            output.collect_str(value)
        } else {
            output.serialize_f64(*value)
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
        #[derive(Deserialize)]
        #[serde(untagged, expecting = r#"expected a number, "inf" or "-inf""#)]
        enum Form {
            Number(f64),
            Word(String),
        }
        let form = if input.is_human_readable() {
            Form::deserialize(input)?
        } else {
            Form::Number(f64::deserialize(input)?)
        };
        let refuse = |found| D::Error::invalid_value(found, &r#"a number, "inf" or "-inf""#);
        match &form {
            Form::Number(value) if value.is_nan() => Err(refuse(Unexpected::Float(*value))),
            Form::Number(value) => Ok(*value),
            Form::Word(word) if word == "inf" => Ok(f64::INFINITY),
            Form::Word(word) if word == "-inf" => Ok(f64::NEG_INFINITY),
            Form::Word(word) => Err(refuse(Unexpected::Str(word))),
        }
    }
}

/// [`real`] inside an `Option`.
#[cfg(feature = "serde")]
pub(crate) mod optional_real {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    #[derive(Serialize, Deserialize)]
    #[serde(transparent)]
    struct Real(#[serde(with = "super::real")] f64);

    pub fn serialize<S: Serializer>(value: &Option<f64>, output: S) -> Result<S::Ok, S::Error> {
        value.map(Real).serialize(output)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Option<f64>, D::Error> {
        Ok(Option::<Real>::deserialize(input)?.map(|real| real.0))
    }
}

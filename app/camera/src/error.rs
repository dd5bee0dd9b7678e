//! What the camera refuses.

use std::fmt;

/// A refused value. The call that returns it has changed nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or lies outside its range.
    #[non_exhaustive]
    OutOfRange {
        /// The argument or field that held it.
        name: &'static str,
        /// The number refused.
        value: f64,
        /// The least allowed.
        min: f64,
        /// The greatest allowed.
        max: f64,
    },
    /// A key is unknown, a value is of the wrong kind, or a settings file is not TOML or not boomcam's.
    #[non_exhaustive]
    Unreadable {
        /// Where, and what is wrong.
        cause: String,
    },
    /// A wire tail is short or oversized.
    #[non_exhaustive]
    TailLength {
        /// The bytes that it has.
        found: usize,
        /// The bytes that it should have.
        expected: usize,
    },
    /// The shot has been popped.
    NoSuchShot,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, value, min, max } => write!(f, "{name} is {value}, but must be {min} to {max}"),
            Self::Unreadable { cause } => f.write_str(cause.trim_end()),
            Self::TailLength { found, expected } => {
                write!(f, "a facing tail has {found} bytes, but should have {expected}")
            }
            Self::NoSuchShot => f.write_str("that shot has been popped"),
        }
    }
}

impl std::error::Error for Error {}

/// The largest magnitude of any input. It is far beyond any real one, and keeps every product finite.
pub(crate) const HUGE: f64 = 1e12;

pub(crate) fn check(name: &'static str, value: f64, min: f64, max: f64) -> Result<(), Error> {
    if (min..=max).contains(&value) { Ok(()) } else { Err(Error::OutOfRange { name, value, min, max }) }
}

pub(crate) fn check_finite(name: &'static str, values: &[f64]) -> Result<(), Error> {
    values.iter().try_for_each(|&value| check(name, value, -HUGE, HUGE))
}

//! Declares a setting once: its type, default, range, unit and help.

use crate::error::Error;

/// Settings that can check their own ranges. Switches, words and colours have none.
pub(crate) trait Checked {
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }
}

impl Checked for bool {}
impl Checked for u32 {}
impl Checked for f64 {}
impl Checked for String {}
impl Checked for [u8; 4] {}

/// Makes a settings struct, its `Default`, its range check and, with the `schemars` feature, its schema.
macro_rules! settings {
    ($(
        $(#[$about:meta])*
        $name:ident {
            $(
                $(#[$help:meta])*
                $field:ident: $kind:ty $(= $default:expr)? $(, $min:literal ..= $max:literal $unit:literal)?;
            )*
        }
    )*) => {$(
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, rename_all = "camelCase"))]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$help])*
                $(#[cfg_attr(feature = "schemars", schemars(range(min = $min, max = $max), extend("unit" = $unit)))])?
                pub $field: $kind,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::settings::declare::or_default!($($default)?),)* }
            }
        }

        impl $crate::settings::declare::Checked for $name {
            fn check(&self) -> Result<(), $crate::Error> {
                $(
                    $crate::settings::declare::Checked::check(&self.$field)?;
                    $(
                        let name = concat!(stringify!($name), "::", stringify!($field));
                        $crate::error::check(name, self.$field.into(), $min.into(), $max.into())?;
                    )?
                )*
                Ok(())
            }
        }
    )*};
}

macro_rules! or_default {
    () => {
        Default::default()
    };
    ($default:expr) => {
        $default
    };
}

/// Makes a setting that is one of a few words. The first is the default.
macro_rules! choice {
    ($(#[$about:meta])* $name:ident { $(#[$first_help:meta])* $first:ident, $($(#[$help:meta])* $other:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum $name {
            $(#[$first_help])*
            #[default]
            $first,
            $($(#[$help])* $other,)*
        }

        impl $crate::settings::declare::Checked for $name {}

        /// In any letter case, as the viewer reads it.
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                const NAMES: &[&str] = &[stringify!($first), $(stringify!($other),)*];
                let word = String::deserialize(deserializer)?;
                let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(&word));
                index.map(|index| [Self::$first, $(Self::$other,)*][index])
                    .ok_or_else(|| serde::de::Error::unknown_variant(&word, NAMES))
            }
        }
    };
}

pub(crate) use {choice, or_default, settings};

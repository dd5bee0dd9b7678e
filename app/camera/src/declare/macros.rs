//! The macros that declare settings.

/// Makes settings structs, each with its `Default` and its [`Declared`](super::Declared).
///
/// A field is `name: Type = default, min..=max "unit";` under a doc comment, which is its help. With no default it has
/// its type's. Only numbers, vectors and lists have a range. A field whose type is another such struct is a group.
#[doc(hidden)]
#[macro_export]
macro_rules! __settings {
    ($(
        $(#[$attribute:meta])*
        $name:ident {
            $(
                $(#[doc = $help:literal])*
                $(@[$field_attribute:meta])?
                $field:ident: $kind:ty $(= $default:expr)? $(, $min:literal ..= $max:literal $unit:literal)?;
            )*
        }
    )*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $(
                $(#[doc = $help])*
                $(#[$field_attribute])?
                pub $field: $kind,
            )*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $crate::__or_default!($($default)?),)* }
            }
        }

        impl $crate::declare::Declared for $name {
            fn visit_fields(&self, visitor: &mut dyn FnMut(&$crate::declare::Field, &dyn $crate::declare::Declared)) {
                $(
                    let field = $crate::declare::Field {
                        name: stringify!($field),
                        rust_path: concat!(stringify!($name), "::", stringify!($field)),
                        help: &[$($help),*],
                        range: $crate::__or_default!($(Some([$min as f64, $max as f64]))?),
                        unit: $crate::__or_default!($($unit)?),
                    };
                    visitor(&field, &self.$field);
                )*
            }

            fn assign(&mut self, values: &mut dyn Iterator<Item = $crate::declare::Value>) {
                $($crate::declare::Declared::assign(&mut self.$field, values);)*
            }
        }
    )*};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __or_default {
    () => {
        Default::default()
    };
    ($value:expr) => {
        $value
    };
}

/// Makes an enum for a setting that is one of a few words. The first is the default.
#[doc(hidden)]
#[macro_export]
macro_rules! __choice {
    (
        $(#[$attribute:meta])*
        $name:ident {
            $(#[$first_help:meta])* $first:ident,
            $($(#[$help:meta])* $other:ident,)*
        }
    ) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        $(#[$attribute])*
        pub enum $name {
            $(#[$first_help])*
            #[default]
            $first,
            $($(#[$help])* $other,)*
        }

        impl $name {
            const VARIANT_NAMES: &[&str] = &[stringify!($first), $(stringify!($other),)*];

            /// The variant with this name, in any letter case.
            fn named(word: &str) -> Option<Self> {
                let index = Self::VARIANT_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word))?;
                Some([Self::$first, $(Self::$other,)*][index])
            }
        }

        impl $crate::declare::Declared for $name {
            fn kind(&self, _: &$crate::declare::Field) -> Option<$crate::declare::Kind> {
                let words = Self::VARIANT_NAMES.iter().map(|name| $crate::declare::camel_case(name));
                Some($crate::declare::Kind::Choice(words.collect()))
            }

            fn value(&self) -> Option<$crate::declare::Value> {
                Some($crate::declare::Value::Text($crate::declare::camel_case(Self::VARIANT_NAMES[*self as usize])))
            }

            fn assign(&mut self, values: &mut dyn Iterator<Item = $crate::declare::Value>) {
                if let Some($crate::declare::Value::Text(word)) = values.next() {
                    *self = Self::named(&word).unwrap_or(*self);
                }
            }
        }
    };
}

/// `settings!` for the library's own structs, which can gain fields and have the optional serde and schema support.
macro_rules! public_settings {
    ($(
        $(#[doc = $about:literal])*
        $name:ident {
            $(
                $(#[doc = $help:literal])*
                $field:ident: $kind:ty $(= $default:expr)? $(, $min:literal ..= $max:literal $unit:literal)?;
            )*
        }
    )*) => {
        $crate::declare::settings! {$(
            $(#[doc = $about])*
            #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
            #[cfg_attr(feature = "serde", serde(default, rename_all = "camelCase"))]
            #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
            #[non_exhaustive]
            $name {$(
                $(#[doc = $help])*
                $(@[cfg_attr(feature = "schemars", schemars(range(min = $min, max = $max), extend("unit" = $unit)))])?
                $field: $kind $(= $default)? $(, $min ..= $max $unit)?;
            )*}
        )*}
    };
}

/// `choice!` for the library's own enums, likewise.
macro_rules! public_choice {
    ($(#[doc = $about:literal])* $name:ident $variants:tt) => {
        $crate::declare::choice! {
            $(#[doc = $about])*
            #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename_all = "camelCase"))]
            #[non_exhaustive]
            $name $variants
        }

        /// As text in every format, since that is how it is read.
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(&$crate::declare::camel_case(Self::VARIANT_NAMES[*self as usize]))
            }
        }

        /// In any letter case, as the viewer reads it.
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let word = String::deserialize(deserializer)?;
                Self::named(&word).ok_or_else(|| serde::de::Error::unknown_variant(&word, Self::VARIANT_NAMES))
            }
        }
    };
}

pub(crate) use {public_choice, public_settings};

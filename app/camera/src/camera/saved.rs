//! Saving and restoring a camera's whole state, for rollback and for saved games.
//!
//! The state is each stage's own fields, after a format version. None of them may be infinite, which JSON cannot hold.
//! A field that a later version adds must have `#[serde(default)]`, so that older states still open.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::settings::Settings;
use crate::shots::ShotStack;
use crate::zoom::Zoom;

const VERSION: u32 = 1;

/// It is written as [`VERSION`], and refuses to be read from a newer one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FormatVersion;

impl Serialize for FormatVersion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for FormatVersion {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            1..=VERSION => Ok(Self),
            other => Err(D::Error::custom(format_args!("this boomcam reads camera version {VERSION}, not {other}"))),
        }
    }
}

pub(super) fn valid_settings<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Settings, D::Error> {
    read_valid(deserializer, Settings::validate)
}

pub(super) fn valid_shots<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ShotStack, D::Error> {
    read_valid(deserializer, ShotStack::check)
}

pub(super) fn valid_zoom<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Zoom, D::Error> {
    read_valid(deserializer, Zoom::check)
}

fn read_valid<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
    check: fn(&T) -> Result<(), crate::Error>,
) -> Result<T, D::Error> {
    let value = T::deserialize(deserializer)?;
    check(&value).map_err(D::Error::custom)?;
    Ok(value)
}

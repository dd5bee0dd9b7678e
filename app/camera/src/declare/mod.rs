//! How every setting in boomcam is declared and read.
//!
//! This module is public only so that the viewer's crates can declare their settings the way the camera does. It is no
//! part of the library's interface, and may change in any release.
//!
//! The `settings!` macro makes a typed struct from one declaration a field: its help, type, default, range and unit. The
//! struct implements [`Declared`], through which [`catalog`] lists its settings by key. [`Setting::parse`] is the one
//! parser of values, whether they come from a file, a script, the panel or a game.

#[cfg(feature = "toml")]
mod file;
mod macros;
mod setting;
mod types;
mod value;

#[cfg(feature = "toml")]
pub use file::{Entry, FORMAT_VERSION, SettingsFile, SyntaxError, TYPO_EDITS};
pub(crate) use macros::{public_choice, public_settings};
pub use setting::{Kind, Refusal, Setting};
pub(crate) use types::check_ranges;
pub use types::{Declared, Field, catalog, set_values, values};
pub use value::{Value, camel_case, list_entries, parse_switch};

pub use crate::zoom::{ZoomPlan, unusable_entries};
pub use crate::{__choice as choice, __settings as settings};

//! One frame without a screen. The window, `trace`, `render` and the tests all run [`Play::frame`].
//!
//! Data goes one way: commands, then the player, then the camera, then the frame that is drawn, heard and traced.

mod animation;
mod animator;
mod body;
pub mod collision_view;
mod dash;
mod director;
mod echo;
mod footing;
mod frame;
pub mod hud;
pub mod input;
mod level;
mod map_notes;
mod movers;
pub mod output;
mod play;
mod player;
mod presenter;
mod props;
pub mod recent;
pub mod script;
pub mod settings;
pub mod side_file;
mod simulation;
pub mod sounds;
mod spawn;
mod staging;
mod stored;
pub mod suggest;
mod trace;
pub mod tuner;
mod walker;
mod zone_entry;

pub use animation::AnimationState;
pub use body::Body;
pub use frame::{Event, Frame, Pawn};
pub use level::{Level, LevelError, MapSource};
pub use map_notes::{MapNotes, Viewpoint};
pub use play::{Play, Reply};
pub use settings::Settings;
pub use stored::{FileError, decode_text};
pub use trace::{TRACE, TraceLine};
pub use zone_entry::ZoneEntry;

/// Runs the manual's samples, which the packaged library cannot reach.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/action-library.md")]
struct ActionManual;

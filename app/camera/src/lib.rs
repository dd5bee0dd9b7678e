#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod aim;
mod arm;
mod blend;
mod camera;
mod composer;
mod cutaway;
#[doc(hidden)]
pub mod declare;
mod detour;
mod ease;
mod error;
mod facing;
mod fov;
mod free;
mod guard;
mod input;
mod lag;
mod mode;
mod pose;
mod reach;
mod reveal;
pub mod settings;
mod shake;
mod subject;
mod tuning;
mod view;
pub mod wire;
mod world;
mod zoom;

pub use camera::Camera;
pub use cutaway::Cutaway;
pub use error::Error;
pub use input::Input;
pub use mode::Mode;
pub use reach::Reach;
pub use settings::Settings;
pub use view::{Clearance, Cues, Direction, View};
pub use world::{OpenSpace, World};

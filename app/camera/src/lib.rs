#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod aim;
mod blend;
mod camera;
mod cutaway;
mod ease;
mod error;
mod facing;
mod field;
mod guard;
mod input;
mod lag;
mod modes;
mod pitch;
mod pose;
mod reach;
pub mod settings;
mod shake;
mod view;
mod visibility;
mod walls;
pub mod wire;
mod world;
mod zoom;

pub use camera::Camera;
pub use cutaway::Cutaway;
pub use error::Error;
pub use input::Input;
pub use modes::Mode;
pub use reach::Reach;
pub use settings::Settings;
pub use view::{Clearance, Cues, Direction, View};
pub use world::{OpenSpace, World};

#![doc = include_str!("../README.md")]
#![warn(missing_docs)]

mod aim;
mod arm;
mod blend;
mod camera;
mod composer;
mod convert;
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
mod lock;
#[cfg(feature = "mesh")]
mod mesh;
mod mode;
mod pose;
mod reach;
mod reveal;
pub mod settings;
mod shake;
mod shots;
mod sights;
mod space;
mod spring_arm;
mod subject;
#[doc(hidden)]
pub mod triangle;
mod tuning;
mod tween;
mod view;
pub mod wire;
mod world;
mod zoom;

pub use camera::Camera;
pub use convert::{narrow, widen};
pub use cutaway::Cutaway;
pub use error::Error;
pub use input::{ExpectedMove, Input};
pub use lock::Target;
#[cfg(feature = "mesh")]
pub use mesh::MeshWorld;
pub use mode::Mode;
pub use reach::Reach;
pub use settings::Settings;
pub use shake::Impulse;
pub use shots::{Shot, ShotId, Zone};
pub use space::Platform;
pub use spring_arm::{ArmEnd, SpringArm};
pub use view::{Clearance, Cues, Direction, View};
pub use world::{OpenSpace, World};

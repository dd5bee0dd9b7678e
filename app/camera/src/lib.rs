//! A third-person camera with one number: how far it stands back from the player's eye.
//!
//! Each frame, give [`Camera::update`] an [`Input`], a [`World`] and the time step, and draw the [`View`] that
//! comes back. The camera reads no clock, device or physics engine of its own.
//!
//! ```
//! use boomcam_camera::{Camera, Input, OpenSpace};
//!
//! let mut camera = Camera::default();
//! let mut input = Input::standing([0.0, 0.0, 0.0], 1.6);
//! input.zoom_notches = -3.0;
//! let view = camera.update(&input, &OpenSpace, 1.0 / 60.0)?;
//! assert_eq!(view.target, 2.0);
//! # Ok::<(), boomcam_camera::Error>(())
//! ```
//!
//! Units are metres, seconds and degrees. Y is up and the axes are right-handed. Yaw 0 looks along -Z, positive yaw
//! turns left and positive pitch looks up. Fields of view are vertical.

#![warn(missing_docs)]

mod aim;
mod camera;
mod cutaway;
mod ease;
mod error;
mod facing;
mod field;
mod input;
mod pitch;
mod reach;
pub mod settings;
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
pub use reach::Reach;
pub use settings::Settings;
pub use view::{Clearance, Cues, Direction, View};
pub use world::{OpenSpace, World};

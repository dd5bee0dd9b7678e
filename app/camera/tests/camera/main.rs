//! The camera, driven as a game would drive it, in a world of boxes.

mod action_properties;
mod aiming;
mod anticipate;
mod barrier;
mod boxes;
mod detour;
mod distance;
mod facing;
mod framing;
mod future;
mod harness;
mod impulses;
mod lag;
mod library;
mod lock_on;
mod pitch;
mod platforms;
mod release_1;
mod reveal;
mod rig;
#[cfg(feature = "serde")]
mod rollback;
mod settings;
mod shots;
mod shoulder;
mod walls;
mod zones;
mod zoom;

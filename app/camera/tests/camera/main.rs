//! The camera, driven as a game would drive it, in a world of boxes.

mod anticipate;
mod barrier;
mod boxes;
mod detour;
mod distance;
mod facing;
mod harness;
mod lag;
mod library;
mod pitch;
mod release_1;
mod reveal;
mod rig;
mod settings;
mod shoulder;
mod walls;
mod zoom;

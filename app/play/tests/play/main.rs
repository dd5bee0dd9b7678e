//! Behaviour, driven by scripts through the real frame function.

mod animation;
mod anticipate;
mod barrier;
mod bindings;
mod director;
mod distance;
mod facing;
mod flight;
mod golden;
mod harness;
mod hud;
mod interaction;
mod modes;
mod movement;
mod pitch;
mod properties;
mod recordings;
mod rig;
mod scripts;
mod settings;
mod shoulder;
mod spawns;
mod tuner;
mod walls;
mod yard;
mod zoom;

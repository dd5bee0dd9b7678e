//! Behaviour, driven by scripts through the real frame function.

mod animation;
mod barrier;
mod distance;
mod facing;
mod harness;
mod hud;
mod interaction;
mod movement;
mod pitch;
mod properties;
mod reveal;
mod scripts;
mod settings;
mod spawns;
mod walls;
mod yard;
mod zoom;

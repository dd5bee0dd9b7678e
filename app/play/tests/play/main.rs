//! Behaviour, driven by scripts through the real frame function.

mod harness;
mod movement;
mod scripts;
mod settings;
mod spawns;
mod walls;
mod yard;
mod zoom;

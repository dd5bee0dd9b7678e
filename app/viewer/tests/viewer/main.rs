//! The `boomcam` program, run as a user runs it.

mod command_line;
mod corpus;
#[cfg(target_os = "linux")]
mod desktop;
mod hud;
mod pixels;
mod program;
mod sets;
mod sound;
#[cfg(target_os = "linux")]
mod window;

//! The `boomcam` program, run as a user runs it.

mod command_line;
mod corpus;
#[cfg(target_os = "linux")]
mod desktop;
mod pixels;
mod program;
mod sets;
#[cfg(target_os = "linux")]
mod window;

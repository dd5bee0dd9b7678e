//! The `boomcam` program, run as a user runs it.

mod audit;
mod bench;
mod blur;
mod body;
mod capture;
mod command_line;
mod corpus;
mod cutaway;
#[cfg(target_os = "linux")]
mod desktop;
mod hud;
mod outline;
mod pixels;
mod program;
mod resolve;
mod sets;
mod sound;
mod suites;
#[cfg(target_os = "linux")]
mod window;

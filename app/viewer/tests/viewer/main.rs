//! The `boomcam` program, run as a user runs it.

mod audit;
mod audit_places;
mod bench;
mod blur;
mod body;
mod caps;
mod capture;
mod command_line;
mod corpus;
mod cutaway;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod drag;
mod hud;
mod instances;
mod lamps;
mod light;
mod manual;
mod motion_vectors;
mod outline;
#[cfg(target_os = "linux")]
mod outputs;
mod pixels;
mod program;
mod sets;
mod sound;
mod stored;
#[cfg(target_os = "linux")]
mod stress;
mod suites;
mod taa;
mod water;
#[cfg(target_os = "linux")]
mod window;

//! The `boomcam` program, run as a user runs it.

mod audit;
mod audit_places;
mod bench;
mod blur;
mod body;
mod caps;
mod capture;
mod command_line;
#[allow(dead_code, reason = "the importer's tests use more of it")]
#[path = "../../../../content/import/tests/import/compiled.rs"]
mod compiled;
mod compiled_maps;
mod corpus;
mod cutaway;
#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod drag;
#[allow(dead_code, reason = "the importer's tests use more of it")]
#[path = "../../../../content/import/tests/import/furnished.rs"]
mod furnished;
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
mod shadows;
mod sound;
mod steady;
mod stored;
#[cfg(target_os = "linux")]
mod stress;
mod suites;
mod taa;
#[cfg(target_os = "linux")]
mod validation;
mod water;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;

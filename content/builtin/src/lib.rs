//! The levels and the body that are made by code.

mod body;
mod flat;
mod noise;
mod solids;
pub mod sounds;
mod yard;

pub use body::body;
use boomcam_scene::Scene;
use glam::Vec3;

/// The built-in levels' names, as they follow `builtin:`.
pub const LEVELS: [&str; 2] = ["yard", "flat"];

pub fn level(name: &str) -> Option<Scene> {
    match name {
        "yard" => Some(yard::yard()),
        "flat" => Some(flat::flat()),
        _ => None,
    }
}

/// The linear colour of an sRGB `0xRRGGBB`.
fn rgb(hex: u32) -> Vec3 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Vec3::from([red, green, blue].map(|channel| boomcam_scene::linear_from_srgb(f32::from(channel) / 255.0)))
}

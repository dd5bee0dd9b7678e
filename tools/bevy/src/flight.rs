//! The `flight.json` that `boomcam bench --out` writes.

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Flight {
    pub size: [u32; 2],
    /// Frames at the start of each leg that are drawn but not counted.
    pub warm_up: usize,
    pub to_sun: [f32; 3],
    pub shadow_distance: f32,
    pub shadow_resolution: usize,
    /// The share of a frame for which the shutter is open.
    pub shutter: f32,
    pub legs: Vec<Leg>,
}

#[derive(Deserialize)]
pub struct Leg {
    pub distance: f32,
    pub frames: Vec<Frame>,
}

/// As in a trace line.
#[derive(Deserialize)]
pub struct Frame {
    pub lens: [f32; 3],
    pub feet: [f32; 3],
    pub yaw: f32,
    pub pitch: f32,
    pub fov: f32,
    pub near: f32,
    pub distance: f32,
}

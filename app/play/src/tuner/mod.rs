//! The tuner's view: the camera seen from outside, and the last half minute played again under other settings.

mod deck;
mod query_recorder;
mod replay;
mod tape;

use boomcam_camera::View;
use boomcam_camera::declare::settings;
use boomcam_scene::{CutawayDraw, DrawList, Viewpoint};
pub(crate) use deck::TapeDeck;
use glam::DVec3;
pub use query_recorder::Probe;
pub(crate) use query_recorder::QueryRecorder;

settings! {
    TunerSettings {
        /// The way you look at the camera when you step outside it.
        yaw: f64 = 60.0, -180.0..=180.0 "°";
        /// How far down you then look.
        pitch: f64 = -50.0, -89.0..=0.0 "°";
        /// How far off you then stand, in lengths of the boom.
        distance: f64 = 1.8, 0.5..=10.0 "";
    }
}

/// What is drawn over the picture from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Sketch {
    /// What the camera asked of the level in this frame.
    pub probes: Vec<Probe>,
    /// Where the lens has lately been, oldest first.
    pub trail: Vec<DVec3>,
    pub aspect: f64,
}

/// The three distances at one moment, and the last again under the present settings if that is being replayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// 0 is the latest.
    pub seconds: f64,
    pub target: f64,
    pub settled: f64,
    pub distance: f64,
    pub replayed: Option<f64>,
}

/// Moves the picture's viewpoint out of the camera, and opens a hole to the body and the boom.
pub(crate) fn step_outside(list: &mut DrawList, view: &View, feet: DVec3, settings: &TunerSettings) {
    let pivot = DVec3::from(view.pivot);
    let length = view.settled.max(3.0);
    let mut outside = Viewpoint {
        yaw_degrees: settings.yaw,
        pitch_degrees: settings.pitch,
        roll_degrees: 0.0,
        fov_degrees: 50.0,
        near: 0.1,
        lens: pivot,
        pivot,
    };
    outside.lens -= outside.forward() * length * settings.distance;
    list.viewpoint = outside;
    list.cutaway = CutawayDraw {
        strength: 1.0,
        lower: pivot,
        upper: pivot,
        radius: 0.6 * length,
        softness: 0.3,
        depth_margin: 1.0,
        floor: pivot.y.max(feet.y) + 0.4,
        ..CutawayDraw::default()
    };
    if let Some(body) = &mut list.body {
        body.opacity = 1.0;
        body.head_opacity = 1.0;
    }
}

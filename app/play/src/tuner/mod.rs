//! The outside view, which shows the camera itself, and the timeline, which plays the past again under other settings.

mod deck;
mod query_recorder;
mod replay;
mod tape;

use boomcam_camera::declare::settings;
use boomcam_scene::{CutawayDraw, DrawList, Viewpoint};
pub(crate) use deck::TapeDeck;
use glam::DVec3;
pub use query_recorder::Probe;
pub(crate) use query_recorder::QueryRecorder;

use crate::Frame;

/// A *pop* is a frame in which the camera's distance jumps by more than this many metres.
pub const POP_METRES: f64 = 0.5;
/// The outside view's field of view, and the share of it within which the camera is kept.
const OUTSIDE_FOV: f64 = 50.0;
const SIGHTED_SHARE: f64 = 0.75;

settings! {
    TunerSettings {
        /// The way you look at the camera when you step outside it. Raising it turns your view to the left.
        yaw: f64 = 60.0, -180.0..=180.0 "°";
        /// How far down you then look. Raising it looks more level.
        pitch: f64 = -50.0, -89.0..=0.0 "°";
        /// How far off you then stand, in lengths of the boom. Raising it shows more round the camera.
        distance: f64 = 1.8, 0.5..=10.0 "";
        /// The width of the inset that shows what the camera sees, as a share of the view's. 0 hides it. Raising it
        /// makes the inset larger.
        inset: f64 = 0.3, 0.0..=0.5 "";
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

/// One frame of the timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    /// On the timeline's clock, which starts with the level and stands during a pause or a replay.
    pub seconds: f64,
    /// The distance with no walls.
    pub settled: f64,
    /// The distance as it was played.
    pub distance: f64,
    /// The distance under the present settings, during a replay.
    pub replayed: Option<f64>,
    /// How far the camera jumps out in this frame, or in if it is negative. A replay has pops of its own.
    pub pop: Option<f64>,
}

/// Where a replay is, and how it goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Playhead {
    pub seconds: f64,
    /// An index into the readings.
    pub frame: usize,
    /// 1 is as it was played, and 0 holds the frame.
    pub speed: f64,
    /// The seconds between which it loops. With `None` it loops over the whole timeline.
    pub range: Option<[f64; 2]>,
}

/// Moves the picture's viewpoint out of the camera, and opens a hole to the body and the boom.
///
/// It looks at the middle of the boom. From too near to see both ends, it is the camera that stays in sight.
pub(crate) fn step_outside(list: &mut DrawList, frame: &Frame, aspect: f64, settings: &TunerSettings) {
    let pivot = DVec3::from(frame.view.pivot);
    let lens = DVec3::from(frame.view.lens);
    let length = frame.view.settled.max(pivot.distance(lens)).max(3.0);
    let distance = length * settings.distance;
    let reach = distance * (SIGHTED_SHARE * OUTSIDE_FOV / 2.0).to_radians().sin() * aspect.min(1.0);
    let centre = lens + ((pivot - lens) / 2.0).clamp_length_max(reach);
    let mut outside = Viewpoint {
        yaw_degrees: settings.yaw,
        pitch_degrees: settings.pitch,
        roll_degrees: 0.0,
        fov_degrees: OUTSIDE_FOV,
        near: 0.1,
        lens: centre,
        pivot,
    };
    outside.lens -= outside.forward() * distance;
    list.viewpoint = outside;
    list.cutaway = CutawayDraw {
        strength: 1.0,
        lower: centre,
        upper: centre,
        radius: 0.75 * length,
        softness: 0.3,
        depth_margin: 0.0,
        floor: pivot.y.max(frame.feet.y) + 0.4,
        ..CutawayDraw::default()
    };
    if let Some(body) = &mut list.body {
        body.opacity = 1.0;
        body.head_opacity = 1.0;
    }
}

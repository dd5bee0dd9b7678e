//! What one frame produced.

use std::sync::Arc;

use boomcam_camera::{Target, View};
use glam::DVec3;
use serde::Serialize;

use crate::AnimationState;
use crate::hud::{Label, Track};
use crate::sounds::Sound;
use crate::tuner::Sketch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Event {
    TickSoft,
    TickLoud,
    Tiptoe,
    CrossOut,
    CrossIn,
    Refused,
    Use,
    UseRefused,
}

/// A body, as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pawn {
    pub feet: DVec3,
    pub eye_height: f64,
    pub velocity: DVec3,
    pub grounded: bool,
    pub facing: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    /// Seconds since the start, at the frame's end.
    pub time: f64,
    pub view: View,
    pub feet: DVec3,
    pub eye: DVec3,
    pub velocity: DVec3,
    pub grounded: bool,
    pub facing: f64,
    /// The yaw that movement was relative to, in -180..=180.
    pub move_yaw: f64,
    /// The name of the zone in force.
    pub zone: Option<Arc<str>>,
    /// What the camera is locked on to.
    pub target: Option<Target>,
    pub animation: AnimationState,
    /// The player stands still, in mid-stride if need be.
    pub held: bool,
    pub echo: Option<Pawn>,
    pub walker: Option<Pawn>,
    /// The view is of the walker rather than the player.
    pub watches_walker: bool,
    /// The second rig's, of the walker.
    pub second_view: Option<View>,
    pub shows_body: bool,
    pub paused: bool,
    /// The prop that a press of use would work, as an index into the scene's props.
    pub offered: Option<usize>,
    pub shows_hud: bool,
    pub track: Option<Track>,
    pub label: Option<Label>,
    /// A line for the HUD, and its opacity.
    pub hint: Option<(String, f64)>,
    pub wind: f64,
    pub sounds: Vec<Sound>,
    pub events: Vec<Event>,
    /// Only while the camera is seen from outside.
    pub sketch: Option<Sketch>,
    /// A line for the log.
    pub remark: Option<String>,
}

impl Frame {
    pub fn player(&self) -> Pawn {
        let &Self { feet, velocity, grounded, facing, .. } = self;
        Pawn { feet, eye_height: self.eye.y - feet.y, velocity, grounded, facing }
    }
}

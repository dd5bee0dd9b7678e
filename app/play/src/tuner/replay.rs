//! Plays the tape in a loop, through a camera with the present settings.

use boomcam_camera::{Camera, View};

use super::QueryRecorder;
use super::tape::Tape;
use crate::{Frame, Level};

/// The tape must not change while a replay of it exists.
pub(super) struct Replay {
    /// A copy of the live camera, for its settings and its shoulder's side.
    model: Camera,
    /// The view at every entry of the tape, under those settings.
    pub views: Vec<View>,
    /// It has run every entry before `next`.
    camera: Camera,
    pub next: usize,
    /// On the tape's clock.
    pub seconds: f64,
}

impl Replay {
    pub fn new(tape: &Tape, live: &Camera, level: &Level, seconds: f64) -> Self {
        let mut camera = Camera::default();
        let rerun = |index: usize| tape.rerun(index, &mut camera, live, level, &QueryRecorder::default());
        let views = (0..tape.entries().len()).map(rerun).collect();
        Self { model: live.clone(), views, camera, next: 0, seconds }
    }

    pub fn is_set_up_like(&self, live: &Camera) -> bool {
        self.model.settings() == live.settings() && self.model.is_shoulder_swapped() == live.is_shoulder_swapped()
    }

    /// The frame that is due after `dt`. Only that frame's queries are recorded.
    pub fn advance(&mut self, tape: &Tape, level: &Level, queries: &QueryRecorder, dt: f64) -> Frame {
        let entries = tape.entries();
        self.seconds += dt;
        if self.seconds > tape.end_seconds() + dt / 2.0 {
            self.seconds = entries[0].seconds;
            self.next = 0;
        }
        let due = entries.partition_point(|entry| entry.seconds <= self.seconds + 1e-9).saturating_sub(1);
        while self.next < due {
            tape.rerun(self.next, &mut self.camera, &self.model, level, &QueryRecorder::default());
            self.next += 1;
        }
        // The due frame runs on a copy, since it may be due again.
        let view = tape.rerun(due, &mut self.camera.clone(), &self.model, level, queries);
        Frame {
            view,
            sounds: Vec::new(),
            events: Vec::new(),
            remark: None,
            track: None,
            label: None,
            ..entries[due].frame.clone()
        }
    }
}

//! Plays the tape through a camera with the present settings and zones.

use boomcam_camera::{Camera, View};

use super::tape::{Setup, Tape};
use super::{Playhead, QueryRecorder};
use crate::{Frame, Level};

/// A copy of the camera is kept before every so many entries, so that a seek runs only a few of them again.
const CHECKPOINT_ENTRIES: usize = 64;

/// The tape must not change while a replay of it exists.
pub(super) struct Replay {
    pub model: Setup,
    /// The view at every entry of the tape, under that setup.
    pub views: Vec<View>,
    checkpoints: Vec<Camera>,
    /// It has run every entry before `next`.
    camera: Camera,
    next: usize,
    pub playhead: Playhead,
}

impl Replay {
    pub fn new(tape: &Tape, model: Setup, level: &Level, playhead: Playhead) -> Self {
        let mut camera = Camera::default();
        let mut checkpoints = Vec::new();
        let mut views = Vec::new();
        for index in 0..tape.entries().len() {
            if index % CHECKPOINT_ENTRIES == 0 {
                checkpoints.push(camera.clone());
            }
            views.push(tape.rerun(index, &mut camera, &model, level, &QueryRecorder::default()));
        }
        Self { model, next: views.len(), views, checkpoints, camera, playhead }
    }

    /// Goes to `seconds`, or to the nearer end of the tape.
    pub fn seek(&mut self, tape: &Tape, seconds: f64) {
        self.playhead.seconds = seconds.clamp(tape.entries()[0].seconds, tape.end_seconds());
        self.playhead.frame = tape.index_at(seconds);
    }

    /// The frame that is due after `dt`. Only that frame's queries are recorded.
    pub fn advance(&mut self, tape: &Tape, level: &Level, queries: &QueryRecorder, dt: f64) -> Frame {
        let Playhead { seconds, speed, range, .. } = self.playhead;
        let step = dt * speed;
        if step > 0.0 {
            let [start, end] = range.unwrap_or([0.0, f64::INFINITY]);
            let is_over = seconds + step > end.min(tape.end_seconds()) + step / 2.0;
            self.seek(tape, if is_over || seconds < start { start } else { seconds + step });
        }
        let due = self.playhead.frame;
        if !(self.next..self.next + CHECKPOINT_ENTRIES).contains(&due) {
            self.camera.clone_from(&self.checkpoints[due / CHECKPOINT_ENTRIES]);
            self.next = due - due % CHECKPOINT_ENTRIES;
        }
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
            ..tape.entries()[due].frame.clone()
        }
    }
}

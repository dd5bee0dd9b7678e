//! The tuner's part in play.

use std::cell::RefCell;

use super::Play;
use crate::Frame;
use crate::tuner::{Probe, Reading, Replay, Sketch, Witness};

impl Play {
    /// The last half minute, oldest first.
    pub fn readings(&self) -> Vec<Reading> {
        self.tape.readings(self.replay.as_ref())
    }

    /// Where among the readings the replay is, if there is one.
    pub fn replayed_seconds(&self) -> Option<f64> {
        self.replay.as_ref().map(|replay| replay.seconds(&self.tape))
    }

    pub(super) fn toggle_replay(&mut self) {
        if self.replay.take().is_none() {
            self.start_replay();
        }
        self.staging.cut();
    }

    /// One that is under way goes on from where it is, under the present settings.
    pub(super) fn start_replay(&mut self) {
        self.replay = Replay::new(&self.tape, self.camera.settings(), &self.level.world, self.replay.take());
    }

    /// `None` unless the tape is being replayed.
    pub(super) fn replay_frame(&mut self, dt: f64) -> Option<Frame> {
        let witness = Witness::new(&self.level.world, self.is_outside);
        let frame = self.replay.as_mut()?.advance(&self.tape, &self.level.world, &witness, dt);
        let hint = format!("Replaying; {} ends it", self.keymap().label(crate::input::Action::Replay));
        let frame = Frame {
            time: self.time,
            paused: self.paused,
            hint: Some((hint, 1.0)),
            sketch: self.sketch(witness.probes),
            ..frame
        };
        self.controls.end_frame();
        self.staging.update(&frame, &self.level.world, &self.body.avatar, &self.settings, dt);
        Some(frame)
    }

    pub(super) fn sketch(&self, probes: Option<RefCell<Vec<Probe>>>) -> Option<Sketch> {
        Some(Sketch {
            probes: probes?.into_inner(),
            trail: self.tape.trail(self.replay.as_ref()),
            aspect: self.aspect(),
        })
    }
}

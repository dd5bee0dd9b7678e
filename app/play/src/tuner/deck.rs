//! Holds the tape, and either records on it or replays it.

use boomcam_camera::{Camera, Input, View};
use boomcam_physics::Mover;
use glam::DVec3;

use super::replay::Replay;
use super::tape::{Changes, Tape};
use super::{QueryRecorder, Reading, Sketch};
use crate::director::Director;
use crate::{Frame, Level};

const TRAIL_SECONDS: f64 = 3.0;

#[derive(Default)]
pub(crate) struct TapeDeck {
    tape: Tape,
    replay: Option<Replay>,
}

impl TapeDeck {
    /// Call it before the camera's update, and hand the result to [`Self::record`].
    pub fn changes_since_last_frame(&self, director: &Director, movers: &[Mover]) -> Changes {
        self.tape.changes_since_last_frame(director, movers)
    }

    /// A paused frame is left out.
    pub fn record(&mut self, changes: Changes, director: &Director, input: Input, frame: &Frame, dt: f64) {
        if !frame.paused {
            self.tape.record(changes, director, input, frame, dt);
        }
    }

    /// An empty tape cannot be replayed.
    pub fn toggle_replay(&mut self, live: &Camera, level: &Level) {
        self.replay = match (&self.replay, self.tape.entries().front()) {
            (None, Some(first)) => Some(Replay::new(&self.tape, live, level, first.seconds)),
            _ => None,
        };
    }

    pub fn stop_replay(&mut self) {
        self.replay = None;
    }

    /// If the live camera's settings have changed, a replay goes on from where it is under the new ones.
    pub fn follow_settings(&mut self, live: &Camera, level: &Level) {
        if let Some(replay) = self.replay.as_mut().filter(|replay| !replay.is_set_up_like(live)) {
            *replay = Replay::new(&self.tape, live, level, replay.seconds);
        }
    }

    /// `None` unless the tape is being replayed. Only the returned frame's queries are recorded.
    pub fn advance_replay(&mut self, level: &Level, queries: &QueryRecorder, dt: f64) -> Option<Frame> {
        Some(self.replay.as_mut()?.advance(&self.tape, level, queries, dt))
    }

    /// Where the replay is, with 0 as the tape's end.
    pub fn replayed_seconds(&self) -> Option<f64> {
        self.replay.as_ref().map(|replay| replay.seconds - self.tape.end_seconds())
    }

    pub fn readings(&self) -> Vec<Reading> {
        let entries = self.tape.entries();
        let reading = |index: usize| {
            let View { target, settled, distance, .. } = entries[index].frame.view;
            let replayed = self.replay.as_ref().map(|replay| replay.views[index].distance);
            Reading { seconds: entries[index].seconds - self.tape.end_seconds(), target, settled, distance, replayed }
        };
        (0..entries.len()).map(reading).collect()
    }

    /// `None` unless `queries` was recording.
    pub fn sketch(&self, queries: QueryRecorder, aspect: f64) -> Option<Sketch> {
        Some(Sketch { probes: queries.into_probes()?, trail: self.trail(), aspect })
    }

    /// Where the lens has lately been, oldest first.
    fn trail(&self) -> Vec<DVec3> {
        let entries = self.tape.entries();
        let start = |now: f64| entries.partition_point(|entry| entry.seconds < now - TRAIL_SECONDS);
        match &self.replay {
            Some(replay) => (start(replay.seconds)..replay.next).map(|index| replay.views[index].lens.into()).collect(),
            None => entries.range(start(self.tape.end_seconds())..).map(|entry| entry.frame.view.lens.into()).collect(),
        }
    }
}

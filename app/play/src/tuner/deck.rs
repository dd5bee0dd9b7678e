//! Holds the tape, and either records on it or replays it.

use boomcam_camera::{Input, Mode};
use boomcam_physics::Mover;
use boomcam_scene::PropDraw;
use glam::DVec3;

use super::replay::Replay;
use super::tape::{Changes, Entry, Setup, Tape};
use super::{Playhead, QueryRecorder, Reading, Sketch};
use crate::director::Director;
use crate::script::TimelineCommand;
use crate::{Frame, Level};

const TRAIL_SECONDS: f64 = 3.0;

#[derive(Default)]
pub(crate) struct TapeDeck {
    tape: Tape,
    replay: Option<Replay>,
}

impl TapeDeck {
    /// Call it before the camera's update, and hand the result to [`Self::record`].
    pub fn changes_since_last_frame(&self, director: &Director, movers: &[Mover], props: Vec<PropDraw>) -> Changes {
        self.tape.changes_since_last_frame(director, movers, props)
    }

    /// A paused frame is left out.
    pub fn record(&mut self, changes: Changes, director: &Director, input: Input, frame: &Frame, dt: f64) {
        if !frame.paused {
            self.tape.record(changes, director, input, frame, dt);
        }
    }

    /// A deck with nothing on its tape, which keeps as much as this one does.
    pub fn emptied(&self) -> Self {
        let mut deck = Self::default();
        deck.tape.keeps_all = self.tape.keeps_all;
        deck
    }

    /// Most commands start a replay, unless the tape is empty. One that is started to be played begins at the oldest
    /// frame, and any other at the newest.
    pub fn apply(&mut self, command: TimelineCommand, director: &Director, level: &Level) {
        let tape = &mut self.tape;
        match command {
            TimelineCommand::Keep(keeps_all) => return tape.keeps_all = keeps_all,
            TimelineCommand::Live => return self.stop_replay(),
            _ if tape.entries().is_empty() => return,
            _ => {}
        }
        let replay = self.replay.get_or_insert_with(|| {
            let mut replay = Replay::new(tape, Setup::of(director), level, Playhead::default());
            let plays = matches!(command, TimelineCommand::Play(speed) if speed > 0.0);
            replay.seek(tape, if plays { 0.0 } else { tape.end_seconds() });
            replay
        });
        match command {
            TimelineCommand::Play(speed) => replay.playhead.speed = speed,
            TimelineCommand::Loop(range) => replay.playhead.range = range,
            TimelineCommand::Seek(seconds) => {
                replay.playhead.speed = 0.0;
                replay.seek(tape, seconds);
            }
            TimelineCommand::Step(frames) => {
                let frame = replay.playhead.frame.saturating_add_signed(frames).min(tape.entries().len() - 1);
                replay.playhead =
                    Playhead { frame, seconds: tape.entries()[frame].seconds, speed: 0.0, ..replay.playhead };
            }
            TimelineCommand::Keep(_) | TimelineCommand::Live => {}
        }
    }

    pub fn stop_replay(&mut self) {
        self.replay = None;
    }

    /// If the live camera's settings or zones have changed, a replay goes on from where it is under the new ones.
    pub fn follow_settings(&mut self, director: &Director, level: &Level) {
        if let Some(replay) = self.replay.as_mut().filter(|replay| !replay.model.is_that_of(director)) {
            *replay = Replay::new(&self.tape, Setup::of(director), level, replay.playhead);
        }
    }

    /// `None` unless the tape is being replayed. Only the returned frame's queries are recorded.
    pub fn advance_replay(&mut self, level: &Level, queries: &QueryRecorder, dt: f64) -> Option<Frame> {
        Some(self.replay.as_mut()?.advance(&self.tape, level, queries, dt))
    }

    pub fn playhead(&self) -> Option<Playhead> {
        self.replay.as_ref().map(|replay| replay.playhead)
    }

    /// Where the props were in the frame that is being replayed.
    pub fn replayed_props(&self) -> Option<&[PropDraw]> {
        Some(self.tape.entries()[self.playhead()?.frame].props())
    }

    pub fn readings(&self) -> Vec<Reading> {
        let entries = self.tape.entries();
        let shown =
            |index: usize| self.replay.as_ref().map_or(&entries[index].frame.view, |replay| &replay.views[index]);
        let reading = |(index, entry): (usize, &Entry)| Reading {
            seconds: entry.seconds,
            settled: if shown(index).mode == Mode::Free { shown(index).distance } else { shown(index).settled },
            distance: entry.frame.view.distance,
            replayed: self.replay.is_some().then(|| shown(index).distance),
            pop: entry.pop(shown(index.saturating_sub(1)), shown(index)),
        };
        entries.iter().enumerate().map(reading).collect()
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
            Some(Replay { playhead, views, .. }) => {
                (start(playhead.seconds)..playhead.frame).map(|index| views[index].lens.into()).collect()
            }
            None => entries.range(start(self.tape.end_seconds())..).map(|entry| entry.frame.view.lens.into()).collect(),
        }
    }
}

//! What the camera was told in the last half minute, so that another camera can be told the same.
//!
//! An entry holds a frame's input, and the aim if a command set it. Some entries also hold a keyframe: a copy of the
//! camera before that frame. The tape always starts at one, and has one after every change that it cannot record.

use std::collections::VecDeque;

use boomcam_camera::{Camera, Input, View};
use boomcam_physics::Mover;

use super::QueryRecorder;
use crate::director::{Director, copy_setup};
use crate::movers::Surroundings;
use crate::{Frame, Level};

const SECONDS: f64 = 30.0;
const MOST_FRAMES: usize = 10_000;
/// The tape drops old frames a keyframe at a time, so it makes one at least this often.
const KEYFRAME_SECONDS: f64 = 1.0;

/// What was done to the camera and its world between the last frame and the next.
pub(crate) struct Changes {
    /// The aim, if a command set it.
    aim: Option<[f64; 2]>,
    keyframe: Option<Keyframe>,
    movers: Vec<Mover>,
}

struct Keyframe {
    camera: Box<Camera>,
    /// A command had changed the camera, so a replay must take this copy in place of its own.
    is_revised: bool,
}

pub(super) struct Entry {
    /// The frame's end on the tape's own clock, which stands while play is paused.
    pub seconds: f64,
    pub frame: Frame,
    dt: f64,
    input: Input,
    changes: Changes,
}

#[derive(Default)]
pub(super) struct Tape {
    entries: VecDeque<Entry>,
    last_keyframe_seconds: f64,
    /// The camera's aim and the director's revision after the last entry.
    last_aim: [f64; 2],
    last_revision: u64,
}

impl Tape {
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn end_seconds(&self) -> f64 {
        self.entries.back().map_or(0.0, |entry| entry.seconds)
    }

    /// Call it before the camera's update, and hand the result to [`Self::record`].
    pub fn changes_since_last_frame(&self, director: &Director, movers: &[Mover]) -> Changes {
        let camera = director.camera();
        let is_revised = director.revision() != self.last_revision || self.entries.is_empty();
        let is_due = is_revised || self.end_seconds() - self.last_keyframe_seconds >= KEYFRAME_SECONDS;
        Changes {
            aim: Some(camera.aim()).filter(|&aim| aim != self.last_aim),
            keyframe: is_due.then(|| Keyframe { camera: Box::new(camera.clone()), is_revised }),
            movers: movers.into(),
        }
    }

    pub fn record(&mut self, changes: Changes, director: &Director, input: Input, frame: &Frame, dt: f64) {
        if changes.keyframe.is_some() {
            self.last_keyframe_seconds = self.end_seconds();
        }
        self.last_aim = director.camera().aim();
        self.last_revision = director.revision();
        let seconds = self.end_seconds() + dt;
        self.entries.push_back(Entry { seconds, frame: frame.clone(), dt, input, changes });

        let is_too_long = seconds - self.entries[0].seconds > SECONDS + KEYFRAME_SECONDS;
        if is_too_long || self.entries.len() > MOST_FRAMES {
            let second_keyframe = (1..self.entries.len()).find(|&index| self.entries[index].changes.keyframe.is_some());
            self.entries.drain(..second_keyframe.unwrap_or(self.entries.len()));
        }
    }

    /// Runs an entry again on `camera`, which must have run the one before, but with the settings of `model`.
    pub fn rerun(
        &self,
        index: usize,
        camera: &mut Camera,
        model: &Camera,
        level: &Level,
        queries: &QueryRecorder,
    ) -> View {
        let entry = &self.entries[index];
        if let Some(keyframe) = &entry.changes.keyframe
            && (keyframe.is_revised || index == 0)
        {
            camera.clone_from(&keyframe.camera);
            copy_setup(camera, model);
        }
        if let Some([yaw, pitch]) = entry.changes.aim {
            drop(camera.set_aim(yaw, pitch));
        }
        let surroundings = Surroundings::new(level, &entry.frame.animation, entry.changes.movers.clone());
        let world = queries.watch(surroundings.world_of(camera));
        camera.update(&entry.input, &world, entry.dt).unwrap_or(entry.frame.view)
    }
}

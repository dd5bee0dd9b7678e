//! What the camera was told in the last half minute, so that another camera can be told the same.
//!
//! An entry holds a frame's input, and the aim if a command set it. Some entries also hold a keyframe: a copy of the
//! camera before that frame. The tape always starts at one, and has one after every change that it cannot record.

use std::collections::VecDeque;
use std::sync::Arc;

use boomcam_camera::{Camera, Clearance, Input, Mode, View, Zone};
use boomcam_physics::Mover;
use boomcam_scene::PropDraw;

use super::{POP_METRES, QueryRecorder};
use crate::director::{Director, copy_setup};
use crate::movers::Surroundings;
use crate::{Frame, Level};

const SECONDS: f64 = 30.0;
/// It is ten minutes at 60 frames a second. A change of settings runs every frame again, so more would stall the panel.
const MOST_FRAMES: usize = 36_000;
/// The tape drops old frames a keyframe at a time, so it makes one at least this often.
const KEYFRAME_SECONDS: f64 = 1.0;
/// A pop is at least this fast, in m/s, so that a smooth move is none at a low frame rate.
const POP_SPEED: f64 = 15.0;

/// What was done to the camera and its world between the last frame and the next.
pub(crate) struct Changes {
    /// The aim, if a command set it.
    aim: Option<[f64; 2]>,
    keyframe: Option<Keyframe>,
    movers: Vec<Mover>,
    /// Frames in which no prop moves share one list.
    props: Arc<[PropDraw]>,
}

/// What a replay takes from the present, and not from the tape.
pub(super) struct Setup {
    /// It has the settings and the shoulder's side.
    camera: Camera,
    zones: Vec<Zone>,
}

impl Setup {
    pub fn of(director: &Director) -> Self {
        Self { camera: director.camera().clone(), zones: director.zone_boxes().into() }
    }

    pub fn is_that_of(&self, director: &Director) -> bool {
        let live = director.camera();
        self.camera.settings() == live.settings()
            && self.camera.is_shoulder_swapped() == live.is_shoulder_swapped()
            && self.zones == director.zone_boxes()
    }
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

impl Entry {
    pub fn props(&self) -> &[PropDraw] {
        &self.changes.props
    }

    /// The metres by which a wall has made `view` jump from `last`, if this frame is a pop. A zoom, a cut and a command
    /// make none.
    pub fn pop(&self, last: &View, view: &View) -> Option<f64> {
        let is_commanded = self.changes.keyframe.as_ref().is_some_and(|keyframe| keyframe.is_revised);
        let has_boom = |view: &View| view.mode != Mode::Free && view.mounted == 0.0;
        let step = view.distance - last.distance;
        let metres = step.abs().min((step - (view.settled - last.settled)).abs());
        let is_sudden = metres > POP_METRES && metres > POP_SPEED * self.dt;
        let meets_wall =
            [last, view].iter().any(|view| !matches!(view.clearance, Clearance::Clear | Clearance::Disabled));
        (is_sudden && meets_wall && !is_commanded && has_boom(last) && has_boom(view)).then_some(step)
    }
}

#[derive(Default)]
pub(super) struct Tape {
    /// Old frames stay, up to [`MOST_FRAMES`].
    pub keeps_all: bool,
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

    /// The last entry that has ended by `seconds`, or else the first.
    pub fn index_at(&self, seconds: f64) -> usize {
        self.entries.partition_point(|entry| entry.seconds <= seconds + 1e-9).saturating_sub(1)
    }

    /// Call it before the camera's update, and hand the result to [`Self::record`].
    pub fn changes_since_last_frame(&self, director: &Director, movers: &[Mover], props: Vec<PropDraw>) -> Changes {
        let camera = director.camera();
        let is_revised = director.revision() != self.last_revision || self.entries.is_empty();
        let is_due = is_revised || self.end_seconds() - self.last_keyframe_seconds >= KEYFRAME_SECONDS;
        let same_props = self.entries.back().map(|last| &last.changes.props).filter(|last| ***last == *props);
        Changes {
            aim: Some(camera.aim()).filter(|&aim| aim != self.last_aim),
            keyframe: is_due.then(|| Keyframe { camera: Box::new(camera.clone()), is_revised }),
            movers: movers.into(),
            props: same_props.map_or_else(|| props.into(), Arc::clone),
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

        let is_too_long = !self.keeps_all && seconds - self.entries[0].seconds > SECONDS + KEYFRAME_SECONDS;
        if is_too_long || self.entries.len() > MOST_FRAMES {
            let second_keyframe = (1..self.entries.len()).find(|&index| self.entries[index].changes.keyframe.is_some());
            self.entries.drain(..second_keyframe.unwrap_or(self.entries.len()));
        }
    }

    /// Runs an entry again on `camera`, which must have run the one before, but set up as `model` is.
    pub fn rerun(
        &self,
        index: usize,
        camera: &mut Camera,
        model: &Setup,
        level: &Level,
        queries: &QueryRecorder,
    ) -> View {
        let entry = &self.entries[index];
        if let Some(keyframe) = &entry.changes.keyframe
            && (keyframe.is_revised || index == 0)
        {
            camera.clone_from(&keyframe.camera);
            copy_setup(camera, &model.camera);
            camera.set_zones(&model.zones).expect("another camera has accepted them");
        }
        if let Some([yaw, pitch]) = entry.changes.aim {
            drop(camera.set_aim(yaw, pitch));
        }
        let surroundings = Surroundings::new(level, &entry.frame.animation, entry.changes.movers.clone());
        let world = queries.watch(surroundings.world_of(camera));
        camera.update(&entry.input, &world, entry.dt).unwrap_or(entry.frame.view)
    }
}

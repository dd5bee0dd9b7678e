//! What the camera was told in the last half minute, so that another camera can be told the same.

use std::collections::VecDeque;

use boomcam_camera::{Camera, Input, Settings, View, World};
use glam::DVec3;

use super::Reading;
use crate::Frame;

const SECONDS: f64 = 30.0;
const MOST_FRAMES: usize = 10_000;
/// A camera is kept this often, since the tape can start only where there is one.
const KEEP_EVERY_SECONDS: f64 = 1.0;
const TRAIL_SECONDS: f64 = 3.0;

/// The camera before a frame.
pub(crate) struct Before {
    /// If a command set it.
    aim: Option<[f64; 2]>,
    camera: Option<Box<Camera>>,
    /// A command had changed it, so a replay must take this one too.
    is_touched: bool,
}

struct Entry {
    /// On the tape's own clock, which stands while play is paused.
    seconds: f64,
    dt: f64,
    input: Input,
    before: Before,
    frame: Frame,
}

#[derive(Default)]
pub(crate) struct Tape {
    entries: VecDeque<Entry>,
    kept_at: f64,
    last_aim: [f64; 2],
    /// A command has changed the camera by other means than its input.
    pub is_touched: bool,
}

impl Tape {
    /// Call it before the camera's update, and hand what it gives to [`Self::end`].
    pub fn begin(&mut self, camera: &Camera) -> Before {
        let (now, is_touched) = (self.now(), std::mem::take(&mut self.is_touched) || self.entries.is_empty());
        let keeps = is_touched || now - self.kept_at >= KEEP_EVERY_SECONDS;
        self.kept_at = if keeps { now } else { self.kept_at };
        Before {
            aim: Some(camera.aim()).filter(|&aim| aim != self.last_aim),
            camera: keeps.then(|| Box::new(camera.clone())),
            is_touched,
        }
    }

    pub fn end(&mut self, before: Before, camera: &Camera, input: Input, frame: &Frame, dt: f64) {
        let seconds = self.now() + dt;
        self.last_aim = camera.aim();
        self.entries.push_back(Entry { seconds, dt, input, before, frame: frame.clone() });
        let is_old = |entry: &Entry| seconds - entry.seconds > SECONDS + KEEP_EVERY_SECONDS;
        if self.entries.len() > MOST_FRAMES || self.entries.front().is_some_and(is_old) {
            let next = self.entries.iter().skip(1).position(|entry| entry.before.camera.is_some());
            self.entries.drain(..next.map_or(self.entries.len(), |next| next + 1));
        }
    }

    pub fn readings(&self, replay: Option<&Replay>) -> Vec<Reading> {
        let reading = |(index, entry): (usize, &Entry)| {
            let View { target, settled, distance, .. } = entry.frame.view;
            Reading {
                seconds: entry.seconds - self.now(),
                target,
                settled,
                distance,
                replayed: replay.map(|replay| replay.views[index].distance),
            }
        };
        self.entries.iter().enumerate().map(reading).collect()
    }

    pub fn trail(&self, replay: Option<&Replay>) -> Vec<DVec3> {
        let end = replay.map_or(self.entries.len(), |replay| replay.next);
        let now = replay.map_or(self.now(), |replay| replay.seconds);
        let start = self.entries.partition_point(|entry| entry.seconds < now - TRAIL_SECONDS);
        (start..end)
            .map(|index| replay.map_or(&self.entries[index].frame.view, |replay| &replay.views[index]).lens.into())
            .collect()
    }

    fn now(&self) -> f64 {
        self.entries.back().map_or(0.0, |entry| entry.seconds)
    }

    fn rerun(&self, index: usize, camera: &mut Camera, settings: &Settings, world: &impl World) -> View {
        let entry = &self.entries[index];
        if let Some(kept) = entry.before.camera.as_ref().filter(|_| entry.before.is_touched || index == 0) {
            camera.clone_from(kept);
            drop(camera.set_settings(settings.clone()));
        }
        entry.before.aim.into_iter().for_each(|[yaw, pitch]| drop(camera.set_aim(yaw, pitch)));
        camera.update(&entry.input, world, entry.dt).unwrap_or(entry.frame.view)
    }
}

/// It goes round and round, and the tape stands still meanwhile.
pub(crate) struct Replay {
    settings: Settings,
    /// The whole tape under those settings.
    views: Vec<View>,
    camera: Camera,
    next: usize,
    seconds: f64,
}

impl Replay {
    /// `None` if the tape is empty. It goes on from where `earlier` had got to.
    pub fn new(tape: &Tape, settings: &Settings, world: &impl World, earlier: Option<Self>) -> Option<Self> {
        let (mut camera, start) = (Camera::default(), tape.entries.front()?.seconds);
        let views = (0..tape.entries.len()).map(|index| tape.rerun(index, &mut camera, settings, world)).collect();
        Some(Self {
            settings: settings.clone(),
            views,
            camera,
            next: 0,
            seconds: earlier.map_or(start, |earlier| earlier.seconds),
        })
    }

    /// Where it is, with 0 as the tape's end.
    pub fn seconds(&self, tape: &Tape) -> f64 {
        self.seconds - tape.now()
    }

    /// The frame that is due after `dt`. Only that one is run in `watched`.
    pub fn advance(&mut self, tape: &Tape, world: &impl World, watched: &impl World, dt: f64) -> Frame {
        self.seconds += dt;
        if self.seconds > tape.now() + dt / 2.0 {
            (self.seconds, self.next) = (tape.entries[0].seconds, 0);
        }
        let due = tape.entries.partition_point(|entry| entry.seconds <= self.seconds + 1e-9).max(1) - 1;
        for index in self.next..due {
            tape.rerun(index, &mut self.camera, &self.settings, world);
        }
        self.next = self.next.max(due);
        // On a copy, since the same frame may be due again.
        let view = tape.rerun(due, &mut self.camera.clone(), &self.settings, watched);
        Frame {
            view,
            sounds: Vec::new(),
            events: Vec::new(),
            remark: None,
            track: None,
            label: None,
            ..tape.entries[due].frame.clone()
        }
    }
}

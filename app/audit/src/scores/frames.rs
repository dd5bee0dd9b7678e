//! What is measured of each frame of a walk.

use glam::{DQuat, DVec2, DVec3};

use crate::judge::{Judge, Promise};
use crate::peers::{back, rotation, turn_between};
use crate::walk::Sample;

const SQUEEZED_METRES: f64 = 1.0;
pub(crate) const ASPECT: f64 = 16.0 / 9.0;

/// A frame, judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub sample: Sample,
    /// The distance's change from the last frame, and that change's own.
    pub step: f64,
    pub bend: f64,
    /// The same second difference of the lens's place relative to the pivot, as the player's aim sees it.
    pub lens_bend: f64,
    /// The degrees by which the walls have turned the view since the last frame.
    pub unasked_turn: f64,
    /// How deep.
    pub breach: Option<f64>,
    pub is_hidden: bool,
    /// What a bare ray would allow.
    pub allowed: f64,
}

impl Verdict {
    pub fn is_faded(&self) -> bool {
        self.sample.body_opacity < 0.5
    }

    pub fn is_squeezed(&self) -> bool {
        self.sample.distance < SQUEEZED_METRES
    }

    /// In first person there is no head to see, so it is not counted as lost.
    pub fn is_off_screen(&self) -> bool {
        let Sample { eye, lens, yaw, pitch, fov, .. } = self.sample;
        let head = rotation(yaw, pitch).inverse() * (eye - lens);
        let half_height = -head.z * (fov / 2.0).to_radians().tan();
        head.length() > 1e-6 && (head.y.abs() > half_height || head.x.abs() > half_height * ASPECT)
    }
}

/// `unturned` is the same walk with a camera whose view no wall turns.
pub(crate) fn judge(walk: &[Sample], unturned: &[Sample], judge: &Judge, promise: Promise) -> Vec<Verdict> {
    let before = |at: usize| at.saturating_sub(1);
    // A fixed shot has no boom, and a cut to or from one is the designer's own.
    let has_boom = |at: usize| !walk[at].is_mounted && !walk[before(at)].is_mounted;
    let step = |at: usize| if has_boom(at) { walk[at].distance - walk[before(at)].distance } else { 0.0 };
    let lens_offset = |at: usize| {
        let Sample { lens, pivot, aim, .. } = walk[at];
        DQuat::inverse(rotation(aim.x, aim.y)) * (lens - pivot)
    };
    let lens_step = |at: usize| if has_boom(at) { lens_offset(at) - lens_offset(before(at)) } else { DVec3::ZERO };
    let turned_by_walls = |at: usize| {
        let yaw = turn_between(unturned[at].yaw, walk[at].yaw);
        DVec2::new(yaw, walk[at].pitch - unturned[at].pitch)
    };
    let verdict = |(at, &sample): (usize, &Sample)| {
        let Sample { pivot, lens, .. } = sample;
        let in_sight_of = if sample.is_mounted { lens } else { pivot };
        let to_wall = judge.walls.ray(pivot, pivot + back(sample.yaw, sample.pitch) * sample.length);
        Verdict {
            sample,
            step: step(at),
            bend: if at < 2 { 0.0 } else { step(at) - step(at - 1) },
            lens_bend: if at < 2 { 0.0 } else { lens_step(at).distance(lens_step(at - 1)) },
            unasked_turn: if has_boom(at) { turned_by_walls(at).distance(turned_by_walls(before(at))) } else { 0.0 },
            breach: judge.breach(lens, in_sight_of, sample.yaw, promise),
            is_hidden: sample.head_and_chest().iter().any(|&part| !judge.drawn.is_clear(part, lens)),
            allowed: to_wall.filter(|_| !sample.is_mounted).unwrap_or(sample.length),
        }
    };
    walk.iter().enumerate().map(verdict).collect()
}

//! What is measured of a walk, and the scores of many.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::judge::Judge;
use crate::peers::back;
use crate::walk::Sample;
use crate::workload::Workload;

/// In metres a frame.
const REVERSAL: f64 = 0.02;
const POP: f64 = 0.5;
const SMALL_POP: f64 = 0.25;
const SQUEEZED_METRES: f64 = 1.0;
/// The chest's height, as a share of the eye's.
const CHEST: f64 = 0.75;

/// A frame, judged.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Verdict {
    pub sample: Sample,
    /// The distance's change from the last frame, and that change's own.
    pub step: f64,
    pub bend: f64,
    /// How deep.
    pub breach: Option<f64>,
    pub is_hidden: bool,
    /// What a bare ray would allow.
    pub allowed: f64,
}

impl Verdict {
    pub fn is_squeezed(&self) -> bool {
        self.sample.distance < SQUEEZED_METRES
    }
}

/// `radius` is that of the ball that holds the near plane's corners.
pub(crate) fn judge(walk: &[Sample], judge: &Judge, radius: f64) -> Vec<Verdict> {
    let verdict = |(at, &sample): (usize, &Sample)| {
        let Sample { feet, eye, pivot, lens, .. } = sample;
        let step = |at: usize| walk[at].distance - walk[at.saturating_sub(1)].distance;
        let parts: [DVec3; 2] = [eye, feet.lerp(eye, CHEST)];
        Verdict {
            sample,
            step: step(at),
            bend: if at < 2 { 0.0 } else { step(at) - step(at - 1) },
            breach: judge.breach(lens, pivot, sample.yaw, radius),
            is_hidden: parts.iter().any(|&part| judge.is_blocked(part, lens)),
            allowed: judge.ray(pivot, pivot + back(sample.yaw, sample.pitch) * sample.length).unwrap_or(sample.length),
        }
    };
    walk.iter().enumerate().map(verdict).collect()
}

/// Sums over frames or walks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    frames: f64,
    jitter: f64,
    reversals: f64,
    pops: [f64; 2],
    breaches: u64,
    deepest: f64,
    distance: f64,
    allowed: f64,
    hidden: f64,
    squeezed: f64,
}

impl Tally {
    pub fn of(walk: &[Verdict]) -> Self {
        let sum = |value: &dyn Fn(&Verdict) -> f64| walk.iter().map(value).sum::<f64>();
        let pairs = |counts: &dyn Fn(f64, f64) -> bool| {
            walk.windows(2).filter(|pair| counts(pair[0].step, pair[1].step)).count() as f64
        };
        Self {
            frames: walk.len() as f64,
            jitter: (sum(&|frame| frame.bend.powi(2)) / (walk.len() - 2) as f64).sqrt(),
            reversals: pairs(&|first, second| first * second < 0.0 && first.abs().min(second.abs()) > REVERSAL),
            pops: [POP, SMALL_POP].map(|least| pairs(&|first, second| first.abs() <= least && second.abs() > least)),
            breaches: walk.iter().filter(|frame| frame.breach.is_some()).count() as u64,
            deepest: walk.iter().filter_map(|frame| frame.breach).fold(0.0, f64::max),
            distance: sum(&|frame| frame.sample.distance),
            allowed: sum(&|frame| frame.allowed),
            hidden: sum(&|frame| frame.is_hidden.into()),
            squeezed: sum(&|frame| frame.is_squeezed().into()),
        }
    }
}

/// Users' scripts depend on these names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    pub policy: String,
    pub workload: Workload,
    pub walks: usize,
    pub dropped: usize,
    pub jitter: f64,
    pub reversals: f64,
    pub pops: f64,
    pub small_pops: f64,
    pub breaches: u64,
    pub deepest: f64,
    pub kept: f64,
    pub hidden: f64,
    pub squeezed: f64,
}

impl Scores {
    pub const NAMES: [&str; 9] =
        ["jitter", "reversals", "pops", "smallPops", "breaches", "deepest", "kept", "hidden", "squeezed"];

    pub(crate) fn new(policy: &str, workload: Workload, walks: &[Tally], dropped: usize) -> Self {
        let sum = |value: fn(&Tally) -> f64| walks.iter().map(value).sum::<f64>();
        let (count, frames) = (walks.len().max(1) as f64, sum(|walk| walk.frames).max(1.0));
        Self {
            policy: policy.into(),
            workload,
            walks: walks.len(),
            dropped,
            jitter: sum(|walk| walk.jitter) / count,
            reversals: sum(|walk| walk.reversals) / count,
            pops: sum(|walk| walk.pops[0]) / count,
            small_pops: sum(|walk| walk.pops[1]) / count,
            breaches: walks.iter().map(|walk| walk.breaches).sum(),
            deepest: walks.iter().map(|walk| walk.deepest).fold(0.0, f64::max),
            kept: Some(sum(|walk| walk.distance) / sum(|walk| walk.allowed))
                .filter(|kept| kept.is_finite())
                .unwrap_or(1.0),
            hidden: sum(|walk| walk.hidden) / frames,
            squeezed: sum(|walk| walk.squeezed) / frames,
        }
    }

    /// In the order of [`Self::NAMES`].
    pub fn values(&self) -> [f64; 9] {
        [
            self.jitter,
            self.reversals,
            self.pops,
            self.small_pops,
            self.breaches as f64,
            self.deepest,
            self.kept,
            self.hidden,
            self.squeezed,
        ]
    }

    /// The same, each to as many places as mean something.
    pub fn texts(&self) -> [String; 9] {
        let (values, places) = (self.values(), [4, 2, 3, 3, 0, 3, 3, 3, 3]);
        std::array::from_fn(|index| format!("{:.*}", places[index], values[index]))
    }
}

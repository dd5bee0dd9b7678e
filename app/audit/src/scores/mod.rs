//! The scores of many walks.

mod catalogue;
mod frames;
mod tally;

pub use catalogue::Score;
pub(crate) use frames::{ASPECT, Verdict, judge};
use serde::{Deserialize, Serialize};
pub(crate) use tally::Tally;

use crate::workload::Workload;

/// Users' scripts depend on these names. Those with a default are missing from the first release's reports.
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
    #[serde(default)]
    pub faded: f64,
    #[serde(default)]
    pub off_screen: f64,
    #[serde(default)]
    pub travel: f64,
    #[serde(default)]
    pub swings: f64,
    #[serde(default)]
    pub false_alarms: f64,
    #[serde(default)]
    pub lens_jitter: f64,
    #[serde(default)]
    pub unasked_turn: f64,
}

impl Scores {
    pub(crate) fn new(policy: &str, workload: Workload, walks: &[&Tally], dropped: usize) -> Self {
        let sum = |value: fn(&Tally) -> f64| walks.iter().map(|walk| value(walk)).sum::<f64>();
        let share = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { 0.0 };
        let per_walk = |value: fn(&Tally) -> f64| share(sum(value), walks.len() as f64);
        let per_frame = |value: fn(&Tally) -> f64| share(sum(value), sum(|walk| walk.frames));
        let per_minute = |value: fn(&Tally) -> f64| 60.0 * share(sum(value), sum(|walk| walk.seconds));
        let kept = sum(|walk| walk.distance) / sum(|walk| walk.allowed);
        Self {
            policy: policy.into(),
            workload,
            walks: walks.len(),
            dropped,
            jitter: per_walk(|walk| walk.jitter),
            reversals: per_walk(|walk| walk.reversals),
            pops: per_walk(|walk| walk.pops),
            small_pops: per_walk(|walk| walk.small_pops),
            breaches: walks.iter().map(|walk| walk.breaches).sum(),
            deepest: walks.iter().map(|walk| walk.deepest).fold(0.0, f64::max),
            kept: if kept.is_finite() { kept } else { 1.0 },
            hidden: per_frame(|walk| walk.hidden),
            squeezed: per_frame(|walk| walk.squeezed),
            faded: per_frame(|walk| walk.faded),
            off_screen: per_frame(|walk| walk.off_screen),
            travel: per_minute(|walk| walk.travel),
            swings: per_minute(|walk| walk.swings),
            false_alarms: 60.0 * share(sum(|walk| walk.false_alarms), sum(|walk| walk.seconds_judged_for_alarms)),
            lens_jitter: per_walk(|walk| walk.lens_jitter),
            unasked_turn: unasked_turn(walks, sum(|walk| walk.frames)),
        }
    }
}

/// The 99th percentile over all frames, of which the tallies list only those that have a turn.
fn unasked_turn(walks: &[&Tally], frames: f64) -> f64 {
    let mut fastest_first: Vec<f64> = walks.iter().flat_map(|walk| walk.unasked_turns.iter().copied()).collect();
    fastest_first.sort_by(|a, b| b.total_cmp(a));
    fastest_first.get((frames / 100.0) as usize).copied().unwrap_or(0.0)
}

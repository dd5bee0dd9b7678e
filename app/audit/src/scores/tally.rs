//! The sums over one walk.

use boomcam_play::tuner::POP_METRES;

use super::Verdict;

/// In metres a frame.
const REVERSAL: f64 = 0.02;
const SMALL_POP: f64 = 0.25;
/// The boom has swung once it has gone this many metres one way and then turned back by more than a wobble.
const SWING_METRES: f64 = 0.5;
const WOBBLE_METRES: f64 = 0.02;
/// A false alarm is a dip this many metres below the least resting distance of these seconds before and after.
const DIP_METRES: f64 = 0.5;
const SECONDS_BEFORE_DIP: f64 = 1.5;
const SECONDS_AFTER_DIP: f64 = 0.75;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    pub frames: f64,
    pub seconds: f64,
    pub jitter: f64,
    pub lens_jitter: f64,
    pub reversals: f64,
    pub pops: f64,
    pub small_pops: f64,
    pub breaches: u64,
    pub deepest: f64,
    pub distance: f64,
    pub allowed: f64,
    pub hidden: f64,
    pub squeezed: f64,
    pub faded: f64,
    pub off_screen: f64,
    pub travel: f64,
    pub swings: f64,
    pub false_alarms: f64,
    /// A walk's last moments cannot be judged for false alarms, since the wall may come after its end.
    pub seconds_judged_for_alarms: f64,
    /// In degrees a second, for each frame that has one.
    pub unasked_turns: Vec<f64>,
}

impl Tally {
    pub fn of(walk: &[Verdict], dt: f64) -> Self {
        let sum = |value: &dyn Fn(&Verdict) -> f64| walk.iter().map(value).sum::<f64>();
        let rms = |value: fn(&Verdict) -> f64| (sum(&|frame| value(frame).powi(2)) / (walk.len() - 2) as f64).sqrt();
        let pairs = |counts: &dyn Fn(f64, f64) -> bool| {
            walk.windows(2).filter(|pair| counts(pair[0].step, pair[1].step)).count() as f64
        };
        let runs_over = |least: f64| pairs(&|first, second| first.abs() <= least && second.abs() > least);
        let distances: Vec<f64> = walk.iter().map(|frame| frame.sample.distance).collect();
        let restings: Vec<f64> = walk.iter().map(|frame| frame.sample.resting).collect();
        Self {
            frames: walk.len() as f64,
            seconds: walk.len() as f64 * dt,
            jitter: rms(|frame| frame.bend),
            lens_jitter: rms(|frame| frame.lens_bend),
            reversals: pairs(&|first, second| first * second < 0.0 && first.abs().min(second.abs()) > REVERSAL),
            pops: runs_over(POP_METRES),
            small_pops: runs_over(SMALL_POP),
            breaches: walk.iter().filter(|frame| frame.breach.is_some()).count() as u64,
            deepest: walk.iter().filter_map(|frame| frame.breach).fold(0.0, f64::max),
            distance: sum(&|frame| frame.sample.distance),
            allowed: sum(&|frame| frame.allowed),
            hidden: sum(&|frame| frame.is_hidden.into()),
            squeezed: sum(&|frame| frame.is_squeezed().into()),
            faded: sum(&|frame| frame.is_faded().into()),
            off_screen: sum(&|frame| frame.is_off_screen().into()),
            travel: sum(&|frame| frame.step.abs()),
            swings: swings(&distances).into(),
            false_alarms: false_alarms(&distances, &restings, dt).into(),
            seconds_judged_for_alarms: walk.len() as f64 * dt - SECONDS_AFTER_DIP,
            unasked_turns: walk.iter().map(|frame| frame.unasked_turn / dt).filter(|&rate| rate > 0.0).collect(),
        }
    }
}

fn swings(distances: &[f64]) -> u32 {
    let mut count = 0;
    // Where the present move began, and the farthest that it has gone.
    let mut start = distances[0];
    let mut farthest = start;
    for &distance in distances {
        let goes_on = (distance - farthest) * (farthest - start) >= 0.0;
        if goes_on {
            farthest = distance;
        } else if (distance - farthest).abs() > WOBBLE_METRES {
            count += u32::from((farthest - start).abs() > SWING_METRES);
            start = farthest;
            farthest = distance;
        }
    }
    count
}

fn false_alarms(distances: &[f64], restings: &[f64], dt: f64) -> u32 {
    let frames_before = (SECONDS_BEFORE_DIP / dt).round() as usize;
    let frames_after = (SECONDS_AFTER_DIP / dt).round() as usize;
    let mut count = 0;
    let mut was_dipping = false;
    for at in 0..distances.len().saturating_sub(frames_after) {
        let around = &restings[at.saturating_sub(frames_before)..=at + frames_after];
        let is_dipping = around.iter().all(|resting| distances[at] < resting - DIP_METRES);
        count += u32::from(is_dipping && !was_dipping);
        was_dipping = is_dipping;
    }
    count
}

#[test]
fn a_swing_is_a_turn_after_half_a_metre() {
    assert_eq!(swings(&[6.0, 5.0, 4.0, 4.01, 3.0, 3.4, 3.0, 5.0, 5.0]), 1);
    assert_eq!(swings(&[6.0, 3.0, 6.0, 3.0, 3.0, 6.0]), 3);
}

#[test]
fn a_dip_is_a_false_alarm_unless_a_wall_is_near_it_in_time() {
    let with_dip = |from: usize, to: usize| -> Vec<f64> {
        (0..100).map(|at| if (from..to).contains(&at) { 3.0 } else { 6.0 }).collect()
    };
    let alarms = |wall_at: usize| false_alarms(&with_dip(50, 52), &with_dip(wall_at, wall_at + 1), 0.05);
    assert_eq!([10, 25, 50, 64, 70].map(alarms), [1, 0, 0, 0, 1]);
}

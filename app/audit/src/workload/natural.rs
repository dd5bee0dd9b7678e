//! Makes up input that has the statistics of people's.
//!
//! A hand turns the view in strokes, each a minimum-jerk move (Flash and Hogan, 1985), which start at random and may
//! overlap. Their sizes are log-normal: most are small corrections, and a few are flicks. The numbers are fitted to six
//! minutes of walking in first-person games, in which the rate of turn has a median of 18°/s, a 90th percentile of
//! 138°/s and a 99th of 624°/s. That play is from the sample demos of UncraftedName/UntitledParser and NeKzor/sdp.

use fastrand::Rng;

use super::clip::{Clip, Tick};
use crate::walk::WALK_SECONDS;

const TICKS_A_SECOND: f64 = 60.0;

const MEAN_SECONDS_BETWEEN_STROKES: f64 = 0.2;
/// A stroke takes from a half to one and a half times this long.
const STROKE_SECONDS: f64 = 0.36;
const MEDIAN_STROKE_DEGREES: f64 = 6.0;
/// The standard deviation of the logarithm of a stroke's size.
const STROKE_SPREAD: f64 = 1.35;
const WIDEST_STROKE_DEGREES: f64 = 170.0;
/// A stroke changes the pitch by up to this share of its size, and the pitch keeps to about this range.
const PITCH_SHARE: f64 = 0.45;
const USUAL_PITCHES: [f64; 2] = [-35.0, -5.0];

const MEAN_SECONDS_BETWEEN_KEYS: f64 = 0.24;
/// Each way that the keys can point, as right and forward, with the percentage of the time for which they do.
const STICKS: [([f64; 2], u32); 9] = [
    ([0.0, 1.0], 28),
    ([-1.0, 0.0], 18),
    ([1.0, 0.0], 17),
    ([0.0, 0.0], 15),
    ([-1.0, 1.0], 6),
    ([1.0, 1.0], 6),
    ([0.0, -1.0], 5),
    ([1.0, -1.0], 3),
    ([-1.0, -1.0], 2),
];
const JUMPS_A_SECOND: f64 = 1.0;

pub(super) fn generate(mut random: Rng) -> Clip {
    let start_pitch = USUAL_PITCHES[0] + (USUAL_PITCHES[1] - USUAL_PITCHES[0]) * random.f64();
    let blank = |index: u32| Tick { seconds: f64::from(index) / TICKS_A_SECOND, pitch: start_pitch, ..Tick::default() };
    let mut ticks: Vec<Tick> = (0..=(WALK_SECONDS * TICKS_A_SECOND) as u32).map(blank).collect();
    add_strokes(&mut ticks, start_pitch, &mut random);
    add_keys(&mut ticks, &mut random);
    Clip { ticks }
}

fn add_strokes(ticks: &mut [Tick], mut pitch: f64, random: &mut Rng) {
    // A stroke may be under way when the clip begins.
    let mut start = -STROKE_SECONDS;
    while start < WALK_SECONDS {
        let seconds = STROKE_SECONDS * (0.5 + random.f64());
        let degrees = (MEDIAN_STROKE_DEGREES * (STROKE_SPREAD * normal(random)).exp()).min(WIDEST_STROKE_DEGREES);
        let turn = if random.bool() { degrees } else { -degrees };
        let is_upward = pitch < USUAL_PITCHES[0] || pitch < USUAL_PITCHES[1] && random.bool();
        let rise = degrees * PITCH_SHARE * random.f64() * if is_upward { 1.0 } else { -1.0 };
        for tick in ticks.iter_mut() {
            let time = ((tick.seconds - start) / seconds).clamp(0.0, 1.0);
            let done = time.powi(3) * (10.0 - 15.0 * time + 6.0 * time * time);
            tick.yaw += turn * done;
            tick.pitch += rise * done;
        }
        pitch += rise;
        start += exponential(random) * MEAN_SECONDS_BETWEEN_STROKES;
    }
}

fn add_keys(ticks: &mut [Tick], random: &mut Rng) {
    let by_percent: Vec<[f64; 2]> =
        STICKS.iter().flat_map(|&(stick, percent)| std::iter::repeat_n(stick, percent as usize)).collect();
    let mut stick = [0.0; 2];
    let mut next_change = 0.0;
    for tick in ticks {
        if tick.seconds >= next_change {
            stick = by_percent[random.u32(..by_percent.len() as u32) as usize];
            next_change += exponential(random) * MEAN_SECONDS_BETWEEN_KEYS;
        }
        tick.stick = stick;
        tick.jump = random.f64() < JUMPS_A_SECOND / TICKS_A_SECOND;
    }
}

/// With a mean of 1.
fn exponential(random: &mut Rng) -> f64 {
    -(1.0 - random.f64()).ln()
}

/// With a mean of 0 and a standard deviation of 1, by the Box-Muller transform.
fn normal(random: &mut Rng) -> f64 {
    (2.0 * exponential(random)).sqrt() * (std::f64::consts::TAU * random.f64()).cos()
}

#[test]
fn its_rates_of_turn_are_within_a_third_of_peoples() {
    let clips: Vec<Clip> = (0..200).map(|seed| generate(Rng::with_seed(seed))).collect();
    let pairs = clips.iter().flat_map(|clip| clip.ticks.windows(2));
    let mut rates: Vec<f64> = pairs.map(|pair| (pair[1].yaw - pair[0].yaw).abs() * TICKS_A_SECOND).collect();
    rates.sort_by(f64::total_cmp);
    for (percentile, peoples) in [(50, 18.0), (90, 138.0), (99, 624.0)] {
        let rate = rates[rates.len() * percentile / 100];
        assert!((rate / peoples - 1.0).abs() < 1.0 / 3.0, "{percentile}: {rate}");
    }
}

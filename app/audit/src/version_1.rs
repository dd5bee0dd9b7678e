//! The places that a version 1 report holds: trouble summed over the scored walks. They are found only to be compared
//! with such a baseline, whose limits were chosen by this measure.

use boomcam_scene::Scene;
use glam::DVec3;

use crate::judge::Judge;
use crate::peers::back;
use crate::places::in_blender;
use crate::scores::Verdict;
use crate::{Comparison, Place};

/// Trouble within this many metres is one place.
const NEAR: f64 = 3.0;
/// Trouble is summed over stretches this long, and counts from this much: a jolt of 7 cm, say.
const STRETCH_SECONDS: f64 = 0.5;
const LEAST_TROUBLE: f64 = 0.1;

/// A frame's jolt and its breach count in metres, and time spent squeezed or hidden adds a little.
fn trouble(frame: &Verdict, dt: f64) -> f64 {
    let jolt = (frame.bend.abs() - 0.02 * (60.0 * dt).powi(2)).max(0.0);
    jolt + dt
        * (30.0 * f64::from(frame.breach.is_some())
            + 0.15 * f64::from(frame.is_squeezed())
            + 0.3 * f64::from(frame.is_hidden))
}

/// One bad moment of one walk.
pub(crate) struct Incident {
    pub walk: usize,
    pub frame: usize,
    pub trouble: f64,
    pub verdict: Verdict,
    /// The frame near it with the least room, since a camera may move before its wall arrives.
    pub tightest: Verdict,
}

/// Their walk is numbered later, once the dropped ones are known.
pub(crate) fn incidents(verdicts: &[Verdict], judge: &Judge, dt: f64) -> Vec<Incident> {
    // Only what stops the camera hid the body then.
    let as_then = |frame: &Verdict| {
        let is_blocked = |part: &DVec3| !judge.walls.is_clear(*part, frame.sample.lens);
        Verdict { is_hidden: frame.sample.head_and_chest().iter().any(is_blocked), ..*frame }
    };
    let verdicts: Vec<Verdict> = verdicts.iter().map(as_then).collect();
    let length = ((STRETCH_SECONDS / dt) as usize).max(1);
    let worst = |(stretch, frames): (usize, &[Verdict])| {
        let (at, &verdict) = frames.iter().enumerate().max_by(|a, b| trouble(a.1, dt).total_cmp(&trouble(b.1, dt)))?;
        // A cut shows as two jolts, of which the first is the wall's.
        let at = at - usize::from(at > 0 && frames[at - 1].step < verdict.step.min(0.0));
        let trouble = frames.iter().map(|frame| trouble(frame, dt)).sum();
        let around = verdicts.iter().skip((stretch * length + at).saturating_sub(length / 5)).take(length);
        let tightest = around
            .fold(frames[at], |tightest, &frame| if frame.allowed < tightest.allowed - 0.3 { frame } else { tightest });
        (trouble >= LEAST_TROUBLE).then_some(Incident {
            walk: 0,
            frame: stretch * length + at,
            trouble,
            verdict: frames[at],
            tightest,
        })
    };
    verdicts.chunks(length).enumerate().filter_map(worst).collect()
}

/// The worst first.
pub(crate) fn rank(mut incidents: Vec<Incident>, scene: &Scene, judge: &Judge, dt: f64) -> Vec<Place> {
    incidents.sort_by(|a, b| b.trouble.total_cmp(&a.trouble));
    let mut places: Vec<Place> = Vec::new();
    for Incident { walk, frame, trouble, verdict, tightest } in incidents {
        let feet = verdict.sample.feet;
        match places.iter_mut().find(|place| feet.distance(place.position.into()) < NEAR) {
            Some(place) => (place.trouble, place.incidents) = (place.trouble + trouble, place.incidents + 1),
            None => places.push(Place {
                position: feet.into(),
                blender: in_blender(feet.into()),
                node: culprit(&tightest, judge)
                    .map(|instance| scene.instances[instance].name.clone())
                    .unwrap_or_default(),
                what: describe(&verdict),
                trouble,
                incidents: 1,
                walk,
                seconds: (frame + 1) as f64 * dt,
                diagnosis: None,
                fix: None,
            }),
        }
    }
    places.sort_by(|a, b| b.trouble.total_cmp(&a.trouble));
    places
}

/// What blocks the boom, or else what is nearest the lens.
fn culprit(verdict: &Verdict, judge: &Judge) -> Option<usize> {
    let sample = &verdict.sample;
    let blocked_at =
        (verdict.allowed < sample.length).then(|| sample.pivot + back(sample.yaw, sample.pitch) * verdict.allowed);
    judge.walls.nearest(blocked_at.unwrap_or(sample.lens), 1e3).map(|hit| hit.instance)
}

fn describe(verdict: &Verdict) -> String {
    match verdict.breach {
        Some(depth) => format!("The camera goes {depth:.2} m into a wall"),
        None if verdict.step.abs() > 0.1 || verdict.bend.abs() > 0.05 => {
            let step =
                if verdict.step.abs() < verdict.bend.abs() / 2.0 { verdict.step - verdict.bend } else { verdict.step };
            format!("The camera jumps {} by {:.2} m", if step < 0.0 { "in" } else { "out" }, step.abs())
        }
        None if verdict.is_squeezed() => format!("The camera is squeezed to {:.2} m", verdict.sample.distance),
        None => "The body is hidden".into(),
    }
}

/// A place that has kept under a quarter of its trouble is fixed, and one that has four times as much is new.
pub(crate) fn compare(earlier: &[Place], now: &[Place]) -> Comparison {
    let lasts = |place: &Place, others: &[Place]| {
        let near = others.iter().filter(|other| DVec3::from(other.position).distance(place.position.into()) < NEAR);
        4.0 * near.map(|other| other.trouble).sum::<f64>() >= place.trouble
    };
    let (unchanged, new) = now.iter().cloned().partition(|place| lasts(place, earlier));
    Comparison {
        fixed: earlier.iter().filter(|place| !lasts(place, now)).cloned().collect(),
        new,
        unchanged,
        scores: Vec::new(),
    }
}

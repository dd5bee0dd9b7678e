//! Picks a file's clip for a motion by its name, and samples it.

use boomcam_scene::{JointPose, Motion};
use glam::{DVec4, Quat, Vec4};
use gltf::json::animation::{Animation, Interpolation, Property};
use gltf::json::validation::Checked;

use super::bones::words;
use crate::error::{Fault, Result, fail};
use crate::gltf::accessor::Elements;
use crate::gltf::document::Document;

const FRAMES_A_SECOND: f64 = 30.0;
const MOST_FRAMES: f64 = 240.0;
/// Words that say nothing of which motion a clip is.
const PLAIN: [&str; 8] = ["loop", "fwd", "forward", "cycle", "in", "place", "anim", "f"];

/// Each is a word, or two, that a name starts its words with. The best comes first. A walk here is brisk, so a jog suits it.
fn names(motion: Motion) -> &'static [&'static [&'static str]] {
    match motion {
        Motion::Idle => &[&["idle"], &["stand"], &["survey"], &["wait"]],
        Motion::Walk => &[&["jog"], &["walk"], &["trot"]],
        Motion::Run => &[&["sprint"], &["run"], &["gallop"]],
        Motion::Crouch => &[&["crouch", "idle"], &["crouch"], &["duck"]],
        Motion::CrouchWalk => &[&["crouch", "walk"], &["crouch", "fwd"], &["crouch", "forward"], &["sneak"]],
        Motion::Jump => &[&["jump", "loop"], &["jump"]],
        Motion::Fall => &[&["fall"], &["jump", "loop"], &["jump"]],
    }
}

/// Of the names that fit, the one with the fewest other words: `Idle_Loop` rather than `Pistol_Idle_Loop`.
pub(super) fn choose<'a>(document: &'a Document<'_>, motion: Motion) -> Option<&'a Animation> {
    let is_upright = !matches!(motion, Motion::Crouch | Motion::CrouchWalk);
    let rank = |clip: &Animation| {
        let words = words(clip.name.as_deref()?);
        let has = |wanted: &&str| words.iter().any(|word| word.starts_with(wanted));
        let rank =
            names(motion).iter().position(|name| name.iter().all(has)).filter(|_| !(is_upright && has(&"crouch")))?;
        let is_other = |word: &&String| {
            !PLAIN.contains(&word.as_str()) && !names(motion)[rank].iter().any(|own| word.starts_with(own))
        };
        Some((words.iter().filter(is_other).count(), rank))
    };
    let ranked = document.root.animations.iter().filter_map(|clip| Some((rank(clip)?, clip)));
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, clip)| clip)
}

struct Track<'a> {
    joint: usize,
    property: Property,
    interpolation: Interpolation,
    times: Vec<f64>,
    values: Elements<'a>,
}

impl Track<'_> {
    fn at(&self, time: f64) -> Vec4 {
        let next = self.times.partition_point(|&key| key <= time).min(self.times.len() - 1);
        let (last, span) = (next.saturating_sub(1), self.times[next] - self.times[next.saturating_sub(1)]);
        let t = if span > 0.0 { ((time - self.times[last]) / span).clamp(0.0, 1.0) } else { 0.0 };
        let value = |index: usize| DVec4::from(self.values.get::<4>(index));
        let mixed = match self.interpolation {
            Interpolation::Step => value(if t < 1.0 { last } else { next }),
            Interpolation::Linear => {
                let is_far_side = self.property == Property::Rotation && value(last).dot(value(next)) < 0.0;
                value(last).lerp(if is_far_side { -value(next) } else { value(next) }, t)
            }
            // Each key is a tangent in, a value and a tangent out.
            Interpolation::CubicSpline => {
                let bend = (value(3 * last + 2) * (1.0 - t) - value(3 * next) * t) * t * (1.0 - t) * span;
                value(3 * last + 1).lerp(value(3 * next + 1), t * t * (3.0 - 2.0 * t)) + bend
            }
        };
        mixed.as_vec4()
    }
}

/// The clip's length, and evenly spaced poses from its start to its end, both included.
pub(super) fn sample(
    document: &Document<'_>,
    clip: &Animation,
    rest: &[JointPose],
    joint_of_node: impl Fn(usize) -> Option<usize>,
) -> Result<(f64, Vec<Vec<JointPose>>)> {
    let mut tracks: Vec<Track<'_>> = Vec::new();
    for channel in &clip.channels {
        let sampler =
            clip.samplers.get(channel.sampler.value()).ok_or_else(|| Fault::new("a channel has no sampler"))?;
        let (Checked::Valid(property), Checked::Valid(interpolation)) = (channel.target.path, sampler.interpolation)
        else {
            continue;
        };
        let Some(joint) =
            joint_of_node(channel.target.node.value()).filter(|_| property != Property::MorphTargetWeights)
        else {
            continue;
        };
        let (keys, values) =
            (Elements::open(document, sampler.input, 1)?, Elements::open(document, sampler.output, 3)?);
        let needed = keys.count * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if keys.count == 0 || values.count < needed || !keys.is_stored() {
            fail!("a channel has {} values for {} keys", values.count, keys.count);
        }
        tracks.push(Track {
            joint,
            property,
            interpolation,
            values,
            times: (0..keys.count).map(|key| keys.get::<1>(key)[0]).collect(),
        });
    }
    let times = || tracks.iter().flat_map(|track| &track.times).copied().filter(|time| time.is_finite());
    let start = times().reduce(f64::min).unwrap_or(0.0);
    let seconds = (times().fold(start, f64::max) - start).max(1.0 / FRAMES_A_SECOND);
    let steps = (seconds * FRAMES_A_SECOND).round().clamp(1.0, MOST_FRAMES);
    let frame = |step: u32| {
        let mut poses = rest.to_vec();
        for track in &tracks {
            let (value, pose) = (track.at(start + seconds * f64::from(step) / steps), &mut poses[track.joint]);
            match track.property {
                _ if !value.is_finite() => {}
                Property::Translation => pose.translation = value.truncate(),
                Property::Scale => pose.scale = value.truncate(),
                _ => pose.rotation = Quat::from_vec4(value.normalize_or(Vec4::W)),
            }
        }
        poses
    };
    Ok((seconds, (0..=steps as u32).map(frame).collect()))
}

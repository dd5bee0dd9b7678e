//! Picks a file's clip for a motion by its name, and samples it.

use boomcam_scene::{JointPose, Motion, Property};
use glam::{Quat, Vec4};
use gltf::json::animation::Animation;

use super::bones::words;
use crate::error::Result;
use crate::gltf::document::Document;
use crate::gltf::tracks;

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

/// The clip's length, and evenly spaced poses from its start to its end, both included.
pub(super) fn sample(
    document: &Document<'_>,
    clip: &Animation,
    rest: &[JointPose],
    joint_of_node: impl Fn(usize) -> Option<usize>,
) -> Result<(f64, Vec<Vec<JointPose>>)> {
    let tracks = tracks::read(document, clip, |node| joint_of_node(node).is_some(), &mut 0)?;
    let times = || tracks.iter().flat_map(|(_, track)| &track.times).copied().filter(|time| time.is_finite());
    let start = times().reduce(f64::min).unwrap_or(0.0);
    let seconds = (times().fold(start, f64::max) - start).max(1.0 / FRAMES_A_SECOND);
    let steps = (seconds * FRAMES_A_SECOND).round().clamp(1.0, MOST_FRAMES);
    let frame = |step: u32| {
        let mut poses = rest.to_vec();
        for (joint, track) in tracks.iter().filter_map(|(node, track)| Some((joint_of_node(*node)?, track))) {
            let value = track.at(start + seconds * f64::from(step) / steps).as_vec4();
            let pose = &mut poses[joint];
            match track.property {
                _ if !value.is_finite() => {}
                Property::Translation => pose.translation = value.truncate(),
                Property::Scale => pose.scale = value.truncate(),
                Property::Rotation => pose.rotation = Quat::from_vec4(value.normalize_or(Vec4::W)),
            }
        }
        poses
    };
    Ok((seconds, (0..=steps as u32).map(frame).collect()))
}

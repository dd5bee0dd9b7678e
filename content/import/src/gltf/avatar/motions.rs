//! Gives an avatar every motion: its own clip, else a borrowed one if it is a humanoid, else the nearest that it has.

use boomcam_scene::{Animation, Avatar, Cycle, JointPose, Motion, place_joints};
use glam::Vec3;

use super::skeleton::{ROOT, Skeleton};
use super::{clips, retarget};
use crate::error::Result;
use crate::gltf::document::Document;

/// A body with no crouch is squashed to this share of its height.
const SQUASH: f32 = 0.55;

/// `trunk` is a joint that goes where the body goes.
pub(super) fn gather(
    document: &Document<'_>,
    skeleton: &Skeleton,
    trunk: usize,
    stand_in: &Avatar,
) -> Result<[Animation; Motion::ALL.len()]> {
    let mut own: [Option<Animation>; Motion::ALL.len()] = Default::default();
    for motion in Motion::ALL {
        let Some(clip) = clips::choose(document, motion) else { continue };
        let sampled = clips::sample(document, clip, &skeleton.rest, |node| skeleton.of_node(node));
        let (seconds, frames) = sampled.map_err(|fault| fault.within(clip.name.as_deref().unwrap_or_default()))?;
        own[motion as usize] = Some(in_place(motion, seconds, frames, skeleton, trunk));
    }
    let (mut borrowed, mut replaced) = (Vec::<String>::new(), Vec::<String>::new());
    let animations = Motion::ALL.map(|motion| {
        let first_of =
            |motions: &[Motion]| motions.iter().find_map(|&motion| Some((motion, own[motion as usize].clone()?)));
        let (near, far): (&[Motion], &[Motion]) = match motion {
            Motion::Walk => (&[Motion::Run], &[Motion::Idle]),
            Motion::Run => (&[Motion::Walk], &[Motion::Idle]),
            Motion::Jump => (&[Motion::Fall], &[Motion::Idle]),
            Motion::CrouchWalk => (&[], &[Motion::Walk, Motion::Run, Motion::Crouch, Motion::Idle]),
            _ => (&[], &[Motion::Idle]),
        };
        if let Some(animation) = &own[motion as usize] {
            return animation.clone();
        }
        if let Some(animation) = retarget::borrow(stand_in, motion, skeleton).filter(|_| first_of(near).is_none()) {
            borrowed.push(name(motion).into());
            return animation;
        }
        let found = first_of(near).or_else(|| first_of(far));
        let used = found.as_ref().map(|(used, _)| *used);
        replaced.push(format!("{} ({} stands in)", name(motion), used.map_or("the rest pose", name)));
        let still = || Animation { cycle: Cycle::Seconds(1.0), frames: vec![skeleton.rest.clone()] };
        let mut animation = found.map_or_else(still, |(_, animation)| animation);
        if matches!(motion, Motion::Crouch | Motion::CrouchWalk) && used != Some(Motion::Crouch) {
            animation.frames.iter_mut().for_each(|poses| poses[ROOT].scale.y = SQUASH);
        }
        animation
    });
    if !borrowed.is_empty() {
        replaced.push(format!("{} (the built-in body's stand in)", borrowed.join(", ")));
    }
    if !replaced.is_empty() {
        document.source.warn(format!("it has no clip for {}", replaced.join(", ")));
    }
    Ok(animations)
}

/// Sets a gait's stride no shorter than gives a natural pace at the player's speed.
pub(super) fn pace(motion: Motion, animation: &mut Animation, eye_height: f64) {
    if let Cycle::Stride(length) = &mut animation.cycle {
        *length = length.max(
            eye_height
                * match motion {
                    Motion::Run => 2.0,
                    Motion::Walk => 1.35,
                    _ => 0.8,
                },
        );
    }
}

/// The player does the travelling, so a clip's own is taken out.
fn in_place(
    motion: Motion,
    seconds: f64,
    mut frames: Vec<Vec<JointPose>>,
    skeleton: &Skeleton,
    trunk: usize,
) -> Animation {
    let trunk_at =
        |poses: &[JointPose]| Vec3::from(place_joints(&skeleton.joints, poses.iter().copied())[trunk].translation);
    let travel = frames.pop().map_or(Vec3::ZERO, |last| trunk_at(&last) - trunk_at(&frames[0])).with_y(0.0);
    let (travel, count) = (if travel.is_finite() { travel } else { Vec3::ZERO }, frames.len() as f32);
    frames.iter_mut().enumerate().for_each(|(index, poses)| poses[ROOT].translation -= travel * index as f32 / count);
    let is_gait = matches!(motion, Motion::Walk | Motion::Run | Motion::CrouchWalk);
    Animation { cycle: if is_gait { Cycle::Stride(travel.length().into()) } else { Cycle::Seconds(seconds) }, frames }
}

fn name(motion: Motion) -> &'static str {
    ["idle", "walk", "run", "crouch", "crouch walk", "jump", "fall"][motion as usize]
}

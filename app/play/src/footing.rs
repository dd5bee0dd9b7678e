//! Bends a posed body's legs so that its feet meet stairs and slopes.
//!
//! The animations are made for level ground. Each foot is moved up or down by the height of the real ground under it, the
//! hips sink with the lower foot, and each leg is solved as two bones. The heights are smoothed over time, since a foot
//! crosses a step's edge in one frame.

use std::cell::Cell;

use boomcam_physics::StaticWorld;
use boomcam_scene::{Avatar, BodyDraw};
use glam::{Affine3A, DVec3, Quat, Vec3};

const LEGS: [[&str; 3]; 2] =
    [["leftUpperLeg", "leftLowerLeg", "leftFoot"], ["rightUpperLeg", "rightLowerLeg", "rightFoot"]];

// Lengths are in eye heights, so that a giant and a mouse stand alike.
/// How far a foot reaches up or down. Ground beyond that is a wall or a drop.
const REACH: f64 = 0.28;
/// A drop deeper than this is reached for less and less, so that the body does not squat at a ledge.
const EASY_DROP: f64 = 0.17;
/// From the ankle to the middle of the sole, and from there to the ball of the foot.
const SOLE_AHEAD: f64 = 0.03;
const HALF_SOLE: f64 = 0.035;
/// A moving foot looks this far ahead and behind, so that it rises to a step smoothly rather than in one frame.
const MOVING_SPREAD: f64 = 0.14;
const SPREAD_SAMPLES: i32 = 4;
/// The steepest slope that a foot tilts to, as a gradient.
const STEEPEST_TILT: f64 = 0.8;

/// How fast a foot follows the ground, per second.
const FOLLOW_RATE: f64 = 16.0;

/// The ground that the feet last stood on, and when. It is kept up only while the body is drawn, so that a trace or an audit
/// casts no rays for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footing(Cell<Option<(f64, [Ground; 2])>>);

/// How much of each adjustment a body gets.
pub(crate) struct Stance {
    /// The time of the pose.
    pub seconds: f64,
    /// From 0 in the air to 1 on the ground.
    pub planted: f64,
    /// From 0 at rest to 1 at a walk.
    pub moving: f64,
    /// The whole body's lean, about the point between its feet, in the model's axes.
    pub lean: Quat,
}

/// The ground under one foot.
#[derive(Clone, Copy, Debug, Default)]
struct Ground {
    /// Above the body's own floor, in the model's units.
    height: f32,
    /// The rise toward the toe, as a gradient.
    gradient: f32,
}

/// Leans the body and places its feet. With no `world`, the ground is taken to be level.
pub(crate) fn settle(
    body: &mut BodyDraw,
    avatar: &Avatar,
    stance: &Stance,
    world: Option<&StaticWorld>,
    footing: &Footing,
) {
    let bone = |name: &str| avatar.bones.iter().find(|(other, _)| *other == name).map(|&(_, joint)| joint);
    let legs = LEGS.iter().filter_map(|&[hip, knee, ankle]| Some([bone(hip)?, bone(knee)?, bone(ankle)?]));
    let (then, mut grounds) = footing.0.get().unwrap_or((f64::NEG_INFINITY, Default::default()));
    let share = 1.0 - (-FOLLOW_RATE * (stance.seconds - then)).exp() as f32;
    let mut feet: Vec<([usize; 3], Vec3, Ground)> = Vec::new();
    for (leg, ground) in legs.zip(&mut grounds) {
        let ankle = position(&body.joints, avatar, leg[2]);
        let found = world.map_or_else(Ground::default, |world| ground_under(ankle, body, stance, world));
        ground.height += (found.height - ground.height) * share;
        ground.gradient += (found.gradient - ground.gradient) * share;
        let planted = stance.planted as f32;
        feet.push((leg, ankle, Ground { height: ground.height * planted, gradient: ground.gradient * planted }));
    }
    footing.0.set(Some((stance.seconds, grounds)));
    let lowest = feet.iter().map(|(.., ground)| ground.height).reduce(f32::min).unwrap_or(0.0);
    let is_level = feet.iter().all(|(.., ground)| ground.height.abs() + ground.gradient.abs() < 1e-4);
    if is_level && stance.lean == Quat::IDENTITY {
        return;
    }
    let shift = Affine3A::from_rotation_translation(stance.lean, Vec3::Y * lowest);
    for joint in &mut body.joints {
        *joint = shift * *joint;
    }
    for (leg, ankle, ground) in feet {
        let sole_turn = Quat::from_rotation_x(ground.gradient.atan()) * stance.lean.inverse();
        reach(&mut body.joints, avatar, leg, ankle + Vec3::Y * ground.height, sole_turn);
    }
}

fn ground_under(ankle: Vec3, body: &BodyDraw, stance: &Stance, world: &StaticWorld) -> Ground {
    let under_ankle = body.world_from_model.transform_point3(ankle.with_y(0.0).as_dvec3());
    let (forward, metres_per_unit) = body.world_from_model.transform_vector3(DVec3::NEG_Z).normalize_and_length();
    let reach = REACH * body.eye_height;
    let height_at = |ahead: f64| {
        let from = under_ankle + forward * (SOLE_AHEAD + ahead) * body.eye_height + DVec3::Y * reach;
        let height = world.reach(from, DVec3::NEG_Y, 2.0 * reach).map_or(0.0, |metres| reach - metres);
        height * ((REACH + height / body.eye_height) / (REACH - EASY_DROP)).min(1.0)
    };
    let [heel, middle, toe] = [-HALF_SOLE, 0.0, HALF_SOLE].map(height_at);
    // On a slope the middle lies halfway between the heel and the toe. On a stair's edge the foot stays flat, on the step.
    let is_slope = (heel.midpoint(toe) - middle).abs() < 0.005 * body.eye_height;
    let gradient = if is_slope { (toe - heel) / (2.0 * HALF_SOLE * body.eye_height) } else { 0.0 };
    let standing = if is_slope { middle } else { heel.max(middle).max(toe) };
    let spread =
        (-SPREAD_SAMPLES..=SPREAD_SAMPLES).map(|step| MOVING_SPREAD * f64::from(step) / f64::from(SPREAD_SAMPLES));
    let passing = spread.map(height_at).sum::<f64>() / f64::from(2 * SPREAD_SAMPLES + 1);
    Ground {
        height: ((standing + (passing - standing) * stance.moving) / metres_per_unit) as f32,
        gradient: gradient.clamp(-STEEPEST_TILT, STEEPEST_TILT) as f32,
    }
}

/// Puts a leg's ankle at `target`, or as near as the leg reaches. The foot keeps its direction, turned by `sole_turn`.
fn reach(joints: &mut [Affine3A], avatar: &Avatar, leg: [usize; 3], target: Vec3, sole_turn: Quat) {
    let [hip, knee, ankle] = leg.map(|joint| position(joints, avatar, joint));
    let thigh = hip.distance(knee);
    let shin = knee.distance(ankle);
    let (way, wanted) = (target - hip).normalize_and_length();
    let length = wanted.min(thigh + shin).max((thigh - shin).abs());
    if thigh * shin * length <= 0.0 {
        return;
    }
    // The law of cosines places the knee. It keeps the way that it bent, or goes forward if the leg was straight.
    let along = (length * length + thigh * thigh - shin * shin) / (2.0 * length);
    let bend = (knee - hip).reject_from(ankle - hip) + Vec3::NEG_Z * 0.02 * thigh;
    let outward = bend.reject_from_normalized(way).normalize_or(Vec3::NEG_Z);
    let new_knee = hip + way * along + outward * (thigh * thigh - along * along).max(0.0).sqrt();
    let new_ankle = hip + way * length;

    let thigh_turn = Quat::from_rotation_arc((knee - hip) / thigh, (new_knee - hip).normalize());
    let shin_turn = Quat::from_rotation_arc(thigh_turn * (ankle - knee) / shin, (new_ankle - new_knee).normalize());
    turn_limb(joints, avatar, leg[0], hip, thigh_turn);
    turn_limb(joints, avatar, leg[1], new_knee, shin_turn);
    turn_limb(joints, avatar, leg[2], new_ankle, sole_turn * (shin_turn * thigh_turn).inverse());
}

/// Turns a joint and all that hangs from it about `pivot`.
fn turn_limb(joints: &mut [Affine3A], avatar: &Avatar, root: usize, pivot: Vec3, turn: Quat) {
    let transform = Affine3A::from_rotation_translation(turn, pivot - turn * pivot);
    for (index, joint) in joints.iter_mut().enumerate().skip(root) {
        let mut ancestors = std::iter::successors(Some(index), |&joint| avatar.joints[joint].parent);
        if ancestors.any(|ancestor| ancestor == root) {
            *joint = transform * *joint;
        }
    }
}

/// Where a joint is in the model.
pub(crate) fn position(joints: &[Affine3A], avatar: &Avatar, joint: usize) -> Vec3 {
    (joints[joint] * avatar.joints[joint].joint_from_bind.inverse()).transform_point3(Vec3::ZERO)
}

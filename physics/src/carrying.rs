//! How a moving node carries a body that stands on it.

use glam::{DAffine3, DQuat, DVec3};

use crate::capsule::Capsule;
use crate::moving_world::MovingObstacles;
use crate::obstacles::Obstacles;

/// A body that is this near a surface below, in metres, rests on it.
const RESTING_GAP: f64 = 0.03;
/// A body in the air is still carried while the node is within this many metres below it, so that it can jump on a train.
const HIGHEST_JUMP: f64 = 4.0;
/// A longer move than this in one step, in metres, is a loop starting again. It passes through whatever is between.
const LONGEST_SWEPT_MOVE: f64 = 3.0;

/// The part of a motion that turns a body, which stays upright.
pub fn yaw_of(motion: DAffine3) -> DQuat {
    let [x, _, z] = [0, 1, 2].map(|axis| motion.matrix3.col(axis));
    let turn = DQuat::from_rotation_y((z.x - x.z).atan2(x.x + z.z));
    if turn.is_finite() { turn } else { DQuat::IDENTITY }
}

/// The node that a standing `body` rests on. Where it rests on fixed ground too, what is under its middle decides.
pub(crate) fn node_underfoot(body: Capsule, fixed: Obstacles<'_>, moving: &MovingObstacles) -> Option<usize> {
    let core = Capsule { radius: body.radius - RESTING_GAP / 2.0, ..body };
    let (part, _) = moving.surfaces.sweep_parts(core, DVec3::NEG_Y, 2.0 * RESTING_GAP)?;
    let is_on_fixed_ground = fixed.sweep(body, DVec3::NEG_Y, RESTING_GAP).is_some();
    if is_on_fixed_ground { node_below(body, fixed, moving) } else { Some(moving.nodes[part]) }
}

/// The node that is straight below the middle of `body`, unless fixed ground is nearer.
pub(crate) fn node_below(body: Capsule, fixed: Obstacles<'_>, moving: &MovingObstacles) -> Option<usize> {
    let probe = Capsule::ball(body.base, RESTING_GAP);
    let (part, hit) = moving.surfaces.sweep_parts(probe, DVec3::NEG_Y, HIGHEST_JUMP)?;
    fixed.sweep(probe, DVec3::NEG_Y, hit.distance - RESTING_GAP / 10.0).is_none().then(|| moving.nodes[part])
}

/// How much of `travel` a carried body makes. A fixed wall scrapes it along.
pub(crate) fn unblocked_travel(body: Capsule, travel: DVec3, fixed: Obstacles<'_>) -> DVec3 {
    let (direction, length) = travel.normalize_and_length();
    let is_swept = length > 0.0 && length < LONGEST_SWEPT_MOVE;
    let Some((hit, _)) = is_swept.then(|| fixed.sweep(body, direction, length)).flatten() else {
        return travel;
    };
    let to_wall = direction * hit.distance;
    let (along_wall, rest) = (travel - to_wall).reject_from_normalized(hit.normal).normalize_and_length();
    to_wall + if rest > 0.0 { along_wall * fixed.travel(body.moved(to_wall), along_wall, rest) } else { DVec3::ZERO }
}

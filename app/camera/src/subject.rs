//! The pivot: the point on the body that the boom starts from, and that the camera must see.

use glam::DVec3;

use crate::arm::Ball;
use crate::input::Input;
use crate::tuning::Tuning;
use crate::world::World;

/// The pivot, with the ball that the arm sweeps from it. It sinks with a crouch.
pub(crate) fn pivot(input: &Input, tuning: &Tuning, world: &impl World) -> Ball {
    let stand_off = tuning.arm.rule.heeds_walls().then_some(tuning.arm.stand_off);
    let at_eye = Ball::fitted(input.eye.into(), stand_off, world);
    let Some(standing_height) = tuning.pivot_height else {
        return at_eye;
    };
    let eye_height = input.eye[1] - input.feet[1];
    let crouch = if input.standing_eye_height > 1e-3 { eye_height / input.standing_eye_height } else { 1.0 };
    let rise = DVec3::Y * (standing_height * crouch - eye_height);
    // The pivot is reached by a sweep from the eye, so that it never passes through a ceiling.
    Ball::fitted(at_eye.centre + rise * at_eye.clear_share(rise, world), stand_off, world)
}

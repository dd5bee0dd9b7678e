//! A pass: the player walks one way, round whatever blocks it, and the view pans slowly. With no flick in it, what goes
//! wrong is the level's doing.

use boomcam_play::script::Command;
use boomcam_play::{Frame, Play};
use glam::{DVec2, DVec3, FloatExt};

use super::Driver;
use crate::peers::{back, turn_between};
use crate::walk::Plan;

pub(super) const SECONDS: f64 = 2.5;
/// The view starts up to this many degrees to one side of the way, and pans at up to this many degrees a second.
const WIDEST_GLANCE: f64 = 75.0;
const FASTEST_PAN: f64 = 40.0;
/// The share of passes in which the player walks towards the camera.
const BACKWARDS: f64 = 0.2;
/// The pitch is the audit's, plus a number of degrees in this range.
const PITCH_CHANGES: [f64; 2] = [-16.0, 4.0];
/// The body tries these turns from its heading, in order, until it finds this many metres clear.
const DETOURS: [f64; 9] = [0.0, 30.0, -30.0, 60.0, 90.0, -60.0, -90.0, 130.0, -130.0];
const CLEAR_METRES: f64 = 1.1;
/// How fast the body's way can turn, and how fast the view follows it, in degrees a second.
const BODY_TURN: f64 = 300.0;
const VIEW_TURN: f64 = 50.0;

/// Seven numbers from 0 to 1 for the pass of this number. Any run of passes covers their range evenly, which random
/// numbers would not: each is a multiple of the square root of a prime, a Kronecker sequence.
pub(crate) fn spread(number: u32) -> [f64; 7] {
    [2.0_f64, 3.0, 7.0, 11.0, 13.0, 19.0, 29.0].map(|prime| (0.5 + f64::from(number) * prime.sqrt()).fract())
}

pub(super) struct Pass {
    heading: f64,
    glance: f64,
    pan: f64,
    pitch: f64,
    /// How far the body's way is from its heading, and how much of that the view has followed.
    detour: f64,
    followed: f64,
}

impl Pass {
    /// The plan's yaw is the heading.
    pub fn new(plan: &Plan, pitch: f64) -> Self {
        let [.., facing, glance, pan, tilt] = spread(plan.seed);
        let about_turn = if facing < BACKWARDS { 180.0 } else { 0.0 };
        Self {
            heading: plan.yaw,
            glance: about_turn + (2.0 * glance - 1.0) * WIDEST_GLANCE,
            pan: (2.0 * pan - 1.0) * FASTEST_PAN,
            pitch: pitch + PITCH_CHANGES[0].lerp(PITCH_CHANGES[1], tilt),
            detour: 0.0,
            followed: 0.0,
        }
    }
}

impl Driver for Pass {
    fn opening_aim(&self) -> Option<DVec2> {
        Some(DVec2::new(turn_between(0.0, self.heading + self.glance), self.pitch))
    }

    fn drive(&mut self, play: &Play, last: &Frame, _: f64, dt: f64) -> Vec<Command> {
        let chest = last.feet + DVec3::Y * 1.2;
        let is_open =
            |detour: &f64| play.level().world.reach(chest, -back(self.heading + detour, 0.0), CLEAR_METRES).is_none();
        // It keeps to the side that it has taken, or it would dither before a wall.
        let side = self.detour.signum();
        let wanted = DETOURS.iter().map(|detour| detour * side).find(is_open).unwrap_or(self.detour);
        self.detour += (wanted - self.detour).clamp(-BODY_TURN * dt, BODY_TURN * dt);
        let follow = (self.detour - self.followed).clamp(-VIEW_TURN, VIEW_TURN);
        self.followed += follow * dt;
        let (sin, cos) = (last.move_yaw - self.heading - self.detour).to_radians().sin_cos();
        vec![Command::Turn(DVec2::X * (self.pan + follow)), Command::Move(DVec2::new(sin, cos))]
    }
}

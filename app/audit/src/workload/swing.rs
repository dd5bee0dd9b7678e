//! The `swing` workload: the player walks and steers round walls, while the view swings from side to side.

use std::f64::consts::TAU;

use boomcam_play::script::Command;
use boomcam_play::{Frame, Play};
use fastrand::Rng;
use glam::{DVec2, DVec3};

use super::Driver;
use crate::peers::back;

const SWING_DEGREES: f64 = 25.0;
const SWING_SECONDS: f64 = 2.5;
/// It steers from what lies within this many metres, at up to this many degrees a second, which it takes up at this rate.
const WARY_METRES: f64 = 2.5;
const SHARPEST_TURN: f64 = 150.0;
const STEERING_RATE: f64 = 8.0;

pub(super) struct Swing {
    phase: f64,
    /// The way's, in degrees a second.
    turn: f64,
    /// The side that it has chosen to pass a wall on, or 0 in the open.
    side: f64,
}

impl Swing {
    pub fn new(mut random: Rng) -> Self {
        Self { phase: random.f64() * TAU, turn: 0.0, side: 0.0 }
    }
}

impl Driver for Swing {
    fn drive(&mut self, play: &Play, last: &Frame, time: f64, dt: f64) -> Vec<Command> {
        let swing = |time: f64| SWING_DEGREES * (self.phase + TAU * time / SWING_SECONDS).sin();
        let way = play.camera().aim()[0] - swing(time);
        let world = &play.level().world;
        let waist = last.feet + DVec3::Y * 0.9;
        let room = |degrees: f64| {
            let ahead = -back(way + degrees, 0.0);
            let clear = world.reach(waist, ahead, 2.0 * WARY_METRES).unwrap_or(2.0 * WARY_METRES);
            // The level's edge is a wall too.
            let is_edge = clear > 1.5 && world.reach(waist + ahead * 1.5, DVec3::NEG_Y, 6.0).is_none();
            if is_edge { 0.5 } else { clear }
        };
        let urgency = 1.0 - [0.0, 20.0, -20.0].map(room).into_iter().fold(WARY_METRES, f64::min) / WARY_METRES;
        self.side = match self.side {
            _ if urgency == 0.0 => 0.0,
            0.0 => (room(30.0) + room(70.0) - room(-30.0) - room(-70.0)).signum(),
            side => side,
        };
        let wanted = self.side * SHARPEST_TURN * (2.0 * urgency).min(1.0);
        self.turn = wanted + (self.turn - wanted) * (-STEERING_RATE * dt).exp();
        let (sin, cos) = swing(time + dt).to_radians().sin_cos();
        vec![
            Command::Turn(DVec2::X * (self.turn + (swing(time + dt) - swing(time)) / dt)),
            Command::Move(DVec2::new(sin, cos)),
        ]
    }
}

//! What the player does on a walk. Neither workload looks at the camera, so every policy gets the same walks.

use std::f64::consts::TAU;

use boomcam_play::input::Action;
use boomcam_play::script::{Command, KeyMotion};
use boomcam_play::{Frame, Play};
use fastrand::Rng;
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::peers::back;
use crate::walk::Plan;

const SWING_DEGREES: f64 = 25.0;
const SWING_SECONDS: f64 = 2.5;
/// It steers from what lies within this many metres, at up to this many degrees a second, which it takes up at this rate.
const WARY_METRES: f64 = 2.5;
const SHARPEST_TURN: f64 = 150.0;
const STEERING_RATE: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    /// Walks, steering round walls, while the view swings from side to side.
    Swing,
    /// Random moves, flicks and jumps that never read the map.
    Play,
}

impl Workload {
    pub const ALL: [Self; 2] = [Self::Swing, Self::Play];

    pub fn name(self) -> &'static str {
        ["swing", "play"][self as usize]
    }
}

pub(crate) trait Driver {
    /// The input for the frame that runs from `time` for `dt`, after `last`.
    fn drive(&mut self, play: &Play, last: &Frame, time: f64, dt: f64) -> Vec<Command>;
}

pub(crate) fn driver(plan: &Plan, pitch: f64) -> Box<dyn Driver> {
    let mut random = Rng::with_seed(plan.seed.into());
    match plan.workload {
        Workload::Swing => Box::new(Swing { phase: random.f64() * TAU, turn: 0.0, side: 0.0 }),
        Workload::Play => Box::new(Erratic::new(random, pitch)),
    }
}

struct Swing {
    phase: f64,
    /// The way's, in degrees a second.
    turn: f64,
    /// The side that it has chosen to pass a wall on, or 0 in the open.
    side: f64,
}

impl Driver for Swing {
    fn drive(&mut self, play: &Play, last: &Frame, time: f64, dt: f64) -> Vec<Command> {
        let swing = |time: f64| SWING_DEGREES * (self.phase + TAU * time / SWING_SECONDS).sin();
        let (way, world) = (play.camera().aim()[0] - swing(time), &play.level().world);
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

struct Flick {
    start: f64,
    seconds: f64,
    degrees: DVec2,
}

/// Each kind of input draws from its own stream, so a walk is the same at any frame rate.
struct Erratic {
    streams: [Rng; 3],
    next_move: f64,
    next_jump: f64,
    drift: f64,
    flick: Flick,
    pitch: f64,
}

fn between(random: &mut Rng, least: f64, most: f64) -> f64 {
    least + (most - least) * random.f64()
}

fn either_way(random: &mut Rng) -> f64 {
    if random.bool() { 1.0 } else { -1.0 }
}

impl Erratic {
    fn new(mut random: Rng, pitch: f64) -> Self {
        let (streams, flick) =
            ([(); 3].map(|()| random.fork()), Flick { start: 0.0, seconds: 1.0, degrees: DVec2::ZERO });
        let mut erratic =
            Self { streams, next_move: 0.0, next_jump: between(&mut random, 2.0, 4.0), drift: 0.0, flick, pitch };
        erratic.draw_flick();
        erratic
    }

    fn draw_flick(&mut self) {
        let random = &mut self.streams[0];
        let (start, seconds) = (self.flick.start + between(random, 1.0, 3.0), between(random, 0.1, 0.3));
        let (yaw, pitch) = (either_way(random) * between(random, 60.0, 180.0), between(random, -50.0, 0.0));
        self.flick =
            Flick { start, seconds, degrees: DVec2::new(yaw, pitch - std::mem::replace(&mut self.pitch, pitch)) };
    }
}

impl Driver for Erratic {
    fn drive(&mut self, play: &Play, _: &Frame, time: f64, dt: f64) -> Vec<Command> {
        let mut commands = Vec::new();
        if time >= self.next_move {
            let random = &mut self.streams[1];
            let (stick, sprints) = match random.u32(..100) {
                ..30 => (DVec2::Y, false),
                30..50 => (DVec2::Y, true),
                50..70 => (DVec2::X * either_way(random), false),
                70..85 => (DVec2::NEG_Y, false),
                _ => (DVec2::ZERO, false),
            };
            self.drift = between(random, -45.0, 45.0) * stick.length();
            self.next_move += between(random, 0.4, 1.2);
            let motion = if sprints { KeyMotion::Down } else { KeyMotion::Up };
            commands.extend(
                play.keymap()
                    .keys(Action::Sprint)
                    .take(1)
                    .map(|key| Command::Key(key, motion))
                    .chain([Command::Move(stick)]),
            );
        }
        if time >= self.next_jump {
            self.next_jump += between(&mut self.streams[2], 2.0, 4.0);
            commands.push(Command::Action(Action::Jump));
        }
        let Flick { start, seconds, degrees } = self.flick;
        let done = |time: f64| glam::FloatExt::smoothstep(time, start, start + seconds);
        commands.push(Command::Turn(DVec2::X * self.drift + degrees * (done(time + dt) - done(time)) / dt));
        if time + dt >= start + seconds {
            self.draw_flick();
        }
        commands
    }
}

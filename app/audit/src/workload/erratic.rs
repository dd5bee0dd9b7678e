//! The `play` workload: random moves, flicks and jumps that never read the map.

use boomcam_play::input::Action;
use boomcam_play::script::{Command, KeyMotion};
use boomcam_play::{Frame, Play};
use fastrand::Rng;
use glam::DVec2;

use super::Driver;

struct Flick {
    start: f64,
    seconds: f64,
    degrees: DVec2,
}

/// Each kind of input draws from its own stream, so a walk is the same at any frame rate.
pub(super) struct Erratic {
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
    pub fn new(mut random: Rng, pitch: f64) -> Self {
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

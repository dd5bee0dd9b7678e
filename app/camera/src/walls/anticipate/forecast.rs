//! Where the boom is going, from how it has been moving, and the walls that it will meet there.

use glam::{DVec2, DVec3};

use super::Outlook;
use super::poles::Poles;
use crate::aim::forward;
use crate::ease::wrap_degrees;
use crate::pitch::STEEPEST_DEGREES;
use crate::walls::Boom;
use crate::world::{Probe, World};

/// How many moments are tried. They crowd toward the present by this power, and span this many degrees of turn at most.
const MOMENTS: usize = 10;
const CROWDING: f64 = 1.6;
const WIDEST_ARC: f64 = 150.0;
/// A small turn is a correction of aim rather than the start of a flick, so the forecast turns no farther than this many
/// times what was turned in about this many seconds.
const TURN_TO_COME: f64 = 4.0;
const SWEPT_SECONDS: f64 = 0.3;
/// A turn of more than one frame that is faster than this is a flick, and the excess is carried on for this many seconds.
const FLICK: (f64, f64) = (200.0, 0.8);
/// A fall gathers speed, so it is taken as this much faster.
const FALLING: f64 = 1.5;
/// The share of the pace that a deadline asks for that is allowed beyond the briskest. Peeking makes up the rest.
const HASTE: f64 = 0.7;
/// How far short of a wall the lens and the eye are put, in metres.
const MARGIN: f64 = 0.3;
/// A lens that peeks can stay behind a corner for a while, so a deadline is put off by this factor.
const GRACE: f64 = 1.5;
/// The metres of doubt in each second of forecast, beyond this many seconds.
const DOUBT: (f64, f64) = (3.0, 0.2);
/// A deadline that is nearer than this many seconds is taken as this near, so that the acceleration stays finite.
const SOONEST: f64 = 0.08;
/// The time constants of the velocity, the turn and the turn's change.
const SMOOTHING: [f64; 3] = [0.05, 0.01, 0.015];
/// At a slow walk it also looks this many metres on, so that it does not go out into a gap between piers.
const STRIDES: [f64; 2] = [0.6, 1.2];
/// Slower than these, in metres and degrees a second, is still.
const STILL: (f64, f64) = (0.02, 0.2);

/// The boom must be no longer than `distance` after `seconds`.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub distance: f64,
    seconds: f64,
    /// How much of the move is put off, since a forecast may be wrong.
    doubt: f64,
}

impl Deadline {
    /// The speed inward that it may ask for.
    pub fn pace(&self, distance: f64, elapsed: f64) -> f64 {
        HASTE * (distance - self.distance - self.doubt) / (self.seconds - elapsed).max(SOONEST / 2.0)
    }

    /// How the smoothest path that comes to rest there on time begins.
    pub fn acceleration(&self, distance: f64, speed: f64, elapsed: f64) -> f64 {
        let left = (self.seconds - elapsed).max(SOONEST);
        (6.0 * (self.distance + self.doubt - distance) / left - 4.0 * speed) / left
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    /// The eye, and the yaw and pitch.
    last: Option<(DVec3, DVec2)>,
    velocity: DVec3,
    /// In degrees a second, and its own rate of change.
    turn: DVec2,
    turn_change: DVec2,
    /// The degrees lately turned, before this frame and in it.
    swept: (f64, f64),
    pub seconds_still: f64,
}

impl Motion {
    pub fn observe(&mut self, boom: &Boom, dt: f64) {
        let aim = DVec2::new(boom.back.x.atan2(boom.back.z), -boom.back.y.clamp(-1.0, 1.0).asin()).map(f64::to_degrees);
        let Some((eye, last_aim)) = self.last.replace((boom.eye, aim)).filter(|_| dt > 1e-6) else { return };
        let velocity = ((boom.eye - eye) / dt).clamp_length_max(50.0);
        let turn = (DVec2::new(wrap_degrees(aim.x - last_aim.x), aim.y - last_aim.y) / dt).clamp_length_max(3000.0);
        let is_still = velocity.length() < STILL.0 && turn.length() < STILL.1;
        self.seconds_still = if is_still { self.seconds_still + dt } else { 0.0 };
        self.swept = ((self.swept.0 + self.swept.1) * (-dt / SWEPT_SECONDS).exp(), turn.length() * dt);
        // A mouse reports in lumps, and a stair is a jolt.
        let share = |seconds: f64| -(-dt / seconds).exp_m1();
        self.velocity = self.velocity.lerp(velocity, share(SMOOTHING[0]));
        let change = (turn - self.turn) * share(SMOOTHING[1]);
        self.turn += change;
        self.turn_change = self.turn_change.lerp(change / dt, share(SMOOTHING[2]));
    }

    pub fn forecast(
        &self,
        outlook: &Outlook,
        poles: &Poles,
        world: &impl World,
        horizon: f64,
    ) -> [Deadline; MOMENTS + STRIDES.len()] {
        let boom = &outlook.boom;
        let mut deadlines = [Deadline { distance: boom.length, seconds: horizon, doubt: 0.0 }; MOMENTS + STRIDES.len()];
        let Some((_, aim)) = self.last.filter(|_| self.seconds_still < 0.15 && boom.length > 0.0) else {
            return deadlines;
        };
        let (way, speed) = (self.velocity * DVec3::new(1.0, if self.velocity.y < 0.0 { FALLING } else { 1.0 }, 1.0))
            .normalize_and_length();
        let reach = (speed * horizon).max(STRIDES[1]);
        // The body will stop at a wall, so the eye is not carried through one.
        let reach = world.cast(boom.eye, way, reach + MARGIN, 0.0).map_or(reach, |wall| (wall - MARGIN).max(0.0));
        let length_at = |metres: f64, turned: DVec2| {
            let pitch = (aim.y + turned.y).min(outlook.highest_pitch.max(aim.y)).max(-STEEPEST_DEGREES);
            let ahead =
                Boom { eye: boom.eye + way * metres.min(reach), back: -forward(aim.x + turned.x, pitch), ..*boom };
            poles.ray(&ahead, MARGIN, world)
        };

        let is_flick = self.swept.0 > 0.1 * self.swept.1;
        let haste = if is_flick { (self.turn.length() - FLICK.0).max(0.0) * FLICK.1 } else { 0.0 };
        let arc = (TURN_TO_COME * self.swept.0 + haste).min(WIDEST_ARC);
        // A turn that is cut short says nothing of the walk, which is followed to the horizon all the same.
        let span = if arc < WIDEST_ARC / 3.0 { horizon } else { self.seconds_to_turn(arc).min(horizon) };
        let mut earlier = 0.0;
        for (moment, deadline) in deadlines.iter_mut().take(MOMENTS).enumerate() {
            let seconds = span * ((moment + 1) as f64 / MOMENTS as f64).powf(CROWDING);
            let distance = length_at(speed * seconds, self.turned(seconds).clamp_length_max(arc));
            // The wall comes at some time since the moment before.
            *deadline = Deadline { distance, seconds: earlier * GRACE, doubt: DOUBT.0 * (seconds - DOUBT.1).max(0.0) };
            earlier = seconds;
        }
        for (metres, deadline) in STRIDES.into_iter().zip(&mut deadlines[MOMENTS..]) {
            if speed > 0.3 && speed * span < metres {
                *deadline = Deadline { distance: length_at(metres, DVec2::ZERO), seconds: horizon, doubt: boom.length };
            }
        }
        deadlines
    }

    /// A turn that is slowing stops, rather than coming back.
    fn turned(&self, seconds: f64) -> DVec2 {
        DVec2::from([0, 1].map(|axis| {
            let (turn, change) = (self.turn[axis], self.turn_change[axis]);
            let change = trusted(turn, change);
            let seconds = if turn * change < 0.0 { seconds.min(-turn / change) } else { seconds };
            seconds * (turn + change * seconds / 2.0)
        }))
    }

    /// No flick goes on for ever, so the forecast ends once it has turned this far.
    fn seconds_to_turn(&self, degrees: f64) -> f64 {
        let (turn, change) = (self.turn.x.abs(), self.turn_change.x * self.turn.x.signum());
        let change = trusted(turn, change);
        let square = turn * turn + 2.0 * change * degrees;
        if square > 0.0 { 2.0 * degrees / (turn + square.sqrt()) } else { f64::INFINITY }
    }
}

/// A turn that is slowing ends sooner than its rate of change says, and one that is quickening soon stops doing so.
fn trusted(turn: f64, change: f64) -> f64 {
    change * if turn * change < 0.0 { 2.0 } else { 0.7 }
}

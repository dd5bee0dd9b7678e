//! The `anticipate` rule. It carries the present motion on, and finds how long the boom may be at each of several
//! moments ahead. Then it takes the gentlest acceleration that meets them all, so it is already in when the wall comes.

mod forecast;
mod poles;

use forecast::{Deadline, Motion};
use poles::Poles;

use super::{Boom, NearPlane};
use crate::settings::Collision;
use crate::world::World;

/// The spring is stepped this finely, so that the frame rate does not change it. A frame that needs more steps ends at rest.
const STEP_SECONDS: f64 = 1.0 / 240.0;
const MOST_STEPS: f64 = 240.0;
/// Within this of where it should be, in metres, a camera that is all but still has arrived.
const ARRIVED: f64 = 1e-3;

/// The spring's rate toward a resting place nearer in. Nothing is at stake then, so it is slow.
const SETTLING_RATE: f64 = 6.0;
/// A boom that shortens faster than this many of its lengths a second is seen as cut. A short one counts as 6 m.
const BRISKEST: f64 = 4.8;
/// It goes out for a gain of this many metres, once that has been there for this long, or when all has been still for this long.
const WORTHWHILE: f64 = 0.7;
const CLEAR_SECONDS: f64 = 0.08;
const STILL_SECONDS: f64 = 0.2;

/// How many places beyond a pole are tried, and how far apart.
const HOPS: (u8, f64) = (30, 0.1);

/// What the rule is asked each frame.
pub(crate) struct Outlook {
    pub boom: Boom,
    /// The ball that sets the distance at rest, and how far along the boom it starts.
    pub radius: f64,
    pub start_back: f64,
    pub highest_pitch: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Anticipate {
    motion: Motion,
    /// The last frame's distance and the boom's whole length. `None` on a fresh start.
    last: Option<(f64, f64)>,
    speed: f64,
    is_releasing: bool,
    seconds_clear: f64,
}

impl Anticipate {
    /// The distance that it would rest at.
    pub fn rest(outlook: &Outlook, world: &impl World, settings: &Collision) -> f64 {
        Poles::survey(outlook, settings.pole_width, world).0
    }

    /// The next distance, which keeps the promise.
    pub fn next(
        &mut self,
        outlook: &Outlook,
        near: NearPlane,
        world: &impl World,
        settings: &Collision,
        dt: f64,
    ) -> f64 {
        let (boom, (wanted, goal)) = (&outlook.boom, self.wanted(outlook, world, settings, dt));
        let guarded = near.guard(wanted, boom, world);
        // On its way out it hops over a pole that is right on the line.
        let mut beyond =
            (1..=HOPS.0).map(|hop| wanted + HOPS.1 * f64::from(hop)).take_while(|&at| guarded < wanted && at <= goal);
        beyond.find(|&at| near.keeps_promise(boom.at(at), boom.eye, world)).unwrap_or(guarded)
    }

    /// Where it wants to be now, and where it is heading.
    fn wanted(&mut self, outlook: &Outlook, world: &impl World, settings: &Collision, dt: f64) -> (f64, f64) {
        let length = outlook.boom.length;
        self.motion.observe(&outlook.boom, dt);
        let (rest, poles) = Poles::survey(outlook, settings.pole_width, world);
        let Some((distance, last_length)) = self.last else { return (rest, rest) };
        let deadlines = self.motion.forecast(outlook, &poles, world, settings.look_ahead_seconds);
        let ceiling = deadlines.iter().map(|deadline| deadline.distance).fold(rest, f64::min);
        if distance >= last_length && ceiling >= length || dt > STEP_SECONDS * MOST_STEPS {
            self.speed = 0.0;
            return (ceiling, ceiling);
        }

        let goal = self.goal(distance, rest, ceiling, length, dt);
        // It hurries once all is still, so that it does not creep.
        let hurry = 1.0 + 6.0 * (self.motion.seconds_still - STILL_SECONDS).clamp(0.0, 1.0);
        let rate = (if goal < distance { SETTLING_RATE } else { settings.return_rate } * hurry).min(0.5 / STEP_SECONDS);
        let steps = (dt / STEP_SECONDS).round().max(1.0);
        let mut next = distance;
        for step in 0..steps as u32 {
            let needed = |deadline: &Deadline| deadline.acceleration(next, self.speed, f64::from(step) * dt / steps);
            let spring = rate * (rate * (goal - next) - 2.0 * self.speed);
            let acceleration =
                deadlines.iter().filter(|deadline| deadline.distance < length).map(needed).fold(spring, f64::min);
            // It passes the briskest pace only where it would otherwise be late.
            let pace = deadlines
                .iter()
                .map(|deadline| deadline.pace(next, f64::from(step) * dt / steps))
                .fold(BRISKEST * length.max(6.0), f64::max);
            self.speed = (self.speed + acceleration * dt / steps).max((-pace).min(self.speed));
            next += self.speed * dt / steps;
        }
        let next = next.min(distance.max(goal)).max(distance.min(ceiling));
        (if (next - goal).abs() < ARRIVED && self.speed.abs() < 10.0 * ARRIVED { goal } else { next.min(length) }, goal)
    }

    /// Tells it where the lens ended up, after the guard.
    pub fn stand(&mut self, distance: f64, length: f64) {
        if self.last.is_some_and(|(last, _)| (distance - last) * self.speed <= 0.0 && distance != last) {
            self.speed = 0.0;
        }
        self.last = Some((distance, length));
    }

    /// It goes out only for a gain worth the move, and only as far as the walls ahead allow.
    fn goal(&mut self, distance: f64, rest: f64, ceiling: f64, length: f64, dt: f64) -> f64 {
        let is_worth_it = ceiling > distance + WORTHWHILE || ceiling >= length;
        self.seconds_clear = if is_worth_it { self.seconds_clear + dt } else { 0.0 };
        let is_due = is_worth_it && self.seconds_clear >= CLEAR_SECONDS || self.motion.seconds_still > STILL_SECONDS;
        self.is_releasing = ceiling > distance + if is_due { 0.0 } else { 0.02 } && (self.is_releasing || is_due);
        if self.is_releasing { ceiling } else { rest.min(distance) }
    }
}

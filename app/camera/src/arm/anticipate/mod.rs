//! The `anticipate` rule, which moves the camera before a wall arrives.
//!
//! The *resting length* is where the arm would end up if all stood still: a [`stand_off`] short of the wall, looking past
//! slim [`poles`]. Under this rule the camera *peeks*, which is to say that it may stay behind a corner for as long as it
//! sees part of the body. Each frame has five steps.
//!
//! 1. [`motion`] estimates how the pivot is moving, and [`stroke`] how much farther the hand will turn the aim.
//! 2. [`forecast`] carries that motion on, and casts the boom at several moments ahead. Each wall that it finds is a
//!    [`deadline`]: the boom must be no longer than `L` after `T` seconds. `L` is eased for a far moment, which is in
//!    doubt, and `T` is stretched for the time that peeking gains. Neither is done for what the game says will happen:
//!    a moving obstacle, or a move of the body's.
//! 3. A *goal* is chosen. It is the resting length if that is shorter than the boom is now. It is longer only once
//!    there has been room for a worthwhile gain for a moment, and never beyond a deadline, so the camera does not pump.
//! 4. A critically damped spring pulls the length `x`, with speed `v`, toward the goal. Each deadline also asks for the
//!    acceleration with which the smoothest path that comes to rest at `L` on time begins: `6 (L - x) / T² - 4 v / T`.
//!    The most inward of these accelerations wins. The speed is kept to a brisk one unless a deadline needs more.
//! 5. A forecast knows only the past, so a wall can still arrive unannounced. The near plane then cuts the boom. On its
//!    way out, the camera hops over a pole that is right on the boom.

mod deadline;
mod forecast;
mod motion;
mod poles;
mod stand_off;
mod stroke;

use forecast::Forecast;
use motion::Motion;
use poles::Poles;

use super::{ArmTuning, BoomQuery};
use crate::world::World;

/// The spring is stepped this finely, so that the frame rate does not change it.
const STEP_SECONDS: f64 = 1.0 / 240.0;
/// A frame that is longer than this ends at rest.
const LONGEST_FRAME_SECONDS: f64 = 1.0;
/// Lengths and speeds that differ by less than this are equal. Otherwise rounding would make choices, and the same walk
/// would go differently on a moving platform.
const ROUNDING: f64 = 1e-8;
/// A camera that is this near its goal, in metres, and this slow, in metres a second, has arrived.
const ARRIVED_METRES: f64 = 1e-3;
const ARRIVED_SPEED: f64 = 1e-2;

/// The spring's rate toward a goal nearer in, in 1/s. Nothing is at stake then, so it is unhurried.
const SETTLING_RATE: f64 = 7.5;
/// Once all is still the spring's rate grows by this many times itself over a second, so that the camera does not creep.
const HURRY_WHEN_STILL: f64 = 6.0;
/// On its way in, the camera may go this many metres past a deadline while it brakes.
const BRAKING_METRES: f64 = 0.35;
/// A boom that shortens faster than this many of its lengths a second looks like a cut.
const BRISK_LENGTHS_A_SECOND: f64 = 4.1;
/// For that purpose a shorter boom counts as this long, in metres.
const BRISK_LEAST_LENGTH: f64 = 6.0;

/// The camera goes back out for a gain of this many metres, once there has been room for it for this many seconds.
const WORTHWHILE_GAIN: f64 = 0.2;
const ROOM_SECONDS: f64 = 0.085;
/// If a wall has lately ended a move outward, more such walls may follow, as joists do. The gain must then be larger by
/// this many metres, until the player changes course.
const WARY_GAIN: f64 = 1.0;
/// For this many seconds after it has left a wall, it does not go out past one that a small turn would bring back.
const CAUTIOUS_SECONDS: f64 = 1.2;
/// The camera goes back out for any gain once the pivot and the aim have been still for this long.
const STILL_SECONDS: f64 = 0.2;
/// A move outward ends this near its goal, in metres, unless a new one is due.
const RELEASE_ENDS_WITHIN: f64 = 0.02;

/// On its way out the camera hops over a pole that is right on the boom. So many places are tried, so far apart.
const HOP_STEPS: u8 = 30;
const HOP_STEP_METRES: f64 = 0.1;

/// The length at which the arm would come to rest.
pub(super) fn resting_length(query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> f64 {
    let by_walls = Poles::new(query, tuning).resting_length(query, tuning, &query.near.sight_blockers(world));
    // A large near plane needs more room than the stand-off gives, and the place may be inside a pane of glass.
    query.near.longest_safe(by_walls, &query.boom, world)
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct LastLengths {
    arm: f64,
    boom: f64,
    stretch: f64,
}

/// Where the arm wants to be in this frame, and where it is heading.
struct Plan {
    length: f64,
    goal: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Anticipate {
    motion: Motion,
    /// `None` on a fresh start.
    last: Option<LastLengths>,
    /// In metres a second. Positive is outward.
    speed: f64,
    is_releasing: bool,
    seconds_with_room: f64,
    seconds_since_wall: f64,
    /// From 0 to 1: how much of `WARY_GAIN` is left.
    wariness: f64,
}

impl Anticipate {
    /// The arm's length in this frame, which keeps the promise.
    pub fn next_length(&mut self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World, dt: f64) -> f64 {
        let BoomQuery { boom, near, .. } = query;
        if let Some(last) = &mut self.last {
            // Lag stretches a shortened boom as it does a whole one.
            let growth = query.stretch / last.stretch;
            *last = LastLengths { arm: last.arm * growth, boom: last.boom * growth, stretch: query.stretch };
        }
        let plan = self.plan(query, tuning, world, dt);
        let safe = near.safe_step(self.last.map(|last| last.arm), plan.length, boom, world);
        if safe >= plan.length {
            return safe;
        }
        (1..=HOP_STEPS)
            .map(|step| plan.length + HOP_STEP_METRES * f64::from(step))
            .take_while(|&beyond| beyond <= plan.goal)
            .find(|&beyond| near.keeps_promise(boom.at(beyond), boom.pivot, world))
            .unwrap_or(safe)
    }

    /// Takes note of where the camera ended up. If something moved it against the spring, the spring stops.
    pub fn record_length(&mut self, arm: f64, query: &BoomQuery) {
        if self.last.is_some_and(|last| (arm - last.arm) * self.speed <= 0.0 && (arm - last.arm).abs() > ROUNDING) {
            self.speed = 0.0;
        }
        self.last = Some(LastLengths { arm, boom: query.boom.length, stretch: query.stretch });
    }

    fn plan(&mut self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World, dt: f64) -> Plan {
        let whole = query.boom.length;
        self.motion.observe(query, dt);
        let resting = resting_length(query, tuning, world);
        let Some(last) = self.last else {
            return Plan { length: resting, goal: resting };
        };

        let is_retracted = last.arm < last.boom - ROUNDING;
        let is_at_wall = self.speed < -ROUNDING || resting < whole.min(last.arm + WORTHWHILE_GAIN);
        self.seconds_since_wall = if is_at_wall { 0.0 } else { self.seconds_since_wall + dt };
        let feels_sides = is_retracted && self.seconds_since_wall < CAUTIOUS_SECONDS;
        let forecast = Forecast::new(&self.motion, query, tuning, feels_sides, &query.near.sight_blockers(world));
        let longest_ahead = forecast.longest.min(forecast.longest_felt).min(resting);
        // In the open the arm follows the zoom exactly.
        let is_in_the_open = !is_retracted && longest_ahead >= whole;
        if is_in_the_open || dt > LONGEST_FRAME_SECONDS {
            self.speed = 0.0;
            return Plan { length: longest_ahead, goal: longest_ahead };
        }

        let goal = self.choose_goal(last.arm, resting, longest_ahead, whole, dt);
        let sprung = self.run_spring(last.arm, goal, &forecast, whole, tuning, dt);
        // It overshoots neither the goal on its way out, nor the nearest wall on its way in. Where the feelers have found
        // a nearer wall, it may use a little of that room to brake in.
        let nearest = longest_ahead.max(forecast.longest.min(resting) - BRAKING_METRES);
        let length = sprung.min(last.arm.max(goal)).max(last.arm.min(nearest));
        let has_arrived = (length - goal).abs() < ARRIVED_METRES && self.speed.abs() < ARRIVED_SPEED;
        Plan { length: if has_arrived { goal } else { length.min(whole) }, goal }
    }

    fn choose_goal(&mut self, length: f64, resting: f64, longest_ahead: f64, whole: f64, dt: f64) -> f64 {
        let was_releasing = self.is_releasing;
        let is_worthwhile =
            longest_ahead > length + WORTHWHILE_GAIN + self.wariness * WARY_GAIN || longest_ahead >= whole;
        self.seconds_with_room = if is_worthwhile { self.seconds_with_room + dt } else { 0.0 };
        let is_due = self.seconds_with_room >= ROOM_SECONDS || self.motion.seconds_still > STILL_SECONDS;
        self.is_releasing = if is_due {
            longest_ahead > length + ROUNDING
        } else {
            self.is_releasing && longest_ahead > length + RELEASE_ENDS_WITHIN
        };
        let is_cut_short = was_releasing && longest_ahead < length - ROUNDING;
        self.wariness = if is_cut_short { 1.0 } else { self.wariness * (-self.motion.course_change).exp() };
        if self.is_releasing { longest_ahead } else { resting.min(length) }
    }

    fn run_spring(
        &mut self,
        start: f64,
        goal: f64,
        forecast: &Forecast,
        whole: f64,
        tuning: &ArmTuning,
        dt: f64,
    ) -> f64 {
        let seconds_still = if forecast.has_obstacle { 0.0 } else { self.motion.seconds_still };
        let hurry = 1.0 + HURRY_WHEN_STILL * (seconds_still - STILL_SECONDS).clamp(0.0, 1.0);
        let unhurried_rate = if goal < start { SETTLING_RATE } else { tuning.return_rate };
        // A stiffer spring than this would be unstable at this step.
        let rate = (unhurried_rate * hurry).min(0.5 / STEP_SECONDS);
        let brisk_speed = BRISK_LENGTHS_A_SECOND * whole.max(BRISK_LEAST_LENGTH);

        let steps = (dt / STEP_SECONDS).round().max(1.0);
        let mut length = start;
        for step in 0..steps as u32 {
            let elapsed = f64::from(step) * dt / steps;
            let mut acceleration = rate * (rate * (goal - length) - 2.0 * self.speed);
            // The camera goes faster than is brisk only where it would otherwise be late.
            let mut top_speed = brisk_speed;
            for deadline in forecast.deadlines.iter().flatten() {
                acceleration = acceleration.min(deadline.acceleration(length, self.speed, elapsed));
                top_speed = top_speed.max(deadline.speed_needed(length, elapsed));
            }
            self.speed = (self.speed + acceleration * dt / steps).max((-top_speed).min(self.speed));
            length += self.speed * dt / steps;
        }
        length
    }
}

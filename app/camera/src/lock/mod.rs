//! Lock-on: keeps the body and a target in the picture together.
//!
//! [`goal`] says where the camera would rest. The aim follows that on a critically damped spring with a top speed, and so
//! does the framing, which is an extra distance and offset. So a new target, or none, needs no blend of its own.

mod fit;
mod goal;
mod target;

use glam::{DVec2, DVec3};
use goal::Goal;
pub use target::Target;
pub(crate) use target::next_target;

use crate::aim::{Aim, angles_of};
use crate::ease::{CLOCK_ROUNDING, LANDED, ease, wrap_degrees};
use crate::input::Input;
use crate::settings::LockOn;
use crate::tuning::Tuning;
use crate::world::World;

/// The aim's spring is stepped this finely, so that the frame rate does not change it.
const STEP_SECONDS: f64 = 1.0 / 240.0;
/// A frame that is longer than this ends at rest.
const LONGEST_FRAME_SECONDS: f64 = 2.0;
/// The framing's spring, in 1/s: while a subject is at stake, and on the way back to the mode's own view.
const FRAMING_RATE: f64 = 12.0;
const RETURNING_RATE: f64 = 5.0;
/// The fit does not allow for lag, so only this share of it is kept.
const LAG_SHARE: f64 = 0.35;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Lock {
    /// `None` unless the camera is locked on.
    target: Option<Target>,
    /// The target is kept, but the present mode does not frame it.
    is_suspended: bool,
    seconds_hidden: f64,
    /// The aim's speed, in degrees a second.
    turn_speed: DVec2,
    /// How far left of the target the aim is meant to be. It eases in, so that the walk does not veer.
    side_angle: f64,
    /// What is added to the shoulder, the rise and the distance. `None` on a fresh start.
    framing: Option<DVec3>,
    framing_speed: DVec3,
    /// The aim that had the crosshair on the target in the last frame, while the sights are up.
    #[cfg_attr(feature = "serde", serde(default))]
    sighted_aim: Option<DVec2>,
}

impl Lock {
    pub fn is_locked(&self) -> bool {
        self.target.is_some()
    }

    /// Whether it turns the aim and frames the target.
    pub fn is_steering(&self) -> bool {
        self.is_locked() && !self.is_suspended
    }

    /// Leaves this frame to a mode that has no lock-on.
    pub fn suspend(&mut self) {
        self.is_suspended = true;
    }

    pub fn side_angle(&self) -> f64 {
        self.side_angle
    }

    /// The yaw from the feet to the target, if there is one.
    pub fn bearing(&self, input: &Input) -> Option<f64> {
        let target = self.target.filter(|_| !self.is_suspended);
        target.map(|target| angles_of(DVec3::from(target.centre) - DVec3::from(input.feet)).x)
    }

    /// Keeps the target, but goes straight to the framing for it.
    pub fn reset_framing(&mut self) {
        self.side_angle = 0.0;
        self.framing = None;
        self.framing_speed = DVec3::ZERO;
    }

    /// Takes up the input's target, unless that has been out of sight of both the eye and `lens` for too long.
    pub fn observe(&mut self, input: &Input, lens: Option<DVec3>, world: &impl World, settings: &LockOn, dt: f64) {
        let mut viewpoints = [input.eye.into()].into_iter().chain(lens);
        let is_hidden = settings.hidden_seconds > 0.0
            && input.target.is_some_and(|target| !viewpoints.any(|from| target.shows_from(from, DVec3::Y, world)));
        self.seconds_hidden = if is_hidden { self.seconds_hidden + dt } else { 0.0 };
        let is_lost = is_hidden && self.seconds_hidden > settings.hidden_seconds - CLOCK_ROUNDING;
        self.target = input.target.filter(|_| !is_lost);
        self.is_suspended = false;
    }

    /// Turns `aim`, and returns `tuning` with the framing added.
    pub fn update(
        &mut self,
        aim: &mut Aim,
        pivot: DVec3,
        input: &Input,
        mut tuning: Tuning,
        settings: &LockOn,
        dt: f64,
    ) -> Tuning {
        let target = self.target.filter(|_| !self.is_suspended);
        let goal = target.map(|target| Goal::new(&target, pivot, aim.angles(), input, &tuning, settings));
        match &goal {
            Some(goal) => {
                let lead = self.lead(aim.angles() + goal.turn, tuning.sights, settings, dt);
                let turn = lead + self.turn(goal.turn - lead, settings, dt);
                aim.add(if lead == DVec2::ZERO { turn } else { turn.clamp_length_max(settings.max_turn_speed * dt) });
                self.side_angle = ease(self.side_angle, goal.side_angle, RETURNING_RATE, dt);
                tuning.give_way_to_lock(LAG_SHARE * (1.0 - tuning.sights));
            }
            None => {
                self.turn_speed = DVec2::ZERO;
                self.side_angle = 0.0;
                self.sighted_aim = None;
            }
        }
        let rate = if goal.is_some() { FRAMING_RATE } else { RETURNING_RATE };
        let framing = self.follow_framing(goal.map_or(DVec3::ZERO, |goal| goal.framing), rate, dt);
        tuning.shoulder += framing.x;
        tuning.rise += framing.y;
        tuning.distance += framing.z.max(0.0);
        tuning
    }

    /// The turn that keeps pace with `goal`. The spring alone would trail a moving target, and down the sights that is a
    /// miss. A goal that moves faster than the aim may turn is a new target, which is left to the spring.
    fn lead(&mut self, goal: DVec2, sights: f64, settings: &LockOn, dt: f64) -> DVec2 {
        let last = std::mem::replace(&mut self.sighted_aim, (sights == 1.0).then_some(goal));
        let moved = last.map(|last| DVec2::new(wrap_degrees(goal.x - last.x), goal.y - last.y));
        moved.filter(|moved| sights == 1.0 && moved.length() <= settings.max_turn_speed * dt).unwrap_or_default()
    }

    /// How much of `whole_turn` the aim makes in this frame.
    fn turn(&mut self, whole_turn: DVec2, settings: &LockOn, dt: f64) -> DVec2 {
        if dt > LONGEST_FRAME_SECONDS {
            self.turn_speed = DVec2::ZERO;
            return whole_turn;
        }
        let rate = settings.turn_rate;
        let steps = (dt / STEP_SECONDS).round().max(1.0);
        let mut turned = DVec2::ZERO;
        for _ in 0..steps as u32 {
            let acceleration = rate * (rate * (whole_turn - turned) - 2.0 * self.turn_speed);
            self.turn_speed = (self.turn_speed + acceleration * dt / steps).clamp_length_max(settings.max_turn_speed);
            turned += self.turn_speed * dt / steps;
        }
        turned
    }

    /// The spring is solved over the frame.
    fn follow_framing(&mut self, goal: DVec3, rate: f64, dt: f64) -> DVec3 {
        let gap = self.framing.map_or(DVec3::ZERO, |framing| framing - goal);
        let surge = self.framing_speed + gap * rate;
        let left = (-rate * dt).exp();
        let next_gap = (gap + surge * dt) * left;
        self.framing_speed = (self.framing_speed - surge * rate * dt) * left;
        if next_gap.length() < LANDED && self.framing_speed.length() < LANDED {
            self.framing_speed = DVec3::ZERO;
            return *self.framing.insert(goal);
        }
        *self.framing.insert(goal + next_gap)
    }
}

//! The arm, which decides how much of the boom the walls leave.
//!
//! It is the one place where the boom is shortened, held and released, in every mode. A [`Rule`] proposes a length, and
//! the near plane then cuts that wherever it would break the promise (see the [guard](crate::guard)).
//!
//! When walls stop counting, the arm eases out to the whole boom. When they count again the camera may be behind one,
//! so it first re-enters: it eases in through the wall to its resting place, and only then does the rule take over.

mod anticipate;
mod boom;
mod near_plane;
mod reactive;
mod recent_walls;

use anticipate::Anticipate;
pub(crate) use boom::{Ball, Boom, StandOff};
pub(crate) use near_plane::{NearPlane, Sight};
use reactive::Reactive;

use crate::aim::Aimed;
use crate::composer::{Composition, Trailing};
use crate::ease::ease;
use crate::input::{ExpectedMove, Input};
use crate::settings::Settings;
use crate::view::Clearance;
use crate::world::World;

/// Within this of the whole boom, in metres, a released camera is back.
const RELEASED: f64 = 1e-4;
/// Within this of its resting place, in metres, a camera has re-entered.
const REENTERED: f64 = 0.01;
/// The promise is back by this time after walls count again, however slow the ease.
pub(crate) const LONGEST_REENTRY_SECONDS: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Moves before a wall arrives.
    Anticipate,
    /// Pulls in when a wall arrives.
    Reactive,
    /// Keeps no stand-off, and gives way only where the promise would break.
    PromiseOnly,
    IgnoreWalls,
}

impl Rule {
    pub fn heeds_walls(self) -> bool {
        self != Self::IgnoreWalls
    }

    /// How much of the line of sight to the pivot the camera needs under this rule.
    pub fn sight(self, settings: &Settings) -> Sight {
        let anticipates = self == Self::Anticipate;
        Sight { peeks: anticipates, sees_through: anticipates && settings.collision.see_through }
    }
}

/// Lengths are in metres, and rates in 1/s. An infinite rate is at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ArmTuning {
    pub rule: Rule,
    pub stand_off: StandOff,
    /// How far along the boom the ball's sweep starts.
    pub start_back: f64,
    /// How fast the arm goes back out, under every rule but `Anticipate`.
    pub release_rate: f64,
    pub reentry_rate: f64,
    /// For `Reactive`: how far it may lag behind a wall that pulls it in, and how fast it closes that lag.
    pub pull_in_slack: f64,
    pub pull_in_rate: f64,
    /// For `Reactive`: how long a wall goes on holding the camera after it has gone.
    pub hold_seconds: f64,
    /// For `Anticipate`: as the `collision` settings of the same names.
    pub look_ahead_seconds: f64,
    pub return_rate: f64,
    pub pole_width: f64,
}

impl ArmTuning {
    /// An arm that only keeps the promise: it cuts in at once and eases back out.
    pub fn new(settings: &Settings) -> Self {
        Self {
            rule: Rule::PromiseOnly,
            stand_off: StandOff { metres: 0.0, room_share: 1.0 },
            start_back: 0.0,
            release_rate: settings.zoom.release_rate,
            reentry_rate: f64::INFINITY,
            pull_in_slack: 0.0,
            pull_in_rate: f64::INFINITY,
            hold_seconds: 0.0,
            look_ahead_seconds: settings.collision.look_ahead_seconds,
            return_rate: settings.collision.return_rate,
            pole_width: settings.collision.pole_width,
        }
    }
}

/// What the arm is asked each frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoomQuery {
    pub boom: Boom,
    /// How many times longer lag and offsets have made the boom.
    pub stretch: f64,
    pub trailing: Trailing,
    /// The stand-off, shrunk to fit the room at the pivot.
    pub radius: f64,
    pub near: NearPlane,
    /// A forecast of the boom does not turn the view above this pitch.
    pub highest_pitch: f64,
    /// How far the pivot is above the feet, so that a forecast fall ends at the floor.
    pub pivot_height: f64,
    pub expected_move: Option<ExpectedMove>,
}

impl BoomQuery {
    /// For a rule that makes no forecast and keeps no stand-off.
    pub fn bare(boom: Boom, near: NearPlane) -> Self {
        Self {
            boom,
            stretch: 1.0,
            trailing: Trailing::NONE,
            radius: 0.0,
            near,
            highest_pitch: 0.0,
            pivot_height: 0.0,
            expected_move: None,
        }
    }

    pub fn new(composed: &Composition, pivot: &Ball, aimed: &Aimed, near: NearPlane, input: &Input) -> Self {
        let pivot_height = pivot.centre.y - input.feet[1];
        Self {
            boom: composed.boom,
            stretch: composed.boom.length.max(1.0) / composed.distance.max(1.0),
            trailing: composed.trailing,
            radius: pivot.radius(),
            near,
            highest_pitch: aimed.pitch_limit,
            pivot_height,
            expected_move: input.expected_move,
        }
    }
}

/// What the arm answers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extension {
    /// How far along the boom the camera stands.
    pub length: f64,
    pub clearance: Clearance,
}

/// The arm as the last frame left it.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct LastFrame {
    length: f64,
    /// How far short of the whole boom that was.
    shortfall: f64,
    /// Seconds since walls last did not count, until the camera has re-entered.
    seconds_reentering: Option<f64>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Arm {
    /// `None` on a fresh start, when the camera goes straight to its resting place.
    last: Option<LastFrame>,
    reactive: Reactive,
    anticipate: Anticipate,
}

impl Arm {
    pub fn reset(&mut self) {
        self.last = None;
        self.reactive.reset();
        self.anticipate = Anticipate::default();
    }

    pub fn update(&mut self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World, dt: f64) -> Extension {
        let boom = &query.boom;
        if !tuning.rule.heeds_walls() {
            let shortfall = self.last.map_or(0.0, |last| ease(last.shortfall, 0.0, tuning.release_rate, dt));
            self.reset();
            return self.extend_to(boom.length - shortfall.min(boom.length), boom, Some(0.0));
        }
        let Some(near) = query.near.fit(boom.pivot, world) else {
            return Extension { length: 0.0, clearance: Clearance::AnchorOverlapped };
        };
        let query = &BoomQuery { near, ..*query };
        if let Some(extension) = self.reenter(query, tuning, world, dt) {
            return extension;
        }

        let length = if tuning.rule == Rule::Anticipate {
            self.anticipate.next_length(query, tuning, world, dt)
        } else {
            let eased = self.reactive.next_length(self.last, query, tuning, world, dt);
            let wanted = if boom.length - eased < RELEASED { boom.length } else { eased };
            near.safe_step(self.last.map(|last| last.length), wanted, boom, world)
        };
        // It is told under the other rules too, so that it can take over from wherever they left the camera.
        self.anticipate.record_length(length, query);
        self.extend_to(length, boom, None)
    }

    /// `None` unless the camera is still on its way in through walls that have begun to count again.
    fn reenter(&mut self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World, dt: f64) -> Option<Extension> {
        let last = self.last?;
        let seconds = last.seconds_reentering? + dt;
        let resting = match tuning.rule {
            Rule::Anticipate => anticipate::resting_length(query, tuning, world),
            _ => reactive::resting_length(query, tuning, world),
        };
        let eased = ease(last.length, resting, tuning.reentry_rate, dt).min(query.boom.length);
        if eased > resting + REENTERED && seconds < LONGEST_REENTRY_SECONDS {
            return Some(self.extend_to(eased, &query.boom, Some(seconds)));
        }
        self.anticipate.record_length(last.length, query);
        None
    }

    fn extend_to(&mut self, length: f64, boom: &Boom, seconds_reentering: Option<f64>) -> Extension {
        let shortfall = boom.length - length;
        self.last = Some(LastFrame { length, shortfall, seconds_reentering });
        let clearance = match seconds_reentering {
            Some(_) => Clearance::Disabled,
            None if shortfall > 0.0 => Clearance::Retracted,
            None => Clearance::Clear,
        };
        Extension { length, clearance }
    }
}

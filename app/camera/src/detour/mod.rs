//! The rig's other answers to a wall. It can lift over one, duck under a ceiling, or slide along one.
//!
//! A detour is two angles, by which the boom and the view turn together about the pivot. So the body keeps its place on
//! screen, and neither the aim nor the direction of movement changes. A few times a second [`choice`] picks the least
//! visible detour, and a critically damped spring follows that. The arm then shortens whatever is still blocked.

mod choice;

use choice::Situation;
use glam::{DQuat, DVec2, DVec3, EulerRot};

use crate::aim::Aimed;
use crate::arm::{Ball, Boom};
use crate::composer::{Composition, Trailing};
use crate::ease::{CLOCK_ROUNDING, ramp, wrap_degrees};
use crate::input::Input;
use crate::tuning::{PitchRange, Tuning};
use crate::world::{SightBlockers, World};

/// How often the detour is chosen again. Choosing takes dozens of sweeps, so it is not done in every frame.
const REVIEW_SECONDS: f64 = 0.05;
/// The spring's rate, in 1/s, away from the aim and back toward it.
const LEAVING_RATE: f64 = 10.0;
const RETURNING_RATE: f64 = 3.5;
/// The spring is stepped this finely, so that the frame rate does not change it. A longer frame than this ends at rest.
const STEP_SECONDS: f64 = 1.0 / 240.0;
const LONGEST_FRAME_SECONDS: f64 = 1.0;
/// A detour that is this near its goal, in degrees, has arrived.
const ARRIVED_DEGREES: f64 = 0.005;
/// Look input is low-passed over this time, since a mouse reports in lumps.
const LOOK_SECONDS: f64 = 0.04;
/// Look input of under the first rate, in degrees a second, is a tremor. From the second, no detour moves against it.
const TREMOR_RATE: f64 = 2.0;
const DELIBERATE_RATE: f64 = 5.0;
/// But a detour that is coming back may use up this share of the look, or a slow pan would keep it for ever.
const REPAID_SHARE: f64 = 0.7;
/// Slower than this, in metres a second, the body stands.
const STANDING_SPEED: f64 = 0.3;
/// A player who looks up by this many degrees wants the camera low, so it no longer lifts.
const LOOKING_UP_DEGREES: f64 = 10.0;
/// A lift never makes the view look down more steeply than this, or the player could not see the way ahead.
const STEEPEST_LIFTED_DEGREES: f64 = 72.0;

/// In degrees. The default allows no detour.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DetourLimits {
    pub lift: f64,
    pub duck: f64,
    pub slide: f64,
    /// In degrees a second.
    pub speed: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Detour {
    /// What is added to the view's yaw and pitch, so a lift is negative. `None` on a fresh start.
    angles: Option<DVec2>,
    /// In degrees a second.
    speed: DVec2,
    goal: DVec2,
    seconds_since_new_goal: f64,
    seconds_to_review: f64,
    /// The player's look input, in degrees a second.
    look_rate: DVec2,
    /// The last of that which was deliberate, until the body moves.
    last_look: DVec2,
}

impl Detour {
    #[expect(clippy::too_many_arguments, reason = "it reads the result of every stage before it")]
    pub fn update(
        &mut self,
        composed: Composition,
        pivot: &Ball,
        aimed: &Aimed,
        input: &Input,
        tuning: &Tuning,
        world: &impl World,
        dt: f64,
    ) -> Composition {
        let PitchRange::Fixed { lowest, highest } = tuning.pitch_range else {
            return composed;
        };
        let limits = DetourLimits {
            lift: (tuning.detour.lift * (1.0 - ramp(aimed.angles.y, 0.0, LOOKING_UP_DEGREES)))
                .min(aimed.angles.y - lowest.max(-STEEPEST_LIFTED_DEGREES))
                .max(0.0),
            // Ducking ends at a level view. Any lower, and the camera would be making for the floor.
            duck: tuning.detour.duck.min(highest.min(0.0) - aimed.angles.y).max(0.0),
            ..tuning.detour
        };

        self.observe_look(input, dt);
        self.seconds_since_new_goal += dt;
        self.seconds_to_review -= dt;
        if self.seconds_to_review < CLOCK_ROUNDING {
            self.seconds_to_review = (self.seconds_to_review + REVIEW_SECONDS).max(0.0);
            let walls = SightBlockers { world, sees_through: tuning.sight.sees_through };
            let situation = Situation {
                composed: &composed,
                radius: pivot.radius(),
                aim: aimed.angles,
                input,
                limits,
                last_look: self.last_look,
            };
            let goal = situation.choose(self.goal, self.seconds_since_new_goal, &walls);
            if goal != self.goal {
                self.goal = goal;
                self.seconds_since_new_goal = 0.0;
            }
        }

        let angles = match self.angles {
            Some(last) if dt <= LONGEST_FRAME_SECONDS => self.run_spring(last, limits.speed, dt),
            _ => self.arrive(),
        };
        // The view stays within the rig's range of pitch, even while the aim is ahead of the detour.
        let pitch = (composed.pitch + angles.y).min(highest.max(composed.pitch)).max(lowest.min(composed.pitch));
        let angles = if pitch == composed.pitch + angles.y { angles } else { angles.with_y(pitch - composed.pitch) };
        self.angles = Some(angles);
        let trailing = Trailing { detour_rate: self.speed, ..composed.trailing };
        turned(Composition { trailing, ..composed }, angles)
    }

    fn observe_look(&mut self, input: &Input, dt: f64) {
        if dt > 0.0 {
            let look_rate = DVec2::from(input.look) / dt + DVec2::from(input.look_rate);
            self.look_rate = self.look_rate.lerp(look_rate.clamp_length_max(1e4), -(-dt / LOOK_SECONDS).exp_m1());
        }
        if DVec3::from(input.velocity).length() > STANDING_SPEED {
            self.last_look = DVec2::ZERO;
        } else if self.look_rate.length() > DELIBERATE_RATE {
            self.last_look = self.look_rate;
        }
    }

    fn run_spring(&mut self, mut angles: DVec2, top_speed: f64, dt: f64) -> DVec2 {
        let rate = if self.goal.length() < angles.length() { RETURNING_RATE } else { LEAVING_RATE };
        // Both arguments are positive in the direction that the detour would be moving away from.
        let speed_against = |look_rate: f64, angle: f64| {
            let repaid = if angle > 0.0 { REPAID_SHARE * look_rate } else { 0.0 };
            repaid.max(top_speed * (1.0 - ramp(look_rate, TREMOR_RATE, DELIBERATE_RATE)))
        };
        let look = self.look_rate;
        let slowest = -DVec2::new(speed_against(look.x, angles.x), speed_against(look.y, angles.y));
        let fastest = DVec2::new(speed_against(-look.x, -angles.x), speed_against(-look.y, -angles.y));

        let steps = (dt / STEP_SECONDS).round().max(1.0);
        for _ in 0..steps as u32 {
            let acceleration = rate * (rate * (self.goal - angles) - 2.0 * self.speed);
            self.speed = (self.speed + acceleration * dt / steps).clamp(slowest, fastest).clamp_length_max(top_speed);
            angles += self.speed * dt / steps;
        }
        if angles.distance(self.goal) < ARRIVED_DEGREES { self.arrive() } else { angles }
    }

    fn arrive(&mut self) -> DVec2 {
        self.speed = DVec2::ZERO;
        self.goal
    }
}

/// `composed`, with its boom and its view turned about the pivot by a yaw and a pitch.
fn turned(composed: Composition, by: DVec2) -> Composition {
    if by == DVec2::ZERO {
        return composed;
    }
    let rotation = |yaw: f64, pitch: f64| DQuat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), 0.0);
    let yaw = wrap_degrees(composed.yaw + by.x);
    let pitch = composed.pitch + by.y;
    let back = rotation(yaw, pitch) * (rotation(composed.yaw, composed.pitch).inverse() * composed.boom.back);
    Composition { boom: Boom { back, ..composed.boom }, yaw, pitch, ..composed }
}

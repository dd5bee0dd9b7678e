//! The stage that says where the camera would stand if no wall were behind it.
//!
//! The camera looks at a [`focus`] that trails the pivot, along a view that trails the aim. It stands back from the focus
//! by the distance, to its right by the shoulder's offset, and above it by the rise. The result is the boom: the straight
//! line from the pivot to that place.
//!
//! Anything else that frames the body belongs here. Give it a setting, map that onto the [`Tuning`], and move the
//! focus, as [`jump`] does. The arm and the guard then keep the result out of walls.

mod convergence;
mod focus;
mod jump;
mod shoulder;

use convergence::Convergence;
use focus::Focus;
use glam::{DVec2, DVec3};
use jump::SteadyJump;
use shoulder::Shoulder;

use crate::aim::{Aim, Aimed, STEEPEST_DEGREES, forward, right};
use crate::arm::{Ball, Boom};
use crate::ease::wrap_degrees;
use crate::input::Input;
use crate::lag::Lag;
use crate::tuning::Tuning;
use crate::world::World;

/// After a swap of shoulders beside a wall, the offset may still be easing for this many seconds.
const SETTLING_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Composition {
    pub boom: Boom,
    pub yaw: f64,
    pub pitch: f64,
    /// How far the camera stands back from the focus.
    pub distance: f64,
    /// Whether the boom runs straight back along the view.
    pub is_centred: bool,
    /// Whether a wall has taken some of the shoulder's offset.
    pub is_shoulder_cut: bool,
    pub trailing: Trailing,
    /// From the pivot to the eye, which a camera that is pushed very close makes for. It is zero if the camera does not.
    pub to_eye: DVec3,
}

/// What is known of the moves that the boom has yet to make. Angles are a yaw and a pitch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trailing {
    pub aim: DVec2,
    /// From the aim to the view that trails it, and how that closes.
    pub view_gap: DVec2,
    pub view_lag: Lag,
    /// From the pivot to the focus that trails it, and how that closes.
    pub focus: DVec3,
    pub focus_lag: Lag,
    /// How fast a detour is turning the view, in degrees a second.
    pub detour_rate: DVec2,
}

impl Trailing {
    pub const NONE: Self = Self {
        aim: DVec2::ZERO,
        view_gap: DVec2::ZERO,
        view_lag: Lag::NONE,
        focus: DVec3::ZERO,
        focus_lag: Lag::NONE,
        detour_rate: DVec2::ZERO,
    };
}

/// All that lags, as the last frame left it.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Lagged {
    focus: Focus,
    /// The aim's yaw and pitch, and the gap from that to the view. The gap can be over half a turn.
    aim: DVec2,
    view_gap: DVec2,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Composer {
    /// `None` on a fresh start, when the camera goes straight to its place.
    lagged: Option<Lagged>,
    jump: SteadyJump,
    shoulder: Shoulder,
    convergence: Convergence,
}

impl Composer {
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Ends a change of shoulders that a wall has caused. Returns false if there is none.
    pub fn return_to_own_shoulder(&mut self) -> bool {
        self.shoulder.return_to_own_side()
    }

    /// Keeps what is under the crosshair there through a swap of shoulders that takes `seconds`.
    pub fn expect_swap(&mut self, seconds: f64) {
        self.convergence.seconds_of_swap = seconds.max(shoulder::CROSSING_SECONDS) + SETTLING_SECONDS;
    }

    /// Says how far beyond the pivot the point under the crosshair is.
    pub fn see_aim_point(&mut self, depth: f64) {
        self.convergence.seen_depth = depth;
    }

    /// How far the view has been turned from the aim to hold the point under the crosshair, as a yaw.
    pub fn convergence_yaw(&self) -> f64 {
        self.convergence.angles.x
    }

    /// Moves that turn into `aim`, and with `drops_lag` the view's lag too. The view stays as it is.
    pub fn hand_over(&mut self, aim: &mut Aim, drops_lag: bool) {
        let Some(lagged) = &mut self.lagged else { return };
        let mut turn = std::mem::take(&mut self.convergence.angles);
        if drops_lag {
            turn += std::mem::take(&mut lagged.view_gap);
        }
        aim.add(turn);
        lagged.aim += turn;
    }

    pub fn update(
        &mut self,
        pivot: &Ball,
        aimed: &Aimed,
        input: &Input,
        tuning: &Tuning,
        world: &impl World,
        dt: f64,
    ) -> Composition {
        let lagged = self.lagged.get_or_insert(Lagged {
            focus: Focus::at(pivot.centre),
            aim: aimed.angles - aimed.steady_turn - aimed.look,
            view_gap: aimed.look,
        });
        self.convergence.repay(aimed, tuning, dt);
        let view = lagged.trail_aim(aimed, tuning, dt) + self.convergence.angles;
        let held_down = DVec3::NEG_Y * self.jump.update(input, tuning, world, dt);
        lagged.focus.update(pivot.centre + held_down - DVec3::Y * tuning.shot_lift, view, input, tuning, dt);

        let distance = tuning.distance;
        let focus = held_down + lagged.focus.offset;
        let centred_at = |view: DVec2| {
            let ahead = forward(view.x, view.y);
            focus - ahead * distance + right(view.x).cross(ahead) * tuning.rise
        };
        let shoulder = self.shoulder.update(pivot, right(view.x), centred_at(view), tuning, world, dt);
        let view = view + self.convergence.update(view, DVec2::new(shoulder.metres, tuning.rise), input, tuning, dt);
        let yaw = wrap_degrees(view.x);
        let pitch = view.y.clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES);

        // A boom along the view keeps its direction exactly, even in first person, where it has no length.
        let is_centred = focus == DVec3::ZERO && shoulder.metres == 0.0 && tuning.rise == 0.0;
        let boom = if is_centred {
            Boom { pivot: pivot.centre, back: -forward(yaw, pitch), length: distance }
        } else {
            Boom::along(pivot.centre, centred_at(DVec2::new(yaw, pitch)) + right(yaw) * shoulder.metres)
        };
        let trailing = Trailing {
            aim: lagged.aim,
            view_gap: lagged.view_gap,
            view_lag: tuning.view_lag,
            focus: lagged.focus.trailing(),
            focus_lag: tuning.focus_lag,
            detour_rate: DVec2::ZERO,
        };
        let to_eye = if tuning.closes_on_eye { DVec3::from(input.eye) - pivot.centre } else { DVec3::ZERO };
        Composition { boom, yaw, pitch, distance, is_centred, is_shoulder_cut: shoulder.is_cut, trailing, to_eye }
    }
}

impl Lagged {
    /// Returns the view's yaw and pitch. The view follows the player's own turn the way that it went, however far. It
    /// goes the short way round to an aim that the game has set.
    fn trail_aim(&mut self, aimed: &Aimed, tuning: &Tuning, dt: f64) -> DVec2 {
        let mut gap = self.view_gap - (aimed.angles - aimed.steady_turn - self.aim);
        let set_by_game = wrap_degrees(aimed.angles.x - aimed.steady_turn.x - aimed.look.x - self.aim.x);
        gap.x = if set_by_game.abs() > 1e-6 { wrap_degrees(self.view_gap.x - set_by_game) } else { self.view_gap.x };
        // Whole turns are not worth making up.
        gap.x = (gap.x - aimed.look.x) % 360.0;
        self.view_gap = tuning.view_lag.trail(gap.extend(0.0), aimed.steady_turn.extend(0.0), dt).truncate();
        self.aim = aimed.angles;
        DVec2::new(wrap_degrees(self.aim.x + self.view_gap.x), self.aim.y + self.view_gap.y)
    }
}

//! The fifth stage: where the camera would stand if no wall were behind it.
//!
//! The camera looks at a focus that trails the pivot, along a view that trails the aim. It stands back from the focus
//! by the distance, and to its right by the shoulder's offset. The result is the boom: the straight line from the pivot
//! to that place.
//!
//! Anything else that frames the body belongs here, such as a dead zone or a look ahead. Give it a setting, map that
//! onto the [`Tuning`], and move the focus, as [`jump`] does. The arm and the guard then keep the result out of walls.

mod jump;
mod shoulder;

use glam::{DVec2, DVec3};
use jump::SteadyJump;
use shoulder::Shoulder;

use crate::aim::{Aimed, forward, right};
use crate::arm::{Ball, Boom};
use crate::ease::wrap_degrees;
use crate::input::Input;
use crate::lag::Lag;
use crate::tuning::Tuning;
use crate::world::World;

/// A frame that is longer than this many seconds may be longer than the game could simulate.
const HITCH_SECONDS: f64 = 0.05;
/// Lag may bring the pivot nearer the camera by at most this share of the distance.
const NEAREST_LAG_SHARE: f64 = 0.5;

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
struct Lagged {
    pivot: DVec3,
    /// From the pivot to the focus.
    focus: DVec3,
    /// The aim's yaw and pitch, and the gap from that to the view. The gap can be over half a turn.
    aim: DVec2,
    view_gap: DVec2,
    distance: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Composer {
    /// `None` on a fresh start, when the camera goes straight to its place.
    lagged: Option<Lagged>,
    jump: SteadyJump,
    shoulder: Shoulder,
}

impl Composer {
    pub fn reset(&mut self) {
        *self = Self::default();
    }

    /// Ends a change of shoulders that a wall has caused. Returns false if there is none.
    pub fn return_to_own_shoulder(&mut self) -> bool {
        self.shoulder.return_to_own_side()
    }

    pub fn skip_to_distance(&mut self, distance: f64) {
        if let Some(lagged) = &mut self.lagged {
            lagged.distance = distance;
        }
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
            pivot: pivot.centre,
            focus: DVec3::ZERO,
            aim: aimed.angles - aimed.steady_turn - aimed.look,
            view_gap: aimed.look,
            distance: tuning.distance,
        });
        let DVec2 { x: yaw, y: pitch } = lagged.trail_aim(aimed, tuning, dt);
        lagged.distance = tuning.offset_lag.toward(lagged.distance, tuning.distance, dt);
        let held_down = DVec3::NEG_Y * self.jump.update(input, lagged.distance, tuning, world, dt);
        lagged.trail_pivot(pivot.centre + held_down, input, tuning, dt);
        lagged.leash(yaw, pitch, input.aspect, tuning);

        let distance = lagged.distance;
        let back = -forward(yaw, pitch);
        let focus = held_down + lagged.focus;
        let centred = focus + back * distance;
        let shoulder = self.shoulder.update(pivot, right(yaw), centred, tuning, world, dt);

        // A boom along the view keeps its direction exactly, even in first person, where it has no length.
        let is_centred = focus == DVec3::ZERO && shoulder.metres == 0.0;
        let boom = if is_centred {
            Boom { pivot: pivot.centre, back, length: distance }
        } else {
            Boom::along(pivot.centre, centred + right(yaw) * shoulder.metres)
        };
        let trailing = Trailing {
            aim: lagged.aim,
            view_gap: lagged.view_gap,
            view_lag: tuning.view_lag,
            focus: lagged.focus,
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

    fn trail_pivot(&mut self, pivot: DVec3, input: &Input, tuning: &Tuning, dt: f64) {
        let travel = pivot - self.pivot;
        // A game drops the time that it cannot catch up. Given that time, the lag would close, and the body would jerk.
        let speed = DVec3::from(input.velocity).length();
        let is_hitch = dt > HITCH_SECONDS && travel != DVec3::ZERO && speed > 0.0;
        let seconds = if is_hitch { (travel.length() / speed).clamp(HITCH_SECONDS, dt) } else { dt };
        self.focus = tuning.focus_lag.trail(self.focus, travel, seconds);
        self.pivot = pivot;
    }

    /// Draws the focus toward the pivot as far as it takes to keep the pivot well within the screen.
    fn leash(&mut self, yaw: f64, pitch: f64, aspect: f64, tuning: &Tuning) {
        let ahead = forward(yaw, pitch);
        let sideways = right(yaw);
        let upward = sideways.cross(ahead);
        let nearer = self.focus.dot(ahead).min(NEAREST_LAG_SHARE * self.distance);
        let half_height = tuning.leash * (self.distance - nearer) * (tuning.fov / 2.0).to_radians().tan();
        let half_width = half_height * aspect;
        // The shoulder's offset has used some of the width, but the leash never pulls against it.
        let leftmost = (-half_width - tuning.shoulder).min(0.0);
        let rightmost = (half_width - tuning.shoulder).max(0.0);
        self.focus = ahead * nearer
            + sideways * self.focus.dot(sideways).clamp(leftmost, rightmost)
            + upward * self.focus.dot(upward).clamp(-half_height, half_height);
    }
}

//! The tuning: what the mode and the shots want, as the numbers that the later stages read.
//!
//! [`modes`] gives each mode's own numbers, and [`overlays`] lays the shots and the sights over them.

mod blend;
mod modes;
mod overlays;

use blend::{RigBlend, RigNumbers};
use glam::{DVec2, DVec3};
pub(crate) use modes::{rig_arm, rig_rule};
pub(crate) use overlays::Overlays;

use crate::aim::AimGoal;
use crate::arm::{ArmTuning, Sight};
use crate::detour::DetourLimits;
use crate::input::Input;
use crate::lag::Lag;
use crate::mode::Mode;
use crate::settings::Settings;
use crate::tween::Weight;
use crate::zoom::{Zoom, Zoomed};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The pivot's height above the feet of a standing body. With `None` the pivot is the eye.
    pub pivot_height: Option<f64>,
    /// The part of that height which the shots have added. No lag trails a change of it.
    pub shot_lift: f64,
    /// The boom's length with no walls, in metres.
    pub distance: f64,
    /// The same without the barrier's nudge, in `player` mode.
    pub settled: Option<f64>,
    /// The longest that the shots let a lock-on make it.
    pub longest_distance: f64,
    /// How far the camera stands to the right, and toward the top of the screen, in metres.
    pub shoulder: f64,
    pub rise: f64,
    /// 1, or -1 once the shoulders are swapped. `shoulder` has been multiplied by it.
    pub side: f64,
    pub fov: f64,
    pub widens_with_speed: bool,
    /// Whether look input turns an aim of the camera's own, and leaves the player's alone.
    pub is_spectating: bool,
    pub pitch_range: PitchRange,
    /// The time constant with which look input reaches the aim. 0 is at once.
    pub look_smoothing_seconds: f64,
    /// Whether the aim swings round behind the body by itself.
    pub follows: bool,
    pub aim_goal: AimGoal,
    /// How far the camera has gone to aiming down the sights, from 0 to 1, and whether it is there or on its way.
    pub sights: f64,
    pub is_sighting: bool,
    /// Whether the player aims past the body, and whether a sideways move then keeps the point aimed at.
    pub has_crosshair: bool,
    pub holds_aim_point: bool,
    /// From 0 to 1: how firmly lag is kept from bringing the body on to the crosshair. It blends between modes.
    pub over_shoulder: f64,
    pub framing: FramingTuning,
    /// How the point that the camera looks at trails the pivot.
    pub focus_lag: Lag,
    /// How the view trails the aim.
    pub view_lag: Lag,
    /// How the shoulder's offset trails a wall.
    pub offset_lag: Lag,
    /// How far from the screen's centre lag may leave the pivot, as a share of the way to the edge.
    pub leash: f64,
    /// Whether the camera stays down during a jump under a low ceiling.
    pub steadies_jump: bool,
    /// Whether a camera that walls push very close makes for the eye, rather than the pivot.
    pub closes_on_eye: bool,
    /// Whether the camera changes shoulders while a wall takes its own.
    pub swaps_shoulder: bool,
    /// The body's opacity when it is seen from close below.
    pub opacity_looking_up: f64,
    pub detour: DetourLimits,
    pub arm: ArmTuning,
    pub sight: Sight,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PitchRange {
    /// The highest pitch follows the zoom, and the room under an airborne body.
    ByZoom {
        on_ground: f64,
        /// How the limit trails a zoom that lowers it.
        closing: Lag,
    },
    Fixed {
        lowest: f64,
        highest: f64,
    },
}

/// How the focus follows the pivot, besides its lag.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FramingTuning {
    /// Its width and height, as shares of the screen.
    pub dead_zone: DVec2,
    pub look_ahead_seconds: f64,
    /// What the lag's time is multiplied by: sideways, vertically and forward.
    pub lag_scales: DVec3,
    pub max_stretch: f64,
    pub ignores_jumps: bool,
}

/// The rig's numbers as the last frame left them.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct RigState {
    blend: RigBlend,
    /// These two trail the blended numbers by the rig's lag.
    distance: f64,
    shoulder: f64,
}

/// What the resolver is asked in one frame.
pub(crate) struct TuningQuery<'a> {
    pub mode: Mode,
    pub zoom: &'a Zoom,
    pub zoomed: &'a Zoomed,
    /// The aim's, before this frame's look.
    pub pitch: f64,
    pub overlays: Overlays<'a>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TuningResolver {
    /// `None` on a fresh start, when the rig takes its numbers at once.
    rig: Option<RigState>,
    /// Mirrors the shoulder offsets in the settings.
    pub is_shoulder_swapped: bool,
    /// How far that has gone. `None` on a fresh start.
    swap: Option<Weight>,
    /// How far photo mode's camera is moved to the right and up, in metres.
    #[cfg_attr(feature = "serde", serde(default))]
    pub photo_pan: DVec2,
}

impl TuningResolver {
    pub fn reset(&mut self) {
        self.rig = None;
        self.swap = None;
    }

    /// Changes the rig's distance at once, without the blend that a change of settings gets and without lag.
    pub fn skip_to_distance(&mut self, distance: f64, pitch: f64) {
        if let Some(rig) = &mut self.rig {
            rig.blend.skip_to_distance(distance);
            rig.distance = distance * rig.blend.now().distance_scale(pitch);
        }
    }

    pub fn update(&mut self, query: &TuningQuery<'_>, input: &Input, settings: &Settings, dt: f64) -> Tuning {
        let overlays = &query.overlays;
        let mut screen_place = DVec2::ZERO;
        let mut tuning = if query.mode.uses_rig() {
            let numbers = self.rig_numbers(query, settings, dt);
            screen_place = DVec2::new(numbers.screen_x, numbers.screen_y);
            modes::rig_tuning(query.mode, &numbers, input, settings)
        } else {
            modes::player_tuning(query.zoom, overlays, input, settings)
        };
        let swap = self.swap.get_or_insert(Weight::at(self.is_shoulder_swapped));
        tuning.side = 1.0 - 2.0 * swap.follow(self.is_shoulder_swapped, settings.rig.swap_seconds(), dt);
        overlays.apply_shots(&mut tuning, input, settings);

        let half_height = tuning.distance * (tuning.fov / 2.0).to_radians().tan();
        tuning.shoulder -= screen_place.x * half_height * input.aspect * tuning.side;
        tuning.rise -= screen_place.y * half_height;
        if query.mode == Mode::Photo {
            tuning.shoulder += self.photo_pan.x;
            tuning.rise += self.photo_pan.y;
        }
        overlays.apply_sights(&mut tuning, settings);
        tuning
    }

    fn rig_numbers(&mut self, query: &TuningQuery<'_>, settings: &Settings, dt: f64) -> RigNumbers {
        let wanted = RigNumbers::of(query.mode, query.zoomed.target, settings);
        let rig = self.rig.get_or_insert(RigState {
            blend: RigBlend::at(wanted),
            distance: wanted.distance * wanted.distance_scale(query.pitch),
            shoulder: wanted.shoulder,
        });
        if query.zoomed.was_scrolled {
            rig.blend.skip_to_distance(wanted.distance);
        }
        let numbers = rig.blend.update(wanted, settings.rig.blend_seconds, dt);
        let lag = Lag::half_life(numbers.position_half_life);
        rig.distance = lag.toward(rig.distance, numbers.distance * numbers.distance_scale(query.pitch), dt);
        rig.shoulder = lag.toward(rig.shoulder, numbers.shoulder, dt);
        RigNumbers { distance: rig.distance, shoulder: rig.shoulder, ..numbers }
    }
}

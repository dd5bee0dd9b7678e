//! The second stage: what the present mode wants, as the numbers that the later stages read.
//!
//! This is the only place where `player` mode and the rig differ by name. Both sets of settings keys, `collision.*` and
//! `rig.*`, are mapped here onto one [`Tuning`]. `player` mode is then simply a rig with no lag and no offset.

mod blend;

use blend::{RigBlend, RigNumbers};

use crate::arm::{ArmTuning, Rule, Sight, StandOff};
use crate::detour::DetourLimits;
use crate::ease::rate_of_half_life;
use crate::input::Input;
use crate::lag::Lag;
use crate::mode::Mode;
use crate::settings::{LagKind, Policy, RigMode, Settings};
use crate::zoom::{Zoom, Zoomed};

const NARROWEST_FOV_DEGREES: f64 = 0.1;
/// Leaves room under 180 degrees for the widening with speed.
const WIDEST_FOV_DEGREES: f64 = 140.0;
/// The most of the room round the pivot that the stand-off may take, in `player` mode and in the rig.
const PLAYER_ROOM_SHARE: f64 = 0.5;
const RIG_ROOM_SHARE: f64 = 0.9;
/// A detour may yet avoid a wall that is far ahead, so an arm that has detours uses only this share of the look-ahead.
const DETOUR_LOOK_AHEAD_SHARE: f64 = 0.65;
/// The rate, in 1/s, at which a view that is being turned down to its limit slows at the end.
const PITCH_CLOSING_RATE: f64 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// The pivot's height above the feet of a standing body. With `None` the pivot is the eye.
    pub pivot_height: Option<f64>,
    /// The boom's length with no walls, in metres.
    pub distance: f64,
    /// How far to the right the camera stands, in metres.
    pub shoulder: f64,
    pub fov: f64,
    pub widens_with_speed: bool,
    /// Whether look input turns an aim of the camera's own, and leaves the player's alone.
    pub is_spectating: bool,
    pub pitch_range: PitchRange,
    /// The time constant with which look input reaches the aim. 0 is at once.
    pub look_smoothing_seconds: f64,
    /// Whether the aim swings round behind the body by itself.
    pub follows: bool,
    /// How the point that the camera looks at trails the pivot.
    pub focus_lag: Lag,
    /// How the view trails the aim.
    pub view_lag: Lag,
    /// How the distance and the shoulder's offset trail a change.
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
        /// How the limit trails a zoom that lowers it.
        closing: Lag,
    },
    Fixed {
        lowest: f64,
        highest: f64,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TuningResolver {
    /// `None` on a fresh start, when the rig takes its numbers at once.
    rig: Option<RigBlend>,
    /// Mirrors the shoulder offsets in the settings.
    pub is_shoulder_swapped: bool,
}

impl TuningResolver {
    pub fn reset(&mut self) {
        self.rig = None;
    }

    /// Changes the rig's distance without the blend that a change of settings gets.
    pub fn skip_to_distance(&mut self, distance: f64) {
        if let Some(blend) = &mut self.rig {
            blend.skip_to_distance(distance);
        }
    }

    pub fn update(
        &mut self,
        mode: Mode,
        zoom: &Zoom,
        zoomed: &Zoomed,
        input: &Input,
        settings: &Settings,
        dt: f64,
    ) -> Tuning {
        if !mode.uses_rig() {
            return player_tuning(zoom, input, settings);
        }
        if zoomed.was_scrolled {
            self.skip_to_distance(zoomed.target);
        }
        let wanted = RigNumbers::of(mode, zoomed.target, self.is_shoulder_swapped, settings);
        let blend = self.rig.get_or_insert(RigBlend::at(wanted));
        let numbers = blend.update(wanted, settings.rig.blend_seconds, dt);
        rig_tuning(mode, &numbers, input, settings)
    }
}

fn flies_through_walls(input: &Input, settings: &Settings) -> bool {
    input.noclip && settings.noclip.free
}

fn player_tuning(zoom: &Zoom, input: &Input, settings: &Settings) -> Tuning {
    let flies_through_walls = flies_through_walls(input, settings);
    let collision = &settings.collision;
    let fov_multiplier = if settings.zoom_fov.enabled { zoom.fov_multiplier() } else { 1.0 };
    let smooths_look = settings.far_look.smoothing && zoom.stepped.is_in_far_zone();
    let is_beyond_walls = zoom.stepped.settled() > collision.max_distance;
    let rule = if collision.policy == Policy::Anticipate { Rule::Anticipate } else { Rule::Reactive };
    let closes_gently = rule == Rule::Anticipate && settings.pitch.close_speed > 0.0;
    let gentle_closing = Lag::new(LagKind::SpeedLimit, 0.0, PITCH_CLOSING_RATE, settings.pitch.close_speed);
    Tuning {
        pivot_height: None,
        distance: zoom.stepped.nudged(),
        shoulder: 0.0,
        fov: (settings.fov * fov_multiplier).clamp(NARROWEST_FOV_DEGREES, WIDEST_FOV_DEGREES),
        widens_with_speed: true,
        is_spectating: false,
        pitch_range: PitchRange::ByZoom { closing: if closes_gently { gentle_closing } else { Lag::NONE } },
        look_smoothing_seconds: if smooths_look { settings.far_look.seconds } else { 0.0 },
        follows: false,
        focus_lag: Lag::NONE,
        view_lag: Lag::NONE,
        offset_lag: Lag::NONE,
        leash: settings.rig.leash,
        steadies_jump: rule == Rule::Anticipate && collision.steady_jump && !input.noclip && !is_beyond_walls,
        closes_on_eye: false,
        swaps_shoulder: false,
        opacity_looking_up: 1.0,
        detour: DetourLimits::default(),
        sight: rule.sight(settings),
        arm: ArmTuning {
            rule: if flies_through_walls || is_beyond_walls { Rule::IgnoreWalls } else { rule },
            stand_off: StandOff { metres: collision.radius, room_share: PLAYER_ROOM_SHARE },
            start_back: collision.start_back,
            pull_in_slack: collision.pull_in_slack_meters,
            pull_in_rate: collision.pull_in_rate,
            hold_seconds: collision.release_hold_seconds,
            // Zooming out past the walls is a long move, so it takes the slower of the two rates.
            release_rate: if is_beyond_walls && !flies_through_walls {
                settings.noclip.exit_rate
            } else {
                settings.zoom.release_rate
            },
            reentry_rate: settings.noclip.exit_rate,
            ..ArmTuning::new(settings)
        },
    }
}

fn rig_tuning(mode: Mode, numbers: &RigNumbers, input: &Input, settings: &Settings) -> Tuning {
    let rig = &settings.rig;
    let focus_lag = &rig.focus_lag;
    let aim_lag = &rig.aim_lag;
    let rule = match rig.anticipate {
        _ if flies_through_walls(input, settings) || !rig.obstacles => Rule::IgnoreWalls,
        true => Rule::Anticipate,
        false => Rule::Reactive,
    };
    let takes_detours = rule == Rule::Anticipate && settings.allows_detours();
    let limits = DetourLimits {
        // The shoulder view is for aiming, which cannot be done from overhead.
        lift: rig.detours.max_lift * if mode == Mode::Shoulder { 1.0 / 3.0 } else { 1.0 },
        duck: rig.detours.max_duck,
        speed: rig.detours.max_speed,
        slide: if mode == Mode::Shoulder { 0.0 } else { rig.detours.max_slide },
    };
    Tuning {
        pivot_height: Some(numbers.pivot_height),
        distance: numbers.distance,
        shoulder: numbers.shoulder,
        fov: settings.fixed_or(settings.fov),
        widens_with_speed: false,
        is_spectating: mode.holds_body(),
        pitch_range: PitchRange::Fixed { lowest: numbers.lowest_pitch, highest: numbers.highest_pitch },
        look_smoothing_seconds: 0.0,
        follows: mode == Mode::Rig && rig.mode == RigMode::Follow,
        focus_lag: Lag::new(focus_lag.kind, numbers.position_half_life, focus_lag.rate, focus_lag.max_speed),
        view_lag: Lag::new(aim_lag.kind, numbers.rotation_half_life, aim_lag.rate, aim_lag.max_speed),
        offset_lag: Lag::half_life(numbers.position_half_life),
        leash: rig.leash,
        steadies_jump: rule == Rule::Anticipate && settings.collision.steady_jump && !input.noclip,
        closes_on_eye: rule == Rule::Anticipate,
        swaps_shoulder: takes_detours && mode == Mode::Shoulder && rig.detours.swap_shoulder,
        opacity_looking_up: settings.body_fade.looking_up,
        // A detour that is under way when they are turned off still needs its speed, to be undone.
        detour: if takes_detours { limits } else { DetourLimits { speed: limits.speed, ..DetourLimits::default() } },
        sight: rule.sight(settings),
        arm: ArmTuning {
            rule,
            // The little extra keeps the camera a full radius from a wall in spite of rounding.
            stand_off: StandOff { metres: numbers.clearance_radius * 1.01 + 0.001, room_share: RIG_ROOM_SHARE },
            release_rate: rate_of_half_life(numbers.position_half_life),
            look_ahead_seconds: settings.collision.look_ahead_seconds
                * if takes_detours { DETOUR_LOOK_AHEAD_SHARE } else { 1.0 },
            ..ArmTuning::new(settings)
        },
    }
}

//! The second stage: what the present mode wants, as the numbers that the later stages read.
//!
//! This is the only place where `player` mode and the rig differ by name. Both sets of settings keys, `collision.*` and
//! `rig.*`, are mapped here onto one [`Tuning`]. `player` mode is then simply a rig with no lag and no offset.

mod blend;

use blend::{RigBlend, RigNumbers};

use crate::arm::{ArmTuning, RELEASED, Rule, StandOff};
use crate::ease::rate_of_half_life;
use crate::input::Input;
use crate::lag::Lag;
use crate::mode::Mode;
use crate::settings::{Policy, RigMode, Settings};
use crate::zoom::{Zoom, Zoomed};

const NARROWEST_FOV_DEGREES: f64 = 0.1;
/// Leaves room under 180 degrees for the widening with speed.
const WIDEST_FOV_DEGREES: f64 = 140.0;
/// The most of the room round the pivot that the stand-off may take, in `player` mode and in the rig.
const PLAYER_ROOM_SHARE: f64 = 0.5;
const RIG_ROOM_SHARE: f64 = 0.9;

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
    pub arm: ArmTuning,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PitchRange {
    /// The highest pitch follows the zoom, and the room under an airborne body.
    ByZoom,
    Fixed {
        lowest: f64,
        highest: f64,
    },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tuner {
    /// `None` on a fresh start, when the rig takes its numbers at once.
    rig: Option<RigBlend>,
    /// Mirrors the shoulder offsets in the settings.
    pub is_shoulder_swapped: bool,
}

impl Tuner {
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
        let flies_through_walls = input.noclip && settings.noclip.free;
        if !mode.uses_rig() {
            return player_tuning(zoom, flies_through_walls, settings);
        }
        if zoomed.was_scrolled {
            self.skip_to_distance(zoomed.target);
        }
        let wanted = RigNumbers::of(mode, zoomed.target, self.is_shoulder_swapped, settings);
        let blend = self.rig.get_or_insert(RigBlend::at(wanted));
        let numbers = blend.update(wanted, settings.rig.blend_seconds, dt);
        rig_tuning(mode, &numbers, flies_through_walls, settings)
    }
}

fn player_tuning(zoom: &Zoom, flies_through_walls: bool, settings: &Settings) -> Tuning {
    let collision = &settings.collision;
    let fov_multiplier = if settings.zoom_fov.enabled { zoom.fov_multiplier() } else { 1.0 };
    let smooths_look = settings.far_look.smoothing && zoom.stepped.is_in_far_zone();
    let is_beyond_walls = zoom.stepped.settled() > collision.max_distance;
    let rule = if collision.policy == Policy::Anticipate { Rule::Anticipate } else { Rule::Reactive };
    Tuning {
        pivot_height: None,
        distance: zoom.stepped.nudged(),
        shoulder: 0.0,
        fov: (settings.fov * fov_multiplier).clamp(NARROWEST_FOV_DEGREES, WIDEST_FOV_DEGREES),
        widens_with_speed: true,
        is_spectating: false,
        pitch_range: PitchRange::ByZoom,
        look_smoothing_seconds: if smooths_look { settings.far_look.seconds } else { 0.0 },
        follows: false,
        focus_lag: Lag::NONE,
        view_lag: Lag::NONE,
        offset_lag: Lag::NONE,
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
            lands_within: if rule == Rule::Anticipate { 0.0 } else { RELEASED },
            ..ArmTuning::new(settings)
        },
    }
}

fn rig_tuning(mode: Mode, numbers: &RigNumbers, flies_through_walls: bool, settings: &Settings) -> Tuning {
    let rig = &settings.rig;
    let focus_lag = &rig.focus_lag;
    let aim_lag = &rig.aim_lag;
    let rule = if rig.anticipate { Rule::Anticipate } else { Rule::Reactive };
    Tuning {
        pivot_height: Some(numbers.pivot_height),
        distance: numbers.distance,
        shoulder: numbers.shoulder,
        fov: settings.fov,
        widens_with_speed: false,
        is_spectating: mode.holds_body(),
        pitch_range: PitchRange::Fixed { lowest: numbers.lowest_pitch, highest: numbers.highest_pitch },
        look_smoothing_seconds: 0.0,
        follows: mode == Mode::Rig && rig.mode == RigMode::Follow,
        focus_lag: Lag::new(focus_lag.kind, numbers.position_half_life, focus_lag.rate, focus_lag.max_speed),
        view_lag: Lag::new(aim_lag.kind, numbers.rotation_half_life, aim_lag.rate, aim_lag.max_speed),
        offset_lag: Lag::half_life(numbers.position_half_life),
        arm: ArmTuning {
            rule: if flies_through_walls || !rig.obstacles { Rule::IgnoreWalls } else { rule },
            // The little extra keeps the camera a full radius from a wall in spite of rounding.
            stand_off: StandOff { metres: numbers.clearance_radius * 1.01 + 0.001, room_share: RIG_ROOM_SHARE },
            release_rate: rate_of_half_life(numbers.position_half_life),
            ..ArmTuning::new(settings)
        },
    }
}

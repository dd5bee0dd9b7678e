//! Each mode's own numbers.
//!
//! This is the only place where `player` mode and the rig differ by name. Both sets of settings keys, `collision.*` and
//! `rig.*`, are mapped here onto one [`Tuning`]. `player` mode is then simply a rig with no lag and no offset.

use glam::{DVec2, DVec3, FloatExt};

use super::blend::RigNumbers;
use super::overlays::LEVEL_VIEW_LIFT_SHARE;
use super::{FramingTuning, Overlays, PitchRange, Tuning};
use crate::aim::{AimGoal, grounded_limit};
use crate::arm::{ArmTuning, Rule, StandOff};
use crate::detour::DetourLimits;
use crate::ease::rate_of_half_life;
use crate::input::Input;
use crate::lag::Lag;
use crate::mode::Mode;
use crate::settings::{Framing, LagKind, Policy, RigMode, Settings};
use crate::zoom::{FARTHEST, Zoom};

/// In `player` mode only a shot or the sights give a shoulder's offset. A wall takes it with this half-life, in seconds.
const PLAYER_SHOULDER_HALF_LIFE: f64 = 0.08;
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

fn flies_through_walls(input: &Input, settings: &Settings) -> bool {
    input.noclip && settings.noclip.free
}

pub(super) fn player_tuning(zoom: &Zoom, overlays: &Overlays<'_>, input: &Input, settings: &Settings) -> Tuning {
    let flies_through_walls = flies_through_walls(input, settings);
    let collision = &settings.collision;
    // All that depends on the zoom goes by the distance that the shots and the sights leave of it.
    let settled = overlays.distance(zoom.stepped.settled(), settings);
    let fov_multiplier = if settings.zoom_fov.enabled { zoom.fov_multiplier(settled) } else { 1.0 };
    let smooths_look = settings.far_look.smoothing && zoom.stepped.is_in_far_zone(settled);
    let is_beyond_walls = settled > collision.max_distance;
    let rule = if collision.policy == Policy::Anticipate { Rule::Anticipate } else { Rule::Reactive };
    let closes_gently = rule == Rule::Anticipate && settings.pitch.close_speed > 0.0;
    let gentle_closing = Lag::new(LagKind::SpeedLimit, 0.0, PITCH_CLOSING_RATE, settings.pitch.close_speed);
    let zoomed_limit = grounded_limit(settled, zoom.stepped.ladder().far_end(), &settings.pitch);
    // Down the sights the player can look up as far as in the shoulder view.
    let on_ground = zoomed_limit.lerp(zoomed_limit.max(-settings.rig.minimum_pitch), overlays.sights.share());
    Tuning {
        pivot_height: None,
        distance: zoom.stepped.nudged(),
        settled: Some(settled),
        shoulder: 0.0,
        rise: 0.0,
        shot_lift: 0.0,
        side: 1.0,
        longest_distance: FARTHEST,
        aim_goal: AimGoal::default(),
        sights: 0.0,
        is_sighting: false,
        holds_aim_point: false,
        has_crosshair: false,
        over_shoulder: 0.0,
        framing: framing(Mode::Player, input, settings),
        fov: (settings.fov * fov_multiplier).clamp(NARROWEST_FOV_DEGREES, WIDEST_FOV_DEGREES),
        widens_with_speed: true,
        is_spectating: false,
        pitch_range: PitchRange::ByZoom { on_ground, closing: if closes_gently { gentle_closing } else { Lag::NONE } },
        look_smoothing_seconds: if smooths_look { settings.far_look.seconds } else { 0.0 },
        follows: false,
        focus_lag: Lag::NONE,
        view_lag: Lag::NONE,
        offset_lag: Lag::half_life(PLAYER_SHOULDER_HALF_LIFE),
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

pub(super) fn rig_tuning(mode: Mode, numbers: &RigNumbers, input: &Input, settings: &Settings) -> Tuning {
    let rig = &settings.rig;
    let focus_lag = &rig.focus_lag;
    let aim_lag = &rig.aim_lag;
    let aim_lag_kind = if mode == Mode::Shoulder { LagKind::HalfLife } else { aim_lag.kind };
    let rule = if flies_through_walls(input, settings) { Rule::IgnoreWalls } else { rig_rule(settings) };
    let takes_detours = rule == Rule::Anticipate && settings.allows(rig.detours.enabled);
    let limits = DetourLimits {
        // The shoulder view is for aiming, which cannot be done from overhead.
        lift: rig.detours.max_lift * if mode == Mode::Shoulder { LEVEL_VIEW_LIFT_SHARE } else { 1.0 },
        duck: rig.detours.max_duck,
        speed: rig.detours.max_speed,
        slide: if mode == Mode::Shoulder { 0.0 } else { rig.detours.max_slide },
    };
    Tuning {
        pivot_height: Some(numbers.pivot_height),
        distance: numbers.distance,
        settled: None,
        shoulder: numbers.shoulder,
        rise: 0.0,
        shot_lift: 0.0,
        side: 1.0,
        longest_distance: FARTHEST,
        aim_goal: AimGoal::default(),
        sights: 0.0,
        is_sighting: false,
        holds_aim_point: false,
        has_crosshair: mode == Mode::Shoulder,
        over_shoulder: numbers.over_shoulder,
        framing: framing(mode, input, settings),
        fov: settings.fixed_or(settings.fov),
        widens_with_speed: false,
        is_spectating: mode.holds_body(),
        pitch_range: PitchRange::Fixed { lowest: numbers.lowest_pitch, highest: numbers.highest_pitch },
        look_smoothing_seconds: 0.0,
        follows: mode == Mode::Rig && rig.mode == RigMode::Follow,
        focus_lag: Lag::new(focus_lag.kind, numbers.position_half_life, focus_lag.rate, focus_lag.max_speed),
        view_lag: Lag::new(aim_lag_kind, numbers.rotation_half_life, aim_lag.rate, aim_lag.max_speed),
        offset_lag: Lag::half_life(numbers.position_half_life),
        leash: rig.leash,
        steadies_jump: rule == Rule::Anticipate && settings.collision.steady_jump && !input.noclip,
        closes_on_eye: rule == Rule::Anticipate,
        swaps_shoulder: takes_detours && mode == Mode::Shoulder && rig.detours.swap_shoulder,
        opacity_looking_up: if settings.body_fade.enabled { settings.body_fade.looking_up } else { 1.0 },
        // A detour that is under way when they are turned off still needs its speed, to be undone.
        detour: if takes_detours { limits } else { DetourLimits { speed: limits.speed, ..DetourLimits::default() } },
        sight: rule.sight(settings),
        arm: ArmTuning {
            look_ahead_seconds: settings.collision.look_ahead_seconds
                * if takes_detours { DETOUR_LOOK_AHEAD_SHARE } else { 1.0 },
            ..rig_arm(rule, numbers.clearance_radius, numbers.position_half_life, settings)
        },
    }
}

pub(crate) fn rig_rule(settings: &Settings) -> Rule {
    match settings.rig.anticipate {
        _ if !settings.rig.obstacles => Rule::IgnoreWalls,
        true => Rule::Anticipate,
        false => Rule::Reactive,
    }
}

pub(crate) fn rig_arm(rule: Rule, clearance_radius: f64, release_half_life: f64, settings: &Settings) -> ArmTuning {
    ArmTuning {
        rule,
        // The little extra keeps the camera a full radius from a wall in spite of rounding.
        stand_off: StandOff { metres: clearance_radius * 1.01 + 0.001, room_share: RIG_ROOM_SHARE },
        release_rate: rate_of_half_life(release_half_life),
        ..ArmTuning::new(settings)
    }
}

/// Only the rig itself is framed, but no mode's boom may stretch without limit.
fn framing(mode: Mode, input: &Input, settings: &Settings) -> FramingTuning {
    let default = Framing::default();
    let framing = if mode == Mode::Rig { &settings.rig.framing } else { &default };
    FramingTuning {
        dead_zone: DVec2::new(framing.dead_zone_x, framing.dead_zone_y),
        look_ahead_seconds: framing.look_ahead_seconds,
        lag_scales: DVec3::new(framing.side_lag, framing.vertical_lag, framing.forward_lag),
        max_stretch: settings.rig.framing.max_stretch,
        ignores_jumps: framing.ignore_jumps && !input.noclip,
    }
}

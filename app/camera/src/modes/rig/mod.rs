//! The rig, which is also the over-the-shoulder view and photo mode. Its focus and its aim lag, and the lens stands
//! on a sphere round that focus.

mod arm;
mod follow;
mod options;

use arm::{Anchor, Arm};
use follow::Follow;
use glam::{DVec2, DVec3};
use options::{Options, OptionsBlend};

use super::Mode;
use crate::aim::{Aim, forward};
use crate::ease::wrap_degrees;
use crate::input::Input;
use crate::lag::Lag;
use crate::pose::{Pose, Shot};
use crate::settings::{RigMode, Settings};
use crate::view::{Clearance, Cues};
use crate::walls::NearPlane;
use crate::world::World;

/// What one notch of the wheel multiplies the distance by, and how near and far it can take it, in metres.
const NOTCH_FACTOR: f64 = 1.2;
const NEAREST: f64 = 0.5;
const FARTHEST: f64 = 1000.0;

/// All that lags, as the last frame left it.
#[derive(Clone, Debug)]
struct Trail {
    options: OptionsBlend,
    anchor: DVec3,
    /// From the anchor.
    focus: DVec3,
    /// Yaw and pitch.
    view: DVec2,
    distance: f64,
    shoulder: f64,
    arm: Arm,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    /// What the wheel has made of the settings' distances: the rig's, the shoulder's and photo mode's.
    wheeled: [Option<f64>; 3],
    /// `None` on a fresh start, when the lens goes straight to its place.
    trail: Option<Trail>,
    follow: Follow,
}

impl Rig {
    pub fn forget(&mut self) {
        (self.trail, self.follow) = (None, Follow::default());
    }

    /// A new distance in the settings replaces the wheel's.
    pub fn retune(&mut self, old: &Settings, new: &Settings) {
        if old.rig.distance != new.rig.distance {
            (self.wheeled[slot(Mode::Rig)], self.wheeled[slot(Mode::Photo)]) = (None, None);
        }
        if old.over_shoulder.radius != new.over_shoulder.radius {
            self.wheeled[slot(Mode::Shoulder)] = None;
        }
    }

    pub fn distance(&self, mode: Mode, settings: &Settings) -> f64 {
        self.wheeled[slot(mode)].unwrap_or_else(|| match mode {
            Mode::Shoulder => settings.over_shoulder.radius,
            Mode::Photo => self.distance(Mode::Rig, settings),
            _ => settings.rig.distance,
        })
    }

    pub fn jump_to(&mut self, mode: Mode, distance: f64) {
        self.aim_at(mode, distance);
        if let Some(trail) = &mut self.trail {
            (trail.distance, trail.arm) = (distance, Arm::default());
        }
    }

    pub fn update(
        &mut self,
        mode: Mode,
        aim: &mut Aim,
        input: &Input,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Shot {
        let rig = &settings.rig;
        let notches = input.notches(&settings.zoom);
        if notches != 0.0 {
            let distance = self.distance(mode, settings);
            let wheeled = distance.max(NEAREST / NOTCH_FACTOR) * NOTCH_FACTOR.powf(-notches);
            self.aim_at(mode, wheeled.clamp(distance.min(NEAREST), distance.max(FARTHEST)));
        }
        let wanted = Options::of(mode, self.distance(mode, settings), settings);
        let options = self.trail.as_mut().map_or(wanted, |trail| trail.options.update(wanted, rig.blend_seconds, dt));
        let steady_turn = self.steer(mode, aim, input, &options, settings, dt);

        let walls_count = rig.obstacles && !(input.noclip && settings.noclip.free);
        let anchor = Anchor::new(input, options.height, walls_count.then_some(options.radius), world);
        let aimed = DVec2::new(aim.yaw, aim.pitch);
        let is_fresh = self.trail.is_none();
        let trail = self.trail.get_or_insert_with(|| Trail {
            options: OptionsBlend::at(wanted),
            anchor: anchor.at,
            focus: DVec3::ZERO,
            view: aimed - steady_turn,
            distance: options.distance,
            shoulder: 0.0,
            arm: Arm::default(),
        });
        let (focus_lag, aim_lag) = (&rig.focus_lag, &rig.aim_lag);
        let focus_lag = Lag::new(focus_lag.kind, options.position_half_life, focus_lag.rate, focus_lag.max_speed);
        let aim_lag = Lag::new(aim_lag.kind, options.rotation_half_life, aim_lag.rate, aim_lag.max_speed);
        let lag = Lag::half_life(options.position_half_life);

        trail.focus = focus_lag.trail(trail.focus, anchor.at - trail.anchor, dt);
        trail.anchor = anchor.at;
        let gap = trail.view - (aimed - steady_turn);
        let gap = aim_lag.trail(DVec3::new(wrap_degrees(gap.x), gap.y, 0.0), steady_turn.extend(0.0), dt);
        trail.view = DVec2::new(wrap_degrees(aimed.x + gap.x), aimed.y + gap.y);
        trail.distance = lag.toward(trail.distance, options.distance, dt);

        let right = forward(trail.view.x - 90.0, 0.0);
        let boom = trail.focus - forward(trail.view.x, trail.view.y) * trail.distance;
        let shoulder = options.shoulder * anchor.shoulder_share(right * options.shoulder, boom, world);
        trail.shoulder = if is_fresh { shoulder } else { lag.toward(trail.shoulder, shoulder, dt) };
        let offset = boom + right * trail.shoulder;
        let (DVec2 { x: yaw, y: pitch }, fov) = (trail.view, settings.fixed_or(settings.fov));
        let share = if rig.anticipate && walls_count {
            let near = NearPlane::new(settings.near, fov, input.aspect).peeking(Some(yaw));
            trail.arm.anticipate(&anchor, offset, near, world, &settings.collision, dt)
        } else {
            trail.arm.update(&anchor, offset, world, lag, dt)
        };
        Shot {
            pose: Pose { lens: anchor.at + offset * share, yaw, pitch, distance: trail.distance * share, fov },
            pivot: anchor.at,
            clearance: match walls_count {
                false => Clearance::Disabled,
                true if share < 1.0 || shoulder != options.shoulder => Clearance::Retracted,
                true => Clearance::Clear,
            },
            walls_count,
            peeks: rig.anticipate,
            target: wanted.distance,
            settled: trail.distance,
            pitch_limit: options.highest_pitch.max(pitch),
            cues: Cues::default(),
        }
    }

    /// Turns the aim. Returns the part of the turn that was spread over the frame, rather than made at its start.
    fn steer(
        &mut self,
        mode: Mode,
        aim: &mut Aim,
        input: &Input,
        options: &Options,
        settings: &Settings,
        dt: f64,
    ) -> DVec2 {
        let mut turn = |degrees: DVec2| {
            aim.turn(degrees, 0.0, dt);
            aim.pitch = aim.pitch.min(options.highest_pitch).max(options.lowest_pitch);
            (aim.yaw, aim.pitch)
        };
        let (yaw, pitch) = turn(input.look.into());
        let follows = mode == Mode::Rig && settings.rig.mode == RigMode::Follow;
        let (at_once, swing) = self.follow.update(follows, yaw, input, &settings.rig, dt);
        let steady = DVec2::from(input.look_rate) * dt + DVec2::X * swing;
        DVec2::new(steady.x, turn(steady + DVec2::X * at_once).1 - pitch)
    }

    fn aim_at(&mut self, mode: Mode, distance: f64) {
        self.wheeled[slot(mode)] = Some(distance);
        if let Some(trail) = &mut self.trail {
            trail.options.set_distance(distance);
        }
    }
}

fn slot(mode: Mode) -> usize {
    match mode {
        Mode::Shoulder => 1,
        Mode::Photo => 2,
        _ => 0,
    }
}

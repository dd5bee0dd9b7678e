//! The camera's state machine: one frame, step by step.

mod controls;

use glam::DVec3;

use crate::aim::Aim;
use crate::blend::Blend;
use crate::cutaway::Cutaway;
use crate::ease::wrap_degrees;
use crate::error::{Error, HUGE, check};
use crate::facing::turn_body;
use crate::guard::{Guard, Proposal, Verdict};
use crate::input::Input;
use crate::modes::{Flight, Mode, PlayerCamera, Rig};
use crate::pose::{Pose, Shot};
use crate::settings::{Facing, Settings};
use crate::shake::Shake;
use crate::view::{Clearance, Cues, View};
use crate::visibility::{Reveal, body_opacity};
use crate::world::World;

/// The camera. It starts in first person, looking along -Z. Any number of them can share a world.
#[derive(Clone, Debug)]
pub struct Camera {
    settings: Settings,
    mode: Mode,
    /// The mode of the last update.
    shown: Mode,
    following: bool,
    /// As in the last update. It overrules the mode.
    headset: bool,
    body_aim: Aim,
    /// The aim of the modes that hold the body.
    spectator_aim: Aim,
    player: PlayerCamera,
    rig: Rig,
    flight: Flight,
    /// The seconds of a blend that the next update starts.
    blend_due: Option<f64>,
    blend: Blend,
    shake: Shake,
    guard: Guard,
    reveal: Reveal,
    /// The last update's shot, with its pose as shown but unshaken. `None` on a fresh start.
    last: Option<Shot>,
    /// `None` on a fresh start, when the body faces the aim.
    facing: Option<f64>,
}

impl Default for Camera {
    fn default() -> Self {
        let settings = Settings::default();
        Self {
            player: PlayerCamera::new(&settings),
            settings,
            mode: Mode::Player,
            shown: Mode::Player,
            following: true,
            headset: false,
            body_aim: Aim::default(),
            spectator_aim: Aim::default(),
            rig: Rig::default(),
            flight: Flight::default(),
            blend_due: None,
            blend: Blend::default(),
            shake: Shake::default(),
            guard: Guard::default(),
            reveal: Reveal::default(),
            last: None,
            facing: None,
        }
    }
}

impl Camera {
    /// Runs one drawn frame of `dt` seconds. A step of 0 moves no timer, but still keeps the lens out of walls.
    ///
    /// Fails, and changes nothing, if `dt` is negative, the aspect is not positive, or any number is not finite or is
    /// beyond all reason.
    pub fn update(&mut self, input: &Input, world: &impl World, dt: f64) -> Result<View, Error> {
        check("dt", dt, 0.0, HUGE)?;
        input.check()?;

        self.headset = input.headset;
        self.take_up_mode(input, world, dt);
        // A lens that is on its way back through walls finishes that before it lets go.
        let is_returning = |last: &Shot| last.walls_count && last.clearance == Clearance::Disabled;
        let lets_go = !self.following && self.shown != Mode::Free && !input.headset;
        let frozen = self.last.filter(|last| lets_go && !is_returning(last));
        let shot = match frozen {
            Some(last) => Shot { cues: Cues::default(), ..last },
            None => self.shoot(self.shown, input, world, dt),
        };
        let proposal = Proposal {
            shot: &shot,
            pose: if frozen.is_some() { shot.pose } else { self.blend.apply(shot.pose, dt) },
            shake: self.shake.update(dt) * if input.headset { 0.0 } else { self.settings.shake_scale },
            aspect: input.aspect,
            is_blending: self.blend.is_running(),
            is_frozen: frozen.is_some(),
        };
        let verdict = self.guard.judge(&proposal, world, &self.settings, dt);
        let is_promised = verdict.clearance != Clearance::Disabled;
        let clearance = if is_promised { shot.clearance } else { Clearance::Disabled };
        self.last = Some(Shot { pose: verdict.pose, clearance, ..shot });
        Ok(self.view(&shot, &verdict, input, world, dt))
    }

    fn shoot(&mut self, mode: Mode, input: &Input, world: &impl World, dt: f64) -> Shot {
        let aim = if mode.holds_body() { &mut self.spectator_aim } else { &mut self.body_aim };
        match mode {
            Mode::Player => self.player.update(aim, input, world, &self.settings, dt),
            Mode::Rig | Mode::Shoulder | Mode::Photo => self.rig.update(mode, aim, input, world, &self.settings, dt),
            Mode::Free => self.flight.update(aim, input, world, &self.settings, dt),
        }
    }

    /// Starts whatever mode and blend were asked for since the last update.
    fn take_up_mode(&mut self, input: &Input, world: &impl World, dt: f64) {
        let (old, new) = (self.shown, if input.headset { Mode::Player } else { self.mode });
        if new == Mode::Free && !self.flight.is_placed() {
            let before = if old == Mode::Free { Mode::Player } else { old };
            let start = self.last.unwrap_or_else(|| self.shoot(before, &input.at_rest(), world, 0.0));
            self.flight.place(Some(start.pose.lens));
        }
        self.shown = new;
        // The rig blends between its own sets of options.
        let switched = old != new && !(old.is_rig() && new.is_rig());
        if switched {
            self.player.forget();
            self.rig.forget();
        }
        let due = self.blend_due.take().or(switched.then_some(self.settings.blend_seconds));
        if input.headset {
            self.blend = Blend::default();
        } else if let (Some(seconds), Some(last)) = (due, self.last) {
            let to = self.shoot(new, &input.at_rest(), world, 0.0);
            let from = match (old, new) {
                (_, Mode::Free) => Pose { distance: 0.0, ..last.pose },
                // A flight swings round nothing, so the blend swings round the point of its view nearest the body.
                (Mode::Free, _) => {
                    Pose { distance: (to.pivot - last.pose.lens).dot(last.pose.forward()).max(0.0), ..last.pose }
                }
                // The old view would have gone on with the body through this frame.
                _ if old.holds_body() || new.holds_body() => last.pose,
                _ => Pose { lens: last.pose.lens + DVec3::from(input.velocity) * dt, ..last.pose },
            };
            self.blend.start(from, to.pose, seconds, old != Mode::Free && new != Mode::Free);
        }
    }

    fn view(&mut self, shot: &Shot, verdict: &Verdict, input: &Input, world: &impl World, dt: f64) -> View {
        let (mode, pose, eye) = (self.shown, verdict.pose, DVec3::from(input.eye));
        let on_aim_line = mode == Mode::Player && self.following && pose.lens == shot.pose.lens;
        let from_eye = if on_aim_line { pose.distance } else { pose.lens.distance(eye) };
        let facing = input.heading.map_or_else(|| self.turn_body(input, dt), wrap_degrees);
        let settings = &self.settings;
        // A flight is not about the body, so nothing opens to show it.
        self.reveal.update(input, verdict.lens, if mode == Mode::Free { 0.0 } else { from_eye }, world, settings, dt);
        View {
            mode,
            lens: verdict.lens.to_array(),
            yaw: pose.yaw,
            pitch: pose.pitch,
            fov: pose.fov,
            near: verdict.near,
            pivot: shot.pivot.to_array(),
            target: shot.target,
            settled: shot.settled,
            distance: if mode == Mode::Free { from_eye } else { pose.distance },
            from_eye,
            pitch_limit: shot.pitch_limit.max(pose.pitch),
            clearance: verdict.clearance,
            facing,
            crosshair: mode == Mode::Player && from_eye == 0.0,
            body_opacity: body_opacity(from_eye, &settings.body_fade),
            cutaway: Cutaway::new(self.reveal.cutaway, input, verdict.lens, pose.fov, world, &settings.cutaway),
            outline_strength: self.reveal.outline,
            barrier_charge: self.player.zoom.barrier_charge(&settings.zoom).filter(|_| mode == Mode::Player),
            speed_factor: self.flight.speed_factor(),
            cues: shot.cues,
        }
    }

    fn turn_body(&mut self, input: &Input, dt: f64) -> f64 {
        let (aim, zoom, settings) = (self.body_aim.yaw, &self.player.zoom, &self.settings);
        let is_coupled = match self.shown {
            // On the way back to first person the body turns early, so that it does not snap round on arrival.
            Mode::Player => settings.third_person.facing == Facing::Camera || zoom.target() == 0.0,
            Mode::Shoulder => settings.over_shoulder.coupled,
            _ => settings.third_person.facing == Facing::Camera,
        };
        let facing = match self.facing.unwrap_or(aim) {
            facing if self.shown.holds_body() => facing,
            _ if self.shown == Mode::Player && zoom.settled() == 0.0 && !self.blend.is_running() => aim,
            facing => turn_body(facing, is_coupled.then_some(aim), input, &settings.third_person, dt),
        };
        *self.facing.insert(facing)
    }
}

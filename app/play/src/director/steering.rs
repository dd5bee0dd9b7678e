//! Turns the controls into the camera's input, and into the player's movement relative to the camera.

use boomcam_camera::{Input, Mode, Target};
use boomcam_physics::Intent;
use glam::{DQuat, DVec2, DVec3};

use super::{Director, Subject};
use crate::Pawn;
use crate::input::{Action, Controls, KeySettings};
use crate::walker;

/// A stick, and the yaw that it was relative to.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Course {
    stick: DVec2,
    yaw: f64,
}

impl Director {
    /// What the player wants to do, or `None` while the body is held. Call it once a frame, before the update.
    ///
    /// Movement is relative to the view as this frame's look will leave it. In noclip it follows the pitch too.
    pub fn intent(&mut self, controls: &Controls, noclip: bool, keys: &KeySettings, dt: f64) -> Option<Intent> {
        let turn = controls.impulses.look + controls.look_rate(keys) * dt;
        let mut stick = controls.movement();
        // The camera tracks the stick even while the body is held, so that no stale course is left afterwards.
        let mut yaw = self.track_stick(stick, turn.x);
        let steers = self.is_steered && self.camera.mode() == Mode::Rig && self.lock.is_none() && !self.holds_body();
        self.heading = steers.then(|| self.heading.unwrap_or(self.facing) - stick.x * keys.steer_speed * dt);
        if let Some(heading) = self.heading {
            yaw = heading;
            stick.x = 0.0;
        }
        self.move_yaw = yaw;
        if self.holds_body() {
            return None;
        }
        let mut rotation = DQuat::from_rotation_y(yaw.to_radians());
        let mut lift = 0.0;
        if noclip {
            let pitch = (self.camera.aim()[1] + turn.y).clamp(-90.0, 90.0);
            rotation *= DQuat::from_rotation_x(pitch.to_radians());
            lift = controls.axis(Action::Jump, Action::Crouch);
        }
        Some(Intent {
            direction: (rotation * DVec3::new(stick.x, 0.0, -stick.y) + DVec3::Y * lift).clamp_length_max(1.0),
            jump: controls.impulses.jump,
            sprint: controls.is_held(Action::Sprint),
            crouch: controls.is_held(Action::Crouch),
            noclip,
            dash: None,
        })
    }

    /// In -180..=180.
    pub fn move_yaw(&self) -> f64 {
        self.move_yaw - 360.0 * (self.move_yaw / 360.0).round_ties_even()
    }

    pub fn is_steered(&self) -> bool {
        self.is_steered
    }

    /// Only the rig stays behind a steered body, so steering enters it.
    pub fn toggle_steering(&mut self) {
        self.is_steered = !self.is_steered;
        if self.is_steered {
            self.set_mode(Mode::Rig);
        }
    }

    /// Turns a steered body with what carries it. The camera turns its own aim, except in the first frame after a
    /// teleport, when it has yet to be told of the carrier.
    pub fn carry_turn(&mut self, degrees: f64) {
        self.heading = self.heading.map(|heading| heading + degrees);
        if self.has_snapped && degrees != 0.0 {
            let [yaw, pitch] = self.camera.aim();
            drop(self.camera.set_aim(yaw + degrees, pitch));
        }
    }

    fn track_stick(&mut self, stick: DVec2, turn: f64) -> f64 {
        let Subject::Walker { course, .. } = &mut self.subject else {
            return self.camera.move_yaw(stick.into(), turn);
        };
        // The rig swings behind the pawn and not the player, so no course is held: a stick at rest lets go of it.
        self.camera.move_yaw([0.0; 2], 0.0);
        course.insert(Course { stick, yaw: self.camera.move_yaw(stick.into(), turn) }).yaw
    }

    /// A stick that is held while the camera comes back from the pawn stays relative to the view of the pawn.
    /// Recordings depend on that, although restoring the player's aim has made the camera forget the course.
    pub(super) fn resume_course(&mut self, course: Course) {
        let [aim_yaw, _] = self.camera.aim();
        self.camera.move_yaw(course.stick.into(), course.yaw - aim_yaw);
    }

    /// The camera's input: its subject, which is one of these two bodies, and the controls.
    pub fn input(
        &self,
        player: Input,
        walker: Option<Pawn>,
        marked: &[Target],
        controls: &Controls,
        keys: &KeySettings,
    ) -> Input {
        let mut input = match walker {
            Some(pawn) if self.shows_walker() => walker::following(&pawn),
            _ => {
                let mut input = player;
                input.heading = self.heading;
                input
            }
        };
        let stick = controls.movement();
        let rises = controls.is_held(Action::Jump);
        let sinks = controls.is_held(Action::Sprint) || controls.is_held(Action::Crouch);
        input.fly = [stick.x, f64::from(rises) - f64::from(sinks), stick.y];
        input.look = controls.impulses.look.into();
        input.look_rate = controls.look_rate(keys).into();
        input.zoom_notches = controls.impulses.zoom_notches;
        input.zoom_pixels = controls.impulses.zoom_pixels;
        input.cycle_view = controls.impulses.cycle_view;
        input.target = self.target(marked);
        input.aiming = self.is_aiming || controls.is_held(Action::Aim);
        input.headset = self.headset;
        input.aspect = self.aspect();
        input
    }
}

//! What a game can ask of the camera between updates.

use glam::DVec2;

use super::Camera;
use crate::aim::{Aim, MoveYaw};
use crate::blend::Blend;
use crate::ease::wrap_degrees;
use crate::error::{Error, HUGE, check, check_finite};
use crate::facing::BodyFacing;
use crate::guard::Guard;
use crate::input::Input;
use crate::mode::Mode;
use crate::pose::Pose;
use crate::reveal::Reveal;
use crate::settings::Settings;
use crate::shake::{Impulse, Shake};
use crate::shots::mount::Mounts;
use crate::sights::Sights;
use crate::view::View;
use crate::world::World;
use crate::zoom::FARTHEST;

impl Camera {
    /// A camera with these settings. Fails if one is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        let mut camera = Self::default();
        camera.set_settings(settings)?;
        Ok(camera)
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings. The rig blends to its new ones over `rig.blend_seconds`, and follows a number that
    /// changes in every frame. Fails if one is out of range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        self.zoom.change_settings(&self.settings, &settings);
        self.settings = settings;
        Ok(())
    }

    /// The mode last asked for.
    pub fn mode(&self) -> Mode {
        self.transition.asked
    }

    /// Blends to another mode over `blend_seconds`, from wherever the view is.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode == self.mode() {
            return;
        }
        if mode.holds_body() {
            // Such a mode shows no shots, so it starts from the view that a mounted one was giving.
            if let Some((last, shown)) = self.last_placement.as_mut().zip(self.mounts.last_pose())
                && !self.transition.asked.holds_body()
            {
                last.pose = shown;
            }
            let aim = self.aiming.aim(self.transition.is_spectating());
            let [yaw, pitch] =
                self.last_placement.map_or([aim.yaw, aim.pitch], |last| [last.pose.yaw, last.pose.pitch]);
            *self.aiming.aim_mut(true) = Aim::new(yaw, pitch);
            self.free.place(None);
        }
        self.set_following(true);
        self.tuning_resolver.photo_pan = DVec2::ZERO;
        self.transition.asked = mode;
    }

    /// Moves photo mode's camera this many metres to the right and up in its own view, as far as walls allow, so that
    /// the body need not be in the middle. It lasts until the mode changes.
    pub fn set_photo_pan(&mut self, right: f64, up: f64) -> Result<(), Error> {
        check("right", right, -100.0, 100.0)?;
        check("up", up, -100.0, 100.0)?;
        self.tuning_resolver.photo_pan = DVec2::new(right, up);
        Ok(())
    }

    /// The distances that the zoom steps along, ascending from 0. The barrier is one of them.
    pub fn detents(&self) -> &[f64] {
        self.zoom.stepped.ladder().detents()
    }

    /// The distance at which scrolling pauses before the far zone, if there is one.
    pub fn barrier(&self) -> Option<f64> {
        self.zoom.stepped.ladder().barrier()
    }

    /// The yaw and pitch asked for, which the rig's view lags behind.
    pub fn aim(&self) -> [f64; 2] {
        let aim = self.aiming.aim(self.transition.is_spectating());
        [wrap_degrees(self.space.game_yaw(aim.yaw)), aim.pitch]
    }

    /// Points the camera. The next update holds the pitch to its limits. A game with an aim of its own calls this
    /// every frame.
    pub fn set_aim(&mut self, yaw: f64, pitch: f64) -> Result<(), Error> {
        check_finite("aim", &[yaw, pitch])?;
        *self.aiming.aim_mut(self.transition.is_spectating()) = Aim::new(self.space.local_yaw(yaw), pitch);
        self.aiming.restart_steering();
        if !self.shots.is_mounted() {
            self.move_yaw = MoveYaw::default();
        }
        Ok(())
    }

    /// The yaw to move the player relative to. Call it once a frame, before the player moves.
    ///
    /// `stick` is the movement input, right and then forward. `look` is the degrees to the left that this frame's
    /// [`Input`] will turn the aim: `look[0] + look_rate[0] * dt`. The result is the aim's yaw after that turn, or the
    /// yaw of a fixed shot, or the way to a target. But a stick held one way keeps its course while the rig swings round
    /// behind the body, and through a change of shot. It is not wrapped.
    pub fn move_yaw(&mut self, stick: [f64; 2], look: f64) -> f64 {
        let aim_yaw = self.aiming.aim(self.transition.is_spectating()).yaw;
        // Such a look will be refused by the update, and must not spoil the frames after it.
        let look = if look.abs() <= HUGE { look * self.look_scale() } else { 0.0 };
        let mounted_yaw = self.mounts.winner_yaw();
        if self.lock.is_steering() && mounted_yaw.is_none() {
            // A held stick circles the target, so it keeps no course.
            self.move_yaw = MoveYaw::default();
        }
        let view_yaw = mounted_yaw.unwrap_or(aim_yaw - self.lock.side_angle());
        self.space.game_yaw(self.move_yaw.update(stick.into(), view_yaw, look, self.mode() == Mode::Rig))
    }

    /// Moves the camera to the other shoulder, in the rig and in the shoulder view. The settings stay as they are.
    ///
    /// If a wall has already sent the camera to its other shoulder, this only brings it back.
    pub fn swap_shoulder(&mut self) {
        self.composer.expect_swap(self.settings.rig.swap_seconds());
        if !self.composer.return_to_own_shoulder() {
            self.tuning_resolver.is_shoulder_swapped = !self.tuning_resolver.is_shoulder_swapped;
        }
    }

    /// Whether the camera is on the other side from the one that the settings give.
    pub fn is_shoulder_swapped(&self) -> bool {
        self.tuning_resolver.is_shoulder_swapped
    }

    /// What the last update returned. `None` before the first.
    pub fn view(&self) -> Option<View> {
        self.last_view
    }

    /// The view as it is now, counting all that has been asked since the last update. It changes nothing. It works on a
    /// copy of the camera, so unlike an update it allocates.
    pub fn preview(&self, input: &Input, world: &impl World) -> Result<View, Error> {
        self.clone().update(input, world, 0.0)
    }

    /// The distance asked for: the rig's in its modes, or else the zoom's.
    pub fn distance(&self) -> f64 {
        self.zoom.target(self.mode(), &self.settings)
    }

    /// Sets that distance at once, on a detent or not.
    pub fn set_distance(&mut self, metres: f64) -> Result<(), Error> {
        check("distance", metres, 0.0, FARTHEST)?;
        self.zoom.jump_to(self.mode(), metres);
        // Otherwise the stages are still showing a mode that this distance is not for.
        if self.mode().uses_rig() == self.transition.shown.uses_rig() {
            self.tuning_resolver.skip_to_distance(metres, self.aim()[1]);
            self.aiming.skip_to_pitch_limit();
            self.arm.reset();
        }
        Ok(())
    }

    /// Puts the free camera at `lens`, blending there over `seconds`. With 0 it is there in the next update, so that a
    /// game can fly it along a path of its own.
    pub fn fly_to(&mut self, lens: [f64; 3], yaw: f64, pitch: f64, seconds: f64) -> Result<(), Error> {
        check_finite("lens", &lens)?;
        check_finite("aim", &[yaw, pitch])?;
        check("seconds", seconds, 0.0, HUGE)?;
        self.set_mode(Mode::Free);
        let lens = self.space.local_point(lens.into());
        self.free.place(Some(lens));
        let aim = Aim::new(self.space.local_yaw(yaw), pitch);
        self.transition.blend_due = (seconds > 0.0).then_some(seconds);
        if seconds == 0.0
            && let Some(last) = &mut self.last_placement
        {
            last.pose = Pose { lens, yaw: aim.yaw, pitch: aim.pitch, ..last.pose };
            self.blend.arrive();
        }
        *self.aiming.aim_mut(true) = aim;
        Ok(())
    }

    /// Says that the next input is of another body, and glides over to it in `blend_seconds`.
    pub fn retarget(&mut self) {
        self.transition.is_following = true;
        self.transition.blend_due = Some(self.settings.blend_seconds);
        self.facing.retarget();
        self.reset_stages();
    }

    /// With `false`, lets go of the body and stays where it is; it still shakes. With `true`, glides back.
    pub fn set_following(&mut self, following: bool) {
        if following && !self.transition.is_following {
            self.retarget();
        }
        self.transition.is_following = following;
    }

    /// Shakes the lens by up to `strength` metres, dying away over `seconds`. It replaces the last such shake, but
    /// no [impulse](Self::add_impulse). The same `seed` always gives the same one.
    pub fn shake(&mut self, strength: f64, seconds: f64, seed: u64) -> Result<(), Error> {
        let impulse = Impulse { seed, ..Impulse::new(strength, 0.0, seconds) };
        impulse.check()?;
        self.shake.replace_sole(impulse);
        Ok(())
    }

    /// Drops all lag, blending, shake and memory of walls, keeping the mode, the aim, the distance and the shots.
    /// Call it after a teleport.
    pub fn snap(&mut self) {
        self.reset_stages();
        self.aiming.drop_pending_look();
        self.space.forget_platform();
        self.shots.reset();
        self.sights = Sights::default();
        self.mounts = Mounts::default();
        self.blend = Blend::default();
        self.shake = Shake::default();
        self.guard = Guard::default();
        self.reveal = Reveal::default();
        self.facing = BodyFacing::default();
        self.last_placement = None;
        self.transition.is_following = true;
    }
}

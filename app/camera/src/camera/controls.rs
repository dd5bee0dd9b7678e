//! What a game can ask of the camera between updates.

use super::Camera;
use crate::aim::Aim;
use crate::blend::Blend;
use crate::error::{Error, HUGE, check, check_finite};
use crate::guard::Guard;
use crate::modes::Mode;
use crate::pose::Pose;
use crate::settings::Settings;
use crate::shake::{STRONGEST, Shake};
use crate::visibility::Reveal;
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

    /// Changes the settings. The rig blends to its new ones over `rig.blend_seconds`, so a change of `rig.shoulder`'s
    /// sign swaps the shoulder. Fails if one is out of range.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        self.player.retune(&settings);
        self.rig.retune(&self.settings, &settings);
        self.settings = settings;
        Ok(())
    }

    /// The mode last asked for.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Blends to another mode over `blend_seconds`, from wherever the view is.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode == self.mode {
            return;
        }
        if mode.holds_body() {
            let [yaw, pitch] = self.last.map_or_else(|| self.aim(), |last| [last.pose.yaw, last.pose.pitch]);
            self.spectator_aim = Aim::new(yaw, pitch);
            self.flight.place(None);
        }
        self.set_following(true);
        self.mode = mode;
    }

    /// The distances that the zoom steps along, ascending from 0. The barrier is one of them.
    pub fn detents(&self) -> &[f64] {
        self.player.zoom.ladder().detents()
    }

    /// The distance at which scrolling pauses before the far zone, if there is one.
    pub fn barrier(&self) -> Option<f64> {
        self.player.zoom.ladder().barrier()
    }

    /// The yaw and pitch asked for, which the rig's view lags behind. Move the player relative to this.
    pub fn aim(&self) -> [f64; 2] {
        let aim = if self.is_spectating() { &self.spectator_aim } else { &self.body_aim };
        [aim.yaw, aim.pitch]
    }

    /// Points the camera. The next update holds the pitch to its limits. A game with an aim of its own calls this
    /// every frame.
    pub fn set_aim(&mut self, yaw: f64, pitch: f64) -> Result<(), Error> {
        check_finite("aim", &[yaw, pitch])?;
        *if self.is_spectating() { &mut self.spectator_aim } else { &mut self.body_aim } = Aim::new(yaw, pitch);
        Ok(())
    }

    fn is_spectating(&self) -> bool {
        self.mode.holds_body() && !self.headset
    }

    /// The distance asked for: the rig's in its modes, or else the zoom's.
    pub fn distance(&self) -> f64 {
        match self.mode {
            Mode::Player | Mode::Free => self.player.zoom.target(),
            mode => self.rig.distance(mode, &self.settings),
        }
    }

    /// Sets that distance at once, on a detent or not.
    pub fn set_distance(&mut self, metres: f64) -> Result<(), Error> {
        check("distance", metres, 0.0, FARTHEST)?;
        match self.mode {
            Mode::Player | Mode::Free => self.player.jump_to(metres),
            mode => self.rig.jump_to(mode, metres),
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
        self.flight.place(Some(lens.into()));
        self.spectator_aim = Aim::new(yaw, pitch);
        self.blend_due = (seconds > 0.0).then_some(seconds);
        if let Some(last) = self.last.as_mut().filter(|_| seconds == 0.0) {
            let Aim { yaw, pitch, .. } = self.spectator_aim;
            last.pose = Pose { lens: lens.into(), yaw, pitch, ..last.pose };
            self.blend.arrive();
        }
        Ok(())
    }

    /// Says that the next input is of another body, and glides over to it in `blend_seconds`.
    pub fn retarget(&mut self) {
        self.following = true;
        self.blend_due = Some(self.settings.blend_seconds);
        self.player.forget();
        self.rig.forget();
    }

    /// With `false`, lets go of the body and stays where it is; it still shakes. With `true`, glides back.
    pub fn set_following(&mut self, following: bool) {
        if following && !self.following {
            self.retarget();
        }
        self.following = following;
    }

    /// Shakes the lens by up to `strength` metres, dying away over `seconds`. It replaces any earlier shake, and the
    /// same `seed` always gives the same one.
    pub fn shake(&mut self, strength: f64, seconds: f64, seed: u64) -> Result<(), Error> {
        check("strength", strength, 0.0, STRONGEST)?;
        check("seconds", seconds, 0.0, f64::MAX)?;
        self.shake = Shake::new(strength, seconds, seed);
        Ok(())
    }

    /// Drops all lag, blending, shake and memory of walls, keeping the mode, the aim and the distance. Call it after a
    /// teleport.
    pub fn snap(&mut self) {
        self.player.forget();
        self.rig.forget();
        for aim in [&mut self.body_aim, &mut self.spectator_aim] {
            *aim = Aim::new(aim.yaw, aim.pitch);
        }
        (self.blend, self.shake, self.guard) = (Blend::default(), Shake::default(), Guard::default());
        (self.reveal, self.facing, self.last, self.following) = (Reveal::default(), None, None, true);
    }
}

//! The cameras in play: what they are told each frame, and the actions that work them.

use boomcam_camera::declare::settings;
use boomcam_camera::{Camera, Error, Input, Mode, View};
use boomcam_physics::Character;
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};

use super::Play;
use crate::Pawn;
use crate::input::Action;
use crate::player::Player;
use crate::script::Waypoint;
use crate::walker::following;

const FRAMING_PITCH: f64 = -35.0;
const FRAMING_SECONDS: f64 = 0.8;
/// The share of the view that a framed level fills.
const FRAMING_FILL: f64 = 0.92;
const SECOND_RIG_PITCH: f64 = -15.0;

settings! {
    SecondRigSettings {
        /// Splits the window, and shows a second rig that follows a walking pawn.
        enabled: bool = false;
    }
}

impl Play {
    /// Where the view is, counting the commands given since the last frame.
    pub fn waypoint(&self) -> Waypoint {
        self.peek()
            .map(|view| Waypoint { lens: view.lens.into(), yaw: view.yaw, pitch: view.pitch })
            .unwrap_or_default()
    }

    /// Where the free camera shows what the view does. The zoom narrows the field, and the free camera goes nearer instead.
    pub fn viewpoint(&self) -> Waypoint {
        let (waypoint, size) = (self.waypoint(), |fov: f64| (fov / 2.0).to_radians().tan());
        let nearer = |view: View| {
            DVec3::from(view.forward()) * view.distance * (1.0 - size(view.fov) / size(self.flying_fov())).max(0.0)
        };
        Waypoint { lens: waypoint.lens + self.peek().map(nearer).unwrap_or_default(), ..waypoint }
    }

    pub(super) fn peek(&self) -> Option<View> {
        self.camera.clone().update(&self.camera_input(), &self.level.world, 0.0).ok()
    }

    /// Whether the player stands still, and the controls work only the camera.
    pub(super) fn is_body_held(&self) -> bool {
        (self.camera.mode().holds_body() || self.watches_walker) && !self.headset
    }

    pub(super) fn player_input(&self) -> Input {
        let (character, player) = (&self.player.character, &self.settings.player);
        let (feet, eye_height) = self.player.drawn(self.player_blend);
        let velocity = if self.is_body_held() { DVec3::ZERO } else { character.velocity() };
        let mut input = Input::standing(feet.into(), eye_height);
        input.standing_eye_height = player.eye_height;
        input.velocity = velocity.into();
        // Float dust in a walk's speed must not widen the field.
        let over_walking = velocity.xz().length() - player.walk_speed;
        if over_walking > 1e-6 {
            input.sprint = (over_walking / (player.sprint_speed - player.walk_speed).max(0.1)).min(1.0);
        }
        input.grounded = character.is_grounded();
        input.noclip = self.noclip;
        input
    }

    pub(super) fn camera_input(&self) -> Input {
        let (controls, impulses) = (&self.controls, &self.controls.impulses);
        let watched = self.drawn_walker().filter(|_| self.watches_walker && !self.headset);
        let mut input = watched.map_or_else(|| self.player_input(), |pawn| following(&pawn));
        input.headset = self.headset;
        input.look = impulses.look.into();
        input.look_rate = controls.turn_rate.into();
        let sinks = controls.is_held(Action::Sprint) || controls.is_held(Action::Crouch);
        let DVec2 { x: right, y: forward } = controls.movement();
        input.fly = [right, f64::from(controls.is_held(Action::Jump)) - f64::from(sinks), forward];
        input.zoom_notches = impulses.zoom_notches;
        input.zoom_pixels = impulses.zoom_pixels;
        input.cycle_view = impulses.cycle_view;
        input.aspect = self.aspect();
        input
    }

    pub(super) fn second_view(&mut self, dt: f64) -> Result<Option<View>, Error> {
        let (pawn, aspect) = (self.drawn_walker(), self.aspect());
        let (Some(pawn), Some(camera)) = (pawn, &mut self.second_camera) else { return Ok(None) };
        let mut input = following(&pawn);
        input.aspect = aspect;
        camera.update(&input, &self.level.world, dt).map(Some)
    }

    pub(super) fn drawn_walker(&self) -> Option<Pawn> {
        self.walker.as_ref().map(|walker| walker.drawn(self.clock.blend()))
    }

    /// Hands the settings to the cameras. Returns a complaint, if there is one.
    pub(super) fn tune_cameras(&mut self) -> Option<String> {
        let mut tuned = self.settings.camera.clone();
        tuned.occlusion_outline.enabled &= self.settings.editor.outline.enabled && !self.body_hidden;
        tuned.cutaway.enabled &= !self.body_hidden;
        if self.shoulder_swapped {
            (tuned.rig.shoulder, tuned.over_shoulder.right) = (-tuned.rig.shoulder, -tuned.over_shoulder.right);
        }
        // They are set one at a time, so they may cross on the way to a good pair.
        let crossed = tuned.rig.minimum_pitch > tuned.rig.maximum_pitch;
        tuned.rig.minimum_pitch = tuned.rig.minimum_pitch.min(tuned.rig.maximum_pitch);

        let has_changed = tuned != *self.camera.settings();
        let second = self.second_camera.take().unwrap_or_else(second_rig);
        self.second_camera = self.settings.second_rig.enabled.then_some(second);
        for camera in self.second_camera.iter_mut().chain([&mut self.camera]) {
            camera.set_settings(tuned.clone()).expect("changes are held to the camera's own ranges");
        }
        self.keep_walker();
        if has_changed && self.replay.is_some() {
            self.start_replay();
        }
        crossed.then(|| "client.camera.rig.minimumPitch is above maximumPitch, so it counts as that".into())
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        let old = self.camera.mode();
        if self.watches_walker && !matches!(mode, Mode::Rig | Mode::Shoulder) {
            self.watch_walker(false);
        }
        if mode != old {
            (self.let_go, self.tape.is_touched) = (false, true);
            self.camera.set_mode(mode);
            self.walking_mode = if mode.holds_body() { self.walking_mode } else { mode };
            self.centred_mode = if matches!(mode, Mode::Player | Mode::Rig) { mode } else { self.centred_mode };
        }
    }

    /// A mode's key enters it, and leaves it for the one before. It ends a pause, in which no blend would run.
    pub(super) fn toggle_mode(&mut self, mode: Mode) {
        self.paused = false;
        self.set_mode(match mode {
            _ if self.camera.mode() != mode => mode,
            Mode::Photo | Mode::Free => self.walking_mode,
            Mode::Shoulder => self.centred_mode,
            _ => Mode::Player,
        });
    }

    /// A centred rig has no shoulder to swap, so it takes one.
    pub(super) fn swap_shoulder(&mut self) {
        if self.camera.mode() == Mode::Rig && self.settings.camera.rig.shoulder == 0.0 {
            self.set_mode(Mode::Shoulder);
        } else {
            self.shoulder_swapped = !self.shoulder_swapped;
            self.tune_cameras();
        }
    }

    pub(super) fn watch_walker(&mut self, watch: bool) {
        if watch && self.camera.mode() != Mode::Shoulder {
            self.set_mode(Mode::Rig);
        }
        if watch {
            self.own_aim = self.camera.aim();
        } else {
            drop(self.camera.set_aim(self.own_aim[0], self.own_aim[1]));
        }
        (self.watches_walker, self.let_go, self.tape.is_touched) = (watch, false, true);
        self.camera.retarget();
        self.keep_walker();
    }

    pub(super) fn fly_to(&mut self, Waypoint { lens, yaw, pitch }: Waypoint, seconds: f64) {
        self.set_mode(Mode::Free);
        (self.controls.impulses.look, self.tape.is_touched) = (DVec2::ZERO, true);
        drop(self.camera.fly_to(lens.into(), yaw, pitch, seconds));
    }

    /// From the same side, as near as still shows every corner of the level's box.
    pub(super) fn frame_level(&mut self) {
        let (bounds, yaw, fov) = (self.level.sights(), self.camera.aim()[0], self.flying_fov());
        let half_view = DVec2::new(self.aspect(), 1.0) * (fov / 2.0).to_radians().tan() * FRAMING_FILL;
        let rotation = DQuat::from_rotation_y(yaw.to_radians()) * DQuat::from_rotation_x(FRAMING_PITCH.to_radians());
        let corners = bounds.corners().map(|corner| rotation.inverse() * (corner - bounds.centre()));
        let back =
            corners.iter().map(|corner| corner.z + (corner.xy().abs() / half_view).max_element()).fold(1.0, f64::max);
        let lens = bounds.centre() + rotation * DVec3::Z * back;
        self.fly_to(Waypoint { lens, yaw, pitch: FRAMING_PITCH }, FRAMING_SECONDS);
    }

    pub(super) fn drop_player(&mut self) {
        let (lens, world) = (self.waypoint().lens, &self.level.world);
        let Some(drop) = world.reach(lens, DVec3::NEG_Y, (lens.y - world.bounds().min.y).max(0.0) + 1.0) else {
            return self.hud.say("Nothing below to stand on".into());
        };
        self.player =
            Player::new(Character::new(lens - DVec3::Y * drop, world, &self.props.debris, &self.settings.player));
        self.hud.say("Player dropped below".into());
    }

    fn flying_fov(&self) -> f64 {
        let camera = &self.settings.camera;
        if camera.fixed_fov > 0.0 { camera.fixed_fov.max(0.1) } else { camera.fov }
    }

    pub(super) fn aspect(&self) -> f64 {
        let views = if self.second_camera.is_some() { 2.0 } else { 1.0 };
        f64::from(self.size[0]) / views / f64::from(self.size[1])
    }

    /// The pawn is there only while a camera wants it.
    pub(super) fn keep_walker(&mut self) {
        let (player, yaw) = (&self.player.character, self.facing);
        let start =
            || crate::walker::Walker::new(player, yaw, &self.level.world, &self.props.debris, &self.settings.player);
        self.walker =
            (self.watches_walker || self.second_camera.is_some()).then(|| self.walker.take().unwrap_or_else(start));
    }
}

fn second_rig() -> Camera {
    let mut camera = Camera::default();
    camera.set_mode(Mode::Rig);
    drop(camera.set_aim(0.0, SECOND_RIG_PITCH));
    camera
}

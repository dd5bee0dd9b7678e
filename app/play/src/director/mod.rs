//! The director owns the cameras, and nothing else in play can change one.
//!
//! Besides the view, it reports two things about what it was told to do:
//!
//! - A [`Cut`] says that the next picture does not follow from the last one. The presenter takes it.
//! - [`Director::revision`] counts the changes that were made to the camera by any means but its input, aim and
//!   settings. The replay tape records those three, and must keep a copy of the camera after any other change.

mod action;
mod framing;
mod modes;
mod second_rig;
mod steering;
mod zones;

use std::time::{Duration, Instant};

pub use action::{ImpulseSettings, Lock};
use boomcam_camera::{Camera, Error, Input, Mode, ShotId, View, World};
use glam::DVec2;
pub use modes::{StartMode, StartSettings};
pub use second_rig::SecondRigSettings;

use self::action::Sample;
use self::second_rig::SecondRig;
use self::steering::Course;
use self::zones::Zones;
use crate::script::{Composition, Waypoint};
use crate::{Pawn, Settings};

/// Setting the aim farther off than this is a cut, and not a turn to be blurred.
const CUT_DEGREES: f64 = 10.0;

/// A later variant includes the earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cut {
    /// The view has jumped, so nothing may blur or ghost into the next picture.
    View,
    /// The body has jumped too, so its animation, its echo and the wind start afresh.
    Teleport,
}

pub(crate) struct Director {
    camera: Camera,
    revision: u64,
    cut: Option<Cut>,
    /// The mode that leaving photo mode or free flight goes back to.
    walking_mode: Mode,
    /// The mode that leaving the shoulder view goes back to.
    centred_mode: Mode,
    subject: Subject,
    has_let_go: bool,
    /// The camera has had no update since a teleport.
    has_snapped: bool,
    second_rig: Option<SecondRig>,
    /// The way the player's body faces, which the camera decides.
    facing: f64,
    /// The yaw that the latest frame's movement was relative to.
    move_yaw: f64,
    /// Whether left and right turn the body in the rig, and its yaw while they do.
    is_steered: bool,
    heading: Option<f64>,
    zones: Zones,
    composition: Composition,
    sample_shot: Option<(Sample, ShotId)>,
    /// The level's targets that the key has stepped past during the present lock.
    passed_targets: Vec<usize>,
    impulses_given: i64,
    /// The setting's value, which is acted on when it changes.
    start_mode: StartMode,
    update_time: Duration,
    pub lock: Option<Lock>,
    /// Whether a command has raised the sights. A key does too, while it is held.
    pub is_aiming: bool,
    /// The viewport, in pixels.
    pub size: [u32; 2],
    pub headset: bool,
}

/// Whom the camera is about.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Player,
    /// The walking pawn. The player's aim and the latest frame's course are kept for the return.
    Walker {
        player_aim: DVec2,
        course: Option<Course>,
    },
}

impl Director {
    /// In first person, at 1280x720.
    pub fn new() -> Self {
        Self {
            camera: Camera::default(),
            revision: 0,
            cut: None,
            walking_mode: Mode::Player,
            centred_mode: Mode::Player,
            subject: Subject::Player,
            has_let_go: false,
            has_snapped: false,
            second_rig: None,
            facing: 0.0,
            move_yaw: 0.0,
            is_steered: false,
            heading: None,
            zones: Zones::default(),
            composition: Composition::default(),
            sample_shot: None,
            passed_targets: Vec::new(),
            impulses_given: 0,
            start_mode: StartMode::Player,
            update_time: Duration::ZERO,
            lock: None,
            is_aiming: false,
            size: [1280, 720],
            headset: false,
        }
    }

    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The cut since the last call, if there was one.
    pub fn take_cut(&mut self) -> Option<Cut> {
        self.cut.take()
    }

    /// Reports a cut although the camera stays, because what it shows has been replaced.
    pub fn cut_to_other_scene(&mut self) {
        self.report(Cut::View);
    }

    pub fn facing(&self) -> f64 {
        self.facing
    }

    pub fn update_time(&self) -> Duration {
        self.update_time
    }

    /// Of one camera's part of the viewport.
    pub fn aspect(&self) -> f64 {
        let views = if self.second_rig.is_some() { 2.0 } else { 1.0 };
        let [width, height] = self.size.map(f64::from);
        width / views / height
    }

    /// The walking pawn exists only while a camera wants it.
    pub fn wants_walker(&self) -> bool {
        self.has_walker_as_subject() || self.second_rig.is_some()
    }

    pub fn update(&mut self, input: &Input, world: &impl World, dt: f64) -> Result<View, Error> {
        let started = Instant::now();
        let mut view = self.camera.update(input, world, dt)?;
        view.roll += self.composition.roll;
        self.update_time = started.elapsed();
        self.has_snapped = false;
        if !self.shows_walker() {
            self.facing = view.facing;
        }
        if !view.locked {
            self.lock = None;
        }
        if view.cut {
            self.report(Cut::View);
        }
        Ok(view)
    }

    /// `None` unless the second rig is on.
    pub fn update_second_rig(
        &mut self,
        walker: Option<Pawn>,
        world: &impl World,
        dt: f64,
    ) -> Result<Option<View>, Error> {
        let aspect = self.aspect();
        match (&mut self.second_rig, walker) {
            (Some(rig), Some(walker)) => rig.update(&walker, aspect, world, dt).map(Some),
            _ => Ok(None),
        }
    }

    /// Hands the settings to the cameras. Returns a complaint about them, if there is one.
    pub fn configure(&mut self, settings: &Settings, hides_body: bool) -> Option<String> {
        let mut tuned = settings.camera.clone();
        tuned.occlusion_outline.enabled &= settings.editor.outline.enabled && !hides_body;
        tuned.cutaway.enabled &= !hides_body;
        // The limits are set one at a time, so they may cross on the way to a good pair.
        let limits_cross = tuned.rig.minimum_pitch > tuned.rig.maximum_pitch;
        tuned.rig.minimum_pitch = tuned.rig.minimum_pitch.min(tuned.rig.maximum_pitch);
        self.camera.set_settings(tuned).expect("changes are held to the camera's own ranges");
        self.take_up_start_mode(settings.start.mode);

        if settings.second_rig.enabled {
            self.second_rig.get_or_insert_with(SecondRig::new).copy_setup(&self.camera);
        } else {
            self.second_rig = None;
        }
        limits_cross.then(|| "client.camera.rig.minimumPitch is above maximumPitch, so it counts as that".into())
    }

    /// Returns false if the camera refuses the aim.
    pub fn look(&mut self, aim: DVec2) -> bool {
        let before = DVec2::from(self.camera.aim());
        if self.camera.set_aim(aim.x, aim.y).is_err() {
            return false;
        }
        if let Subject::Walker { course, .. } = &mut self.subject {
            *course = None;
        }
        let turn = (DVec2::from(self.camera.aim()) - before).abs();
        let degrees = turn.x.min(360.0 - turn.x).max(turn.y);
        // The rig swings round to a new aim, so there it is no cut.
        let is_at_once =
            self.camera.mode() == Mode::Shoulder && self.camera.settings().over_shoulder.rotation_half_life == 0.0;
        if degrees > CUT_DEGREES && (is_at_once || !self.uses_rig()) {
            self.report(Cut::View);
        }
        true
    }

    /// Returns whether it was the zoom that was set, and not the rig's distance.
    pub fn set_distance(&mut self, metres: f64) -> bool {
        if self.revise().set_distance(metres).is_err() {
            return false;
        }
        self.report(Cut::View);
        !self.uses_rig()
    }

    pub fn shake(&mut self, strength: f64, seconds: f64, seed: u64) {
        drop(self.revise().shake(strength, seconds, seed));
    }

    /// Enters free flight, and blends to `waypoint` over `seconds`.
    pub fn fly_to(&mut self, waypoint: Waypoint, seconds: f64) {
        self.set_mode(Mode::Free);
        drop(self.revise().fly_to(waypoint.lens.into(), waypoint.yaw, waypoint.pitch, seconds));
    }

    /// Enters free flight, and is at `waypoint` at once.
    pub fn cut_to(&mut self, waypoint: Waypoint) {
        self.fly_to(waypoint, 0.0);
        self.revise().snap();
        self.report(Cut::View);
    }

    /// Drops all that belongs to the level that is being left, and returns to a mode that can walk.
    pub fn leave_level(&mut self) {
        self.resume_walking();
        self.remove_added_zones();
        self.drop_sample_shot();
        self.lock = None;
    }

    /// Takes up the player after a teleport, as after a fresh start.
    pub fn snap_to_player(&mut self) {
        self.revise().snap();
        self.report(Cut::Teleport);
        self.facing = self.camera.aim()[0];
        self.has_snapped = true;
        self.heading = None;
        self.subject = Subject::Player;
        self.has_let_go = false;
        if let Some(rig) = &mut self.second_rig {
            *rig = SecondRig::new();
            rig.copy_setup(&self.camera);
        }
    }

    fn uses_rig(&self) -> bool {
        !matches!(self.camera.mode(), Mode::Player | Mode::Free)
    }

    /// The camera, for a change that the replay tape does not record.
    fn revise(&mut self) -> &mut Camera {
        self.revision += 1;
        &mut self.camera
    }

    fn report(&mut self, cut: Cut) {
        self.cut = self.cut.max(Some(cut));
    }
}

/// Gives `camera` the settings and the shoulder's side of `model`.
pub(crate) fn copy_setup(camera: &mut Camera, model: &Camera) {
    camera.set_settings(model.settings().clone()).expect("another camera has accepted them");
    // The first swap may only undo one that a wall has caused.
    while camera.is_shoulder_swapped() != model.is_shoulder_swapped() {
        camera.swap_shoulder();
    }
}

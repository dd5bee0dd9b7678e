//! The camera's mode and subject, and the ways back from each.

use boomcam_camera::Mode;
use boomcam_camera::declare::{choice, settings};

use super::{Director, Subject};
use crate::script::Composition;

settings! {
    StartSettings {
        /// The camera's mode when play starts. Changing it goes to that mode too.
        mode: StartMode;
        /// In `player` mode, the window opens by easing out into third person. A script always starts in first person.
        third_person: bool = true;
    }
}

choice! {
    StartMode {
        Player,
        Rig,
        Shoulder,
    }
}

impl Director {
    pub(super) fn take_up_start_mode(&mut self, start_mode: StartMode) {
        if std::mem::replace(&mut self.start_mode, start_mode) != start_mode {
            self.set_mode(match start_mode {
                StartMode::Player => Mode::Player,
                StartMode::Rig => Mode::Rig,
                StartMode::Shoulder => Mode::Shoulder,
            });
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        // Only the rig can follow the walking pawn.
        if !matches!(mode, Mode::Rig | Mode::Shoulder) {
            self.return_to_player();
        }
        if mode == self.camera.mode() {
            return;
        }
        self.revise().set_mode(mode);
        self.composition = Composition::default();
        self.has_let_go = false;
        if !mode.holds_body() {
            self.walking_mode = mode;
        }
        if matches!(mode, Mode::Player | Mode::Rig) {
            self.centred_mode = mode;
        }
    }

    /// Enters a mode, or leaves it for the one before.
    pub fn toggle_mode(&mut self, mode: Mode) {
        self.set_mode(match mode {
            _ if self.camera.mode() != mode => mode,
            Mode::Photo | Mode::Free => self.walking_mode,
            Mode::Shoulder => self.centred_mode,
            _ => Mode::Player,
        });
    }

    pub fn composition(&self) -> Composition {
        self.composition
    }

    /// Enters photo mode, and pans and rolls its view.
    pub fn compose(&mut self, composition: Composition) {
        self.set_mode(Mode::Photo);
        if self.revise().set_photo_pan(composition.pan.x, composition.pan.y).is_ok() {
            self.composition = composition;
        }
    }

    /// Leaves photo mode or free flight.
    pub(super) fn resume_walking(&mut self) {
        self.set_mode(self.walking_mode);
    }

    /// Entering these modes in order gives a new director the same mode, and the same ways back.
    pub fn mode_history(&self) -> [Mode; 4] {
        [Mode::Player, self.centred_mode, self.walking_mode, self.camera.mode()]
    }

    /// A centred rig has no shoulder to swap, so it enters the shoulder view instead.
    pub fn swap_shoulder(&mut self) {
        if self.camera.mode() == Mode::Rig && self.camera.settings().rig.shoulder == 0.0 {
            return self.set_mode(Mode::Shoulder);
        }
        // This is no revision, because a replay takes the side from the present camera, as it takes the settings.
        self.camera.swap_shoulder();
        if let Some(rig) = &mut self.second_rig {
            rig.copy_setup(&self.camera);
        }
    }

    pub fn has_let_go(&self) -> bool {
        self.has_let_go
    }

    /// Leaves the camera where it is, or has it follow its subject again.
    pub fn toggle_let_go(&mut self) {
        let follows = self.has_let_go;
        self.revise().set_following(follows);
        self.has_let_go = !follows;
    }

    /// Goes over to the walking pawn, or comes back to the player.
    pub fn toggle_subject(&mut self) {
        if self.has_walker_as_subject() {
            return self.return_to_player();
        }
        if self.camera.mode() != Mode::Shoulder {
            self.set_mode(Mode::Rig);
        }
        self.retarget(Subject::Walker { player_aim: self.camera.aim().into(), course: None });
    }

    pub fn has_walker_as_subject(&self) -> bool {
        self.subject != Subject::Player
    }

    /// A headset always shows the player's own view, whatever the subject.
    pub fn shows_walker(&self) -> bool {
        self.has_walker_as_subject() && !self.headset
    }

    /// Whether the player stands still, and the controls work only the camera.
    pub fn holds_body(&self) -> bool {
        (self.camera.mode().holds_body() || self.has_walker_as_subject()) && !self.headset
    }

    /// In photo mode the whole world holds still.
    pub fn holds_world(&self) -> bool {
        self.holds_body() && self.camera.mode() == Mode::Photo
    }

    fn return_to_player(&mut self) {
        if let Subject::Walker { player_aim, course } = self.subject {
            drop(self.camera.set_aim(player_aim.x, player_aim.y));
            if let Some(course) = course {
                self.resume_course(course);
            }
            self.retarget(Subject::Player);
        }
    }

    fn retarget(&mut self, subject: Subject) {
        self.revise().retarget();
        self.subject = subject;
        self.has_let_go = false;
    }
}

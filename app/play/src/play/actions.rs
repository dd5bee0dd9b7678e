//! What each [`Action`] does when its key is pressed.

use boomcam_camera::Mode;

use super::{Play, Reply, surroundings};
use crate::director::ImpulseSettings;
use crate::input::Action;
use crate::script::{Command, TimelineCommand};

/// How long the free camera takes to reach its view of the whole level.
const OVERVIEW_SECONDS: f64 = 0.8;

impl Play {
    pub(super) fn act(&mut self, action: Action) -> Option<Reply> {
        if self.paused && !action.works_paused() {
            return None;
        }
        let mode = self.camera().mode();
        let impulses = &mut self.controls.impulses;
        match action {
            Action::Panel | Action::Console | Action::Help | Action::Record | Action::Photograph | Action::Compare => {
                return Some(Reply::Window(action));
            }
            Action::Pause => self.paused = !self.paused,

            // These last while their keys are down, so each frame reads them from the controls.
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::Sprint | Action::Crouch => {}
            Action::Aim | Action::OrbitLeft | Action::OrbitRight | Action::OrbitUp | Action::OrbitDown => {}
            Action::RollLeft | Action::RollRight => {}
            Action::Dash => impulses.dash = true,
            Action::Jump => impulses.jump = true,
            Action::Use => impulses.use_pressed = true,
            Action::ZoomIn => impulses.zoom_notches += 1.0,
            Action::ZoomOut => impulses.zoom_notches -= 1.0,
            Action::CycleView if mode == Mode::Player => impulses.cycle_view = !impulses.cycle_view,
            Action::CycleView => self.director.set_mode(Mode::Player),

            Action::Noclip => self.simulation.set_noclip(!self.simulation.is_noclip()),
            Action::Respawn => self.respawn(),
            Action::DropPlayer if mode == Mode::Free => self.drop_player(),
            Action::DropPlayer => self.presenter.say("The player can be dropped only from free flight"),

            Action::Rig => self.toggle_mode(Mode::Rig),
            Action::Shoulder => self.toggle_mode(Mode::Shoulder),
            Action::Photo => self.toggle_mode(Mode::Photo),
            Action::Free => self.toggle_mode(Mode::Free),
            Action::SwapShoulder => self.director.swap_shoulder(),
            Action::Retarget => self.director.toggle_subject(),
            Action::FrameLevel => self.fly_to(self.director.overview_of(self.level().sights()), OVERVIEW_SECONDS),
            Action::LetGo if mode == Mode::Free => self.presenter.say("The free camera follows nothing"),
            Action::LetGo => self.toggle_let_go(),

            Action::Lock => self.lock_next(),
            Action::Recentre => self.director.recentre(),
            Action::NextShot => self.next_sample_shot(),
            Action::Steer => self.toggle_steering(),
            Action::Impulse => {
                let ImpulseSettings { metres, degrees, seconds } = self.settings.impulse;
                // Each one differs from the last, but a replay gives the same.
                let seed = self.director.count_impulse();
                return self.apply(&Command::Impulse { metres, degrees, seconds, seed });
            }

            Action::HideHud => self.presenter.hides_hud = !self.presenter.hides_hud,
            Action::HideBody => {
                self.presenter.hides_body = !self.presenter.hides_body;
                self.director.configure(&self.settings, self.presenter.hides_body);
            }
            Action::StepOutside => self.presenter.toggle_outside(),
            Action::Replay => {
                let is_replaying = self.playhead().is_some();
                self.work_timeline(if is_replaying { TimelineCommand::Live } else { TimelineCommand::Play(1.0) });
            }
        }
        None
    }

    pub(super) fn work_timeline(&mut self, command: TimelineCommand) {
        let shown = self.playhead().map(|playhead| playhead.frame);
        self.tape.apply(command, &self.director, self.simulation.level());
        if self.playhead().map(|playhead| playhead.frame) != shown {
            self.director.cut_to_other_scene();
        }
    }

    /// It ends a pause, because the blend to the new mode would not run in one.
    fn toggle_mode(&mut self, mode: Mode) {
        self.paused = false;
        self.director.toggle_mode(mode);
    }

    pub(super) fn lock_next(&mut self) {
        let was_locked = self.director.lock.is_some();
        let input = self.camera_input();
        let level = self.simulation.level();
        let targets = self.simulation.animation().targets(level);
        let surroundings = surroundings(&self.simulation);
        let world = surroundings.world_of(self.director.camera());
        match self.director.lock_next(&targets, &input, &world) {
            Some(index) => self.presenter.say(&format!("Locked on: {}", level.scene.targets[index].name)),
            None if was_locked => {}
            None if targets.is_empty() => self.presenter.say("This level marks no targets"),
            None => self.presenter.say("No target is in sight"),
        }
    }

    fn next_sample_shot(&mut self) {
        let Some(view) = self.preview() else { return };
        let surroundings = surroundings(&self.simulation);
        let world = surroundings.world_of(self.director.camera());
        self.presenter.say(self.director.next_sample_shot(&view, &world));
    }

    fn toggle_steering(&mut self) {
        self.director.toggle_steering();
        self.presenter.say(if self.is_steered() {
            "Left and right turn the body"
        } else {
            "Left and right step aside"
        });
    }

    fn toggle_let_go(&mut self) {
        self.director.toggle_let_go();
        self.presenter.say(if self.has_let_go() { "The camera has let go" } else { "The camera follows again" });
    }

    fn drop_player(&mut self) {
        let lens = self.waypoint().lens;
        let has_landed = self.simulation.drop_player_below(lens, &self.settings.player);
        self.presenter.say(if has_landed { "Player dropped below" } else { "Nothing below to stand on" });
    }
}

//! What each command does to the play.

use boomcam_camera::Mode;
use boomcam_physics::Character;
use boomcam_scene::Place;
use glam::{DVec2, DVec3};

use super::Play;
use crate::course::Course;
use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::input::{Action, Keymap};
use crate::player::{Player, StepClock};
use crate::script::{COMMANDS, Command, KeyMotion};
use crate::settings::{Change, show};

/// Setting the aim farther off than this is a cut, not a turn to be blurred.
const CUT_DEGREES: f64 = 10.0;

/// What a command leaves for the caller.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Text(String),
    /// A key was pressed whose action belongs to the window.
    Window(Action),
}

impl Play {
    /// Runs a command, which shows in the next frame.
    pub fn apply(&mut self, command: &Command) -> Option<Reply> {
        self.tape.is_touched |= matches!(command, Command::Distance(_) | Command::Shake { .. });
        match command {
            Command::Set(change) => return self.change(std::slice::from_ref(change)).map(Reply::Text),
            Command::Preset(preset) => return self.change(&preset.changes()).map(Reply::Text),
            Command::Get(setting) => {
                return Some(Reply::Text(format!("{} = {}", setting.key, show(&self.settings.get(setting)))));
            }
            Command::Help => {
                let line = |(name, usage, help): (&str, &str, &str)| format!("{:<38}{help}", format!("{name} {usage}"));
                return Some(Reply::Text(COMMANDS.map(line).join("\n")));
            }
            Command::Size(size) => self.size = *size,
            Command::View(waypoint) => {
                self.fly_to(*waypoint, 0.0);
                self.camera.snap();
                self.staging.cut();
            }
            Command::GlideStep(waypoint) => self.fly_to(*waypoint, 0.0),
            Command::Teleport(feet) => self.teleport(*feet),
            Command::Restart => self.restart(),
            Command::Look(aim) => self.look(*aim),
            Command::Turn(rate) => self.controls.turn_rate = *rate,
            Command::Mouse(counts) => self.controls.move_mouse(*counts, &self.settings.input.mouse),
            Command::Drag(pixels) => {
                self.controls.impulses.look -= *pixels * self.settings.input.touch.degrees_per_pixel
            }
            Command::Move(stick) => self.controls.stick = *stick,
            Command::Key(key, KeyMotion::Up) => self.controls.release(*key),
            Command::Key(key, motion) => {
                let actions = self.controls.press(*key, *motion == KeyMotion::Tap);
                return actions.into_iter().fold(None, |reply, action| self.act(action).or(reply));
            }
            Command::Action(action) => return self.act(*action),
            Command::Wheel(notches) => self.controls.scroll(*notches, 0.0),
            Command::WheelPixels(pixels) => self.controls.scroll(0.0, *pixels),
            Command::Pinch(notches) => self.controls.impulses.zoom_notches += notches,
            Command::Distance(metres) => {
                if self.camera.set_distance(*metres).is_ok() {
                    if matches!(self.camera.mode(), Mode::Player | Mode::Free) {
                        self.hud = HudTimers::at(*metres);
                    }
                    self.staging.cut();
                }
            }
            Command::Noclip(on) => self.noclip = *on,
            Command::Headset(on) => self.headset = *on,
            Command::Mode(mode) => self.set_mode(*mode),
            &Command::Shake { strength, seconds, seed } => {
                drop(self.camera.shake(strength, seconds, seed.cast_unsigned()))
            }
            Command::Version(_) => {}
        }
        None
    }

    /// The commands that let go of every key and stick.
    pub fn releases(&self) -> Vec<Command> {
        let keys = self.controls.keys_down().map(|key| Command::Key(key, KeyMotion::Up));
        keys.chain([Command::Move(DVec2::ZERO), Command::Turn(DVec2::ZERO)]).collect()
    }

    fn act(&mut self, action: Action) -> Option<Reply> {
        let impulses = &mut self.controls.impulses;
        match action {
            _ if self.paused && !action.works_paused() => {}
            Action::Panel | Action::Console | Action::Help | Action::Record | Action::Photograph => {
                return Some(Reply::Window(action));
            }
            Action::Pause => self.paused = !self.paused,
            Action::HideHud => self.hud_hidden = !self.hud_hidden,
            Action::HideBody => {
                self.body_hidden = !self.body_hidden;
                self.tune_cameras();
            }
            Action::StepOutside => {
                self.is_outside = !self.is_outside;
                self.staging.cut();
            }
            Action::Replay => self.toggle_replay(),
            Action::Rig => self.toggle_mode(Mode::Rig),
            Action::Shoulder => self.toggle_mode(Mode::Shoulder),
            Action::Photo => self.toggle_mode(Mode::Photo),
            Action::Free => self.toggle_mode(Mode::Free),
            Action::Jump => impulses.jump = true,
            Action::Use => impulses.use_pressed = true,
            Action::ZoomIn => impulses.zoom_notches += 1.0,
            Action::ZoomOut => impulses.zoom_notches -= 1.0,
            Action::SwapShoulder => self.swap_shoulder(),
            Action::FrameLevel => self.frame_level(),
            Action::DropPlayer if self.camera.mode() == Mode::Free => self.drop_player(),
            Action::DropPlayer => self.hud.say("The player can be dropped only from free flight".into()),
            Action::Retarget => self.watch_walker(!self.watches_walker),
            Action::LetGo if self.camera.mode() == Mode::Free => {}
            Action::LetGo => {
                (self.let_go, self.tape.is_touched) = (!self.let_go, true);
                self.camera.set_following(!self.let_go);
                self.hud.say(if self.let_go { "The camera has let go" } else { "The camera follows again" }.into());
            }
            Action::CycleView if self.camera.mode() != Mode::Player => self.set_mode(Mode::Player),
            Action::CycleView => impulses.cycle_view = !impulses.cycle_view,
            Action::Noclip => self.noclip = !self.noclip,
            Action::Respawn => self.respawn(),
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::Sprint | Action::Crouch => {}
        }
        None
    }

    /// Returns a complaint, if there is one.
    pub(super) fn change(&mut self, changes: &[Change]) -> Option<String> {
        self.settings.apply(changes);
        self.controls.keymap = Keymap::new(&self.settings.input.bindings);
        self.controls.zoom_binding = self.settings.camera.zoom.binding.parse().unwrap_or_default();
        self.tune_cameras()
    }

    fn look(&mut self, aim: DVec2) {
        let before = DVec2::from(self.camera.aim());
        if self.camera.set_aim(aim.x, aim.y).is_ok() {
            (self.controls.impulses.look, self.course) = (DVec2::ZERO, Course::default());
            let turned = (DVec2::from(self.camera.aim()) - before).abs();
            // The rig swings round to it instead.
            let is_at_once = matches!(self.camera.mode(), Mode::Player | Mode::Free);
            if is_at_once && turned.x.min(360.0 - turned.x).max(turned.y) > CUT_DEGREES {
                self.staging.cut();
            }
        }
    }

    pub(super) fn respawn(&mut self) {
        let Place { feet, yaw_degrees } = self.level.spawn;
        if self.camera.mode() != Mode::Free {
            self.look(DVec2::new(yaw_degrees, 0.0));
        }
        self.teleport(feet);
    }

    fn teleport(&mut self, feet: DVec3) {
        self.player = Player::new(Character::new(feet, &self.level.world, &self.props.debris, &self.settings.player));
        self.camera.snap();
        (self.replay, self.tape.is_touched) = (None, true);
        self.staging.restart();
        self.echo = Echo::default();
        (self.clock, self.jump, self.foley.wind) = (StepClock::default(), false, 0.0);
        (self.player_blend, self.facing, self.let_go) = (1.0, self.camera.aim()[0], false);
        (self.walker, self.watches_walker, self.second_camera) = (None, false, None);
        self.tune_cameras();
    }
}

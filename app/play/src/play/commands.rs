//! What each command does to the play.

use boomcam_physics::Character;
use boomcam_scene::Place;
use glam::{DVec2, DVec3};

use super::Play;
use crate::echo::Echo;
use crate::hud::HudTimers;
use crate::input::Action;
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
    /// Runs a command, which shows in the next frame. Those about time, maps and pictures are
    /// [`Playback`](crate::script::Playback)'s, and do nothing here.
    pub fn apply(&mut self, command: &Command) -> Option<Reply> {
        match command {
            Command::Set(change) => self.change(std::slice::from_ref(change)),
            Command::Preset(preset) => self.change(&preset.changes()),
            Command::Get(setting) => {
                return Some(Reply::Text(format!("{} = {}", setting.key, show(&self.settings.get(setting)))));
            }
            Command::Help => {
                let line = |(name, usage, help): (&str, &str, &str)| format!("{:<38}{help}", format!("{name} {usage}"));
                return Some(Reply::Text(COMMANDS.map(line).join("\n")));
            }
            Command::Size(size) => self.size = *size,
            Command::Teleport(feet) => self.teleport(*feet),
            Command::Look(aim) => self.look(*aim),
            Command::Turn(rate) => self.controls.turn_rate = *rate,
            Command::Mouse(counts) => self.controls.move_mouse(*counts, &self.settings.input.mouse),
            Command::Move(stick) => self.controls.stick = *stick,
            Command::Key(key, KeyMotion::Up) => self.controls.release(*key),
            Command::Key(key, motion) => {
                return self.controls.press(*key, *motion == KeyMotion::Tap).and_then(|action| self.act(action));
            }
            Command::Action(action) => return self.act(*action),
            Command::Wheel(notches) => self.controls.scroll(*notches, 0.0),
            Command::WheelPixels(pixels) => self.controls.scroll(0.0, *pixels),
            Command::Distance(metres) => {
                if self.camera.set_distance(*metres).is_ok() {
                    self.hud = HudTimers::at(*metres);
                    self.staging.cut();
                }
            }
            Command::Noclip(on) => self.noclip = *on,
            Command::Headset(on) => self.headset = *on,
            Command::PlayerMode => {}
            Command::Map(_)
            | Command::Fps(_)
            | Command::Wait(_)
            | Command::Step(_)
            | Command::Shot(_)
            | Command::Clip(..)
            | Command::Quit => {}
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
            Action::Panel | Action::Console | Action::Help | Action::Photograph => return Some(Reply::Window(action)),
            Action::Pause => self.paused = !self.paused,
            Action::HideHud => self.hud_hidden = !self.hud_hidden,
            _ if self.paused => {}
            Action::Jump => impulses.jump = true,
            Action::Use => impulses.use_pressed = true,
            Action::CycleView => impulses.cycle_view = !impulses.cycle_view,
            Action::Noclip => self.noclip = !self.noclip,
            Action::Respawn => self.respawn(),
            Action::Forward | Action::Back | Action::Left | Action::Right | Action::Sprint | Action::Crouch => {}
        }
        None
    }

    pub(super) fn change(&mut self, changes: &[Change]) {
        self.settings.apply(changes);
        self.controls.zoom_binding = self.settings.camera.zoom.binding.parse().unwrap_or_default();
        let mut camera = self.settings.camera.clone();
        camera.occlusion_outline.enabled &= self.settings.editor.outline.enabled;
        self.camera.set_settings(camera).expect("changes are held to the camera's own ranges");
    }

    fn look(&mut self, aim: DVec2) {
        let before = DVec2::from(self.camera.aim());
        if self.camera.set_aim(aim.x, aim.y).is_ok() {
            self.controls.impulses.look = DVec2::ZERO;
            let turned = (DVec2::from(self.camera.aim()) - before).abs();
            if turned.x.min(360.0 - turned.x).max(turned.y) > CUT_DEGREES {
                self.staging.cut();
            }
        }
    }

    pub(super) fn respawn(&mut self) {
        let Place { feet, yaw_degrees } = self.level.spawn;
        self.look(DVec2::new(yaw_degrees, 0.0));
        self.teleport(feet);
    }

    fn teleport(&mut self, feet: DVec3) {
        self.player = Player::new(Character::new(feet, &self.level.world, &self.props.debris, &self.settings.player));
        self.camera.snap();
        self.staging.restart();
        self.echo = Echo::default();
        (self.clock, self.jump, self.foley.wind) = (StepClock::default(), false, 0.0);
    }
}

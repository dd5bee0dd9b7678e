//! The interpreter of [`Command`].

use boomcam_camera::{Impulse, Mode};
use boomcam_scene::Place;
use glam::{DVec2, DVec3};

use super::{Play, level_rules};
use crate::director::Lock;
use crate::input::{Action, Key, Keymap};
use crate::script::{COMMANDS, Command, KeyMotion, Waypoint};
use crate::settings::{Change, show};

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
        let reply = self.interpret(command);
        self.follow_director();
        reply
    }

    fn interpret(&mut self, command: &Command) -> Option<Reply> {
        match *command {
            // The parser has refused any version that this release cannot play.
            Command::Version(version) => {
                let old_spawn = self.spawn();
                self.version = version;
                self.change_settings(&[]);
                // A script of version 1 starts where it did when it was written.
                if self.spawn() != old_spawn && self.simulation.feet().distance(old_spawn.feet) < 0.01 {
                    self.respawn();
                }
            }
            Command::Help => return Some(Reply::Text(help())),
            Command::Set(ref change) => return self.change_settings(std::slice::from_ref(change)).map(Reply::Text),
            Command::Preset(preset) => {
                let complaint = self.change_settings(&preset.changes());
                if let Some(mode) = preset.mode() {
                    self.director.set_mode(mode);
                }
                return complaint.map(Reply::Text);
            }
            Command::Get(setting) => {
                return Some(Reply::Text(format!("{} = {}", setting.key, show(&self.settings.get(setting)))));
            }

            Command::Key(key, KeyMotion::Up) => self.controls.release(key),
            Command::Key(key, motion) => return self.press(key, motion == KeyMotion::Tap),
            Command::Action(action) => return self.act(action),
            Command::Move(stick) => self.controls.stick = stick,
            Command::Turn(rate) => self.controls.turn_rate = rate,
            Command::Mouse(counts) => self.controls.move_mouse(counts, &self.settings.input.mouse),
            Command::Drag(pixels) => {
                self.controls.impulses.look -= pixels * self.settings.input.touch.degrees_per_pixel
            }
            Command::Wheel(notches) => self.controls.scroll(notches, 0.0),
            Command::WheelPixels(pixels) => self.controls.scroll(0.0, pixels),
            Command::Pinch(notches) => self.controls.impulses.zoom_notches += notches,

            Command::Teleport(feet) => self.teleport(feet),
            Command::Noclip(on) => self.simulation.set_noclip(on),
            Command::Restart => self.restart(),

            Command::Size(size) => self.director.size = size,
            Command::Headset(on) => self.director.headset = on,
            Command::Mode(mode) => self.director.set_mode(mode),
            Command::Look(aim) => self.look(aim),
            Command::GlideStep(waypoint) => self.fly_to(waypoint, 0.0),
            Command::View(waypoint) => {
                self.director.cut_to(waypoint);
                self.controls.discard_look();
            }
            Command::Distance(metres) => {
                if self.director.set_distance(metres) {
                    self.presenter.skip_zoom_to(metres);
                }
            }
            Command::Shake { strength, seconds, seed } => self.director.shake(strength, seconds, seed.cast_unsigned()),
            Command::Impulse { metres, degrees, seconds, seed } => {
                let mut impulse = Impulse::new(metres, degrees, seconds);
                impulse.seed = seed.cast_unsigned();
                self.director.add_impulse(impulse);
            }
            Command::Lock(target) => self.director.lock = target.map(Lock::Ball),
            Command::LockMarked(None) => self.lock_next(),
            Command::LockMarked(Some(index)) => {
                let count = self.simulation.animation().targets(self.level()).len();
                if index >= count {
                    return Some(Reply::Text(format!("there is no target {}: the level has {count}", index + 1)));
                }
                self.director.lock = Some(Lock::Marked(index));
            }
            Command::Aim(on) => self.director.is_aiming = on,
            Command::Zone(ref entry) => return self.director.add_zone((**entry).clone()).map(Reply::Text),
            Command::SideZones(on) => self.director.use_side_zones(on),
            Command::Compose(composition) => self.director.compose(composition),
            Command::Timeline(command) => self.work_timeline(command),
        }
        None
    }

    /// Does every action that is bound to the key, and returns the last reply.
    fn press(&mut self, key: Key, is_tap: bool) -> Option<Reply> {
        let mut reply = None;
        for action in self.controls.press(key, is_tap) {
            reply = self.apply(&Command::Action(action)).or(reply);
        }
        reply
    }

    /// Returns a complaint about the new settings, if there is one.
    pub(super) fn change_settings(&mut self, changes: &[Change]) -> Option<String> {
        self.settings.apply(changes);
        let keymap = Keymap::new(&self.settings.input.bindings);
        self.controls.keymap = if self.version == 1 { keymap.for_version_1() } else { keymap };
        self.simulation.set_rules(level_rules(self.version, &self.settings));
        self.controls.zoom_binding = self.settings.camera.zoom.binding.parse().unwrap_or_default();
        let complaint = self.director.configure(&self.settings, self.presenter.hides_body);
        complaint.or_else(|| changes.iter().find_map(Change::warning))
    }

    pub(super) fn fly_to(&mut self, waypoint: Waypoint, seconds: f64) {
        self.director.fly_to(waypoint, seconds);
        self.controls.discard_look();
    }

    pub(super) fn spawn(&self) -> Place {
        self.level().spawn_for(self.simulation.rules())
    }

    /// A free camera stays where it is.
    pub(super) fn respawn(&mut self) {
        let spawn = self.spawn();
        if self.camera().mode() != Mode::Free {
            self.look(DVec2::new(spawn.yaw_degrees, 0.0));
        }
        self.teleport(spawn.feet);
    }

    fn look(&mut self, aim: DVec2) {
        if self.director.look(aim) {
            self.controls.discard_look();
        }
    }

    fn teleport(&mut self, feet: DVec3) {
        self.simulation.teleport(feet, &self.settings.player);
        self.director.snap_to_player();
        self.tape.stop_replay();
    }
}

fn help() -> String {
    let line = |(name, usage, help): (&str, &str, &str)| format!("{:<37} {help}", format!("{name} {usage}"));
    COMMANDS.map(line).join("\n")
}

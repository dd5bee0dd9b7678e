//! Describes the state of play as commands, with which a recording begins and a restart gets back to where it was.

use boomcam_camera::Mode;
use glam::DVec2;

use super::Play;
use crate::Settings;
use crate::director::Lock;
use crate::input::Action;
use crate::script::{Command, Composition, HostCommand, KeyMotion, Statement};
use crate::settings::PRESETS;

/// What a notch of the wheel multiplies the free camera's speed by.
const SPEED_PER_NOTCH: f64 = 1.25;

impl Play {
    /// What takes any play to this one's settings, level and body, at the spawn.
    pub fn opening(&self) -> Vec<Statement> {
        // `preset default` comes first, so that the settings of whoever replays it do not matter.
        let mut statements = vec![Command::Version(self.version).into(), Command::Preset(PRESETS[0]).into()];
        for change in self.settings.changes_from(&Settings::default()) {
            statements.push(Command::Set(change).into());
        }
        // The start is stated, so that a later release may choose a better spawn and still replay this.
        let mut map = self.level().source.absolute();
        if self.version > 1 && self.level().has_floor {
            map.spawn = Some(self.spawn());
        }
        statements.push(HostCommand::Map(map).into());
        statements.push(HostCommand::Avatar(self.body().path.clone()).into());
        statements
    }

    /// What takes a play from the spawn to where this one is. No command can restore speed, lag or a moved crate, so a
    /// recording from mid-play replays exactly only if this play is restarted too.
    pub fn pose(&self) -> Vec<Command> {
        let mut commands = self.switches();
        self.add_modes(&mut commands);
        commands.push(Command::Teleport(self.simulation.feet()));
        self.add_free_camera(&mut commands);
        commands.extend((!self.uses_side_zones()).then_some(Command::SideZones(false)));
        commands.extend(self.director.added_zones().iter().map(|zone| Command::Zone(Box::new(zone.clone()))));
        let composition = Some(self.composition()).filter(|&composition| composition != Composition::default());
        commands.extend(composition.map(Command::Compose));
        commands.extend(self.director.is_aiming.then_some(Command::Aim(true)));
        commands.extend(self.director.lock.map(|lock| match lock {
            Lock::Ball(target) => Command::Lock(Some(target)),
            Lock::Marked(index) => Command::LockMarked(Some(index)),
        }));
        if self.director.has_walker_as_subject() {
            commands.push(Command::Action(Action::Retarget));
        }
        commands.extend(self.controls.steering_keys().map(|key| Command::Key(key, KeyMotion::Down)));
        commands.extend([Command::Move(self.controls.stick), Command::Turn(self.controls.turn_rate)]);
        // The pause comes last, since most actions do not work in one.
        if self.paused {
            commands.push(Command::Action(Action::Pause));
        }
        commands
    }

    /// The commands that let go of every key and stick.
    pub fn releases(&self) -> Vec<Command> {
        let keys = self.controls.keys_down().map(|key| Command::Key(key, KeyMotion::Up));
        keys.chain([Command::Move(DVec2::ZERO), Command::Turn(DVec2::ZERO)]).collect()
    }

    pub(super) fn restart(&mut self) {
        let pose = self.pose();
        let fresh = Self::of_version(self.version, self.level().clone(), self.settings.clone());
        *self = Self { time: self.time, presenter: self.presenter.restarted(), tape: self.tape.emptied(), ..fresh };
        for command in &pose {
            self.apply(command);
        }
    }

    fn switches(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::Size(self.size()),
            Command::Noclip(self.is_noclip()),
            Command::Headset(self.director.headset),
        ];
        let toggles = [
            (Action::SwapShoulder, self.camera().is_shoulder_swapped()),
            (Action::Steer, self.is_steered()),
            (Action::StepOutside, self.presenter.is_outside()),
            (Action::HideHud, self.presenter.hides_hud),
            (Action::HideBody, self.presenter.hides_body),
        ];
        for (action, is_on) in toggles {
            if is_on {
                commands.push(Command::Action(action));
            }
        }
        commands
    }

    /// Enters each mode that the user may go back to, and gives it its aim and distance.
    fn add_modes(&self, commands: &mut Vec<Command>) {
        for mode in self.director.mode_history() {
            let mut camera = self.camera().clone();
            camera.set_mode(mode);
            let entry = [Command::Mode(mode), Command::Look(camera.aim().into()), Command::Distance(camera.distance())];
            if !commands.ends_with(&entry) {
                commands.extend(entry);
            }
        }
    }

    /// Restores the free camera's place and speed, if it is in use.
    fn add_free_camera(&self, commands: &mut Vec<Command>) {
        if self.camera().mode() != Mode::Free {
            return;
        }
        commands.push(Command::View(self.waypoint()));
        if let Some(view) = self.preview().filter(|view| view.mode == Mode::Free && view.speed_factor != 1.0) {
            let sign = if self.settings.camera.zoom.invert { -1.0 } else { 1.0 };
            commands.push(Command::Pinch(sign * view.speed_factor.log(SPEED_PER_NOTCH)));
        }
    }
}

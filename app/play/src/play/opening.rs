//! The commands with which a recording begins.

use boomcam_camera::Mode;
use glam::DVec2;

use super::Play;
use crate::Settings;
use crate::input::Action;
use crate::script::{Command, HostCommand, KeyMotion, Statement, VERSION};
use crate::settings::PRESETS;

/// What a notch of the wheel multiplies the free camera's speed by.
const SPEED_PER_NOTCH: f64 = 1.25;

impl Play {
    /// What takes any play to this one's settings, level and body, at the spawn.
    pub fn opening(&self) -> Vec<Statement> {
        // `preset default` comes first, so that the settings of whoever replays it do not matter.
        let changes = self.settings.changes_from(&Settings::default()).into_iter().map(Command::Set);
        [Command::Version(VERSION), Command::Preset(PRESETS[0])]
            .into_iter()
            .chain(changes)
            .map(Statement::Play)
            .chain([
                HostCommand::Map(self.level.source.absolute()).into(),
                HostCommand::Avatar(self.body.path.clone()).into(),
            ])
            .collect()
    }

    pub(super) fn restart(&mut self) {
        let pose = self.pose();
        let staging = std::mem::take(&mut self.staging);
        *self = Self {
            time: self.time,
            staging,
            body: self.body.clone(),
            ..Self::new(self.level.clone(), self.settings.clone())
        };
        pose.iter().for_each(|command| drop(self.apply(command)));
    }

    /// What takes a play from the spawn to where this one is. No command can restore speed, lag or a moved crate, so a
    /// recording from mid-play replays exactly only if this play is restarted too.
    pub fn pose(&self) -> Vec<Command> {
        let mut commands = vec![Command::Size(self.size), Command::Noclip(self.noclip), Command::Headset(self.headset)];
        let toggles = [
            (self.shoulder_swapped, Action::SwapShoulder),
            (self.is_outside, Action::StepOutside),
            (self.hud_hidden, Action::HideHud),
            (self.body_hidden, Action::HideBody),
        ];
        commands.extend(toggles.into_iter().filter(|&(on, _)| on).map(|(_, action)| Command::Action(action)));
        for mode in [Mode::Player, self.centred_mode, self.walking_mode, self.camera.mode()] {
            let mut camera = self.camera.clone();
            camera.set_mode(mode);
            let pose =
                [Command::Mode(mode), Command::Look(DVec2::from(camera.aim())), Command::Distance(camera.distance())];
            if !commands.ends_with(&pose) {
                commands.extend(pose);
            }
        }
        commands.push(Command::Teleport(self.player.character.feet()));
        commands.extend((self.camera.mode() == Mode::Free).then(|| Command::View(self.waypoint())));
        let flying = self.peek().filter(|view| view.mode == Mode::Free && view.speed_factor != 1.0);
        let sign = if self.settings.camera.zoom.invert { -1.0 } else { 1.0 };
        commands.extend(flying.map(|view| Command::Pinch(sign * view.speed_factor.log(SPEED_PER_NOTCH))));
        commands.extend(self.watches_walker.then_some(Command::Action(Action::Retarget)));
        commands.extend(self.controls.steering_keys().map(|key| Command::Key(key, KeyMotion::Down)));
        commands.extend([Command::Move(self.controls.stick), Command::Turn(self.controls.turn_rate)]);
        commands.extend(self.paused.then_some(Command::Action(Action::Pause)));
        commands
    }
}

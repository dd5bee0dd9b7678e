//! Decides what becomes of the user's input while the play is not simply theirs: during a script, a replay or a pause.
//! Whatever cannot be done then is answered with a notice.

use anyhow::Result;
use boomcam_play::input::{Action, Key};
use boomcam_play::script::{Command, KeyMotion, TimelineCommand};
use boomcam_play::settings::Change;
use glam::DVec2;

use super::running::Running;
use super::shell::Shell;
use crate::editor::Edit;
use crate::ui::Tone;
use crate::window::session::ScriptPace;

/// What a notch of the wheel multiplies the outside view's distance by.
const DISTANCE_PER_NOTCH: f64 = 0.9;

impl Running {
    pub fn take_user_command(&mut self, command: &Command, shell: &mut Shell) -> Result<()> {
        if let Command::Key(key, KeyMotion::Down) = command
            && let Some(action) = shell.interface.stop_listening()
        {
            return self.rebind(action, *key, shell);
        }
        let is_watching = self.session.has_script() || self.play().playhead().is_some();
        match *command {
            Command::Timeline(command) => self.work_timeline(command, shell),
            Command::Key(key, KeyMotion::Down | KeyMotion::Tap) if is_watching => {
                let actions: Vec<Action> = self.play().keymap().actions(key).collect();
                actions.into_iter().try_for_each(|action| self.act_while_watching(action, shell))
            }
            Command::Action(action) if is_watching => self.act_while_watching(action, shell),
            Command::Action(action) if self.play().is_paused() && !action.works_paused() => {
                self.refuse("Play is paused", Action::Pause, shell)
            }
            _ if is_watching => self.command_while_watching(command, shell),
            _ => self.apply(command, shell),
        }
    }

    /// Turns the outside view by a yaw and a pitch, and moves it in by notches of the wheel. Where you stand to look is
    /// no edit, so it is neither saved nor undone.
    pub fn orbit_outside(&mut self, degrees: DVec2, notches: f64, shell: &mut Shell) -> Result<()> {
        let tuner = &self.play().settings().tuner;
        let values = [
            ("client.tuner.yaw", tuner.yaw, (tuner.yaw + degrees.x + 180.0).rem_euclid(360.0) - 180.0),
            ("client.tuner.pitch", tuner.pitch, (tuner.pitch + degrees.y).clamp(-89.0, 0.0)),
            (
                "client.tuner.distance",
                tuner.distance,
                (tuner.distance * DISTANCE_PER_NOTCH.powf(notches)).clamp(0.5, 10.0),
            ),
        ];
        for (key, _, new) in values.into_iter().filter(|(_, old, new)| old != new) {
            self.apply(&Command::Set(Change::parse(key, &new.to_string())?), shell)?;
        }
        Ok(())
    }

    fn act_while_watching(&mut self, action: Action, shell: &mut Shell) -> Result<()> {
        let playhead = self.play().playhead();
        let speed = shell.interface.replay_speed();
        let changes_mode = matches!(action, Action::Rig | Action::Shoulder | Action::Photo | Action::Free);
        match (action, playhead) {
            (Action::Pause, _) if self.session.has_script() => self.session.stop_script().map(drop),
            (Action::Replay, Some(_)) => self.work_timeline(TimelineCommand::Live, shell),
            (Action::Replay, None) => self.work_timeline(TimelineCommand::Play(speed), shell),
            (Action::Jump, Some(playhead)) => {
                self.work_timeline(TimelineCommand::Play(if playhead.speed > 0.0 { 0.0 } else { speed }), shell)
            }
            (Action::OrbitLeft, Some(_)) => self.work_timeline(TimelineCommand::Step(-1), shell),
            (Action::OrbitRight, Some(_)) => self.work_timeline(TimelineCommand::Step(1), shell),
            // Ctrl and Shift are pressed for shortcuts too.
            (Action::Crouch | Action::Sprint, _) => Ok(()),
            (Action::Pause | Action::StepOutside | Action::HideHud | Action::HideBody | Action::SwapShoulder, _) => {
                self.apply(&Command::Action(action), shell)
            }
            _ if action.belongs_to_window() => self.run_window_action(action, shell),
            _ if changes_mode => self.command_while_watching(&Command::Action(action), shell),
            _ => self.refuse_while_watching(shell),
        }
    }

    fn command_while_watching(&mut self, command: &Command, shell: &mut Shell) -> Result<()> {
        let is_outside = self.scenery.snapshot.as_ref().is_some_and(|snapshot| snapshot.frame.sketch.is_some());
        let degrees_per_count = self.play().settings().input.mouse.degrees_per_count;
        match *command {
            Command::Key(_, KeyMotion::Up) | Command::Move(DVec2::ZERO) | Command::Turn(DVec2::ZERO) => {
                self.apply(command, shell)
            }
            Command::Get(_) | Command::Help | Command::Zone(_) => self.apply(command, shell),
            Command::Mouse(counts) if is_outside => self.orbit_outside(-counts * degrees_per_count, 0.0, shell),
            Command::Wheel(notches) if is_outside => self.orbit_outside(DVec2::ZERO, notches, shell),
            Command::WheelPixels(pixels) if is_outside => self.orbit_outside(DVec2::ZERO, pixels / 40.0, shell),
            // A hand that rests on the mouse has asked for nothing.
            Command::Mouse(_) => Ok(()),
            Command::Mode(_) | Command::Action(_) | Command::Look(_) | Command::Teleport(_)
                if !self.session.has_script() =>
            {
                self.apply(&Command::Timeline(TimelineCommand::Live), shell)?;
                self.apply(command, shell)
            }
            _ => self.refuse_while_watching(shell),
        }
    }

    /// A script waits for the user's replay. A pause ends, since a replay would not move in one.
    fn work_timeline(&mut self, command: TimelineCommand, shell: &mut Shell) -> Result<()> {
        if self.session.script_pace() == Some(ScriptPace::Rushed) {
            return self.refuse_while_watching(shell);
        }
        if self.play().is_paused() {
            self.apply(&Command::Action(Action::Pause), shell)?;
        }
        self.session.set_script_pace(ScriptPace::Held);
        self.apply(&Command::Timeline(command), shell)
    }

    fn refuse_while_watching(&self, shell: &mut Shell) -> Result<()> {
        match self.session.script_pace() {
            Some(ScriptPace::RealTime | ScriptPace::Rushed) => self.refuse("A script is playing", Action::Pause, shell),
            Some(ScriptPace::Held) | None => self.refuse("This is a replay", Action::Replay, shell),
        }
    }

    fn refuse(&self, reason: &str, way_out: Action, shell: &mut Shell) -> Result<()> {
        shell.interface.hint(&format!("{reason}. {} ends it.", self.play().keymap().label(way_out)));
        Ok(())
    }

    fn rebind(&mut self, action: Action, key: Key, shell: &mut Shell) -> Result<()> {
        match self.play().keymap().bind(action, key) {
            Ok(changes) => self.edit(Edit::Settings { label: format!("binding {key}"), changes }, shell)?,
            Err(error) => shell.notify(&error.to_string(), Tone::Error),
        }
        Ok(())
    }
}

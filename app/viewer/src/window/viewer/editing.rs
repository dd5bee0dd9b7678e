//! Gives the user's edits to the editor, and carries out what that returns.

use std::path::Path;

use anyhow::Result;
use boomcam_play::script::{Command, Script, TimelineCommand};
use boomcam_play::settings::{self, Change};
use boomcam_play::{MapSource, Settings};

use super::running::Running;
use super::shell::Shell;
use crate::editor::{Edit, Effect, Present};
use crate::setup;
use crate::ui::Tone;

impl Running {
    pub fn edit(&mut self, edit: Edit, shell: &mut Shell) -> Result<()> {
        let play = self.session.play();
        let present = Present { play, notes: &self.level.notes, lowered: shell.store.first_lowered() };
        let effects = self.editor.edit(edit, present);
        self.carry_out(effects, shell)
    }

    /// Call it whenever a level has been loaded.
    pub fn enter_editor(&mut self, shell: &mut Shell) -> Result<()> {
        let effects = self.editor.enter(self.session.play().level());
        self.carry_out(effects, shell)
    }

    /// Applies and saves changes, with no step in the history.
    pub fn change_settings(&mut self, changes: Vec<Change>, shell: &mut Shell) -> Result<()> {
        let present = self.play().settings().as_changes();
        for change in changes.iter().filter(|change| !present.contains(change)) {
            self.apply(&Command::Set(change.clone()), shell)?;
        }
        // A debug view is for a moment, and the next start must not open in one.
        shell.store.remember(changes.into_iter().filter(|change| change.setting().key != "client.render.view"));
        Ok(())
    }

    /// The file's settings replace all the present ones. A broken file changes nothing.
    pub fn load_settings(&mut self, path: &Path, shell: &mut Shell) -> Result<()> {
        let loaded = settings::load_ours(path);
        if let Some(error) = loaded.errors.first() {
            shell.notify(&error.to_string(), Tone::Error);
            return Ok(());
        }
        for warning in &loaded.warnings {
            shell.notify(&warning.to_string(), Tone::Warning);
        }
        let mut settings = Settings::default();
        settings.apply(shell.store.first_lowered());
        settings.apply(&loaded.changes);
        let label = format!("loading {}", MapSource::new(path).short_name());
        self.edit(Edit::Settings { label, changes: settings.as_changes() }, shell)?;
        shell.notify(&format!("Loaded {}", path.display()), Tone::Plain);
        Ok(())
    }

    /// Runs a script at once, to be looked through in the timeline.
    pub fn open_script(&mut self, path: &Path, shell: &mut Shell) -> Result<()> {
        match setup::script(path) {
            Ok(script) => self.rush(script, shell)?,
            Err(error) => shell.report(Err(error)),
        }
        Ok(())
    }

    pub fn rush(&mut self, script: Script, shell: &mut Shell) -> Result<()> {
        self.session.stop_script()?;
        self.settings_before_rush.get_or_insert_with(|| self.session.play().settings().clone());
        self.session.rush_script(script);
        shell.interface.open_timeline();
        Ok(())
    }

    /// Once such a script has ended, holds its first frame, or loops the moment of an audit's place.
    pub fn finish_rush(&mut self, shell: &mut Shell) -> Result<()> {
        let Some(before) = self.settings_before_rush.take_if(|_| !self.session.has_script()) else { return Ok(()) };
        let mut commands = self.play().releases();
        commands.extend([TimelineCommand::Keep(false), TimelineCommand::Seek(0.0)].map(Command::Timeline));
        if let Some(range) = self.auditing.take_loop() {
            let play = TimelineCommand::Play(shell.interface.replay_speed());
            commands.extend(
                [TimelineCommand::Loop(Some(range)), TimelineCommand::Seek(range[0]), play].map(Command::Timeline),
            );
        }
        for command in &commands {
            self.apply(command, shell)?;
        }
        self.editor.note_script(&before, self.session.play().settings());
        if self.play().playhead().is_none() {
            shell.notify("The script runs no frames, so the timeline has nothing to show", Tone::Warning);
        }
        if before != *self.play().settings() {
            shell.notify("The script's settings are in force. Undo brings yours back.", Tone::Plain);
        }
        Ok(())
    }

    fn carry_out(&mut self, effects: Vec<Effect>, shell: &mut Shell) -> Result<()> {
        for effect in effects {
            match effect {
                Effect::Settings(changes) => self.change_settings(changes, shell)?,
                Effect::Mode(mode) => self.apply(&Command::Mode(mode), shell)?,
                Effect::Composition(composition) => self.take_user_command(&Command::Compose(composition), shell)?,
                Effect::Notes(notes) => self.change_notes(notes, shell),
                Effect::Wrote(path) => self.level.watcher.accept(&path),
                Effect::Reload => self.reload(shell),
                Effect::Notice(message, tone) => shell.notify(&message, tone),
            }
        }
        Ok(())
    }
}

//! What the viewer does for the user's commands and requests.

use std::path::Path;

use anyhow::Result;
use boomcam_play::input::{Action, Key};
use boomcam_play::output::free_path;
use boomcam_play::script::{Command, KeyMotion, Playback, Script};
use boomcam_play::settings::{self, Change};
use boomcam_play::{Reply, Settings};
use glam::DVec2;
use winit::dpi::PhysicalSize;

use super::Viewer;
use crate::ui::{Request, Tone};

impl Viewer {
    /// Gives a command to the play, and does whatever that leaves to the window.
    pub(super) fn apply(&mut self, command: &Command) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        self.stirred = std::time::Instant::now();
        if let Command::Size([width, height]) = *command {
            // Where it takes effect at once, no event follows.
            let granted = self.screen.window.request_inner_size(PhysicalSize::new(width, height));
            self.screen.inner_size = granted.unwrap_or(self.screen.inner_size);
        }
        match session.apply(command)? {
            Some(Reply::Text(text)) => self.interface.print(&text),
            // A recording's own presses of these would only get in the way of whoever watches it.
            Some(Reply::Window(action)) if session.playback.is_none() => self.act(action)?,
            _ => {}
        }
        Ok(())
    }

    /// While a script plays, only the window's own keys work, and Esc ends the script.
    pub(super) fn device_command(&mut self, command: &Command) -> Result<()> {
        if let Command::Key(key, KeyMotion::Down) = command
            && let Some(action) = self.interface.stop_listening()
        {
            return self.rebind(action, *key);
        }
        let Some(session) = self.session.as_mut().filter(|session| session.playback.is_some()) else {
            return self.apply(command);
        };
        match command {
            Command::Key(key, KeyMotion::Down | KeyMotion::Tap) => {
                let actions: Vec<Action> = session.play.keymap().actions(*key).collect();
                actions.into_iter().try_for_each(|action| self.device_command(&Command::Action(action)))
            }
            Command::Action(Action::Pause) => session.stop_script().map(drop),
            Command::Action(action) => self.act(*action),
            Command::Key(_, KeyMotion::Up) | Command::Move(DVec2::ZERO) | Command::Turn(DVec2::ZERO) => {
                self.apply(command)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn fulfil(&mut self, request: Request) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        match request {
            Request::Command(Command::Set(change)) => self.change_settings(vec![change])?,
            Request::Command(Command::Preset(preset)) => self.change_settings(preset.changes())?,
            Request::Command(Command::Map(map)) => self.open_level(map),
            Request::Command(Command::Reload) => self.reload(),
            Request::Command(Command::Avatar(path)) => self.wear(path),
            Request::Command(Command::Shot(name)) => self.photograph(Some(free_path("".as_ref(), &name, ".png"))),
            Request::Command(Command::Fps(_)) => self.interface.print("fps works only in a script"),
            Request::Command(Command::Quit) => self.done = true,
            Request::Command(
                command @ (Command::Wait(_) | Command::Step(_) | Command::Clip(..) | Command::Glide(..)),
            ) => {
                session.playback = Some(Playback::new(Script::of("console", [command])));
            }
            Request::Command(command @ (Command::Key(..) | Command::Action(_))) => self.device_command(&command)?,
            Request::Command(command) => self.apply(&command)?,
            Request::Note(notes) => self.note(notes),
            Request::Audit => self.start_audit(),
            Request::ShowPlace(rank) => self.show_place(rank),
            Request::FlyThrough => self.fly_through(),
            Request::ExportFlight => self.export_flight(),
            Request::ExportRecording => self.last_recording.clone().iter().for_each(|script| self.export(script)),
            Request::LoadSettings(path) => self.load_settings(&path)?,
            Request::SaveSettingsAs(path) => {
                let mut everything = session.play.settings().as_changes();
                everything.retain(|change| !self.lowered.contains(change));
                let foreign = path.exists().then(|| settings::load_ours(&path).errors.into_iter().next()).flatten();
                match foreign.map_or_else(|| settings::save_over(&path, &everything, &self.store.beneath), Err) {
                    Ok(()) => self.notify(&format!("Saved {}", path.display()), Tone::Plain),
                    Err(error) => self.notify(&format!("not saved: {error}"), Tone::Error),
                }
            }
        }
        Ok(())
    }

    fn rebind(&mut self, action: Action, key: Key) -> Result<()> {
        match self.session.as_ref().map(|session| session.play.keymap().bind(action, key)) {
            Some(Ok(changes)) => self.change_settings(changes)?,
            Some(Err(error)) => self.notify(&error.to_string(), Tone::Error),
            None => {}
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Panel => self.interface.panel_open ^= true,
            Action::Console => self.interface.console_open ^= true,
            Action::Help => {
                self.interface.card_open ^= true;
                // Once dismissed, it stays away at later starts.
                if !self.interface.card_open {
                    self.change_settings(vec![Change::parse("client.hud.controlsCard", "false")?])?;
                }
            }
            Action::Photograph => self.photograph(None),
            Action::Record => self.toggle_recording(),
            _ => {}
        }
        Ok(())
    }

    fn change_settings(&mut self, changes: Vec<Change>) -> Result<()> {
        let present = self.session.as_ref().map(|session| session.play.settings().as_changes()).unwrap_or_default();
        let mut news = changes.iter().filter(|change| !present.contains(change));
        news.try_for_each(|change| self.apply(&Command::Set(change.clone())))?;
        leave_out(&mut self.lowered, &changes);
        self.store.remember(changes);
        Ok(())
    }

    /// The file's settings replace all the present ones. A broken file changes nothing.
    fn load_settings(&mut self, path: &Path) -> Result<()> {
        let loaded = settings::load_ours(path);
        if let Some(error) = loaded.errors.first() {
            self.notify(&error.to_string(), Tone::Error);
            return Ok(());
        }
        loaded.warnings.iter().for_each(|warning| self.notify(&warning.to_string(), Tone::Warning));
        let mut settings = Settings::default();
        settings.apply(&loaded.changes);
        self.change_settings(settings.as_changes())?;
        self.notify(&format!("Loaded {}", path.display()), Tone::Plain);
        Ok(())
    }
}

pub(super) fn leave_out(changes: &mut Vec<Change>, chosen: &[Change]) {
    changes.retain(|change| chosen.iter().all(|other| other.setting().key != change.setting().key));
}

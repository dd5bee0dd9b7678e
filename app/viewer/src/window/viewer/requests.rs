//! Sends what the devices, the interface and scripts ask for to the part that does it.

use std::path::Path;

use anyhow::{Context, Result};
use boomcam_play::input::{Action, Key};
use boomcam_play::script::{Command, HostCommand, KeyMotion, Script, Timing};
use boomcam_play::settings::{self, Change};
use boomcam_play::{MapSource, Reply, Settings};
use glam::DVec2;
use winit::dpi::PhysicalSize;

use super::capture;
use super::running::Running;
use super::shell::Shell;
use crate::ui::{Request, Tone};
use crate::window::loader::LoadRequest;

/// Who gave a command. A script must play the same for everyone, so the user's notes on a level do not apply to it.
#[derive(Clone, Copy)]
pub enum Origin {
    Script,
    User,
}

impl Running {
    /// Gives a command to the play, and does whatever that leaves to the window.
    pub fn apply(&mut self, command: &Command, shell: &mut Shell) -> Result<()> {
        shell.pacer.note_activity();
        if let Command::Size([width, height]) = *command {
            let screen = &mut shell.display.screen;
            // Where the new size takes effect at once, no event follows.
            if let Some(granted) = screen.window.request_inner_size(PhysicalSize::new(width, height)) {
                screen.inner_size = granted;
            }
        }
        match self.session.apply(command)? {
            Some(Reply::Text(text)) => shell.interface.print(&text),
            // A recording's own presses of these keys would only get in the way of whoever watches it.
            Some(Reply::Window(_)) if self.session.has_script() => {}
            Some(Reply::Window(action)) => self.run_window_action(action, shell)?,
            None => {}
        }
        Ok(())
    }

    /// The window's one interpreter of the commands that the play cannot run by itself.
    pub fn run_host_command(&mut self, command: HostCommand, origin: Origin, shell: &mut Shell) -> Result<()> {
        match command {
            HostCommand::Map(map) => {
                let source = match origin {
                    Origin::Script => map.or_as(&self.first_map),
                    Origin::User => {
                        let games = MapSource { games: self.first_map.games.clone(), ..MapSource::new("") };
                        shell.store.notes(&map).correct(map).or_as(&games)
                    }
                };
                self.start_load(LoadRequest::Enter { source, body: self.play().body().clone() }, None, shell);
            }
            HostCommand::Reload => self.reload(shell),
            HostCommand::Avatar(avatar) => {
                self.start_load(LoadRequest::Wear { level: self.play().level().clone(), avatar }, None, shell);
            }
            HostCommand::Shot(name) => {
                // A shot before any frame shows the start.
                if self.scenery.snapshot.is_none() {
                    self.run_frame(0.0, shell)?;
                }
                self.photograph(&capture::shot_path(&name), shell);
            }
            HostCommand::Quit => self.has_quit = true,
        }
        Ok(())
    }

    pub fn open_dropped_file(&mut self, path: &Path, shell: &mut Shell) -> Result<()> {
        let is_avatar = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("vrm"));
        let command = if is_avatar { HostCommand::Avatar(path.into()) } else { HostCommand::Map(MapSource::new(path)) };
        self.run_host_command(command, Origin::User, shell)
    }

    /// While a script plays, only the window's own keys and releases get through, and the pause key ends the script.
    pub fn take_device_command(&mut self, command: &Command, shell: &mut Shell) -> Result<()> {
        if let Command::Key(key, KeyMotion::Down) = command
            && let Some(action) = shell.interface.stop_listening()
        {
            return self.rebind(action, *key, shell);
        }
        if !self.session.has_script() {
            return self.apply(command, shell);
        }
        match command {
            Command::Key(key, KeyMotion::Down | KeyMotion::Tap) => {
                let actions: Vec<Action> = self.play().keymap().actions(*key).collect();
                for action in actions {
                    self.take_device_command(&Command::Action(action), shell)?;
                }
            }
            Command::Action(Action::Pause) => drop(self.session.stop_script()?),
            Command::Action(action) => self.run_window_action(*action, shell)?,
            Command::Key(_, KeyMotion::Up) | Command::Move(DVec2::ZERO) | Command::Turn(DVec2::ZERO) => {
                self.apply(command, shell)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn fulfil(&mut self, request: Request, shell: &mut Shell) -> Result<()> {
        match request {
            Request::Command(Command::Set(change)) => self.change_settings(vec![change], shell)?,
            Request::Command(Command::Preset(preset)) => self.change_settings(preset.changes(), shell)?,
            Request::Command(command @ (Command::Key(..) | Command::Action(_))) => {
                self.take_device_command(&command, shell)?;
            }
            Request::Command(command) => self.apply(&command, shell)?,
            Request::Host(command) => self.run_host_command(command, Origin::User, shell)?,
            Request::Timing(Timing::Fps(_)) => shell.interface.print("fps works only in a script"),
            Request::Timing(timing) => self.session.continue_with(Script::of("console", [timing.into()])),
            Request::Note(notes) => self.change_notes(notes, shell),
            Request::Audit => self.auditing.start(self.session.play()),
            Request::ShowPlace(rank) => {
                if let Some(walk) = self.auditing.show_place(rank) {
                    self.session.start_script("audit", walk);
                }
            }
            Request::FlyThrough => {
                let glides = capture::fly_through(&self.level.notes, self.play().settings());
                self.session.start_script("fly-through", glides);
            }
            Request::ExportFlyThrough => {
                shell.report(self.capture.export_fly_through(self.session.play(), &self.level.notes));
            }
            Request::ExportRecording => shell.report(self.capture.export_recording(self.session.play().settings())),
            Request::LoadSettings(path) => self.load_settings(&path, shell)?,
            Request::SaveSettingsAs(path) => {
                let outcome = shell.store.save_as(&path, self.play().settings()).context("not saved");
                shell.report(outcome.map(|()| format!("Saved {}", path.display())));
            }
        }
        Ok(())
    }

    pub fn photograph(&mut self, path: &Path, shell: &mut Shell) {
        let Some(snapshot) = &self.scenery.snapshot else {
            return shell.notify("there is no frame to photograph yet", Tone::Warning);
        };
        shell.report(capture::photograph(&shell.display.screen, &mut self.scenery.stage, snapshot, path));
    }

    fn run_window_action(&mut self, action: Action, shell: &mut Shell) -> Result<()> {
        let interface = &mut shell.interface;
        match action {
            Action::Panel => interface.panel_open = !interface.panel_open,
            Action::Console => interface.console_open = !interface.console_open,
            Action::Help if interface.card_open => {
                interface.card_open = false;
                // Once the card has been dismissed, it stays away at later starts.
                self.change_settings(vec![Change::parse("client.hud.controlsCard", "false")?], shell)?;
            }
            Action::Help => interface.card_open = true,
            Action::Photograph => self.photograph(&capture::new_photograph_path(), shell),
            Action::Record => shell.report(self.capture.toggle_recording(&mut self.session)),
            _ => {}
        }
        Ok(())
    }

    fn rebind(&mut self, action: Action, key: Key, shell: &mut Shell) -> Result<()> {
        match self.play().keymap().bind(action, key) {
            Ok(changes) => self.change_settings(changes, shell)?,
            Err(error) => shell.notify(&error.to_string(), Tone::Error),
        }
        Ok(())
    }

    /// Every change that the user makes to the settings comes through here, and is saved.
    fn change_settings(&mut self, changes: Vec<Change>, shell: &mut Shell) -> Result<()> {
        let present = self.play().settings().as_changes();
        for change in changes.iter().filter(|change| !present.contains(change)) {
            self.apply(&Command::Set(change.clone()), shell)?;
        }
        shell.store.remember(changes);
        Ok(())
    }

    /// The file's settings replace all the present ones. A broken file changes nothing.
    fn load_settings(&mut self, path: &Path, shell: &mut Shell) -> Result<()> {
        let loaded = settings::load_ours(path);
        if let Some(error) = loaded.errors.first() {
            shell.notify(&error.to_string(), Tone::Error);
            return Ok(());
        }
        for warning in &loaded.warnings {
            shell.notify(&warning.to_string(), Tone::Warning);
        }
        let mut settings = Settings::default();
        settings.apply(&loaded.changes);
        self.change_settings(settings.as_changes(), shell)?;
        shell.notify(&format!("Loaded {}", path.display()), Tone::Plain);
        Ok(())
    }
}

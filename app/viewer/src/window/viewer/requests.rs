//! Sends what the devices, the interface and scripts ask for to the part that does it.

use std::path::Path;

use anyhow::{Context, Result};
use boomcam_play::input::Action;
use boomcam_play::script::{Command, HostCommand, Script, Timing};
use boomcam_play::settings::Change;
use boomcam_play::{MapSource, Reply};
use winit::dpi::PhysicalSize;

use super::capture;
use super::running::Running;
use super::shell::Shell;
use crate::editor::Edit;
use crate::picture::FrameSnapshot;
use crate::ui::{Card, Request, Tone};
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
        // Beside the panel the view is not the whole window, and a rushed script is not being watched.
        let fills_window = shell.interface.view_size().is_none() && self.settings_before_rush.is_none();
        if let Command::Size([width, height]) = *command
            && fills_window
        {
            let screen = &mut shell.display.screen;
            // Where the new size takes effect at once, no event follows.
            if let Some(granted) = screen.window.request_inner_size(PhysicalSize::new(width, height)) {
                screen.inner_size = granted;
            }
        }
        match self.session.apply(command)? {
            Some(Reply::Text(text)) if matches!(command, Command::Get(_) | Command::Help) => {
                shell.interface.print(&text)
            }
            Some(Reply::Text(complaint)) => shell.interface.notify(&complaint, Tone::Warning),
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
                self.photograph(&capture::shot_path(&name), |_, _| {}, shell);
            }
            HostCommand::Quit => self.has_quit = true,
        }
        Ok(())
    }

    pub fn open_dropped_file(&mut self, path: &Path, shell: &mut Shell) -> Result<()> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("txt") => self.open_script(path, shell),
            Some("vrm") => self.run_host_command(HostCommand::Avatar(path.into()), Origin::User, shell),
            _ => self.run_host_command(HostCommand::Map(MapSource::new(path)), Origin::User, shell),
        }
    }

    pub fn fulfil(&mut self, request: Request, shell: &mut Shell) -> Result<()> {
        match request {
            Request::Edit(edit) => self.edit(edit, shell)?,
            Request::Command(command) => {
                if let Command::Zone(entry) = &command {
                    self.editor.zones.release(&entry.name);
                }
                self.take_user_command(&command, shell)?;
            }
            Request::Host(command) => self.run_host_command(command, Origin::User, shell)?,
            Request::Timing(Timing::Fps(_)) => shell.interface.print("fps works only in a script"),
            Request::Timing(timing) => self.session.continue_with(Script::of("console", [timing.into()])),
            Request::OrbitOutside(degrees) => self.orbit_outside(degrees, 0.0, shell)?,
            Request::OpenScript(path) => self.open_script(&path, shell)?,
            Request::Audit(options) => {
                let feet = self.scenery.snapshot.as_ref().map(|snapshot| snapshot.frame.feet).unwrap_or_default();
                self.auditing.start(self.session.play(), feet.into(), &self.editor.zones, options);
            }
            Request::CancelAudit => self.auditing.cancel(),
            Request::SaveAudit(folder) => self.auditing.save(folder),
            Request::OpenAudit(path) => self.auditing.open(path, self.session.play()),
            Request::ShowPlace(rank) => {
                if let Some(walk) = self.auditing.show_place(rank) {
                    self.rush(walk, shell)?;
                }
            }
            Request::FlyThrough => {
                let glides = capture::fly_through(&self.level.notes, self.play().settings());
                self.session.start_script("fly-through", glides);
            }
            Request::ExportFlyThrough => {
                let outcome =
                    self.capture.export_fly_through(self.session.play(), &self.level.notes, shell.store.lowered());
                shell.report(outcome);
            }
            Request::ExportRecording => {
                let outcome = self.capture.export_recording(self.session.play(), shell.store.lowered());
                shell.report(outcome);
            }
            Request::LoadSettings(path) => self.load_settings(&path, shell)?,
            Request::SaveSettingsAs(path) => {
                let outcome = shell.store.save_as(&path, self.play().settings()).context("not saved");
                shell.report(outcome.map(|()| format!("Saved {}", path.display())));
            }
        }
        Ok(())
    }

    /// Saves the latest frame as `prepare` leaves it.
    pub fn photograph(&mut self, path: &Path, prepare: impl FnOnce(&mut FrameSnapshot, &[Change]), shell: &mut Shell) {
        let Some(mut snapshot) = self.scenery.snapshot.clone() else {
            return shell.notify("there is no frame to photograph yet", Tone::Warning);
        };
        prepare(&mut snapshot, shell.store.lowered());
        shell.report(capture::photograph(&shell.display.screen, &mut self.scenery.stage, &snapshot, path));
    }

    pub fn run_window_action(&mut self, action: Action, shell: &mut Shell) -> Result<()> {
        let interface = &mut shell.interface;
        match action {
            Action::Panel => interface.panel_open = !interface.panel_open,
            Action::Console => interface.console_open = !interface.console_open,
            Action::Help if interface.card == Card::Full => {
                interface.card = Card::Hidden;
                // Once the card has been dismissed, it stays away at later starts.
                self.change_settings(vec![Change::parse("client.hud.controlsCard", "false")?], shell)?;
            }
            Action::Help => interface.card = Card::Full,
            Action::Photograph => self.photograph(&capture::new_photograph_path(self.play()), capture::finest, shell),
            Action::Record => shell.report(self.capture.toggle_recording(&mut self.session)),
            Action::Compare => self.edit(Edit::Flip, shell)?,
            _ => {}
        }
        Ok(())
    }
}

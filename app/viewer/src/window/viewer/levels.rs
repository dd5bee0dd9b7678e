//! Changes of level and of avatar. Play goes on in the old level until the new one is ready.

use anyhow::Result;
use boomcam_play::{MapNotes, MapSource};

use super::auditing::Auditing;
use super::running::{Running, Scenery};
use super::shell::Shell;
use crate::timings::Series;
use crate::ui::Tone;
use crate::window::loader::{Load, LoadKind, LoadRequest, Loaded};
use crate::window::watcher::Watcher;

/// What the viewer keeps about the present level, beside the level itself.
pub struct OpenLevel {
    pub notes: MapNotes,
    pub load_seconds: f64,
    pub watcher: Watcher,
}

impl OpenLevel {
    /// Shows a newly loaded level's name and warnings, and starts to watch its files.
    pub fn announce(loaded: &Loaded, shell: &mut Shell) -> Self {
        let level = &loaded.level;
        show_warnings(&loaded.name, &level.scene.warnings, shell);
        shell.display.screen.window.set_title(&format!("{} - boomcam", loaded.name));
        shell.display.measurements.timings = Series::default();
        shell.store.note_opened(&level.source);
        Self {
            notes: shell.store.notes(&level.source).in_units_of(&level.source),
            load_seconds: loaded.started.elapsed().unwrap_or_default().as_secs_f64(),
            watcher: Watcher::new(level.scene.files.clone(), loaded.started),
        }
    }
}

pub struct PendingLoad {
    pub load: Load,
    /// Notes that change how the level is read. They are saved only if it loads with them.
    notes_on_trial: Option<MapNotes>,
}

impl Running {
    /// A load that is under way gives way to this one.
    pub fn start_load(&mut self, request: LoadRequest, notes_on_trial: Option<MapNotes>, shell: &Shell) {
        let load = Load::start(request, shell.display.screen.gpu.clone(), self.play().settings().render.clone());
        self.pending_load = Some(PendingLoad { load, notes_on_trial });
    }

    pub fn reload(&mut self, shell: &Shell) {
        let request = LoadRequest::Reload { level: self.play().level().clone(), body: self.play().body().clone() };
        self.start_load(request, None, shell);
    }

    pub fn reload_if_saved(&mut self, shell: &Shell) {
        if self.pending_load.is_none() && !self.session.has_script() && self.level.watcher.has_changed() {
            self.reload(shell);
        }
    }

    pub fn change_notes(&mut self, notes: MapNotes, shell: &mut Shell) {
        let source = self.play().level().source.clone();
        let old = &self.level.notes;
        if notes.scale == old.scale && notes.z_up == old.z_up && notes.spawn == old.spawn {
            shell.store.save_notes(&notes, &source);
            self.level.notes = notes;
        } else {
            let source = notes.correct(MapSource { scale: None, z_up: None, spawn: None, ..source });
            self.start_load(LoadRequest::Enter { source, body: self.play().body().clone() }, Some(notes), shell);
        }
    }

    /// Takes up the pending load if it has ended. If it failed, the old level stays and any script stops.
    pub fn finish_load(&mut self, shell: &mut Shell) -> Result<()> {
        let Some(pending) = self.pending_load.take_if(|pending| pending.load.is_finished()) else { return Ok(()) };
        let loaded = match pending.load.finish() {
            Ok(loaded) => loaded,
            Err(error) => {
                let message = match self.session.stop_script()? {
                    Some(playback) => playback.error(&error).to_string(),
                    None => error.to_string(),
                };
                shell.notify(&message, Tone::Error);
                return Ok(());
            }
        };
        if let Some(notes) = &pending.notes_on_trial {
            shell.store.save_notes(notes, &loaded.level.source);
        }
        match loaded.kind {
            LoadKind::Enter => {
                self.level = OpenLevel::announce(&loaded, shell);
                self.auditing = Auditing::default();
                self.session.enter(loaded.level)?;
            }
            LoadKind::Reload => {
                self.level = OpenLevel::announce(&loaded, shell);
                self.session.refresh(loaded.level)?;
                shell.notify(&format!("Reloaded {}", loaded.name), Tone::Plain);
            }
            LoadKind::Wear => {
                show_warnings(&loaded.name, &loaded.body.warnings, shell);
                self.session.wear(loaded.body)?;
            }
        }
        self.scenery = Scenery::new(loaded.stage);
        if loaded.kind != LoadKind::Wear {
            self.enter_editor(shell)?;
        }
        Ok(())
    }
}

fn show_warnings(file_name: &str, warnings: &[String], shell: &mut Shell) {
    for warning in warnings {
        shell.notify(&format!("{file_name}: {warning}"), Tone::Warning);
    }
}

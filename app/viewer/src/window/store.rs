//! Keeps the user's own changes of settings in their file, and their notes on levels in another.
//!
//! Only what they change in the panel or the console is saved. `--set`, `--preset` and scripts last for one run.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use boomcam_play::settings::{self, Change};
use boomcam_play::{MapNotes, MapSource};

use crate::ui::Tone;

/// A slider that is being dragged is saved this often.
const SAVE_INTERVAL: Duration = Duration::from_millis(300);

pub struct Store {
    path: Option<PathBuf>,
    unsaved: Vec<Change>,
    /// What the next start will apply before the file.
    pub beneath: Vec<Change>,
    last_save: Option<Instant>,
    failing: bool,
    /// What the user has yet to be told.
    pub problems: Vec<(String, Tone)>,
}

impl Store {
    /// Opens `path`, or else the user's own file. Whatever of a broken file can be read is used.
    pub fn open(path: Option<PathBuf>) -> (Self, Vec<Change>) {
        let load = if path.is_some() { settings::load_ours } else { settings::load };
        let own = || crate::setup::config_folder().map(|folder| folder.join("settings.toml"));
        let mut store = Self {
            path: path.or_else(own),
            unsaved: Vec::new(),
            beneath: Vec::new(),
            last_save: None,
            failing: false,
            problems: Vec::new(),
        };
        let mut saved = Vec::new();
        if let Some(loaded) = store.path.as_deref().filter(|path| path.exists()).map(load) {
            if loaded.is_foreign {
                store.path = None;
            }
            saved = loaded.changes;
            store.problems.extend(loaded.warnings.iter().map(|warning| (warning.to_string(), Tone::Warning)));
            let broken = |error: &boomcam_play::FileError| {
                (format!("{error} (the file will not be saved until this is put right)"), Tone::Error)
            };
            store.problems.extend(loaded.errors.iter().map(broken));
        }
        (store, saved)
    }

    pub fn remember(&mut self, changes: impl IntoIterator<Item = Change>) {
        for change in changes {
            self.unsaved.retain(|earlier| earlier.setting().key != change.setting().key);
            self.unsaved.push(change);
        }
    }

    pub fn notes(&mut self, map: &MapSource) -> MapNotes {
        let loaded = notes_path().map(|path| MapNotes::load(&path, map)).transpose();
        loaded
            .map_err(|error| self.problems.push((error.to_string(), Tone::Error)))
            .unwrap_or_default()
            .unwrap_or_default()
    }

    pub fn save_notes(&mut self, notes: &MapNotes, map: &MapSource) {
        if let Some(Err(error)) = notes_path().map(|path| notes.save(&path, map)) {
            self.problems.push((format!("not saved: {error}"), Tone::Error));
        }
    }

    pub fn save_if_due(&mut self) {
        if self.last_save.is_none_or(|last| last.elapsed() >= SAVE_INTERVAL) {
            self.save();
        }
    }

    /// What cannot be saved is kept, and tried again.
    pub fn save(&mut self) {
        let Some(path) = self.path.as_deref().filter(|_| !self.unsaved.is_empty()) else { return };
        self.last_save = Some(Instant::now());
        let failure = settings::save_over(path, &self.unsaved, &self.beneath).err();
        match &failure {
            None => self.unsaved.clear(),
            Some(error) if !self.failing => {
                self.problems.push((format!("settings are not being saved: {error}"), Tone::Error))
            }
            Some(_) => {}
        }
        self.failing = failure.is_some();
    }
}

fn notes_path() -> Option<PathBuf> {
    crate::setup::config_folder().map(|folder| folder.join("maps.toml"))
}

#[test]
fn another_programs_file_is_never_written() {
    let (folder, text) = (tempfile::tempdir().unwrap(), "[package]\nname = \"game\"\n");
    let path = folder.path().join("Cargo.toml");
    std::fs::write(&path, text).unwrap();
    let (mut store, _) = Store::open(Some(path.clone()));
    store.remember([Change::parse("client.camera.fov", "70").unwrap()]);
    store.save();
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

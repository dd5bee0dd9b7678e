//! Keeps the user's own changes of settings in their file, and their notes on levels in another.
//!
//! Only what they change in the panel or the console is saved. `--set`, `--preset` and scripts last for one run, and so
//! does the `low` preset that a software adapter starts in.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use boomcam_play::settings::{self, Change};
use boomcam_play::{FileError, MapNotes, MapSource, Settings, recent};

use crate::ui::Tone;

const NOTES_FILE: &str = "maps.toml";
const RECENT_FILE: &str = "recent.toml";
/// A slider that is being dragged is saved this often.
const SAVE_INTERVAL: Duration = Duration::from_millis(300);

/// Something that the user has yet to be told.
pub struct Problem {
    pub message: String,
    pub tone: Tone,
}

#[derive(Default)]
pub struct Store {
    path: Option<PathBuf>,
    unsaved: Vec<Change>,
    /// What the next start will apply beneath the file: the `low` preset on a software adapter, and else nothing.
    beneath: Vec<Change>,
    /// The part of `beneath` that is in force, because the user has not chosen those settings.
    lowered: Vec<Change>,
    /// What `lowered` was at the start. An undo can bring a setting back to that.
    first_lowered: Vec<Change>,
    /// The levels that were opened last, the latest first.
    pub recent: Vec<PathBuf>,
    last_save: Option<Instant>,
    /// The last save failed. The user is told once, not at every attempt.
    is_failing: bool,
    problems: Vec<Problem>,
}

impl Store {
    /// Opens `path`, or else the user's own file, and returns what it sets. Whatever of a broken file can be read is used.
    pub fn open(path: Option<PathBuf>) -> (Self, Vec<Change>) {
        let load = if path.is_some() { settings::load_ours } else { settings::load };
        let mut store = Self { path: path.or_else(|| config_file("settings.toml")), ..Self::default() };
        let Some(loaded) = store.path.as_deref().filter(|path| path.exists()).map(load) else {
            return (store, Vec::new());
        };
        if loaded.is_foreign {
            store.path = None;
        }
        for warning in &loaded.warnings {
            store.report(warning, Tone::Warning);
        }
        for error in &loaded.errors {
            store.report(format!("{error} (the file will not be saved until this is put right)"), Tone::Error);
        }
        (store, loaded.changes)
    }

    /// Says that this adapter's starts apply `changes` beneath the file.
    pub fn set_beneath(&mut self, changes: Vec<Change>) {
        self.beneath = changes;
    }

    /// Puts the changes beneath the file in force, except for the settings that the user has `chosen`.
    pub fn lower(&mut self, chosen: &[Change]) {
        self.lowered = self.beneath.clone();
        for change in chosen {
            remove_key(&mut self.lowered, change);
        }
        self.first_lowered = self.lowered.clone();
    }

    pub fn lowered(&self) -> &[Change] {
        &self.lowered
    }

    pub fn first_lowered(&self) -> &[Change] {
        &self.first_lowered
    }

    /// Notes changes that the user has made, to be saved soon. One that goes back to what this adapter started with
    /// leaves the file, so that the picture is not still low on a better adapter.
    pub fn remember(&mut self, changes: impl IntoIterator<Item = Change>) {
        for change in changes {
            remove_key(&mut self.lowered, &change);
            remove_key(&mut self.unsaved, &change);
            if self.first_lowered.contains(&change) {
                self.unsaved.push(Change::reset(change.setting()));
                self.lowered.push(change);
            } else {
                self.unsaved.push(change);
            }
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
        let overruled: Vec<Change> = self.beneath.iter().filter(|&low| !self.lowered.contains(low)).cloned().collect();
        let outcome = settings::save_over(path, &self.unsaved, &overruled);
        match &outcome {
            Ok(()) => self.unsaved.clear(),
            Err(_) if self.is_failing => {}
            Err(error) => self.report(format!("settings are not being saved: {error}"), Tone::Error),
        }
        self.is_failing = outcome.is_err();
    }

    /// Writes `settings` to another file, without what was lowered for this adapter.
    pub fn save_as(&self, path: &Path, settings: &Settings) -> Result<(), FileError> {
        if path.exists()
            && let Some(error) = settings::load_ours(path).errors.into_iter().next()
        {
            return Err(error);
        }
        let mut changes = settings.as_changes();
        changes.retain(|change| !self.lowered.contains(change));
        settings::save_over(path, &changes, &self.beneath)
    }

    pub fn notes(&mut self, map: &MapSource) -> MapNotes {
        let Some(path) = config_file(NOTES_FILE) else { return MapNotes::default() };
        MapNotes::load(&path, map).unwrap_or_else(|error| {
            self.report(error, Tone::Error);
            MapNotes::default()
        })
    }

    pub fn save_notes(&mut self, notes: &MapNotes, map: &MapSource) {
        if let Some(path) = config_file(NOTES_FILE)
            && let Err(error) = notes.save(&path, map)
        {
            self.report(format!("not saved: {error}"), Tone::Error);
        }
    }

    /// Puts a level that has been opened at the top of the recent ones, unless it is built in.
    pub fn note_opened(&mut self, map: &MapSource) {
        let Some(file) = config_file(RECENT_FILE) else { return };
        let is_built_in = map.builtin_name().is_some();
        match if is_built_in { recent::load(&file) } else { recent::add(&file, &map.absolute().path) } {
            Ok(levels) => self.recent = levels,
            Err(error) => self.report(format!("the recent levels are not kept: {error}"), Tone::Warning),
        }
    }

    pub fn take_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.problems)
    }

    /// Keeps a message about the settings until the user can be told.
    pub fn report(&mut self, message: impl ToString, tone: Tone) {
        self.problems.push(Problem { message: message.to_string(), tone });
    }
}

fn remove_key(changes: &mut Vec<Change>, of: &Change) {
    changes.retain(|change| change.setting().key != of.setting().key);
}

fn config_file(name: &str) -> Option<PathBuf> {
    crate::setup::config_folder().map(|folder| folder.join(name))
}

#[test]
fn another_programs_file_is_never_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Cargo.toml");
    let text = "[package]\nname = \"game\"\n";
    std::fs::write(&path, text).unwrap();
    let (mut store, _) = Store::open(Some(path.clone()));
    store.remember([Change::parse("client.camera.fov", "70").unwrap()]);
    store.save();
    assert!(store.save_as(&path, &Settings::default()).is_err());
    assert_eq!(std::fs::read_to_string(path).unwrap(), text);
}

#[test]
fn a_setting_that_is_put_back_to_a_software_adapters_value_leaves_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.toml");
    let scale = |value| Change::parse("client.render.scale", value).unwrap();
    let (mut store, _) = Store::open(Some(path.clone()));
    store.set_beneath(vec![scale("0.35")]);
    store.lower(&[]);
    let saved = ["1", "0.35"].map(|value| {
        store.remember([scale(value)]);
        store.save();
        settings::load(&path).changes
    });
    assert_eq!(saved, [vec![scale("1")], vec![]]);
}

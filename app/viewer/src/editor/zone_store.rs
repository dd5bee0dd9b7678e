//! What the user edits of a level's side file: where it is saved, and the commands that give its zones to the play.
//!
//! It goes in the side file beside the level. If the level is built in, or its folder cannot be written, it goes in a
//! file in the config folder, which is laid over any that is beside the level.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use boomcam_play::script::Command;
use boomcam_play::side_file::{self, Dismissal, Mark, SideFile};
use boomcam_play::{FileError, Level, MapSource, Play, ZoneEntry};

const LEVELS_FOLDER: &str = "levels";

pub struct ZoneStore {
    config: Option<PathBuf>,
    level: MapSource,
    entries: Vec<ZoneEntry>,
    /// The rest of the side file.
    marks: SideFile,
    /// The names whose entries the play is given.
    overridden: BTreeSet<String>,
    unsaved: BTreeSet<String>,
    /// The last save failed. It is tried again after the next change.
    has_failed: bool,
    uses_config_folder: bool,
}

impl ZoneStore {
    pub(super) fn new(config: Option<PathBuf>) -> Self {
        Self {
            config,
            level: MapSource::new(""),
            entries: Vec::new(),
            marks: SideFile::default(),
            overridden: BTreeSet::new(),
            unsaved: BTreeSet::new(),
            has_failed: false,
            uses_config_folder: false,
        }
    }

    pub(super) fn is_for(&self, level: &MapSource) -> bool {
        self.level.path == level.absolute().path
    }

    /// If it is the same level again, what could not be saved is kept.
    pub(super) fn open(&mut self, level: &Level) -> Result<(), FileError> {
        if !self.is_for(&level.source) {
            *self = Self { level: level.source.absolute(), ..Self::new(self.config.take()) };
        }
        let unsaved: Vec<ZoneEntry> = self.unsaved.iter().map(|name| self.entry(name)).collect();
        let path = self.path_in_config_folder().filter(|path| path.exists());
        self.uses_config_folder = path.is_some() || level.source.builtin_name().is_some();
        self.entries = level.side.zones.clone();
        self.overridden.extend(self.entries.iter().map(|entry| entry.name.clone()));
        self.marks = SideFile { zones: Vec::new(), ..level.side.clone() };
        let saved = path.map_or(Ok(Default::default()), |path| side_file::load(&path, None));
        for entry in saved.iter().flat_map(|file| &file.zones).chain(&unsaved) {
            // The level may have lost the zone that an entry with no corners was for.
            let is_marked = level.scene.zones.iter().any(|zone| zone.name == entry.name);
            let entry = if entry.bounds.is_some() || is_marked { entry.clone() } else { ZoneEntry::blank(&entry.name) };
            self.overridden.insert(entry.name.clone());
            entry.put_into(&mut self.entries);
        }
        self.marks.dismissed.extend(saved?.dismissed);
        Ok(())
    }

    pub fn entries(&self) -> &[ZoneEntry] {
        &self.entries
    }

    /// It is blank if there is none of that name.
    pub fn entry(&self, name: &str) -> ZoneEntry {
        self.entries.iter().find(|entry| entry.name == name).cloned().unwrap_or_else(|| ZoneEntry::blank(name))
    }

    pub fn dismissed(&self) -> &[Dismissal] {
        &self.marks.dismissed
    }

    pub fn has(&self, mark: &Mark) -> bool {
        self.marks.has(mark)
    }

    /// Whether changes go beside the level. Only there can a node be ignored, since the level is read with that file.
    pub fn is_beside_level(&self) -> bool {
        !self.uses_config_folder && side_file::path_beside(&self.level).is_some_and(|path| has_writable_folder(&path))
    }

    /// Where changes are saved.
    pub fn path(&self) -> Option<PathBuf> {
        if self.uses_config_folder { self.path_in_config_folder() } else { side_file::path_beside(&self.level) }
    }

    /// Leaves the zone of this name to a command that the user has typed, until it is edited again.
    pub fn release(&mut self, name: &str) {
        self.overridden.remove(name);
    }

    /// What brings the play's zones in line with these. They go as commands, so that a recording replays with
    /// the zones that it was made with, whatever the side file holds by then.
    pub fn commands(&self, play: &Play) -> Vec<Command> {
        let wanted =
            |name: &String| if play.settings().world.zones { self.entry(name) } else { ZoneEntry::blank(name) };
        let missing = self.overridden.iter().map(wanted).filter(|entry| !play.added_zones().contains(entry));
        let reads_file = play.uses_side_zones() && self.level.builtin_name().is_none();
        let zones = missing.map(|entry| Command::Zone(Box::new(entry)));
        zones.chain(reads_file.then_some(Command::SideZones(false))).collect()
    }

    /// Saves it at once, and returns the file.
    pub(super) fn put_mark(&mut self, mark: &Mark, is_wanted: bool) -> Result<PathBuf, FileError> {
        let path = self.path_to_write()?;
        side_file::save_mark(&path, mark, is_wanted)?;
        match mark {
            Mark::Ignored(node) if is_wanted => self.marks.ignored.push(node.clone()),
            Mark::Ignored(node) => self.marks.ignored.retain(|other| other != node),
            Mark::Dismissed(dismissal) if is_wanted => self.marks.dismissed.push(dismissal.clone()),
            Mark::Dismissed(dismissal) => self.marks.dismissed.retain(|other| other != dismissal),
        }
        Ok(path)
    }

    pub(super) fn put(&mut self, entry: ZoneEntry) {
        self.overridden.insert(entry.name.clone());
        self.unsaved.insert(entry.name.clone());
        self.has_failed = false;
        entry.put_into(&mut self.entries);
    }

    /// Returns the file, if there was anything to write.
    pub(super) fn save(&mut self) -> Result<Option<PathBuf>, FileError> {
        if self.unsaved.is_empty() || self.has_failed {
            return Ok(None);
        }
        self.has_failed = true;
        let beside = side_file::path_beside(&self.level);
        let path = self.path_to_write()?;
        let entries: Vec<ZoneEntry> = self.unsaved.iter().map(|name| self.entry(name)).collect();
        // It takes a blank entry to remove a zone of the file beneath.
        let has_file_beneath = self.uses_config_folder && beside.is_some_and(|path| path.exists());
        side_file::save(&path, &entries, has_file_beneath)?;
        self.unsaved.clear();
        self.has_failed = false;
        Ok(Some(path))
    }

    fn path_to_write(&mut self) -> Result<PathBuf, FileError> {
        self.uses_config_folder = !self.is_beside_level();
        self.path().ok_or_else(|| FileError::new(&self.level.path, "there is no config folder"))
    }

    fn path_in_config_folder(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|config| side_file::path_under(&config.join(LEVELS_FOLDER), &self.level))
    }
}

/// Permissions do not tell on a read-only drive, so it tries.
fn has_writable_folder(file: &Path) -> bool {
    file.parent().is_some_and(|folder| tempfile::tempfile_in(folder).is_ok())
}

//! The user's own presets, and the two sets of camera settings that one key flips between.
//!
//! A *feel* is the camera's settings, without those that are really controls. A preset is an ordinary settings file
//! that holds one, so the library and `--settings` read it too.

use std::path::{Path, PathBuf};

use boomcam_camera::Mode;
use boomcam_play::script::MODES;
use boomcam_play::settings::{self, Change, PRESETS};
use boomcam_play::{FileError, Settings};

const PRESETS_FOLDER: &str = "presets";
/// It holds the set that is not in force, so that closing the window after a flip loses neither.
const OTHER_SET_FILE: &str = "other-set.toml";
const START_MODE: &str = "client.start.mode";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }

    pub fn name(self) -> &'static str {
        if self == Self::A { "A" } else { "B" }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// The set that is in force.
    pub side: Side,
    pub other: Settings,
    /// The mode that the other set was left in, if it has been in force.
    pub other_mode: Option<Mode>,
}

impl Comparison {
    /// A set is a feel and the mode that it starts in, since the built-in feels differ in that too.
    pub fn changes_to(settings: &Settings) -> Vec<Change> {
        let start_mode = settings.as_changes().into_iter().filter(|change| change.setting().key == START_MODE);
        feel_changes(settings).into_iter().chain(start_mode).collect()
    }
}

/// What gives any settings the feel of these.
fn feel_changes(settings: &Settings) -> Vec<Change> {
    let mut changes = settings.as_changes();
    changes.retain(|change| {
        let key = change.setting().key.strip_prefix("client.camera.");
        key.is_some_and(|key| !["zoom.binding", "zoom.invert"].contains(&key))
    });
    changes
}

pub struct UserPreset {
    pub name: String,
    pub path: PathBuf,
    feel: Vec<Change>,
}

pub struct Feels {
    config: Option<PathBuf>,
    /// In the order of their names.
    pub presets: Vec<UserPreset>,
    pub comparison: Comparison,
}

impl Feels {
    /// Also returns what could not be read. With no other set saved, that starts as a copy of `settings`.
    pub(super) fn open(config: Option<PathBuf>, settings: &Settings) -> (Self, Vec<FileError>) {
        let comparison = Comparison { side: Side::A, other: settings.clone(), other_mode: None };
        let mut feels = Self { config, presets: Vec::new(), comparison };
        let mut problems = feels.read_presets();
        match feels
            .config
            .as_ref()
            .map(|config| config.join(OTHER_SET_FILE))
            .filter(|path| path.exists())
            .as_deref()
            .map(read)
        {
            Some(Ok(other)) => feels.comparison.other = other,
            Some(Err(error)) => problems.push(error),
            None => {}
        }
        (feels, problems)
    }

    /// The preset whose feel `settings` have, or else "Custom".
    pub fn name_of(&self, settings: &Settings) -> &str {
        let feel = feel_changes(settings);
        let is_in_force = |changes: Vec<Change>| {
            changes.iter().all(|change| feel.contains(change) || !change.setting().key.starts_with("client.camera."))
        };
        let own = self.presets.iter().find(|preset| preset.feel == feel).map(|preset| preset.name.as_str());
        let built_in = PRESETS.iter().find(|preset| preset.is_feel() && is_in_force(preset.changes()));
        let is_default = feel.iter().all(|change| *change.value() == change.setting().default);
        own.or(built_in.map(|preset| preset.name)).unwrap_or(if is_default { "Default" } else { "Custom" })
    }

    /// Its changes, and the mode that it enters. The file is read again, since it may have been edited.
    pub(super) fn preset(&mut self, name: &str) -> Result<(Vec<Change>, Mode), FileError> {
        let preset = self.presets.iter_mut().find(|preset| preset.name == name);
        let preset = preset.ok_or_else(|| FileError::new(Path::new(name), "there is no such preset"))?;
        let settings = read(&preset.path)?;
        preset.feel = feel_changes(&settings);
        let changes = Comparison::changes_to(&settings);
        let mode = MODES.iter().find(|&&(_, mode)| start_in(mode).is_some_and(|start| changes.contains(&start)));
        Ok((changes, mode.map_or(Mode::Player, |&(_, mode)| mode)))
    }

    /// It keeps the mode too, since a feel's lag does nothing in another.
    pub(super) fn save_preset(&mut self, name: &str, settings: &Settings, mode: Mode) -> Result<PathBuf, FileError> {
        let refuse = |cause: &str| FileError::new(Path::new(name), cause);
        if !crate::setup::is_plain_file_name(name) {
            return Err(refuse(r#"a name cannot start with a dot, or hold any of / \ : * ? " < > |"#));
        }
        if PRESETS.iter().any(|preset| preset.name.eq_ignore_ascii_case(name)) {
            return Err(refuse("a built-in preset has that name"));
        }
        let config = self.config.as_ref().ok_or_else(|| refuse("there is no config folder"))?;
        let path = config.join(PRESETS_FOLDER).join(format!("{name}.toml"));
        write(&path, &feel_changes(settings).into_iter().chain(start_in(mode)).collect::<Vec<Change>>())?;
        // Any file that cannot be read was reported at the start.
        self.read_presets();
        Ok(path)
    }

    pub(super) fn set_comparison(&mut self, comparison: Comparison) -> Result<(), FileError> {
        self.comparison = comparison;
        let Some(config) = &self.config else { return Ok(()) };
        write(&config.join(OTHER_SET_FILE), &Comparison::changes_to(&self.comparison.other))
    }

    fn read_presets(&mut self) -> Vec<FileError> {
        let listing = self.config.iter().flat_map(|config| config.join(PRESETS_FOLDER).read_dir()).flatten().flatten();
        let is_toml = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let mut problems = Vec::new();
        self.presets.clear();
        for path in listing.map(|entry| entry.path()).filter(is_toml) {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            match read(&path) {
                _ if name.starts_with('.') => {}
                Ok(settings) => self.presets.push(UserPreset { name, path, feel: feel_changes(&settings) }),
                Err(error) => problems.push(error),
            }
        }
        self.presets.sort_by_key(|preset| preset.name.to_lowercase());
        problems
    }
}

/// `None` for a mode that the window cannot start in.
fn start_in(mode: Mode) -> Option<Change> {
    let (name, _) = MODES.iter().find(|(_, known)| *known == mode)?;
    Change::parse(START_MODE, name).ok()
}

fn read(path: &Path) -> Result<Settings, FileError> {
    let loaded = settings::load_ours(path);
    let mut settings = Settings::default();
    settings.apply(&loaded.changes);
    loaded.errors.into_iter().next().map_or(Ok(settings), Err)
}

/// A file that is broken or another program's is left as it is.
fn write(path: &Path, changes: &[Change]) -> Result<(), FileError> {
    if path.exists() {
        read(path)?;
    }
    settings::save(path, changes)
}

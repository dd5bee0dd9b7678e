//! The levels that were opened last, in a TOML file. One that cannot be read whole is never written.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::stored::{FileError, read_versioned, write_atomically};

const VERSION: u32 = 1;
const MOST_LEVELS: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct RecentFile {
    version: u32,
    levels: Vec<PathBuf>,
}

/// The latest comes first.
pub fn load(file: &Path) -> Result<Vec<PathBuf>, FileError> {
    Ok(read_versioned::<RecentFile>(file, VERSION)?.levels)
}

/// Puts `level` first, and returns the new list. TOML cannot hold a path that is not Unicode, so that is left out.
pub fn add(file: &Path, level: &Path) -> Result<Vec<PathBuf>, FileError> {
    let mut levels = load(file)?;
    if level.to_str().is_none() || levels.first().is_some_and(|latest| latest == level) {
        return Ok(levels);
    }
    levels.retain(|other| other != level);
    levels.insert(0, level.into());
    levels.truncate(MOST_LEVELS);
    let recent = RecentFile { version: VERSION, levels };
    write_atomically(file, &toml::to_string_pretty(&recent).map_err(|error| FileError::new(file, error))?)?;
    Ok(recent.levels)
}

//! Finds a file by a name that was written on another system.
//!
//! A name is matched against its folder's listing, which is read once. Three differences are forgiven: letter case,
//! composed against decomposed accents, and characters that did not decode because the text was not UTF-8.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use unicode_normalization::UnicodeNormalization;

/// What a decoder leaves in place of bytes that it cannot read.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// Looks things up by name, with the forgiveness that the module describes.
pub(crate) struct NameIndex<T> {
    /// The entries by their [`outline`]s. Each has its [`folded`] name.
    by_outline: HashMap<String, Vec<(String, usize)>>,
    by_folded: HashMap<String, usize>,
    values: Vec<T>,
}

impl<T> NameIndex<T> {
    /// Of names that differ only in case or composition, the first is kept.
    pub fn new(entries: impl IntoIterator<Item = (String, T)>) -> Self {
        let mut index = Self { by_outline: HashMap::new(), by_folded: HashMap::new(), values: Vec::new() };
        for (name, value) in entries {
            let name = folded(&name);
            let position = index.values.len();
            if *index.by_folded.entry(name.clone()).or_insert(position) == position {
                index.by_outline.entry(outline(&name)).or_default().push((name, position));
                index.values.push(value);
            }
        }
        index
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        let name = folded(name);
        let position = self.by_folded.get(&name).copied().or_else(|| self.position_of_damaged(&name))?;
        Some(&self.values[position])
    }

    /// Of the names that agree with `name` in all their ASCII, it is the one nearest in length. If two are as near, it
    /// is neither, since a missing file gets a warning and a wrong one would not.
    fn position_of_damaged(&self, name: &str) -> Option<usize> {
        if !name.contains(UNDECODED) {
            return None;
        }
        let candidates = self.by_outline.get(&outline(name))?;
        let gap = |other: &str| other.chars().count().abs_diff(name.chars().count());
        let least = candidates.iter().map(|(other, _)| gap(other)).min()?;
        let mut nearest = candidates.iter().filter(|(other, _)| gap(other) == least);
        let &(_, position) = nearest.next()?;
        nearest.next().is_none().then_some(position)
    }
}

fn folded(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The name with one mark in place of each run of characters beyond ASCII. A decoder may give fewer marks than it lost
/// characters, so the runs' lengths are left out.
fn outline(name: &str) -> String {
    let mut outline = String::new();
    for letter in name.chars() {
        if letter.is_ascii() {
            outline.push(letter);
        } else if !outline.ends_with(UNDECODED) {
            outline.push(UNDECODED);
        }
    }
    outline
}

/// Finds files, and keeps the listings that it has read. Make a new one for each load, so that it sees new files.
#[derive(Default)]
pub struct Finder {
    listings: Mutex<HashMap<PathBuf, NameIndex<OsString>>>,
}

impl Finder {
    /// `path` from `folder`, with as many of its parts corrected as can be found. The rest stay as written, so that
    /// the path can go on into an archive, or be named in an error.
    pub fn correct(&self, folder: &Path, path: &Path) -> PathBuf {
        let mut corrected = folder.to_owned();
        for part in path.components() {
            let found = match part {
                Component::Normal(name) => self.child(&corrected, &name.to_string_lossy()),
                _ => None,
            };
            corrected = found.unwrap_or_else(|| corrected.join(part));
        }
        corrected
    }

    /// The file that a level's `reference` means. It may have backslashes, or be a path from the author's own machine.
    /// If nothing is found it is the path as written, so that an error names that.
    ///
    /// A network path is looked for only under `folder`. On Windows, even asking whether one exists sends the user's
    /// credentials to its host.
    pub(crate) fn locate(&self, folder: &Path, reference: &str) -> PathBuf {
        let reference = reference.replace('\\', "/");
        let is_network_path = reference.starts_with("//") || reference.starts_with("/??/");
        let path = Path::new(if is_network_path { reference.trim_start_matches('/') } else { &reference });
        let as_written = folder.join(path);
        if as_written.is_file() {
            return as_written;
        }
        let parts: Vec<&str> = reference.split('/').filter(|part| !part.is_empty()).collect();
        let whole = reference.contains(UNDECODED).then(|| self.correct(folder, path));
        let endings = (0..parts.len()).filter_map(|skip| self.descend(folder, parts[skip..].iter().copied()));
        whole.into_iter().chain(endings).find(|path| path.is_file()).unwrap_or(as_written)
    }

    /// `None` unless every part is found.
    pub(crate) fn descend<'a>(&self, folder: &Path, parts: impl IntoIterator<Item = &'a str>) -> Option<PathBuf> {
        parts.into_iter().try_fold(folder.to_owned(), |folder, part| self.child(&folder, part))
    }

    fn child(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if exact.exists() {
            return Some(exact);
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.into()).or_insert_with(|| read_listing(folder));
        Some(folder.join(listing.get(name)?))
    }
}

fn read_listing(folder: &Path) -> NameIndex<OsString> {
    // An empty path is the working folder, which `read_dir` takes only as a dot.
    let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
    let mut names: Vec<OsString> = entries.map(|entry| entry.file_name()).collect();
    names.sort();
    NameIndex::new(names.into_iter().map(|name| (name.to_string_lossy().into_owned(), name)))
}

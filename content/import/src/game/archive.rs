//! A zip, as a `.pk3`, a map's pakfile or a downloaded level. Entries are unpacked into memory, one at a time.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read, Seek};

use zip::ZipArchive;

use crate::error::{Fault, Result};
use crate::limits;
use crate::names::NameIndex;

/// Endings of more parts than this are not looked up.
const DEEPEST: usize = 8;

pub(crate) trait Stream: Read + Seek {}
impl<T: Read + Seek> Stream for T {}

pub(crate) struct Archive {
    zip: RefCell<ZipArchive<Box<dyn Stream>>>,
    /// In lower case.
    names: BTreeSet<String>,
    /// Each entry's place in the zip.
    entries: NameIndex<usize>,
    /// The whole names, by each of their endings that starts at a folder or the file.
    by_ending: OnceCell<NameIndex<String>>,
    /// The zip that this one was packed in, where files that it lacks are looked for.
    outer: Option<Box<Self>>,
}

impl Archive {
    pub fn open(stream: impl Stream + 'static) -> Result<Self> {
        let damaged = |error: zip::result::ZipError| Fault::new(error).within("the archive is cut off or damaged");
        let zip = ZipArchive::new(Box::new(stream) as Box<dyn Stream>).map_err(damaged)?;
        let entries: BTreeMap<String, usize> = (0..zip.len())
            .filter_map(|index| Some((super::plain_name(&zip.name_for_index(index)?.ok()?)?, index)))
            .collect();
        Ok(Self {
            zip: RefCell::new(zip),
            names: entries.keys().cloned().collect(),
            entries: NameIndex::new(entries),
            by_ending: OnceCell::new(),
            outer: None,
        })
    }

    /// Opens the entry that is itself a zip.
    pub fn into_inner(self, name: &str) -> Result<Self> {
        let bytes = self.read(name).transpose()?.unwrap_or_default();
        Ok(Self { outer: Some(Box::new(self)), ..Self::open(Cursor::new(bytes))? })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    pub fn has(&self, name: &str) -> bool {
        self.entries.get(name).is_some() || self.outer.as_ref().is_some_and(|outer| outer.has(name))
    }

    /// The entry that a file in `folder` means by `reference`. Those who pack a download often move its textures, so it
    /// is the entry, anywhere, that shares the longest ending with the path.
    pub fn locate(&self, folder: &str, reference: &str) -> Option<&str> {
        let mut parts: Vec<&str> = Vec::new();
        for part in folder.split(['/', '\\']).chain(reference.split(['/', '\\'])) {
            match part {
                "" | "." => {}
                ".." => drop(parts.pop()),
                _ => parts.push(part),
            }
        }
        let by_ending = self.by_ending.get_or_init(|| {
            let whole = self.names().map(|name| (name, name));
            let endings = self
                .names()
                .flat_map(|name| name.rmatch_indices('/').take(DEEPEST).map(move |(at, _)| (&name[at + 1..], name)));
            NameIndex::new(whole.chain(endings).map(|(ending, name)| (ending.into(), name.into())))
        });
        let own = (0..parts.len()).find_map(|skip| by_ending.get(&parts[skip..].join("/")));
        own.map(String::as_str).or_else(|| self.outer.as_ref()?.locate(folder, reference))
    }

    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        let Some(&index) = self.entries.get(name) else { return self.outer.as_ref()?.read(name) };
        let mut zip = self.zip.borrow_mut();
        Some(zip.by_index(index).map_err(Fault::new).and_then(|entry| {
            let (size, mut bytes) = (entry.size(), Vec::new());
            limits::check_bytes(size)?;
            // One byte more, so that the checksum is reached and a size that lies is not obeyed.
            entry.take(size + 1).read_to_end(&mut bytes).map_err(Fault::new)?;
            if bytes.len() as u64 == size {
                Ok(bytes)
            } else {
                Err(Fault::new("it is not the size that the archive gives"))
            }
        }))
    }
}

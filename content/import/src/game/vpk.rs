//! Valve's packs, versions 1 and 2. The `vpk` crate takes whatever memory a header asks for.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::bsp::table::Record;
use crate::error::{Fault, Result, fail};
use crate::{files, limits};

const SIGNATURE: u32 = 0x55AA_1234;
/// The part's number for data that follows the tree in the directory's own file.
const AFTER_TREE: u16 = 0x7FFF;
const ENTRY_BYTES: usize = 18;
const LONGEST_NAME: usize = 260;

pub(super) struct Vpk {
    path: PathBuf,
    tree: Vec<u8>,
    data_start: u64,
    /// Each file's record in the tree, with the bytes that are kept there.
    entries: HashMap<String, Range<usize>>,
}

impl Vpk {
    pub fn open(path: &Path) -> Result<Self> {
        let header = read_span(path, 0, 12)?;
        let (header, tree_start) = match (Record(&header).u32(0), Record(&header).u32(4)) {
            (SIGNATURE, 1) => (Record(&header), 12),
            (SIGNATURE, 2) => (Record(&header), 28),
            _ => fail!("it is not a VPK of version 1 or 2"),
        };
        let tree = read_span(path, tree_start, header.u32(8))?;
        let entries = index(&tree).ok_or_else(|| Fault::new("its list of files is damaged"))?;
        Ok(Self { path: path.into(), data_start: tree_start + tree.len() as u64, tree, entries })
    }

    pub fn read(&self, name: &str) -> Option<Result<Vec<u8>>> {
        let entry = Record(&self.tree[self.entries.get(name)?.clone()]);
        let (part, start, length) = (entry.u16(6), u64::from(entry.u32(8)), entry.u32(12));
        let rest = match part {
            _ if length == 0 => Ok(Vec::new()),
            AFTER_TREE => read_span(&self.path, self.data_start + start, length),
            _ => {
                let stem = self.path.file_stem()?.to_string_lossy();
                let name = format!("{}_{part:03}.vpk", stem.strip_suffix("_dir").unwrap_or(&stem));
                read_span(&self.path.with_file_name(&name), start, length).map_err(|fault| fault.within(name))
            }
        };
        Some(rest.map(|rest| [&entry.0[ENTRY_BYTES..], &rest].concat()))
    }
}

/// The tree lists extensions, then each one's folders, then each one's files. An empty name ends a list.
fn index(tree: &[u8]) -> Option<HashMap<String, Range<usize>>> {
    let name = |at: &mut usize| {
        let length = tree.get(*at..)?.iter().take(LONGEST_NAME).position(|&byte| byte == 0)?;
        *at += length + 1;
        Some((length > 0).then(|| String::from_utf8_lossy(&tree[*at - length - 1..*at - 1]).trim().to_lowercase()))
    };
    let (mut entries, mut at) = (HashMap::new(), 0);
    while let Some(extension) = name(&mut at)? {
        while let Some(folder) = name(&mut at)? {
            while let Some(stem) = name(&mut at)? {
                let length = ENTRY_BYTES + usize::from(Record::at(tree, at, ENTRY_BYTES)?.u16(4));
                Record::at(tree, at, length)?;
                entries
                    .insert(format!("{folder}/{stem}.{extension}").trim_start_matches('/').to_owned(), at..at + length);
                at += length;
            }
        }
    }
    Some(entries)
}

fn read_span(path: &Path, start: u64, length: u32) -> Result<Vec<u8>> {
    limits::check_bytes(length.into())?;
    if start + u64::from(length) > files::regular_size(path)? {
        fail!("it is cut off");
    }
    let mut bytes = vec![0; length as usize];
    let read = File::open(path)
        .and_then(|mut file| file.seek(SeekFrom::Start(start)).and_then(|_| file.read_exact(&mut bytes)));
    read.map(|()| bytes).map_err(Fault::new)
}

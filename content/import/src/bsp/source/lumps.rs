//! A VBSP's header and lumps, unpacked where they are LZMA.

use std::borrow::Cow;
use std::io::Read;

use lzma_rust2::LzmaReader;

use crate::bsp::table::{Record, Table};
use crate::error::{Fault, Result, fail};
use crate::limits;

const LUMPS: usize = 64;
const HEADER_BYTES: usize = 8 + 16 * LUMPS + 4;
const GAME_LUMP: usize = 35;
/// LZMA cannot do better than about 7,000 to 1.
const BEST_RATIO: u64 = 10_000;

pub(super) struct Lumps<'a> {
    file: &'a [u8],
    header: Record<'a>,
    /// Where an entry has its offset, its length and its version. Left 4 Dead 2 puts the version first.
    fields: [usize; 3],
}

impl<'a> Lumps<'a> {
    pub fn new(file: &'a [u8]) -> Result<Self> {
        let version = Record::at(file, 4, 4).map_or(20, |version| version.i32(0));
        if !(19..=21).contains(&version) {
            fail!("this is VBSP version {version}; only versions 19 to 21 can be read");
        }
        let header =
            Record::at(file, 0, HEADER_BYTES).ok_or_else(|| Fault::new("the file is cut off inside its header"))?;
        let version_first = version == 21 && (0..LUMPS).all(|lump| (header.u32(8 + 16 * lump) as usize) < HEADER_BYTES);
        let lumps = Self { file, header, fields: if version_first { [4, 8, 0] } else { [0, 4, 8] } };
        (0..LUMPS).try_for_each(|lump| lumps.stored(lump).map(drop))?;
        Ok(lumps)
    }

    pub fn version(&self, lump: usize) -> i32 {
        self.field(lump, 2)
    }

    pub fn get(&self, lump: usize) -> Result<Cow<'a, [u8]>> {
        unpack(self.stored(lump)?).map_err(|fault| fault.within(format_args!("lump {lump}")))
    }

    /// One of the lumps that the game lump lists, with its version. `id` is as the file has it, so backward.
    pub fn game_lump(&self, id: &[u8; 4]) -> Result<Option<(u16, Cow<'a, [u8]>)>> {
        let directory = self.stored(GAME_LUMP)?;
        let Some(count) = Record::at(directory, 0, 4) else { return Ok(None) };
        let mut entries = Table::new("game lump", &directory[4..], 16).all().take(count.u32(0) as usize);
        let Some(entry) = entries.find(|entry| &entry.bytes(0) == id) else { return Ok(None) };
        // A packed lump's entry gives its unpacked length.
        let rest = self.file.get(entry.u32(8) as usize..).unwrap_or_default();
        let length = if rest.starts_with(b"LZMA") { rest.len() } else { entry.u32(12) as usize };
        let stored = rest.get(..length).ok_or_else(|| Fault::new("it is cut off"))?;
        Ok(Some((entry.u16(6), unpack(stored)?)))
    }

    fn field(&self, lump: usize, field: usize) -> i32 {
        self.header.i32(8 + 16 * lump + self.fields[field])
    }

    fn stored(&self, lump: usize) -> Result<&'a [u8]> {
        let (start, length) = (self.field(lump, 0), self.field(lump, 1));
        let found = Record::at(self.file, if length == 0 { 0 } else { start }, length).map(|lump| lump.0);
        found.ok_or_else(|| Fault::new(format_args!("the file is cut off or damaged: lump {lump} lies outside it")))
    }
}

/// Valve's header is `LZMA`, the two sizes, and LZMA's five bytes of properties.
fn unpack(stored: &[u8]) -> Result<Cow<'_, [u8]>> {
    let Some(header) = Record::at(stored, 0, 17).filter(|header| &header.bytes(0) == b"LZMA") else {
        return Ok(Cow::Borrowed(stored));
    };
    let size = header.u32(4);
    limits::check_bytes(size.into())?;
    let packed =
        Record::at(stored, 17, header.u32(8)).filter(|packed| u64::from(size) <= BEST_RATIO * packed.0.len() as u64);
    let packed = packed.ok_or_else(|| Fault::new("its LZMA sizes are wrong"))?;
    let mut bytes = Vec::new();
    LzmaReader::new_with_props(packed.0, size.into(), header.0[12], header.u32(13).min(size), None)
        .and_then(|mut reader| reader.read_to_end(&mut bytes))
        .map_err(|error| Fault::new(error).within("its LZMA data is damaged"))?;
    Ok(Cow::Owned(bytes))
}

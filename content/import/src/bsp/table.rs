//! A lump as a table of fixed records. Every count and index from the file is checked here.

use std::cell::Cell;

use glam::{DVec2, DVec3};

use crate::error::{Fault, Result, fail};

/// Records may be shared, but a file that uses them more often than this could ask for any amount of memory.
const MOST_USES: usize = 64;

/// Its readers panic beyond its end, so they are given only the fixed offsets of a format.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a>(pub &'a [u8]);

impl<'a> Record<'a> {
    /// The `size` bytes at `start`, if there are that many.
    pub fn at(bytes: &'a [u8], start: impl TryInto<usize>, size: impl TryInto<usize>) -> Option<Self> {
        bytes.get(start.try_into().ok()?..)?.get(..size.try_into().ok()?).map(Self)
    }

    pub fn bytes<const N: usize>(self, at: usize) -> [u8; N] {
        std::array::from_fn(|index| self.0[at + index])
    }

    pub fn i32(self, at: usize) -> i32 {
        i32::from_le_bytes(self.bytes(at))
    }

    pub fn u32(self, at: usize) -> u32 {
        u32::from_le_bytes(self.bytes(at))
    }

    pub fn i16(self, at: usize) -> i16 {
        i16::from_le_bytes(self.bytes(at))
    }

    pub fn u16(self, at: usize) -> u16 {
        u16::from_le_bytes(self.bytes(at))
    }

    pub fn float(self, at: usize) -> f64 {
        f32::from_le_bytes(self.bytes(at)).into()
    }

    pub fn pair(self, at: usize) -> DVec2 {
        DVec2::new(self.float(at), self.float(at + 4))
    }

    pub fn vector(self, at: usize) -> DVec3 {
        self.pair(at).extend(self.float(at + 8))
    }
}

pub(crate) struct Table<'a> {
    name: &'static str,
    pub bytes: &'a [u8],
    size: usize,
    uses: Cell<usize>,
}

impl<'a> Table<'a> {
    pub fn new(name: &'static str, bytes: &'a [u8], size: usize) -> Self {
        Self { name, bytes, size, uses: Cell::new(0) }
    }

    pub fn len(&self) -> usize {
        self.bytes.len() / self.size
    }

    pub fn all(&self) -> impl Iterator<Item = Record<'a>> + use<'a> {
        self.bytes.chunks_exact(self.size).map(Record)
    }

    pub fn get(&self, index: impl Into<i64>) -> Result<Record<'a>> {
        let index: i64 = index.into();
        let missing = || Fault::new(format_args!("there is no {} {index}: the file has {}", self.name, self.len()));
        Record::at(self.bytes, index.saturating_mul(self.size as i64), self.size).ok_or_else(missing)
    }

    /// A run of records that many others may share.
    pub fn shared(&self, first: impl Into<i64>, count: impl Into<i64>) -> Result<Self> {
        let (first, count, size): (i64, i64, i64) = (first.into(), count.into(), self.size as i64);
        let run = Record::at(self.bytes, first.saturating_mul(size), count.saturating_mul(size));
        let Some(run) = run.or((count == 0).then_some(Record(&[]))) else {
            fail!("it needs {} {first} and {count} in all, but the file has {}", self.name, self.len());
        };
        Ok(Self::new(self.name, run.0, self.size))
    }

    /// A run of records that belongs to one owner, or to a few.
    pub fn range(&self, first: impl Into<i64>, count: impl Into<i64>) -> Result<Self> {
        let run = self.shared(first, count)?;
        self.uses.set(self.uses.get() + run.len());
        if self.uses.get() > MOST_USES * self.len() {
            fail!("each {} is used more than {MOST_USES} times over", self.name);
        }
        Ok(run)
    }
}

/// The text before the first zero byte.
pub(crate) fn c_string(bytes: &[u8]) -> String {
    crate::decode_text(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned()
}

//! Buffer views that meshopt packed.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gltf::json::Index;
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, typed};
use crate::error::{Fault, Result, fail};
use crate::limits;

/// The codec cannot do better than this.
const BEST_RATIO: u64 = 1024;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Packing {
    buffer: u32,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: u16,
    count: u32,
    mode: String,
    #[serde(default)]
    filter: String,
}

pub(super) fn unpack(document: &Document<'_>, packing: &Value) -> Result<Vec<u8>> {
    let packing: Packing = typed(packing)?;
    let packed = document.span(Index::new(packing.buffer), packing.byte_offset, packing.byte_length)?;
    let (count, stride) = (packing.count as usize, usize::from(packing.byte_stride));
    let size = u64::from(packing.count) * u64::from(packing.byte_stride);
    limits::check_bytes(size)?;
    let bytes = match (packing.mode.as_str(), stride) {
        _ if size > BEST_RATIO * packing.byte_length => None,
        ("TRIANGLES", 2) if count % 3 == 0 => as_bytes(meshopt::decode_index_buffer::<u16>(packed, count)),
        ("TRIANGLES", 4) if count % 3 == 0 => as_bytes(meshopt::decode_index_buffer::<u32>(packed, count)),
        ("INDICES", 2) => as_bytes(meshopt::decode_index_sequence::<u16>(packed, count)),
        ("INDICES", 4) => as_bytes(meshopt::decode_index_sequence::<u32>(packed, count)),
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => match attributes(packed, count, stride / 4) {
            Some(mut words) => {
                unfilter(&mut words, &packing.filter, stride).map(|()| Some(cast_slice(&words).to_vec()))?
            }
            None => None,
        },
        (mode, _) => fail!("meshopt has no mode {mode} for {count} elements of {stride} bytes"),
    };
    bytes.ok_or_else(|| Fault::new("its meshopt data is damaged"))
}

fn as_bytes<T: Pod>(elements: meshopt::Result<Vec<T>>) -> Option<Vec<u8>> {
    elements.ok().map(|elements| cast_slice(&elements).to_vec())
}

/// The crate takes an element's size from its type, so there is one for each size.
fn attributes(packed: &[u8], count: usize, words: usize) -> Option<Vec<u32>> {
    #[derive(Clone)]
    struct Element<const WORDS: usize>([u32; WORDS]);
    impl<const WORDS: usize> Default for Element<WORDS> {
        fn default() -> Self {
            Self([0; WORDS])
        }
    }
    macro_rules! by_size {
        ($($size:literal)*) => {
            match words {
                $($size => Some(meshopt::decode_vertex_buffer::<Element<$size>>(packed, count).ok()?.iter().flat_map(|element| element.0).collect()),)*
                _ => None,
            }
        };
    }
    by_size!(1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40
        41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64)
}

fn unfilter(words: &mut [u32], filter: &str, stride: usize) -> Result<()> {
    match (filter, stride) {
        ("" | "NONE", _) => {}
        ("OCTAHEDRAL", 4) => meshopt::decode_filter_oct::<i8>(cast_slice_mut(words)),
        ("OCTAHEDRAL", 8) => meshopt::decode_filter_oct::<i16>(cast_slice_mut(words)),
        ("QUATERNION", 8) => meshopt::decode_filter_quat(cast_slice_mut(words)),
        ("EXPONENTIAL", _) => meshopt::decode_filter_exp::<1>(cast_slice_mut(words)),
        ("COLOR", 4) => meshopt::decode_filter_color::<u8>(cast_slice_mut(words)),
        ("COLOR", 8) => meshopt::decode_filter_color::<u16>(cast_slice_mut(words)),
        _ => fail!("meshopt has no filter {filter} for elements of {stride} bytes"),
    }
    Ok(())
}

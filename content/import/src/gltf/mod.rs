//! glTF 2.0, GLB and VRM.
//!
//! The `gltf` crate supplies the container and the JSON types. Its readers are not used: they panic on a malformed
//! file, and round node transforms to f32.

mod accessor;
mod avatar;
mod camera_marks;
mod document;
mod level;
mod lights;
mod materials;
mod meshopt;
mod moving_nodes;
mod nodes;
mod pose;
mod primitive;
mod tracks;

pub(crate) use avatar::read_avatar;
use document::Document;
pub(crate) use level::read_level;

use crate::error::{Fault, Result, fail};
use crate::{Source, files};

/// Opens a GLB or a text file, for `read`.
pub(crate) fn open<T>(bytes: &[u8], source: &Source<'_>, read: impl FnOnce(&Document<'_>) -> Result<T>) -> Result<T> {
    const HEADER_BYTES: usize = 12;
    if !bytes.starts_with(b"glTF") {
        return read(&Document::parse(&files::decode_text(bytes), None, source)?);
    }
    let held = bytes.len();
    let &[_, version, declared, ..] = bytes.as_chunks::<4>().0 else {
        fail!("the file is cut off inside its header");
    };
    let (version, declared) = (u32::from_le_bytes(version), u32::from_le_bytes(declared) as usize);
    if version != 2 {
        fail!("this is glTF version {version}; only version 2 can be read");
    } else if declared > held {
        fail!("the file is cut off: it holds {held} of its {declared} bytes");
    } else if declared < HEADER_BYTES {
        fail!("the GLB header gives a length of only {declared} bytes");
    }
    let glb = gltf::Glb::from_slice(&bytes[..declared]).map_err(|error| Fault::new(error).within("GLB chunks"))?;
    read(&Document::parse(files::decode_text(&glb.json).trim_end_matches('\0'), glb.bin.as_deref(), source)?)
}

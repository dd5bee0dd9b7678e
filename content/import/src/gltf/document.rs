//! A glTF file's JSON and buffers, with every reference checked as it is followed.

use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::root::Get;
use gltf::json::{Buffer, Index, Root, buffer};
use serde::Deserialize;
use serde_json::Value;

use crate::error::{Fault, Result, fail};
use crate::files;

/// Extensions that a file may require.
const UNDERSTOOD: [&str; 5] = [
    "EXT_texture_webp",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) struct Document<'a> {
    pub root: Root,
    /// The same JSON untyped, for what `root` rounds or leaves out.
    pub json: Value,
    /// Read when first needed, so that one which nothing uses may be missing.
    buffers: Vec<OnceLock<Cow<'a, [u8]>>>,
    binary_chunk: Option<&'a [u8]>,
    folder: &'a Path,
}

impl<'a> Document<'a> {
    pub fn parse(text: &str, binary_chunk: Option<&'a [u8]>, folder: &'a Path) -> Result<Self> {
        let mut json: Value = serde_json::from_str(text).map_err(|error| {
            let problem = if error.is_eof() { "the file is cut off" } else { "the JSON is malformed" };
            Fault::new(error).within(problem)
        })?;
        match json["asset"]["version"].as_str() {
            None => fail!("this JSON is not glTF: it has no asset.version"),
            Some(version) if !version.starts_with('2') => {
                fail!("this is glTF version {version}; only version 2 can be read")
            }
            Some(_) => {}
        }
        let mut required = json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
        if let Some(name) = required.find(|name| !UNDERSTOOD.contains(name)) {
            fail!("it requires the extension {name}, which is not supported");
        }
        // The specification lets a scene leave out its nodes; the typed form does not.
        for scene in json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(scene) = scene.as_object_mut() {
                scene.entry("nodes").or_insert(Value::Array(Vec::new()));
            }
        }
        let root: Root = typed(&json)?;
        let buffers = root.buffers.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { root, json, buffers, binary_chunk, folder })
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T>
    where
        Root: Get<T>,
    {
        let kind = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| Fault::new(format_args!("there is no {kind} {}", index.value())))
    }

    /// A buffer view's bytes, and its stride if it has one.
    pub fn view(&self, index: Index<buffer::View>) -> Result<(&[u8], Option<usize>)> {
        let view = self.get(index)?;
        let buffer = self.buffer(view.buffer)?;
        let start = view.byte_offset.map_or(0, |offset| offset.0);
        let end = start.saturating_add(view.byte_length.0);
        if end > buffer.len() as u64 {
            fail!("bufferViews[{}] ends at byte {end}, but its buffer holds {}", index.value(), buffer.len());
        }
        Ok((
            &buffer[start as usize..end as usize],
            view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0),
        ))
    }

    fn buffer(&self, index: Index<Buffer>) -> Result<&[u8]> {
        let buffer = self.get(index)?;
        let slot = &self.buffers[index.value()];
        if let Some(bytes) = slot.get() {
            return Ok(bytes);
        }
        let name = buffer.uri.as_deref().and_then(file_name).unwrap_or_else(|| format!("buffers[{}]", index.value()));
        let bytes = match (&buffer.uri, self.binary_chunk) {
            (Some(uri), _) => Cow::Owned(self.fetch(uri).map_err(|fault| fault.within(&name))?),
            (None, Some(chunk)) => Cow::Borrowed(chunk),
            (None, None) => fail!("{name} has no uri, and the file has no binary chunk"),
        };
        if (bytes.len() as u64) < buffer.byte_length.0 {
            fail!("{name} is cut off: it holds {} of its {} bytes", bytes.len(), buffer.byte_length.0);
        }
        Ok(slot.get_or_init(|| bytes))
    }

    /// The bytes behind a data URI or a relative path.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        let Some(name) = file_name(uri) else {
            let lenient = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
            let (_, data) = uri.split_once(";base64,").ok_or_else(|| Fault::new("its data URI is not base64"))?;
            let decoded = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient).decode(data);
            return decoded.map_err(|error| Fault::new(error).within("its data URI is malformed"));
        };
        if name.contains("://") {
            fail!("only files beside the level are read, not addresses");
        }
        let decoded = files::locate(self.folder, &name);
        // Some exporters write a name with a percent sign in it as it is.
        files::read(&if decoded.is_file() { decoded } else { files::locate(self.folder, uri) })
    }
}

/// The file that `uri` names, or `None` for a data URI.
pub(super) fn file_name(uri: &str) -> Option<String> {
    (!uri.starts_with("data:")).then(|| percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned())
}

/// Reads `json` as a `T`. A fault names the key.
pub(super) fn typed<'de, T: Deserialize<'de>>(json: &'de Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(Fault::new)
}

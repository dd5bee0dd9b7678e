//! A glTF file's JSON and buffers, with every reference checked as it is followed.

use std::sync::OnceLock;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::root::Get;
use gltf::json::{Buffer, Index, Root, buffer};
use serde::Deserialize;
use serde_json::Value;

use crate::Source;
use crate::error::{Fault, Result, fail};

/// The key of a primitive's morph targets in [`Document::json`].
pub(super) const MORPH_TARGETS: &str = "morphTargets";
/// Extensions that a file may require.
const UNDERSTOOD: [&str; 16] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    "VRM",
    "VRMC_vrm",
];

pub(crate) struct Document<'a> {
    pub root: Root,
    /// The same JSON untyped, for what `root` rounds or leaves out.
    pub json: Value,
    /// Read when first needed, so that one which nothing uses may be missing.
    buffers: Vec<OnceLock<Vec<u8>>>,
    /// The buffer views that meshopt packed, likewise.
    unpacked: Vec<OnceLock<Vec<u8>>>,
    binary_chunk: Option<&'a [u8]>,
    pub(super) source: &'a Source<'a>,
}

impl<'a> Document<'a> {
    pub(super) fn parse(text: &str, binary_chunk: Option<&'a [u8]>, source: &'a Source<'a>) -> Result<Self> {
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
        let required = json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for name in required.filter(|name| !UNDERSTOOD.contains(name)) {
            // These only refine how a surface looks.
            if !name.starts_with("KHR_materials_") {
                fail!("it requires the extension {name}, which is not supported");
            }
            source.warn(format!("its materials are drawn without the extension {name}"));
        }
        // The specification lets a scene leave out its nodes; the typed form does not.
        for scene in json.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(scene) = scene.as_object_mut() {
                scene.entry("nodes").or_insert(Value::Array(Vec::new()));
            }
        }
        // Likewise an animation's channel may name no node, when an extension gives its target.
        for animation in json.get_mut("animations").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
                channels.retain(|channel| channel["target"].get("node").is_some());
            }
        }
        drop_oddities(&mut json);
        let root: Root = typed(&json)?;
        let buffers = root.buffers.iter().map(|_| OnceLock::new()).collect();
        let unpacked = root.buffer_views.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { root, json, buffers, unpacked, binary_chunk, source })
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
        let within = |fault: Fault| fault.within(format_args!("bufferViews[{}]", index.value()));
        let (slot, extensions) =
            (&self.unpacked[index.value()], &self.json["bufferViews"][index.value()]["extensions"]);
        let packing = extensions.get("EXT_meshopt_compression").or(extensions.get("KHR_meshopt_compression"));
        let bytes = match (slot.get(), packing) {
            (Some(bytes), _) => bytes,
            (None, Some(packing)) => {
                let bytes = super::meshopt::unpack(self, packing).map_err(within)?;
                slot.get_or_init(|| bytes)
            }
            (None, None) => self
                .span(view.buffer, view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0)
                .map_err(within)?,
        };
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    pub fn span(&self, buffer: Index<Buffer>, start: u64, length: u64) -> Result<&[u8]> {
        let (buffer, end) = (self.buffer(buffer)?, start.saturating_add(length));
        if end > buffer.len() as u64 {
            fail!("it ends at byte {end}, but its buffer holds {}", buffer.len());
        }
        Ok(&buffer[start as usize..end as usize])
    }

    fn buffer(&self, index: Index<Buffer>) -> Result<&[u8]> {
        let buffer = self.get(index)?;
        let slot = &self.buffers[index.value()];
        let name =
            || buffer.uri.as_deref().and_then(file_name).unwrap_or_else(|| format!("buffers[{}]", index.value()));
        let bytes: &[u8] = match (slot.get(), &buffer.uri, self.binary_chunk) {
            (Some(bytes), ..) => bytes,
            (None, Some(uri), _) => {
                let bytes = self.fetch(uri).map_err(|fault| fault.within(name()))?;
                slot.get_or_init(|| bytes)
            }
            (None, None, Some(chunk)) => chunk,
            (None, None, None) => fail!("{} has no uri, and the file has no binary chunk", name()),
        };
        if (bytes.len() as u64) < buffer.byte_length.0 {
            fail!("{} is cut off: it holds {} of its {} bytes", name(), bytes.len(), buffer.byte_length.0);
        }
        Ok(bytes)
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
        let decoded = self.source.locate(self.source.folder(), &name);
        // Some exporters write a name with a percent sign in it as it is.
        self.source.read(&if self.source.has_file(&decoded) {
            decoded
        } else {
            self.source.locate(self.source.folder(), uri)
        })
    }
}

/// `extras` may be anything, but the typed form takes only an object. Early VRM exporters wrote missing indices
/// as -1, in morph targets too, so those are moved to [`MORPH_TARGETS`], which the typed form does not read.
fn drop_oddities(json: &mut Value) {
    match json {
        Value::Array(items) => items.iter_mut().for_each(drop_oddities),
        Value::Object(members) => {
            if let Some(targets) = members.remove("targets") {
                members.insert(MORPH_TARGETS.into(), targets);
            }
            members.retain(|key, value| match key.as_str() {
                "extras" => value.is_object(),
                "sampler" | "skeleton" | "material" | "bufferView" | "indices" | "mesh" | "skin" | "camera" => {
                    *value != -1
                }
                _ => true,
            });
            members.values_mut().for_each(drop_oddities);
        }
        _ => {}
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

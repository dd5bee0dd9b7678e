//! Files that the tests make for themselves.

use std::io::Cursor;

use boomcam_import::Options;
use boomcam_scene::{Instance, Scene};
use glam::DVec3;
use serde_json::{Value, json};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn load_as(&self, name: &str, options: Options) -> Result<Scene, String> {
        boomcam_import::load(&self.path(name), &options, &|_| {}).map_err(|error| error.to_string())
    }

    pub fn load(&self, name: &str) -> Result<Scene, String> {
        self.load_as(name, Options::default())
    }
}

/// The name says nothing of the format.
pub fn load(contents: impl AsRef<[u8]>) -> Result<Scene, String> {
    Folder::new().with("level.bin", contents).load("level.bin")
}

#[track_caller]
pub fn assert_refused(contents: impl AsRef<[u8]>, cause: &str) {
    let message = load(contents).map(drop).unwrap_err();
    assert!(message.contains("level.bin: ") && message.contains(cause) && !message.contains('\n'), "{message}");
}

/// One triangle that faces up: three positions, three UVs, then three indices.
pub fn buffer() -> Vec<u8> {
    let floats = [0.0_f32, 0.0, 0.0, 0.0, 0.0, 4.0, 4.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 0.0];
    floats.into_iter().flat_map(f32::to_le_bytes).chain([0, 1, 2, 0]).collect()
}

/// A document over [`buffer`], with `changes` in place of its top-level members.
pub fn document(changes: Value) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
            {"bufferView": 0, "byteOffset": 60, "componentType": 5121, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 64}],
        "buffers": [{"byteLength": 64}],
    });
    document.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    document
}

pub fn glb(document: &Value) -> Vec<u8> {
    glb_over(document, &buffer())
}

pub fn glb_over(document: &Value, buffer: &[u8]) -> Vec<u8> {
    let (mut text, mut buffer) = (document.to_string().into_bytes(), buffer.to_vec());
    text.resize(text.len().next_multiple_of(4), b' ');
    buffer.resize(buffer.len().next_multiple_of(4), 0);
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + text.len() + buffer.len()), word(text.len()), *b"JSON"].concat();
    [&header[..], &text, &word(buffer.len()), b"BIN\0", &buffer].concat()
}

pub fn picture(format: image::ImageFormat, [width, height]: [u32; 2]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image::RgbImage::from_pixel(width, height, image::Rgb([200, 100, 50])).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Each triangle's normal by its winding, twice its area long.
pub fn faces(scene: &Scene, instance: &Instance) -> Vec<DVec3> {
    instance.triangles(&scene.shapes).map(|[a, b, c]| (b - a).cross(c - a)).collect()
}

pub fn first_faces(scene: &Scene) -> Vec<DVec3> {
    faces(scene, &scene.instances[0])
}

//! Level files in, a scene out. Formats are told apart by content, not by name.

mod error;
mod files;
mod gltf;
mod images;
mod limits;
mod marks;
mod obj;
mod surface;

use std::path::Path;

use boomcam_scene::Scene;
pub use error::ImportError;
use error::{Fault, Result};
pub use files::decode_text;
use glam::{DAffine3, DMat3, DVec3};

/// How to bring a file's coordinates into metres with Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// Metres in one of the file's units.
    pub scale: f64,
    pub z_up: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { scale: 1.0, z_up: false }
    }
}

impl Options {
    fn world_from_file(self) -> DAffine3 {
        let axes = if self.z_up { DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) } else { DMat3::IDENTITY };
        DAffine3::from_mat3(axes * self.scale)
    }
}

/// Told how much of a load is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// What every reader is given.
struct Source<'a> {
    bytes: &'a [u8],
    path: &'a Path,
    world_from_file: DAffine3,
    progress: Progress<'a>,
}

impl Source<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

pub fn load(path: &Path, options: Options, progress: Progress<'_>) -> std::result::Result<Scene, ImportError> {
    read_level(path, options, progress).map_err(|fault| ImportError::new(path, fault))
}

fn read_level(path: &Path, options: Options, progress: Progress<'_>) -> Result<Scene> {
    let bytes = files::read(path)?;
    progress(0.1);
    let source = Source { bytes: &bytes, path, world_from_file: options.world_from_file(), progress };
    let mut scene = if bytes.starts_with(b"glTF") {
        gltf::read_binary(&source)?
    } else if let Some(advice) = known_foreign_format(&bytes) {
        return Err(Fault::new(advice));
    } else {
        let text = files::decode_text(&bytes);
        match text.trim_start() {
            "" => return Err(Fault::new("the file is empty")),
            start if start.starts_with('{') => gltf::read_text(&text, &source)?,
            _ if obj::recognises(&text) => obj::read(&text, &source)?,
            _ => return Err(Fault::new("this is not a glTF, GLB or OBJ file")),
        }
    };
    if scene.meshes.is_empty() {
        return Err(Fault::new("the file holds no triangles"));
    }
    scene.warnings.extend(limits::implausible_size(scene.bounds()));
    progress(1.0);
    Ok(scene)
}

fn known_foreign_format(bytes: &[u8]) -> Option<&'static str> {
    if bytes.starts_with(b"BLENDER") {
        Some("this is a Blender file; export it with File > Export > glTF 2.0")
    } else if bytes.starts_with(b"Kaydara FBX") || bytes.starts_with(b"; FBX") {
        Some("this is an FBX file; import it into Blender, then use File > Export > glTF 2.0")
    } else {
        None
    }
}

//! Level and avatar files in, a scene or a body out. Formats are told apart by content, not by name.

mod bsp;
mod error;
mod files;
mod game;
mod gltf;
mod images;
mod instances;
mod limits;
mod marks;
mod names;
mod obj;
mod recognise;
mod sky_box;
mod surface;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};

use boomcam_scene::{Avatar, Scene};
pub use error::ImportError;
use error::{Fault, Result, fail};
pub use files::{decode_text, decodes_with_losses};
use glam::{DAffine3, DMat3, DVec3};
pub use names::Finder;

/// How to bring a file's coordinates into metres with Y up.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// Metres in one of the file's units. A compiled map has a unit of its own, which this multiplies.
    pub scale: f64,
    pub z_up: bool,
    /// Where a compiled map's textures are.
    pub games: Vec<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        Self { scale: 1.0, z_up: false, games: Vec::new() }
    }
}

impl Options {
    pub fn world_from_file(&self) -> DAffine3 {
        let axes = if self.z_up { DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) } else { DMat3::IDENTITY };
        DAffine3::from_mat3(axes * self.scale)
    }
}

/// Told how much of a load is done, from 0 to 1.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// What every reader is given.
struct Source<'a> {
    path: &'a Path,
    options: &'a Options,
    progress: Progress<'a>,
    finder: Finder,
    /// The zip that holds the level. With one, every path is a name in that.
    archive: Option<&'a game::Archive>,
    files: Sender<PathBuf>,
    warnings: Sender<String>,
}

impl Source<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// Reads a file, and notes that the level depends on it.
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        if let Some(archive) = self.archive {
            return archive.read(&path.to_string_lossy()).unwrap_or_else(|| fail!("no such file in the archive"));
        }
        drop(self.files.send(path.into()));
        files::read(path)
    }

    /// The file that a level means by `reference`. If there is none, it is a path that an error can name.
    fn locate(&self, folder: &Path, reference: &str) -> PathBuf {
        match self.archive {
            Some(archive) => archive.locate(&folder.to_string_lossy(), reference).unwrap_or(reference).into(),
            None => self.finder.locate(folder, reference),
        }
    }

    fn has_file(&self, path: &Path) -> bool {
        self.archive.map_or_else(|| path.is_file(), |archive| archive.has(&path.to_string_lossy()))
    }

    fn warn(&self, warning: String) {
        drop(self.warnings.send(warning));
    }
}

/// `path` may go on into an archive, as in `pak.pk3/maps/arena.bsp`.
pub fn load(path: &Path, options: &Options, progress: Progress<'_>) -> std::result::Result<Scene, ImportError> {
    let ((files, read), (warnings, warned)) = (channel(), channel());
    let file = path.ancestors().find(|ancestor| ancestor.exists()).filter(|file| file.is_file()).unwrap_or(path);
    let source = Source { path: file, options, progress, finder: Finder::default(), archive: None, files, warnings };
    let scene = recognise::read_level(&source, path.strip_prefix(file).unwrap_or(path)).and_then(|mut scene| {
        if scene.instances.is_empty() {
            fail!("the file holds no triangles");
        }
        scene.files = read.try_iter().collect();
        let bounds = scene.bounds_of(scene.instances.iter().filter(|instance| !instance.roles.is_sky_box()));
        scene.warnings.extend(warned.try_iter().chain(limits::implausible_size(bounds, scene.format.ends_with("bsp"))));
        Ok(scene)
    });
    progress(1.0);
    scene.map_err(|fault| ImportError::new(path, fault))
}

/// A body, and warnings about it. A humanoid takes the motions that it lacks from `stand_in`.
pub fn load_avatar(path: &Path, stand_in: &Avatar) -> std::result::Result<(Avatar, Vec<String>), ImportError> {
    let ((files, _), (warnings, warned)) = (channel(), channel());
    let source = Source {
        path,
        options: &Options::default(),
        progress: &|_| {},
        finder: Finder::default(),
        archive: None,
        files,
        warnings,
    };
    let avatar = recognise::read_avatar(&source, stand_in).map_err(|fault: Fault| ImportError::new(path, fault))?;
    Ok((avatar, warned.try_iter().collect()))
}

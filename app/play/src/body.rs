//! The player's avatar, and where it came from.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use boomcam_import::ImportError;
use boomcam_scene::Avatar;

#[derive(Clone)]
pub struct Body {
    /// Absolute, or [`Self::BUILTIN`].
    pub path: PathBuf,
    pub avatar: Arc<Avatar>,
    pub warnings: Vec<String>,
}

impl Body {
    pub const BUILTIN: &str = "builtin:fox";

    pub fn builtin() -> Self {
        static FOX: LazyLock<Arc<Avatar>> = LazyLock::new(|| Arc::new(boomcam_builtin::body()));
        Self { path: Self::BUILTIN.into(), avatar: FOX.clone(), warnings: Vec::new() }
    }

    pub fn load(path: &Path) -> Result<Self, ImportError> {
        if path == Path::new(Self::BUILTIN) {
            return Ok(Self::builtin());
        }
        let (avatar, warnings) = boomcam_import::load_avatar(path, &Self::builtin().avatar)?;
        Ok(Self { path: std::path::absolute(path).unwrap_or_else(|_| path.into()), avatar: Arc::new(avatar), warnings })
    }
}

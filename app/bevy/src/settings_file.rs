//! Settings from a file that the viewer saves.

use std::error::Error;
use std::path::PathBuf;
use std::time::SystemTime;

use bevy_ecs::prelude::*;
use boomcam_camera::{Camera, Settings};

use crate::ThirdPersonCamera;

/// Gives this entity's camera the settings in a file, and again whenever the file is saved. So you can tune the camera in the
/// boomcam viewer while your game runs. If the file cannot be read, a warning is logged and the settings stay as they are.
#[derive(Component, Clone, Debug)]
pub struct SettingsFile {
    path: PathBuf,
    /// `None` until the first look. Then it holds the file's time of change and its length, unless it is missing.
    seen: Option<Option<(SystemTime, u64)>>,
}

impl SettingsFile {
    /// A relative path starts from the working folder, not from the assets.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), seen: None }
    }

    fn apply(&self, camera: &mut Camera) -> Result<(), Box<dyn Error>> {
        Ok(camera.set_settings(Settings::from_toml(&std::fs::read_to_string(&self.path)?)?)?)
    }
}

pub(crate) fn reload(mut cameras: Query<(&mut SettingsFile, &mut ThirdPersonCamera)>) {
    for (mut file, mut follower) in &mut cameras {
        let stamp = file.path.metadata().and_then(|facts| Ok((facts.modified()?, facts.len()))).ok();
        if file.seen.replace(stamp) != Some(stamp)
            && let Err(error) = file.apply(&mut follower.camera)
        {
            log::warn!("{}: {error}", file.path.display());
        }
    }
}

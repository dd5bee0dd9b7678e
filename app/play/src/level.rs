//! A level that is ready to walk in.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use boomcam_import::{ImportError, Options, Progress};
use boomcam_physics::{MovingWorld, PlayerSettings, StaticWorld};
use boomcam_scene::{Bounds, Instance, Place, Scene, Zone};

use crate::animation::LevelRules;
use crate::side_file::{self, SideFile};
use crate::suggest::did_you_mean;
use crate::{FileError, ZoneEntry, spawn};

/// A file or `builtin:NAME`, and how to read it.
#[derive(Clone, Debug, PartialEq)]
pub struct MapSource {
    pub path: PathBuf,
    pub scale: Option<f64>,
    pub z_up: Option<bool>,
    /// In place of the level's own.
    pub spawn: Option<Place>,
    /// Where a compiled map's textures are.
    pub games: Vec<PathBuf>,
}

impl MapSource {
    pub const SCALES: RangeInclusive<f64> = 1e-6..=1e6;

    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), scale: None, z_up: None, spawn: None, games: Vec::new() }
    }

    pub fn builtin_name(&self) -> Option<&str> {
        self.path.to_str()?.strip_prefix("builtin:")
    }

    /// Takes from `other` whatever this one does not say.
    pub fn or_as(self, other: &Self) -> Self {
        let games = if self.games.is_empty() { other.games.clone() } else { self.games };
        Self { scale: self.scale.or(other.scale), z_up: self.z_up.or(other.z_up), games, ..self }
    }

    pub fn options(&self) -> Options {
        Options { scale: self.scale.unwrap_or(1.0), z_up: self.z_up.unwrap_or(false), games: self.games.clone() }
    }

    /// The same, from any working folder.
    pub fn absolute(&self) -> Self {
        let path = std::path::absolute(&self.path).ok().filter(|_| self.builtin_name().is_none());
        let games = self.games.iter().flat_map(std::path::absolute).collect();
        Self { path: path.unwrap_or_else(|| self.path.clone()), games, ..self.clone() }
    }

    /// The level's name with no folder and no extension, such as `yard` or `cave`.
    pub fn stem(&self) -> String {
        let path = self.builtin_name().map_or(self.path.as_path(), Path::new);
        path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The file's name without its folder.
    pub fn short_name(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into_owned()
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LevelError {
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    SideFile(#[from] FileError),
    #[error("builtin:{0}: there is no such level; there are builtin:{all}", all = boomcam_builtin::LEVELS.join(" and builtin:"))]
    NoSuchBuiltin(String),
}

pub struct Level {
    pub source: MapSource,
    /// The renderer shares it with the threads that trace its light.
    pub scene: Arc<Scene>,
    /// What the side file beside the level says.
    pub side: SideFile,
    /// All of it, at rest.
    pub world: StaticWorld,
    /// The same without what animations move. `None` if they move nothing.
    fixed_world: Option<StaticWorld>,
    moving_world: MovingWorld,
    version_1_world: OnceLock<StaticWorld>,
    pub spawn: Place,
    version_1_spawn: OnceLock<Place>,
    /// False if the level has nowhere to stand, so that the player starts in noclip.
    pub has_floor: bool,
}

impl Level {
    /// Slow for a large file, and safe to call off the main thread.
    pub fn load(source: MapSource, progress: Progress<'_>) -> Result<Self, LevelError> {
        let mut scene = match source.builtin_name() {
            Some(name) => boomcam_builtin::level(name).ok_or_else(|| LevelError::NoSuchBuiltin(name.into()))?,
            None => boomcam_import::load(&source.path, &source.options(), &|done| progress(0.8 * done))?,
        };
        let mut side = SideFile::default();
        if let Some(path) = side_file::path_beside(&source) {
            side = side_file::load(&path, Some(&scene.zones))?;
            for node in &side.ignored {
                if !ignore_node(&mut scene, node) {
                    let hint = did_you_mean(node, scene.instances.iter().map(|instance| instance.name.as_str()));
                    scene.warnings.push(format!("its side file ignores \"{node}\", which is no node of it{hint}"));
                }
            }
            scene.files.push(path);
        }
        for zone in ZoneEntry::resolve(&scene.zones, &side.zones) {
            if zone.keys.track == Some(true) && zone.keys.camera.is_none() {
                scene
                    .warnings
                    .push(format!("zone \"{}\" has track but no camera, so that key does nothing", zone.name));
            }
        }
        progress(0.8);
        Ok(Self { side, ..Self::from_scene(source, scene) })
    }

    /// The same level, in which the nodes of this name do not stop the camera.
    pub fn ignoring(&self, node: &str) -> Self {
        let mut scene = Scene::clone(&self.scene);
        ignore_node(&mut scene, node);
        Self { side: self.side.clone(), ..Self::from_scene(self.source.clone(), scene) }
    }

    /// The zones that the level marks, and those of the side file beside it.
    pub fn zones(&self) -> Vec<Zone> {
        ZoneEntry::resolve(&self.scene.zones, &self.side.zones)
    }

    /// The box round what there is to see. A built-in level's backdrop is no part of that.
    pub fn sights(&self) -> Bounds {
        let scene = &self.scene;
        let landmarks =
            scene.landmarks.iter().filter(|_| scene.format == "builtin").map(|landmark| landmark.place.feet);
        let drawn = scene.bounds_of(scene.instances.iter().filter(|instance| instance.roles.drawn));
        [Bounds::of(landmarks).grown(8.0), drawn]
            .into_iter()
            .find(|bounds| !bounds.is_empty())
            .unwrap_or(self.world.bounds())
    }

    /// The player, with its step raised in proportion where the level was built for higher steps than the default.
    pub fn fit(&self, player: &PlayerSettings) -> PlayerSettings {
        let raise = self.scene.step_height.map_or(1.0, |own| own / PlayerSettings::default().step_height);
        PlayerSettings { step_height: player.step_height * raise.max(1.0), ..player.clone() }
    }

    pub fn from_scene(source: MapSource, mut scene: Scene) -> Self {
        let world = StaticWorld::new(&scene);
        let found = spawn::choose(&source, &mut scene, &world);
        let spawn = found.unwrap_or_else(|| {
            scene
                .warnings
                .push("there is nowhere to stand, so the player starts in noclip; is --up or --scale needed?".into());
            let bounds = world.bounds();
            let eye = bounds.centre().with_z(bounds.max.z + bounds.size().max_element());
            Place { feet: eye.with_y(eye.y - PlayerSettings::default().eye_height), yaw_degrees: 0.0 }
        });
        let has_animations = scene.nodes.iter().any(|node| !node.tracks.is_empty());
        Self {
            fixed_world: has_animations.then(|| StaticWorld::of_some(&scene, |instance| !scene.moves(instance))),
            moving_world: MovingWorld::new(&scene),
            version_1_world: OnceLock::new(),
            version_1_spawn: OnceLock::new(),
            side: SideFile::default(),
            has_floor: found.is_some(),
            source,
            scene: Arc::new(scene),
            world,
            spawn,
        }
    }

    pub fn has_animations(&self) -> bool {
        self.fixed_world.is_some()
    }

    pub(crate) fn fixed_world(&self) -> &StaticWorld {
        self.fixed_world.as_ref().unwrap_or(&self.world)
    }

    pub(crate) fn moving_world(&self) -> &MovingWorld {
        &self.moving_world
    }

    pub(crate) fn spawn_for(&self, rules: LevelRules) -> Place {
        let find = || spawn::of_version_1(&self.source, &self.scene, self.version_1_world()).unwrap_or(self.spawn);
        if rules.is_version_1 { *self.version_1_spawn.get_or_init(find) } else { self.spawn }
    }

    /// The level at rest, without what has been added to it since version 1 of the script language.
    pub(crate) fn version_1_world(&self) -> &StaticWorld {
        let nodes = &self.scene.nodes;
        let is_original = |instance: &Instance| instance.node.is_none_or(|node| !nodes[node].is_addition);
        self.version_1_world.get_or_init(|| {
            let has_additions = nodes.iter().any(|node| node.is_addition);
            if has_additions { StaticWorld::of_some(&self.scene, is_original) } else { self.world.clone() }
        })
    }
}

/// Returns whether there is a node of that name.
fn ignore_node(scene: &mut Scene, node: &str) -> bool {
    let mut is_found = false;
    for instance in scene.instances.iter_mut().filter(|instance| instance.name == node) {
        instance.roles.stops_camera = false;
        is_found = true;
    }
    is_found
}

//! A whole level.

use std::path::PathBuf;

use glam::DVec3;

use crate::{BakedLight, Bounds, Image, Lamp, Material, Mesh, Model, Prop};

/// Somewhere to stand, and the way to look.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub feet: DVec3,
    pub yaw_degrees: f64,
}

/// A place worth visiting.
#[derive(Clone, Debug)]
pub struct Landmark {
    pub name: String,
    pub place: Place,
}

#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// What it was read from: `gltf`, `glb`, `obj`, `vbsp`, `ibsp` or `builtin`.
    pub format: &'static str,
    /// The static world.
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    pub models: Vec<Model>,
    pub props: Vec<Prop>,
    /// The level's own spawn, if it has one.
    pub spawn: Option<Place>,
    pub landmarks: Vec<Landmark>,
    pub lamps: Vec<Lamp>,
    /// The way to the level's own sun.
    pub sun: Option<DVec3>,
    pub baked_light: Option<BakedLight>,
    /// The steps that it was built to have climbed, if its format has a rule for that.
    pub step_height: Option<f64>,
    /// Its box as the file has it, where that is not just its triangles'.
    pub extent: Option<Bounds>,
    /// How many of the file's visible triangles were left out for having no area.
    pub flat_triangles: usize,
    /// Every file that was read for it, or looked for.
    pub files: Vec<PathBuf>,
    /// Nothing in the file says where it ends, and it stops in the middle of a line.
    pub may_be_cut_off: bool,
    /// What was wrong with the file, but did not stop it loading.
    pub warnings: Vec<String>,
}

impl Scene {
    /// The bounds of the static world.
    pub fn bounds(&self) -> Bounds {
        self.meshes.iter().map(Mesh::bounds).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Every triangle drawn, with each instance and each prop counted.
    pub fn drawn_triangles(&self) -> usize {
        let prop_meshes = self.props.iter().flat_map(|prop| &self.models[prop.model].meshes);
        self.meshes.iter().chain(prop_meshes).filter(|mesh| mesh.roles.drawn).map(|mesh| mesh.triangles.len()).sum()
    }

    /// The static triangles that stop the player, the camera or both.
    pub fn collision_triangles(&self) -> usize {
        let solid = self.meshes.iter().filter(|mesh| mesh.roles.stops_player || mesh.roles.stops_camera);
        solid.map(|mesh| mesh.triangles.len()).sum()
    }
}

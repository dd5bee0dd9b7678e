//! A whole level.

use std::path::PathBuf;
use std::sync::Arc;

use glam::DVec3;

use crate::{
    BakedLight, Bounds, CompressedImages, Image, Instance, Lamp, Material, MovingNode, Prop, Shape, Target, Zone,
};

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
    /// The geometry of the static world and of the props.
    pub shapes: Vec<Shape>,
    /// All but the props, at rest.
    pub instances: Vec<Instance>,
    /// Far scenery that is drawn behind everything else, even where it is nearer. It stops nothing.
    pub backdrop: Vec<Instance>,
    /// The level's own sky, as layers round the lens, the lowest material first. With none, the sky is the renderer's.
    pub sky: Vec<Instance>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    /// Whatever changes an image must remove it from here.
    pub compressed_images: CompressedImages,
    pub props: Vec<Prop>,
    pub nodes: Vec<MovingNode>,
    pub zones: Vec<Zone>,
    pub targets: Vec<Target>,
    /// The level's own spawn, if it has one.
    pub spawn: Option<Place>,
    pub landmarks: Vec<Landmark>,
    pub lamps: Vec<Lamp>,
    /// The way to the level's own sun.
    pub sun: Option<DVec3>,
    /// With it, the level keeps its own light in place of the sun and sky.
    pub baked_light: Option<Arc<dyn BakedLight>>,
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
        self.bounds_of(&self.instances)
    }

    /// The instances of each node.
    pub fn instances_by_node(&self) -> Vec<Vec<&Instance>> {
        let mut by_node = vec![Vec::new(); self.nodes.len()];
        for instance in &self.instances {
            if let Some(node) = instance.node {
                by_node[node].push(instance);
            }
        }
        by_node
    }

    /// Whether an animation moves `instance`.
    pub fn moves(&self, instance: &Instance) -> bool {
        instance.node.is_some_and(|node| !self.nodes[node].tracks.is_empty())
    }

    /// The box round some of the scene's instances.
    pub fn bounds_of<'a>(&self, instances: impl IntoIterator<Item = &'a Instance>) -> Bounds {
        instances.into_iter().map(|instance| instance.bounds(&self.shapes)).fold(Bounds::EMPTY, Bounds::union)
    }

    /// Makes a test of whether the body can be seen through an instance: mostly transparent glass, or cut-out foliage
    /// or a fence.
    pub fn see_through_test(&self) -> impl Fn(&Instance) -> bool + use<> {
        let by_material: Vec<bool> =
            self.materials.iter().map(|material| material.is_see_through(&self.images)).collect();
        move |instance| instance.roles.drawn && by_material[instance.material]
    }

    /// Every triangle drawn, with each instance and each prop counted.
    pub fn drawn_triangles(&self) -> usize {
        let moving = self.props.iter().flat_map(|prop| &prop.instances);
        self.count_triangles(
            self.instances.iter().chain(moving).chain(&self.backdrop).filter(|instance| instance.roles.drawn),
        )
    }

    /// The static triangles that stop the player, the camera or both.
    pub fn collision_triangles(&self) -> usize {
        let is_solid = |instance: &&Instance| instance.roles.stops_player || instance.roles.stops_camera;
        self.count_triangles(self.instances.iter().filter(is_solid))
    }

    fn count_triangles<'a>(&self, instances: impl Iterator<Item = &'a Instance>) -> usize {
        instances.map(|instance| self.shapes[instance.shape].triangles.len()).sum()
    }
}

//! Gathers a map's faces and brushes into a scene.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use boomcam_scene::{
    Alpha, BakedLight, Behaviour, Bounds, Landmark, Lighting, Material, Place, Prop, Roles, Scene, Texture,
};
use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::atlas::Atlas;
use super::entities::{Kind, Part};
use super::table::Record;
use crate::error::{Fault, Result};
use crate::images::alpha::Opacity;
use crate::images::{self, Encoded};
use crate::instances::{InstanceCollector, Placement};
use crate::surface::Surface;
use crate::{Source, limits};

const STEP_UNITS: f64 = 18.0;
/// A door opens for a player this many metres off.
const DOOR_REACH: f64 = 3.5;
const MOST_LANDMARKS: usize = 64;

pub(super) const PLAYER_CLIP: Roles = Roles { stops_camera: false, ..Roles::COLLISION_ONLY };
pub(super) const SKY: Roles = Roles { stops_player: false, ..Roles::COLLISION_ONLY };
pub(super) const EFFECT: Roles = Roles { casts_shadow: false, ..Roles::SCENERY };

/// What a texture's name stands for.
#[derive(Clone)]
pub(super) struct Look {
    pub name: String,
    pub material: Material,
}

impl Look {
    pub fn grid(color: Vec3) -> Material {
        Material { grid: true, roughness: 1.0, ..Material::plain(color) }
    }

    pub fn water(color: Vec3) -> Material {
        let plain = Material::plain(color);
        Material {
            base_color: color.extend(0.6),
            roughness: 0.1,
            alpha: Alpha::Blend,
            double_sided: true,
            water: true,
            ..plain
        }
    }
}

/// How one face is lit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Light {
    /// By the sun and sky, as on a map that was compiled without light.
    Live,
    Lightmap {
        page: usize,
    },
    /// By its vertices' colours alone.
    Given,
}

pub(super) struct Assembly {
    pub world_from_map: DAffine3,
    pub atlas: Atlas,
    pub scene: Scene,
    looks: Vec<Look>,
    /// The looks that show where their texture is clear, rather than where it is solid.
    pub inverted_looks: HashSet<usize>,
    images: Vec<Encoded<'static>>,
    image_numbers: HashMap<String, usize>,
    materials: HashMap<Option<(usize, Light)>, usize>,
    /// The present part's.
    surfaces: BTreeMap<(Option<(usize, Light)>, Roles), Surface>,
    collector: InstanceCollector,
}

impl Assembly {
    pub fn new(format: &'static str, metres_per_unit: f64, lightmap_texels: usize, source: &Source<'_>) -> Self {
        let scale = metres_per_unit * source.options.scale;
        Self {
            world_from_map: DAffine3::from_mat3(DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) * scale),
            atlas: Atlas::new(lightmap_texels),
            scene: Scene { format, step_height: Some(STEP_UNITS * scale), ..Scene::default() },
            looks: Vec::new(),
            inverted_looks: HashSet::new(),
            images: Vec::new(),
            image_numbers: HashMap::new(),
            materials: HashMap::new(),
            surfaces: BTreeMap::new(),
            collector: InstanceCollector::default(),
        }
    }

    pub fn add_look(&mut self, mut look: Look) -> usize {
        look.material.name.clone_from(&look.name);
        self.looks.push(look);
        self.looks.len() - 1
    }

    /// `find` gives the file's name and bytes. If there is none, that goes into the warning about textures.
    pub fn texture(&mut self, name: &str, find: impl FnOnce() -> Option<(String, Result<Vec<u8>>)>) -> Option<Texture> {
        let image = *self.image_numbers.entry(name.into()).or_insert_with(|| {
            let (name, bytes) = find().unwrap_or_else(|| (name.into(), Err(Fault::new("not found; see --game"))));
            self.images.push(Encoded { name, bytes: bytes.map(Cow::Owned) });
            self.images.len() - 1
        });
        self.images[image].bytes.is_ok().then_some(Texture::repeating(image))
    }

    /// Where the present part's triangles of this kind go.
    pub fn surface(&mut self, look: Option<(usize, Light)>, roles: Roles) -> &mut Surface {
        self.surfaces.entry((look.filter(|_| roles.drawn), roles)).or_default()
    }

    pub fn end_part(&mut self, part: &Part) -> Result<()> {
        let first = self.collector.instances.len();
        for ((look, roles), mut surface) in std::mem::take(&mut self.surfaces) {
            let mut roles = Roles { drawn: roles.drawn && part.is_drawn, ..roles };
            roles.stops_camera &= part.is_drawn;
            roles.casts_shadow &= roles.drawn;
            if part.kind == Kind::Scenery {
                roles.stops_player = false;
                roles.stops_camera = false;
            }
            // Compilers leave corners in the middle of an edge, so slivers are no fault of the map's.
            surface.drop_degenerate();
            if roles.drawn || roles.stops_player || roles.stops_camera {
                let name =
                    look.map_or(part.name.clone(), |(look, _)| format!("{} ({})", part.name, self.looks[look].name));
                let material = self.material(look);
                let world_from_surface = self.world_from_map * part.map_from_model;
                self.collector
                    .add(&surface, &Placement { name: &name, world_from_surface, material, roles, node: None })?;
            }
        }
        if let Kind::Door(way) = part.kind {
            self.hang_door(first, &part.name, self.world_from_map.transform_vector3(way).normalize_or(DVec3::Y));
        }
        Ok(())
    }

    /// `world_model` starts with the corners of the map's box.
    pub fn finish(mut self, world_model: Record<'_>, mut spawns: Vec<Place>, source: &Source<'_>) -> Result<Scene> {
        let corners = [0, 12].map(|at| self.world_from_map.transform_point3(world_model.vector(at)));
        let mut scene = self.scene;
        scene.extent = corners.iter().all(|corner| corner.is_finite()).then(|| Bounds::of(corners));
        spawns.truncate(MOST_LANDMARKS);
        limits::check_reach(Bounds::of(spawns.iter().map(|spawn| spawn.feet)))
            .map_err(|fault| fault.within("a spawn"))?;
        scene.spawn = spawns.first().copied();
        scene.landmarks = (1..)
            .zip(spawns)
            .skip(1)
            .map(|(number, place)| Landmark { name: format!("Spawn {number}"), place })
            .collect();
        self.collector.finish(&mut scene);

        images::decode_into(&mut scene, self.images, source.progress)?;
        let is_inverted =
            |look: &Option<(usize, Light)>| look.is_some_and(|(look, _)| self.inverted_looks.contains(&look));
        let inverse =
            |material: usize| Some((material, scene.materials[material].base_color_texture?, Opacity::Inverse));
        let mut inverted: Vec<_> = self
            .materials
            .iter()
            .filter(|(look, _)| is_inverted(look))
            .filter_map(|(_, &material)| inverse(material))
            .collect();
        inverted.sort_by_key(|&(material, ..)| material);
        images::alpha::merge(&mut scene, inverted)?;
        for lightmap in scene.materials.iter_mut().filter_map(|material| material.lightmap.as_mut()) {
            lightmap.image += scene.images.len();
        }
        scene.images.append(&mut self.atlas.pages);
        scene.baked_light = BakedLight::survey(&scene);
        Ok(scene)
    }

    fn material(&mut self, look: Option<(usize, Light)>) -> usize {
        *self.materials.entry(look).or_insert_with(|| {
            let material = look.map_or_else(Material::grid, |(look, _)| self.looks[look].material.clone());
            self.scene.materials.push(match look.map(|(_, light)| light) {
                _ if material.water || material.lighting != Lighting::Lit => material,
                Some(Light::Lightmap { page }) => {
                    Material { lighting: Lighting::Baked, lightmap: Some(Texture::repeating(page)), ..material }
                }
                Some(Light::Given) => Material { lighting: Lighting::Baked, ..material },
                _ => material,
            });
            self.scene.materials.len() - 1
        })
    }

    /// Makes the instances from `first` on into a door that opens as the player nears. One that lies flat is a floor or a
    /// lift, and stays as it is.
    fn hang_door(&mut self, first: usize, name: &str, way: DVec3) {
        let InstanceCollector { shapes, instances, .. } = &mut self.collector;
        let bounds =
            instances[first..].iter().map(|instance| instance.bounds(shapes)).fold(Bounds::EMPTY, Bounds::union);
        if bounds.is_empty() || bounds.size().y <= bounds.size().x.min(bounds.size().z) {
            return;
        }
        let mut instances = instances.split_off(first);
        instances.retain(|instance| instance.roles.drawn);
        for instance in &mut instances {
            instance.transform.translation -= bounds.centre();
        }
        let channel = self.scene.props.len();
        // One that slid through its own thickness would still be in the way.
        let span = way.abs().dot(bounds.size());
        let is_edgewise = span > 1.5 * bounds.size().min_element();
        let travel = if is_edgewise { way * span } else { DVec3::NEG_Y * bounds.size().y };
        self.scene.props.extend([
            Prop { name: name.into(), instances, bounds, behaviour: Behaviour::Door { channel, travel } },
            Prop {
                name: name.into(),
                instances: Vec::new(),
                bounds: bounds.grown(DOOR_REACH),
                behaviour: Behaviour::Trigger { channel },
            },
        ]);
    }
}

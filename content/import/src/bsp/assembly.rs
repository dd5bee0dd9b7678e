//! Gathers a map's faces and brushes into a scene.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use boomcam_scene::{Alpha, Bounds, Instance, Landmark, Lighting, Material, Place, Roles, Scene, Texture};
use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::atlas::{Atlas, VertexLight};
use super::entities::{Kind, Part};
use super::table::Record;
use crate::error::{Fault, Result};
use crate::images::alpha::Opacity;
use crate::images::bump::SourceBump;
use crate::images::{self, Encoded};
use crate::instances::{InstanceCollector, Placement};
use crate::surface::Surface;
use crate::{Source, limits};

pub(super) const STEP_UNITS: f64 = 18.0;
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
    /// By a page of the [`VertexLight`].
    ByVertex {
        page: usize,
    },
    /// By its vertices' colours alone.
    Given,
}

/// What the triangles of one surface have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SurfaceKey {
    look: Option<(usize, Light)>,
    roles: Roles,
    is_backdrop: bool,
}

pub(super) struct Assembly {
    pub world_from_map: DAffine3,
    /// Where the things that are built in a map's 3D skybox seem to be.
    pub world_from_backdrop: DAffine3,
    pub atlas: Atlas,
    pub vertex_light: VertexLight,
    pub scene: Scene,
    looks: Vec<Look>,
    /// The looks that show where their texture is clear, rather than where it is solid.
    pub inverted_looks: HashSet<usize>,
    /// The images that are bump maps.
    pub bumps: BTreeMap<usize, SourceBump>,
    images: Vec<Encoded<'static>>,
    image_numbers: HashMap<String, usize>,
    materials: HashMap<Option<(usize, Light)>, usize>,
    /// The present part's.
    surfaces: BTreeMap<SurfaceKey, Surface>,
    pub collector: InstanceCollector,
}

impl Assembly {
    pub fn new(format: &'static str, metres_per_unit: f64, atlas: Atlas, source: &Source<'_>) -> Self {
        let scale = metres_per_unit * source.options.scale;
        Self {
            world_from_map: DAffine3::from_mat3(DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y) * scale),
            world_from_backdrop: DAffine3::IDENTITY,
            atlas,
            vertex_light: VertexLight::default(),
            scene: Scene { format, step_height: Some(STEP_UNITS * scale), ..Scene::default() },
            looks: Vec::new(),
            inverted_looks: HashSet::new(),
            bumps: BTreeMap::new(),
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
        self.surface_in(false, look, roles)
    }

    /// The same, for triangles that may be part of the backdrop.
    pub fn surface_in(&mut self, is_backdrop: bool, look: Option<(usize, Light)>, roles: Roles) -> &mut Surface {
        let look = look.filter(|_| roles.drawn);
        self.surfaces.entry(SurfaceKey { look, roles, is_backdrop: is_backdrop && roles.drawn }).or_default()
    }

    /// Adds a layer to the sky, over those before it.
    pub fn add_sky(&mut self, name: &str, material: Material, surface: &Surface) -> Result<()> {
        let look =
            self.add_look(Look { name: name.into(), material: Material { lighting: Lighting::Unlit, ..material } });
        let material = self.material(Some((look, Light::Live)));
        let world_from_surface = DAffine3::from_mat3(self.world_from_map.matrix3);
        let layer =
            self.apart(surface, &Placement { name, world_from_surface, material, roles: EFFECT, node: None })?;
        self.scene.sky.extend(layer);
        Ok(())
    }

    /// An instance that is no part of the static world.
    fn apart(&mut self, surface: &Surface, placement: &Placement<'_>) -> Result<Vec<Instance>> {
        let first = self.collector.instances.len();
        self.collector.add(surface, placement)?;
        Ok(self.collector.instances.split_off(first))
    }

    pub fn end_part(&mut self, part: &Part) -> Result<()> {
        let first = self.collector.instances.len();
        for (SurfaceKey { look, roles, is_backdrop }, mut surface) in std::mem::take(&mut self.surfaces) {
            let mut roles = Roles { drawn: roles.drawn && part.is_drawn, ..roles };
            roles.stops_camera &= part.is_drawn;
            roles.casts_shadow &= roles.drawn;
            if part.kind == Kind::Scenery {
                roles.stops_player = false;
                roles.stops_camera = false;
            }
            // Compilers leave corners in the middle of an edge, so slivers are no fault of the map's.
            surface.drop_degenerate();
            if !(roles.drawn || roles.stops_player || roles.stops_camera) {
                continue;
            }
            let name = look.map_or(part.name.clone(), |(look, _)| format!("{} ({})", part.name, self.looks[look].name));
            let world_from_surface = self.world_from_map * part.map_from_model;
            let material = self.material(look);
            let mut placement = Placement { name: &name, world_from_surface, material, roles, node: None };
            if is_backdrop && roles.drawn {
                let world_from_surface = self.world_from_backdrop * part.map_from_model;
                let seen = self.apart(&surface, &Placement { world_from_surface, roles: EFFECT, ..placement })?;
                self.scene.backdrop.extend(seen);
                // It stays solid where it was built, since a script may teleport there.
                placement.roles = Roles { drawn: false, casts_shadow: false, ..roles };
            }
            if placement.roles != Roles::NONE {
                self.collector.add(&surface, &placement)?;
            }
        }
        if let Some(lift) = &part.lift {
            self.install_lift(first, &part.name, lift);
        }
        if let Kind::Door(way) = part.kind {
            self.hang_door(first, &part.name, way, false);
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

        let decoded = images::decode_into(&mut scene, self.images, source.progress)?;
        let bumps: BTreeMap<usize, SourceBump> =
            self.bumps.into_iter().filter_map(|(image, kind)| Some((decoded[image]?, kind))).collect();
        for (image, kind) in bumps {
            kind.convert(&mut scene.images[image]);
            scene.compressed_images.remove(&image);
        }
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
        for material in &mut scene.materials {
            let Some(lightmap) = &mut material.lightmap else { continue };
            lightmap.image += scene.images.len();
            if material.lighting == Lighting::BakedByVertex {
                lightmap.image += self.atlas.pages.len();
            }
        }
        scene.images.append(&mut self.atlas.pages);
        scene.images.extend(self.vertex_light.into_images());
        Ok(scene)
    }

    pub fn material(&mut self, look: Option<(usize, Light)>) -> usize {
        *self.materials.entry(look).or_insert_with(|| {
            let material = look.map_or_else(Material::grid, |(look, _)| self.looks[look].material.clone());
            self.scene.materials.push(match look.map(|(_, light)| light) {
                _ if material.water || material.lighting != Lighting::Lit => material,
                Some(Light::Lightmap { page }) => {
                    let normal_texture = material.normal_texture.filter(|_| self.atlas.has_directions);
                    let lightmap = Some(Texture::repeating(page));
                    Material { lighting: Lighting::Baked, lightmap, normal_texture, ..material }
                }
                Some(Light::ByVertex { page }) => {
                    Material { lighting: Lighting::BakedByVertex, lightmap: Some(Texture::repeating(page)), ..material }
                }
                Some(Light::Given) => Material { lighting: Lighting::Baked, ..material },
                _ => material,
            });
            self.scene.materials.len() - 1
        })
    }
}

//! Adds a VBSP's models to the scene. Every use of a model shares its shapes, and has its own light for each vertex.

use std::collections::HashMap;

use boomcam_scene::{Alpha, AmbientCube, Bounds, MovingNode, NodePose, Roles};
use glam::{DAffine3, DVec3, Vec3};

use super::light::MapLight;
use super::materials;
use super::props::{PlacedModel, Solidity};
use super::sky::Skybox;
use super::studio::{self, Group, Model};
use super::vmt::Vmt;
use crate::bsp::assembly::{Assembly, EFFECT, Light, Look};
use crate::error::{Result, summarise};
use crate::game::GameFiles;
use crate::instances::{Placement, SurfaceId};
use crate::limits;
use crate::surface::Surface;

/// What an instance counts for against the limit on triangles, beside its own. It takes about as much memory as this many.
const INSTANCE_WEIGHT: usize = 16;

pub(super) struct Furnisher<'a> {
    pub game: &'a GameFiles<'a>,
    /// `None` on a map that was compiled without light.
    pub light: Option<&'a MapLight>,
    pub is_hdr: bool,
    pub skybox: Option<&'a Skybox<'a>>,
}

#[derive(Clone, Copy)]
struct ModelLook {
    look: usize,
    /// A beam of light or a flame, which stops nothing.
    is_glow: bool,
}

struct LoadedModel {
    number: usize,
    model: Model,
    /// By the model's number for a material. A skin that is never used is never loaded.
    looks: HashMap<u16, ModelLook>,
}

impl Furnisher<'_> {
    pub fn add_all(&self, placed: &[PlacedModel], assembly: &mut Assembly) -> Result<()> {
        let mut models = self.load_models(placed, assembly)?;
        if models.values().all(Option::is_none) {
            return Ok(());
        }
        let node = assembly.scene.nodes.len();
        assembly.scene.nodes.push(MovingNode {
            name: "models".into(),
            parent: None,
            world_from_parent: DAffine3::IDENTITY,
            rest: NodePose::IDENTITY,
            clip: String::new(),
            loop_seconds: 0.0,
            tracks: Vec::new(),
            is_lift: false,
            is_addition: true,
        });
        let mut looks_by_path: HashMap<String, ModelLook> = HashMap::new();
        for placed in placed.iter().filter(|placed| placed.map_from_model.is_finite()) {
            let Some(Some(loaded)) = models.get_mut(placed.model.as_str()) else { continue };
            let skin = loaded.model.skins.get(placed.skin).or(loaded.model.skins.first());
            let mut looks = Vec::new();
            for group in &loaded.model.groups {
                let material = skin.and_then(|skin| skin.get(group.material_slot)).copied().unwrap_or(0);
                let load = || self.look(&loaded.model, material, &mut looks_by_path, assembly);
                looks.push(*loaded.looks.entry(material).or_insert_with(load));
            }
            self.add(placed, loaded, &looks, node, assembly)?;
        }
        Ok(())
    }

    /// It refuses too many triangles before any instance is made. A model that cannot be read is `None`.
    fn load_models<'p>(
        &self,
        placed: &'p [PlacedModel],
        assembly: &mut Assembly,
    ) -> Result<HashMap<&'p str, Option<LoadedModel>>> {
        let mut models: HashMap<&str, Option<LoadedModel>> = HashMap::new();
        let mut losses: Vec<String> = Vec::new();
        let mut weight: usize = assembly.collector.shapes.iter().map(|shape| shape.triangles.len()).sum();
        for PlacedModel { model: name, .. } in placed {
            let number = models.len();
            let load = || match Model::load(name, self.game) {
                Ok(model) => Some(LoadedModel { number, model, looks: HashMap::new() }),
                Err(fault) => {
                    losses.push(format!("{name} ({fault})"));
                    None
                }
            };
            if let Some(LoadedModel { model, .. }) = models.entry(name).or_insert_with(load) {
                weight += model.weight() + INSTANCE_WEIGHT * model.groups.len();
                limits::check_triangles(weight)?;
            }
        }
        assembly.scene.warnings.extend(summarise("model", &losses));
        Ok(models)
    }

    fn look(
        &self,
        model: &Model,
        material: u16,
        known: &mut HashMap<String, ModelLook>,
        assembly: &mut Assembly,
    ) -> ModelLook {
        let name = model.material_names.get(usize::from(material)).map_or("", String::as_str);
        let paths = model.material_folders.iter().map(|folder| format!("{folder}{name}")).chain([name.to_owned()]);
        let found = paths.into_iter().find_map(|path| Some((Vmt::load(&path, self.game)?, path)));
        let (vmt, path) = found.map_or((None, name.to_owned()), |(vmt, path)| (Some(vmt), path));
        *known.entry(path.clone()).or_insert_with(|| {
            let mut material = materials::textured(&path, vmt.as_ref(), self.game, assembly)
                .unwrap_or_else(|| Look::grid(Vec3::splat(0.45)));
            material.second_color_texture = None;
            // Light that is baked into vertices has no direction for a normal map to catch.
            if self.light.is_none() {
                material.normal_texture = vmt.and_then(|vmt| materials::normal_map(&vmt, self.game, assembly));
            }
            ModelLook { is_glow: material.alpha == Alpha::Add, look: assembly.add_look(Look { name: path, material }) }
        })
    }

    /// `looks` has one for each of the model's groups.
    fn add(
        &self,
        placed: &PlacedModel,
        LoadedModel { number, model, .. }: &LoadedModel,
        looks: &[ModelLook],
        node: usize,
        assembly: &mut Assembly,
    ) -> Result<()> {
        let is_backdrop = self.skybox.is_some_and(|skybox| skybox.holds(placed.map_from_model.translation));
        let world_from_map = if is_backdrop { assembly.world_from_backdrop } else { assembly.world_from_map };
        let first = assembly.collector.instances.len();
        let mut light_by_group = self.light.map(|light| self.vertex_light(light, placed, model).into_iter());
        for (primitive, (group, look)) in model.groups.iter().zip(looks).enumerate() {
            let (light, first_light) = match light_by_group.as_mut().and_then(Iterator::next) {
                Some(light) => {
                    let (page, first) = assembly.vertex_light.add(light.into_iter().map(|light| light * placed.tint));
                    (Light::ByVertex { page }, first)
                }
                None => (Light::Live, 0),
            };
            let roles = match placed.solidity {
                _ if is_backdrop || look.is_glow => EFFECT,
                Solidity::Mesh => Roles::SOLID,
                // The camera keeps to what it can see, and only the player meets the box.
                Solidity::Box => Roles { stops_player: false, ..Roles::SOLID },
                Solidity::None => Roles::SCENERY,
            };
            let roles = if placed.is_drawn { roles } else { Roles { stops_player: roles.stops_player, ..Roles::NONE } };
            let placement = Placement {
                name: &placed.name,
                world_from_surface: world_from_map * placed.map_from_model,
                material: assembly.material(Some((look.look, light))),
                roles,
                node: (!is_backdrop).then_some(node),
            };
            let before = assembly.collector.instances.len();
            assembly.collector.add_shared(SurfaceId { mesh: *number, primitive }, &group.surface, &placement)?;
            for instance in &mut assembly.collector.instances[before..] {
                instance.first_light = first_light;
            }
        }
        if is_backdrop {
            assembly.scene.backdrop.extend(assembly.collector.instances.drain(first..));
        } else if placed.is_door {
            assembly.hang_door(first, &placed.name, DVec3::NEG_Z, true);
        } else if placed.solidity == Solidity::Box {
            let placement = Placement {
                name: &placed.name,
                world_from_surface: world_from_map,
                material: assembly.material(None),
                roles: Roles { stops_player: true, ..Roles::NONE },
                node: Some(node),
            };
            assembly.collector.add(&box_surface(model.hull.transformed(placed.map_from_model)), &placement)?;
        }
        Ok(())
    }

    /// The compiler's own light for each vertex if it left any, or else the light at one point.
    fn vertex_light(&self, light: &MapLight, placed: &PlacedModel, model: &Model) -> Vec<Vec<Vec3>> {
        let compiled = placed.number.and_then(|number| {
            let file = format!("sp_{}{number}.vhv", if self.is_hdr { "hdr_" } else { "" });
            studio::vertex_light(&self.game.read_packed(&file)?.ok()?, model)
        });
        if let Some(groups) = compiled {
            return groups.into_iter().map(|group| group.into_iter().map(|own| light.exposed(own)).collect()).collect();
        }
        // A model's middle may be sunk in a wall or the ground.
        let bounds = model.bounds.transformed(placed.map_from_model);
        let points =
            placed.lighting_origin.into_iter().chain([bounds.centre()]).chain(bounds.corners().into_iter().rev());
        let mut cube = light.at_first_open(points);
        if placed.ignores_normals {
            cube = AmbientCube([cube.0.iter().sum::<Vec3>() / 6.0; 6]);
        }
        let turn = placed.map_from_model.matrix3.as_mat3();
        let shade = |normal: &Vec3| cube.facing((turn * *normal).normalize_or(Vec3::Z).into());
        model.groups.iter().map(|Group { surface, .. }| surface.normals.iter().map(shade).collect()).collect()
    }
}

fn box_surface(bounds: Bounds) -> Surface {
    let mut surface = Surface::default();
    for axis in 0..3 {
        for sign in [-1.0, 1.0] {
            let [outward, across, up] = [0, 1, 2].map(|step| DVec3::AXES[(axis + step) % 3]);
            let ways = [across + up, up - across, -across - up, across - up].map(|way| (outward + way) * sign);
            let mut corners = ways.map(|way| bounds.centre() + way * bounds.size() / 2.0).to_vec();
            if sign < 0.0 {
                corners.reverse();
            }
            surface.add_fan(corners);
        }
    }
    surface.drop_degenerate();
    surface
}

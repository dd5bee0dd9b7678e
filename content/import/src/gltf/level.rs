//! A glTF scene as a level.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use boomcam_scene::{Bounds, Place, Roles, Scene};
use glam::{DAffine3, DVec3};

use super::camera_marks::{self, Contents};
use super::document::Document;
use super::materials::Materials;
use super::nodes::{self, Copies, Placed};
use super::pose::Poser;
use super::primitive::{self, Geometry};
use super::{lights, moving_nodes};
use crate::error::{Fault, Result};
use crate::instances::{InstanceCollector, Placement, SurfaceId};
use crate::surface::Surface;
use crate::{images, limits, marks, sky_box};

pub(crate) fn read_level(document: &Document<'_>, format: &'static str) -> Result<Scene> {
    let source = document.source;
    let layout = nodes::lay_out(document, source.options.world_from_file())?;
    check_triangles(document, &layout)?;

    let mut materials = Materials::default();
    let mut collector = InstanceCollector::default();
    let mut undrawn = Bounds::EMPTY;
    let mut surfaces: HashMap<SurfaceId, Surface> = HashMap::new();
    let mut uses: HashMap<usize, usize> = HashMap::new();
    for mesh in layout.iter().filter_map(|placed| placed.node.mesh) {
        *uses.entry(mesh.value()).or_default() += 1;
    }
    let moving = moving_nodes::find(document, &layout);
    let poser = Poser::new(document, &layout);
    let mut contents: Vec<Contents> = Vec::new();
    for (done, placed) in layout.iter().enumerate() {
        let first = collector.instances.len();
        contents.push(Contents { mesh_bounds: Bounds::EMPTY, instances: first..first, carrier: moving.carriers[done] });
        let Some(mesh) = placed.node.mesh else { continue };
        let copies = Copies::of(document, placed)?;
        let number = mesh.value();
        let roles = marks::roles("", &document.json["meshes"][number]["extras"], placed.roles);
        // What is hidden stops nothing either, unless it is marked as being only for that.
        if !placed.is_visible && roles.drawn {
            continue;
        }
        let pose = poser.pose(placed, &document.json["meshes"][number]).map_err(|fault| fault.within(&placed.name))?;
        for (index, primitive) in document.get(mesh)?.primitives.iter().enumerate() {
            if let Some(bounds) = primitive::undrawn_bounds(document, primitive) {
                undrawn = undrawn
                    .union(Bounds::of(bounds.corners().map(|corner| placed.world_from_node.transform_point3(corner))));
            }
            let within = |fault: Fault| fault.within(format_args!("meshes[{number}].primitives[{index}]"));
            let (material, mappings) = materials.get(document, primitive.material).map_err(within)?;
            let id = SurfaceId { mesh: number, primitive: index };
            let mut world_from_mesh = placed.world_from_node;
            let mut posed;
            let surface = match (&pose, surfaces.entry(id)) {
                (Some(pose), _) => {
                    let geometry = Geometry::open(document, primitive).map_err(within)?;
                    posed = geometry.surface(mappings).map_err(within)?;
                    let json = &document.json["meshes"][number]["primitives"][index];
                    if pose.apply(&mut posed, &geometry, json).map_err(within)? {
                        world_from_mesh = DAffine3::IDENTITY;
                    }
                    &mut posed
                }
                (None, Entry::Occupied(entry)) => entry.into_mut(),
                (None, Entry::Vacant(entry)) => entry.insert(
                    Geometry::open(document, primitive)
                        .and_then(|geometry| geometry.surface(mappings))
                        .map_err(within)?,
                ),
            };
            if roles == Roles::NONE {
                contents[done].mesh_bounds =
                    contents[done].mesh_bounds.union(Bounds::of(surface.positions.iter().copied()));
                continue;
            }
            // glTF ignores the transform of a skinned mesh's own node.
            let node = moving.carriers[done].filter(|_| placed.node.skin.is_none());
            for copy in (0..copies.count()).take_while(|_| !surface.triangles.is_empty() || surface.dropped > 0) {
                let world_from_surface = world_from_mesh * copies.node_from_copy(copy);
                let placement = Placement { name: &placed.name, world_from_surface, material, roles, node };
                if pose.is_none() && (uses[&number] > 1 || copies.count() > 1) {
                    collector.add_copy(id, surface, &placement)?;
                } else {
                    collector.add(surface, &placement)?;
                }
            }
        }
        contents[done].instances.end = collector.instances.len();
        (source.progress)(0.1 + 0.4 * (done + 1) as f32 / layout.len() as f32);
    }

    let mut scene = Scene { format, spawn: spawn(&layout)?, nodes: moving.nodes, ..Scene::default() };
    collector.finish(&mut scene);
    scene.extent = undrawn.size().is_finite().then(|| undrawn.union(scene.bounds()));
    camera_marks::add(document, &layout, &contents, &mut scene)?;
    lights::add(document, &layout, &mut scene);
    materials.finish(document, &mut scene)?;
    images::alpha::unblend_solids(&mut scene);
    sky_box::let_daylight_in(&mut scene);
    Ok(scene)
}

pub(super) fn check_triangles(document: &Document<'_>, layout: &[Placed<'_>]) -> Result<()> {
    let mut triangles = 0_usize;
    for (placed, mesh) in layout.iter().filter_map(|placed| Some((placed, placed.node.mesh?))) {
        let copies = Copies::of(document, placed).map_err(|fault| fault.within(&placed.name))?.count();
        for primitive in &document.get(mesh)?.primitives {
            triangles =
                triangles.saturating_add(primitive::triangle_count(document, primitive)?.saturating_mul(copies));
        }
        limits::check_triangles(triangles)?;
    }
    Ok(())
}

fn spawn(layout: &[Placed<'_>]) -> Result<Option<Place>> {
    let is_spawn = |placed: &&Placed<'_>| {
        marks::is_spawn(&placed.name, &placed.json["extras"]) && placed.world_from_node.is_finite()
    };
    let Some(placed) = layout.iter().find(is_spawn) else { return Ok(None) };
    let (feet, forward) = (placed.world_from_node.translation, placed.world_from_node.transform_vector3(DVec3::NEG_Z));
    limits::check_reach(Bounds::of([feet])).map_err(|fault| fault.within("the spawn"))?;
    let is_level = forward.x.hypot(forward.z) > 1e-6 * forward.length();
    Ok(Some(Place { feet, yaw_degrees: if is_level { (-forward.x).atan2(-forward.z).to_degrees() } else { 0.0 } }))
}

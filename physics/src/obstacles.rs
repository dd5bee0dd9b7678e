//! Everything that stops the player: the static world, the moving nodes and the moving boxes, asked as one.

use boomcam_scene::Bounds;
use glam::DVec3;

use crate::capsule::{Capsule, Contact, Hit};
use crate::debris::{BoxId, MovingBox};
use crate::surfaces::Surfaces;
use crate::triangle::Triangle;
use crate::{Debris, StaticWorld};

/// A capsule may sink this far, in metres, before a surface counts. So one that slides along a floor or a wall is
/// not stopped by the edges where its triangles join.
const SKIN: f64 = 0.001;

#[derive(Clone, Copy)]
pub(crate) struct Obstacles<'a> {
    surfaces: &'a Surfaces,
    nodes: Option<&'a Surfaces>,
    boxes: &'a [MovingBox],
}

impl<'a> Obstacles<'a> {
    pub fn fixed(world: &'a StaticWorld) -> Self {
        Self { surfaces: &world.for_player, nodes: None, boxes: &[] }
    }

    pub fn all(world: &'a StaticWorld, debris: &'a Debris) -> Self {
        let nodes = debris.nodes.as_ref().map(|nodes| &nodes.surfaces);
        Self { surfaces: &world.for_player, nodes, boxes: &debris.boxes }
    }

    /// The first thing met, and the box if it was one. At the hit's distance the capsule just touches.
    pub fn sweep(&self, capsule: Capsule, direction: DVec3, length: f64) -> Option<(Hit, Option<BoxId>)> {
        let core = Capsule { radius: capsule.radius - SKIN, ..capsule };
        let reach = length + SKIN;
        let region = core.bounds().union(core.moved(direction * reach).bounds());
        let on_boxes = self
            .box_triangles(region)
            .filter_map(|(id, triangle)| Some((core.sweep(&triangle, direction, reach)?, Some(id))));
        let on_surfaces = self.meshes().filter_map(|surfaces| Some((surfaces.sweep(core, direction, reach)?, None)));
        let (mut hit, id) = on_surfaces.chain(on_boxes).min_by(|a, b| a.0.distance.total_cmp(&b.0.distance))?;
        hit.distance = (hit.distance - SKIN / -direction.dot(hit.normal)).clamp(0.0, length);
        Some((hit, id))
    }

    /// How far of `length` the capsule can go.
    pub fn travel(&self, capsule: Capsule, direction: DVec3, length: f64) -> f64 {
        self.sweep(capsule, direction, length).map_or(length, |(hit, _)| hit.distance)
    }

    pub fn deepest_overlap(&self, capsule: Capsule) -> Option<Contact> {
        let mut deepest: Option<Contact> = None;
        let core = Capsule { radius: capsule.radius - 1.5 * SKIN, ..capsule };
        let mut consider = |triangle: Triangle| {
            if core.surely_misses(&triangle, DVec3::Y, 0.0) {
                return;
            }
            let contact = capsule.contact(&triangle);
            if contact.gap < deepest.map_or(-1.5 * SKIN, |deepest| deepest.gap) {
                deepest = Some(contact);
            }
        };
        for surfaces in self.meshes() {
            surfaces.visit_touched(core, &mut consider);
        }
        self.box_triangles(capsule.bounds()).for_each(|(_, triangle)| consider(triangle));
        deepest
    }

    fn meshes(&self) -> impl Iterator<Item = &Surfaces> {
        [self.surfaces].into_iter().chain(self.nodes)
    }

    fn box_triangles(&self, region: Bounds) -> impl Iterator<Item = (BoxId, Triangle)> {
        let near = self.boxes.iter().filter(move |moving| moving.bounds().overlaps(region));
        near.flat_map(|moving| moving.triangles().map(|triangle| (moving.id, triangle)))
    }
}

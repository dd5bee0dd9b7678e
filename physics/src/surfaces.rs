//! A set of static triangles: rapier meshes in f32, each about an f64 origin, searched through their BVHs.
//!
//! Copies of a shape share one mesh. All the rest are merged into another.

use std::collections::HashMap;
use std::sync::Arc;

use boomcam_scene::{Bounds, Mesh, ShapeId};
use glam::{DVec3, Vec3, Vec3A};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhLeafCost, BvhNode, TraversalAction};
use rapier3d::parry::shape::{SharedShape, TriMesh};

use crate::capsule::{Capsule, Hit};
use crate::triangle::Triangle;

/// Keeps a box's test from rejecting, by rounding, a triangle that lies in its face.
const BOX_MARGIN: f32 = 2e-6;

#[derive(Clone)]
pub(crate) struct Surfaces {
    parts: Arc<[Part]>,
    /// Of the parts, about the origin.
    tree: Arc<Bvh>,
    origin: DVec3,
}

struct Part {
    origin: DVec3,
    mesh: Arc<TriMesh>,
}

struct Distance(f64);

impl BvhLeafCost for Distance {
    fn cost(&self) -> f32 {
        self.0 as f32
    }
}

impl BvhLeafCost for Hit {
    fn cost(&self) -> f32 {
        self.distance as f32
    }
}

impl Surfaces {
    pub fn new<'a>(meshes: impl Iterator<Item = &'a Mesh> + Clone, origin: DVec3) -> Self {
        let mut uses: HashMap<ShapeId, usize> = HashMap::new();
        meshes.clone().for_each(|mesh| *uses.entry(mesh.shape()).or_default() += 1);
        let (copies, single): (Vec<&Mesh>, Vec<&Mesh>) = meshes.partition(|mesh| uses[&mesh.shape()] > 1);
        let mut shared: HashMap<ShapeId, Option<Arc<TriMesh>>> = HashMap::new();
        let copy = |copy: &Mesh| {
            let mesh = shared.entry(copy.shape()).or_insert_with(|| merge(&[copy], copy.origin)).clone()?;
            Some(Part { origin: copy.origin, mesh })
        };
        let merged = merge(&single, origin).map(|mesh| Part { origin, mesh });
        let parts: Arc<[Part]> = merged.into_iter().chain(copies.into_iter().filter_map(copy)).collect();
        let boxes: Vec<Aabb> = parts.iter().map(|part| part.box_about(origin)).collect();
        Self { parts, tree: Arc::new(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes)), origin }
    }

    /// The same triangles, for rapier's colliders, each with its origin.
    pub fn shapes(&self) -> impl Iterator<Item = (DVec3, SharedShape)> {
        self.parts.iter().map(|part| (part.origin, SharedShape(part.mesh.clone())))
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.parts.iter().flat_map(|part| (0..part.mesh.num_triangles() as u32).map(|index| part.triangle(index)))
    }

    /// A hit's normal faces the ray.
    pub fn ray(&self, from: DVec3, direction: DVec3, length: f64) -> Option<Hit> {
        self.first_hit(Bounds::of([from]), direction, length, |triangle| {
            let distance = triangle.ray(from, direction)?;
            let face = triangle.scaled_normal().normalize();
            let normal = if face.dot(direction) > 0.0 { -face } else { face };
            Some(Hit { distance, point: from + direction * distance, normal, triangle })
        })
    }

    pub fn sweep(&self, capsule: Capsule, direction: DVec3, length: f64) -> Option<Hit> {
        self.first_hit(capsule.bounds(), direction, length, |triangle| capsule.sweep(&triangle, direction, length))
    }

    /// The distance to the nearest triangle, or `limit`.
    pub fn room(&self, at: DVec3, limit: f64) -> f64 {
        let to_box = |origin: DVec3| {
            move |node: &BvhNode, _: f32| {
                let bounds = bounds(origin, node);
                at.clamp(bounds.min, bounds.max).distance(at) as f32
            }
        };
        let to_triangle = |triangle: Triangle| Some(Distance(triangle.closest_point(at).distance(at)));
        self.least((limit as f32).next_up(), to_box, to_triangle).map_or(limit, |nearest| nearest.0.min(limit))
    }

    /// Visits every triangle whose box meets `region`.
    pub fn visit(&self, region: Bounds, mut visitor: impl FnMut(Triangle)) {
        visit_leaves(&self.tree, self.origin, region, |part| {
            let part = &self.parts[part as usize];
            visit_leaves(part.mesh.bvh(), part.origin, region, |index| visitor(part.triangle(index)));
        });
    }

    /// The nearest of `test`'s hits, over the triangles whose boxes `mover` can reach.
    fn first_hit(
        &self,
        mover: Bounds,
        direction: DVec3,
        length: f64,
        test: impl Fn(Triangle) -> Option<Hit>,
    ) -> Option<Hit> {
        let (inverse, reach) =
            (direction.as_vec3a().recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20)), length as f32);
        // The boxes are tried in f32, each grown by more than its rounding.
        let to_box = |origin: DVec3| {
            let centre = (mover.centre() - origin).as_vec3a();
            let margin = BOX_MARGIN * (1.0 + centre.abs().max_element());
            let half_size = (mover.size() / 2.0).as_vec3a() + margin;
            let (low, high) = (centre + half_size, centre - half_size);
            move |node: &BvhNode, _: f32| {
                let (a, b) = ((Vec3A::from(node.mins()) - low) * inverse, (Vec3A::from(node.maxs()) - high) * inverse);
                let enter = a.min(b).max_element().max(0.0) * (1.0 - BOX_MARGIN);
                if enter <= a.max(b).min_element().min(reach) { enter } else { f32::INFINITY }
            }
        };
        self.least(f32::MAX, to_box, |triangle| test(triangle).filter(|hit| hit.distance <= length))
    }

    /// The least of the triangles' costs under `limit`. `to_box` gives a floor on them, for the boxes about an origin.
    fn least<Cost: BvhLeafCost, ToBox: Fn(&BvhNode, f32) -> f32>(
        &self,
        limit: f32,
        to_box: impl Fn(DVec3) -> ToBox,
        to_triangle: impl Fn(Triangle) -> Option<Cost>,
    ) -> Option<Cost> {
        let to_part = |part: u32, limit: f32| {
            let part = &self.parts[part as usize];
            let to_leaf = |index: u32, _: f32| to_triangle(part.triangle(index));
            part.mesh.bvh().find_best(limit, to_box(part.origin), to_leaf).map(|(_, cost)| cost)
        };
        self.tree.find_best(limit, to_box(self.origin), to_part).map(|(_, cost)| cost)
    }
}

impl Part {
    fn triangle(&self, index: u32) -> Triangle {
        let corners = self.mesh.indices()[index as usize];
        Triangle(corners.map(|corner| self.origin + self.mesh.vertices()[corner as usize].as_dvec3()))
    }

    /// Rounded outward.
    fn box_about(&self, origin: DVec3) -> Aabb {
        let own = self.mesh.local_aabb();
        let [min, max] = [own.mins, own.maxs].map(|corner| (self.origin - origin + corner.as_dvec3()).as_vec3());
        Aabb::new(min.map(f32::next_down), max.map(f32::next_up))
    }
}

/// Rapier has no empty mesh.
fn merge(meshes: &[&Mesh], origin: DVec3) -> Option<Arc<TriMesh>> {
    let mut vertices: Vec<Vec3> = Vec::new();
    let mut triangles: Vec<[u32; 3]> = Vec::new();
    for mesh in meshes {
        let first = vertices.len() as u32;
        vertices.extend((0..mesh.vertices.len() as u32).map(|vertex| (mesh.position(vertex) - origin).as_vec3()));
        let has_area = |corners: &[u32; 3]| {
            Triangle(corners.map(|corner| vertices[corner as usize].as_dvec3())).scaled_normal().length_squared()
                > 1e-20
        };
        triangles.extend(mesh.triangles.iter().map(|corners| corners.map(|corner| first + corner)).filter(has_area));
    }
    TriMesh::new(vertices, triangles).ok().map(Arc::new)
}

fn visit_leaves(tree: &Bvh, origin: DVec3, region: Bounds, mut visitor: impl FnMut(u32)) {
    tree.traverse(|node| {
        if !bounds(origin, node).overlaps(region) {
            return TraversalAction::Prune;
        }
        node.leaf_data().into_iter().for_each(&mut visitor);
        TraversalAction::Continue
    });
}

fn bounds(origin: DVec3, node: &BvhNode) -> Bounds {
    Bounds { min: origin + node.mins().as_dvec3(), max: origin + node.maxs().as_dvec3() }
}

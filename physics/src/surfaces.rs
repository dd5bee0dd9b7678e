//! A set of static triangles: one rapier mesh in f32 about an f64 origin, searched through its BVH.

use std::sync::Arc;

use boomcam_scene::{Bounds, Mesh};
use glam::{DVec3, Vec3, Vec3A};
use rapier3d::parry::partitioning::{BvhLeafCost, BvhNode, TraversalAction};
use rapier3d::parry::shape::{SharedShape, TriMesh};

use crate::capsule::{Capsule, Hit};
use crate::triangle::Triangle;

/// Keeps a box's test from rejecting, by rounding, a triangle that lies in its face.
const BOX_MARGIN: f32 = 2e-6;

#[derive(Clone)]
pub(crate) struct Surfaces {
    origin: DVec3,
    /// Rapier has no empty mesh.
    mesh: Option<Arc<TriMesh>>,
}

impl BvhLeafCost for Hit {
    fn cost(&self) -> f32 {
        self.distance as f32
    }
}

impl Surfaces {
    pub fn new<'a>(meshes: impl Iterator<Item = &'a Mesh>, origin: DVec3) -> Self {
        let mut vertices: Vec<Vec3> = Vec::new();
        let mut triangles: Vec<[u32; 3]> = Vec::new();
        for mesh in meshes {
            let first = vertices.len() as u32;
            vertices.extend((0..mesh.vertices.len() as u32).map(|vertex| (mesh.position(vertex) - origin).as_vec3()));
            let has_area = |corners: &[u32; 3]| {
                Triangle(corners.map(|corner| vertices[corner as usize].as_dvec3())).scaled_normal().length_squared()
                    > 1e-20
            };
            triangles
                .extend(mesh.triangles.iter().map(|corners| corners.map(|corner| first + corner)).filter(has_area));
        }
        Self { origin, mesh: TriMesh::new(vertices, triangles).ok().map(Arc::new) }
    }

    /// The same triangles, for a rapier collider about the same origin.
    pub fn shape(&self) -> Option<SharedShape> {
        self.mesh.clone().map(|mesh| SharedShape(mesh))
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.mesh.iter().flat_map(|mesh| (0..mesh.num_triangles() as u32).map(|index| self.triangle(mesh, index)))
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
        let Some(mesh) = &self.mesh else { return limit };
        let to_box = |node: &BvhNode, _: f32| {
            let bounds = self.bounds(node);
            at.clamp(bounds.min, bounds.max).distance(at) as f32
        };
        let to_triangle = |index: u32| self.triangle(mesh, index).closest_point(at).distance(at);
        let nearest =
            mesh.bvh().find_best((limit as f32).next_up(), to_box, |index, _| Some(to_triangle(index) as f32));
        nearest.map_or(limit, |(index, _)| to_triangle(index).min(limit))
    }

    /// Visits every triangle whose box meets `region`.
    pub fn visit(&self, region: Bounds, mut visitor: impl FnMut(Triangle)) {
        let Some(mesh) = &self.mesh else { return };
        mesh.bvh().traverse(|node| {
            if !self.bounds(node).overlaps(region) {
                return TraversalAction::Prune;
            }
            if let Some(index) = node.leaf_data() {
                visitor(self.triangle(mesh, index));
            }
            TraversalAction::Continue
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
        let mesh = self.mesh.as_ref()?;
        // The boxes are tried in f32, each grown by more than its rounding.
        let centre = (mover.centre() - self.origin).as_vec3a();
        let margin = BOX_MARGIN * (1.0 + centre.abs().max_element());
        let half_size = (mover.size() / 2.0).as_vec3a() + margin;
        let (low, high) = (centre + half_size, centre - half_size);
        let (inverse, reach) =
            (direction.as_vec3a().recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20)), length as f32);
        let to_box = |node: &BvhNode, _: f32| {
            let (a, b) = ((Vec3A::from(node.mins()) - low) * inverse, (Vec3A::from(node.maxs()) - high) * inverse);
            let enter = a.min(b).max_element().max(0.0) * (1.0 - BOX_MARGIN);
            if enter <= a.max(b).min_element().min(reach) { enter } else { f32::INFINITY }
        };
        let to_triangle = |index: u32, _: f32| test(self.triangle(mesh, index)).filter(|hit| hit.distance <= length);
        mesh.bvh().find_best(f32::MAX, to_box, to_triangle).map(|(_, hit)| hit)
    }

    fn bounds(&self, node: &BvhNode) -> Bounds {
        Bounds { min: self.origin + node.mins().as_dvec3(), max: self.origin + node.maxs().as_dvec3() }
    }

    fn triangle(&self, mesh: &TriMesh, index: u32) -> Triangle {
        Triangle(mesh.indices()[index as usize].map(|corner| self.origin + mesh.vertices()[corner as usize].as_dvec3()))
    }
}

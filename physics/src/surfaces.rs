//! A set of static triangles, searched through two levels of bounding volume hierarchy (BVH).
//!
//! The top level holds [`Part`]s. Each instance of a shape that has several is a part, and they all share one mesh.
//! Every other instance is merged into one more part, since one large tree is faster to search than many small ones.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use boomcam_scene::{Bounds, Instance, Scene};
use glam::{DVec3, Vec3};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhLeafCost, BvhNode, TraversalAction};
use rapier3d::parry::shape::TriMesh;

use crate::capsule::{Capsule, Hit};
use crate::part::{Part, Space};
use crate::triangle::Triangle;

/// A clone shares the triangles.
#[derive(Clone)]
pub(crate) struct Surfaces {
    pub parts: Arc<[Part]>,
    /// Over the parts, relative to `origin`.
    tree: Arc<Bvh>,
    origin: DVec3,
    /// Each instance's triangles, in the order of [`Self::triangles`].
    spans: Arc<[Span]>,
}

/// Where one instance's triangles are kept.
struct Span {
    part: usize,
    triangles: Range<u32>,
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
    /// The static instances that are `wanted`. Merged vertices are rounded to f32 about `origin`.
    pub fn new(scene: &Scene, origin: DVec3, wanted: impl Fn(&Instance) -> bool) -> Self {
        let instances: Vec<&Instance> = scene.instances.iter().filter(|instance| wanted(instance)).collect();
        let mut uses = vec![0_usize; scene.shapes.len()];
        let mut largest_scales = vec![0.0_f64; scene.shapes.len()];
        for instance in &instances {
            uses[instance.shape] += 1;
            let scale = instance.transform.matrix3.abs().to_cols_array().into_iter().fold(0.0, f64::max);
            largest_scales[instance.shape] = largest_scales[instance.shape].max(scale);
        }
        let is_shared =
            |instance: &Instance| uses[instance.shape] > 1 && instance.transform.matrix3.inverse().is_finite();

        let mut merged = MeshBuilder::default();
        let mut spans: Vec<Span> = Vec::new();
        for instance in &instances {
            let mut triangles = 0..0;
            if !is_shared(instance) {
                triangles = merged.add_placed(scene, instance, origin);
            }
            spans.push(Span { part: 0, triangles });
        }
        let mut parts = Vec::from_iter(merged.finish().map(|mesh| Part { mesh, space: Space::at(origin) }));

        let mut shared_meshes: HashMap<usize, Option<Arc<TriMesh>>> = HashMap::new();
        for (instance, span) in instances.iter().zip(&mut spans).filter(|(instance, _)| is_shared(instance)) {
            let mesh = shared_meshes.entry(instance.shape).or_insert_with(|| {
                let shape = &scene.shapes[instance.shape];
                let mut builder = MeshBuilder::default();
                let positions = shape.vertices.iter().map(|vertex| vertex.position);
                builder.add(positions, shape.triangles.iter().copied(), largest_scales[instance.shape]);
                builder.finish()
            });
            if let Some(mesh) = mesh.clone() {
                *span = Span { part: parts.len(), triangles: 0..mesh.num_triangles() as u32 };
                parts.push(Part { mesh, space: Space::under(instance.transform) });
            }
        }

        Self { spans: repeats_last(&instances, spans).into(), ..Self::of_parts(parts, origin) }
    }

    /// Parts that are placed already. [`Self::triangles`] lists none of theirs.
    pub fn of_parts(parts: Vec<Part>, origin: DVec3) -> Self {
        let boxes: Vec<Aabb> = parts.iter().map(|part| part.box_about(origin)).collect();
        let tree = Arc::new(Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes));
        Self { parts: parts.into(), tree, origin, spans: Arc::new([]) }
    }

    /// Every triangle, in the scene's order, except that the instances that differ from another only in position come
    /// last. The search for a spawn samples floors in this order, so another order would move the start of
    /// existing scripts.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.spans.iter().flat_map(|span| span.triangles.clone().map(|index| self.parts[span.part].triangle(index)))
    }

    /// A hit's normal faces the ray.
    pub fn ray(&self, from: DVec3, direction: DVec3, length: f64) -> Option<Hit> {
        self.first_hit(Capsule::ball(from, 0.0), direction, length, |triangle, _| {
            let distance = triangle.ray(from, direction)?;
            let face = triangle.scaled_normal().normalize();
            let normal = if face.dot(direction) > 0.0 { -face } else { face };
            Some(Hit { distance, point: from + direction * distance, normal, triangle })
        })
        .map(|(_, hit)| hit)
    }

    pub fn sweep(&self, capsule: Capsule, direction: DVec3, length: f64) -> Option<Hit> {
        self.sweep_parts(capsule, direction, length).map(|(_, hit)| hit)
    }

    /// The same, with the index of the part that was hit.
    pub fn sweep_parts(&self, capsule: Capsule, direction: DVec3, length: f64) -> Option<(usize, Hit)> {
        self.first_hit(capsule, direction, length, |triangle, within| capsule.sweep(&triangle, direction, within))
    }

    /// The distance to the nearest triangle, or `limit`.
    pub fn room(&self, at: DVec3, limit: f64) -> f64 {
        let limit_f32 = (limit as f32).next_up();
        let to_triangle = |triangle: Triangle, _| Some(Distance(triangle.closest_point(at).distance(at)));
        let nearest = self.least_cost(limit_f32, |space| space.distance_test(at), to_triangle);
        nearest.map_or(limit, |(_, Distance(metres))| metres.min(limit))
    }

    /// Visits every triangle that meets `region`, and some others near it.
    pub fn visit(&self, region: Bounds, visitor: impl FnMut(Triangle)) {
        self.visit_where(|space| space.overlap_test(region), visitor);
    }

    /// Visits every triangle that `capsule` touches, and some others near it.
    pub fn visit_touched(&self, capsule: Capsule, visitor: impl FnMut(Triangle)) {
        self.visit_where(|space| space.touch_test(capsule), visitor);
    }

    fn visit_where<BoxTest: Fn(&BvhNode) -> bool>(
        &self,
        box_test: impl Fn(&Space) -> BoxTest,
        mut visitor: impl FnMut(Triangle),
    ) {
        visit_leaves(&self.tree, box_test(&Space::at(self.origin)), |part| {
            let part = &self.parts[part as usize];
            visit_leaves(part.mesh.bvh(), box_test(&part.space), |index| visitor(part.triangle(index)));
        });
    }

    /// The nearest of `test`'s hits, over the triangles whose boxes `capsule` can reach. `test` is also
    /// given the distance beyond which a hit is of no use.
    fn first_hit(
        &self,
        capsule: Capsule,
        direction: DVec3,
        length: f64,
        test: impl Fn(Triangle, f64) -> Option<Hit>,
    ) -> Option<(usize, Hit)> {
        let to_triangle =
            |triangle, best: f32| test(triangle, length.min(best.into())).filter(|hit| hit.distance <= length);
        self.least_cost(f32::MAX, |space| space.sweep_test(capsule, direction, length), to_triangle)
    }

    /// The least of the triangles' costs under `limit`, and its part. `box_test` makes a function that gives a lower bound on the
    /// cost of any triangle in a box of that space. `triangle_cost` is also given the least cost so far.
    fn least_cost<Cost: BvhLeafCost, BoxTest: Fn(&BvhNode, f32) -> f32>(
        &self,
        limit: f32,
        box_test: impl Fn(&Space) -> BoxTest,
        triangle_cost: impl Fn(Triangle, f32) -> Option<Cost>,
    ) -> Option<(usize, Cost)> {
        let part_cost = |part: u32, limit: f32| {
            let part = &self.parts[part as usize];
            let leaf_cost = |index: u32, best: f32| triangle_cost(part.triangle(index), best);
            part.mesh.bvh().find_best(limit, box_test(&part.space), leaf_cost).map(|(_, cost)| cost)
        };
        self.tree
            .find_best(limit, box_test(&Space::at(self.origin)), part_cost)
            .map(|(part, cost)| (part as usize, cost))
    }
}

/// One mesh of `instances`, relative to `origin`. `None` if they have no triangles.
pub(crate) fn merge(scene: &Scene, instances: &[&Instance], origin: DVec3) -> Option<Arc<TriMesh>> {
    let mut builder = MeshBuilder::default();
    for instance in instances {
        builder.add_placed(scene, instance, origin);
    }
    builder.finish()
}

#[derive(Default)]
struct MeshBuilder {
    vertices: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

impl MeshBuilder {
    fn add_placed(&mut self, scene: &Scene, instance: &Instance, origin: DVec3) -> Range<u32> {
        let vertices = scene.shapes[instance.shape].vertices.iter();
        let positions = vertices.map(|vertex| (instance.position(vertex) - origin).as_vec3());
        self.add(positions, instance.indices(&scene.shapes), 1.0)
    }

    /// Leaves out the triangles that have no area even when enlarged by `scale`, and returns where the others are.
    fn add(
        &mut self,
        vertices: impl Iterator<Item = Vec3>,
        triangles: impl Iterator<Item = [u32; 3]>,
        scale: f64,
    ) -> Range<u32> {
        let first_vertex = self.vertices.len() as u32;
        let first_triangle = self.triangles.len() as u32;
        self.vertices.extend(vertices);
        for corners in triangles {
            let corners = corners.map(|corner| first_vertex + corner);
            let triangle = Triangle(corners.map(|corner| self.vertices[corner as usize].as_dvec3()));
            if (triangle.scaled_normal() * scale * scale).length_squared() > 1e-20 {
                self.triangles.push(corners);
            }
        }
        first_triangle..self.triangles.len() as u32
    }

    /// `None` if there are no triangles, since rapier has no empty mesh.
    fn finish(self) -> Option<Arc<TriMesh>> {
        TriMesh::new(self.vertices, self.triangles).ok().map(Arc::new)
    }
}

/// Moves to the end the spans of the instances that have the same shape, rotation and scale as another.
fn repeats_last(instances: &[&Instance], spans: Vec<Span>) -> Vec<Span> {
    // Adding 0 makes -0 plain 0.
    let key = |instance: &Instance| {
        (instance.shape, instance.transform.matrix3.to_cols_array().map(|number| (number + 0.0).to_bits()))
    };
    let mut counts: HashMap<_, usize> = HashMap::new();
    for instance in instances {
        *counts.entry(key(instance)).or_default() += 1;
    }
    let mut ordered: Vec<(&&Instance, Span)> = instances.iter().zip(spans).collect();
    ordered.sort_by_cached_key(|(instance, _)| counts[&key(instance)] > 1);
    ordered.into_iter().map(|(_, span)| span).collect()
}

fn visit_leaves(tree: &Bvh, overlaps: impl Fn(&BvhNode) -> bool, mut visitor: impl FnMut(u32)) {
    tree.traverse(|node| {
        if !overlaps(node) {
            return TraversalAction::Prune;
        }
        if let Some(leaf) = node.leaf_data() {
            visitor(leaf);
        }
        TraversalAction::Continue
    });
}

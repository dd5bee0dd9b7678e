//! One triangle mesh placed in the world, and the tests that search its bounding volume hierarchy (BVH).
//!
//! The instances of a shared shape all use one mesh and its BVH, which are in the shape's own coordinates. A query
//! is taken into those coordinates once, so each box of the BVH costs the same however the instance is transformed.
//! The triangles that the search finds are brought out into the world, where the exact tests run in f64.

use std::sync::Arc;

use boomcam_scene::Bounds;
use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3, Vec3A};
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::shape::{SharedShape, TriMesh};
use rapier3d::prelude::ColliderBuilder;

use crate::capsule::Capsule;
use crate::triangle::Triangle;

/// Keeps a box's test from rejecting, by rounding, a triangle that lies in its face.
const BOX_MARGIN: f32 = 2e-6;
/// A box that is within this many metres of a capsule counts as touched, which covers the rounding of a sweep's travel.
const REACH_MARGIN: f32 = 1e-4;

pub(crate) struct Part {
    pub mesh: Arc<TriMesh>,
    pub space: Space,
}

impl Part {
    /// The triangle in the world. Its front stays its front in a mirrored space.
    #[inline]
    pub fn triangle(&self, index: u32) -> Triangle {
        #[cfg(test)]
        crate::dense_mesh_tests::TRIANGLES_READ.with(|count| count.update(|count| count + 1));
        // Every query comes through here, so the corners are written out: `array::map` does not get inlined.
        let [a, b, c] = self.mesh.indices()[index as usize];
        let local = |corner: u32| self.mesh.vertices()[corner as usize].as_dvec3();
        let origin = self.space.origin;
        let Some(linear) = &self.space.linear else {
            return Triangle([origin + local(a), origin + local(b), origin + local(c)]);
        };
        let world = |corner: u32| origin + linear.world_from_local * local(corner);
        let [b, c] = if linear.is_mirrored { [c, b] } else { [b, c] };
        Triangle([world(a), world(b), world(c)])
    }

    /// The box round the part, relative to `origin` and rounded outward.
    pub fn box_about(&self, origin: DVec3) -> Aabb {
        let own = self.mesh.local_aabb();
        let corners = Bounds { min: own.mins.as_dvec3(), max: own.maxs.as_dvec3() }.corners();
        let bounds = Bounds::of(corners.map(|corner| self.space.to_world(corner) - origin));
        Aabb::new(bounds.min.as_vec3().map(f32::next_down), bounds.max.as_vec3().map(f32::next_up))
    }

    /// The part as a collider in a rapier world whose zero is at `origin`. Rapier can move and rotate a mesh but not
    /// scale or mirror one, so such a part gets a transformed copy.
    pub fn collider(&self, origin: DVec3) -> Option<ColliderBuilder> {
        let shared = || ColliderBuilder::new(SharedShape(self.mesh.clone()));
        let collider = match self.space.linear.as_deref() {
            None => shared(),
            Some(linear) if linear.is_rotation() => {
                shared().rotation(DQuat::from_mat3(&linear.world_from_local).to_scaled_axis().as_vec3())
            }
            Some(linear) => {
                let transform = |vertex: &Vec3| (linear.world_from_local * vertex.as_dvec3()).as_vec3();
                let vertices = self.mesh.vertices().iter().map(transform).collect();
                ColliderBuilder::trimesh(vertices, self.mesh.indices().into()).ok()?
            }
        };
        Some(collider.translation((self.space.origin - origin).as_vec3()))
    }
}

/// A capsule in a BVH's coordinates. It rules out the boxes that are in the corners of the capsule's own box, which on a
/// dense, uneven floor are nearly all of them.
struct CapsuleReach {
    axis_min: Vec3A,
    axis_max: Vec3A,
    metres_per_unit: Vec3A,
    radius: f32,
}

impl CapsuleReach {
    /// The shortest way to a box from the capsule's axis, moved by `offset`, in metres. Under shear it may fall short.
    #[inline]
    fn way_to(&self, node: &BvhNode, offset: Vec3A) -> Vec3A {
        let beyond = Vec3A::from(node.mins()) - (self.axis_max + offset);
        let before = Vec3A::from(node.maxs()) - (self.axis_min + offset);
        (beyond.max(Vec3A::ZERO) + before.min(Vec3A::ZERO)) * self.metres_per_unit
    }

    fn touches(&self, node: &BvhNode) -> bool {
        self.way_to(node, Vec3A::ZERO).length_squared() <= self.radius * self.radius
    }

    /// Raises `travel`, a lower bound on how far the capsule goes along `direction` before it touches a box. The gap is
    /// a convex function of the travel, so this one step of Newton's method cannot pass the touch.
    #[inline]
    fn advance(&self, node: &BvhNode, direction: Vec3A, travel: f32) -> f32 {
        let way = self.way_to(node, direction * travel);
        let square = way.length_squared();
        if square <= self.radius * self.radius {
            return travel;
        }
        let closing = way.dot(direction * self.metres_per_unit);
        if closing > 0.0 { travel + (square - self.radius * square.sqrt()) / closing } else { f32::INFINITY }
    }
}

/// The coordinates that a BVH is in.
pub(crate) struct Space {
    origin: DVec3,
    /// `None` if the axes are the world's, which is the common case and the fast one.
    linear: Option<Box<Linear>>,
}

/// The rotation, scale, shear and mirror of a space.
struct Linear {
    world_from_local: DMat3,
    local_from_world: DMat3,
    is_mirrored: bool,
    /// How far a ball of radius 1 m reaches along each local axis.
    ball_reach: DVec3,
    /// A local offset times this, axis by axis, is no longer than the offset is in the world. With no shear the two
    /// lengths are equal.
    least_metres_per_unit: DVec3,
}

impl Linear {
    fn new(world_from_local: DMat3) -> Self {
        let local_from_world = world_from_local.inverse();
        let rows = [0, 1, 2].map(|row| local_from_world.row(row));
        let ball_reach = DVec3::from(rows.map(DVec3::length));
        // The matrix of these unit rows lengthens no vector by more than the root of its Gram matrix's largest
        // eigenvalue, which is at most the largest sum of a row (Gershgorin's theorem).
        let units = rows.map(DVec3::normalize);
        let row_sums = units.map(|row| units.iter().map(|other| row.dot(*other).abs()).sum::<f64>());
        let most_stretch = DVec3::from(row_sums).max_element().sqrt();
        Self {
            world_from_local,
            local_from_world,
            is_mirrored: world_from_local.determinant() < 0.0,
            ball_reach,
            least_metres_per_unit: (ball_reach * most_stretch).recip(),
        }
    }

    fn is_rotation(&self) -> bool {
        !self.is_mirrored && self.local_from_world.abs_diff_eq(self.world_from_local.transpose(), 1e-6)
    }
}

impl Space {
    /// The world's axes about another origin.
    pub fn at(origin: DVec3) -> Self {
        Self { origin, linear: None }
    }

    /// The coordinates that `world_from_local` takes to the world's. It must have an inverse.
    pub fn under(world_from_local: DAffine3) -> Self {
        let DAffine3 { matrix3, translation } = world_from_local;
        Self { origin: translation, linear: (matrix3 != DMat3::IDENTITY).then(|| Box::new(Linear::new(matrix3))) }
    }

    fn to_world(&self, local: DVec3) -> DVec3 {
        self.origin + self.linear.as_ref().map_or(local, |linear| linear.world_from_local * local)
    }

    fn vector_to_local(&self, vector: DVec3) -> DVec3 {
        self.linear.as_ref().map_or(vector, |linear| linear.local_from_world * vector)
    }

    /// A test of whether a box can meet `region`.
    pub fn overlap_test(&self, region: Bounds) -> impl Fn(&BvhNode) -> bool + use<> {
        let mut region = Bounds { min: region.min - self.origin, max: region.max - self.origin };
        if let Some(linear) = &self.linear {
            region = region.grown(f64::from(BOX_MARGIN)).transformed(DAffine3::from_mat3(linear.local_from_world));
        }
        move |node| region.overlaps(Bounds { min: node.mins().as_dvec3(), max: node.maxs().as_dvec3() })
    }

    /// A test of whether a box can meet `capsule`.
    pub fn touch_test(&self, capsule: Capsule) -> impl Fn(&BvhNode) -> bool + use<> {
        let reach = self.reach_of(capsule);
        move |node| reach.touches(node)
    }

    fn reach_of(&self, capsule: Capsule) -> CapsuleReach {
        let base = self.vector_to_local(capsule.base - self.origin).as_vec3a();
        let top = base + self.vector_to_local(DVec3::Y * capsule.length).as_vec3a();
        let rounding = BOX_MARGIN * (1.0 + base.abs().max(top.abs()).max_element());
        CapsuleReach {
            axis_min: base.min(top) - rounding,
            axis_max: base.max(top) + rounding,
            metres_per_unit: self.linear.as_ref().map_or(Vec3A::ONE, |linear| linear.least_metres_per_unit.as_vec3a()),
            radius: capsule.radius as f32 + REACH_MARGIN,
        }
    }

    /// A lower bound on the distance, in metres, from `point` to anything in a box.
    pub fn distance_test(&self, point: DVec3) -> impl Fn(&BvhNode, f32) -> f32 + use<> {
        let point = self.vector_to_local(point - self.origin);
        let metres_per_unit = self.linear.as_ref().map_or(DVec3::ONE, |linear| linear.least_metres_per_unit);
        move |node, _| {
            let offset = point.clamp(node.mins().as_dvec3(), node.maxs().as_dvec3()) - point;
            (offset * metres_per_unit).length() as f32
        }
    }

    /// A lower bound on how far `capsule` travels along `direction` before it touches anything in a box. It is
    /// infinite for a box that is not reached within `length`.
    ///
    /// This is the slab test, in f32, against the box grown by the capsule and by more than the test's rounding. The
    /// bound is then raised for the capsule's round shape, so that the search comes to the nearest triangles first.
    #[inline]
    pub fn sweep_test(&self, capsule: Capsule, direction: DVec3, length: f64) -> impl Fn(&BvhNode, f32) -> f32 + use<> {
        let bounds = capsule.bounds();
        let centre = self.vector_to_local(bounds.centre() - self.origin).as_vec3a();
        let half_size = self.linear.as_ref().map_or(bounds.size() / 2.0, |linear| {
            linear.ball_reach * capsule.radius + linear.local_from_world.y_axis.abs() * (capsule.length / 2.0)
        });
        let half_size = half_size.as_vec3a() + BOX_MARGIN * (1.0 + centre.abs().max_element());
        let front = centre + half_size;
        let back = centre - half_size;
        // The local direction is not made a unit, so that distances along it stay in metres.
        let inverse = self.vector_to_local(direction).as_vec3a().recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
        let length = length as f32;
        // For a ray the slab test is exact already.
        let reach = (capsule.radius > 0.0).then(|| self.reach_of(capsule));
        let direction = self.vector_to_local(direction).as_vec3a();
        move |node, _| {
            let to_low_faces = (Vec3A::from(node.mins()) - front) * inverse;
            let to_high_faces = (Vec3A::from(node.maxs()) - back) * inverse;
            let enter = to_low_faces.min(to_high_faces).max_element().max(0.0) * (1.0 - BOX_MARGIN);
            let leave = to_low_faces.max(to_high_faces).min_element().min(length);
            if enter > leave {
                return f32::INFINITY;
            }
            let touch = reach.as_ref().map_or(enter, |reach| reach.advance(node, direction, enter));
            if touch <= leave { touch } else { f32::INFINITY }
        }
    }
}

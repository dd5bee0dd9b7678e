//! The surfaces that stop light, ready for rays. They are those that cast the sun's shadows and do not move.

use std::sync::Arc;

use boomcam_scene::{Instance, Scene};
use glam::{Affine3A, DAffine3, DVec3, Vec3, Vec3A, Vec4};
use rustc_hash::FxHashMap;

use crate::bvh::{Aabb, Bvh, Ray};
use crate::finish::Finish;

/// One tree is faster to search than many, so copies of a shape share a mesh only in a level with more triangles.
const MOST_TRIANGLES_TO_MERGE: usize = 200_000;
/// Triangles are widened by this share of their size, so that no ray slips between two.
const OVERLAP: f32 = 1e-5;

pub(crate) struct Geometry {
    parts: Vec<Part>,
    tree: Bvh,
}

struct Part {
    mesh: Arc<Mesh>,
    mesh_from_level: Affine3A,
}

struct Mesh {
    tree: Bvh,
    packets: Vec<Packet>,
    finishes: Vec<Finish>,
}

/// Up to four triangles, one in each SIMD lane. An unused lane has no area.
#[derive(Default)]
struct Packet {
    corner: [Vec4; 3],
    edges: [[Vec4; 3]; 2],
    triangles: [u32; 4],
}

#[derive(Clone, Copy)]
pub(crate) struct Hit<'a> {
    pub distance: f32,
    pub point: Vec3A,
    /// It faces the ray.
    pub normal: Vec3A,
    /// Whether the ray met the triangle's back.
    pub is_back: bool,
    pub finish: &'a Finish,
}

impl Hit<'_> {
    /// The point, lifted far enough for a ray from it to miss the same surface.
    pub fn lifted(&self) -> Vec3A {
        self.point + self.normal * (2e-3 + 1e-5 * self.distance + 2e-6 * self.point.abs().max_element())
    }
}

impl Geometry {
    /// Positions are relative to `origin`. The materials for which `is_sampled` holds emit nothing here.
    pub fn new(scene: &Scene, origin: DVec3, is_sampled: impl Fn(usize) -> bool) -> Self {
        let stops_light = |instance: &&Instance| {
            let is_blended = scene.materials[instance.material].alpha.is_blended();
            instance.roles.drawn && instance.roles.casts_shadow && !is_blended && !scene.moves(instance)
        };
        let instances: Vec<&Instance> = scene.instances.iter().filter(stops_light).collect();
        let triangles: usize = instances.iter().map(|instance| scene.shapes[instance.shape].triangles.len()).sum();
        let mut uses = vec![0_usize; scene.shapes.len()];
        for instance in &instances {
            uses[instance.shape] += 1;
        }
        let (shared, merged): (Vec<&Instance>, Vec<&Instance>) = instances.iter().partition(|instance| {
            triangles > MOST_TRIANGLES_TO_MERGE && uses[instance.shape] > 1 && instance.transform.inverse().is_finite()
        });

        let mesh = Arc::new(Mesh::new(scene, &merged, origin, &is_sampled));
        let mut parts = vec![Part { mesh, mesh_from_level: Affine3A::IDENTITY }];
        let mut meshes: FxHashMap<(usize, usize), Arc<Mesh>> = FxHashMap::default();
        for instance in shared {
            let mesh = meshes.entry((instance.shape, instance.material)).or_insert_with(|| {
                let unplaced = Instance { transform: DAffine3::IDENTITY, ..instance.clone() };
                Arc::new(Mesh::new(scene, &[&unplaced], DVec3::ZERO, &is_sampled))
            });
            let mesh_from_level = instance.transform.inverse() * DAffine3::from_translation(origin);
            parts.push(Part { mesh: mesh.clone(), mesh_from_level: mesh_from_level.as_affine3a() });
        }
        parts.retain(|part| !part.mesh.packets.is_empty());
        let boxes: Vec<Aabb> =
            parts.iter().map(|part| transformed(part.mesh.tree.bounds, part.mesh_from_level.inverse())).collect();
        Self { tree: Bvh::new(&boxes, 1, |part| part[0]), parts }
    }

    /// The first surface along a ray, whose direction must be a unit vector.
    pub fn cast(&self, ray: Ray, length: f32) -> Option<Hit<'_>> {
        let mut nearest = None;
        let distance = self.search(ray, length, |part, packet, lane, distance| {
            nearest = Some((part, packet, lane));
            distance
        });
        let (part, packet, lane) = nearest?;
        let [first, second] = packet.edges.map(|[x, y, z]| Vec3A::new(x[lane], y[lane], z[lane]));
        let front = (part.mesh_from_level.matrix3.transpose() * first.cross(second)).normalize_or(Vec3A::Y);
        let is_back = front.dot(ray.direction) > 0.0;
        Some(Hit {
            distance,
            point: ray.at(distance),
            normal: if is_back { -front } else { front },
            is_back,
            finish: &part.mesh.finishes[packet.triangles[lane] as usize],
        })
    }

    pub fn is_blocked(&self, ray: Ray, length: f32) -> bool {
        self.search(ray, length, |_, _, _, _| 0.0) < length
    }

    pub fn is_clear_between(&self, from: Vec3A, to: Vec3A) -> bool {
        !self.is_blocked(Ray { from, direction: to - from }, 1.0)
    }

    /// It is false only if no surface meets `region`.
    pub fn may_touch(&self, region: Aabb) -> bool {
        let touches = |part: &Part| part.mesh.tree.touches(transformed(region, part.mesh_from_level), |_| true);
        self.tree.touches(region, |part| touches(&self.parts[part as usize]))
    }

    /// Calls `found` for each hit that is nearer than the length so far, which it replaces with what it returns.
    #[inline]
    fn search<'a>(
        &'a self,
        ray: Ray,
        length: f32,
        mut found: impl FnMut(&'a Part, &'a Packet, usize, f32) -> f32,
    ) -> f32 {
        self.tree.trace(ray, length, |part, length| {
            let part = &self.parts[part as usize];
            // The direction is not made a unit again, so that distances along it stay in metres.
            let local = Ray {
                from: part.mesh_from_level.transform_point3a(ray.from),
                direction: part.mesh_from_level.transform_vector3a(ray.direction),
            };
            part.mesh.tree.trace(local, length, |packet, mut length| {
                let packet = &part.mesh.packets[packet as usize];
                let (mut lanes, distances) = packet.intersect(local, length);
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize & 3;
                    lanes &= lanes - 1;
                    let distance = distances[lane];
                    let opacity = part.mesh.finishes[packet.triangles[lane] as usize].opacity;
                    // The distance's last bits serve as the dice for whether a ray finds a cut-out's hole.
                    let dice = (distance.to_bits().wrapping_mul(0x9e37_79b9) >> 8) as f32 / (1 << 24) as f32;
                    if distance < length && dice < opacity {
                        length = found(part, packet, lane, distance);
                    }
                }
                length
            })
        })
    }
}

impl Mesh {
    fn new(scene: &Scene, instances: &[&Instance], origin: DVec3, is_sampled: impl Fn(usize) -> bool) -> Self {
        let mut triangles: Vec<[Vec3A; 3]> = Vec::new();
        let mut finishes = Vec::new();
        for instance in instances {
            let vertices = &scene.shapes[instance.shape].vertices;
            for indices in instance.indices(&scene.shapes) {
                let corners = indices.map(|index| &vertices[index as usize]);
                let finish = Finish::of(&scene.materials[instance.material], corners, &scene.images);
                triangles.push(corners.map(|vertex| (instance.position(vertex) - origin).as_vec3a()));
                finishes.push(if is_sampled(instance.material) {
                    Finish { emitted: Vec3::ZERO, ..finish }
                } else {
                    finish
                });
            }
        }
        let boxes: Vec<Aabb> = triangles.iter().copied().map(Aabb::of).collect();
        let mut packets = Vec::new();
        let tree = Bvh::new(&boxes, 4, |members| {
            packets.push(Packet::new(&triangles, members));
            packets.len() as u32 - 1
        });
        Self { tree, packets, finishes }
    }
}

impl Packet {
    fn new(triangles: &[[Vec3A; 3]], members: &[u32]) -> Self {
        let mut packet = Self::default();
        for (lane, &member) in members.iter().enumerate() {
            let [a, b, c] = triangles[member as usize];
            packet.triangles[lane] = member;
            for axis in 0..3 {
                packet.corner[axis][lane] = a[axis];
                packet.edges[0][axis][lane] = (b - a)[axis];
                packet.edges[1][axis][lane] = (c - a)[axis];
            }
        }
        packet
    }

    /// Möller and Trumbore's test. It returns a bit for each lane that is hit within `length`, and the distances.
    #[inline]
    fn intersect(&self, ray: Ray, length: f32) -> (u32, [f32; 4]) {
        type Lanes = [Vec4; 3];
        let splat = |vector: Vec3A| [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)];
        let cross =
            |a: Lanes, b: Lanes| [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
        let dot = |a: Lanes, b: Lanes| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let direction = splat(ray.direction);
        let from = splat(ray.from);
        let offset = [from[0] - self.corner[0], from[1] - self.corner[1], from[2] - self.corner[2]];
        let across_second = cross(direction, self.edges[1]);
        let across_first = cross(offset, self.edges[0]);
        let scale = dot(self.edges[0], across_second).recip();
        let u = dot(offset, across_second) * scale;
        let v = dot(direction, across_first) * scale;
        let distance = dot(self.edges[1], across_first) * scale;
        let least = Vec4::splat(-OVERLAP);
        let is_inside = u.cmpge(least) & v.cmpge(least) & (1.0 - u - v).cmpge(least);
        let is_in_reach = distance.cmpgt(Vec4::ZERO) & distance.cmplt(Vec4::splat(length));
        ((is_inside & is_in_reach).bitmask(), distance.to_array())
    }
}

fn transformed(bounds: Aabb, transform: Affine3A) -> Aabb {
    let centre = transform.transform_point3a(bounds.centre());
    let half_size = transform.matrix3.abs() * (bounds.max - bounds.min) / 2.0;
    Aabb { min: centre - half_size, max: centre + half_size }
}

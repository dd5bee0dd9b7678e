//! Builds shapes from simple solids. Textures are laid by position, so they run on across neighbouring solids.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use boomcam_scene::{Instance, Roles, Shape, Vertex};
use glam::{Affine3A, DAffine3, Vec2, Vec3, vec2, vec3};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    pub material: usize,
    /// The width of one repeat of the texture.
    pub tile_metres: f32,
    pub tint: Vec3,
    pub roles: Roles,
}

impl Paint {
    pub const fn of(material: usize) -> Self {
        Self { material, tile_metres: 1.0, tint: Vec3::ONE, roles: Roles::SOLID }
    }

    pub const fn tiled(self, tile_metres: f32) -> Self {
        Self { tile_metres, ..self }
    }

    pub fn tinted(self, tint: Vec3) -> Self {
        Self { tint: self.tint * tint, ..self }
    }

    pub const fn playing(self, roles: Roles) -> Self {
        Self { roles, ..self }
    }
}

/// The solids of one named thing, gathered into one shape for each material and set of roles.
pub(crate) struct Solids {
    name: &'static str,
    shapes: BTreeMap<(usize, Roles), Shape>,
    placement: Affine3A,
}

impl Solids {
    pub fn named(name: &'static str) -> Self {
        Self { name, shapes: BTreeMap::new(), placement: Affine3A::IDENTITY }
    }

    /// Adds the shapes to a scene's, and returns an instance of each where it was built.
    pub fn finish(self, shapes: &mut Vec<Shape>) -> Vec<Instance> {
        let mut instances = Vec::new();
        for ((material, roles), shape) in self.shapes {
            let name = self.name.into();
            instances.push(Instance {
                name,
                shape: shapes.len(),
                transform: DAffine3::IDENTITY,
                material,
                roles,
                node: None,
                first_light: 0,
            });
            shapes.push(shape);
        }
        instances
    }

    /// Runs `build` with its zero at `at`, turned left by `yaw_degrees`.
    pub fn placed(&mut self, at: Vec3, yaw_degrees: f32, build: impl FnOnce(&mut Self)) {
        let outer = self.placement;
        self.placement = outer * Affine3A::from_translation(at) * Affine3A::from_rotation_y(yaw_degrees.to_radians());
        build(self);
        self.placement = outer;
    }

    /// Adds triangles over vertices that are given in the present placement.
    pub fn triangles(
        &mut self,
        paint: Paint,
        vertices: impl IntoIterator<Item = Vertex>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) {
        let shape = self.shapes.entry((paint.material, paint.roles)).or_default();
        let first = shape.vertices.len() as u32;
        shape.vertices.extend(vertices.into_iter().map(|vertex| Vertex {
            position: self.placement.transform_point3(vertex.position),
            normal: self.placement.transform_vector3(vertex.normal),
            ..vertex
        }));
        shape.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner)));
    }

    /// A flat, convex face. Its corners run counter-clockwise as seen from the front.
    pub fn polygon(&mut self, paint: Paint, corners: &[Vec3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let across = Vec3::Y.cross(normal).try_normalize().unwrap_or(Vec3::X);
        let down = across.cross(normal);
        let vertex = |&corner: &Vec3| {
            Vertex::new(
                corner,
                normal,
                vec2(corner.dot(across), corner.dot(down)) / paint.tile_metres,
                paint.tint.extend(1.0),
            )
        };
        self.triangles(paint, corners.iter().map(vertex), (2..corners.len() as u32).map(|last| [0, last - 1, last]));
    }

    /// A face that looks up, between two corners given as (x, z).
    pub fn floor(&mut self, paint: Paint, min: Vec2, max: Vec2, y: f32) {
        self.polygon(
            paint,
            &[vec3(min.x, y, min.y), vec3(min.x, y, max.y), vec3(max.x, y, max.y), vec3(max.x, y, min.y)],
        );
    }

    /// A convex outline in (x, y), counter-clockwise, pushed out from `back` to `front` along Z.
    pub fn prism(&mut self, paint: Paint, outline: &[Vec2], back: f32, front: f32) {
        self.polygon(paint, &outline.iter().map(|point| point.extend(front)).collect::<Vec<Vec3>>());
        self.polygon(paint, &outline.iter().rev().map(|point| point.extend(back)).collect::<Vec<Vec3>>());
        for (from, to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            self.polygon(paint, &[from.extend(back), to.extend(back), to.extend(front), from.extend(front)]);
        }
    }

    pub fn block(&mut self, paint: Paint, min: Vec3, max: Vec3) {
        self.prism(paint, &[min.truncate(), vec2(max.x, min.y), max.truncate(), vec2(min.x, max.y)], min.z, max.z);
    }

    /// A square block that stands on `base`.
    pub fn post(&mut self, paint: Paint, base: Vec3, width: f32, height: f32) {
        let half = vec3(width / 2.0, 0.0, width / 2.0);
        self.block(paint, base - half, base + half + Vec3::Y * height);
    }

    /// Turns a profile of (radius, height) pairs, bottom first, round the upright through `base`. It is shaded smooth.
    pub fn lathe(&mut self, paint: Paint, base: Vec3, profile: &[(f32, f32)], sides: u32) {
        self.stretched_lathe(paint, base, Vec3::ONE, profile, sides);
    }

    pub fn ellipsoid(&mut self, paint: Paint, centre: Vec3, radii: Vec3, sides: u32) {
        let rings = sides / 2 + 1;
        let ring = |index: u32| (PI * index as f32 / rings as f32).sin_cos();
        let profile: Vec<(f32, f32)> =
            (0..=rings).map(ring).map(|(sin, cos)| (if sin < 1e-3 { 0.0 } else { sin }, -cos)).collect();
        self.stretched_lathe(paint, centre, radii, &profile, sides);
    }

    fn stretched_lathe(&mut self, paint: Paint, base: Vec3, scale: Vec3, profile: &[(f32, f32)], sides: u32) {
        let widest = profile.iter().map(|&(radius, _)| radius * scale.x).fold(0.0, f32::max);
        let repeats = (TAU * widest / paint.tile_metres).ceil();
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut triangles: Vec<[u32; 3]> = Vec::new();
        for (ring, &(radius, height)) in profile.iter().enumerate() {
            let along =
                Vec2::from(profile[(ring + 1).min(profile.len() - 1)]) - Vec2::from(profile[ring.saturating_sub(1)]);
            for side in 0..=sides {
                let share = side as f32 / sides as f32;
                let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
                let position = base + scale * vec3(radius * sin, height, radius * cos);
                let normal = (vec3(along.y * sin, -along.x, along.y * cos) / scale).normalize();
                let uv = vec2(share * repeats, -position.y / paint.tile_metres);
                let here = vertices.len() as u32;
                vertices.push(Vertex::new(position, normal, uv, paint.tint.extend(1.0)));
                if ring > 0 && side > 0 {
                    let below = here - sides - 1;
                    triangles.extend((radius > 0.0).then_some([below - 1, here, here - 1]));
                    triangles.extend((profile[ring - 1].0 > 0.0).then_some([below - 1, below, here]));
                }
            }
        }
        self.triangles(paint, vertices, triangles);
    }
}

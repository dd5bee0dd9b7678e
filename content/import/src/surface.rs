//! A file's triangles as they were read, and how they become a shape.

use boomcam_scene::{Bounds, Shape, Vertex};
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3, Vec4};

/// Triangles in a file's own coordinates. Each attribute is either empty or as long as `positions`.
#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub positions: Vec<DVec3>,
    pub normals: Vec<Vec3>,
    /// As glTF has them, with the handedness last.
    pub tangents: Vec<Vec4>,
    pub uvs: Vec<Vec2>,
    pub second_uvs: Vec<Vec2>,
    pub colors: Vec<Vec4>,
    pub triangles: Vec<[u32; 3]>,
    /// How many triangles have been dropped from it for having no area.
    pub dropped: usize,
}

impl Surface {
    pub fn vertex(&self, index: usize, position: Vec3, normal: Vec3) -> Vertex {
        let uv = |set: &[Vec2]| set.get(index).copied().filter(|uv| uv.is_finite()).unwrap_or_default();
        let color = self.colors.get(index).copied().unwrap_or(Vec4::ONE);
        Vertex { second_uv: uv(&self.second_uvs), ..Vertex::new(position, normal, uv(&self.uvs), color) }
    }

    /// Adds a convex polygon that has only positions.
    pub fn add_fan(&mut self, corners: Vec<DVec3>) {
        let first = self.positions.len() as u32;
        self.triangles.extend((2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]));
        self.positions.extend(corners);
    }

    /// Drops the triangles that have no area. Returns how many.
    pub fn drop_degenerate(&mut self) -> usize {
        let before = self.triangles.len();
        self.triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.positions[corner as usize]);
            (b - a).cross(c - a) != DVec3::ZERO
        });
        before - self.triangles.len()
    }

    /// Applies a transform of its own to each vertex.
    pub fn deform(&mut self, transforms: &[DAffine3]) {
        for (position, transform) in self.positions.iter_mut().zip(transforms) {
            *position = transform.transform_point3(*position);
        }
        for (normal, transform) in self.normals.iter_mut().zip(transforms) {
            *normal = (transform.matrix3.inverse().transpose() * normal.as_dvec3()).normalize_or_zero().as_vec3();
        }
        for (tangent, &transform) in self.tangents.iter_mut().zip(transforms) {
            *tangent = transformed_tangent(*tangent, transform);
        }
        for triangle in
            self.triangles.iter_mut().filter(|[corner, ..]| transforms[*corner as usize].matrix3.determinant() < 0.0)
        {
            triangle.swap(1, 2);
        }
    }

    /// Applies `transform` to the vertices in f64, and only then rounds them to f32, about an origin near them.
    pub fn bake(&self, transform: DAffine3) -> BakedSurface {
        let positions: Vec<DVec3> = self.positions.iter().map(|&point| transform.transform_point3(point)).collect();
        let mut triangles = self.triangles.clone();
        triangles.retain(|triangle| triangle.iter().all(|&corner| positions[corner as usize].is_finite()));
        let mut dropped = Dropped { not_finite: self.triangles.len() - triangles.len(), flat: self.dropped };
        // A node that is scaled to nothing is a common way of hiding it.
        if transform.matrix3 == DMat3::ZERO {
            dropped.flat += triangles.len();
            triangles.clear();
        }
        if transform.matrix3.determinant() < 0.0 {
            for triangle in &mut triangles {
                triangle.swap(1, 2);
            }
        }
        let bounds = Bounds::of(triangles.iter().flatten().map(|&corner| positions[corner as usize]));
        let origin = bounds.local_origin();
        let normal_transform = transform.matrix3.inverse().transpose();
        let vertex = |index: usize| {
            let normal = self.normals.get(index).map_or(DVec3::ZERO, |normal| normal_transform * normal.as_dvec3());
            let position = Some((positions[index] - origin).as_vec3()).filter(|point| point.is_finite());
            let tangent =
                self.tangents.get(index).map_or(Vec4::ZERO, |&tangent| transformed_tangent(tangent, transform));
            self.vertex(index, position.unwrap_or_default(), normal.normalize_or_zero().as_vec3()).with_tangent(tangent)
        };
        let mut vertices: Vec<Vertex> = (0..positions.len()).map(vertex).collect();
        shade_flat_where_normals_lack(&mut vertices, &mut triangles);
        BakedSurface { shape: Shape { vertices, triangles }, origin, bounds, dropped }
    }
}

/// A mirror changes the handedness.
fn transformed_tangent(tangent: Vec4, transform: DAffine3) -> Vec4 {
    let direction = transform.transform_vector3(tangent.truncate().as_dvec3()).normalize_or_zero();
    direction.as_vec3().extend(tangent.w * transform.matrix3.determinant().signum() as f32)
}

/// A surface with a transform applied to its vertices.
pub(crate) struct BakedSurface {
    pub shape: Shape,
    /// Where the shape's zero is.
    pub origin: DVec3,
    /// Round the transformed triangles, before the origin is subtracted.
    pub bounds: Bounds,
    pub dropped: Dropped,
}

/// How many triangles were left out, by cause.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dropped {
    /// For a corner that is not a finite number.
    pub not_finite: usize,
    /// For having no area.
    pub flat: usize,
}

/// Gives a corner with no normal its face's. A vertex that another face has claimed is copied.
fn shade_flat_where_normals_lack(vertices: &mut Vec<Vertex>, triangles: &mut [[u32; 3]]) {
    let lacks_normal: Vec<bool> = vertices.iter().map(|vertex| vertex.normal == Vec3::ZERO).collect();
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| vertices[corner as usize].position);
        for corner in triangle.iter_mut().filter(|corner| lacks_normal[**corner as usize]) {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            let vertex = &mut vertices[*corner as usize];
            if vertex.normal == Vec3::ZERO {
                vertex.normal = normal;
            } else if !vertex.normal.abs_diff_eq(normal, 1e-4) {
                let copy = Vertex { normal, ..*vertex };
                *corner = vertices.len() as u32;
                vertices.push(copy);
            }
        }
    }
}

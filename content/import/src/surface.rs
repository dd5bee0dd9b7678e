//! Turns a file's triangles into a mesh of the static world.

use std::collections::HashMap;
use std::sync::Arc;

use boomcam_scene::{Bounds, Mesh, Roles, Scene, Vertex};
use glam::{DAffine3, DMat3, DVec3, Vec2, Vec3, Vec4};

use crate::error::Result;
use crate::limits;

/// Copies of a smaller surface are better merged than drawn one by one.
const LEAST_SHARED_TRIANGLES: usize = 512;

/// Triangles in a file's own coordinates. Each attribute is either empty or as long as `positions`.
#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub positions: Vec<DVec3>,
    pub normals: Vec<Vec3>,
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
}

/// One use of a surface.
pub(crate) struct Placement<'a> {
    pub name: &'a str,
    pub world_from_surface: DAffine3,
    pub material: usize,
    pub roles: Roles,
}

/// A surface, transformed.
#[derive(Clone)]
struct Shape {
    origin: DVec3,
    vertices: Arc<Vec<Vertex>>,
    triangles: Arc<Vec<[u32; 3]>>,
    bounds: Bounds,
    not_finite: usize,
    flat: usize,
}

impl Shape {
    fn new(surface: &Surface, transform: DAffine3) -> Self {
        let positions: Vec<DVec3> = surface.positions.iter().map(|&point| transform.transform_point3(point)).collect();
        let mut triangles = surface.triangles.clone();
        triangles.retain(|triangle| triangle.iter().all(|&corner| positions[corner as usize].is_finite()));
        let not_finite = surface.triangles.len() - triangles.len();
        // A node that is scaled to nothing is a common way of hiding it.
        let vanished = if transform.matrix3 == DMat3::ZERO { std::mem::take(&mut triangles).len() } else { 0 };
        if transform.matrix3.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let bounds = Bounds::of(triangles.iter().flatten().map(|&corner| positions[corner as usize]));
        let origin = bounds.local_origin();
        let normal_transform = transform.matrix3.inverse().transpose();
        let vertex = |index: usize| {
            let normal = surface.normals.get(index).map_or(DVec3::ZERO, |normal| normal_transform * normal.as_dvec3());
            let position = Some((positions[index] - origin).as_vec3()).filter(|point| point.is_finite());
            surface.vertex(index, position.unwrap_or_default(), normal.normalize_or_zero().as_vec3())
        };
        let mut vertices: Vec<Vertex> = (0..positions.len()).map(vertex).collect();
        shade_flat_where_normals_lack(&mut vertices, &mut triangles);
        let (vertices, triangles) = (Arc::new(vertices), Arc::new(triangles));
        Self { origin, vertices, triangles, bounds, not_finite, flat: surface.dropped + vanished }
    }
}

/// Gathers a level's meshes.
#[derive(Default)]
pub(crate) struct Meshes {
    pub list: Vec<Mesh>,
    /// By the surface's name, and the bits of its turn and scale.
    shared: HashMap<([usize; 2], [u64; 9]), Shape>,
    not_finite: usize,
    flat: usize,
}

impl Meshes {
    pub fn add(&mut self, surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        self.push(Shape::new(surface, placement.world_from_surface), DVec3::ZERO, placement)
    }

    /// For a surface that is placed more than once, which `name` stands for. Copies that differ only in position are
    /// stored once.
    pub fn add_copy(&mut self, name: [usize; 2], surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        let DAffine3 { matrix3, translation } = placement.world_from_surface;
        if surface.triangles.len() < LEAST_SHARED_TRIANGLES || !translation.is_finite() {
            return self.add(surface, placement);
        }
        // Adding 0 makes -0 plain 0.
        let key = (name, matrix3.to_cols_array().map(|number| (number + 0.0).to_bits()));
        let shape = self.shared.entry(key).or_insert_with(|| Shape::new(surface, DAffine3::from_mat3(matrix3))).clone();
        self.push(shape, translation, placement)
    }

    fn push(&mut self, shape: Shape, shift: DVec3, placement: &Placement<'_>) -> Result<()> {
        let Shape { origin, vertices, triangles, bounds, not_finite, flat } = shape;
        let &Placement { name, material, roles, .. } = placement;
        self.not_finite += not_finite;
        self.flat += if roles.drawn { flat } else { 0 };
        if !triangles.is_empty() {
            limits::check_reach(Bounds { min: bounds.min + shift, max: bounds.max + shift })
                .map_err(|fault| fault.within(format_args!("node \"{name}\"")))?;
            self.list.push(Mesh { name: name.into(), origin: origin + shift, vertices, triangles, material, roles });
        }
        Ok(())
    }

    pub fn finish(self, scene: &mut Scene) {
        (scene.meshes, scene.flat_triangles) = (self.list, self.flat);
        for (count, cause) in [(self.not_finite, "a corner that is not a finite number"), (self.flat, "having no area")]
        {
            scene.warnings.extend((count > 0).then(|| format!("triangles dropped for {cause}: {count}")));
        }
    }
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

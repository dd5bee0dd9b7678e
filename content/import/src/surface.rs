//! Turns a file's triangles into a mesh of the static world.

use boomcam_scene::{Bounds, Mesh, Roles, Scene, Vertex};
use glam::{DAffine3, DVec3, Vec2, Vec3, Vec4};

use crate::error::Result;
use crate::limits;

/// Triangles in a file's own coordinates. Each attribute is either empty or as long as `positions`.
#[derive(Debug, Default)]
pub(crate) struct Surface {
    pub positions: Vec<DVec3>,
    pub normals: Vec<Vec3>,
    pub uvs: Vec<Vec2>,
    pub colors: Vec<Vec4>,
    pub triangles: Vec<[u32; 3]>,
}

/// One use of a surface.
pub(crate) struct Placement<'a> {
    pub name: &'a str,
    pub world_from_surface: DAffine3,
    pub material: usize,
    pub roles: Roles,
}

/// Gathers a level's meshes.
#[derive(Default)]
pub(crate) struct Meshes {
    meshes: Vec<Mesh>,
    dropped: usize,
}

impl Meshes {
    pub fn add(&mut self, surface: &Surface, placement: &Placement<'_>) -> Result<()> {
        let transform = placement.world_from_surface;
        let positions: Vec<DVec3> = surface.positions.iter().map(|&point| transform.transform_point3(point)).collect();
        let mirrored = transform.matrix3.determinant() < 0.0;
        let mut triangles = surface.triangles.clone();
        triangles.retain(|triangle| triangle.iter().all(|&corner| positions[corner as usize].is_finite()));
        self.dropped += surface.triangles.len() - triangles.len();
        if triangles.is_empty() {
            return Ok(());
        }
        if mirrored {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        let bounds = Bounds::of(triangles.iter().flatten().map(|&corner| positions[corner as usize]));
        limits::check_reach(bounds).map_err(|fault| fault.within(format_args!("node \"{}\"", placement.name)))?;

        let origin = bounds.local_origin();
        let normal_transform = transform.matrix3.inverse().transpose();
        let vertex = |index: usize| {
            let normal = surface.normals.get(index).map_or(DVec3::ZERO, |normal| normal_transform * normal.as_dvec3());
            Vertex::new(
                Some((positions[index] - origin).as_vec3()).filter(|point| point.is_finite()).unwrap_or_default(),
                normal.normalize_or_zero().as_vec3(),
                surface.uvs.get(index).copied().filter(|uv| uv.is_finite()).unwrap_or_default(),
                surface.colors.get(index).copied().unwrap_or(Vec4::ONE),
            )
        };
        let mut vertices: Vec<Vertex> = (0..positions.len()).map(vertex).collect();
        shade_flat_where_normals_lack(&mut vertices, &mut triangles);
        let (name, material, roles) = (placement.name.to_owned(), placement.material, placement.roles);
        self.meshes.push(Mesh { name, origin, vertices, triangles, material, roles });
        Ok(())
    }

    pub fn finish(self, scene: &mut Scene) {
        scene.meshes = self.meshes;
        if self.dropped > 0 {
            scene
                .warnings
                .push(format!("triangles dropped for a corner that is not a finite number: {}", self.dropped));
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

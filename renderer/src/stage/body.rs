//! The avatar, skinned on the CPU. A body is a few thousand vertices, and this way every mesh pass draws it as it is.

use boomcam_scene::{Avatar, BodyDraw, Bounds, Skin, Vertex};
use glam::{DVec3, Vec3};

use super::{Chunk, Page};
use crate::{Gpu, kit};

pub(crate) struct Body {
    vertices: Vec<(Vertex, Skin)>,
    indices: wgpu::Buffer,
    /// Each part's triangles, and whether it belongs to the head.
    pub parts: Vec<(Chunk, bool)>,
}

impl Body {
    pub fn new(gpu: &Gpu, avatar: &Avatar, first_material: usize) -> Self {
        let (mut vertices, mut indices, mut parts): (Vec<(Vertex, Skin)>, Vec<u32>, _) =
            (Vec::new(), Vec::new(), Vec::new());
        for part in &avatar.parts {
            let first_index = indices.len() as u32;
            indices.extend(part.mesh.triangles.as_flattened());
            let chunk = Chunk {
                page: 0,
                indices: first_index..indices.len() as u32,
                base_vertex: vertices.len() as i32,
                material: first_material + part.mesh.material,
                casts_shadow: true,
                bounds: Bounds::EMPTY,
                walls: 0..0,
            };
            parts.push((chunk, part.is_head));
            vertices.extend(part.mesh.vertices.iter().copied().zip(part.skin.iter().copied()));
        }
        Self { vertices, indices: kit::buffer(gpu, "body indices", wgpu::BufferUsages::INDEX, &indices), parts }
    }

    /// A page of the body in this pose, and each part's bounds about the model's zero.
    pub fn pose(&self, gpu: &Gpu, draw: &BodyDraw) -> (Page, Vec<Bounds>) {
        let posed = |&(vertex, skin): &(Vertex, Skin)| {
            let transform = skin.blend(&draw.joints);
            Vertex {
                position: transform.transform_point3(vertex.position),
                normal: transform.transform_vector3(vertex.normal),
                ..vertex
            }
        };
        let vertices: Vec<Vertex> = self.vertices.iter().map(posed).collect();
        let page = Page {
            vertices: kit::buffer(gpu, "body", wgpu::BufferUsages::VERTEX, &vertices),
            indices: self.indices.clone(),
            index_format: wgpu::IndexFormat::Uint32,
        };
        let starts: Vec<usize> =
            self.parts.iter().map(|(chunk, _)| chunk.base_vertex as usize).chain([vertices.len()]).collect();
        let bounds =
            |ends: &[usize]| Bounds::of(vertices[ends[0]..ends[1]].iter().map(|vertex| vertex.position.as_dvec3()));
        (page, starts.windows(2).map(bounds).collect())
    }

    /// Where each vertex is in this pose, relative to `lens`.
    pub fn positions(&self, draw: &BodyDraw, lens: DVec3) -> Vec<Vec3> {
        let place = |(vertex, skin): &(Vertex, Skin)| {
            let posed = skin.blend(&draw.joints).transform_point3(vertex.position);
            (draw.world_from_model.transform_point3(posed.as_dvec3()) - lens).as_vec3()
        };
        self.vertices.iter().map(place).collect()
    }
}

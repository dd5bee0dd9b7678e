//! The avatar, skinned on the CPU. A body is a few thousand vertices, and this way every mesh pass draws it as it is.

use std::ops::Range;

use boomcam_scene::{Avatar, BodyDraw, Bounds, Skin, Vertex};
use glam::{DAffine3, DVec3, Vec3};

use super::{Batch, Chunk, Page};
use crate::{Gpu, kit};

pub(crate) struct SkinnedBody {
    vertices: Vec<Vertex>,
    /// One for each vertex.
    skins: Vec<Skin>,
    indices: wgpu::Buffer,
    parts: Vec<Part>,
}

struct Part {
    vertices: Range<usize>,
    indices: Range<u32>,
    material: usize,
    is_head: bool,
}

/// The body in one pose.
pub(crate) struct PosedBody {
    pub page: Page,
    pub parts: Vec<PosedPart>,
}

pub(crate) struct PosedPart {
    pub batch: Batch,
    pub is_head: bool,
}

impl SkinnedBody {
    /// `first_material` is where the avatar's materials start among the stage's.
    pub fn new(gpu: &Gpu, avatar: &Avatar, first_material: usize) -> Self {
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut indices: Vec<u32> = Vec::new();
        let mut parts = Vec::new();
        for part in &avatar.parts {
            let first_vertex = vertices.len();
            let first_index = indices.len() as u32;
            vertices.extend(&part.shape.vertices);
            indices.extend(part.shape.triangles.as_flattened());
            parts.push(Part {
                vertices: first_vertex..vertices.len(),
                indices: first_index..indices.len() as u32,
                material: first_material + part.material,
                is_head: part.is_head,
            });
        }
        let skins = avatar.parts.iter().flat_map(|part| part.skin.iter().copied()).collect();
        Self { vertices, skins, indices: kit::buffer(gpu, "body indices", wgpu::BufferUsages::INDEX, &indices), parts }
    }

    /// `page` is the number by which the chunks will refer to the new page.
    pub fn pose(&self, gpu: &Gpu, draw: &BodyDraw, page: usize) -> PosedBody {
        let pose_vertex = |(vertex, skin): (&Vertex, &Skin)| {
            let transform = skin.blend(&draw.joints);
            Vertex {
                position: transform.transform_point3(vertex.position),
                normal: transform.transform_vector3(vertex.normal),
                ..*vertex
            }
        };
        let vertices: Vec<Vertex> = self.vertices.iter().zip(&self.skins).map(pose_vertex).collect();
        let pose_part = |part: &Part| {
            let chunk = Chunk {
                page,
                indices: part.indices.clone(),
                base_vertex: part.vertices.start as i32,
                bounds: Bounds::of(vertices[part.vertices.clone()].iter().map(|vertex| vertex.position.as_dvec3())),
                occluders: 0..0,
            };
            let batch = Batch {
                chunks: [chunk].into(),
                transform: DAffine3::IDENTITY,
                material: part.material,
                casts_shadow: true,
                first_light: 0,
            };
            PosedPart { batch, is_head: part.is_head }
        };
        PosedBody {
            page: Page {
                vertices: kit::buffer(gpu, "body", wgpu::BufferUsages::VERTEX, &vertices),
                indices: self.indices.clone(),
                index_format: wgpu::IndexFormat::Uint32,
            },
            parts: self.parts.iter().map(pose_part).collect(),
        }
    }

    /// Where each vertex is in this pose, relative to `lens`.
    pub fn positions(&self, draw: &BodyDraw, lens: DVec3) -> Vec<Vec3> {
        let place = |(vertex, skin): (&Vertex, &Skin)| {
            let posed = skin.blend(&draw.joints).transform_point3(vertex.position);
            (draw.world_from_model.transform_point3(posed.as_dvec3()) - lens).as_vec3()
        };
        self.vertices.iter().zip(&self.skins).map(place).collect()
    }
}

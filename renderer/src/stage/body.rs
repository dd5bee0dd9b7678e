//! The avatar in its bind pose. The skinning pass poses a copy of it for each body in a frame.

use std::collections::BTreeMap;
use std::ops::Range;

use boomcam_scene::{Avatar, BodyPart, Bounds, Skin, Vertex};
use bytemuck::{Pod, Zeroable};
use glam::Affine3A;
use wgpu::BufferUsages;

use super::Chunk;
use crate::{Gpu, kit};

/// `Skin` in `skinning.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct SkinData {
    joints: [u32; 4],
    weights: [f32; 4],
}

pub(crate) struct SkinnedBody {
    pub vertices: Vec<Vertex>,
    /// The same on the GPU.
    pub bind_pose: wgpu::Buffer,
    /// One [`SkinData`] for each vertex.
    pub skins: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub parts: Vec<SkinnedPart>,
}

pub(crate) struct SkinnedPart {
    /// An index into the stage's materials.
    pub material: usize,
    pub is_head: bool,
    base_vertex: i32,
    indices: Range<u32>,
    /// For each joint, the box in the bind pose round the vertices that it moves.
    boxes: BTreeMap<u16, Bounds>,
}

impl SkinnedBody {
    /// `first_material` is where the avatar's materials start among the stage's.
    pub fn new(gpu: &Gpu, avatar: &Avatar, first_material: usize) -> Self {
        let mut vertices: Vec<Vertex> = Vec::new();
        let mut indices: Vec<u32> = Vec::new();
        let mut parts = Vec::new();
        for part in &avatar.parts {
            let first_index = indices.len() as u32;
            indices.extend(part.shape.triangles.as_flattened());
            parts.push(SkinnedPart {
                material: first_material + part.material,
                is_head: part.is_head,
                base_vertex: vertices.len() as i32,
                indices: first_index..indices.len() as u32,
                boxes: boxes_by_joint(part),
            });
            vertices.extend(&part.shape.vertices);
        }
        let skin_data = |Skin(pairs): &Skin| SkinData {
            joints: pairs.map(|(joint, _)| joint.into()),
            weights: pairs.map(|(_, weight)| weight),
        };
        let skins: Vec<SkinData> = avatar.parts.iter().flat_map(|part| &part.skin).map(skin_data).collect();
        Self {
            bind_pose: kit::buffer(gpu, "bind pose", BufferUsages::STORAGE, &vertices),
            skins: kit::buffer(gpu, "skins", BufferUsages::STORAGE, &skins),
            indices: kit::buffer(gpu, "body indices", BufferUsages::INDEX, &indices),
            vertices,
            parts,
        }
    }
}

impl SkinnedPart {
    /// The part in a pose, whose vertices are in `page`. A vertex is a weighted mean of where its joints take it, so it
    /// stays within the box round those joints' boxes.
    pub fn chunk(&self, page: usize, joints: &[Affine3A]) -> Chunk {
        let posed =
            self.boxes.iter().map(|(&joint, bounds)| bounds.transformed(joints[usize::from(joint)].as_daffine3()));
        Chunk {
            page,
            indices: self.indices.clone(),
            base_vertex: self.base_vertex,
            bounds: posed.fold(Bounds::EMPTY, Bounds::union),
            occluders: 0..0,
        }
    }
}

fn boxes_by_joint(part: &BodyPart) -> BTreeMap<u16, Bounds> {
    let mut boxes: BTreeMap<u16, Bounds> = BTreeMap::new();
    for (vertex, Skin(pairs)) in part.shape.vertices.iter().zip(&part.skin) {
        for &(joint, _) in pairs.iter().filter(|(_, weight)| *weight > 0.0) {
            let bounds = boxes.entry(joint).or_insert(Bounds::EMPTY);
            *bounds = bounds.union(Bounds::of([vertex.position.as_dvec3()]));
        }
    }
    boxes
}

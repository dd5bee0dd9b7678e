//! Shapes on the GPU, split into compact parts that can be culled.
//!
//! A *mesh* is one shape, or several that have been merged. It is split into *clusters*, each of which has its own
//! vertices and its own levels of detail. A level is split again into *chunks*, which are the triangles of one draw call.
//! A *page* is one vertex buffer and one index buffer, which hold many clusters.

use std::mem::take;
use std::ops::Range;

use boomcam_scene::{Bounds, Shape, Vertex};
use glam::Vec3;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::halving::split;
use super::simplify::{Simplified, coarser_levels};
use crate::{Gpu, kit};

/// At most 21,845, so that a cluster's vertices can be indexed in 16 bits.
const CLUSTER_TRIANGLES: usize = 8192;
/// Blended surfaces are sorted chunk by chunk, so their clusters are this small on any adapter.
const BLENDED_CLUSTER_TRIANGLES: usize = 512;
/// Keeps a buffer, and the copy of it that is on its way to the GPU, small.
const PAGE_VERTICES: usize = 1 << 18;
/// This many clusters are prepared at once, on all cores, before they are written.
const CLUSTERS_AT_ONCE: usize = 32;
/// The most triangles of a chunk that the occlusion culler may hide things behind.
const MOST_OCCLUDERS: usize = 32;
/// The least area of such a triangle, in square metres.
const LEAST_OCCLUDER_AREA: f32 = 1.0;

#[derive(Clone)]
pub(crate) struct Page {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_format: wgpu::IndexFormat,
}

#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub page: usize,
    pub indices: Range<u32>,
    pub base_vertex: i32,
    /// In the shape's coordinates.
    pub bounds: Bounds,
    /// Its largest triangles, as indices into [`Geometry::occluders`].
    pub occluders: Range<usize>,
}

pub(crate) struct DetailLevel {
    /// How far it strays from the full surface, in the shape's units.
    pub error: f32,
    pub triangles: usize,
    pub chunks: Vec<Chunk>,
}

pub(crate) struct Cluster {
    /// In the shape's coordinates.
    pub bounds: Bounds,
    /// The full surface, and then ever coarser ones.
    pub levels: Vec<DetailLevel>,
}

#[derive(Default)]
pub(crate) struct Geometry {
    pub meshes: Vec<Vec<Cluster>>,
    pub pages: Vec<Page>,
    /// The triangles that are large enough to hide things, each in its shape's coordinates.
    pub occluders: Vec<[Vec3; 3]>,
}

/// How some shapes are to be written.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct MeshOptions {
    pub is_blended: bool,
    /// Winds each triangle the other way, for the instances that are mirrored.
    pub is_mirrored: bool,
    pub has_coarser_levels: bool,
}

/// One triangle of the shapes that are being split.
#[derive(Clone, Copy)]
struct TriangleRef {
    centre: Vec3,
    shape: u32,
    triangle: u32,
}

/// A cluster that is ready to be written.
struct Prepared {
    vertices: Vec<Vertex>,
    levels: Vec<Simplified>,
}

pub(super) struct GeometryWriter<'a> {
    gpu: &'a Gpu,
    written: Geometry,
    /// The page that is being filled.
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
}

impl<'a> GeometryWriter<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, written: Geometry::default(), vertices: Vec::new(), indices: Vec::new() }
    }

    /// Merges shapes that are in the same coordinates into one mesh, and returns its index. `scale` is about how much
    /// the instances enlarge it.
    pub fn add(&mut self, shapes: &[&Shape], options: MeshOptions, scale: f32) -> usize {
        let mut triangles: Vec<TriangleRef> = Vec::new();
        for (shape_index, shape) in (0..).zip(shapes) {
            for (triangle, corners) in (0..).zip(&shape.triangles) {
                triangles.push(TriangleRef { centre: centre(&shape.vertices, corners), shape: shape_index, triangle });
            }
        }
        let most = if options.is_blended { BLENDED_CLUSTER_TRIANGLES } else { CLUSTER_TRIANGLES };
        let mut clusters = Vec::new();
        for parts in split(&mut triangles, most, |triangle| triangle.centre.as_dvec3()).chunks_mut(CLUSTERS_AT_ONCE) {
            let prepared: Vec<Prepared> = parts.par_iter_mut().map(|part| prepare(shapes, part, options)).collect();
            clusters.extend(prepared.iter().map(|cluster| self.write(cluster, scale)));
        }
        self.written.meshes.push(clusters);
        self.written.meshes.len() - 1
    }

    pub fn finish(mut self) -> Geometry {
        self.turn_page();
        self.written
    }

    fn write(&mut self, cluster: &Prepared, scale: f32) -> Cluster {
        if self.vertices.len().max(self.indices.len() / 8) >= PAGE_VERTICES {
            self.turn_page();
        }
        let vertices = &cluster.vertices;
        let mut levels = Vec::new();
        for Simplified { indices, error } in &cluster.levels {
            let corners: &[[u32; 3]] = indices.as_chunks().0;
            let mut order: Vec<(usize, Vec3)> = corners.iter().map(|each| centre(vertices, each)).enumerate().collect();
            let mut chunks = Vec::new();
            for part in split(&mut order, self.gpu.caps.chunk_triangles, |(_, centre)| centre.as_dvec3()) {
                part.sort_unstable_by_key(|&(triangle, _)| triangle);
                let triangles: Vec<[u32; 3]> = part.iter().map(|&(triangle, _)| corners[triangle]).collect();
                chunks.push(self.write_chunk(vertices, &triangles, scale));
            }
            levels.push(DetailLevel { error: *error, triangles: corners.len(), chunks });
        }
        self.vertices.extend(vertices);
        Cluster { bounds: Bounds::of(vertices.iter().map(|vertex| vertex.position.as_dvec3())), levels }
    }

    /// `vertices` are the ones that will be written next.
    fn write_chunk(&mut self, vertices: &[Vertex], triangles: &[[u32; 3]], scale: f32) -> Chunk {
        let first_index = self.indices.len();
        self.indices.extend(triangles.as_flattened().iter().map(|&corner| corner as u16));
        let faces = || triangles.iter().map(|corners| corners.map(|corner| vertices[corner as usize].position));
        Chunk {
            page: self.written.pages.len(),
            indices: first_index as u32..self.indices.len() as u32,
            base_vertex: self.vertices.len() as i32,
            bounds: Bounds::of(faces().flatten().map(Vec3::as_dvec3)),
            occluders: self.keep_occluders(faces(), scale),
        }
    }

    /// Keeps the largest triangles of a chunk.
    fn keep_occluders(&mut self, faces: impl Iterator<Item = [Vec3; 3]>, scale: f32) -> Range<usize> {
        let area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() / 2.0 * scale * scale;
        let mut large: Vec<[Vec3; 3]> = faces.filter(|face| area(face) >= LEAST_OCCLUDER_AREA).collect();
        large.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let occluders = &mut self.written.occluders;
        let first = occluders.len();
        occluders.extend(large.into_iter().take(MOST_OCCLUDERS));
        first..occluders.len()
    }

    fn turn_page(&mut self) {
        let vertices = kit::buffer(self.gpu, "vertices", wgpu::BufferUsages::VERTEX, &take(&mut self.vertices));
        let indices = kit::buffer(self.gpu, "indices", wgpu::BufferUsages::INDEX, &take(&mut self.indices));
        self.written.pages.push(Page { vertices, indices, index_format: wgpu::IndexFormat::Uint16 });
        self.gpu.flush_uploads();
    }
}

fn centre(vertices: &[Vertex], corners: &[u32; 3]) -> Vec3 {
    corners.iter().map(|&corner| vertices[corner as usize].position).sum::<Vec3>() / 3.0
}

/// Gives a cluster's triangles their own vertices, and their levels of detail.
fn prepare(shapes: &[&Shape], triangles: &mut [TriangleRef], options: MeshOptions) -> Prepared {
    // The file's own order is kind to the vertex cache, and decides ties in depth and blending.
    triangles.sort_unstable_by_key(|triangle| (triangle.shape, triangle.triangle));
    let mut vertices = Vec::new();
    let mut indices = Vec::with_capacity(3 * triangles.len());
    let mut index_in_cluster: FxHashMap<(u32, u32), u32> = FxHashMap::default();
    index_in_cluster.reserve(2 * triangles.len());
    for triangle in triangles {
        let shape = shapes[triangle.shape as usize];
        let [a, b, c] = shape.triangles[triangle.triangle as usize];
        for corner in if options.is_mirrored { [a, c, b] } else { [a, b, c] } {
            indices.push(*index_in_cluster.entry((triangle.shape, corner)).or_insert_with(|| {
                vertices.push(shape.vertices[corner as usize]);
                vertices.len() as u32 - 1
            }));
        }
    }
    let mut levels = if options.has_coarser_levels { coarser_levels(&vertices, &indices) } else { Vec::new() };
    levels.insert(0, Simplified { indices, error: 0.0 });
    Prepared { vertices, levels }
}

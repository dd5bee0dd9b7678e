//! Shapes on the GPU, split into compact chunks that can be culled.
//!
//! A *chunk* is the triangles of one draw call. A *page* is one vertex buffer and one index buffer, which hold many
//! chunks. Triangles are split at the median of their longest extent until each half is small enough for a chunk.

use std::collections::HashMap;
use std::mem::take;
use std::ops::Range;

use boomcam_scene::{Bounds, Shape, Vertex};
use glam::Vec3;

use crate::{Gpu, kit};

/// Keeps a buffer, and the copy of it that is on its way to the GPU, small.
const PAGE_VERTICES: usize = 1 << 18;
/// The most triangles of a chunk that the occlusion culler may hide things behind.
const MOST_OCCLUDERS: usize = 32;
/// The least area of such a triangle, in square metres.
const LEAST_OCCLUDER_AREA: f32 = 1.0;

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

pub(crate) struct Geometry {
    pub pages: Vec<Page>,
    /// The triangles that are large enough to hide things, each in its shape's coordinates.
    pub occluders: Vec<[Vec3; 3]>,
}

/// How some shapes are to be written.
#[derive(Clone, Copy)]
pub(super) struct ChunkOptions {
    /// At most 21,845, so that a chunk's vertices can be indexed in 16 bits.
    pub most_triangles: usize,
    /// Winds each triangle the other way, for the instances that are mirrored.
    pub is_mirrored: bool,
    /// About how much the instances enlarge the shapes.
    pub scale: f32,
}

/// One triangle of the shapes that are being split.
#[derive(Clone, Copy)]
struct TriangleRef {
    centre: Vec3,
    shape: u32,
    triangle: u32,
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
        let written = Geometry { pages: Vec::new(), occluders: Vec::new() };
        Self { gpu, written, vertices: Vec::new(), indices: Vec::new() }
    }

    /// Merges shapes that are in the same coordinates, and splits the whole into chunks.
    pub fn add(&mut self, shapes: &[&Shape], options: ChunkOptions) -> Vec<Chunk> {
        let mut triangles: Vec<TriangleRef> = Vec::new();
        for (shape_index, shape) in (0..).zip(shapes) {
            for (triangle, corners) in (0..).zip(&shape.triangles) {
                let sum: Vec3 = corners.iter().map(|&corner| shape.vertices[corner as usize].position).sum();
                triangles.push(TriangleRef { centre: sum / 3.0, shape: shape_index, triangle });
            }
        }
        let mut chunks = Vec::new();
        split(&mut triangles, options.most_triangles, &mut |part| chunks.push(self.write(shapes, part, options)));
        chunks
    }

    pub fn finish(mut self) -> Geometry {
        self.turn_page();
        self.written
    }

    fn write(&mut self, shapes: &[&Shape], triangles: &mut [TriangleRef], options: ChunkOptions) -> Chunk {
        if self.vertices.len().max(self.indices.len() / 8) >= PAGE_VERTICES {
            self.turn_page();
        }
        // The file's own order is kind to the vertex cache, and decides ties in depth and blending.
        triangles.sort_unstable_by_key(|triangle| (triangle.shape, triangle.triangle));
        let base_vertex = self.vertices.len();
        let first_index = self.indices.len();
        let mut index_in_chunk: HashMap<(u32, u32), u16> = HashMap::with_capacity(2 * triangles.len());
        for triangle in triangles {
            let shape = shapes[triangle.shape as usize];
            let [a, b, c] = shape.triangles[triangle.triangle as usize];
            for corner in if options.is_mirrored { [a, c, b] } else { [a, b, c] } {
                self.indices.push(*index_in_chunk.entry((triangle.shape, corner)).or_insert_with(|| {
                    self.vertices.push(shape.vertices[corner as usize]);
                    (self.vertices.len() - 1 - base_vertex) as u16
                }));
            }
        }
        Chunk {
            page: self.written.pages.len(),
            indices: first_index as u32..self.indices.len() as u32,
            base_vertex: base_vertex as i32,
            bounds: Bounds::of(self.vertices[base_vertex..].iter().map(|vertex| vertex.position.as_dvec3())),
            occluders: self.keep_occluders(base_vertex, first_index, options.scale),
        }
    }

    /// Keeps the largest triangles of the chunk that was just written.
    fn keep_occluders(&mut self, base_vertex: usize, first_index: usize, scale: f32) -> Range<usize> {
        let positions =
            |corners: &[u16; 3]| corners.map(|corner| self.vertices[base_vertex + usize::from(corner)].position);
        let area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() / 2.0 * scale * scale;
        let triangles = self.indices[first_index..].as_chunks().0.iter().map(positions);
        let mut large: Vec<[Vec3; 3]> = triangles.filter(|triangle| area(triangle) >= LEAST_OCCLUDER_AREA).collect();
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

/// Halves the triangles across their longest extent until each part has at most `most`.
fn split(triangles: &mut [TriangleRef], most: usize, emit: &mut impl FnMut(&mut [TriangleRef])) {
    if triangles.len() > most {
        let axis = Bounds::of(triangles.iter().map(|triangle| triangle.centre.as_dvec3())).size().max_position();
        let middle = triangles.len() / 2;
        triangles.select_nth_unstable_by(middle, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
        let (low, high) = triangles.split_at_mut(middle);
        split(low, most, emit);
        split(high, most, emit);
    } else if !triangles.is_empty() {
        emit(triangles);
    }
}

//! Meshes on the GPU: merged by material, then split into compact chunks that can be culled.

use std::collections::HashMap;
use std::ops::Range;

use boomcam_scene::{Bounds, Mesh, ShapeId, Vertex};
use glam::Vec3;

use crate::{Gpu, kit};

/// Few enough to cull finely and to index in 16 bits; enough that draws stay few.
const CHUNK_TRIANGLES: usize = 512;
/// Keeps a buffer, and the copy of it that is on its way to the GPU, small.
const PAGE_VERTICES: usize = 1 << 18;
/// The most triangles of a chunk that count as walls, and the least area of one, in square metres.
const MOST_WALLS: usize = 32;
const LEAST_WALL_AREA: f32 = 1.0;

pub(crate) struct Page {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub index_format: wgpu::IndexFormat,
}

/// Triangles that one call draws.
#[derive(Clone, Debug)]
pub(crate) struct Chunk {
    pub page: usize,
    pub indices: Range<u32>,
    pub base_vertex: i32,
    pub material: usize,
    pub casts_shadow: bool,
    /// About the meshes' origin.
    pub bounds: Bounds,
    /// Its largest triangles, among the stage's walls.
    pub walls: Range<usize>,
}

#[derive(Clone, Copy)]
struct Piece {
    centre: Vec3,
    mesh: u32,
    triangle: u32,
}

pub(super) struct PageWriter<'a> {
    gpu: &'a Gpu,
    pages: Vec<Page>,
    vertices: Vec<Vertex>,
    indices: Vec<u16>,
    walls: Vec<[Vec3; 3]>,
    /// The large meshes, so that their copies are written once.
    written: HashMap<ShapeId, Vec<Chunk>>,
}

impl<'a> PageWriter<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self {
            gpu,
            pages: Vec::new(),
            vertices: Vec::new(),
            indices: Vec::new(),
            walls: Vec::new(),
            written: HashMap::new(),
        }
    }

    /// Chunks meshes that share an origin, a material and their roles.
    pub fn add(&mut self, meshes: &[&Mesh], material: usize) -> Vec<Chunk> {
        // Merging a large mesh with others would only widen its chunks' boxes.
        let (large, small): (Vec<&Mesh>, Vec<&Mesh>) =
            meshes.iter().partition(|mesh| mesh.triangles.len() >= CHUNK_TRIANGLES);
        let mut chunks = Vec::new();
        for mesh in large {
            let own = self.written.remove(&mesh.shape()).unwrap_or_else(|| self.merge(&[mesh], material));
            let casts_shadow = mesh.roles.casts_shadow;
            chunks.extend(own.iter().map(|chunk| Chunk { material, casts_shadow, ..chunk.clone() }));
            self.written.insert(mesh.shape(), own);
        }
        chunks.extend(self.merge(&small, material));
        chunks
    }

    fn merge(&mut self, meshes: &[&Mesh], material: usize) -> Vec<Chunk> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (index, mesh) in (0..).zip(meshes) {
            let centre = |corners: &[u32; 3]| {
                corners.iter().map(|&corner| mesh.vertices[corner as usize].position).sum::<Vec3>() / 3.0
            };
            pieces.extend((0..).zip(mesh.triangles.iter()).map(|(triangle, corners)| Piece {
                centre: centre(corners),
                mesh: index,
                triangle,
            }));
        }
        let mut chunks = Vec::new();
        split(&mut pieces, &mut |pieces| chunks.push(self.write(meshes, pieces, material)));
        chunks
    }

    /// The pages and the walls.
    pub fn finish(mut self) -> (Vec<Page>, Vec<[Vec3; 3]>) {
        self.turn_page();
        (self.pages, self.walls)
    }

    fn write(&mut self, meshes: &[&Mesh], pieces: &mut [Piece], material: usize) -> Chunk {
        if self.vertices.len().max(self.indices.len() / 8) >= PAGE_VERTICES {
            self.turn_page();
        }
        // The file's own order is kind to the vertex cache, and decides ties in depth and blending.
        pieces.sort_unstable_by_key(|piece| (piece.mesh, piece.triangle));
        let (base_vertex, first_index) = (self.vertices.len(), self.indices.len());
        let mut local: HashMap<(u32, u32), u16> = HashMap::with_capacity(2 * pieces.len());
        for piece in pieces {
            let mesh = meshes[piece.mesh as usize];
            for corner in mesh.triangles[piece.triangle as usize] {
                self.indices.push(*local.entry((piece.mesh, corner)).or_insert_with(|| {
                    self.vertices.push(mesh.vertices[corner as usize]);
                    (self.vertices.len() - 1 - base_vertex) as u16
                }));
            }
        }
        Chunk {
            walls: self.keep_walls(base_vertex, first_index),
            page: self.pages.len(),
            indices: first_index as u32..self.indices.len() as u32,
            base_vertex: base_vertex as i32,
            material,
            casts_shadow: meshes[0].roles.casts_shadow,
            bounds: Bounds::of(self.vertices[base_vertex..].iter().map(|vertex| vertex.position.as_dvec3())),
        }
    }

    fn keep_walls(&mut self, base_vertex: usize, first_index: usize) -> Range<usize> {
        let place =
            |corners: &[u16; 3]| corners.map(|corner| self.vertices[base_vertex + usize::from(corner)].position);
        let area = |[a, b, c]: &[Vec3; 3]| (b - a).cross(c - a).length() / 2.0;
        let triangles = self.indices[first_index..].as_chunks().0.iter().map(place);
        let mut walls: Vec<[Vec3; 3]> = triangles.filter(|wall| area(wall) >= LEAST_WALL_AREA).collect();
        walls.sort_by(|a, b| area(b).total_cmp(&area(a)));
        let first = self.walls.len();
        self.walls.extend(walls.into_iter().take(MOST_WALLS));
        first..self.walls.len()
    }

    fn turn_page(&mut self) {
        self.pages.push(Page {
            index_format: wgpu::IndexFormat::Uint16,
            vertices: kit::buffer(
                self.gpu,
                "vertices",
                wgpu::BufferUsages::VERTEX,
                &std::mem::take(&mut self.vertices),
            ),
            indices: kit::buffer(self.gpu, "indices", wgpu::BufferUsages::INDEX, &std::mem::take(&mut self.indices)),
        });
        self.gpu.flush_uploads();
    }
}

/// Halves the pieces across their longest extent until each part is a chunk.
fn split(pieces: &mut [Piece], emit: &mut impl FnMut(&mut [Piece])) {
    if pieces.len() > CHUNK_TRIANGLES {
        let axis = Bounds::of(pieces.iter().map(|piece| piece.centre.as_dvec3())).size().max_position();
        let middle = pieces.len() / 2;
        pieces.select_nth_unstable_by(middle, |a, b| a.centre[axis].total_cmp(&b.centre[axis]));
        let (low, high) = pieces.split_at_mut(middle);
        split(low, emit);
        split(high, emit);
    } else if !pieces.is_empty() {
        emit(pieces);
    }
}

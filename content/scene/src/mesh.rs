//! Triangles.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{DVec3, Vec2, Vec3, Vec4};

use crate::Bounds;

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
    /// For a lightmap, or for textures that are mapped differently from the first.
    pub second_uv: Vec2,
    /// Linear RGBA, with 65535 as 1. It multiplies the base colour.
    pub color: [u16; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2, color: Vec4) -> Self {
        Self {
            position,
            normal,
            uv,
            second_uv: Vec2::ZERO,
            color: (color * f32::from(u16::MAX)).round().to_array().map(|c| c as u16),
        }
    }
}

/// The parts that a mesh plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roles {
    pub drawn: bool,
    pub casts_shadow: bool,
    pub stops_player: bool,
    pub stops_camera: bool,
}

impl Roles {
    pub const SOLID: Self = Self { drawn: true, casts_shadow: true, stops_player: true, stops_camera: true };
    /// Seen, and stops nothing.
    pub const SCENERY: Self = Self { stops_player: false, stops_camera: false, ..Self::SOLID };
    /// Stops both, and is not seen.
    pub const COLLISION_ONLY: Self = Self { drawn: false, casts_shadow: false, ..Self::SOLID };
}

/// Triangles of one material. Their fronts wind counter-clockwise.
#[derive(Clone, Debug)]
pub struct Mesh {
    /// The node that it came from.
    pub name: String,
    pub origin: DVec3,
    /// Copies of a mesh may share these two, and differ in their origins.
    pub vertices: Arc<Vec<Vertex>>,
    pub triangles: Arc<Vec<[u32; 3]>>,
    /// An index into the scene's materials.
    pub material: usize,
    pub roles: Roles,
}

/// The same for meshes that share their vertices and triangles, for as long as those live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShapeId([usize; 2]);

impl Mesh {
    pub fn shape(&self) -> ShapeId {
        ShapeId([Arc::as_ptr(&self.vertices).addr(), Arc::as_ptr(&self.triangles).addr()])
    }

    pub fn position(&self, vertex: u32) -> DVec3 {
        self.origin + self.vertices[vertex as usize].position.as_dvec3()
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.triangles.iter().flatten().map(|&vertex| self.position(vertex)))
    }
}

/// Meshes that move as one, about their own zero.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub meshes: Vec<Mesh>,
}

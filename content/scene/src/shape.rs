//! Geometry in its own coordinates. An [`Instance`](crate::Instance) puts it in the world.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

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

/// Indexed triangles, whose fronts wind counter-clockwise. A shape is stored once, however many instances it has.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

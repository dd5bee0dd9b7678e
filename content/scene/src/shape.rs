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
    /// The way that a normal map's red points, with 127 as 1, and then the sign of its green against the normal crossed with
    /// that. With zeros, both follow from the UVs.
    pub tangent: [i8; 4],
}

impl Vertex {
    pub fn new(position: Vec3, normal: Vec3, uv: Vec2, color: Vec4) -> Self {
        Self {
            position,
            normal,
            uv,
            second_uv: Vec2::ZERO,
            color: (color * f32::from(u16::MAX)).round().to_array().map(|c| c as u16),
            tangent: [0; 4],
        }
    }

    /// The same with this tangent, whose direction need not be a unit vector.
    pub fn with_tangent(self, tangent: Vec4) -> Self {
        let unit =
            tangent.truncate().try_normalize().map_or(Vec4::ZERO, |direction| direction.extend(tangent.w.signum()));
        Self { tangent: (unit * 127.0).round().to_array().map(|part| part as i8), ..self }
    }
}

/// Indexed triangles, whose fronts wind counter-clockwise. A shape is stored once, however many instances it has.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

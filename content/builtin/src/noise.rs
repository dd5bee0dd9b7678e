//! Value noise that tiles, which textures need.

use glam::{FloatExt, IVec2, Vec2};

/// A steady number in 0..1 for a cell.
pub(crate) fn hash(cell: IVec2, seed: u32) -> f32 {
    let mut bits = cell.x.cast_unsigned().wrapping_mul(0x9E37_79B1)
        ^ cell.y.cast_unsigned().wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_mul(0xC2B2_AE3D);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2C1B_3C6D);
    bits = (bits ^ (bits >> 12)).wrapping_mul(0x297A_2D39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Noise in -1..1 that repeats with period 1, with `cells` features across it and `octaves` of finer ones.
pub(crate) fn fractal(at: Vec2, cells: IVec2, octaves: u32, seed: u32) -> f32 {
    let octave = |level: u32| (2.0 * value(at, cells << level, seed + level) - 1.0) / (2 << level) as f32;
    (0..octaves).map(octave).sum()
}

fn value(at: Vec2, cells: IVec2, seed: u32) -> f32 {
    let scaled = at * cells.as_vec2();
    let (cell, within) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let blend = within * within * (3.0 - 2.0 * within);
    let corner = |x: i32, y: i32| hash((cell + IVec2::new(x, y)).rem_euclid(cells), seed);
    corner(0, 0).lerp(corner(1, 0), blend.x).lerp(corner(0, 1).lerp(corner(1, 1), blend.x), blend.y)
}

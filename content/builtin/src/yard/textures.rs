//! The yard's textures. Each is a function from a place on the tile to a colour and a height.

use std::f32::consts::PI;

use boomcam_scene::{Image, srgb_from_linear};
use glam::{FloatExt, IVec2, Vec2, Vec3, ivec2, vec2, vec3};
use rayon::prelude::*;

use crate::noise::{fractal, hash};

const SIDE: usize = 512;

pub(super) struct Texel {
    /// Linear. Most patterns are near white, and take their colour from a tint.
    color: Vec3,
    /// As a fraction of the tile's width.
    height: f32,
}

pub(super) type Pattern = fn(Vec2) -> Texel;

/// The colour image and the normal map.
pub(super) fn bake(pattern: Pattern) -> [Image; 2] {
    let place = |index: usize| (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32;
    let texels: Vec<Texel> = (0..SIDE * SIDE).into_par_iter().map(|index| pattern(place(index))).collect();
    let height = |x: usize, y: usize| texels[y % SIDE * SIDE + x % SIDE].height;
    let normal = |index: usize| {
        let (x, y) = (index % SIDE + SIDE, index / SIDE + SIDE);
        // Green points up the image, as glTF has it.
        let slope = vec2(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1)) * SIDE as f32 / 2.0;
        slope.extend(1.0).normalize() * 0.5 + 0.5
    };
    let color = |index: usize| texels[index].color.map(srgb_from_linear);
    [image(color), image(normal)]
}

fn image(value: impl Fn(usize) -> Vec3 + Sync) -> Image {
    let pixel = |index: usize| (value(index).extend(1.0) * 255.0).to_array().map(|channel| (channel + 0.5) as u8);
    Image { width: SIDE as u32, height: SIDE as u32, pixels: (0..SIDE * SIDE).into_par_iter().map(pixel).collect() }
}

/// The block that a place falls in, where every other row is shifted by `stagger` of a block.
struct Block {
    cell: IVec2,
    within: Vec2,
    /// To the nearest joint, as a fraction of the tile.
    inset: f32,
}

impl Block {
    fn at(at: Vec2, counts: IVec2, stagger: f32) -> Self {
        let mut scaled = at * counts.as_vec2();
        scaled.x += stagger * scaled.y.floor().rem_euclid(2.0);
        let within = scaled - scaled.floor();
        let inset = (within.min(1.0 - within) / counts.as_vec2()).min_element();
        Self { cell: scaled.floor().as_ivec2().rem_euclid(counts), within, inset }
    }

    /// 0 in a joint of this half-width, and 1 on the block's face.
    fn face(&self, joint: f32) -> f32 {
        f32::smoothstep(self.inset / joint, 0.5, 1.5)
    }

    /// Near white, lighter or darker and warmer or cooler by up to `amount`.
    fn shade(&self, amount: f32) -> Vec3 {
        let warmth = (hash(self.cell, 2) - 0.5) * amount;
        vec3(1.0 + 0.3 * warmth, 1.0, 1.0 - 0.5 * warmth) * (0.9 - amount * hash(self.cell, 1))
    }
}

fn masonry(at: Vec2, counts: IVec2, variety: f32) -> Texel {
    let chipped = at + 0.0025 * vec2(fractal(at, ivec2(24, 24), 2, 3), fractal(at, ivec2(24, 24), 2, 7));
    let block = Block::at(chipped, counts, 0.5);
    let (face, wear) = (block.face(0.0035), fractal(at + hash(block.cell, 5), ivec2(10, 10), 5, 11));
    let stone = block.shade(variety) * (1.0 + 0.2 * wear);
    Texel { color: vec3(0.4, 0.37, 0.32).lerp(stone, face), height: 0.002 * face + 0.003 * wear }
}

pub(super) fn flagstones(at: Vec2) -> Texel {
    masonry(at, ivec2(4, 6), 0.3)
}

pub(super) fn ashlar(at: Vec2) -> Texel {
    masonry(at, ivec2(4, 8), 0.26)
}

pub(super) fn plaster(at: Vec2) -> Texel {
    let (patches, streaks) = (fractal(at, ivec2(4, 4), 5, 21), fractal(at, ivec2(28, 3), 2, 27));
    let grain = fractal(at, ivec2(64, 64), 3, 31);
    Texel {
        color: Vec3::splat(0.86 + 0.1 * patches + 0.03 * streaks + 0.04 * grain),
        height: 0.005 * patches + 0.0007 * grain,
    }
}

pub(super) fn planks(at: Vec2) -> Texel {
    let plank = Block::at(at, ivec2(1, 8), 0.37);
    let (face, grain) = (plank.face(0.003), fractal(at + hash(plank.cell, 4), ivec2(3, 64), 3, 41));
    Texel { color: plank.shade(0.3) * (1.0 + 0.35 * grain) * (0.3 + 0.7 * face), height: 0.002 * face + 0.0005 * grain }
}

pub(super) fn roof_tiles(at: Vec2) -> Texel {
    let tile = Block::at(at, ivec2(8, 6), 0.0);
    let (barrel, lap) = ((PI * tile.within.x).sin(), (tile.within.y * 5.0).min(1.0));
    let shade = (0.5 + 0.5 * barrel) * (0.55 + 0.45 * lap) * (1.0 + 0.2 * fractal(at, ivec2(16, 16), 3, 51));
    Texel { color: tile.shade(0.4) * shade, height: 0.025 * barrel + 0.006 * tile.within.y }
}

pub(super) fn mosaic(at: Vec2) -> Texel {
    let tile = Block::at(at, ivec2(12, 12), 0.0);
    let glaze = vec3(0.05, 0.36, 0.5).lerp(vec3(0.25, 0.62, 0.66), hash(tile.cell, 6));
    Texel { color: Vec3::splat(0.7).lerp(glaze, tile.face(0.003)), height: 0.0015 * tile.face(0.003) }
}

pub(super) fn grass(at: Vec2) -> Texel {
    let (tufts, blades) = (fractal(at, ivec2(12, 12), 3, 61), fractal(at, ivec2(96, 96), 2, 67));
    let color = vec3(0.72 + 0.25 * tufts, 0.75 + 0.14 * tufts, 0.66) * (1.0 + 0.45 * blades);
    Texel { color, height: 0.006 * tufts + 0.002 * blades }
}

pub(super) fn ripples(at: Vec2) -> Texel {
    Texel { color: Vec3::ONE, height: 0.009 * fractal(at, ivec2(7, 9), 2, 71) }
}

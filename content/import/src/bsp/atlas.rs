//! Packs a map's lightmaps into a few large images, so that its faces batch by material.

use boomcam_scene::{Image, LIGHTMAP_RANGE, srgb_from_linear};
use glam::{DVec2, UVec2, Vec2, Vec3};

use crate::error::{Result, fail};

/// No baked surface is darker than this, so that no room is black.
pub(super) const LEAST_LIGHT: f32 = 0.06;
const MOST_PAGES: usize = 64;

/// Where one lightmap went.
#[derive(Clone, Copy)]
pub(super) struct Tile {
    pub page: usize,
    corner: UVec2,
    size: UVec2,
    side: u32,
}

impl Tile {
    /// `texel` counts from the lightmap's corner, so the first texel's middle is at 0.5.
    pub fn uv(self, texel: DVec2) -> Vec2 {
        (self.corner.as_vec2() + texel.as_vec2().max(Vec2::splat(0.5)).min(self.size.as_vec2() - 0.5))
            / self.side as f32
    }
}

pub(super) struct Atlas {
    pub pages: Vec<Image>,
    side: u32,
    cursor: UVec2,
    shelf_height: u32,
}

impl Atlas {
    /// `texels` is about how many will be added.
    pub fn new(texels: usize) -> Self {
        let side = ((2 * texels).isqrt().next_power_of_two() as u32).clamp(256, 2048);
        Self { pages: Vec::new(), side, cursor: UVec2::new(0, side), shelf_height: 0 }
    }

    /// `light` is linear, row by row.
    pub fn add(&mut self, size: UVec2, light: impl Iterator<Item = Vec3>) -> Result<Tile> {
        let side = self.side;
        if size.min_element() == 0 || size.max_element() > side || self.pages.len() > MOST_PAGES {
            fail!("a lightmap of {} x {} texels does not fit", size.x, size.y);
        }
        if self.cursor.x + size.x > side {
            (self.cursor, self.shelf_height) = (UVec2::new(0, self.cursor.y + self.shelf_height), 0);
        }
        if self.cursor.y + size.y > side {
            self.pages.push(Image { width: side, height: side, pixels: vec![[0, 0, 0, 255]; (side * side) as usize] });
            (self.cursor, self.shelf_height) = (UVec2::ZERO, 0);
        }
        let (page, corner) = (self.pages.len() - 1, self.cursor);
        for (index, light) in (0..size.element_product()).zip(light) {
            let light = light + LEAST_LIGHT;
            let encoded = (light / light.max_element().max(LIGHTMAP_RANGE)).map(srgb_from_linear).extend(1.0) * 255.0;
            let at = (corner.y + index / size.x) * side + corner.x + index % size.x;
            self.pages[page].pixels[at as usize] = encoded.to_array().map(|level| (level + 0.5) as u8);
        }
        (self.cursor.x, self.shelf_height) = (corner.x + size.x, self.shelf_height.max(size.y));
        Ok(Tile { page, corner, size, side })
    }
}

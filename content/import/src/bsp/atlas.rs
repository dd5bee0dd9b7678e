//! Packs a map's lightmaps into a few large images, so that its faces batch by material.

use boomcam_scene::{Image, LIGHTMAP_RANGE, srgb_from_linear};
use glam::{DVec2, DVec3, UVec2, Vec2, Vec3};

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
    page_size: UVec2,
}

impl Tile {
    /// `texel` counts from the lightmap's corner, so the first texel's middle is at 0.5.
    pub fn uv(self, texel: DVec2) -> Vec2 {
        (self.corner.as_vec2() + texel.as_vec2().max(Vec2::splat(0.5)).min(self.size.as_vec2() - 0.5))
            / self.page_size.as_vec2()
    }
}

pub(super) struct Atlas {
    pub pages: Vec<Image>,
    /// Whether each page has a lower half that tells where its light comes from, as [`Material::lightmap`] describes.
    ///
    /// [`Material::lightmap`]: boomcam_scene::Material::lightmap
    pub has_directions: bool,
    total_light: DVec3,
    texels: usize,
    side: u32,
    cursor: UVec2,
    shelf_height: u32,
}

impl Atlas {
    /// `texels` is about how many will be added.
    pub fn new(texels: usize, has_directions: bool) -> Self {
        let side = ((2 * texels).isqrt().next_power_of_two() as u32).clamp(256, 2048);
        Self {
            pages: Vec::new(),
            has_directions,
            total_light: DVec3::ZERO,
            texels: 0,
            side,
            cursor: UVec2::new(0, side),
            shelf_height: 0,
        }
    }

    /// `light` is linear, row by row.
    pub fn add(&mut self, size: UVec2, light: impl Iterator<Item = Vec3>) -> Result<Tile> {
        let side = self.side;
        let height = if self.has_directions { 2 * side } else { side };
        if size.min_element() == 0 || size.max_element() > side || self.pages.len() > MOST_PAGES {
            fail!("a lightmap of {} x {} texels does not fit", size.x, size.y);
        }
        if self.cursor.x + size.x > side {
            (self.cursor, self.shelf_height) = (UVec2::new(0, self.cursor.y + self.shelf_height), 0);
        }
        if self.cursor.y + size.y > side {
            self.pages.push(Image { width: side, height, pixels: vec![encode(Vec3::ONE); (side * height) as usize] });
            (self.cursor, self.shelf_height) = (UVec2::ZERO, 0);
        }
        let tile = Tile { page: self.pages.len() - 1, corner: self.cursor, size, page_size: UVec2::new(side, height) };
        let light: Vec<Vec3> = light.map(|light| light + LEAST_LIGHT).collect();
        self.total_light += light.iter().map(|light| light.min(Vec3::splat(LIGHTMAP_RANGE)).as_dvec3()).sum::<DVec3>();
        self.texels += light.len();
        self.fill(tile, light.into_iter());
        self.cursor.x += size.x;
        self.shelf_height = self.shelf_height.max(size.y);
        Ok(tile)
    }

    /// Gives a tile's texels their share of light from each direction. The atlas must have directions.
    pub fn add_directions(&mut self, tile: Tile, shares: impl Iterator<Item = Vec3>) {
        self.fill(Tile { corner: tile.corner + UVec2::Y * self.side, ..tile }, shares);
    }

    /// White if it is empty.
    pub fn mean_light(&self) -> Vec3 {
        if self.texels == 0 { Vec3::ONE } else { (self.total_light / self.texels as f64).as_vec3() }
    }

    fn fill(&mut self, Tile { page, corner, size, .. }: Tile, values: impl Iterator<Item = Vec3>) {
        for (index, value) in (0..size.element_product()).zip(values) {
            let at = (corner.y + index / size.x) * self.side + corner.x + index % size.x;
            self.pages[page].pixels[at as usize] = encode(value);
        }
    }
}

/// The light of the vertices of models, one texel each.
#[derive(Default)]
pub(super) struct VertexLight {
    pages: Vec<Vec<[u8; 4]>>,
}

impl VertexLight {
    /// Every adapter can make a texture this wide and high.
    const SIDE: usize = 2048;

    /// Returns the page and the first texel. `light` is linear, and must fit on a page.
    pub fn add(&mut self, light: impl ExactSizeIterator<Item = Vec3>) -> (usize, u32) {
        if self.pages.last().is_none_or(|page| page.len() + light.len() > Self::SIDE.pow(2)) {
            self.pages.push(Vec::new());
        }
        let page = self.pages.len() - 1;
        let first = self.pages[page].len();
        self.pages[page].extend(light.map(encode));
        (page, first as u32)
    }

    pub fn into_images(self) -> impl Iterator<Item = Image> {
        self.pages.into_iter().map(|mut pixels| {
            let rows = pixels.len().div_ceil(Self::SIDE).max(1);
            pixels.resize(rows * Self::SIDE, [0; 4]);
            Image { width: Self::SIDE as u32, height: rows as u32, pixels }
        })
    }
}

/// Light that is too bright for a lightmap keeps its hue.
fn encode(light: Vec3) -> [u8; 4] {
    let encoded = (light / light.max_element().max(LIGHTMAP_RANGE)).map(srgb_from_linear).extend(1.0) * 255.0;
    encoded.to_array().map(|level| (level + 0.5) as u8)
}

//! The yard's materials.

use boomcam_scene::{Alpha, Material, Roles, Scene, Texture};
use glam::Vec3;

use super::textures::{self, Pattern, bake};
use crate::rgb;
use crate::solids::Paint;

pub(super) struct Palette {
    pub paving: Paint,
    pub stone: Paint,
    /// Smooth, pale stone for caps and columns.
    pub trim: Paint,
    /// White, to be tinted.
    pub plaster: Paint,
    pub wood: Paint,
    pub roof: Paint,
    pub mosaic: Paint,
    /// Uncoloured: the land tints each vertex.
    pub grass: Paint,
    pub foliage: Paint,
    pub water: Paint,
    pub iron: Paint,
    /// White, to be tinted.
    pub cloth: Paint,
    pub amber_lamp: Paint,
    pub green_lamp: Paint,
    pub lantern: Paint,
}

impl Palette {
    /// Adds the materials and their images to `scene`.
    pub fn new(scene: &mut Scene) -> Self {
        let Scene { materials, images, .. } = scene;
        let mut add = |name: &str, material: Material| {
            materials.push(Material { name: name.into(), ..material });
            Paint::of(materials.len() - 1)
        };
        let mut textured = |pattern: Pattern, roughness: f32| {
            images.extend(bake(pattern));
            Material {
                base_color_texture: Some(Texture::repeating(images.len() - 2)),
                normal_texture: Some(Texture::repeating(images.len() - 1)),
                roughness,
                ..Material::plain(Vec3::ONE)
            }
        };
        let lamp = |color: Vec3, light: Vec3| Material { emissive: light, roughness: 0.3, ..Material::plain(color) };

        let plaster = add("plaster", textured(textures::plaster, 0.9)).tiled(4.0);
        let grass = add("grass", textured(textures::grass, 1.0)).tiled(5.0);
        let water = Material {
            base_color: rgb(0x1f8fa0).extend(0.42),
            alpha: Alpha::Blend,
            water: true,
            double_sided: true,
            ..textured(textures::ripples, 0.08)
        };
        Self {
            paving: add("paving", textured(textures::flagstones, 0.8)).tiled(4.0).tinted(rgb(0xc4b7a2)),
            stone: add("stone", textured(textures::ashlar, 0.85)).tiled(3.2).tinted(rgb(0xd3bc98)),
            trim: plaster.tiled(2.0).tinted(rgb(0xe6dcc8)),
            plaster,
            wood: add("wood", textured(textures::planks, 0.7)).tiled(1.6).tinted(rgb(0x9a6c42)),
            roof: add("roof", textured(textures::roof_tiles, 0.75)).tiled(2.4).tinted(rgb(0xd06a42)),
            mosaic: add("mosaic", textured(textures::mosaic, 0.3)).tiled(2.0),
            grass,
            foliage: grass.tiled(2.5).playing(Roles::SCENERY),
            water: add("water", water).tiled(4.0).playing(Roles { casts_shadow: false, ..Roles::SCENERY }),
            iron: add("iron", Material { metallic: 0.6, roughness: 0.45, ..Material::plain(rgb(0x44474d)) }),
            cloth: add("cloth", Material { double_sided: true, ..Material::plain(Vec3::ONE) }).playing(Roles::SCENERY),
            amber_lamp: add("amber lamp", lamp(rgb(0x7a5a30), Vec3::new(5.0, 2.4, 0.6))),
            green_lamp: add("green lamp", lamp(rgb(0xc0281e), Vec3::new(0.0, 3.0, 0.5))),
            lantern: add("lantern", lamp(rgb(0x7a5a30), Vec3::new(9.0, 4.6, 1.4))),
        }
    }
}

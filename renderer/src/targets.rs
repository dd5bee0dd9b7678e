//! The textures that one view draws into.

use wgpu::{TextureFormat, TextureView};

use crate::{Gpu, kit};

pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const ALBEDO_OCCLUSION: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(crate) const NORMAL_LIT: TextureFormat = TextureFormat::Rgb10a2Unorm;
pub(crate) const ROUGHNESS_METALLIC: TextureFormat = TextureFormat::Rg8Unorm;

pub(crate) const SILHOUETTE: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const OCCLUSION: TextureFormat = TextureFormat::Rg16Float;

/// The side of the motion blur's tiles, in pixels. It grows with the picture, so the longest blur looks the same.
pub(crate) fn blur_tile([_, height]: [u32; 2]) -> u32 {
    (height / 36).clamp(8, 64)
}

pub(crate) struct Targets {
    pub size: [u32; 2],
    pub depth: TextureView,
    /// Light before exposure. Its alpha is the scene alpha: 0 on the body and 1 elsewhere.
    pub light: TextureView,
    pub albedo_occlusion: TextureView,
    pub normal_lit: TextureView,
    pub roughness_metallic: TextureView,
    /// The world with no cutaway and no body.
    pub uncut_depth: TextureView,
    pub silhouette: TextureView,
    pub body_depth: TextureView,
    pub noisy_occlusion: TextureView,
    pub occlusion: TextureView,
    pub history: [TextureView; 2],
    pub velocity: TextureView,
    /// The longest velocity in each tile, and in the tiles round it.
    pub tiles: [TextureView; 2],
    pub blurred: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let (half, tiles) = (size.map(|side| side.div_ceil(2)), size.map(|side| side.div_ceil(blur_tile(size))));
        Self {
            size,
            depth: kit::target(gpu, "depth", size, DEPTH),
            light: kit::target(gpu, "light", size, LIGHT),
            albedo_occlusion: kit::target(gpu, "albedo", size, ALBEDO_OCCLUSION),
            normal_lit: kit::target(gpu, "normal", size, NORMAL_LIT),
            roughness_metallic: kit::target(gpu, "roughness", size, ROUGHNESS_METALLIC),
            uncut_depth: kit::target(gpu, "uncut depth", size, DEPTH),
            silhouette: kit::target(gpu, "silhouette", size, SILHOUETTE),
            body_depth: kit::target(gpu, "body depth", size, DEPTH),
            noisy_occlusion: kit::target(gpu, "noisy occlusion", half, OCCLUSION),
            occlusion: kit::target(gpu, "occlusion", half, OCCLUSION),
            history: [(); 2].map(|()| kit::target(gpu, "history", size, LIGHT)),
            velocity: kit::target(gpu, "velocity", size, LIGHT),
            tiles: [(); 2].map(|()| kit::target(gpu, "blur tiles", tiles, LIGHT)),
            blurred: kit::target(gpu, "blurred", size, LIGHT),
        }
    }
}

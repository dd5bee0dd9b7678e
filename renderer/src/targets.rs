//! The textures that one view draws into.

use wgpu::{TextureFormat, TextureUsages, TextureView};

use crate::{Gpu, kit};

pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const SURFACE: TextureFormat = TextureFormat::Rg32Uint;
pub(crate) const SILHOUETTE: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const OCCLUSION: TextureFormat = TextureFormat::Rg16Float;

/// The side of the motion blur's tiles, in pixels. It grows with the picture, so the longest blur looks the same.
pub(crate) fn blur_tile([_, height]: [u32; 2]) -> u32 {
    2 * (height / 72).clamp(4, 32)
}

pub(crate) struct Targets {
    pub size: [u32; 2],
    pub depth: TextureView,
    /// Light before exposure. Its alpha is the scene alpha: 0 on the body and 1 elsewhere.
    pub light: TextureView,
    /// As `packing.wgsl` has it. Under the sky it is stale.
    pub surface: TextureView,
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
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let (half, tiles) = (size.map(|side| side.div_ceil(2)), size.map(|side| side.div_ceil(blur_tile(size))));
        let depth = |label: &str, usage: TextureUsages| {
            kit::texture(gpu, label, [size[0], size[1], 1], DEPTH, usage).create_view(&Default::default())
        };
        Self {
            size,
            depth: depth("depth", TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC),
            light: kit::target(gpu, "light", size, LIGHT),
            surface: kit::target(gpu, "surface", size, SURFACE),
            uncut_depth: depth("uncut depth", TextureUsages::COPY_DST),
            silhouette: kit::target(gpu, "silhouette", size, SILHOUETTE),
            body_depth: kit::target(gpu, "body depth", size, DEPTH),
            noisy_occlusion: kit::target(gpu, "noisy occlusion", half, OCCLUSION),
            occlusion: kit::target(gpu, "occlusion", half, OCCLUSION),
            history: [(); 2].map(|()| kit::target(gpu, "history", size, LIGHT)),
            velocity: kit::target(gpu, "velocity", half, LIGHT),
            tiles: [(); 2].map(|()| kit::target(gpu, "blur tiles", tiles, LIGHT)),
        }
    }
}

//! The textures that one view draws into.

use wgpu::{TextureFormat, TextureView};

use crate::{Gpu, kit};

pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;
pub(crate) const LIGHT: TextureFormat = TextureFormat::Rgba16Float;
pub(crate) const ALBEDO_OCCLUSION: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub(crate) const NORMAL_LIT: TextureFormat = TextureFormat::Rgb10a2Unorm;
pub(crate) const ROUGHNESS_METALLIC: TextureFormat = TextureFormat::Rg8Unorm;

pub(crate) struct Targets {
    pub size: [u32; 2],
    pub depth: TextureView,
    /// Light before exposure. Its alpha is the scene alpha: 0 on the body and 1 elsewhere.
    pub light: TextureView,
    pub albedo_occlusion: TextureView,
    pub normal_lit: TextureView,
    pub roughness_metallic: TextureView,
}

impl Targets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        Self {
            size,
            depth: kit::target(gpu, "depth", size, DEPTH),
            light: kit::target(gpu, "light", size, LIGHT),
            albedo_occlusion: kit::target(gpu, "albedo", size, ALBEDO_OCCLUSION),
            normal_lit: kit::target(gpu, "normal", size, NORMAL_LIT),
            roughness_metallic: kit::target(gpu, "roughness", size, ROUGHNESS_METALLIC),
        }
    }
}

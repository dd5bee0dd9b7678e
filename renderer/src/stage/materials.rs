//! Materials on the GPU, each as a bind group.

use std::collections::{BTreeSet, HashMap};

use boomcam_scene::{Alpha, CompressedImages, Image, Lighting, Material, Sampling, Wrap};
use rayon::prelude::*;

use super::textures::{self, Content};
use crate::Gpu;
use crate::kit::{self, Resource, UniformBuffer};
use crate::uniforms::MaterialUniform;

/// Which of [`Material::textures`] hold colours.
const IS_SRGB: [bool; 7] = [true, false, false, false, true, true, true];

// Some of the bits of `ShaderKey::features`.
const UNLIT: u32 = 1 << 12;
const BAKED: u32 = 1 << 13;
const WATER: u32 = 1 << 15;
const ADDED: u32 = 1 << 16;

/// What a mesh pipeline is specialised for. Materials with the same key share their pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct ShaderKey {
    /// The bits that `material.wgsl` names: six textures, whether each of five reads the second UV, and so on.
    pub features: u32,
    pub masked: bool,
    pub blended: bool,
    pub double_sided: bool,
}

impl ShaderKey {
    fn of(material: &Material) -> Self {
        let masked = matches!(material.alpha, Alpha::Mask { .. });
        let textures = material.textures();
        let second_uvs = textures[..5].iter().map(|texture| texture.is_some_and(|texture| texture.uses_second_uv));
        let bits = textures[..6].iter().map(Option::is_some).chain(second_uvs).chain([
            material.grid,
            material.lighting == Lighting::Unlit,
            matches!(material.lighting, Lighting::Baked | Lighting::BakedByVertex),
            masked,
            material.water,
            material.alpha == Alpha::Add,
            material.second_color_texture.is_some(),
            material.lighting == Lighting::BakedByVertex,
        ]);
        let features = bits.enumerate().map(|(bit, set)| u32::from(set) << bit).sum();
        Self { features, masked, blended: material.alpha.is_blended(), double_sided: material.double_sided }
    }

    /// Whether the sun, the sky and the lamps light it.
    pub fn is_lit(self) -> bool {
        self.features & (UNLIT | BAKED) == 0
    }

    /// Whether it is water that shows its bed, rather than a glow that is added to it.
    pub fn is_clear_water(self) -> bool {
        self.blended && self.features & (WATER | ADDED) == WATER
    }

    /// The value of the override `FEATURES` in `material.wgsl`, by its id.
    pub fn constant(self) -> (&'static str, f64) {
        ("0", self.features.into())
    }
}

pub(crate) struct GpuMaterial {
    pub key: ShaderKey,
    pub group: wgpu::BindGroup,
    bindings: Bindings,
}

struct Bindings {
    uniform: UniformBuffer<MaterialUniform>,
    textures: [BoundTexture; 7],
}

struct BoundTexture {
    view: wgpu::TextureView,
    sampler: SamplerKey,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SamplerKey {
    sampling: Sampling,
    is_color: bool,
}

/// An image is uploaded once for each kind of content that it is used as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ImageKey {
    image: usize,
    content: Content,
}

impl ImageKey {
    /// `slot` is an index into [`Material::textures`].
    fn of(material: &Material, slot: usize) -> Option<Self> {
        let content = match material.alpha {
            _ if !IS_SRGB[slot] => Content::Numbers,
            Alpha::Mask { cutoff } if slot == 0 => {
                Content::CutOut((255.0 * cutoff / material.base_color.w).ceil() as u8)
            }
            Alpha::Blend | Alpha::Add if slot == 0 => Content::Blended,
            _ => Content::Color,
        };
        Some(Self { image: material.textures()[slot]?.image, content })
    }
}

/// Samplers are shared, since a device may allow only a few thousand.
pub(super) struct Samplers {
    pub anisotropy: u16,
    made: HashMap<SamplerKey, wgpu::Sampler>,
}

pub(super) fn upload(
    gpu: &Gpu,
    materials: &[Material],
    images: &[Image],
    compressed: &CompressedImages,
    samplers: &mut Samplers,
) -> Vec<GpuMaterial> {
    let used: BTreeSet<ImageKey> = materials
        .iter()
        .flat_map(|material| (0..IS_SRGB.len()).filter_map(|slot| ImageKey::of(material, slot)))
        .collect();
    let upload_image = |key: ImageKey| {
        let image = &images[key.image];
        let as_blocks =
            compressed.get(&key.image).and_then(|blocks| textures::upload_blocks(gpu, image, blocks, key.content));
        (key, as_blocks.unwrap_or_else(|| textures::upload(gpu, image, key.content)))
    };
    let views: HashMap<ImageKey, wgpu::TextureView> = used.into_par_iter().map(upload_image).collect();
    let unused = textures::upload(gpu, &Image { width: 1, height: 1, pixels: vec![[255; 4]] }, Content::Numbers);

    let convert = |material: &Material| {
        let uniform = MaterialUniform {
            base_color: material.base_color,
            emissive: material.emissive,
            alpha_cutoff: if let Alpha::Mask { cutoff } = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
        };
        let textures = std::array::from_fn(|slot| {
            let texture = material.textures()[slot];
            let is_srgb = IS_SRGB[slot];
            let view = ImageKey::of(material, slot).map_or(&unused, |key| &views[&key]);
            let sampling = texture.map(|texture| texture.sampling).unwrap_or_default();
            BoundTexture { view: view.clone(), sampler: SamplerKey { sampling, is_color: is_srgb } }
        });
        let bindings = Bindings { uniform: UniformBuffer::holding(gpu, uniform), textures };
        GpuMaterial { key: ShaderKey::of(material), group: samplers.bind(gpu, &bindings), bindings }
    };
    materials.iter().map(convert).collect()
}

impl Samplers {
    pub fn new(anisotropy: u16) -> Self {
        Self { anisotropy, made: HashMap::new() }
    }

    pub fn rebind(&mut self, gpu: &Gpu, material: &mut GpuMaterial) {
        material.group = self.bind(gpu, &material.bindings);
    }

    fn bind(&mut self, gpu: &Gpu, bindings: &Bindings) -> wgpu::BindGroup {
        for &BoundTexture { sampler: key, .. } in &bindings.textures {
            // The eye notices a blurred colour far sooner than a blurred normal, and the samples are costly.
            let anisotropy = if key.is_color { self.anisotropy } else { 1 };
            self.made.entry(key).or_insert_with(|| sampler(gpu, key.sampling, anisotropy));
        }
        let mut resources: Vec<&dyn Resource> = vec![&bindings.uniform];
        for texture in &bindings.textures {
            resources.push(&texture.view);
            resources.push(&self.made[&texture.sampler]);
        }
        kit::bind(gpu, &gpu.material_layout, &resources)
    }
}

fn sampler(gpu: &Gpu, sampling: Sampling, anisotropy: u16) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if sampling.nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        // wgpu allows anisotropy only where every filter is linear.
        anisotropy_clamp: if sampling.nearest || gpu.caps.filters_in_shader {
            1
        } else {
            1 << anisotropy.max(1).ilog2()
        },
        ..Default::default()
    })
}

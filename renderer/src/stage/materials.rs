//! Materials on the GPU, each as a bind group.

use std::collections::{BTreeSet, HashMap};

use boomcam_scene::{Alpha, Image, Lighting, Material, Sampling, Wrap};
use rayon::prelude::*;
use wgpu::BindingResource;

use super::textures;
use crate::{Gpu, kit, uniforms};

/// Which of [`Material::textures`] hold colours.
const IS_SRGB: [bool; 6] = [true, false, false, false, true, true];

/// What a pipeline is specialised for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Variant {
    /// The bits that `material.wgsl` names: six textures, whether each of five reads the second UV, and so on.
    pub features: u32,
    pub masked: bool,
    pub blended: bool,
    pub double_sided: bool,
}

impl Variant {
    fn of(material: &Material, gpu: &Gpu) -> Self {
        let masked = matches!(material.alpha, Alpha::Mask { .. });
        let textures = material.textures();
        let second_uvs = textures[..5].iter().map(|texture| texture.is_some_and(|texture| texture.uses_second_uv));
        let bits = textures.iter().map(Option::is_some).chain(second_uvs).chain([
            material.grid,
            material.lighting == Lighting::Unlit,
            material.lighting == Lighting::Baked,
            masked,
            material.water,
            material.alpha == Alpha::Add,
            !gpu.filters_anisotropically(),
        ]);
        let features = bits.enumerate().map(|(bit, set)| u32::from(set) << bit).sum();
        Self { features, masked, blended: material.alpha.is_blended(), double_sided: material.double_sided }
    }
}

pub(crate) struct GpuMaterial {
    pub variant: Variant,
    pub group: wgpu::BindGroup,
    bindings: Bindings,
}

struct Bindings {
    uniform: wgpu::Buffer,
    textures: [(wgpu::TextureView, Sampling); 6],
}

/// Samplers are shared, since a device may allow only a few thousand.
pub(super) struct Samplers {
    pub anisotropy: u16,
    made: HashMap<(Sampling, bool), wgpu::Sampler>,
}

pub(super) fn upload(gpu: &Gpu, materials: &[Material], images: &[Image], samplers: &mut Samplers) -> Vec<GpuMaterial> {
    let slots = materials.iter().flat_map(|material| material.textures().into_iter().zip(IS_SRGB));
    let used: BTreeSet<(usize, bool)> = slots.filter_map(|(texture, srgb)| Some((texture?.image, srgb))).collect();
    let views: HashMap<(usize, bool), wgpu::TextureView> = used
        .into_par_iter()
        .map(|(image, srgb)| ((image, srgb), textures::upload(gpu, &images[image], srgb)))
        .collect();
    let unused = textures::upload(gpu, &Image { width: 1, height: 1, pixels: vec![[255; 4]] }, false);

    let convert = |material: &Material| {
        let uniform = uniforms::Material {
            base_color: material.base_color,
            emissive: material.emissive,
            alpha_cutoff: if let Alpha::Mask { cutoff } = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
        };
        let textures = std::array::from_fn(|slot| match material.textures()[slot] {
            Some(texture) => (views[&(texture.image, IS_SRGB[slot])].clone(), texture.sampling),
            None => (unused.clone(), Sampling::default()),
        });
        let bindings =
            Bindings { uniform: kit::buffer(gpu, "material", wgpu::BufferUsages::UNIFORM, &[uniform]), textures };
        GpuMaterial { variant: Variant::of(material, gpu), group: samplers.bind(gpu, &bindings), bindings }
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
        let slots = || bindings.textures.iter().zip(IS_SRGB);
        for ((_, sampling), is_color) in slots() {
            // The eye notices a blurred colour far sooner than a blurred normal, and the samples are costly.
            let anisotropy = if is_color { self.anisotropy } else { 1 };
            self.made.entry((*sampling, is_color)).or_insert_with(|| sampler(gpu, *sampling, anisotropy));
        }
        let pairs = slots().flat_map(|((view, sampling), is_color)| {
            [BindingResource::TextureView(view), BindingResource::Sampler(&self.made[&(*sampling, is_color)])]
        });
        kit::bind(gpu, &gpu.material_layout, [bindings.uniform.as_entire_binding()].into_iter().chain(pairs))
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
        anisotropy_clamp: if sampling.nearest || !gpu.filters_anisotropically() {
            1
        } else {
            1 << anisotropy.max(1).ilog2()
        },
        ..Default::default()
    })
}

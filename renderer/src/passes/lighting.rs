//! Adds the sun, sky and lamps to the light target, and hazes what is already there. The scene alpha is kept.
//!
//! The depth test gives each pixel to the surfaces' shader or to the sky's, and the first is built for each set of
//! lights, so that no pixel pays for what it does not use.

use wgpu::CompareFunction::{Equal, Less};

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{self, ScreenPass, Shared, Slot};
use crate::targets::{self, Targets};

pub(crate) struct Lighting {
    /// By the bits of `LIGHTS` in `lights.wgsl`.
    surfaces: [ScreenPass; 8],
    sky: ScreenPass,
}

impl Lighting {
    pub fn new(gpu: &Gpu) -> Self {
        let color = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::SrcAlpha, ..wgpu::BlendComponent::REPLACE };
        let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::REPLACE });
        let target = wgpu::ColorTargetState { format: targets::LIGHT, blend, write_mask: wgpu::ColorWrites::COLOR };
        let build = |entry: &str, inputs: &[Slot], bits: usize, test: wgpu::CompareFunction| {
            ScreenPass::specialised(gpu, "lighting", entry, inputs, target.clone(), &[("1", bits as f64)], Some(test))
        };
        Self {
            surfaces: std::array::from_fn(|bits| build("surfaces", &[Slot::Texels; 6], bits, Less)),
            sky: build("open_sky", &[], 0, Equal),
        }
    }

    /// `lights` says whether there is the sun, any lamp, and occlusion.
    pub fn draw(&self, encoder: &mut Encoder<'_>, shared: Shared<'_>, targets: &Targets, lights: [bool; 3]) {
        let inputs = [
            &targets.depth,
            &targets.albedo_occlusion,
            &targets.normal_lit,
            &targets.roughness_metallic,
            &targets.uncut_depth,
            &targets.occlusion,
        ];
        let bits: usize = lights.into_iter().enumerate().map(|(bit, is_on)| usize::from(is_on) << bit).sum();
        let mut pass = kit::begin_pass_over(
            encoder,
            "lighting",
            &[(&targets.light, wgpu::LoadOp::Load)],
            Some((&targets.depth, None)),
        );
        self.surfaces[bits].record(&mut pass, shared, &inputs);
        self.sky.record(&mut pass, shared, &[]);
    }
}

//! Adds the sun, sky and headlamp to the light target, and hazes what is already there. The scene alpha is kept.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{ScreenPass, Shared, Slot};
use crate::targets::{self, Targets};

pub(crate) struct Lighting(ScreenPass);

impl Lighting {
    pub fn new(gpu: &Gpu) -> Self {
        let color = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::SrcAlpha, ..wgpu::BlendComponent::REPLACE };
        let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::REPLACE });
        let target = wgpu::ColorTargetState { format: targets::LIGHT, blend, write_mask: wgpu::ColorWrites::COLOR };
        Self(ScreenPass::new(gpu, "lighting", &[Slot::Texels; 6], target))
    }

    pub fn draw(&self, encoder: &mut Encoder<'_>, shared: Shared<'_>, targets: &Targets) {
        let inputs = [
            &targets.depth,
            &targets.albedo_occlusion,
            &targets.normal_lit,
            &targets.roughness_metallic,
            &targets.uncut_depth,
            &targets.occlusion,
        ];
        self.0.run(encoder, shared, &inputs, (&targets.light, wgpu::LoadOp::Load));
    }
}

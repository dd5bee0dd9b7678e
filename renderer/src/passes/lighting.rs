//! Deferred lighting: adds the sun, the sky and the lamps to the G-buffer's emitted light, and hazes the sum.
//!
//! The shader's alpha is the share of the emitted light that gets through, and the blend state applies it, so the scene
//! alpha is kept. The depth test gives each pixel either to the surfaces' shader or to the sky's. The first is built for
//! each [`LightingKey`], so that no pixel pays for a kind of light that cannot reach it.

use std::collections::HashMap;

use rayon::prelude::*;
use wgpu::CompareFunction;

use super::ambient_occlusion::AmbientOcclusion;
use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Slot, Target, UniformBuffer};
use crate::lights::{BoundLights, LightingKey};
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::uniforms::AmbientOcclusionUniform;

pub(crate) struct LightingPass {
    sky: ScreenPipeline,
    /// What the shader reads. Vulkan counts the end of a pass as a write of the depth that it tests against, even if that
    /// is read-only, so sampling the same texture would be a hazard.
    depth_copy: Target,
    occlusion_uniform: UniformBuffer<AmbientOcclusionUniform>,
}

impl LightingPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            sky: descriptor(gpu, "open_sky", &[], CompareFunction::Equal).build(gpu).compile_now(),
            depth_copy: Target::new("depth for lighting", kit::DEPTH).with_usage(wgpu::TextureUsages::COPY_DST),
            occlusion_uniform: UniformBuffer::new(gpu),
        }
    }

    /// Returns the lit picture, which is drawn over the G-buffer's emitted light.
    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        gbuffer: &GBuffer,
        lights: &BoundLights,
        occlusion: Option<&AmbientOcclusion>,
    ) -> wgpu::TextureView {
        let key = LightingKey {
            sun: !frame.stage.is_baked,
            lamps: false,
            ambient_occlusion: occlusion.is_some(),
            ambient_layer: lights.has_ambient_layer,
        };
        if let Some(occlusion) = occlusion {
            self.occlusion_uniform.write(frame.gpu, occlusion.parameters);
        }
        let occlusion = occlusion.map_or(&frame.gpu.blank, |occlusion| &occlusion.texture);
        let GBuffer { depth, hdr, surface, uncut_depth } = gbuffer;
        let depth_copy = self.depth_copy.view(frame.gpu, frame.screen.size);
        frame.encoder.copy(depth, &depth_copy);
        let mut pass = frame.begin_pass("lighting", &[Color::Load(hdr)], Depth::Load(depth));
        pass.set_bind_group(2, &lights.for_opaque, &[]);
        // A level's own sky is in the G-buffer's emitted light already.
        if frame.stage.sky.is_empty() {
            self.sky.record(frame, &mut pass, &[]);
        }
        let unlamped = lights.lamp_region.surroundings().map(|region| (region, key));
        for (region, key) in unlamped.into_iter().chain([(lights.lamp_region, LightingKey { lamps: true, ..key })]) {
            if !region.is_empty() {
                region.scissor(&mut pass);
                frame.stage.pipelines.lighting[&key].record(
                    frame,
                    &mut pass,
                    &[&self.occlusion_uniform, &depth_copy, surface, uncut_depth, occlusion],
                );
            }
        }
        hdr.clone()
    }
}

pub(super) type Pipelines = HashMap<LightingKey, ScreenPipeline>;

pub(super) fn pipelines(gpu: &Gpu, is_baked: bool) -> Pipelines {
    let inputs = [Slot::Uniform, Slot::Texels, Slot::Integers, Slot::Texels, Slot::Texels];
    let build = |key: LightingKey| {
        let base = descriptor(gpu, "surfaces", &inputs, CompareFunction::Less);
        (key, ScreenPipelineDescriptor { constants: &[key.constant()], ..base }.build(gpu))
    };
    LightingKey::all(is_baked).into_par_iter().map(build).collect()
}

/// `far_plane_is` picks the pixels to draw, by how the far plane compares with their depth.
fn descriptor<'a>(
    gpu: &'a Gpu,
    entry: &'static str,
    inputs: &'a [Slot],
    far_plane_is: CompareFunction,
) -> ScreenPipelineDescriptor<'a> {
    let color = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::SrcAlpha, ..wgpu::BlendComponent::REPLACE };
    let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::REPLACE });
    ScreenPipelineDescriptor {
        fragment_entry: Some(entry),
        light_layout: Some(&gpu.lights_layout),
        target: Some(wgpu::ColorTargetState { format: kit::HDR, blend, write_mask: wgpu::ColorWrites::COLOR }),
        depth: Some(kit::depth_state(far_plane_is, false)),
        ..ScreenPipelineDescriptor::new("lighting", inputs)
    }
}

//! Tints the view while the lens is under water. Each pixel loses the colours that the water lacks, and gains the water's
//! own glow, by how far its ray goes before it meets a surface or leaves the water.

use wgpu::TextureView;

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::exposure::Exposure;
use crate::frame::Frame;
use crate::kit::{self, Slot, Target, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::UnderwaterUniform;

/// The water glows as if it had this much light on it, once the view has adapted.
const GLOW: f32 = 0.4;

pub(crate) struct UnderwaterPass {
    pipeline: ScreenPipeline,
    uniform: UniformBuffer<UnderwaterUniform>,
    tinted: Target,
}

impl UnderwaterPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Uniform, Slot::Texels, Slot::Texels];
        Self {
            pipeline: ScreenPipeline::new(gpu, "underwater", "fragment", &inputs, kit::HDR),
            uniform: UniformBuffer::new(gpu),
            tinted: Target::new("light under water", kit::HDR),
        }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, gbuffer: &GBuffer, exposure: Exposure, hdr: TextureView) -> TextureView {
        let Some(water) = frame.list.water.filter(|_| frame.settings.water.enabled) else { return hdr };
        let uniform = UnderwaterUniform {
            color: water.color,
            height: (water.level - frame.screen.lens.y) as f32,
            glow: water.color * GLOW / exposure.adapted,
            padding: 0.0,
        };
        self.uniform.write(frame.gpu, uniform);
        let tinted = self.tinted.view(frame.gpu, frame.screen.size);
        self.pipeline.fill(frame, "underwater", &[&self.uniform, &hdr, &gbuffer.depth], &tinted);
        tinted
    }
}

//! The only step from light to display colours: exposure, the tone curve, sRGB encoding and a little dither.
//!
//! The curve is the shoulder of Khronos's PBR Neutral. Colours under 0.6 pass unchanged, so that textures and unlit
//! levels look as they were painted, and brighter ones roll off toward white. The output's alpha is 1.

use boomcam_scene::DebugView;

use crate::Gpu;
use crate::frame::Frame;
use crate::kit::{Slot, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::ToneMapUniform;

pub(crate) struct ToneMapPass {
    pipeline: ScreenPipeline,
    uniform: UniformBuffer<ToneMapUniform>,
}

impl ToneMapPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            pipeline: ScreenPipeline::new(gpu, "tone_map", "fragment", &[Slot::Uniform, Slot::Texels], format),
            uniform: UniformBuffer::new(gpu),
        }
    }

    pub fn draw(&self, frame: &Frame<'_>, hdr: &wgpu::TextureView, picture: &wgpu::TextureView) {
        if frame.settings.view != DebugView::Final {
            return;
        }
        self.uniform.write(frame.gpu, ToneMapUniform { exposure: frame.settings.exposure.exp2() as f32 });
        self.pipeline.fill(frame, "tone_map", &[&self.uniform, hdr], picture);
    }
}

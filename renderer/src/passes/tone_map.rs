//! The only step from light to display colours: exposure, bloom, the tone curve, sRGB encoding and a little dither.
//!
//! The curve is the shoulder of Khronos's PBR Neutral. Colours under 0.6 pass unchanged, so that textures and unlit
//! levels look as they were painted, and brighter ones roll off toward white. The output's alpha is 1.

use boomcam_scene::DebugView;

use crate::Gpu;
use crate::exposure::Exposure;
use crate::frame::Frame;
use crate::kit::{Slot, UniformBuffer};
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::uniforms::ToneMapUniform;

/// The id of the override `BLOOM` in `tone_map.wgsl`.
const BLOOM: &str = "4";

pub(crate) struct ToneMapPass {
    /// Without bloom, and with it.
    pipelines: [ScreenPipeline; 2],
    uniform: UniformBuffer<ToneMapUniform>,
}

impl ToneMapPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let build = |has_bloom: bool| {
            ScreenPipelineDescriptor {
                constants: &[(BLOOM, f64::from(has_bloom))],
                target: Some(format.into()),
                ..ScreenPipelineDescriptor::new("tone_map", &[Slot::Uniform, Slot::Texels, Slot::Filtered])
            }
            .build(gpu)
        };
        Self { pipelines: [build(false), build(true).compile_now()], uniform: UniformBuffer::new(gpu) }
    }

    pub fn draw(
        &self,
        frame: &Frame<'_>,
        hdr: &wgpu::TextureView,
        exposure: Exposure,
        bloom: Option<&wgpu::TextureView>,
        picture: &wgpu::TextureView,
    ) {
        if frame.settings.view != DebugView::Final {
            return;
        }
        let bloom_strength = frame.settings.bloom.strength as f32;
        self.uniform.write(frame.gpu, ToneMapUniform { exposure: exposure.total, bloom_strength });
        let pipeline = &self.pipelines[usize::from(bloom.is_some())];
        pipeline.fill(frame, "tone_map", &[&self.uniform, hdr, bloom.unwrap_or(&frame.gpu.blank)], picture);
    }
}

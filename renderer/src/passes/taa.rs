//! Temporal anti-aliasing (TAA), after Karis, "High Quality Temporal Supersampling" (2014).
//!
//! Each frame is drawn with a different jitter, and blended into a history. A pixel finds its history by reprojection:
//! the static world by its depth, a prop by its motion vectors too, and the body by the silhouette. The history is then
//! clamped to the colours round the pixel, so that it leaves no ghost. This also turns dither into a fade, and the
//! scene alpha into the body's coverage.
//!
//! Most pixels show only the static world, and get a shader that knows nothing else. The full one runs in a rectangle
//! round the body, the cutaway and the moving props.

use wgpu::TextureView;

use super::gbuffer::GBuffer;
use super::motion_vectors::MotionVectors;
use super::silhouette::Silhouette;
use crate::Gpu;
use crate::draws::{DrawKind, Draws, bounds_of};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Resource, Slot, Target, UniformBuffer};
use crate::region::Region;
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};
use crate::uniforms::TaaUniform;

/// The share of the result that a frame gets once the history is full.
const LEAST_WEIGHT: f32 = 0.09;
/// The id of the override `DYNAMIC` in `taa.wgsl`.
const DYNAMIC: &str = "2";

pub(crate) struct TaaPass {
    static_pipeline: ScreenPipeline,
    dynamic_pipeline: ScreenPipeline,
    uniform: UniformBuffer<TaaUniform>,
    /// These two swap in each frame.
    history: Target,
    result: Target,
}

impl TaaPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Uniform, Slot::Texels, Slot::Texels, Slot::Texels, Slot::Texels, Slot::Filtered];
        let build = |is_dynamic: bool| {
            ScreenPipelineDescriptor {
                constants: &[(DYNAMIC, f64::from(is_dynamic))],
                target: Some(kit::HDR.into()),
                ..ScreenPipelineDescriptor::new("taa", &inputs)
            }
            .build(gpu)
            .compile_now()
        };
        Self {
            static_pipeline: build(false),
            dynamic_pipeline: build(true),
            uniform: UniformBuffer::new(gpu),
            history: Target::new("history", kit::HDR),
            result: Target::new("history", kit::HDR),
        }
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        draws: &Draws,
        gbuffer: &GBuffer,
        motion: Option<&MotionVectors>,
        silhouette: Option<&Silhouette>,
        hdr: TextureView,
    ) -> TextureView {
        if !frame.uses_taa() {
            return hdr;
        }
        let gpu = frame.gpu;
        let is_fading = frame.list.body.as_ref().is_some_and(|body| body.head_opacity > 0.0 && body.head_opacity < 1.0);
        let weight = (1.0 / (frame.history_frames() as f32 + 1.0)).max(LEAST_WEIGHT);
        self.uniform.write(gpu, TaaUniform { weight, body_is_fading: is_fading.into() });

        std::mem::swap(&mut self.history, &mut self.result);
        let history = self.history.view(gpu, frame.screen.size);
        let result = self.result.view(gpu, frame.screen.size);
        let offsets = motion.map_or(&gpu.blank, |motion| &motion.offsets);
        let marks = silhouette.map_or(&gpu.blank, |silhouette| &silhouette.marks);
        let inputs: [&dyn Resource; 6] = [&self.uniform, &hdr, &gbuffer.depth, offsets, marks, &history];

        let mut pass = frame.begin_pass("resolve", &[Color::Overwrite(&result)], Depth::None);
        let mut record = |region: Region, pipeline: &ScreenPipeline| {
            if !region.is_empty() {
                region.scissor(&mut pass);
                pipeline.record(frame, &mut pass, &inputs);
            }
        };
        let dynamic = dynamic_region(frame, draws, motion);
        for region in dynamic.surroundings() {
            record(region, &self.static_pipeline);
        }
        record(dynamic, &self.dynamic_pipeline);
        result
    }
}

/// The pixels that may have the body, the cutaway or a moving prop among their neighbours.
fn dynamic_region(frame: &Frame<'_>, draws: &Draws, motion: Option<&MotionVectors>) -> Region {
    let body = bounds_of(draws.of(DrawKind::Body).filter(|draw| draw.is_visible()));
    let region = frame.screen.region(body.union(draws.cutaway_bounds), 3.0);
    motion.map_or(region, |motion| region.union(frame.screen.region(motion.bounds, 3.0)))
}

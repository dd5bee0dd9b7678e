//! The motion of the props that have moved since the last frame, for anti-aliasing and the blur.
//!
//! Each pixel holds the offset, in the world, from its surface to where that surface was a frame ago. The static world
//! has zero. A reader adds the offset to the position that it gets from the depth, and reprojects that with whichever
//! previous camera it wants.
//!
//! Only the moving props are drawn. A fragment is kept if its depth is the G-buffer's, so whatever hides a prop, and any
//! hole that a mask or the cutaway makes in it, is left alone. The body's motion is in the silhouette.

use boomcam_scene::Bounds;

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::draws::{Draw, Draws, bounds_of};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Slot, Target};
use crate::mesh_pipeline::MeshPipeline;
use crate::pipeline::Pipeline;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub(crate) struct MotionVectors {
    pub offsets: wgpu::TextureView,
    /// The box round everything that has an offset.
    pub bounds: Bounds,
}

pub(crate) struct MotionVectorPass {
    inputs: wgpu::BindGroupLayout,
    pipeline: Pipeline,
    offsets: Target,
}

impl MotionVectorPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = kit::layout(&gpu.device, "motion_vectors", &[Slot::Texels]);
        let pipeline = MeshPipeline {
            fragment_entry: Some("fragment"),
            pass_layouts: &[&inputs],
            targets: &[Some(FORMAT.into())],
            depth: None,
            double_sided: true,
            ..MeshPipeline::new("motion_vectors")
        }
        .build(gpu);
        Self { inputs, pipeline, offsets: Target::new("motion vectors", FORMAT) }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws, gbuffer: &GBuffer) -> Option<MotionVectors> {
        let moving: Vec<&Draw> = draws.visible().filter(|draw| draw.has_motion && !draw.key.blended).collect();
        let is_read = frame.uses_taa() || frame.settings.motion_blur.enabled;
        if moving.is_empty() || !is_read {
            return None;
        }
        let offsets = self.offsets.view(frame.gpu, frame.screen.size);
        let mut pass = frame.begin_pass("motion_vectors", &[Color::Clear(&offsets, wgpu::Color::BLACK)], Depth::None);
        pass.set_bind_group(2, &frame.bind(&self.inputs, &[&gbuffer.depth]), &[]);
        draws.record(frame, &mut pass, moving.iter().copied(), |_| &self.pipeline);
        Some(MotionVectors { offsets, bounds: bounds_of(moving) })
    }
}

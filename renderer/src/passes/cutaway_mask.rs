//! Opens the depth where the cutaway may remove the nearest surface. It is a step of the G-buffer's pass.
//!
//! Those pixels get the far plane's depth, so that the world can be drawn into them again. Every other pixel comes a
//! hair nearer, so that its surface fails the depth test and is not shaded a second time.

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::draws::{DrawKind, Draws};
use crate::encoder::Depth;
use crate::frame::Frame;
use crate::kit::{self, Slot};
use crate::region::Region;
use crate::screen_pipeline::{ScreenPipeline, ScreenPipelineDescriptor};

pub(super) struct CutawayMaskPass {
    pipeline: ScreenPipeline,
}

impl CutawayMaskPass {
    pub fn new(gpu: &Gpu) -> Self {
        let descriptor = ScreenPipelineDescriptor {
            depth: Some(kit::depth_state(wgpu::CompareFunction::Always, true)),
            ..ScreenPipelineDescriptor::new("cutaway_mask", &[Slot::Texels])
        };
        Self { pipeline: descriptor.build(gpu) }
    }

    /// Returns the pixels that must be drawn again, or `None` if the cutaway can cut nothing.
    pub fn draw(&self, frame: &Frame<'_>, draws: &Draws, gbuffer: &GBuffer) -> Option<Region> {
        let region = frame.screen.region(draws.cutaway_bounds, 1.0);
        let may_cut = draws.all.iter().any(|draw| draw.in_view && draw.may_dissolve && draw.kind != DrawKind::Body);
        if region.is_empty() || !may_cut {
            return None;
        }
        let mut pass = frame.begin_pass("cutaway", &[], Depth::Load(&gbuffer.depth));
        region.scissor(&mut pass);
        self.pipeline.record(frame, &mut pass, &[&gbuffer.uncut_depth]);
        Some(region)
    }
}

//! The rings round the body's hidden parts and round the thing to use. Only the pixels near them are visited.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{self, Slot};
use crate::region::Region;
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::Targets;

/// The widest ring, in physical pixels. Each of its pixels searches this far round itself.
pub(crate) const WIDEST_RING: f32 = 24.0;

pub(crate) struct Outline(ScreenPass);

impl Outline {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let target = wgpu::ColorTargetState {
            format,
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        };
        Self(ScreenPass::new(gpu, "outline", &[Slot::Texels; 3], target))
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        region: Region,
        output: &wgpu::TextureView,
    ) {
        let inputs = [&targets.silhouette, &targets.body_depth, &targets.uncut_depth];
        let mut pass = kit::begin_pass(encoder, "outline", &[(output, wgpu::LoadOp::Load)], None);
        region.scissor(&mut pass);
        self.0.record(&mut pass, shared, &inputs);
    }
}

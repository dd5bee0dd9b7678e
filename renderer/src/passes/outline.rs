//! The rings round the body's hidden parts and round the highlighted prop, blended over the finished picture.
//!
//! Each pixel searches the silhouette, out to the ring's width, for the nearest pixel of either. The body's ring is lit
//! only where that pixel lies behind the uncut depth. The search is slow, so only the pixels near them are visited.

use boomcam_scene::DebugView;
use glam::Vec2;

use super::gbuffer::GBuffer;
use super::silhouette::Silhouette;
use crate::Gpu;
use crate::draws::{DrawKind, Draws, bounds_of};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{Slot, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::OutlineUniform;

/// The widest ring, in physical pixels, since the search grows with its square.
const WIDEST_RING: f32 = 24.0;
const WIDEST_EDGE: f32 = 4.0;

pub(crate) struct OutlinePass {
    pipeline: ScreenPipeline,
    uniform: UniformBuffer<OutlineUniform>,
}

impl OutlinePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        let target = wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::COLOR };
        let inputs = [Slot::Uniform, Slot::Texels, Slot::Texels, Slot::Texels];
        Self {
            pipeline: ScreenPipeline::new(gpu, "outline", "fragment", &inputs, target),
            uniform: UniformBuffer::new(gpu),
        }
    }

    pub fn draw(
        &self,
        frame: &Frame<'_>,
        draws: &Draws,
        gbuffer: &GBuffer,
        silhouette: Option<&Silhouette>,
        picture: &wgpu::TextureView,
    ) {
        let Some(Silhouette { marks, body_depth }) = silhouette else { return };
        let rings = &frame.list.rings;
        let width = (rings.width * frame.interface_scale).min(WIDEST_RING);
        let edge_width = if width > 0.0 { (rings.edge_width * frame.interface_scale).min(WIDEST_EDGE) } else { 0.0 };
        let ringed = draws.of(DrawKind::Body).filter(|_| rings_body(frame)).chain(draws.of(DrawKind::Highlighted));
        let region = frame.screen.region(bounds_of(ringed), f64::from(width + edge_width) + 2.0);
        if region.is_empty() || frame.settings.view != DebugView::Final {
            return;
        }
        self.uniform
            .write(frame.gpu, OutlineUniform { color: rings.hidden_body, width, edge_width, padding: Vec2::ZERO });
        let mut pass = frame.begin_pass("outline", &[Color::Load(picture)], Depth::None);
        region.scissor(&mut pass);
        self.pipeline.record(frame, &mut pass, &[&self.uniform, marks, body_depth, &gbuffer.uncut_depth]);
    }
}

/// Whether the body's ring shows at all. The passes that feed the outline ask this too.
pub(super) fn rings_body(frame: &Frame<'_>) -> bool {
    frame.list.rings.hidden_body.w > 0.0
}

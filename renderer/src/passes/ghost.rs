//! Turns the dither of a fading body into one see-through shell.
//!
//! The dither leaves each pixel showing either the body's nearest surface or what is behind the body. This pass fills in
//! each of those two pictures from the pixels round it, and mixes them by the body's opacity. So the fade is smooth from
//! its first frame, while the view turns, and without anti-aliasing.

use wgpu::{TextureUsages, TextureView};

use super::silhouette::Silhouette;
use crate::Gpu;
use crate::draws::{DrawKind, Draws, bounds_of};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Slot, Target};
use crate::screen_pipeline::ScreenPipeline;

pub(crate) struct GhostPass {
    pipeline: ScreenPipeline,
    dithered: Target,
}

/// Whether any of the body is partly dissolved, and is to be smoothed.
pub(super) fn has_work(frame: &Frame<'_>) -> bool {
    let opacities = frame.list.body.iter().flat_map(|body| [body.opacity, body.head_opacity]);
    frame.settings.smooth_fade && opacities.into_iter().any(|opacity| opacity > 0.0 && opacity < 1.0)
}

impl GhostPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            pipeline: ScreenPipeline::new(gpu, "ghost", "fragment", &[Slot::Texels, Slot::Texels], kit::HDR),
            dithered: Target::new("dithered light", kit::HDR).with_usage(TextureUsages::COPY_DST),
        }
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        draws: &Draws,
        silhouette: Option<&Silhouette>,
        hdr: TextureView,
    ) -> TextureView {
        let fading = draws.of(DrawKind::Body).filter(|draw| draw.is_visible() && draw.dissolve > 0.0);
        let region = frame.screen.region(bounds_of(fading), 1.0);
        let Some(silhouette) = silhouette.filter(|_| has_work(frame) && !region.is_empty()) else { return hdr };
        let dithered = self.dithered.view(frame.gpu, frame.screen.size);
        frame.encoder.copy(&hdr, &dithered);
        let mut pass = frame.begin_pass("ghost", &[Color::Load(&hdr)], Depth::None);
        region.scissor(&mut pass);
        self.pipeline.record(frame, &mut pass, &[&dithered, &silhouette.marks]);
        hdr
    }
}

//! Stretches the picture over the caller's texture, bilinearly, when `client.render.scale` has made it smaller.

use wgpu::TextureView;

use crate::Gpu;
use crate::frame::Frame;
use crate::kit::{self, Slot, Target};
use crate::screen_pipeline::ScreenPipeline;

pub(crate) struct UpscalePass {
    pipeline: ScreenPipeline,
    small_picture: Target,
}

impl UpscalePass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            pipeline: ScreenPipeline::new(gpu, "upscale", "fragment", &[Slot::Filtered], format),
            small_picture: Target::new("small picture", format),
        }
    }

    /// Where to draw the picture. At full scale that is `output` itself.
    pub fn input(&mut self, frame: &Frame<'_>, output: &TextureView) -> TextureView {
        let size = frame.screen.size;
        if size == kit::view_size(output) { output.clone() } else { self.small_picture.view(frame.gpu, size) }
    }

    /// `picture` is what [`Self::input`] gave.
    pub fn draw(&self, frame: &Frame<'_>, picture: &TextureView, output: &TextureView) {
        if picture != output {
            self.pipeline.fill(frame, "upscale", &[picture], output);
        }
    }
}

//! Stretches a picture that was drawn at a render scale over the caller's texture.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{self, CLEAR_BLACK, Slot};
use crate::screen_pass::{ScreenPass, Shared};

pub(crate) struct Upscale {
    pass: ScreenPass,
    source: wgpu::TextureView,
}

impl Upscale {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            pass: ScreenPass::new(gpu, "upscale", &[Slot::Filtered], format),
            source: kit::target(gpu, "small picture", [1, 1], format),
        }
    }

    /// Where to draw the small picture.
    pub fn source(&mut self, gpu: &Gpu, size: [u32; 2]) -> wgpu::TextureView {
        let texture = self.source.texture();
        if size != [texture.width(), texture.height()] {
            self.source = kit::target(gpu, "small picture", size, texture.format());
        }
        self.source.clone()
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        source: &wgpu::TextureView,
        output: &wgpu::TextureView,
    ) {
        self.pass.run(encoder, shared, &[source], (output, CLEAR_BLACK));
    }
}

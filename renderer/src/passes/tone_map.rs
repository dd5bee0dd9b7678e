//! Exposes and tone-maps the light into the caller's texture, as sRGB with alpha 1.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, Slot};
use crate::screen_pass::{ScreenPass, Shared};

pub(crate) struct ToneMap(ScreenPass);

impl ToneMap {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self(ScreenPass::new(gpu, "tone_map", &[Slot::Texels], format))
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        light: &wgpu::TextureView,
        output: &wgpu::TextureView,
    ) {
        self.0.run(encoder, shared, &[light], (output, CLEAR_BLACK));
    }
}

//! Ambient occlusion at half size, from the uncut depth.
//!
//! Each pixel takes a spiral of six taps, as in McGuire's "Scalable Ambient Obscurance" (2012). The spiral is turned
//! differently in each pixel of a 3x3 block. A second step averages over that block, leaving out the pixels that lie on
//! another surface.

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::frame::Frame;
use crate::kit::{Slot, Target, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::AmbientOcclusionUniform;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg16Float;
/// As the camera pulls far back, the radius widens to this share of the view's height at the pivot.
const LEAST_SHARE_OF_HEIGHT: f64 = 0.012;

pub(crate) struct AmbientOcclusion {
    /// Red is the share of light that is left, and green the depth past the pivot, in metres.
    pub texture: wgpu::TextureView,
    pub parameters: AmbientOcclusionUniform,
}

pub(crate) struct AmbientOcclusionPass {
    estimate: ScreenPipeline,
    denoise: ScreenPipeline,
    uniform: UniformBuffer<AmbientOcclusionUniform>,
    noisy: Target,
    denoised: Target,
}

impl AmbientOcclusionPass {
    pub fn new(gpu: &Gpu) -> Self {
        let step = |entry| {
            ScreenPipeline::new(gpu, "ambient_occlusion", entry, &[Slot::Uniform, Slot::Texels], FORMAT).compile_now()
        };
        Self {
            estimate: step("estimate"),
            denoise: step("denoise"),
            uniform: UniformBuffer::new(gpu),
            noisy: Target::new("noisy ambient occlusion", FORMAT),
            denoised: Target::new("ambient occlusion", FORMAT),
        }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, gbuffer: &GBuffer) -> Option<AmbientOcclusion> {
        let settings = &frame.settings.ambient_occlusion;
        if !settings.enabled {
            return None;
        }
        let viewpoint = &frame.list.viewpoint;
        let height_at_pivot = 2.0 * frame.half_height() * viewpoint.pivot.distance(viewpoint.lens);
        let radius = settings.radius.max(LEAST_SHARE_OF_HEIGHT * height_at_pivot);
        let parameters = AmbientOcclusionUniform { radius: radius as f32, strength: settings.strength as f32 };
        self.uniform.write(frame.gpu, parameters);

        let size = frame.screen.size.map(|side| side.div_ceil(2));
        let noisy = self.noisy.view(frame.gpu, size);
        let texture = self.denoised.view(frame.gpu, size);
        self.estimate.fill(frame, "occlusion", &[&self.uniform, &gbuffer.uncut_depth], &noisy);
        self.denoise.fill(frame, "occlusion", &[&self.uniform, &noisy], &texture);
        Some(AmbientOcclusion { texture, parameters })
    }
}

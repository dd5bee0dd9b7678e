//! Shows another pass's output in place of the picture, as `client.render.view` asks.

use boomcam_scene::DebugView;

use super::ambient::AmbientLayers;
use super::ambient_occlusion::AmbientOcclusion;
use super::gbuffer::GBuffer;
use super::motion_blur::{self, Blurred};
use super::shadows::Shadows;
use super::silhouette::Silhouette;
use crate::Gpu;
use crate::frame::Frame;
use crate::kit::{Slot, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::DebugViewUniform;

/// The outputs that can be shown.
pub(crate) struct DebugSources {
    pub shadows: Shadows,
    pub gbuffer: GBuffer,
    pub silhouette: Option<Silhouette>,
    pub occlusion: Option<AmbientOcclusion>,
    pub ambient: AmbientLayers,
    pub blurred: Blurred,
    pub bloom: Option<wgpu::TextureView>,
}

pub(crate) struct DebugViewPass {
    pipeline: ScreenPipeline,
    uniform: UniformBuffer<DebugViewUniform>,
}

impl DebugViewPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let inputs = [Slot::Uniform, Slot::Texels, Slot::TexelArray, Slot::Integers, Slot::Integers];
        Self {
            pipeline: ScreenPipeline::new(gpu, "debug_view", "fragment", &inputs, format),
            uniform: UniformBuffer::new(gpu),
        }
    }

    pub fn draw(&self, frame: &Frame<'_>, sources: DebugSources, picture: &wgpu::TextureView) {
        let DebugSources { shadows, gbuffer, silhouette, occlusion, ambient, blurred, bloom } = &sources;
        let view = frame.settings.view;
        let blank = &frame.gpu.blank;
        let source = match view {
            DebugView::Final | DebugView::Collision => return,
            DebugView::Albedo
            | DebugView::Normal
            | DebugView::Roughness
            | DebugView::Metallic
            | DebugView::Depth
            | DebugView::Indirect => &gbuffer.depth,
            // The shadow map is an array, so it has a binding of its own.
            DebugView::ShadowMap => blank,
            DebugView::Light => &blurred.hdr,
            DebugView::BodyMask => &gbuffer.hdr,
            DebugView::BodySilhouette => silhouette.as_ref().map_or(blank, |silhouette| &silhouette.marks),
            DebugView::UncutDepth => &gbuffer.uncut_depth,
            DebugView::AmbientOcclusion => occlusion.as_ref().map_or(blank, |occlusion| &occlusion.texture),
            DebugView::Motion => &blurred.velocities,
            DebugView::Bloom => bloom.as_ref().unwrap_or(blank),
        };
        let scale = match view {
            DebugView::AmbientOcclusion => occlusion.as_ref().map_or(0.0, |occlusion| occlusion.parameters.strength),
            DebugView::Motion => 1.0 / motion_blur::tile_side(frame) as f32,
            DebugView::Indirect => ambient.texels_per_pixel,
            _ => 1.0,
        };
        self.uniform.write(frame.gpu, DebugViewUniform { view: view as u32, scale });
        let layer = ambient.opaque.as_ref().unwrap_or(&frame.gpu.blank_integers);
        self.pipeline.fill(
            frame,
            "debug_view",
            &[&self.uniform, source, &shadows.map, &gbuffer.surface, layer],
            picture,
        );
    }
}

//! Shows an intermediate target in the caller's texture.

use boomcam_scene::DebugView;
use wgpu::TextureView;

use super::ShadowMap;
use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, ScreenPass, Shared, Slot};
use crate::targets::Targets;

pub(crate) struct DebugViewer(ScreenPass);

impl DebugViewer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self(ScreenPass::new(gpu, "debug_view", &[Slot::Texels, Slot::TexelArray], format))
    }

    /// The target that a view shows. `light` is the light as the tone map would get it.
    pub fn source<'a>(view: DebugView, targets: &'a Targets, light: &'a TextureView) -> &'a TextureView {
        match view {
            DebugView::Final | DebugView::Light | DebugView::ShadowMap => light,
            DebugView::Albedo => &targets.albedo_occlusion,
            DebugView::Normal => &targets.normal_lit,
            DebugView::Roughness | DebugView::Metallic => &targets.roughness_metallic,
            DebugView::Depth => &targets.depth,
            DebugView::BodyMask => &targets.light,
            DebugView::BodySilhouette => &targets.silhouette,
            DebugView::UncutDepth => &targets.uncut_depth,
            DebugView::AmbientOcclusion => &targets.occlusion,
            DebugView::Motion => &targets.velocity,
        }
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        source: &TextureView,
        shadows: &ShadowMap,
        output: &TextureView,
    ) {
        self.0.run(encoder, shared, &[source, &shadows.view], (output, CLEAR_BLACK));
    }
}

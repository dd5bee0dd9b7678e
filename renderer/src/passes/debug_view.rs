//! Shows an intermediate target in the caller's texture.

use boomcam_scene::DebugView;
use wgpu::TextureView;

use super::ShadowMap;
use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, Slot};
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::Targets;

pub(crate) struct DebugViewer(ScreenPass);

impl DebugViewer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self(ScreenPass::new(gpu, "debug_view", &[Slot::Texels, Slot::TexelArray, Slot::Words], format))
    }

    /// `light` is the resolved light.
    pub fn inputs<'a>(
        view: DebugView,
        targets: &'a Targets,
        light: &'a TextureView,
        shadows: &'a ShadowMap,
    ) -> [&'a TextureView; 3] {
        let source = match view {
            DebugView::Final | DebugView::Light | DebugView::ShadowMap => light,
            DebugView::Albedo | DebugView::Normal | DebugView::Roughness | DebugView::Metallic | DebugView::Depth => {
                &targets.depth
            }
            DebugView::BodyMask => &targets.light,
            DebugView::BodySilhouette => &targets.silhouette,
            DebugView::UncutDepth => &targets.uncut_depth,
            DebugView::AmbientOcclusion => &targets.occlusion,
            DebugView::Motion => &targets.velocity,
        };
        [source, &shadows.view, &targets.surface]
    }

    pub fn draw(&self, encoder: &mut Encoder<'_>, shared: Shared<'_>, inputs: [&TextureView; 3], output: &TextureView) {
        self.0.run(encoder, shared, &inputs, (output, CLEAR_BLACK));
    }
}

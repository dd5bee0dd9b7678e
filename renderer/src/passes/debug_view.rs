//! Shows an intermediate target in the caller's texture.

use super::ShadowMap;
use crate::Gpu;
use crate::kit::{CLEAR_BLACK, ScreenPass, Shared, Slot};
use crate::targets::Targets;

pub(crate) struct DebugViewer(ScreenPass);

impl DebugViewer {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self(ScreenPass::new(gpu, "debug_view", &[&[Slot::Texels; 5][..], &[Slot::TexelArray]].concat(), format))
    }

    pub fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        shared: Shared<'_>,
        targets: &Targets,
        shadows: &ShadowMap,
        output: &wgpu::TextureView,
    ) {
        let Targets { depth, albedo_occlusion, normal_lit, roughness_metallic, light, .. } = targets;
        self.0.run(
            encoder,
            shared,
            &[depth, albedo_occlusion, normal_lit, roughness_metallic, light, &shadows.view],
            (output, CLEAR_BLACK),
        );
    }
}

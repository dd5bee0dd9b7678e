//! Blended surfaces, lit as they are drawn over the lit picture.
//!
//! Chunks are drawn farthest first, by their centres. They test the G-buffer's depth, and change neither it nor the
//! scene alpha. The pass has no target and no parameter of its own, so it is a plain function.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::gbuffer::GBuffer;
use crate::draws::{Draw, Draws};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::lights::LightingKey;
use crate::mesh_pipeline::{MeshPipeline, nearest_wins};
use crate::stage::ShaderKey;
use crate::{Gpu, kit};

pub(crate) fn draw(
    frame: &Frame<'_>,
    draws: &Draws,
    gbuffer: &GBuffer,
    lights: &wgpu::BindGroup,
    hdr: wgpu::TextureView,
) -> wgpu::TextureView {
    let mut blended: Vec<&Draw> = draws.visible().filter(|draw| draw.key.blended).collect();
    if blended.is_empty() {
        return hdr;
    }
    blended.sort_by_key(|draw| Reverse(draw.bounds.centre().distance_squared(frame.screen.lens).to_bits()));
    let mut pass = frame.begin_pass("blended", &[Color::Load(&hdr)], Depth::Load(&gbuffer.depth));
    pass.set_bind_group(2, lights, &[]);
    draws.record(frame, &mut pass, blended, |draw| &frame.stage.pipelines.transparent[&draw.key]);
    hdr
}

pub(super) type Pipelines = HashMap<ShaderKey, wgpu::RenderPipeline>;

pub(super) fn pipelines(gpu: &Gpu, blended: &[ShaderKey], is_baked: bool) -> Pipelines {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { format: kit::HDR, blend, write_mask: wgpu::ColorWrites::COLOR })];
    let lighting = LightingKey { sun: !is_baked, lamps: true, ambient_occlusion: false };
    // The bias is more than `HAIR` in `cutaway_mask.wgsl`, so that an overlay in a wall's own plane still passes.
    let bias = wgpu::DepthBiasState { constant: 16, ..Default::default() };
    let build = |key: ShaderKey| {
        MeshPipeline {
            fragment_entry: Some("fragment"),
            constants: &[key.constant(), lighting.constant()],
            pass_layout: Some(&gpu.lights_layout),
            targets,
            depth: Some(wgpu::DepthStencilState { bias, ..nearest_wins(false) }),
            double_sided: key.double_sided,
            ..MeshPipeline::new("transparent")
        }
        .build(gpu)
    };
    blended.iter().map(|&key| (key, build(key))).collect()
}

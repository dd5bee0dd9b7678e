//! Blended surfaces, lit as they are drawn over the lit picture.
//!
//! Chunks are drawn farthest first, by their centres. They test the G-buffer's depth, and change neither it nor the
//! scene alpha. Water comes before the rest, since it shows a copy of the picture that has no blended surface in it.

use std::cmp::Reverse;
use std::collections::HashMap;

use wgpu::{TextureUsages, TextureView};

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::draws::{Draw, DrawKind, Draws};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Target};
use crate::lights::{BoundLights, LightingKey};
use crate::mesh_pipeline::{MeshPipeline, nearest_wins};
use crate::pipeline::Pipeline;
use crate::stage::ShaderKey;

pub(crate) struct TransparentPass {
    behind_water: Target,
    /// It is copied so that the pass does not read the depth that it tests against.
    depth_behind_water: Target,
}

impl TransparentPass {
    pub fn new() -> Self {
        Self {
            behind_water: Target::new("behind water", kit::HDR).with_usage(TextureUsages::COPY_DST),
            depth_behind_water: Target::new("depth behind water", kit::DEPTH).with_usage(TextureUsages::COPY_DST),
        }
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        draws: &Draws,
        gbuffer: &GBuffer,
        lights: &BoundLights,
        hdr: TextureView,
    ) -> TextureView {
        let gpu = frame.gpu;
        let pipelines = &frame.stage.pipelines.transparent;
        let is_clear_water = |draw: &Draw| frame.settings.water.enabled && draw.key.is_clear_water();
        let water = farthest_first(frame, draws, is_clear_water);
        let others = farthest_first(frame, draws, |draw| !is_clear_water(draw));
        if water.is_empty() && others.is_empty() {
            return hdr;
        }
        let behind_water = (!water.is_empty()).then(|| {
            let light = self.behind_water.view(gpu, frame.screen.size);
            let depth = self.depth_behind_water.view(gpu, frame.screen.size);
            frame.encoder.copy(&hdr, &light);
            frame.encoder.copy(&gbuffer.depth, &depth);
            frame.bind(&gpu.water_layout, &[&light, &depth])
        });
        let mut pass = frame.begin_pass("blended", &[Color::Load(&hdr)], Depth::Load(&gbuffer.depth));
        pass.set_bind_group(2, &lights.for_blended, &[]);
        if let Some(behind_water) = &behind_water {
            pass.set_bind_group(3, behind_water, &[]);
            draws.record(frame, &mut pass, water, |draw| &pipelines.clear_water[&draw.key]);
        }
        draws.record(frame, &mut pass, others, |draw| &pipelines.plain[&draw.key]);
        hdr
    }
}

/// The visible blended draws that are `wanted`.
pub(super) fn farthest_first<'a>(frame: &Frame<'_>, draws: &'a Draws, wanted: impl Fn(&Draw) -> bool) -> Vec<&'a Draw> {
    let mut blended: Vec<&Draw> = draws.visible().filter(|draw| draw.key.blended && wanted(draw)).collect();
    let distance = |draw: &Draw| draw.bounds.centre().distance_squared(frame.screen.lens).to_bits();
    // The sky's layers keep their order.
    blended
        .sort_by_key(|draw| Reverse((draw.kind.depth_layer(), (draw.kind != DrawKind::Sky).then(|| distance(draw)))));
    blended
}

pub(super) struct Pipelines {
    plain: HashMap<ShaderKey, Pipeline>,
    clear_water: HashMap<ShaderKey, Pipeline>,
}

pub(super) fn pipelines(gpu: &Gpu, blended: &[ShaderKey], is_baked: bool) -> Pipelines {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let targets = &[Some(wgpu::ColorTargetState { format: kit::HDR, blend, write_mask: wgpu::ColorWrites::COLOR })];
    let lighting = LightingKey { sun: !is_baked, lamps: true, ambient_occlusion: false, ambient_layer: !is_baked };
    // The bias is more than `HAIR` in `cutaway_mask.wgsl`, so that an overlay in a wall's own plane still passes.
    let bias = wgpu::DepthBiasState { constant: 16, ..Default::default() };
    let build = |key: ShaderKey, entry: &'static str, pass_layouts: &[&wgpu::BindGroupLayout]| {
        let pipeline = MeshPipeline {
            fragment_entry: Some(entry),
            constants: &[key.constant(), lighting.constant()],
            pass_layouts,
            targets,
            depth: Some(wgpu::DepthStencilState { bias, ..nearest_wins(false) }),
            double_sided: key.double_sided,
            ..MeshPipeline::new("transparent")
        };
        (key, pipeline.build(gpu))
    };
    let water = blended.iter().filter(|key| key.is_clear_water());
    Pipelines {
        plain: blended.iter().map(|&key| build(key, "fragment", &[&gpu.lights_layout])).collect(),
        clear_water: water.map(|&key| build(key, "clear_water", &[&gpu.lights_layout, &gpu.water_layout])).collect(),
    }
}

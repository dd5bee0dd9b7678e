//! The sun's cascaded shadow map. Nothing that dissolves on screen dissolves here.

use std::collections::{BTreeSet, HashMap};

use bytemuck::Zeroable;
use glam::DVec3;

use super::mesh_pipeline::MeshPipeline;
use crate::batch::Batch;
use crate::cascades::{CASCADES, Cascade};
use crate::frustum::Frustum;
use crate::stage::Variant;
use crate::uniforms::{Frame, FrameBlock};
use crate::{FrameStats, Gpu, kit, targets};

pub(crate) struct ShadowCasters {
    solid: wgpu::RenderPipeline,
    masked: HashMap<Variant, wgpu::RenderPipeline>,
}

impl ShadowCasters {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>) -> Self {
        // Both sides cast, so that a one-sided wall or roof keeps the sun out.
        let depth_bias = wgpu::DepthBiasState { slope_scale: -1.0, ..Default::default() };
        let base = MeshPipeline { double_sided: true, depth_bias, ..MeshPipeline::of("shadows") };
        let masked = |&variant: &Variant| {
            (variant, MeshPipeline { fragment: Some(("masked", variant.features)), ..base }.build(gpu))
        };
        Self {
            solid: MeshPipeline { vertex: "position_only", ..base }.build(gpu),
            masked: variants.iter().filter(|variant| variant.masked).map(masked).collect(),
        }
    }
}

pub(crate) struct ShadowMap {
    pub view: wgpu::TextureView,
    layers: [(wgpu::TextureView, FrameBlock); CASCADES],
}

impl ShadowMap {
    pub fn new(gpu: &Gpu, resolution: u32) -> Self {
        let size = [resolution, resolution, CASCADES as u32];
        let texture = kit::texture(gpu, "shadow map", size, targets::DEPTH, wgpu::TextureUsages::RENDER_ATTACHMENT);
        let layer = |index: usize| {
            let descriptor = wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: index as u32,
                array_layer_count: Some(1),
                ..Default::default()
            };
            (texture.create_view(&descriptor), FrameBlock::new(gpu))
        };
        Self { view: texture.create_view(&Default::default()), layers: std::array::from_fn(layer) }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        casters: &ShadowCasters,
        batch: &Batch<'_>,
        cascades: &[Cascade],
        lens: DVec3,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        for (cascade, (layer, frame)) in cascades.iter().zip(&self.layers) {
            frame.write(gpu, &Frame { clip_from_world: cascade.clip_from_world.as_mat4(), ..Frame::zeroed() });
            let frustum = Frustum::new(cascade.clip_from_world, lens);
            let draws = batch
                .draws
                .iter()
                .filter(|draw| draw.chunk.casts_shadow && !draw.variant.blended && frustum.may_see(draw.bounds));
            let mut pass = kit::begin_pass(encoder, "shadows", &[], Some((layer, kit::CLEAR_DEPTH)));
            pass.set_bind_group(0, &frame.group, &[]);
            stats += batch.record(
                &mut pass,
                draws.map(|draw| (draw, casters.masked.get(&draw.variant).unwrap_or(&casters.solid))),
            );
        }
        stats
    }
}

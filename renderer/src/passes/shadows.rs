//! The sun's cascaded shadow map. Nothing that dissolves on screen dissolves here.

use bytemuck::Zeroable;

use crate::batch::Batch;
use crate::cascades::{CASCADES, Cascade};
use crate::encoder::Encoder;
use crate::frustum::Frustum;
use crate::uniforms::{Frame, FrameBlock};
use crate::{FrameStats, Gpu, kit, targets};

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

    pub fn draw(&self, gpu: &Gpu, encoder: &mut Encoder<'_>, batch: &Batch<'_>, cascades: &[Cascade]) -> FrameStats {
        let mut stats = FrameStats::default();
        for (cascade, (layer, frame)) in cascades.iter().zip(&self.layers) {
            frame.write(gpu, &Frame { clip_from_world: cascade.clip_from_world.as_mat4(), ..Frame::zeroed() });
            let frustum = Frustum::new(cascade.clip_from_world, batch.lens);
            let casters = batch.draws.iter().filter(|draw| draw.chunk.casts_shadow && frustum.may_see(draw.bounds));
            let mut pass = kit::begin_pass(encoder, "shadows", &[], Some((layer, kit::CLEAR_DEPTH)));
            pass.set_bind_group(0, &frame.group, &[]);
            stats += batch.record(&mut pass, casters.filter_map(|draw| batch.stage.depth_only.pair(draw, true)));
        }
        stats
    }
}

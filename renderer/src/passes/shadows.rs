//! The sun's cascaded shadow map. Nothing that dissolves on screen dissolves here.
//!
//! A cascade is kept while it stays in place, and only the part of it round whatever has moved is drawn again.

use boomcam_scene::Bounds;
use bytemuck::Zeroable;
use glam::{DMat4, DVec2, DVec3};

use super::outline::ring_region;
use crate::batch::{Batch, Mover};
use crate::cascades::{CASCADES, Cascade};
use crate::encoder::Encoder;
use crate::frustum::Frustum;
use crate::uniforms::{Frame, FrameBlock};
use crate::{FrameStats, Gpu, kit, targets};

pub(crate) struct ShadowMap {
    pub view: wgpu::TextureView,
    layers: [(wgpu::TextureView, FrameBlock); CASCADES],
    eraser: wgpu::RenderPipeline,
    /// What the last frame left: its stage, its cascades and its movers.
    kept: Option<(u64, Vec<Cascade>, Vec<Mover>)>,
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
        Self {
            view: texture.create_view(&Default::default()),
            layers: std::array::from_fn(layer),
            eraser: eraser(gpu),
            kept: None,
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder<'_>,
        batch: &Batch<'_>,
        cascades: &[Cascade],
    ) -> FrameStats {
        let is_same_scene =
            |kept: &(u64, Vec<Cascade>, Vec<Mover>)| kept.0 == batch.stage.serial && kept.2.len() == batch.movers.len();
        let kept = self.kept.replace((batch.stage.serial, cascades.into(), batch.movers.clone())).filter(is_same_scene);
        let (_, old_cascades, old_movers) = kept.unwrap_or_default();
        let moved = old_movers.iter().zip(&batch.movers).filter(|(old, new)| new.rigid.is_none() || old != new);
        let moved = moved.map(|(old, new)| old.bounds.union(new.bounds)).fold(Bounds::EMPTY, Bounds::union);

        let (mut stats, side) = (FrameStats::default(), self.view.texture().width());
        for (index, (cascade, (layer, frame))) in cascades.iter().zip(&self.layers).enumerate() {
            let is_kept = old_cascades.get(index).is_some_and(|old| old.place == cascade.place);
            let region @ [left, top, width, height] = match is_kept {
                true if moved.is_empty() => continue,
                true => ring_region(moved, batch.lens, cascade.clip_from_world, [side; 2], 0.0),
                false => [0, 0, side, side],
            };
            if width == 0 || height == 0 {
                continue;
            }
            frame.write(gpu, &Frame { clip_from_world: cascade.clip_from_world.as_mat4(), ..Frame::zeroed() });
            let frustum = Frustum::new(crop(region, side) * cascade.clip_from_world, batch.lens);
            let casters = batch.draws.iter().filter(|draw| draw.chunk.casts_shadow && frustum.may_see(draw.bounds));
            let load = if is_kept { wgpu::LoadOp::Load } else { kit::CLEAR_DEPTH };
            let mut pass = kit::begin_pass(encoder, "shadows", &[], Some((layer, load)));
            if is_kept {
                pass.set_scissor_rect(left, top, width, height);
                pass.set_pipeline(&self.eraser);
                pass.draw(0..3, 0..1);
            }
            pass.set_bind_group(0, &frame.group, &[]);
            stats += batch.record(&mut pass, casters.filter_map(|draw| batch.stage.depth_only.pair(draw, true)));
        }
        stats
    }
}

/// Takes a region's part of clip space to the whole of it.
fn crop(region: [u32; 4], side: u32) -> DMat4 {
    let [left, top, width, height] = region.map(|texels| f64::from(texels) / f64::from(side));
    let centre = DVec2::new(2.0 * left + width - 1.0, 1.0 - 2.0 * top - height);
    DMat4::from_scale(DVec3::new(width, height, 1.0).recip()) * DMat4::from_translation(-centre.extend(0.0))
}

/// A clear ignores the scissor, so a part is cleared by drawing over it.
fn eraser(gpu: &Gpu) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&kit::screen_pipeline(gpu, "eraser", Some((wgpu::CompareFunction::Always, true))))
}

//! The sun's cascaded shadow map. Nothing that dissolves on screen dissolves here.
//!
//! A cascade is kept while it stays in place, and only the part of it round whatever has moved is drawn again.

use std::collections::{BTreeSet, HashMap};

use boomcam_scene::Bounds;
use bytemuck::Zeroable;
use glam::UVec2;

use super::mesh_pipeline::MeshPipeline;
use crate::batch::{Batch, Mover};
use crate::cascades::{CASCADES, Cascade};
use crate::encoder::Encoder;
use crate::region::Screen;
use crate::stage::Variant;
use crate::uniforms::{Frame, FrameBlock};
use crate::{FrameStats, Gpu, kit, targets};

/// A pipeline for each variant that is not blended. Those that differ only in looks share one.
pub(crate) struct Casters(HashMap<Variant, wgpu::RenderPipeline>);

impl Casters {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>) -> Self {
        let mut built: HashMap<Option<u32>, wgpu::RenderPipeline> = HashMap::new();
        let build = |&variant: &Variant| {
            let mask = variant.masked.then_some(variant.features);
            let pipeline = MeshPipeline {
                vertex: if variant.masked { "vertex" } else { "position_only" },
                fragment: mask.map(|features| ("masked", Some(features))),
                depth_bias: wgpu::DepthBiasState { slope_scale: -1.0, ..Default::default() },
                // So that a one-sided wall or roof keeps the sun out.
                double_sided: true,
                ..MeshPipeline::of("shadows")
            };
            (variant, built.entry(mask).or_insert_with(|| pipeline.build(gpu)).clone())
        };
        Self(variants.iter().filter(|variant| !variant.blended).map(build).collect())
    }
}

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
            let screen =
                Screen { clip_from_world: cascade.clip_from_world, lens: batch.screen.lens, size: UVec2::splat(side) };
            let region = if is_kept { screen.region(moved, 1.0) } else { screen.whole() };
            if region.is_empty() {
                continue;
            }
            frame.write(
                gpu,
                &Frame { clip_from_world: cascade.clip_from_world.as_mat4(), anisotropy_taps: 1.0, ..Frame::zeroed() },
            );
            let frustum = screen.frustum(region);
            let casters = batch.draws.iter().filter(|draw| draw.casts_shadow && frustum.may_see(draw.bounds));
            let load = if is_kept { wgpu::LoadOp::Load } else { kit::CLEAR_DEPTH };
            let mut pass = kit::begin_pass(encoder, "shadows", &[], Some((layer, load)));
            pass.set_bind_group(0, &frame.group, &[]);
            if is_kept {
                region.scissor(&mut pass);
                pass.set_pipeline(&self.eraser);
                pass.draw(0..3, 0..1);
            }
            stats += batch
                .record(&mut pass, casters.filter_map(|draw| Some((draw, batch.stage.casters.0.get(&draw.variant)?))));
        }
        stats
    }
}

/// A clear ignores the scissor, so a part is cleared by drawing over it.
fn eraser(gpu: &Gpu) -> wgpu::RenderPipeline {
    gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        layout: Some(&kit::pipeline_layout(gpu, &[&gpu.frame_layout])),
        ..crate::screen_pass::screen_pipeline(gpu, "eraser", Some((wgpu::CompareFunction::Always, true)))
    })
}

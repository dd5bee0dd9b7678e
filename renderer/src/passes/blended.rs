//! Blended surfaces over the lit picture, farthest first. The scene alpha is kept.

use std::collections::{BTreeSet, HashMap};

use super::mesh_pipeline::MeshPipeline;
use crate::batch::{Batch, Draw};
use crate::encoder::Encoder;
use crate::kit;
use crate::lights::Handled;
use crate::screen_pass::Shared;
use crate::stage::Variant;
use crate::targets::{self, Targets};
use crate::{FrameStats, Gpu};

pub(crate) struct Blended {
    pipelines: HashMap<Variant, wgpu::RenderPipeline>,
}

impl Blended {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>, is_baked: bool) -> Self {
        let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets =
            &[Some(wgpu::ColorTargetState { format: targets::LIGHT, blend, write_mask: wgpu::ColorWrites::COLOR })];
        let build = |&variant: &Variant| {
            let (fragment, double_sided) = (Some(("fragment", Some(variant.features))), variant.double_sided);
            let pipeline = MeshPipeline {
                fragment,
                targets,
                double_sided,
                writes_depth: false,
                // More than the hair of `hole.wgsl`, so that an overlay in a wall's own plane still passes.
                depth_bias: wgpu::DepthBiasState { constant: 16, ..Default::default() },
                lights: Some(Handled { sun: !is_baked, lamps: true, occlusion: false }),
                ..MeshPipeline::of("blended")
            };
            (variant, pipeline.build(gpu))
        };
        Self { pipelines: variants.iter().filter(|variant| variant.blended).map(build).collect() }
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        let mut draws: Vec<&Draw> = batch.draws.iter().filter(|draw| draw.shows() && draw.variant.blended).collect();
        if draws.is_empty() {
            return FrameStats::default();
        }
        draws.sort_by_key(|draw| std::cmp::Reverse(draw.bounds.centre().distance_squared(batch.screen.lens).to_bits()));
        let mut pass = kit::begin_pass(
            encoder,
            "blended",
            &[(&targets.light, wgpu::LoadOp::Load)],
            Some((&targets.depth, wgpu::LoadOp::Load)),
        );
        pass.set_bind_group(0, shared.frame, &[]);
        pass.set_bind_group(2, shared.lights, &[]);
        batch.record(&mut pass, draws.into_iter().map(|draw| (draw, &self.pipelines[&draw.variant])))
    }
}

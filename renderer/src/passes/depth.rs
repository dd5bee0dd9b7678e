//! Depth alone, where nothing is cut or dissolved: for the shadow cascades, and for the uncut depth of the world.

use std::collections::{BTreeSet, HashMap};

use super::mesh_pipeline::MeshPipeline;
use crate::batch::{Batch, Draw, Role};
use crate::encoder::Encoder;
use crate::kit::{self, Shared};
use crate::stage::Variant;
use crate::targets::Targets;
use crate::{FrameStats, Gpu};

pub(crate) struct DepthOnly {
    /// By whether it is for a shadow, and by variant. Variants that differ only in looks share a pipeline.
    pipelines: HashMap<(bool, Variant), wgpu::RenderPipeline>,
}

impl DepthOnly {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>) -> Self {
        let mut built: HashMap<(bool, bool, Option<u32>), wgpu::RenderPipeline> = HashMap::new();
        let mut build = |(shadow, variant): (bool, Variant)| {
            // Both sides cast, so that a one-sided wall or roof keeps the sun out.
            let (double_sided, mask) = (shadow || variant.double_sided, variant.masked.then_some(variant.features));
            let pipeline = MeshPipeline {
                vertex: if variant.masked { "vertex" } else { "position_only" },
                fragment: mask.map(|features| ("masked", Some(features))),
                depth_bias: wgpu::DepthBiasState { slope_scale: if shadow { -1.0 } else { 0.0 }, ..Default::default() },
                double_sided,
                ..MeshPipeline::of("depth")
            };
            (
                (shadow, variant),
                built.entry((shadow, double_sided, mask)).or_insert_with(|| pipeline.build(gpu)).clone(),
            )
        };
        let opaque = variants.iter().filter(|variant| !variant.blended);
        Self { pipelines: opaque.flat_map(|&variant| [(true, variant), (false, variant)]).map(&mut build).collect() }
    }

    /// `None` for a blended draw, which has no depth.
    pub(super) fn pair<'a>(&'a self, draw: &'a Draw, shadow: bool) -> Option<(&'a Draw, &'a wgpu::RenderPipeline)> {
        Some((draw, self.pipelines.get(&(shadow, draw.variant))?))
    }

    /// The world without the body and without the cutaway, for the ambient occlusion and the outline.
    pub fn draw_uncut(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        let mut pass = kit::begin_pass(encoder, "uncut depth", &[], Some((&targets.uncut_depth, kit::CLEAR_DEPTH)));
        pass.set_bind_group(0, shared.frame, &[]);
        let world = batch.draws.iter().filter(|draw| draw.in_view && draw.role != Role::Body);
        batch.record(&mut pass, world.filter_map(|draw| self.pair(draw, false)))
    }
}

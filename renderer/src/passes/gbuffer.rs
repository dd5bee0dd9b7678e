//! Opaque and masked surfaces into the G-buffer, nearest first. Their emitted light goes straight to the light target.

use std::collections::{BTreeSet, HashMap};

use super::mesh_pipeline::MeshPipeline;
use crate::batch::Batch;
use crate::encoder::Encoder;
use crate::kit::{self, CLEAR_BLACK, CLEAR_DEPTH, Shared};
use crate::stage::Variant;
use crate::targets::{self, Targets};
use crate::{FrameStats, Gpu};

pub(crate) struct GBuffer {
    /// By variant, and by whether the pipeline can discard.
    pipelines: HashMap<(Variant, bool), wgpu::RenderPipeline>,
}

impl GBuffer {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>) -> Self {
        let formats = [targets::LIGHT, targets::ALBEDO_OCCLUSION, targets::NORMAL_LIT, targets::ROUGHNESS_METALLIC];
        let targets = &formats.map(|format| Some(format.into()));
        let build = |(variant, discards): (Variant, bool)| {
            let fragment = Some((if discards { "dissolving" } else { "solid" }, Some(variant.features)));
            let pipeline =
                MeshPipeline { fragment, targets, double_sided: variant.double_sided, ..MeshPipeline::of("gbuffer") };
            ((variant, discards), pipeline.build(gpu))
        };
        let opaque = variants.iter().filter(|variant| !variant.blended);
        let keys = opaque
            .flat_map(|&variant| [(variant, true), (variant, false)])
            .filter(|(variant, discards)| *discards || !variant.masked);
        Self { pipelines: keys.map(build).collect() }
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        let colors = [&targets.light, &targets.albedo_occlusion, &targets.normal_lit, &targets.roughness_metallic];
        let mut pass = kit::begin_pass(
            encoder,
            "gbuffer",
            &colors.map(|view| (view, CLEAR_BLACK)),
            Some((&targets.depth, CLEAR_DEPTH)),
        );
        pass.set_bind_group(0, shared.frame, &[]);
        let opaque = batch.draws.iter().filter(|draw| draw.shows() && !draw.variant.blended);
        batch.record(&mut pass, opaque.map(|draw| (draw, &self.pipelines[&(draw.variant, draw.discards)])))
    }
}

//! Opaque and masked surfaces into the G-buffer, nearest first. Their emitted light goes straight to the light target.

use std::collections::{BTreeSet, HashMap};

use wgpu::LoadOp;

use super::mesh_pipeline::MeshPipeline;
use crate::batch::{Batch, Draw, Role};
use crate::encoder::Encoder;
use crate::kit::{self, CLEAR_BLACK, CLEAR_DEPTH, Slot};
use crate::screen_pass::{ScreenPass, Shared};
use crate::stage::Variant;
use crate::targets::{self, Targets};
use crate::{FrameStats, Gpu};

pub(crate) struct GBuffer {
    /// By variant, and by whether the pipeline can dissolve.
    pipelines: HashMap<(Variant, bool), wgpu::RenderPipeline>,
    hole: ScreenPass,
}

impl GBuffer {
    pub fn new(gpu: &Gpu, variants: &BTreeSet<Variant>) -> Self {
        let targets = &[targets::LIGHT, targets::SURFACE].map(|format| Some(format.into()));
        let build = |(variant, dissolves): (Variant, bool)| {
            let whole = if variant.masked { "masked" } else { "solid" };
            let fragment = Some((if dissolves { "dissolving" } else { whole }, Some(variant.features)));
            let pipeline =
                MeshPipeline { fragment, targets, double_sided: variant.double_sided, ..MeshPipeline::of("gbuffer") };
            ((variant, dissolves), pipeline.build(gpu))
        };
        let opaque = variants.iter().filter(|variant| !variant.blended);
        Self {
            pipelines: opaque.flat_map(|&variant| [(variant, true), (variant, false)]).map(build).collect(),
            hole: ScreenPass::specialised(
                gpu,
                "hole",
                "fragment",
                &[Slot::Texels],
                None,
                &[],
                Some(wgpu::CompareFunction::Always),
            ),
        }
    }

    /// All of it at once, for a frame that needs no uncut depth.
    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        self.record(&mut begin(encoder, shared, targets, "gbuffer", true), batch, |draw| Some(draw.dissolves))
    }

    /// The world with no cutaway and no body, whose depth is kept as the uncut depth.
    pub fn draw_uncut(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        let world = |draw: &Draw| (draw.role != Role::Body).then_some(false);
        let stats = self.record(&mut begin(encoder, shared, targets, "gbuffer", true), batch, world);
        let [from, to] = [&targets.depth, &targets.uncut_depth].map(wgpu::TextureView::texture);
        encoder.commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        stats
    }

    /// Over [`Self::draw_uncut`]: the world again in the hole alone, and then the body.
    pub fn draw_cut(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
    ) -> FrameStats {
        let mut stats = FrameStats::default();
        let hole = batch.screen.region(batch.hole, 1.0);
        if !hole.is_empty() && batch.draws.iter().any(|draw| draw.in_view && draw.dissolves && draw.role != Role::Body)
        {
            let mut pass = kit::begin_pass(encoder, "cutaway", &[], Some((&targets.depth, LoadOp::Load)));
            hole.scissor(&mut pass);
            self.hole.record(&mut pass, shared, &[&targets.uncut_depth]);
            drop(pass);

            let (mut pass, frustum) = (begin(encoder, shared, targets, "cutaway", false), batch.screen.frustum(hole));
            hole.scissor(&mut pass);
            let behind =
                |draw: &Draw| (draw.role != Role::Body && frustum.may_see(draw.bounds)).then_some(draw.dissolves);
            stats += self.record(&mut pass, batch, behind);
        }
        if batch.playing(Role::Body).any(Draw::shows) {
            let body = |draw: &Draw| (draw.role == Role::Body).then_some(draw.dissolves);
            stats += self.record(&mut begin(encoder, shared, targets, "body", false), batch, body);
        }
        stats
    }

    /// `dissolves` says whether a draw may dissolve, or gives `None` to leave it out.
    fn record(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        batch: &Batch<'_>,
        dissolves: impl Fn(&Draw) -> Option<bool>,
    ) -> FrameStats {
        let opaque = batch.draws.iter().filter(|draw| draw.shows() && !draw.variant.blended);
        batch.record(pass, opaque.filter_map(|draw| Some((draw, &self.pipelines[&(draw.variant, dissolves(draw)?)]))))
    }
}

fn begin<'a>(
    encoder: &'a mut Encoder<'_>,
    shared: Shared<'_>,
    targets: &Targets,
    label: &'static str,
    clears: bool,
) -> wgpu::RenderPass<'a> {
    let (light, depth) = if clears { (CLEAR_BLACK, CLEAR_DEPTH) } else { (LoadOp::Load, LoadOp::Load) };
    let colors = [(&targets.light, light), (&targets.surface, LoadOp::Load)];
    let mut pass = kit::begin_pass(encoder, label, &colors, Some((&targets.depth, depth)));
    pass.set_bind_group(0, shared.frame, &[]);
    pass
}

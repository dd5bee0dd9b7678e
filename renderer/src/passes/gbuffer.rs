//! Opaque and masked surfaces into the G-buffer.
//!
//! The cutaway removes the very depth that ambient occlusion and the outline ask about. When either needs that *uncut
//! depth*, the G-buffer is drawn in three steps:
//!
//! 1. The world with no cutaway and no body. Its depth is copied as the uncut depth.
//! 2. The world again with the cutaway, but only in the pixels that the [`CutawayMaskPass`] has opened.
//! 3. The player's body.
//!
//! Otherwise all of it is drawn at once. A `discard` costs the early depth test, so only the draws that may dissolve use a
//! pipeline that can.

use std::collections::HashMap;

use boomcam_scene::DebugView;
use wgpu::{TextureUsages, TextureView};

use super::cutaway_mask::CutawayMaskPass;
use super::outline;
use crate::Gpu;
use crate::draws::{Draw, DrawKind, Draws};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Target};
use crate::mesh_pipeline::MeshPipeline;
use crate::pipeline::Pipeline;
use crate::stage::ShaderKey;

const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rg32Uint;

pub(crate) struct GBuffer {
    pub depth: TextureView,
    /// Emitted light and the scene alpha. The lighting pass adds reflected light to this same texture, and motion
    /// blur may then overwrite it.
    pub hdr: TextureView,
    /// Each pixel's surface, as `packing.wgsl` stores it. Under the sky it is stale.
    pub surface: TextureView,
    /// The world's depth with no cutaway and no body. It is blank in a frame that has no use for it.
    pub uncut_depth: TextureView,
}

pub(crate) struct GBufferPass {
    depth: Target,
    hdr: Target,
    surface: Target,
    uncut_depth: Target,
    cutaway_mask: CutawayMaskPass,
}

impl GBufferPass {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            depth: Target::new("depth", kit::DEPTH).with_usage(TextureUsages::COPY_SRC),
            hdr: Target::new("light", kit::HDR).with_usage(TextureUsages::COPY_SRC),
            surface: Target::new("surface", SURFACE_FORMAT),
            uncut_depth: Target::new("uncut depth", kit::DEPTH).with_usage(TextureUsages::COPY_DST),
            cutaway_mask: CutawayMaskPass::new(gpu),
        }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws) -> GBuffer {
        let gpu = frame.gpu;
        let size = frame.screen.size;
        let mut gbuffer = GBuffer {
            depth: self.depth.view(gpu, size),
            hdr: self.hdr.view(gpu, size),
            surface: self.surface.view(gpu, size),
            uncut_depth: gpu.blank.clone(),
        };
        if !needs_uncut_depth(frame) {
            record(frame, draws, &mut gbuffer.begin_cleared(frame), Dissolve::Allowed, |_| true);
            return gbuffer;
        }

        let is_world = |draw: &Draw| draw.kind != DrawKind::Body;
        record(frame, draws, &mut gbuffer.begin_cleared(frame), Dissolve::Ignored, is_world);
        gbuffer.uncut_depth = self.uncut_depth.view(gpu, size);
        frame.encoder.copy(&gbuffer.depth, &gbuffer.uncut_depth);

        if let Some(region) = self.cutaway_mask.draw(frame, draws, &gbuffer) {
            let frustum = frame.screen.frustum(region);
            let mut pass = gbuffer.resume(frame, "cutaway");
            region.scissor(&mut pass);
            record(frame, draws, &mut pass, Dissolve::Allowed, |draw| is_world(draw) && frustum.may_see(draw.bounds));
        }

        if draws.of(DrawKind::Body).any(Draw::is_visible) {
            record(frame, draws, &mut gbuffer.resume(frame, "body"), Dissolve::Allowed, |draw| !is_world(draw));
        }
        gbuffer
    }
}

impl GBuffer {
    fn begin_cleared(&self, frame: &Frame<'_>) -> wgpu::RenderPass<'static> {
        let colors = [Color::Clear(&self.hdr, wgpu::Color::BLACK), Color::Load(&self.surface)];
        frame.begin_pass("gbuffer", &colors, Depth::Clear(&self.depth))
    }

    fn resume(&self, frame: &Frame<'_>, label: &'static str) -> wgpu::RenderPass<'static> {
        frame.begin_pass(label, &[Color::Load(&self.hdr), Color::Load(&self.surface)], Depth::Load(&self.depth))
    }
}

fn needs_uncut_depth(frame: &Frame<'_>) -> bool {
    frame.settings.ambient_occlusion.enabled
        || outline::rings_body(frame)
        || frame.settings.view == DebugView::UncutDepth
}

#[derive(Clone, Copy, PartialEq)]
enum Dissolve {
    Allowed,
    Ignored,
}

/// Records the visible opaque draws that are `wanted`.
fn record(
    frame: &Frame<'_>,
    draws: &Draws,
    pass: &mut wgpu::RenderPass<'_>,
    dissolve: Dissolve,
    wanted: impl Fn(&Draw) -> bool,
) {
    let chosen = draws.visible().filter(|draw| !draw.key.blended && wanted(draw));
    draws.record(frame, pass, chosen, |draw| {
        let pair = &frame.stage.pipelines.gbuffer[&draw.key];
        if dissolve == Dissolve::Allowed && draw.may_dissolve { &pair.dissolving } else { &pair.whole }
    });
}

pub(super) struct PipelinePair {
    whole: Pipeline,
    dissolving: Pipeline,
}

pub(super) type Pipelines = HashMap<ShaderKey, PipelinePair>;

pub(super) fn pipelines(gpu: &Gpu, opaque: &[ShaderKey]) -> Pipelines {
    let build = |key: ShaderKey, entry: &'static str| {
        MeshPipeline {
            fragment_entry: Some(entry),
            constants: &[key.constant()],
            targets: &[Some(kit::HDR.into()), Some(SURFACE_FORMAT.into())],
            double_sided: key.double_sided,
            ..MeshPipeline::new("gbuffer")
        }
        .build(gpu)
    };
    let pair = |key: ShaderKey| PipelinePair {
        whole: build(key, if key.masked { "masked" } else { "solid" }).compile_now(),
        dissolving: build(key, "dissolving"),
    };
    opaque.iter().map(|&key| (key, pair(key))).collect()
}

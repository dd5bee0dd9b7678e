//! The whole body with its true motion, for the outline and the temporal resolve, and the thing to use.

use boomcam_scene::BodyDraw;
use wgpu::ColorWrites;

use super::mesh_pipeline::MeshPipeline;
use crate::batch::{Batch, Role};
use crate::encoder::Encoder;
use crate::kit;
use crate::screen_pass::Shared;
use crate::targets::{self, Targets};
use crate::{FrameStats, Gpu};

pub(crate) struct Silhouette {
    body: wgpu::RenderPipeline,
    highlighted: wgpu::RenderPipeline,
}

impl Silhouette {
    pub fn new(gpu: &Gpu) -> Self {
        let target = |write_mask: ColorWrites| {
            [Some(wgpu::ColorTargetState { format: targets::SILHOUETTE, blend: None, write_mask })]
        };
        let (color, alpha, base) =
            (target(ColorWrites::COLOR), target(ColorWrites::ALPHA), MeshPipeline::of("silhouette"));
        Self {
            body: MeshPipeline {
                vertex: "body",
                fragment: Some(("motion", None)),
                targets: &color,
                has_previous_positions: true,
                ..base
            }
            .build(gpu),
            highlighted: MeshPipeline {
                vertex: "highlighted",
                fragment: Some(("mark", None)),
                targets: &alpha,
                writes_depth: false,
                ..base
            }
            .build(gpu),
        }
    }

    /// `previous` is the body as it was a frame ago.
    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        batch: &Batch<'_>,
        previous: Option<&BodyDraw>,
    ) -> FrameStats {
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let mut pass = kit::begin_pass(
            encoder,
            "silhouette",
            &[(&targets.silhouette, clear)],
            Some((&targets.body_depth, kit::CLEAR_DEPTH)),
        );
        pass.set_bind_group(0, shared.frame, &[]);
        // First, so that the body does not hide it: in third person it is right behind the head.
        let mut stats = batch.record(&mut pass, batch.playing(Role::Highlighted).map(|draw| (draw, &self.highlighted)));
        if let Some(previous) = previous {
            let positions = batch.stage.body.positions(previous, batch.screen.lens);
            pass.set_vertex_buffer(
                2,
                kit::buffer(shared.gpu, "previous body", wgpu::BufferUsages::VERTEX, &positions).slice(..),
            );
            stats += batch.record(&mut pass, batch.playing(Role::Body).map(|draw| (draw, &self.body)));
        }
        stats
    }
}

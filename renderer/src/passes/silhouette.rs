//! The player's whole body and the highlighted prop, unhidden, undithered and unjittered.
//!
//! The outline is drawn round these shapes. The body is also skinned in its previous pose, which gives the
//! anti-aliasing the true motion of each of its pixels.

use boomcam_scene::DebugView;
use wgpu::ColorWrites;

use super::{ghost, outline};
use crate::Gpu;
use crate::draws::{DrawKind, Draws};
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Target};
use crate::mesh_pipeline::{MeshPipeline, nearest_wins};
use crate::pipeline::Pipeline;

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub(crate) struct Silhouette {
    /// Red and green are the offset, in pixels, to where the body's pixel was a frame ago. Blue is 1 on the body, and
    /// alpha is 1 on the highlighted prop.
    pub marks: wgpu::TextureView,
    pub body_depth: wgpu::TextureView,
}

pub(crate) struct SilhouettePass {
    body: Pipeline,
    highlighted: Pipeline,
    marks: Target,
    body_depth: Target,
}

impl SilhouettePass {
    pub fn new(gpu: &Gpu) -> Self {
        let target = |write_mask| [Some(wgpu::ColorTargetState { format: FORMAT, blend: None, write_mask })];
        let body = MeshPipeline {
            vertex_entry: "body",
            fragment_entry: Some("motion"),
            targets: &target(ColorWrites::COLOR),
            has_previous_positions: true,
            ..MeshPipeline::new("silhouette")
        }
        .build(gpu);
        let highlighted = MeshPipeline {
            vertex_entry: "highlighted",
            fragment_entry: Some("mark"),
            targets: &target(ColorWrites::ALPHA),
            depth: Some(nearest_wins(false)),
            ..MeshPipeline::new("silhouette")
        }
        .build(gpu);
        Self {
            body,
            highlighted,
            marks: Target::new("silhouette", FORMAT),
            body_depth: Target::new("body depth", kit::DEPTH),
        }
    }

    pub fn draw(&mut self, frame: &Frame<'_>, draws: &Draws) -> Option<Silhouette> {
        if !is_needed(frame) {
            return None;
        }
        let marks = self.marks.view(frame.gpu, frame.screen.size);
        let body_depth = self.body_depth.view(frame.gpu, frame.screen.size);
        let colors = [Color::Clear(&marks, wgpu::Color::TRANSPARENT)];
        let mut pass = frame.begin_pass("silhouette", &colors, Depth::Clear(&body_depth));
        // The prop comes first, so that the body does not hide it: in third person it is right behind the head.
        draws.record(frame, &mut pass, draws.of(DrawKind::Highlighted), |_| &self.highlighted);
        if let Some(body) = draws.bodies.last() {
            pass.set_vertex_buffer(2, body.previous_positions.slice(..));
            draws.record(frame, &mut pass, draws.of(DrawKind::Body), |_| &self.body);
        }
        Some(Silhouette { marks, body_depth })
    }
}

fn is_needed(frame: &Frame<'_>) -> bool {
    let shows_body = frame.list.body.as_ref().is_some_and(|body| body.opacity > 0.0);
    frame.uses_taa() && shows_body
        || ghost::has_work(frame)
        || outline::rings_body(frame)
        || frame.list.rings.highlighted.is_some()
        || frame.settings.view == DebugView::BodySilhouette
}

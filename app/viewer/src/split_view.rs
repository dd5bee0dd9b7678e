//! Two views side by side. Each is drawn into a texture of its own, which the HUD's painter then lays down.

use boomcam_renderer::{FrameStats, Gpu, Offscreen, Stage, View};
use egui::{Color32, Rect, TextureId, pos2};

use crate::painter::Painter;
use crate::picture::FrameSnapshot;

pub struct SplitView {
    size: [u32; 2],
    halves: [Half; 2],
}

struct Half {
    view: View,
    target: Offscreen,
    /// What the painter calls the target.
    id: TextureId,
}

impl SplitView {
    pub fn new(gpu: &Gpu, painter: &mut Painter, size: [u32; 2]) -> Self {
        let half = |width: u32| {
            let target = Offscreen::new(gpu, [width.max(1), size[1]]);
            let id = painter.adopt(gpu, &target.view);
            Half { view: View::new(gpu, Offscreen::FORMAT), target, id }
        };
        Self { size, halves: [size[0] / 2, size[0].div_ceil(2)].map(half) }
    }

    pub fn fits(&self, size: [u32; 2]) -> bool {
        self.size == size
    }

    pub fn forget(&mut self) {
        for half in &mut self.halves {
            half.view.forget();
        }
    }

    pub fn close(self, painter: &mut Painter) {
        for half in self.halves {
            painter.disown(half.id);
        }
    }

    pub fn draw(&mut self, gpu: &Gpu, stage: &Stage, snapshot: &FrameSnapshot, pixels_per_point: f32) -> FrameStats {
        let mut stats = FrameStats::default();
        for (Half { view, target, .. }, list) in self.halves.iter_mut().zip(&snapshot.lists) {
            stats += view.render(gpu, stage, list, &snapshot.settings.render, pixels_per_point, &target.view);
        }
        stats
    }

    /// Returns the part of `screen` that the first view has.
    pub fn paint(&self, painter: &egui::Painter, screen: Rect) -> Rect {
        let (left, right) = screen.split_left_right_at_x((self.size[0] / 2) as f32 / painter.pixels_per_point());
        for (half, place) in self.halves.iter().zip([left, right]) {
            painter.image(half.id, place, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        }
        painter.vline(left.right(), screen.y_range(), (2.0, Color32::BLACK));
        left
    }
}

//! A frame as the player sees it: the world, then the HUD and the pause scrim. The window and `render` both use it.

use std::sync::Arc;

use anyhow::{Result, ensure};
use boomcam_play::{Frame, Level, Play, Settings};
use boomcam_renderer::{FrameStats, Gpu, Offscreen, Stage, View};
use boomcam_scene::{Avatar, DrawList, Image};

use crate::hud;
use crate::painter::Painter;
use crate::split_view::SplitView;

/// The most pixels that a photograph is enlarged to. Its targets take about 70 bytes for each.
const MOST_PIXELS: u64 = 40_000_000;

/// All that it takes to draw one frame, whatever happens to the play afterwards.
#[derive(Clone)]
pub struct FrameSnapshot {
    pub frame: Frame,
    /// One, or two to go side by side.
    pub lists: Vec<DrawList>,
    pub level: Arc<Level>,
    pub avatar: Arc<Avatar>,
    pub settings: Settings,
    pub size: [u32; 2],
    pub detents: Vec<f64>,
    pub barrier: Option<f64>,
}

impl FrameSnapshot {
    pub fn of(play: &Play, frame: Frame) -> Self {
        Self {
            lists: play.draw_lists(&frame),
            frame,
            level: play.level().clone(),
            avatar: play.avatar().clone(),
            settings: play.settings().clone(),
            size: play.size(),
            detents: play.camera().detents().into(),
            barrier: play.camera().barrier(),
        }
    }
}

pub struct Picture {
    view: View,
    split: Option<SplitView>,
    hud: Painter,
}

impl Picture {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { view: View::new(gpu, format), split: None, hud: Painter::new(gpu, format) }
    }

    /// `display_scale` is the display's physical pixels to a logical one.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        display_scale: f32,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        stage.apply(gpu, &snapshot.settings.render);
        let pixels_per_point = display_scale * snapshot.settings.hud.scale as f32;
        let pixels = [output.texture().width(), output.texture().height()];
        let is_split = snapshot.lists.len() > 1;
        if let Some(split) = self.split.take_if(|split| !is_split || !split.fits(pixels)) {
            split.close(&mut self.hud);
        }
        let stats = if is_split {
            self.view.forget();
            self.split.get_or_insert_with(|| SplitView::new(gpu, &mut self.hud, pixels)).draw(
                gpu,
                stage,
                snapshot,
                pixels_per_point,
            )
        } else {
            self.view.render(gpu, stage, &snapshot.lists[0], &snapshot.settings.render, pixels_per_point, output)
        };

        let size = egui::Vec2::from(pixels.map(|side| side as f32)) / pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let painted = self.hud.context.run_ui(input, |ui| {
            let screen = ui.ctx().content_rect();
            hud::paint(
                ui.painter(),
                self.split.as_ref().map_or(screen, |split| split.paint(ui.painter(), screen)),
                snapshot,
            );
        });
        self.hud.paint(gpu, painted, output);
        stats
    }

    /// See [`View::pass_times`]. With `wanted` off it stops timing.
    pub fn pass_times(&mut self, gpu: &Gpu, wanted: bool) -> &[(&'static str, f64)] {
        if !wanted {
            self.view.stop_timing();
            return &[];
        }
        self.view.pass_times(gpu)
    }

    /// The next frame starts with no history.
    pub fn forget(&mut self) {
        self.view.forget();
        self.split.iter_mut().for_each(SplitView::forget);
    }

    /// Draws off screen at the snapshot's own size. The picture must have been made for [`Offscreen::FORMAT`].
    pub fn draw_offscreen(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        display_scale: f32,
    ) -> Result<Offscreen> {
        let [width, height] = snapshot.size;
        let most = gpu.longest_side();
        ensure!(
            width.max(height) <= most,
            "{width} x {height} px is more than this graphics adapter's {most} px a side"
        );
        let target = Offscreen::new(gpu, snapshot.size);
        self.draw(gpu, stage, snapshot, display_scale, &target.view);
        Ok(target)
    }
}

/// A photograph of one frame, held still for as long as the anti-aliasing takes to settle. It is enlarged by
/// its `capture.scale`, or by as much of that as the adapter can hold.
pub fn photograph(gpu: &Gpu, stage: &mut Stage, snapshot: &FrameSnapshot, display_scale: f32) -> Result<Image> {
    let mut picture = Picture::new(gpu, Offscreen::FORMAT);
    let mut held = snapshot.clone();
    let fits = |scale: &u32| {
        let [width, height] = snapshot.size.map(|side| side * scale);
        width.max(height) <= gpu.longest_side() && u64::from(width) * u64::from(height) <= MOST_PIXELS
    };
    let scale = (1..=snapshot.settings.capture.scale).rfind(fits).unwrap_or(1);
    if scale < snapshot.settings.capture.scale {
        crate::warn(format_args!("a photograph of this window can be {scale} times its size at most"));
    }
    let display_scale = display_scale * scale as f32;
    held.settings.render.scale = 1.0;
    held.frame.paused = false;
    held.size = snapshot.size.map(|side| side * scale);
    for _ in 0..snapshot.settings.render.frames_of_history() {
        picture.draw_offscreen(gpu, stage, &held, display_scale)?;
        held.lists.iter_mut().for_each(|list| list.moment.frame += 1);
    }
    Ok(picture.draw_offscreen(gpu, stage, &held, display_scale)?.read(gpu)?)
}

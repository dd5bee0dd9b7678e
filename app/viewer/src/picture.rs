//! A frame as the player sees it: the world, then the HUD and the pause scrim. The window and `render` both use it.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use boomcam_play::{Frame, Level, Play, Settings};
use boomcam_renderer::{FrameStats, Gpu, Offscreen, Stage, View};
use boomcam_scene::{Avatar, DrawList, Image};

use crate::hud;
use crate::painter::Painter;

/// All that it takes to draw one frame, whatever happens to the play afterwards.
#[derive(Clone)]
pub struct Still {
    pub frame: Frame,
    pub list: DrawList,
    pub level: Arc<Level>,
    pub avatar: Arc<Avatar>,
    pub settings: Settings,
    pub size: [u32; 2],
    pub detents: Vec<f64>,
    pub barrier: Option<f64>,
}

impl Still {
    pub fn of(play: &Play, frame: Frame) -> Self {
        Self {
            list: play.draw_list(&frame),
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
    hud: Painter,
}

impl Picture {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self { view: View::new(gpu, format), hud: Painter::new(gpu, format) }
    }

    /// `display_scale` is the display's physical pixels to a logical one.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        still: &Still,
        display_scale: f32,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        stage.apply(gpu, &still.settings.render);
        let pixels_per_point = display_scale * still.settings.hud.scale as f32;
        let stats = self.view.render(gpu, stage, &still.list, &still.settings.render, pixels_per_point, output);

        let size = egui::vec2(output.texture().width() as f32, output.texture().height() as f32) / pixels_per_point;
        let mut input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
        let painted = self.hud.context.run_ui(input, |ui| hud::paint(ui.painter(), ui.ctx().content_rect(), still));
        self.hud.paint(gpu, painted, output);
        stats
    }

    /// The next frame starts with no history.
    pub fn forget(&mut self) {
        self.view.forget();
    }

    /// Draws off screen at the still's own size. The picture must have been made for [`Offscreen::FORMAT`].
    pub fn draw_offscreen(
        &mut self,
        gpu: &Gpu,
        stage: &mut Stage,
        still: &Still,
        display_scale: f32,
    ) -> Result<Offscreen> {
        let ([width, height], most) = (still.size, gpu.longest_side());
        ensure!(
            width.max(height) <= most,
            "{width} x {height} px is more than this graphics adapter's {most} px a side"
        );
        let target = Offscreen::new(gpu, still.size);
        self.draw(gpu, stage, still, display_scale, &target.view);
        Ok(target)
    }
}

/// A photograph of one frame, held still for as long as the temporal resolve takes to settle.
pub fn photograph(gpu: &Gpu, stage: &mut Stage, still: &Still, display_scale: f32) -> Result<Image> {
    let (mut picture, mut held) = (Picture::new(gpu, Offscreen::FORMAT), still.clone());
    for _ in 0..still.settings.render.frames_of_history() {
        picture.draw_offscreen(gpu, stage, &held, display_scale)?;
        held.list.moment.frame += 1;
    }
    Ok(picture.draw_offscreen(gpu, stage, &held, display_scale)?.read(gpu)?)
}

pub fn save_png(image: &Image, path: &Path) -> Result<()> {
    let write = || -> Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        Ok(image::save_buffer(path, image.pixels.as_flattened(), image.width, image.height, image::ColorType::Rgba8)?)
    };
    write().with_context(|| path.display().to_string())
}

//! What a suite writes beside its pictures: `metrics.txt` for its before and after runs, and `contact-sheet.png`.

use std::path::Path;

use anyhow::Result;
use boomcam_camera::{Clearance, World};
use boomcam_play::output::FileKind;
use boomcam_play::{Frame, Level};
use boomcam_renderer::{Gpu, Offscreen};
use boomcam_scene::Image;
use egui::{Align2, Color32, FontId, Pos2, Rect, pos2, vec2};
use glam::DVec3;

use super::shoot::CLIP_FPS;
use crate::media::save_png;
use crate::painter::Painter;

const COLUMNS: usize = 4;
const THUMBNAIL: [u32; 2] = [480, 270];
const CELL: egui::Vec2 = vec2(488.0, 300.0);

const METRICS: FileKind = FileKind {
    description: "a suite's metrics",
    recognises: |head| head.starts_with(b"# jitter: the RMS second difference"),
};

struct Run {
    name: String,
    distances: Vec<f64>,
    deepest: f64,
}

#[derive(Default)]
pub struct Report {
    runs: Vec<Run>,
    thumbnails: Vec<(String, image::RgbaImage)>,
}

impl Report {
    /// Only a clip with a before and an after, named `NAME/RUN`, is measured.
    pub fn add_clip_frame(&mut self, name: &str, frame: &Frame, level: &Level) {
        if self.runs.last().is_none_or(|run| run.name != name) && name.contains('/') {
            self.runs.push(Run { name: name.into(), distances: Vec::new(), deepest: 0.0 });
        }
        if let Some(run) = self.runs.last_mut().filter(|run| run.name == name) {
            let (back, length) = (DVec3::from(frame.view.lens) - frame.eye).normalize_and_length();
            // An eye that is inside a wall would count that as the lens's doing.
            let embedded = frame.view.clearance == Clearance::AnchorOverlapped;
            let wall = level.world.sweep(frame.eye.into(), back.into(), length, 0.0).filter(|_| !embedded);
            run.distances.push(frame.view.distance);
            run.deepest = run.deepest.max(wall.map_or(0.0, |wall| length - wall));
        }
    }

    pub fn add_photograph(&mut self, name: String, image: &Image) {
        let whole = image::RgbaImage::from_raw(image.width, image.height, image.pixels.as_flattened().into())
            .unwrap_or_default();
        let thumbnail =
            image::DynamicImage::from(whole).resize(THUMBNAIL[0], THUMBNAIL[1], image::imageops::FilterType::Triangle);
        self.thumbnails.push((name, thumbnail.into_rgba8()));
    }

    pub fn write(self, gpu: &Gpu, folder: &Path) -> Result<()> {
        if !self.runs.is_empty() {
            METRICS.write(&folder.join("metrics.txt"), self.metrics())?;
        }
        save_png(&self.contact_sheet(gpu)?, &folder.join("contact-sheet.png"))
    }

    fn metrics(&self) -> String {
        let head = format!(
            "# jitter: the RMS second difference of the distance, in metres a frame squared at {CLIP_FPS} frames a second\n\
             # penetration: the farthest that the camera stood beyond a wall, in metres\n{:<26}{:>10}{:>14}\n",
            "clip", "jitter", "penetration"
        );
        let row = |run: &Run| {
            let squares: Vec<f64> =
                run.distances.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).powi(2)).collect();
            format!(
                "{:<26}{:>10.4}{:>14.3}\n",
                run.name,
                (squares.iter().sum::<f64>() / squares.len() as f64).sqrt(),
                run.deepest
            )
        };
        head + &self.runs.iter().map(row).collect::<String>()
    }

    fn contact_sheet(&self, gpu: &Gpu) -> Result<Image> {
        let size = CELL * vec2(COLUMNS as f32, self.thumbnails.len().div_ceil(COLUMNS) as f32);
        let (target, mut painter) =
            (Offscreen::new(gpu, [size.x as u32, size.y as u32]), Painter::new(gpu, Offscreen::FORMAT));
        let upload = |(name, image): &(String, image::RgbaImage)| {
            let pixels =
                egui::ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], image);
            painter.context.load_texture(name, pixels, egui::TextureOptions::NEAREST)
        };
        let textures: Vec<egui::TextureHandle> = self.thumbnails.iter().map(upload).collect();
        let sheet = Rect::from_min_size(Pos2::ZERO, size);
        let painted = painter.context.run_ui(egui::RawInput { screen_rect: Some(sheet), ..Default::default() }, |ui| {
            ui.painter().rect_filled(sheet.expand(2.0), 0, Color32::from_gray(24));
            for (index, texture) in textures.iter().enumerate() {
                let corner = pos2(4.0, 4.0) + CELL * vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
                let place = Rect::from_min_size(corner, texture.resolution_vec2());
                ui.painter().image(texture.id(), place, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
                ui.painter().text(
                    place.left_bottom() + vec2(0.0, 3.0),
                    Align2::LEFT_TOP,
                    texture.name(),
                    FontId::proportional(16.0),
                    Color32::WHITE,
                );
            }
        });
        painter.paint(gpu, painted, &target.view);
        Ok(target.read(gpu)?)
    }
}

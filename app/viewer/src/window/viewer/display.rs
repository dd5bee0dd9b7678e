//! Draws the world into the window, and measures the drawing for the panel.

use std::time::{Duration, Instant};

use boomcam_renderer::{FrameStats, Stage};

use super::adaptive::{AdaptivePicture, Circumstances};
use crate::painter::Painter;
use crate::pane::Pane;
use crate::picture::FrameSnapshot;
use crate::timings::{Series, milliseconds};
use crate::ui::{PANEL_COLOR, ViewPicture};
use crate::window::screen::Screen;

/// The panel's timings are over this many frames.
const TIMED_FRAMES: usize = 300;

pub struct Display {
    picture: AdaptivePicture,
    pane: Option<Pane>,
    /// Paints the interface.
    pub painter: Painter,
    pub screen: Screen,
    pub measurements: Measurements,
}

/// What the panel shows of the drawing.
pub struct Measurements {
    pub adapter: String,
    /// Of the last frame.
    pub stats: FrameStats,
    /// Of the last frames, in milliseconds.
    pub timings: Series,
}

impl Display {
    pub fn new(screen: Screen) -> Self {
        Self {
            picture: AdaptivePicture::new(&screen),
            pane: None,
            painter: Painter::new(&screen.gpu, screen.format()),
            measurements: Measurements {
                adapter: screen.gpu.adapter.get_info().name,
                stats: FrameStats::default(),
                timings: Series::default(),
            },
            screen,
        }
    }

    /// Draws the world and the HUD, and gives the interface the HUD's scale. They fill `output`, unless the panel
    /// has left them only the pixels of `place`.
    pub fn draw_world(
        &mut self,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        circumstances: Circumstances,
        place: Option<egui::Rect>,
        output: &wgpu::TextureView,
    ) -> ViewPicture {
        let screen = &self.screen;
        let size = place.map(|place| [place.width() as u32, place.height() as u32]);
        let pane = Pane::fit(&mut self.pane, size, screen.format(), &screen.gpu, &mut self.painter);
        let target = pane.map_or(output, |pane| &pane.target);
        let started = Instant::now();
        self.measurements.stats = self.picture.draw(screen, stage, snapshot, circumstances, target);
        self.measurements.timings.add("encoding", milliseconds(started.elapsed()));
        // During a drag, the scale's own slider would move under the pointer.
        if !self.painter.context.egui_is_using_pointer() {
            let unreported_scale = screen.display_scale / screen.window.scale_factor() as f32;
            self.painter.context.set_zoom_factor(snapshot.settings.hud.scale as f32 * unreported_scale);
        }
        let Some((pane, place)) = pane.zip(place) else { return ViewPicture::Beneath };
        let is_in_place = pane.copy_over(&screen.gpu, PANEL_COLOR, [place.left() as u32, place.top() as u32], output);
        if is_in_place { ViewPicture::InPlace } else { ViewPicture::Texture(pane.id) }
    }

    /// Whether the picture has finished sharpening, if it does.
    pub fn is_settled(&self) -> bool {
        self.picture.is_settled()
    }

    pub fn note_time(&mut self, name: &'static str, time: Duration) {
        self.measurements.timings.add(name, milliseconds(time));
    }

    /// Timing the GPU's passes has a cost, so it is done only while `is_shown`.
    pub fn note_drawing_times(&mut self, is_shown: bool) {
        let timings = &mut self.measurements.timings;
        for &(pass, time) in self.picture.quick.pass_times(&self.screen.gpu, is_shown) {
            timings.add(pass, time);
        }
        timings.keep_last(TIMED_FRAMES);
    }
}

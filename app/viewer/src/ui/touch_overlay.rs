//! The stick and the buttons that show once the screen has been touched.

use egui::{Align2, Color32, FontId, Stroke, Ui};
use glam::DVec2;

/// In the window's logical pixels.
#[derive(Clone, Copy, Debug)]
pub struct TouchOverlay {
    /// Where the thumb landed, and where the stick's knob is.
    pub stick: Option<[DVec2; 2]>,
    pub stick_radius: f64,
}

impl TouchOverlay {
    /// The centre and radius of the rise button, and of the menu button.
    pub fn buttons(screen: DVec2) -> [(DVec2, f64); 2] {
        [(screen - 100.0, 44.0), (DVec2::new(screen.x - 100.0, 50.0), 30.0)]
    }

    pub(super) fn show(&self, ui: &Ui) {
        let (painter, zoom) = (ui.ctx().layer_painter(egui::LayerId::background()), ui.ctx().zoom_factor());
        let circle = |centre: DVec2, radius: f64, label: &str| {
            let centre = egui::pos2(centre.x as f32, centre.y as f32) / zoom;
            painter.circle(
                centre,
                radius as f32 / zoom,
                Color32::from_black_alpha(70),
                Stroke::new(1.5, Color32::from_white_alpha(160)),
            );
            painter.text(centre, Align2::CENTER_CENTER, label, FontId::proportional(15.0 / zoom), Color32::WHITE);
        };
        let size = ui.ctx().content_rect().size() * zoom;
        for ((centre, radius), label) in
            Self::buttons(DVec2::new(size.x.into(), size.y.into())).into_iter().zip(["Rise", "Menu"])
        {
            circle(centre, radius, label);
        }
        if let Some([landed, knob]) = self.stick {
            circle(landed, self.stick_radius, "");
            circle(knob, 22.0, "");
        }
    }
}

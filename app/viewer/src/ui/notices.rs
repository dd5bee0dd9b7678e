//! Short messages at the top of the window. They go after a while, or at a click.

use std::time::{Duration, Instant};

use egui::{Align2, Color32, RichText, Ui};

use super::widgets::{ACCENT, floating};

const MOST_SHOWN: usize = 4;
/// The room that is left for the legend in the view's corner, in points.
const LEGEND_WIDTH: f32 = 260.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Warning,
    Error,
}

impl Tone {
    pub(super) fn color(self) -> Color32 {
        match self {
            Self::Plain => Color32::from_gray(220),
            Self::Warning => ACCENT,
            Self::Error => Color32::from_rgb(255, 120, 104),
        }
    }
}

#[derive(Default)]
pub(super) struct Notices {
    shown: Vec<(String, Tone, Instant)>,
}

impl Notices {
    pub fn add(&mut self, text: &str, tone: Tone) {
        let lifetime = Duration::from_secs(if tone == Tone::Plain { 4 } else { 12 });
        // A plain notice is news only until the next, as when undo is pressed several times.
        self.shown.retain(|(other, other_tone, _)| other != text && *other_tone != Tone::Plain);
        self.shown.drain(..self.shown.len().saturating_sub(MOST_SHOWN - 1));
        self.shown.push((text.into(), tone, Instant::now() + lifetime));
    }

    pub fn show(&mut self, ui: &Ui) {
        self.shown.retain(|(.., expiry)| Instant::now() < *expiry);
        if self.shown.is_empty() {
            return;
        }
        let width = (ui.available_width() - 2.0 * LEGEND_WIDTH).clamp(240.0, 640.0);
        floating(ui, "notices", Align2::CENTER_TOP, |ui| {
            ui.set_max_width(width);
            self.shown.retain(|(text, tone, _)| {
                !ui.add(egui::Label::new(RichText::new(text).color(tone.color())).wrap().sense(egui::Sense::click()))
                    .clicked()
            });
        });
    }
}

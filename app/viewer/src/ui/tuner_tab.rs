//! The three distances over the last half minute, the replay, and the wall settings to try on it.

use boomcam_play::input::Action;
use boomcam_play::settings::catalog;
use boomcam_play::tuner::Reading;
use egui::{Color32, Ui};
use egui_plot::{Line, Plot, VLine};

use super::{ACCENT, Asks, Status, readouts, setting_row};

type Curve = (&'static str, Color32, fn(&Reading) -> Option<f64>);

/// The last is drawn only during a replay.
const CURVES: [Curve; 4] = [
    ("target", Color32::GRAY, |reading| Some(reading.target)),
    ("settled", Color32::LIGHT_BLUE, |reading| Some(reading.settled)),
    ("distance", ACCENT, |reading| Some(reading.distance)),
    ("replayed", Color32::LIGHT_GREEN, |reading| reading.replayed),
];

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let (readings, replayed) = (status.play.readings(), status.play.replayed_seconds());
    ui.horizontal_wrapped(|ui| {
        asks.action_button(ui, status, "Step outside", Action::StepOutside, status.frame.sketch.is_some());
        asks.action_button(ui, status, "Replay the last 30 s", Action::Replay, replayed.is_some());
    });
    let curves = &CURVES[..CURVES.len() - usize::from(replayed.is_none())];
    Plot::new("distances").height(170.0).include_y(0.0).include_x(-5.0).allow_scroll(false).show(ui, |plot| {
        for &(name, color, value) in curves {
            let points: Vec<[f64; 2]> =
                readings.iter().filter_map(|reading| Some([reading.seconds, value(reading)?])).collect();
            plot.line(Line::new(name, points).color(color));
        }
        if let Some(seconds) = replayed {
            plot.vline(VLine::new("", seconds).color(Color32::WHITE));
        }
    });
    // A legend inside the plot would cover the curves.
    ui.horizontal(|ui| curves.iter().for_each(|&(name, color, _)| drop(ui.colored_label(color, name))));
    ui.weak("Metres, against seconds. A replay takes up each change of setting.");
    ui.separator();
    let settings = status.play.settings();
    let values = settings.values();
    egui::ScrollArea::vertical().id_salt("tuner").auto_shrink(false).show(ui, |ui| {
        ui.collapsing("Timings", |ui| readouts::timings(ui, status));
        for group in ["client.camera.collision.", "client.tuner."] {
            for (setting, value) in catalog().iter().zip(&values).filter(|(setting, _)| setting.key.starts_with(group))
            {
                ui.add_enabled_ui(settings.reads(setting), |ui| setting_row::show(ui, setting, value, asks));
            }
        }
    });
}

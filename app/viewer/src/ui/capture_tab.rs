//! Pictures, viewpoints and recordings.

use boomcam_play::input::Action;
use boomcam_play::script::{Timing, Waypoint};
use boomcam_play::{MapNotes, Viewpoint, settings};
use egui::Ui;

use super::{ACCENT, Asks, Request, Status, setting_row};

const GO_SECONDS: f64 = 0.8;

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let rows = |ui: &mut Ui, asks: &mut Asks, keys: &[&str]| {
        for setting in keys.iter().filter_map(|key| settings::find(key).ok()) {
            setting_row::show(ui, setting, &status.play.settings().get(setting), asks);
        }
    };
    ui.colored_label(ACCENT, "Viewpoints of this level");
    viewpoints(ui, status, asks);
    ui.separator();
    ui.colored_label(ACCENT, "Recording");
    ui.horizontal_wrapped(|ui| {
        asks.action_button(
            ui,
            status,
            if status.is_recording { "Stop recording" } else { "Start recording" },
            Action::Record,
            status.is_recording,
        );
        if ui.add_enabled(status.has_recording, egui::Button::new("Export the recording")).clicked() {
            asks.requests.push(Request::ExportRecording);
        }
    });
    if let Some(name) = status.exporting {
        ui.weak(format!("Exporting {name}…"));
    }
    ui.separator();
    rows(
        ui,
        asks,
        &["client.camera.fixedFov", "client.capture.scale", "client.capture.glideSeconds", "client.capture.videoFps"],
    );
}

fn viewpoints(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let mut list = status.notes.viewpoints.clone();
    let (mut removed, mut raised) = (None, None);
    for (index, viewpoint) in list.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            let number = ui.label(format!("{}.", index + 1));
            ui.add(egui::TextEdit::singleline(&mut viewpoint.name).desired_width(130.0)).labelled_by(number.id);
            if ui.button("Go").clicked() {
                asks.command(Timing::Glide { to: viewpoint.waypoint(), seconds: GO_SECONDS });
            }
            raised = raised.or(ui.add_enabled(index > 0, egui::Button::new("Earlier")).clicked().then_some(index));
            removed = removed.or(ui.button("Remove").clicked().then_some(index));
        });
    }
    if let Some(index) = raised {
        list.swap(index - 1, index);
    } else if let Some(index) = removed {
        list.remove(index);
    }
    ui.horizontal_wrapped(|ui| {
        if ui.button("Keep this view").clicked() {
            let Waypoint { lens, yaw, pitch } = status.play.viewpoint();
            list.push(Viewpoint { name: format!("View {}", list.len() + 1), lens: lens.into(), yaw, pitch });
        }
        for (label, request) in
            [("Fly through", Request::FlyThrough), ("Export the fly-through", Request::ExportFlyThrough)]
        {
            if ui
                .add_enabled(list.len() > 1, egui::Button::new(label))
                .on_disabled_hover_text("It takes two viewpoints")
                .clicked()
            {
                asks.requests.push(request);
            }
        }
    });
    if list != status.notes.viewpoints {
        asks.requests.push(Request::Note(MapNotes { viewpoints: list, ..status.notes.clone() }));
    }
}

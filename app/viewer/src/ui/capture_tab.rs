//! Photographs, recordings and fly-throughs.

use boomcam_camera::Mode;
use boomcam_play::input::Action;
use boomcam_play::script::{Composition, Timing, Waypoint};
use boomcam_play::settings::Change;
use boomcam_play::{MapNotes, Viewpoint};
use egui::{Button, DragValue, Ui};

use super::icons::{self, Icon};
use super::request::{Asks, Request, Status, setting};
use super::setting_row;
use super::widgets::{ROW_HEIGHT, cells, heading, note, row, text_field};
use crate::editor::Edit;

const GO_SECONDS: f64 = 0.8;
const SIZES: [[u32; 2]; 7] =
    [[0, 0], [1280, 720], [1920, 1080], [2560, 1440], [3840, 2160], [1080, 1080], [1080, 1920]];

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let settings = status.play.settings();
    heading(ui, "Files");
    size_row(ui, status, asks);
    setting_row::show_keys(
        ui,
        &["client.capture.fileName", "client.capture.scale", "client.capture.videoFps"],
        settings,
        asks,
    );
    note(ui, "They are made at full quality, in your Pictures and Videos folders or else in the working folder.");

    heading(ui, "Photograph");
    setting_row::show_keys(ui, &["fixedFov"], settings, asks);
    composition_rows(ui, status, asks);
    cells(ui, |[mode, take]| {
        let is_photo = status.play.camera().mode() == Mode::Photo;
        asks.action_button(mode, status, Button::new("Photo mode").selected(is_photo), Action::Photo);
        asks.action_button(take, status, Button::new("Take a photograph"), Action::Photograph);
    });

    heading(ui, "Recording");
    cells(ui, |[record, export]| {
        let label = if status.is_recording { "Stop recording" } else { "Start recording" };
        asks.action_button(record, status, Button::new(label).selected(status.is_recording), Action::Record);
        let export = export.add_enabled(status.has_recording, Button::new("Export it as a video"));
        if export.on_disabled_hover_text("Make a recording first.").clicked() {
            asks.requests.push(Request::ExportRecording);
        }
    });

    heading(ui, "Fly-through");
    setting_row::show_keys(ui, &["client.capture.glideSeconds"], settings, asks);
    viewpoints(ui, status, asks);
    if let Some(name) = status.exporting {
        note(ui, format!("Exporting {name}…"));
    }
}

fn size_row(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let name = |[width, height]: [u32; 2]| match status.play.size() {
        [view_width, view_height] if width == 0 => format!("As the view ({view_width} x {view_height})"),
        _ => format!("{width} x {height}"),
    };
    let chosen = status.play.settings().capture.size().unwrap_or_default();
    row(ui, "Size", |ui, label| {
        let menu = egui::ComboBox::from_id_salt("size").width(ui.available_width() - 20.0).selected_text(name(chosen));
        let menu = menu.show_ui(ui, |ui| {
            SIZES.into_iter().filter(|&size| ui.selectable_label(size == chosen, name(size)).clicked()).last()
        });
        menu.response
            .labelled_by(label)
            .on_hover_text("For any other size, set the width and the height on the All page.");
        if let Some(size) = menu.inner.flatten() {
            let sides = ["client.capture.width", "client.capture.height"].into_iter().zip(size);
            let changes =
                sides.flat_map(|(key, pixels)| Change::parse(&setting(key).key, &pixels.to_string())).collect();
            asks.edit(Edit::Settings { label: "the capture size".into(), changes });
        }
    });
}

/// Moving one enters photo mode.
fn composition_rows(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let old = status.play.composition();
    let mut new = old;
    let rows = [
        ("Pan right", &mut new.pan.x, Composition::FARTHEST_PAN, " m"),
        ("Pan up", &mut new.pan.y, Composition::FARTHEST_PAN, " m"),
        ("Roll left", &mut new.roll, 180.0, "°"),
    ];
    for (label, value, farthest, unit) in rows {
        row(ui, label, |ui, label| setting_row::plain_number(ui, value, -farthest..=farthest, unit, label));
    }
    let [left, right] = [Action::RollLeft, Action::RollRight].map(|action| status.key(action));
    note(ui, format!("In photo mode the keys that walk pan too, and {left} and {right} roll."));
    if new != old {
        asks.edit(Edit::Compose(new));
    }
}

fn viewpoints(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let mut list = status.notes.viewpoints.clone();
    let flight = status.notes.flight(status.play.settings().capture.glide_seconds);
    // The buttons are above the list, so that they stay under the pointer as it grows.
    cells(ui, |[keep, fly, export]| {
        if keep.button("Keep this view").clicked() {
            let Waypoint { lens, yaw, pitch } = status.play.viewpoint();
            list.push(Viewpoint {
                name: format!("View {}", list.len() + 1),
                lens: lens.into(),
                yaw,
                pitch,
                seconds: None,
            });
        }
        for (cell, label, request) in
            [(fly, "Fly through", Request::FlyThrough), (export, "Export as a video", Request::ExportFlyThrough)]
        {
            if cell
                .add_enabled(list.len() > 1, Button::new(label))
                .on_disabled_hover_text("It takes two views.")
                .clicked()
            {
                asks.requests.push(request);
            }
        }
    });
    if list.is_empty() {
        note(ui, "Keep two or more views, and the camera flies through them in order.");
    }
    for (index, viewpoint) in status.notes.viewpoints.iter().enumerate() {
        ui.horizontal(|ui| {
            let number = ui.add_sized([18.0, ROW_HEIGHT], egui::Label::new(format!("{}.", index + 1)));
            let id = egui::Id::unique(("viewpoint", index));
            if let Some(name) = text_field(ui, id, &viewpoint.name, ui.available_width() - 170.0, number.id) {
                list[index].name = name;
            }
            let mut seconds = flight[index].1;
            let field = DragValue::new(&mut seconds).range(Viewpoint::SECONDS).speed(0.05).max_decimals(1).suffix(" s");
            let time = ui.scope(|ui| {
                if index == 0 {
                    return ui.add_sized([56.0, ROW_HEIGHT], egui::Label::new(egui::RichText::new("start").weak()));
                }
                ui.add_sized([56.0, ROW_HEIGHT], field.update_while_editing(false)).labelled_by(number.id)
            });
            if time.inner.on_hover_text("How long the flight takes to get here from the view before.").changed() {
                list[index].seconds = Some(seconds);
            }
            if ui.button("Go").clicked() {
                asks.command(Timing::Glide { to: viewpoint.waypoint(), seconds: GO_SECONDS });
            }
            if icons::button(ui, Icon::Up, "Earlier", index > 0).clicked() {
                list.swap(index - 1, index);
            }
            if icons::button(ui, Icon::Remove, "Remove", true).clicked() {
                list.remove(index);
            }
        });
        if list.len() < flight.len() {
            break;
        }
    }
    if list != status.notes.viewpoints {
        let notes = MapNotes { viewpoints: list, ..status.notes.clone() };
        asks.edit(Edit::Notes { label: "the change to the fly-through".into(), notes });
    }
}

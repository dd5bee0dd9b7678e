//! The camera's and the renderer's live numbers.

use boomcam_camera::{Clearance, Mode};
use boomcam_play::input::Action;
use egui::{Align, Layout, RichText, Ui, vec2};

use super::request::{Asks, Status};
use super::widgets::{ACCENT, ROW_HEIGHT};
use crate::timings::peak_megabytes;

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    egui::Panel::bottom("status bar").show(ui, |ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.menu_button(format!("{:.1} ms a frame", 1000.0 * status.frame_seconds), |ui| timings(ui, status));
                if status.has_script {
                    asks.action_button(ui, status, egui::Button::new("Stop the script"), Action::Pause);
                }
                if status.exporting.is_some() {
                    ui.colored_label(ACCENT, "Exporting a video…");
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| read_outs(ui, status));
            },
        );
    });
}

/// Each has a width of its own, so that the bar does not shiver as the numbers change. Those that do not fit are left out.
fn read_outs(ui: &mut Ui, status: Status<'_>) {
    let frame = status.frame;
    let view = &frame.view;
    // Adding 0 makes -0 plain 0.
    let tenths = |number: f64| (number * 10.0).round() / 10.0 + 0.0;
    let [x, y, z] = frame.feet.to_array().map(tenths);
    let distance = match view.mode {
        Mode::Free => format!("{:.2} m", view.distance),
        _ => format!("{:.2} of {:.2} m", view.distance, view.settled),
    };
    let walls = match view.clearance {
        Clearance::Clear => "clear",
        Clearance::Retracted => "pushing in",
        Clearance::Disabled => "ignored",
        _ => "no room",
    };
    let read_outs = [
        (
            "Distance",
            distance,
            150.0,
            format!("The distance, and what it would be with no walls. The zoom is heading for {:.2} m.", view.target),
        ),
        (
            "Walls",
            walls.into(),
            100.0,
            format!("What the walls are doing to the camera. Its near plane is at {:.3} m.", view.near),
        ),
        ("Field of view", format!("{:.1}°", view.fov), 112.0, "From the top of the picture to the bottom.".into()),
        ("Yaw", format!("{:.1}°", tenths(view.yaw)), 74.0, "0 looks along -Z, and more is to the left.".into()),
        (
            "Pitch",
            format!("{:.1}°", tenths(view.pitch)),
            76.0,
            format!("More is up. The limit is {:.1}° now.", view.pitch_limit),
        ),
        (
            if frame.grounded { "Standing at" } else { "In the air at" },
            format!("{x:.1}, {y:.1}, {z:.1}"),
            180.0,
            "The feet's X, Y and Z, in metres.".into(),
        ),
        ("Zone", frame.zone.as_deref().unwrap_or("none").into(), 130.0, "The zone that is in force.".into()),
    ];
    for (name, value, width, help) in read_outs {
        if ui.available_width() < width {
            return;
        }
        let cell = ui.allocate_ui_with_layout(vec2(width, ROW_HEIGHT), *ui.layout(), |ui| {
            ui.set_width(width);
            ui.weak(name);
            ui.add(egui::Label::new(value).truncate());
        });
        cell.response.on_hover_text(help);
    }
    if ui.available_width() > 170.0 {
        ui.weak("Drag in the view to look round");
    }
}

/// Where the frame's time goes.
fn timings(ui: &mut Ui, status: Status<'_>) {
    ui.label(status.adapter);
    ui.label(format!("{} draws, {} triangles", status.stats.draws, status.stats.triangles));
    let memory = peak_megabytes().map(|megabytes| format!(", {megabytes:.0} MB of memory at most")).unwrap_or_default();
    ui.label(format!("Loaded in {:.2} s{memory}", status.load_seconds));
    ui.separator();
    egui::Grid::new("timings").min_row_height(14.0).spacing([16.0, 1.0]).show(ui, |ui| {
        ui.weak("Milliseconds");
        ui.label(RichText::new(format!("{:>9}{:>9}", "median", "99%")).monospace().weak());
        for ((name, median), (_, worst)) in status.timings.percentiles(0.5).zip(status.timings.percentiles(0.99)) {
            ui.end_row();
            ui.label(name);
            ui.monospace(format!("{median:9.3}{worst:9.3}"));
        }
    });
}

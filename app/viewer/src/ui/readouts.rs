//! The camera's and the renderer's live numbers.

use egui::{RichText, Ui};

use super::Status;
use crate::timings::peak_megabytes;

pub(super) fn show(ui: &mut Ui, status: Status<'_>) {
    let (frame, view) = (status.frame, &status.frame.view);
    // Adding 0 makes -0 plain 0.
    let feet = (frame.feet * 100.0).round() / 100.0 + 0.0;
    let rows: [(&str, String); 6] = [
        ("Distance", format!("{:.2} m, settled {:.2}, target {:.2}", view.distance, view.settled, view.target)),
        ("Lens", format!("{:?}, field {:.1}°, near {:.3} m", view.clearance, view.fov, view.near)),
        ("Aim", format!("yaw {:.1}°, pitch {:.1}°, limit {:.1}°", view.yaw, view.pitch, view.pitch_limit)),
        (
            "Feet",
            format!(
                "{:.2} {:.2} {:.2}, {}",
                feet.x,
                feet.y,
                feet.z,
                if frame.grounded { "grounded" } else { "airborne" }
            ),
        ),
        (
            "Frame",
            format!(
                "{:.1} ms, {} draws, {} triangles",
                1000.0 * status.frame_seconds,
                status.stats.draws,
                status.stats.triangles
            ),
        ),
        ("Adapter", status.adapter.into()),
    ];
    grid(ui, "read-outs", rows);
}

/// Where the frame's time goes.
pub(super) fn timings(ui: &mut Ui, status: Status<'_>) {
    let head = [
        ("loading", format!("{:.2} s", status.load_seconds)),
        ("peak memory", peak_megabytes().map_or("unknown".into(), |megabytes| format!("{megabytes:.0} MB"))),
        ("ms", format!("{:>9}{:>9}", "median", "99%")),
    ];
    let times = status.timings.percentiles(0.5).zip(status.timings.percentiles(0.99));
    let rows = times.map(|((name, median), (_, worst))| (name, format!("{median:9.3}{worst:9.3}")));
    grid(ui, "timings", head.into_iter().chain(rows));
}

fn grid(ui: &mut Ui, id: &str, rows: impl IntoIterator<Item = (&'static str, String)>) {
    egui::Grid::new(id).num_columns(2).min_row_height(14.0).spacing([10.0, 1.0]).show(ui, |ui| {
        for (name, value) in rows {
            ui.weak(name);
            ui.add(egui::Label::new(RichText::new(value).monospace().size(11.0)).truncate());
            ui.end_row();
        }
    });
}

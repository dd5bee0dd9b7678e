//! The camera's and the renderer's live numbers.

use egui::{RichText, Ui};

use super::Status;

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
    let cpu = [
        ("camera", format!("{:8.1} µs", 1e6 * status.play.camera_time.as_secs_f64())),
        ("encoding", format!("{:8.2} ms", 1e3 * status.stats.encoding.as_secs_f64())),
    ];
    grid(
        ui,
        "timings",
        cpu.into_iter()
            .chain(status.pass_times.iter().map(|&(pass, time)| (pass, format!("{time:8.2} ms on the GPU")))),
    );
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

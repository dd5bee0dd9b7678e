//! Runs an audit, and steps through its worst places.

use boomcam_audit::{Findings, Score};
use egui::Ui;

use super::request::{Asks, Request, Status};
use super::widgets::{ACCENT, note};

/// The scores scroll within this many points, so that the places stay in view.
const SCORES_HEIGHT: f32 = 190.0;
const LISTED: usize = 20;

#[derive(Clone, Copy, Default)]
pub enum AuditStatus<'a> {
    #[default]
    NotRun,
    /// The share that is done.
    Running(f32),
    /// With the place that was shown last.
    Done(&'a Findings, Option<usize>),
}

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    note(ui, "Walks this level with your settings, mode and zoom, and finds where the camera does worst.");
    if let AuditStatus::Running(done) = status.audit {
        ui.add(egui::ProgressBar::new(done).fill(ACCENT).desired_height(8.0));
    } else if ui.button("Run an audit").clicked() {
        asks.requests.push(Request::Audit);
    }
    let AuditStatus::Done(findings, shown) = status.audit else { return };
    let table = |ui: &mut Ui| {
        ui.label(&findings.scores[0].policy);
        findings.scores.iter().for_each(|scores| drop(ui.strong(scores.workload.name())));
        for score in Score::ALL {
            ui.end_row();
            ui.weak(score.name);
            for row in &findings.scores {
                ui.monospace(score.text(row));
            }
        }
    };
    let scores = egui::ScrollArea::vertical().id_salt("scores").max_height(SCORES_HEIGHT);
    scores.show(ui, |ui| egui::Grid::new("scores").min_row_height(14.0).show(ui, table));
    ui.separator();
    let count = findings.places.len().min(LISTED);
    ui.horizontal(|ui| {
        ui.colored_label(ACCENT, format!("The {count} worst places"));
        let steps = [
            ("Previous", shown.and_then(|shown| shown.checked_sub(1))),
            ("Next", Some(shown.map_or(0, |shown| shown + 1))),
        ];
        for (label, rank) in steps.map(|(label, rank)| (label, rank.filter(|&rank| rank < count))) {
            if ui.add_enabled(rank.is_some(), egui::Button::new(label)).clicked() {
                asks.requests.extend(rank.map(Request::ShowPlace));
            }
        }
    });
    for (rank, place) in findings.places.iter().enumerate().take(count) {
        if ui.selectable_label(shown == Some(rank), format!("{}. {}", rank + 1, place.what)).clicked() {
            asks.requests.push(Request::ShowPlace(rank));
        }
        ui.weak(&place.node);
    }
}

//! Runs an audit, steps through its worst places, and applies their fixes.

use boomcam_audit::{MOST_PLACES, Place, Remedy, Scope, Score, Summary};
use boomcam_play::side_file::Mark;
use egui::{Button, Color32, DragValue, RichText, Ui};

use super::Tone;
use super::picker::Purpose;
use super::request::{Asks, Request, Status};
use super::widgets::{ACCENT, Segment, cells, heading, note, row, segmented};
use crate::editor::Edit;

const EFFORTS: [(usize, &str); 3] = [(100, "Quick"), (300, "Normal"), (1000, "Thorough")];
const NEAR_METRES: f64 = 15.0;
const BETTER: Color32 = Color32::from_rgb(127, 214, 160);

#[derive(Clone, Copy, Default)]
pub struct AuditStatus<'a> {
    /// The stage under way, and the share of it that is done.
    pub progress: Option<(&'a str, f32)>,
    /// Of the latest audit.
    pub summary: Option<&'a Summary>,
    pub can_save: bool,
    /// The rank of the place that was shown last.
    pub shown: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AuditOptions {
    pub walks: usize,
    pub seed: u64,
    /// The walks start within this many metres of the player.
    pub radius: Option<f64>,
    pub proposes: bool,
    /// Whether the latest audit is the baseline.
    pub compares: bool,
}

pub(super) struct AuditTab {
    options: AuditOptions,
    pub shows_heat: bool,
}

impl Default for AuditTab {
    fn default() -> Self {
        let Scope { walks, seed, .. } = Scope::default();
        Self { options: AuditOptions { walks, seed, radius: None, proposes: true, compares: false }, shows_heat: true }
    }
}

impl AuditTab {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        self.buttons(ui, status.audit, asks);
        egui::CollapsingHeader::new("Options").show_unindented(ui, |ui| self.options(ui));
        let Some(summary) = status.audit.summary else {
            return note(
                ui,
                "An audit walks this level with your settings, mode and zoom, and finds where the camera does worst.",
            );
        };
        egui::CollapsingHeader::new("Scores").show_unindented(ui, |ui| scores(ui, summary));
        ui.add(egui::Label::new(summary.verdict().join(" ")).wrap());
        if let Some(baseline) = summary.baseline.as_ref().filter(|baseline| !baseline.fixed.is_empty()) {
            egui::CollapsingHeader::new(format!("Fixed: {}", baseline.fixed.len())).show_unindented(ui, |ui| {
                baseline.fixed.iter().for_each(|place| note(ui, place.to_string()));
            });
        }
        if !summary.places.is_empty() {
            self.places(ui, summary, status, asks);
        }
    }

    fn buttons(&self, ui: &mut Ui, audit: AuditStatus<'_>, asks: &mut Asks) {
        if let Some((stage, share)) = audit.progress {
            ui.horizontal(|ui| {
                if ui.button("Cancel").clicked() {
                    asks.requests.push(Request::CancelAudit);
                }
                ui.weak(stage);
            });
            ui.add(egui::ProgressBar::new(share).fill(ACCENT).desired_height(6.0));
            return;
        }
        cells(ui, |[run, compare, save, open]| {
            if run.button("Run an audit").clicked() {
                asks.requests.push(Request::Audit(self.options));
            }
            let compare = compare.add_enabled(audit.summary.is_some(), Button::new("Compare"));
            if compare
                .on_hover_text("Runs the last audit's walks again, and says what is fixed and what is new.")
                .clicked()
            {
                asks.requests.push(Request::Audit(AuditOptions { compares: true, ..self.options }));
            }
            if save.add_enabled(audit.can_save, Button::new("Save…")).clicked() {
                asks.pick(Purpose::SaveAudit);
            }
            if open.button("Open…").clicked() {
                asks.pick(Purpose::OpenAudit);
            }
        });
    }

    fn options(&mut self, ui: &mut Ui) {
        let options = &mut self.options;
        row(ui, "Effort", |ui, _| {
            let segments =
                EFFORTS.map(|(value, label)| Segment { value, label, hint: format!("{value} walks of each kind") });
            options.walks = segmented(ui, &segments, options.walks, ui.available_width()).unwrap_or(options.walks);
        });
        row(ui, "Seed", |ui, label| ui.add(DragValue::new(&mut options.seed)).labelled_by(label));
        row(ui, "Only near the player", |ui, label| {
            let mut is_near = options.radius.is_some();
            ui.checkbox(&mut is_near, "").labelled_by(label);
            options.radius = is_near.then(|| options.radius.unwrap_or(NEAR_METRES));
            if let Some(radius) = &mut options.radius {
                ui.add(DragValue::new(radius).range(2.0..=1000.0).suffix(" m")).labelled_by(label);
            }
        });
        row(ui, "Try fixes", |ui, label| ui.checkbox(&mut options.proposes, "").labelled_by(label));
    }

    fn places(&mut self, ui: &mut Ui, summary: &Summary, status: Status<'_>, asks: &mut Asks) {
        let places = &summary.places[..summary.places.len().min(MOST_PLACES)];
        heading(ui, "The worst places");
        ui.horizontal(|ui| {
            let is_open = |place: &&Place| !is_dismissed(place, status) && !is_applied(place, status);
            let remedies: Vec<&Remedy> = places.iter().filter(is_open).filter_map(remedy).collect();
            if ui.add_enabled(!remedies.is_empty(), Button::new("Apply every fix")).clicked() {
                asks.edit(application("the audit's fixes", &remedies));
            }
            ui.checkbox(&mut self.shows_heat, "Heat on the floor");
        });
        for (rank, place) in places.iter().enumerate() {
            let is_shown = status.audit.shown == Some(rank);
            let is_new = summary.baseline.as_ref().is_some_and(|baseline| baseline.new.contains(place));
            let state = match () {
                () if is_dismissed(place, status) => "dismissed".into(),
                () if is_applied(place, status) => "fix applied".into(),
                () => format!("{}{:.1}", if is_new { "new, " } else { "" }, place.trouble),
            };
            let button = Button::selectable(is_shown, format!("{}. {}", rank + 1, place.headline()))
                .right_text(state)
                .truncate();
            let button = ui.add(button.min_size(egui::vec2(ui.available_width(), 0.0)));
            if button.on_hover_text("Loops its worst moment. The number is its trouble in ten passes.").clicked() {
                asks.requests.push(Request::ShowPlace(rank));
            }
            if is_shown {
                ui.indent("place", |ui| details(ui, place, status, asks));
            }
        }
    }
}

fn details(ui: &mut Ui, place: &Place, status: Status<'_>, asks: &mut Asks) {
    let mut text = format!("The camera meets \"{}\"", place.node);
    if let Some(diagnosis) = &place.diagnosis {
        if !diagnosis.material.is_empty() {
            text += &format!(", made of \"{}\"", diagnosis.material);
        }
        text += &format!(". {:.0}% of passes go wrong", 100.0 * diagnosis.rate);
    }
    ui.add(egui::Label::new(text + ".").wrap());
    if let Some(fix) = &place.fix {
        ui.add(egui::Label::new(RichText::new(format!("{fix}.")).color(BETTER)).wrap());
    }
    ui.horizontal(|ui| {
        let remedy = remedy(place).filter(|_| !is_applied(place, status));
        if ui.add_enabled(remedy.is_some(), Button::new("Apply the fix")).clicked() {
            asks.edit(application("the audit's fix", remedy.as_slice()));
        }
        let dismiss = ui.add_enabled(!is_dismissed(place, status), Button::new("Dismiss"));
        if dismiss.on_hover_text("Accepts it as it is. Later audits leave it out.").clicked() {
            let marks = vec![(Mark::Dismissed(place.dismissal()), true)];
            asks.edit(Edit::Remedies { label: "dismissing a place".into(), zones: Vec::new(), marks });
        }
    });
}

fn remedy(place: &Place) -> Option<&Remedy> {
    place.fix.as_ref().map(|fix| &fix.remedy)
}

fn application(label: &str, remedies: &[&Remedy]) -> Edit {
    Edit::Remedies {
        label: label.into(),
        zones: remedies.iter().filter_map(|remedy| remedy.zone()).collect(),
        marks: remedies.iter().filter_map(|remedy| Some((remedy.mark()?, true))).collect(),
    }
}

fn is_applied(place: &Place, status: Status<'_>) -> bool {
    let store = &status.editor.zones;
    remedy(place).is_some_and(|remedy| {
        remedy.mark().is_some_and(|mark| store.has(&mark))
            || remedy.zone().is_some_and(|zone| !store.entry(&zone.name).is_blank())
    })
}

pub(super) fn is_dismissed(place: &Place, status: Status<'_>) -> bool {
    status.editor.zones.dismissed().iter().any(|dismissal| place.is_dismissed_by(dismissal))
}

fn scores(ui: &mut Ui, summary: &Summary) {
    let earlier = summary.baseline.as_ref().map_or(&[][..], |baseline| &baseline.scores);
    egui::Grid::new("scores").min_row_height(14.0).show(ui, |ui| {
        ui.label("");
        for row in &summary.scores {
            ui.strong(row.workload.name()).on_hover_text(&row.policy);
        }
        for score in Score::ALL {
            ui.end_row();
            ui.weak(format!("{} ({})", score.name, score.unit)).on_hover_text(score.meaning);
            for row in &summary.scores {
                ui.horizontal(|ui| {
                    ui.label(score.text(row));
                    if let Some((change, is_better)) = score.change(row, earlier) {
                        ui.label(RichText::new(change).small().color(if is_better {
                            BETTER
                        } else {
                            Tone::Error.color()
                        }));
                    }
                });
            }
        }
    });
}

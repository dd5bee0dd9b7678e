//! Every setting, grouped by its key and searchable.

use boomcam_play::Settings;
use boomcam_play::script::Command;
use boomcam_play::settings::{PRESETS, Setting, Value, catalog};
use egui::Ui;

use super::picker::Purpose;
use super::setting_row::{self, title};
use super::{ACCENT, Asks};

/// With whether the wall policy in force reads it.
type Row = (&'static Setting, Value, bool);

#[derive(Default)]
pub(super) struct SettingsTab {
    search: String,
    only_changed: bool,
}

impl SettingsTab {
    pub fn show(&mut self, ui: &mut Ui, settings: &Settings, asks: &mut Asks) {
        ui.add(egui::TextEdit::singleline(&mut self.search).hint_text("Search settings").desired_width(f32::INFINITY));
        ui.horizontal(|ui| {
            ui.menu_button("Preset", |ui| {
                for preset in PRESETS {
                    if ui.button(preset.name).on_hover_text(preset.help).clicked() {
                        asks.command(Command::Preset(preset));
                    }
                }
            });
            for (label, purpose) in [("Load…", Purpose::LoadSettings), ("Save As…", Purpose::SaveSettings)] {
                if ui.button(label).clicked() {
                    asks.picker = Some(purpose);
                }
            }
            ui.checkbox(&mut self.only_changed, "Changed only");
        });
        ui.separator();

        let rows: Vec<Row> = catalog()
            .iter()
            .zip(settings.values())
            .map(|(setting, value)| (setting, value, settings.reads(setting)))
            .filter(|row| self.admits(row))
            .collect();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if rows.is_empty() {
                ui.weak("No setting matches.");
            } else if self.search.trim().is_empty() && !self.only_changed {
                tree(ui, &rows, 1, asks);
            } else {
                flat_list(ui, &rows, asks);
            }
        });
    }

    fn admits(&self, (setting, value, _): &Row) -> bool {
        let text = format!("{} {}", setting.key, setting.help).to_lowercase();
        self.search.to_lowercase().split_whitespace().all(|word| text.contains(word))
            && !(self.only_changed && *value == setting.default)
    }
}

/// The part of a key at `depth`, if that names a group rather than the setting.
fn group_at((setting, ..): &Row, depth: usize) -> Option<&'static str> {
    setting.key.rsplit_once('.')?.0.split('.').nth(depth)
}

fn tree(ui: &mut Ui, rows: &[Row], depth: usize, asks: &mut Asks) {
    for run in rows.chunk_by(|a, b| group_at(a, depth) == group_at(b, depth)) {
        match group_at(&run[0], depth) {
            Some(group) => drop(
                egui::CollapsingHeader::new(title(group))
                    .default_open(group == "camera")
                    .show(ui, |ui| tree(ui, run, depth + 1, asks)),
            ),
            None => run.iter().for_each(|row| show_row(ui, row, asks)),
        }
    }
}

fn flat_list(ui: &mut Ui, rows: &[Row], asks: &mut Asks) {
    let groups =
        |row: &Row| (1..).map_while(|depth| group_at(row, depth)).map(title).collect::<Vec<String>>().join(" / ");
    for run in rows.chunk_by(|a, b| groups(a) == groups(b)) {
        ui.colored_label(ACCENT, groups(&run[0]));
        run.iter().for_each(|row| show_row(ui, row, asks));
    }
}

fn show_row(ui: &mut Ui, (setting, value, is_read): &Row, asks: &mut Asks) {
    ui.add_enabled_ui(*is_read, |ui| setting_row::show(ui, setting, value, asks));
}

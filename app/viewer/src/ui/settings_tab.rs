//! Every setting, in sections and searchable.

use boomcam_play::Settings;
use boomcam_play::settings::{Setting, catalog};
use egui::Ui;

use super::request::Asks;
use super::widgets::{heading, name_control, note};
use super::{labels, setting_row};

const EVERY_SECTION: &str = "Every section";

#[derive(Default)]
pub(super) struct SettingsTab {
    search: String,
    /// The name of the only group that is shown.
    section: Option<String>,
    only_changed: bool,
}

impl SettingsTab {
    pub fn show(&mut self, ui: &mut Ui, settings: &Settings, asks: &mut Asks) {
        let has_new_filter = ui.horizontal(|ui| self.filters(ui)).inner;
        let values = settings.values();
        let mut rows: Vec<&'static Setting> = catalog().iter().collect();
        rows.retain(|setting| {
            let is_in_section = self.section.as_ref().is_none_or(|section| *section == labels::group_name(setting));
            is_in_section
                && labels::matches(setting, &self.search)
                && !(self.only_changed && values[setting.index] == setting.default)
        });
        let list = egui::ScrollArea::vertical().id_salt("settings").auto_shrink(false);
        let list = if has_new_filter { list.vertical_scroll_offset(0.0) } else { list };
        list.show(ui, |ui| {
            if rows.is_empty() {
                note(ui, "No setting matches.");
            }
            for group in rows.chunk_by(|a, b| labels::group_key(a) == labels::group_key(b)) {
                heading(ui, &labels::group_name(group[0]));
                for setting in group {
                    setting_row::show(ui, setting, &values[setting.index], settings, asks);
                }
            }
        });
    }

    /// Returns whether one has changed. A search is of every section, so it clears the choice of one.
    fn filters(&mut self, ui: &mut Ui) -> bool {
        let width = (ui.available_width() - 218.0).max(60.0);
        let search = egui::TextEdit::singleline(&mut self.search)
            .hint_text("Search, such as damping")
            .align(egui::Align2::LEFT_CENTER);
        let mut has_changed = ui.add_sized([width, 20.0], search).changed();
        self.section.take_if(|_| has_changed);

        let mut sections: Vec<String> = catalog().iter().map(labels::group_name).collect();
        sections.dedup();
        let shown = self.section.as_deref().unwrap_or(EVERY_SECTION);
        let menu = egui::ComboBox::from_id_salt("section").width(130.0).height(520.0).truncate().selected_text(shown);
        let menu = ui.scope(|ui| {
            ui.set_max_width(130.0);
            menu.show_ui(ui, |ui| {
                has_changed |= ui.selectable_value(&mut self.section, None, EVERY_SECTION).changed();
                for name in sections {
                    if ui.selectable_value(&mut self.section, Some(name.clone()), name).changed() {
                        self.search.clear();
                        has_changed = true;
                    }
                }
            })
        });
        name_control(&menu.inner.response, "Section");
        let only_changed = ui.checkbox(&mut self.only_changed, "Changed");
        has_changed | only_changed.on_hover_text("Shows only the settings that are not at their defaults.").changed()
    }
}

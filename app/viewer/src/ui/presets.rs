//! The list of presets, and the dialog that saves one of the user's own.

use boomcam_play::Settings;
use boomcam_play::settings::PRESETS;
use egui::{Button, Ui};

use super::request::{Asks, Status};
use super::widgets::note;
use crate::editor::{Comparison, Edit};
use crate::setup::is_plain_file_name;

/// The presets that are a whole camera feel: the built-in ones, and then the user's.
pub(super) fn list_feels(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let feels = &status.editor.feels;
    let in_force = feels.name_of(status.play.settings());
    let mut item = |ui: &mut Ui, name: &str, help: &str, edit: &dyn Fn() -> Edit| {
        if ui.add(Button::selectable(name == in_force, name)).on_hover_text(help).clicked() {
            asks.edit(edit());
        }
    };
    item(ui, "Default", "Puts the camera's settings back to their defaults, and leaves all others.", &|| {
        Edit::Settings { label: "the default camera".into(), changes: Comparison::changes_to(&Settings::default()) }
    });
    for preset in PRESETS.into_iter().filter(|preset| preset.is_feel()) {
        item(ui, preset.name, preset.help, &|| Edit::Preset(preset));
    }
    if !feels.presets.is_empty() {
        ui.separator();
    }
    for preset in &feels.presets {
        item(ui, &preset.name, &preset.path.display().to_string(), &|| Edit::UsePreset(preset.name.clone()));
    }
}

#[derive(Default)]
pub(super) struct SaveDialog {
    name: String,
    has_taken_focus: bool,
}

impl SaveDialog {
    /// Returns whether it has finished.
    pub fn show(&mut self, ui: &Ui, status: Status<'_>, asks: &mut Asks) -> bool {
        let dialog = egui::Modal::new(egui::Id::unique("save a preset")).show(ui.ctx(), |ui| {
            ui.set_width(340.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.heading("Save a preset");
            note(ui, "It holds only the camera's settings. Your game can load the same file with the library.");
            let field =
                ui.add(egui::TextEdit::singleline(&mut self.name).hint_text("Name").desired_width(f32::INFINITY));
            if !std::mem::replace(&mut self.has_taken_focus, true) {
                field.request_focus();
            }
            let name = self.name.trim();
            let is_valid = is_plain_file_name(name);
            if !is_valid && !name.is_empty() {
                note(ui, r#"A name cannot start with a dot, or hold any of / \ : * ? " < > |"#);
            }
            // Replacing a preset takes a click on the button that says so. Some systems ignore the letter case of a name.
            let namesake =
                status.editor.feels.presets.iter().find(|old| old.name.to_lowercase() == name.to_lowercase());
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let buttons = ui.horizontal(|ui| {
                let verb = namesake.map_or("Save".into(), |old| format!("Replace {}", old.name));
                let is_saved =
                    ui.add_enabled(is_valid, Button::new(verb)).clicked() || entered && is_valid && namesake.is_none();
                if is_saved {
                    asks.edit(Edit::SavePreset(namesake.map_or(name, |old| &old.name).into()));
                }
                ui.button("Cancel").clicked() || is_saved
            });
            buttons.inner
        });
        dialog.inner
    }
}

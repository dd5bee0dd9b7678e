//! Every action, with its keys to take away and a way to add one.

use boomcam_play::input::{Action, Keymap};
use boomcam_play::script::Command;
use boomcam_play::settings::Change;
use egui::Ui;

use super::Asks;
use super::setting_row::title;

/// `listening` is the action that the next key or button will be given to.
pub(super) fn show(ui: &mut Ui, keymap: &Keymap, listening: &mut Option<Action>, asks: &mut Asks) {
    ui.weak("Click a key to take it away. Keys go by their place, and are named as on a US keyboard.");
    if ui.button("Reset all").clicked() {
        Action::ALL.iter().for_each(|action| asks.command(Command::Set(Change::reset(action.setting()))));
    }
    for &action in Action::ALL {
        let name = title(&action.name().replace('-', " "));
        ui.horizontal_wrapped(|ui| {
            ui.allocate_ui_with_layout(egui::vec2(96.0, 18.0), *ui.layout(), |ui| {
                ui.set_min_width(96.0);
                ui.label(&name).on_hover_text(&action.setting().help);
            });
            for key in keymap.keys(action) {
                match ui.button(key.name()).clicked().then(|| keymap.unbind(action, key)) {
                    Some(Ok(change)) => asks.command(Command::Set(change)),
                    Some(Err(error)) => asks.problem = Some(error.to_string()),
                    None => {}
                }
            }
            let is_listening = *listening == Some(action);
            let add = ui.add(
                egui::Button::new(if is_listening { "Press a key or button…" } else { "+" }).selected(is_listening),
            );
            add.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Add to {name}"))
            });
            if add.clicked() {
                *listening = (!is_listening).then_some(action);
            }
        });
    }
}

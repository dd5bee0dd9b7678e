//! Every action, with its keys to take away and a way to add one.

use boomcam_play::input::{Action, Keymap};
use boomcam_play::script::Command;
use boomcam_play::settings::Change;
use egui::{Align, Button, Layout, Ui, vec2};

use super::labels::title;
use super::request::Asks;
use super::widgets::{ROW_HEIGHT, note};
use crate::editor::Edit;

const NAME_WIDTH: f32 = 96.0;

/// `listening` is the action that the next key or button will be given to.
pub(super) fn show(ui: &mut Ui, keymap: &Keymap, listening: &mut Option<Action>, asks: &mut Asks) {
    note(
        ui,
        "Click + to add a key, or click a key to take it away. Keys go by their place, and are named as on a US keyboard.",
    );
    if ui.button("Reset all").clicked() {
        let changes = Action::ALL.iter().map(|action| Change::reset(action.setting())).collect();
        asks.edit(Edit::Settings { label: "resetting the keys".into(), changes });
    }
    ui.add_space(3.0);
    for &action in Action::ALL {
        let name = title(action.name());
        ui.horizontal(|ui| {
            ui.allocate_ui_with_layout(vec2(NAME_WIDTH, ROW_HEIGHT), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(NAME_WIDTH);
                ui.label(&name).on_hover_text(&action.setting().help);
            });
            let is_listening = *listening == Some(action);
            let add =
                ui.add(Button::new(if is_listening { "Press a key or button…" } else { "+" }).selected(is_listening));
            add.widget_info(|| {
                egui::WidgetInfo::labeled(egui::accesskit::Role::Button, true, format!("Add to {name}"))
            });
            if add.clicked() {
                *listening = (!is_listening).then_some(action);
            }
            ui.horizontal_wrapped(|ui| {
                for key in keymap.keys(action) {
                    match ui.button(key.name()).clicked().then(|| keymap.unbind(action, key)) {
                        Some(Ok(change)) => asks.command(Command::Set(change)),
                        Some(Err(error)) => asks.problem = Some(error.to_string()),
                        None => {}
                    }
                }
            });
        });
    }
}

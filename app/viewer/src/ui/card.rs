//! The card that shows the controls.

use boomcam_play::input::Action;
use egui::{Align2, RichText, Ui};

use super::{ACCENT, Asks, floating};

const CONTROLS: [(&str, &str); 9] = [
    ("Mouse, W A S D", "Look, walk"),
    ("Wheel", "Zoom out of your head, and back"),
    ("F5", "First person, third person"),
    ("Space, Shift, Ctrl", "Jump, sprint, crouch"),
    ("E, R", "Use, respawn"),
    ("V", "Fly through walls"),
    ("F1, backquote", "Panel, console"),
    ("Right button", "Look while the panel is open"),
    ("Esc", "Pause and free the mouse"),
];

pub(super) fn show(ui: &Ui, corner: Align2, asks: &mut Asks) {
    floating(ui, "card", corner, |ui| {
        egui::Grid::new("controls").spacing([16.0, 2.0]).show(ui, |ui| {
            for (keys, effect) in CONTROLS {
                ui.label(RichText::new(keys).color(ACCENT));
                ui.label(effect);
                ui.end_row();
            }
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            asks.action_button(ui, "Dismiss (F2)", Action::Help, false);
            ui.weak("Drop a level file here to open it.");
        });
    });
}

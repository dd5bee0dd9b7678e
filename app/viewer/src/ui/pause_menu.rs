//! The menu that shows while play is paused.

use boomcam_play::input::Action;
use boomcam_play::script::HostCommand;
use egui::{Align2, Button, Ui};

use super::picker::Purpose;
use super::request::{Asks, Status};
use super::widgets::floating;

pub(super) fn show(ui: &Ui, status: Status<'_>, panel_open: bool, asks: &mut Asks) {
    // Whoever pauses to tune wants to see the body, and has the menus for all the rest.
    if panel_open {
        return floating(ui, "paused beside the panel", Align2::LEFT_TOP, |ui| {
            ui.horizontal(|ui| {
                ui.label("Paused");
                asks.action_button(ui, status, Button::new("Resume"), Action::Pause);
            });
        });
    }
    floating(ui, "pause", Align2::CENTER_CENTER, |ui| {
        ui.set_width(200.0);
        ui.spacing_mut().button_padding.y = 6.0;
        ui.vertical_centered_justified(|ui| {
            ui.heading("Paused");
            ui.add_space(6.0);
            asks.action_button(ui, status, Button::new("Resume"), Action::Pause);
            if ui.button("Open a level…").clicked() {
                asks.pick(Purpose::OpenLevel);
            }
            asks.action_button(ui, status, Button::new("Panel"), Action::Panel);
            asks.action_button(ui, status, Button::new("Controls"), Action::Help);
            if ui.button("Quit").clicked() {
                asks.command(HostCommand::Quit);
            }
        });
    });
}

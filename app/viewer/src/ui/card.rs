//! The card that shows the controls: five at the start, and all of them on request.

use boomcam_play::input::{Action, ZoomBinding};
use egui::{Align2, Button, RichText, Ui};

use super::request::{Asks, Status};
use super::widgets::{ACCENT, floating};

/// Stands for whatever zooms.
const ZOOM: &str = "Wheel";
/// The short card has this many of the rows.
const FIRST_ROWS: usize = 5;

/// Each row's device, the actions whose keys follow it, and what they do.
const CONTROLS: [(&str, &[Action], &str); 18] = [
    ("", &[Action::Forward, Action::Left, Action::Back, Action::Right], "Walk"),
    ("Mouse", &[], "Look"),
    (ZOOM, &[], "Zoom, from first person to far overhead"),
    ("", &[Action::Free], "Fly"),
    ("", &[Action::Panel], "Open a level, and tune the camera"),
    ("", &[Action::CycleView], "First person, third person"),
    ("", &[Action::Jump, Action::Sprint, Action::Crouch], "Jump, sprint, crouch"),
    ("", &[Action::Use, Action::Respawn, Action::Noclip], "Use, respawn, fly through walls"),
    ("", &[Action::Rig, Action::Shoulder, Action::SwapShoulder], "Rig, over the shoulder, swap"),
    ("", &[Action::Lock, Action::Recentre, Action::Aim], "Lock on, recentre, aim"),
    ("", &[Action::Dash, Action::Impulse, Action::NextShot], "Dash, shake, sample shots"),
    ("", &[Action::Photo, Action::RollLeft, Action::RollRight], "Photo mode, and its roll"),
    ("", &[Action::StepOutside, Action::Replay], "Outside view, replay"),
    ("", &[Action::Compare], "Flip between two sets of settings"),
    ("", &[Action::Record, Action::Photograph, Action::HideHud], "Record, photograph, hide the HUD"),
    ("", &[Action::Console], "Console"),
    ("Right button", &[], "Look while the panel is open"),
    ("", &[Action::Pause], "Pause, and free the mouse"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Card {
    #[default]
    Hidden,
    Short,
    Full,
}

impl Card {
    pub(super) fn show(self, ui: &Ui, status: Status<'_>, asks: &mut Asks) {
        let rows = if self == Self::Full { &CONTROLS[..] } else { &CONTROLS[..FIRST_ROWS] };
        floating(ui, "card", Align2::LEFT_BOTTOM, |ui| {
            egui::Grid::new(rows.len()).spacing([16.0, 1.0]).min_row_height(16.0).show(ui, |ui| {
                for &(device, actions, effect) in rows {
                    let device = match status.play.settings().camera.zoom.binding.parse() {
                        Ok(ZoomBinding::Keys { step_in, step_out }) if device == ZOOM => {
                            &format!("{}, {}", step_in.label(), step_out.label())
                        }
                        Ok(ZoomBinding::None) if device == ZOOM => continue,
                        _ => device,
                    };
                    let keys = actions.iter().map(|&action| status.key(action));
                    let names: Vec<&str> =
                        [device].into_iter().filter(|device| !device.is_empty()).chain(keys).collect();
                    ui.label(RichText::new(names.join("  ")).color(ACCENT));
                    ui.label(effect);
                    ui.end_row();
                }
            });
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                let verb = if self == Self::Full { "Dismiss" } else { "More controls" };
                asks.action_button(
                    ui,
                    status,
                    Button::new(format!("{verb} ({})", status.key(Action::Help))),
                    Action::Help,
                );
                if status.takes_dropped_files {
                    ui.weak("Drop a level file here to open it.");
                }
            });
        });
    }
}

//! The card that shows the controls.

use boomcam_play::input::{Action, ZoomBinding};
use egui::{Align2, RichText, Ui};

use super::{ACCENT, Asks, Status, floating};

/// Stands for whatever zooms.
const ZOOM: &str = "Wheel";

/// Each row's device, the actions whose keys follow it, and what they do.
const CONTROLS: [(&str, &[Action], &str); 14] = [
    ("Mouse", &[Action::Forward, Action::Left, Action::Back, Action::Right], "Look, walk"),
    (ZOOM, &[], "Zoom out of your head, and back"),
    ("", &[Action::CycleView], "First person, third person"),
    ("", &[Action::Jump, Action::Sprint, Action::Crouch], "Jump, sprint, crouch"),
    ("", &[Action::Use, Action::Respawn, Action::Noclip], "Use, respawn, noclip"),
    ("", &[Action::Rig, Action::Shoulder, Action::SwapShoulder], "Rig, over the shoulder, swap"),
    ("", &[Action::Lock, Action::Recentre, Action::Aim], "Lock on, recentre, aim"),
    ("", &[Action::Dash, Action::Impulse, Action::NextShot], "Dash, shake, sample shots"),
    ("", &[Action::Free, Action::Photo], "Free flight, photo mode"),
    ("", &[Action::StepOutside, Action::Replay, Action::HideHud], "Step outside, replay, hide the HUD"),
    ("", &[Action::Record, Action::Photograph], "Record, photograph"),
    ("", &[Action::Panel, Action::Console], "Panel, console"),
    ("Right button", &[], "Look while the panel is open"),
    ("", &[Action::Pause], "Pause and free the mouse"),
];

pub(super) fn show(ui: &Ui, status: Status<'_>, corner: Align2, asks: &mut Asks) {
    let keymap = status.play.keymap();
    floating(ui, "card", corner, |ui| {
        egui::Grid::new("controls").spacing([16.0, 2.0]).show(ui, |ui| {
            for (device, actions, effect) in CONTROLS {
                let device = match status.play.settings().camera.zoom.binding.parse() {
                    Ok(ZoomBinding::Keys { step_in, step_out }) if device == ZOOM => {
                        &format!("{}, {}", step_in.name(), step_out.name())
                    }
                    Ok(ZoomBinding::None) if device == ZOOM => continue,
                    _ => device,
                };
                let keys = actions.iter().map(|&action| keymap.label(action));
                let names: Vec<&str> = [device].into_iter().filter(|device| !device.is_empty()).chain(keys).collect();
                ui.label(RichText::new(names.join(", ")).color(ACCENT));
                ui.label(effect);
                ui.end_row();
            }
        });
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            asks.action_button(ui, status, &format!("Dismiss ({})", keymap.label(Action::Help)), Action::Help, false);
            ui.weak("Drop a level file here to open it.");
        });
    });
}

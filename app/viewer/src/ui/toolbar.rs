//! What is always in plain sight: the camera's mode, the aids that keep the body visible, the other views, and undo.

use boomcam_camera::Mode;
use boomcam_play::input::Action;
use boomcam_play::script::Command;
use boomcam_play::settings::Value;
use boomcam_scene::DebugView;
use egui::{Button, Ui};

use super::request::{Asks, Status, setting};
use super::widgets::{Segment, segmented};
use crate::editor::Edit;

const AIDS: [(&str, &str); 4] = [
    ("Cutaway", "cutaway.enabled"),
    ("Outline", "occlusionOutline.enabled"),
    ("Motion blur", "client.render.motionBlur.enabled"),
    ("Body fade", "bodyFade.enabled"),
];

/// A mode's name, what it is for, and the action that enters it.
pub(super) fn describe(mode: Mode) -> (&'static str, &'static str, Action) {
    match mode {
        Mode::Rig => ("Rig", "Follows the body with lag", Action::Rig),
        Mode::Shoulder => ("Shoulder", "Looks over the shoulder, for aiming", Action::Shoulder),
        Mode::Photo => ("Photo", "Stops the world, for a picture", Action::Photo),
        Mode::Free => ("Fly", "Flies freely, away from the body", Action::Free),
        _ => ("Player", "Zooms from first person to far overhead", Action::CycleView),
    }
}

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(egui::Margin::symmetric(8, 4));
    egui::Panel::top("toolbar").frame(frame).show(ui, |ui| {
        ui.spacing_mut().interact_size.y = 20.0;
        ui.horizontal_wrapped(|ui| {
            mode_switch(ui, status, asks);
            ui.separator();
            for (label, key) in AIDS {
                let setting = setting(key);
                let mut is_on = status.play.settings().get(setting) == Value::Switch(true);
                if ui.checkbox(&mut is_on, label).on_hover_text(setting.help.replace('`', "")).changed() {
                    asks.set(setting, is_on);
                }
            }
            ui.separator();
            let is_collision = status.play.settings().render.view == DebugView::Collision;
            let collision = ui.add(Button::new("Collision view").selected(is_collision));
            if collision.on_hover_text("Colours the level by what stops the camera and the player.").clicked() {
                asks.set(setting("client.render.view"), if is_collision { "final" } else { "collision" });
            }
            let outside = Button::new("Outside view").selected(status.frame.sketch.is_some());
            asks.action_button(ui, status, outside, Action::StepOutside);
            ui.separator();
            let history = &status.editor.history;
            for (verb, label, edit) in
                [("Undo", history.next_undo(), Edit::Undo), ("Redo", history.next_redo(), Edit::Redo)]
            {
                let button = ui.add_enabled(label.is_some(), Button::new(verb));
                if button.on_hover_text(format!("{verb} {}", label.unwrap_or_default())).clicked() {
                    asks.edit(edit);
                }
            }
        });
    });
}

fn mode_switch(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let segments = [Mode::Player, Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free].map(|value| {
        let (label, purpose, action) = describe(value);
        Segment { value, label, hint: format!("{purpose} ({})", status.key(action)) }
    });
    if let Some(mode) = segmented(ui, &segments, status.play.camera().mode(), 340.0) {
        // The blend to the new mode would not run in a pause.
        if status.play.is_paused() && !status.has_script {
            asks.command(Command::Action(Action::Pause));
        }
        asks.command(Command::Mode(mode));
    }
}

//! The side panel: actions, read-outs, and tabs.

use boomcam_camera::Mode;
use boomcam_play::input::Action;
use egui::Ui;

use super::picker::Purpose;
use super::settings_tab::SettingsTab;
use super::{Asks, Status, audit_tab, capture_tab, controls_tab, level_tab, readouts, tuner_tab};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Settings,
    Level,
    Tuner,
    Audit,
    Capture,
    Keys,
}

#[derive(Default)]
pub(super) struct Panel {
    tab: Tab,
    settings: SettingsTab,
    /// The action that the next key or button will be given to.
    pub listening: Option<Action>,
}

impl Panel {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        egui::Panel::left("panel").default_size(400.0).size_range(340.0..=700.0).show(ui, |ui| {
            ui.add_space(6.0);
            actions(ui, status, asks);
            ui.separator();
            egui::CollapsingHeader::new("Read-outs")
                .default_open(true)
                .show_unindented(ui, |ui| readouts::show(ui, status));
            ui.separator();
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.tab, Tab::Settings, "Settings");
                ui.selectable_value(&mut self.tab, Tab::Level, "Level");
                ui.selectable_value(&mut self.tab, Tab::Tuner, "Tuner");
                ui.selectable_value(&mut self.tab, Tab::Audit, "Audit");
                ui.selectable_value(&mut self.tab, Tab::Capture, "Capture");
                ui.selectable_value(&mut self.tab, Tab::Keys, "Keys");
            });
            self.listening.take_if(|_| self.tab != Tab::Keys);
            let scroll = egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false);
            match self.tab {
                Tab::Settings => self.settings.show(ui, status.play.settings(), asks),
                Tab::Level => scroll.show(ui, |ui| level_tab::show(ui, status, asks)).inner,
                Tab::Tuner => tuner_tab::show(ui, status, asks),
                Tab::Audit => scroll.show(ui, |ui| audit_tab::show(ui, status, asks)).inner,
                Tab::Capture => scroll.show(ui, |ui| capture_tab::show(ui, status, asks)).inner,
                Tab::Keys => {
                    scroll.show(ui, |ui| controls_tab::show(ui, status.play.keymap(), &mut self.listening, asks)).inner
                }
            }
        });
    }
}

fn actions(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let (play, frame, mode) = (status.play, status.frame, status.play.camera().mode());
    ui.horizontal_wrapped(|ui| {
        if ui.button("Open…").clicked() {
            asks.picker = Some(Purpose::OpenLevel);
        }
        let buttons = [
            ("Third person", Action::CycleView, mode == Mode::Player && frame.view.target > 0.0),
            ("Rig", Action::Rig, mode == Mode::Rig),
            ("Shoulder", Action::Shoulder, mode == Mode::Shoulder),
            ("Photo", Action::Photo, mode == Mode::Photo),
            ("Free", Action::Free, mode == Mode::Free),
            ("Swap shoulder", Action::SwapShoulder, false),
            ("Lock on", Action::Lock, frame.view.locked),
            ("Recentre", Action::Recentre, false),
            ("Steer", Action::Steer, play.is_steered()),
            ("Next shot", Action::NextShot, false),
            ("Let go", Action::LetGo, play.has_let_go()),
            ("Watch a pawn", Action::Retarget, frame.watches_walker),
            ("Whole level", Action::FrameLevel, false),
            ("Drop player", Action::DropPlayer, false),
            ("Shake", Action::Impulse, false),
            ("Noclip", Action::Noclip, play.is_noclip()),
            ("Respawn", Action::Respawn, false),
            ("Use", Action::Use, false),
            ("Pause", Action::Pause, play.is_paused()),
            ("HUD", Action::HideHud, frame.shows_hud),
            ("Body", Action::HideBody, frame.shows_body),
            ("Photograph", Action::Photograph, false),
            ("Record", Action::Record, status.is_recording),
            ("Console", Action::Console, false),
            ("Controls", Action::Help, false),
            ("Close", Action::Panel, false),
        ];
        for (label, action, selected) in buttons {
            asks.action_button(ui, status, label, action, selected);
        }
    });
}

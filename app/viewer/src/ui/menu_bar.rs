//! The menus, each item with its shortcut.

use boomcam_camera::Mode;
use boomcam_play::MapSource;
use boomcam_play::input::Action;
use boomcam_play::script::HostCommand;
use boomcam_play::settings::PRESETS;
use egui::{Align, Button, Key, KeyboardShortcut, Layout, Modifiers, Ui};

use super::picker::Purpose;
use super::request::{Asks, Dialog, Request, Status};
use super::{presets, toolbar};
use crate::editor::Edit;

const OPEN: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::O);
const UNDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Z);
const REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z);
const OTHER_REDO: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Y);
/// They work while the panel is open.
pub const SHORTCUTS: [KeyboardShortcut; 4] = [OPEN, UNDO, REDO, OTHER_REDO];

pub(super) fn show(ui: &mut Ui, status: Status<'_>, shows_timeline: &mut bool, asks: &mut Asks) {
    take_shortcuts(ui, asks);
    egui::Panel::top("menu bar").show_separator_line(false).show(ui, |ui| {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            let mut menus = Menus { status, asks };
            ui.menu_button("File", |ui| menus.file(ui));
            ui.menu_button("Edit", |ui| menus.edit(ui));
            ui.menu_button("Presets", |ui| menus.presets(ui));
            ui.menu_button("Camera", |ui| menus.camera(ui));
            ui.menu_button("Play", |ui| menus.play(ui));
            ui.menu_button("View", |ui| menus.view(ui, shows_timeline));
            ui.menu_button("Help", |ui| menus.action(ui, "Main controls", Action::Help, false));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let close = Button::new(format!("Close the panel ({})", status.key(Action::Panel)));
                menus.asks.action_button(ui, status, close, Action::Panel);
            });
        });
    });
}

fn take_shortcuts(ui: &Ui, asks: &mut Asks) {
    // A text field has an undo of its own.
    if ui.ctx().text_edit_focused() {
        return;
    }
    let pressed = |shortcut: KeyboardShortcut| ui.input_mut(|input| input.consume_shortcut(&shortcut));
    // egui lets a shortcut match with Shift down too, so the one with Shift goes first.
    if pressed(REDO) || pressed(OTHER_REDO) {
        asks.edit(Edit::Redo);
    }
    for _ in 0..ui.input_mut(|input| input.count_and_consume_key(UNDO.modifiers, UNDO.logical_key)) {
        asks.edit(Edit::Undo);
    }
    if pressed(OPEN) {
        asks.pick(Purpose::OpenLevel);
    }
}

struct Menus<'a> {
    status: Status<'a>,
    asks: &'a mut Asks,
}

impl Menus<'_> {
    fn file(&mut self, ui: &mut Ui) {
        if ui.add(with_shortcut(ui, "Open a level…".into(), OPEN)).clicked() {
            self.asks.pick(Purpose::OpenLevel);
        }
        ui.menu_button("Open recent", |ui| {
            let files = self.status.recent.iter().map(MapSource::new);
            for level in files.chain(boomcam_builtin::LEVELS.map(|name| MapSource::new(format!("builtin:{name}")))) {
                if ui.button(level.short_name()).on_hover_text(level.path.display().to_string()).clicked() {
                    self.asks.command(HostCommand::Map(level));
                }
            }
        });
        if ui.button("Reload the level").clicked() {
            self.asks.command(HostCommand::Reload);
        }
        ui.separator();
        for (label, purpose) in [
            ("Open a script in the timeline…", Purpose::OpenScript),
            ("Wear an avatar…", Purpose::OpenAvatar),
            ("Load settings…", Purpose::LoadSettings),
            ("Save settings as…", Purpose::SaveSettings),
        ] {
            if ui.button(label).clicked() {
                self.asks.pick(purpose);
            }
        }
        ui.separator();
        self.action(ui, "Take a photograph", Action::Photograph, false);
        self.action(ui, "Record", Action::Record, self.status.is_recording);
        if ui.add_enabled(self.status.has_recording, Button::new("Export the recording as a video")).clicked() {
            self.asks.requests.push(Request::ExportRecording);
        }
        ui.separator();
        if ui.button("Quit").clicked() {
            self.asks.command(HostCommand::Quit);
        }
    }

    fn edit(&mut self, ui: &mut Ui) {
        let history = &self.status.editor.history;
        let steps = [("Undo", history.next_undo(), UNDO, Edit::Undo), ("Redo", history.next_redo(), REDO, Edit::Redo)];
        for (verb, label, shortcut, edit) in steps {
            let text = label.map_or(verb.into(), |label| format!("{verb} {label}"));
            if ui.add_enabled(label.is_some(), with_shortcut(ui, text, shortcut)).clicked() {
                self.asks.edit(edit);
            }
        }
        ui.separator();
        self.action(ui, "Flip between A and B", Action::Compare, false);
        if ui.button("Reset every setting").on_hover_text("Keys and sound too. It can be undone.").clicked() {
            self.asks.edit(Edit::Preset(PRESETS[0]));
        }
    }

    fn presets(&mut self, ui: &mut Ui) {
        ui.weak("Camera feels");
        presets::list_feels(ui, self.status, self.asks);
        if ui.button("Save this feel…").clicked() {
            self.asks.dialog = Some(Dialog::SavePreset);
        }
        ui.separator();
        ui.weak("On top of any feel");
        for preset in PRESETS[1..].iter().filter(|preset| !preset.is_feel()) {
            if ui.button(preset.name).on_hover_text(preset.help).clicked() {
                self.asks.edit(Edit::Preset(*preset));
            }
        }
    }

    fn camera(&mut self, ui: &mut Ui) {
        let Status { play, frame, .. } = self.status;
        self.action(ui, "First or third person", Action::CycleView, false);
        for mode in [Mode::Rig, Mode::Shoulder, Mode::Photo, Mode::Free] {
            let (name, _, action) = toolbar::describe(mode);
            self.action(ui, &format!("{name} mode"), action, play.camera().mode() == mode);
        }
        ui.separator();
        self.action(ui, "Swap shoulders", Action::SwapShoulder, false);
        self.action(ui, "Recentre", Action::Recentre, false);
        self.action(ui, "Lock on", Action::Lock, frame.view.locked);
        self.action(ui, "Show the whole level", Action::FrameLevel, false);
        ui.separator();
        self.action(ui, "Shake", Action::Impulse, false);
        self.action(ui, "Next sample shot", Action::NextShot, false);
        self.action(ui, "Let go of the body", Action::LetGo, play.has_let_go());
        self.action(ui, "Watch a second character", Action::Retarget, frame.watches_walker);
    }

    fn play(&mut self, ui: &mut Ui) {
        let play = self.status.play;
        self.action(ui, "Pause", Action::Pause, play.is_paused());
        self.action(ui, "Replay the timeline", Action::Replay, play.playhead().is_some());
        ui.separator();
        self.action(ui, "Respawn", Action::Respawn, false);
        self.action(ui, "Drop the player here", Action::DropPlayer, false);
        self.action(ui, "Noclip: fly through walls", Action::Noclip, play.is_noclip());
        self.action(ui, "Steer with left and right", Action::Steer, play.is_steered());
        self.action(ui, "Use", Action::Use, false);
    }

    fn view(&mut self, ui: &mut Ui, shows_timeline: &mut bool) {
        let frame = self.status.frame;
        self.action(ui, "Outside view", Action::StepOutside, frame.sketch.is_some());
        self.action(ui, "HUD", Action::HideHud, frame.shows_hud);
        self.action(ui, "Body", Action::HideBody, frame.shows_body);
        ui.separator();
        *shows_timeline ^= ui.add(Button::new("Timeline").selected(*shows_timeline)).clicked();
        self.action(ui, "Console", Action::Console, false);
        self.action(ui, "Panel", Action::Panel, true);
    }

    fn action(&mut self, ui: &mut Ui, label: &str, action: Action, is_on: bool) {
        let key = egui::RichText::new(self.status.key(action));
        // The usual grey is lost on a selected item's colour.
        let key = if is_on { key.color(ui.visuals().selection.stroke.color) } else { key };
        let button = Button::new(label).selected(is_on).shortcut_text(key);
        self.asks.action_button(ui, self.status, button, action);
    }
}

fn with_shortcut(ui: &Ui, label: String, shortcut: KeyboardShortcut) -> Button<'static> {
    Button::new(label).shortcut_text(ui.ctx().format_shortcut(&shortcut))
}

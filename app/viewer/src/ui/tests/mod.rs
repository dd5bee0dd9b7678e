//! The interface under egui's test harness, with a real play and a real editor behind it.

mod audit;
mod dialogs;
mod pages;
mod settings;
mod timeline;
mod undo;
mod zones;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use boomcam_play::script::{Command, Instruction, Playback, Script};
use boomcam_play::settings::Change;
use boomcam_play::{Frame, Level, MapNotes, MapSource, Play, Settings};
use egui::accesskit::Role;
use egui::{Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::*;
use crate::editor::{Editor, Effect, Present};
use crate::timings::Series;

struct Desk {
    interface: Interface,
    play: Play,
    frame: Frame,
    editor: Editor,
    notes: MapNotes,
    recent: Vec<PathBuf>,
    audit: Option<boomcam_audit::Summary>,
    awaits_click: bool,
    /// All but the edits.
    requests: Vec<Request>,
    config: tempfile::TempDir,
}

type Window = Harness<'static, Desk>;

impl Desk {
    fn fulfil(&mut self, request: Request) {
        let Request::Edit(edit) = request else {
            if let Request::Command(command) = &request {
                self.play.apply(command);
            }
            return self.requests.push(request);
        };
        let effects = self.editor.edit(edit, Present { play: &self.play, notes: &self.notes, lowered: &[] });
        for effect in effects {
            match effect {
                Effect::Settings(changes) => {
                    changes.into_iter().for_each(|change| drop(self.play.apply(&Command::Set(change))))
                }
                Effect::Mode(mode) => drop(self.play.apply(&Command::Mode(mode))),
                Effect::Notes(notes) => self.notes = notes,
                Effect::Notice(text, tone) => self.interface.notify(&text, tone),
                Effect::Composition(composition) => drop(self.play.apply(&Command::Compose(composition))),
                Effect::Wrote(_) | Effect::Reload => {}
            }
        }
    }

    /// As a new start of the viewer would have it.
    fn reopen_editor(&mut self) -> Vec<Effect> {
        self.editor = Editor::new(Some(self.config.path().into()), self.play.settings());
        self.editor.enter(self.play.level())
    }

    fn show(&mut self, ui: &mut Ui) {
        for command in self.editor.zones.commands(&self.play) {
            self.play.apply(&command);
        }
        self.frame = self.play.frame(0.0).unwrap();
        let status = Status {
            play: &self.play,
            frame: &self.frame,
            list: &self.play.draw_lists(&self.frame)[0],
            picture: ViewPicture::Beneath,
            editor: &self.editor,
            recent: &self.recent,
            has_script: false,
            stats: Default::default(),
            frame_seconds: 0.0,
            timings: &Series::default(),
            load_seconds: 0.0,
            adapter: "",
            notes: &self.notes,
            is_recording: false,
            has_recording: false,
            exporting: None,
            touch: None,
            awaits_click: self.awaits_click,
            takes_dropped_files: true,
            audit: AuditStatus { summary: self.audit.as_ref(), shown: Some(0), ..AuditStatus::default() },
        };
        for request in self.interface.show(ui, Some(status), None) {
            self.fulfil(request);
        }
    }
}

/// A window of 1280x720 with the panel open.
fn open(map: impl Into<PathBuf>) -> Window {
    let level = Arc::new(Level::load(MapSource::new(map), &|_| {}).unwrap());
    let mut play = Play::new(level, Settings::default());
    let mut desk = Desk {
        interface: Interface { panel_open: true, ..Interface::default() },
        frame: play.frame(0.0).unwrap(),
        editor: Editor::new(None, play.settings()),
        play,
        notes: MapNotes::default(),
        recent: Vec::new(),
        audit: None,
        awaits_click: false,
        requests: Vec::new(),
        config: tempfile::tempdir().unwrap(),
    };
    desk.reopen_editor();
    let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.05);
    let mut window = builder.build_ui_state(|ui, desk: &mut Desk| desk.show(ui), desk);
    style(&window.ctx);
    window.run_steps(3);
    window
}

fn flat() -> Window {
    open("builtin:flat")
}

/// A semicolon ends a line too.
fn run(window: &mut Window, script: &str) {
    let desk = window.state_mut();
    let mut playback = Playback::new(Script::parse(&script.replace(';', "\n"), "test", Path::new("")).unwrap());
    while let Some(instruction) = playback.next_instruction(&desk.play) {
        match instruction {
            Instruction::Play(command) => drop(desk.play.apply(&command)),
            Instruction::Frame { seconds, .. } => desk.frame = desk.play.frame(seconds).unwrap(),
            Instruction::Host(command) => panic!("{command} needs a window"),
        }
    }
    window.run_steps(3);
}

/// Clicks the last thing with this label, which is in the menu or the dialog if one is open.
fn click(window: &mut Window, label: &str) {
    let control = window.get_all_by_label(label).rfind(|node| node.accesskit_node().role() != Role::Label);
    control.unwrap_or_else(|| panic!("no {label} to click")).click();
    window.run_steps(8);
}

fn type_text(window: &mut Window, text: &str, then: &[Key]) {
    window.event(egui::Event::Text(text.into()));
    then.iter().for_each(|&key| window.key_press(key));
    window.run_steps(3);
}

fn type_number(window: &mut Window, label: &str, number: &str) {
    window.get_all_by_role_and_label(Role::SpinButton, label).next().unwrap().focus();
    window.run_steps(2);
    type_text(window, number, &[Key::Enter]);
}

fn centre_of(window: &Window, role: Role, label: &str) -> Pos2 {
    window.get_by_role_and_label(role, label).rect().center()
}

fn press(window: &mut Window, pos: Pos2, button: PointerButton, pressed: bool) {
    window.event(egui::Event::PointerMoved(pos));
    window.event(egui::Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    window.step();
}

fn click_at(window: &mut Window, at: Pos2, button: PointerButton) {
    press(window, at, button, true);
    press(window, at, button, false);
    window.run_steps(8);
}

fn drag(window: &mut Window, from: Pos2, to: Pos2) {
    press(window, from, PointerButton::Primary, true);
    for step in 1..=4 {
        window.event(egui::Event::PointerMoved(from.lerp(to, step as f32 / 4.0)));
        window.step();
    }
    press(window, to, PointerButton::Primary, false);
    window.run_steps(8);
}

fn undo(window: &mut Window) {
    window.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    window.run_steps(3);
}

fn settings(window: &Window) -> &Settings {
    window.state().play.settings()
}

/// The settings that are not at their defaults, as a script would set them.
fn changed(window: &Window) -> Vec<String> {
    let line =
        |change: &Change| format!("{} {}", change.setting().key.trim_start_matches("client.camera."), change.value());
    settings(window).changes_from(&Settings::default()).iter().map(line).collect()
}

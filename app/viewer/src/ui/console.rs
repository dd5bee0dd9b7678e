//! The console: one script line at a time, with completion on Tab and history on the arrows.

use std::collections::VecDeque;
use std::path::Path;

use boomcam_play::Settings;
use boomcam_play::script::{completions, describe_completion, parse_line, with_whole_key};
use egui::text::{CCursor, CCursorRange};
use egui::{Key, Modifiers, RichText, TextEdit, Ui};

use super::Tone;
use super::request::Asks;

const MOST_LINES: usize = 500;
const MOST_HINTS: usize = 6;
const HINT_HEIGHT: f32 = 16.0;
const LINE_HEIGHT: f32 = 24.0;

#[derive(Default)]
pub(super) struct Console {
    log: VecDeque<(String, Tone)>,
    line: String,
    history: Vec<String>,
    /// How many entries back the arrows have gone, and the line that was being typed before that.
    recalled: usize,
    draft: String,
}

impl Console {
    pub fn print(&mut self, text: &str, tone: Tone) {
        self.log.extend(text.lines().map(|line| (line.to_owned(), tone)));
        self.log.drain(..self.log.len().saturating_sub(MOST_LINES));
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &Settings, just_opened: bool, asks: &mut Asks) {
        egui::Panel::bottom("console").resizable(true).default_size(240.0).min_size(170.0).show(ui, |ui| {
            // A panel takes the size of what it holds, so the three parts share out a rectangle that is fixed first.
            let (whole, _) = ui.allocate_exact_size(ui.available_size(), egui::Sense::hover());
            let hint_rows = if self.line.is_empty() { 1 } else { completions(&self.line).len().min(MOST_HINTS + 1) };
            let (above, line) = whole.split_top_bottom_at_y(whole.bottom() - LINE_HEIGHT);
            let (log, hints) = above.split_top_bottom_at_y(above.bottom() - 4.0 - HINT_HEIGHT * hint_rows as f32);
            let mut part = |rect: egui::Rect| {
                let mut part = ui.new_child(egui::UiBuilder::new().max_rect(rect));
                part.shrink_clip_rect(rect.expand(1.0));
                part
            };
            self.hints(&mut part(hints), settings);
            self.edit_line(&mut part(line), settings, just_opened, asks);
            let scroll = egui::ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).min_scrolled_height(0.0);
            scroll.show(&mut part(log), |ui| {
                for (line, tone) in &self.log {
                    ui.add(egui::Label::new(RichText::new(line).monospace().color(tone.color())).selectable(true));
                }
            });
        });
    }

    /// What the line could become, one to a row, each with what it means.
    fn hints(&self, ui: &mut Ui, settings: &Settings) {
        if self.line.is_empty() {
            ui.weak("Tab completes, the arrows recall, and help lists the commands.");
            return;
        }
        let lines = completions(&self.line);
        let rows = describe(&lines[..lines.len().min(MOST_HINTS)], settings);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = HINT_HEIGHT;
        for (name, meaning) in rows {
            ui.horizontal(|ui| {
                ui.label(RichText::new(name).monospace().color(Tone::Warning.color()));
                ui.add(egui::Label::new(RichText::new(meaning).weak()).truncate());
            });
        }
        if lines.len() > MOST_HINTS {
            ui.weak(format!("There are {} more, which Tab lists.", lines.len() - MOST_HINTS));
        }
    }

    fn edit_line(&mut self, ui: &mut Ui, settings: &Settings, just_opened: bool, asks: &mut Asks) {
        let id = egui::Id::unique("console text");
        if just_opened {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let focused = ui.memory(|memory| memory.has_focus(id));
        let pressed = |key: Key| focused && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let [tab, up, down, enter] = [Key::Tab, Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let edit =
            TextEdit::singleline(&mut self.line).id(id).code_editor().desired_width(f32::INFINITY).hint_text("Command");
        let mut output = edit.show(ui);

        // After the edit, so that they act on all that was typed in this frame.
        match (tab, up, down) {
            (true, ..) => self.complete(settings),
            (_, true, _) => self.recall((self.recalled + 1).min(self.history.len())),
            (.., true) => self.recall(self.recalled.saturating_sub(1)),
            _ => {}
        }
        if enter {
            self.submit(asks);
        }
        if tab || up || down {
            output.state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            output.state.store(ui.ctx(), id);
        }
    }

    /// Completes as far as every candidate agrees, and lists them if that is not the whole way.
    fn complete(&mut self, settings: &Settings) {
        match &completions(&self.line)[..] {
            [] => {}
            [only] => self.line = format!("{only} "),
            all @ [first, ..] => {
                let agreed = first.char_indices().map(|(at, _)| &first[..at]).chain([first.as_str()]);
                match agreed.take_while(|start| all.iter().all(|line| line.starts_with(start))).last() {
                    Some(start)
                        if start.len() > self.line.len()
                            && start.to_lowercase().starts_with(&self.line.to_lowercase()) =>
                    {
                        self.line = start.into()
                    }
                    _ => {
                        for (name, meaning) in describe(all, settings) {
                            self.print(
                                &format!("{name} {}", meaning.split_inclusive(". ").next().unwrap_or_default()),
                                Tone::Plain,
                            );
                        }
                    }
                }
            }
        }
    }

    fn recall(&mut self, entries_back: usize) {
        if self.recalled == 0 {
            self.draft = self.line.clone();
        }
        self.recalled = entries_back;
        self.line = self.history.get(self.history.len() - entries_back).unwrap_or(&self.draft).clone();
    }

    fn submit(&mut self, asks: &mut Asks) {
        let line = std::mem::take(&mut self.line).trim().to_owned();
        self.recalled = 0;
        if line.is_empty() {
            return;
        }
        self.print(&format!("> {line}"), Tone::Warning);
        match parse_line(&with_whole_key(&line), Path::new("")) {
            Ok(Some(statement)) => asks.command(statement),
            Ok(None) => {}
            Err(cause) => self.print(&cause, Tone::Error),
        }
        if self.history.last() != Some(&line) {
            self.history.push(line);
        }
    }
}

/// The names are padded to one width, so that the meanings line up.
fn describe(lines: &[String], settings: &Settings) -> Vec<(String, String)> {
    const WIDEST: usize = 52;
    let rows: Vec<(String, String)> = lines.iter().map(|line| describe_completion(line, settings)).collect();
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or_default().min(WIDEST);
    let fitted = |name: &str| match name.chars().count() > width {
        true => format!("{name:.0$}… ", width - 1),
        false => format!("{name:width$} "),
    };
    rows.into_iter().map(|(name, meaning)| (fitted(&name), meaning)).collect()
}

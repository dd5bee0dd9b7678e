//! All that can be clicked: the panel, the console, the file picker, the pause menu and the card of controls.
//!
//! It changes nothing itself: it reads the play, and returns [`Request`]s.

mod audit_tab;
mod capture_tab;
mod card;
mod console;
mod controls_tab;
mod level_tab;
mod notices;
mod panel;
mod picker;
mod readouts;
mod setting_row;
mod settings_tab;
#[cfg(test)]
mod tests;
mod touch_overlay;
mod tuner_tab;

use std::path::PathBuf;

use crate::timings::Series;
pub use audit_tab::AuditStatus;
use boomcam_play::input::Action;
use boomcam_play::script::{Command, HostCommand, Statement, Timing};
use boomcam_play::{Frame, MapNotes, Play};
use boomcam_renderer::FrameStats;
use console::Console;
use egui::{Align2, Color32, Ui, vec2};
use notices::Notices;
pub use notices::Tone;
use panel::Panel;
use picker::{Picker, Purpose};
pub use touch_overlay::TouchOverlay;

const ACCENT: Color32 = crate::hud::AMBER;

#[derive(Debug, PartialEq)]
pub enum Request {
    Command(Command),
    Host(HostCommand),
    Timing(Timing),
    LoadSettings(PathBuf),
    SaveSettingsAs(PathBuf),
    /// Remembers this of the present level.
    Note(MapNotes),
    FlyThrough,
    ExportFlyThrough,
    ExportRecording,
    Audit,
    /// Replays the walk of the audit's place of this rank.
    ShowPlace(usize),
}

/// What there is to show.
#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub play: &'a Play,
    pub frame: &'a Frame,
    pub stats: FrameStats,
    /// Of the last frames, in milliseconds.
    pub timings: &'a Series,
    pub load_seconds: f64,
    pub frame_seconds: f64,
    pub adapter: &'a str,
    pub notes: &'a MapNotes,
    pub is_recording: bool,
    /// A recording has been finished, and can be exported.
    pub has_recording: bool,
    /// The video that is being made.
    pub exporting: Option<&'a str>,
    pub audit: AuditStatus<'a>,
    pub touch: Option<TouchOverlay>,
}

/// What the parts ask for while they are drawn.
#[derive(Default)]
struct Asks {
    requests: Vec<Request>,
    picker: Option<Purpose>,
    problem: Option<String>,
}

impl Asks {
    fn command(&mut self, command: impl Into<Statement>) {
        self.requests.push(match command.into() {
            Statement::Play(command) => Request::Command(command),
            Statement::Host(command) => Request::Host(command),
            Statement::Timing(timing) => Request::Timing(timing),
        });
    }

    /// A button that does what an action's key does.
    fn action_button(&mut self, ui: &mut Ui, status: Status<'_>, label: &str, action: Action, selected: bool) {
        let hint = format!("{} ({})", action.setting().help, status.play.keymap().label(action));
        let works = action.works_paused() || !status.play.is_paused();
        if ui.add_enabled(works, egui::Button::new(label).selected(selected)).on_hover_text(hint).clicked() {
            self.command(Command::Action(action));
        }
    }
}

#[derive(Default)]
pub struct Interface {
    pub panel_open: bool,
    pub console_open: bool,
    pub card_open: bool,
    console_was_open: bool,
    /// What the panel and the console left of the window.
    world: Option<egui::Rect>,
    panel: Panel,
    console: Console,
    picker: Option<Picker>,
    notices: Notices,
}

impl Interface {
    pub fn style(context: &egui::Context) {
        context.set_theme(egui::Theme::Dark);
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.global_style_mut(|style| {
            let visuals = &mut style.visuals;
            visuals.panel_fill = Color32::from_rgb(24, 26, 31);
            visuals.window_fill = visuals.panel_fill;
            visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(220);
            visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
            visuals.weak_text_color = Some(Color32::from_gray(150));
            visuals.selection.bg_fill = Color32::from_rgb(128, 84, 12);
            visuals.selection.stroke.color = Color32::WHITE;
            visuals.slider_trailing_fill = true;
            style.text_styles.insert(egui::TextStyle::Small, egui::FontId::proportional(11.5));
            style.spacing.button_padding = vec2(6.0, 2.0);
            style.interaction.selectable_labels = false;
            // Animation would only make a slow adapter feel slower.
            style.animation_time = 0.0;
        });
    }

    pub fn needs_pointer(&self) -> bool {
        self.panel_open || self.console_open || self.picker.is_some()
    }

    /// Whether a pointer at `at` is over the interface. egui's own answer is for where it was a frame ago.
    pub fn covers(&self, context: &egui::Context, at: egui::Pos2) -> bool {
        let floats_there = context.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        floats_there || self.picker.is_some() || !self.world.is_some_and(|world| world.contains(at))
    }

    /// Whether a text field is about to take the focus, in a frame that has yet to be drawn.
    pub fn awaits_typing(&self) -> bool {
        self.console_open && !self.console_was_open
    }

    pub fn is_picking(&self) -> bool {
        self.picker.is_some()
    }

    /// Whether the next key or button is for a binding.
    pub fn is_listening(&self) -> bool {
        self.panel.listening.is_some()
    }

    pub fn stop_listening(&mut self) -> Option<Action> {
        self.panel.listening.take()
    }

    /// Gives up on a binding, or closes the picker or the console. Returns whether there was one.
    pub fn dismiss(&mut self) -> bool {
        self.stop_listening().is_some() || self.picker.take().is_some() || std::mem::take(&mut self.console_open)
    }

    /// Puts a line in the console.
    pub fn print(&mut self, text: &str) {
        self.console.print(text, Tone::Plain);
    }

    /// Shows a notice for a while, and keeps it in the console.
    pub fn notify(&mut self, text: &str, tone: Tone) {
        self.console.print(text, tone);
        self.notices.add(text, tone);
    }

    /// `status` is `None` until the first level is in. `loading` is a level's name and how much of it is done.
    pub fn show(&mut self, ui: &mut Ui, status: Option<Status<'_>>, loading: Option<(&str, f32)>) -> Vec<Request> {
        let mut asks = Asks::default();
        if let Some(status) = status {
            self.show_over_play(ui, status, &mut asks);
        } else {
            ui.painter().rect_filled(ui.ctx().content_rect(), 0, ui.visuals().panel_fill);
        }
        if let Some((name, done)) = loading {
            floating(ui, "loading", Align2::CENTER_CENTER, |ui| {
                ui.label(format!("Loading {name}"));
                ui.add(egui::ProgressBar::new(done).desired_width(320.0).fill(ACCENT).desired_height(8.0));
            });
        }
        if let Some(problem) = &asks.problem {
            self.notify(problem, Tone::Error);
        }
        self.notices.show(ui);
        asks.requests
    }

    fn show_over_play(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        if self.panel_open {
            self.panel.show(ui, status, asks);
        } else {
            self.stop_listening();
        }
        if self.console_open {
            self.console.show(ui, !self.console_was_open, asks);
        }
        self.console_was_open = self.console_open;
        self.world = Some(ui.available_rect_before_wrap());
        if let Some(overlay) = status.touch {
            overlay.show(ui);
        }
        if status.is_recording {
            floating(ui, "recording", Align2::LEFT_TOP, |ui| drop(ui.colored_label(Tone::Error.color(), "Recording")));
        }
        if self.card_open && status.frame.shows_hud {
            // Beside the panel it would cover the body.
            card::show(ui, status, if self.panel_open { Align2::RIGHT_BOTTOM } else { Align2::LEFT_BOTTOM }, asks);
        }
        if status.play.is_paused() && self.picker.is_none() {
            pause_menu(ui, status, self.panel_open, asks);
        }
        if let Some(purpose) = asks.picker {
            self.picker = Some(Picker::new(purpose, &status.play.level().source));
        }
        self.picker.take_if(|picker| picker.show(ui, asks));
    }
}

/// A small box over the part of the window that the panel and the console leave.
fn floating(ui: &Ui, id: &str, anchor: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::unique(id))
        .anchor(anchor, anchor.to_sign() * -16.0)
        .constrain_to(ui.available_rect_before_wrap());
    let fill = ui.visuals().panel_fill.gamma_multiply(0.92);
    area.show(ui.ctx(), |ui| egui::Frame::new().fill(fill).corner_radius(8).inner_margin(12).show(ui, contents));
}

fn pause_menu(ui: &Ui, status: Status<'_>, panel_open: bool, asks: &mut Asks) {
    // Whoever pauses to tune wants to see the body.
    floating(ui, "pause", if panel_open { Align2::RIGHT_TOP } else { Align2::CENTER_CENTER }, |ui| {
        ui.set_width(200.0);
        ui.spacing_mut().button_padding.y = 6.0;
        ui.vertical_centered_justified(|ui| {
            ui.heading("Paused");
            ui.add_space(6.0);
            asks.action_button(ui, status, "Resume", Action::Pause, false);
            if ui.button("Open a level…").clicked() {
                asks.picker = Some(Purpose::OpenLevel);
            }
            asks.action_button(ui, status, "Panel", Action::Panel, panel_open);
            asks.action_button(ui, status, "Controls", Action::Help, false);
            if ui.button("Quit").clicked() {
                asks.command(HostCommand::Quit);
            }
        });
    });
}

//! All that can be clicked: the panel, the console, the dialogs, the pause menu and the card of controls.
//!
//! The *panel* is the menu bar, the toolbar, the inspector, the timeline and the status bar, which open together round
//! the *view*. None of them changes anything itself: they read a [`Status`], and return [`Request`]s.

mod audit_overlay;
mod audit_tab;
mod capture_tab;
mod card;
mod console;
mod controls_tab;
mod feel_tab;
mod icons;
mod inspector;
mod labels;
mod level_tab;
mod menu_bar;
mod notices;
mod pause_menu;
mod picker;
mod presets;
mod request;
mod setting_row;
mod settings_tab;
mod status_bar;
#[cfg(test)]
mod tests;
mod timeline;
mod toolbar;
mod touch_overlay;
mod view;
mod widgets;
mod zone_gizmo;
mod zones_tab;
mod zoom_tab;

pub use audit_tab::{AuditOptions, AuditStatus};
use boomcam_play::input::Action;
pub use card::Card;
use console::Console;
use egui::emath::GuiRounding;
use egui::{Align2, Ui};
use inspector::Inspector;
pub use menu_bar::SHORTCUTS;
use notices::Notices;
pub use notices::Tone;
use picker::Picker;
use presets::SaveDialog;
use request::{Asks, Dialog};
pub use request::{Request, Status, ViewPicture};
use timeline::Timeline;
pub use touch_overlay::TouchOverlay;
use view::View;
use widgets::{ACCENT, floating};
pub use widgets::{PANEL_COLOR, style};

use crate::editor::Edit;

#[derive(Default)]
pub struct Interface {
    pub panel_open: bool,
    pub console_open: bool,
    pub card: Card,
    console_was_open: bool,
    /// What the panel and the console left of the window, in points. The same in pixels is `None` if that is all of it.
    view_rect: Option<egui::Rect>,
    view_pixels: Option<egui::Rect>,
    is_dragging: bool,
    inspector: Inspector,
    timeline: Timeline,
    view: View,
    console: Console,
    picker: Option<Picker>,
    save_dialog: Option<SaveDialog>,
    notices: Notices,
}

impl Interface {
    pub fn needs_pointer(&self) -> bool {
        self.panel_open || self.console_open || self.has_dialog()
    }

    /// The view's size in pixels, or `None` while it is the whole window.
    pub fn view_size(&self) -> Option<[u32; 2]> {
        self.view_place().map(|place| [place.width() as u32, place.height() as u32])
    }

    /// The same with its position.
    pub fn view_place(&self) -> Option<egui::Rect> {
        self.view_pixels.filter(|_| self.panel_open || self.console_open)
    }

    /// Whether a pointer at `at` is over the interface. egui's own answer is for where it was a frame ago.
    pub fn covers(&self, context: &egui::Context, at: egui::Pos2) -> bool {
        let floats_there = context.layer_id_at(at).is_some_and(|layer| layer.order != egui::Order::Background);
        floats_there || self.has_dialog() || !self.view_rect.is_some_and(|view| view.contains(at))
    }

    /// Whether a text field is about to take the focus, in a frame that has yet to be drawn.
    pub fn awaits_typing(&self) -> bool {
        self.console_open && !self.console_was_open
    }

    pub fn has_dialog(&self) -> bool {
        self.picker.is_some() || self.save_dialog.is_some()
    }

    /// Whether the next key or button is for a binding.
    pub fn is_listening(&self) -> bool {
        self.inspector.listening.is_some()
    }

    pub fn stop_listening(&mut self) -> Option<Action> {
        self.inspector.listening.take()
    }

    pub fn replay_speed(&self) -> f64 {
        self.timeline.speed
    }

    pub fn open_timeline(&mut self) {
        self.panel_open = true;
        self.timeline.is_open = true;
    }

    /// Closes the menu, dialog or tool that is uppermost, or else the console. Returns whether there was one.
    pub fn dismiss(&mut self, context: &egui::Context) -> bool {
        let has_menu = egui::Popup::is_any_open(context);
        egui::Popup::close_all(context);
        has_menu
            || self.stop_listening().is_some()
            || self.picker.take().is_some()
            || self.save_dialog.take().is_some()
            || std::mem::take(&mut self.console_open)
            || self.panel_open
                && (std::mem::take(&mut self.inspector.zones.is_drawing) || self.view.picked.take().is_some())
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

    /// Shows a notice that may come too often to be worth keeping.
    pub fn hint(&mut self, text: &str) {
        self.notices.add(text, Tone::Plain);
    }

    /// `status` is `None` until the first level is in. `loading` is a level's name and how much of it is done.
    pub fn show(&mut self, ui: &mut Ui, status: Option<Status<'_>>, loading: Option<(&str, f32)>) -> Vec<Request> {
        let mut asks = Asks::default();
        let is_dragging = ui.input(|input| input.pointer.primary_down());
        let was_dragging = std::mem::replace(&mut self.is_dragging, is_dragging);
        if is_dragging && !was_dragging {
            asks.edit(Edit::BeginDrag);
        }
        if let Some(status) = status {
            self.show_round_view(ui, status, &mut asks);
            self.show_over_view(ui, status, &mut asks);
        } else {
            ui.painter().rect_filled(ui.ctx().content_rect(), 0, ui.visuals().panel_fill);
        }
        if was_dragging && !is_dragging {
            asks.edit(Edit::EndDrag);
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

    fn show_round_view(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        if status.picture == ViewPicture::InPlace {
            ui.visuals_mut().panel_fill = egui::Color32::TRANSPARENT;
        }
        if self.panel_open {
            menu_bar::show(ui, status, &mut self.timeline.is_open, asks);
            toolbar::show(ui, status, asks);
            status_bar::show(ui, status, asks);
            self.inspector.show(ui, status, asks);
        } else {
            self.stop_listening();
        }
        if self.console_open {
            self.console.show(ui, status.play.settings(), !self.console_was_open, asks);
        } else if self.panel_open && self.timeline.is_open {
            self.timeline.show(ui, status, asks);
        }
        self.console_was_open = self.console_open;
    }

    fn show_over_view(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        let pixels_per_point = ui.pixels_per_point();
        let rect = ui.available_rect_before_wrap().round_to_pixels(pixels_per_point);
        let size = (rect.size() * pixels_per_point).round().max(egui::Vec2::splat(1.0));
        let pixels = egui::Rect::from_min_size((rect.min * pixels_per_point).round(), size);
        self.view_rect = Some(rect);
        self.view_pixels = (self.panel_open || self.console_open).then_some(pixels);
        self.view.show(ui, rect, status, self.panel_open.then_some(&mut self.inspector), asks);

        if let Some(overlay) = status.touch {
            overlay.show(ui);
        }
        if status.awaits_click {
            // At the top, a notice would cover it.
            floating(ui, "click", Align2::CENTER_CENTER, |ui| drop(ui.label("Click to play")));
        }
        if status.is_recording {
            floating(ui, "recording", Align2::LEFT_TOP, |ui| drop(ui.colored_label(Tone::Error.color(), "Recording")));
        }
        // Whoever has opened the panel has found the card's last line, and has the menus now.
        if self.card == Card::Full || self.card == Card::Short && status.frame.shows_hud && !self.panel_open {
            self.card.show(ui, status, asks);
        }
        if status.play.is_paused() && !self.has_dialog() {
            pause_menu::show(ui, status, self.panel_open, asks);
        }
        match asks.dialog {
            Some(Dialog::Picker(purpose)) => self.picker = Some(Picker::new(purpose, &status.play.level().source)),
            Some(Dialog::SavePreset) => self.save_dialog = Some(SaveDialog::default()),
            None => {}
        }
        self.picker.take_if(|picker| picker.show(ui, status.recent, asks));
        self.save_dialog.take_if(|dialog| dialog.show(ui, status, asks));
    }
}

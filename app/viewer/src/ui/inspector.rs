//! The pages at the side of the view, and the strip of help under them.

use boomcam_play::Settings;
use boomcam_play::input::Action;
use boomcam_play::settings::Setting;
use egui::{RichText, Ui};

use super::audit_tab::AuditTab;
use super::request::{Asks, Status};
use super::settings_tab::SettingsTab;
use super::widgets::{Segment, WELL, note, segmented};
use super::zones_tab::ZonesTab;
use super::zoom_tab::ZoomTab;
use super::{Tone, capture_tab, controls_tab, feel_tab, labels, level_tab};

const HELP_HEIGHT: f32 = 88.0;
/// In a lower inspector the help strip would leave no room for the page.
const LEAST_HEIGHT_WITH_HELP: f32 = 260.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Tab {
    #[default]
    Feel,
    Zoom,
    All,
    Level,
    Zones,
    Audit,
    Capture,
    Keys,
}

const TABS: [(Tab, &str, &str); 8] = [
    (Tab::Feel, "Feel", "Presets, and the settings that matter most in this mode."),
    (Tab::Zoom, "Zoom", "The zoom's steps, and the field of view at each."),
    (Tab::All, "All", "Every setting, with a search."),
    (Tab::Level, "Level", "The level's units, spawn, animations and places."),
    (Tab::Zones, "Zones", "Boxes in which the camera behaves differently."),
    (Tab::Audit, "Audit", "Finds the places where the camera does worst."),
    (Tab::Capture, "Capture", "Photographs, recordings and fly-throughs."),
    (Tab::Keys, "Keys", "What each key and button does."),
];

#[derive(Default)]
pub(super) struct Inspector {
    pub tab: Tab,
    pub zones: ZonesTab,
    pub audit: AuditTab,
    /// The action that the next key or button will be given to.
    pub listening: Option<Action>,
    settings: SettingsTab,
    zoom: ZoomTab,
    /// The setting that the pointer was last over.
    explained: Option<&'static Setting>,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        let widest = (0.6 * ui.available_width()).max(340.0);
        egui::Panel::right("inspector").default_size(410.0).size_range(340.0..=widest).show(ui, |ui| {
            ui.add_space(4.0);
            let segments = TABS.map(|(value, label, hint)| Segment { value, label, hint: hint.into() });
            if let Some(tab) = segmented(ui, &segments, self.tab, ui.available_width()) {
                self.tab = tab;
                self.explained = None;
                self.listening = None;
                self.zones.is_drawing = false;
            }
            ui.add_space(4.0);
            let has_settings = !matches!(self.tab, Tab::Audit | Tab::Keys);
            if has_settings && ui.available_height() > LEAST_HEIGHT_WITH_HELP {
                self.help_strip(ui, status.play.settings());
            }
            self.page(ui, status, asks);
            self.explained = asks.hovered.or(self.explained);
        });
    }

    fn page(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        // That page keeps its search above its own list.
        if self.tab == Tab::All {
            return self.settings.show(ui, status.play.settings(), asks);
        }
        egui::ScrollArea::vertical().id_salt(self.tab as u8).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::Feel | Tab::All => feel_tab::show(ui, status, asks),
            Tab::Zoom => self.zoom.show(ui, status, asks),
            Tab::Level => level_tab::show(ui, status, asks),
            Tab::Zones => self.zones.show(ui, status, asks),
            Tab::Audit => self.audit.show(ui, status, asks),
            Tab::Capture => capture_tab::show(ui, status, asks),
            Tab::Keys => controls_tab::show(ui, status.play.keymap(), &mut self.listening, asks),
        });
    }

    fn help_strip(&self, ui: &mut Ui, settings: &Settings) {
        let margin = egui::Margin { top: 4, bottom: 4, ..egui::Margin::ZERO };
        let frame = egui::Frame::new().fill(WELL).corner_radius(4).inner_margin(6).outer_margin(margin);
        let strip = egui::Panel::bottom("help").exact_size(HELP_HEIGHT).frame(frame).show_separator_line(false);
        strip.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let Some(setting) = self.explained else {
                return note(ui, "Point at a setting to read what it does. Drag its number, or click it to type one.");
            };
            egui::ScrollArea::vertical().id_salt(setting.index).min_scrolled_height(0.0).auto_shrink(false).show(
                ui,
                |ui| {
                    ui.horizontal(|ui| {
                        ui.strong(labels::name(setting));
                        let key = RichText::new(setting.key.trim_start_matches("client.camera.")).small().weak();
                        ui.add(egui::Label::new(key).truncate().selectable(true)).on_hover_text(setting.summary());
                    });
                    if !settings.reads(setting) {
                        ui.label(
                            RichText::new("Only the other wall rule reads it.").small().color(Tone::Warning.color()),
                        );
                    }
                    ui.label(RichText::new(setting.help.replace('`', "")).small());
                },
            );
        });
    }
}

//! Picks a file inside the window. A native dialog would need a desktop portal, which not every Linux has.

use std::path::{Path, PathBuf};

use boomcam_play::MapSource;
use boomcam_play::script::HostCommand;
use egui::Ui;

use super::Tone;
use super::request::{Asks, Request};
use super::widgets::ACCENT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    OpenLevel,
    OpenAvatar,
    OpenScript,
    LoadSettings,
    SaveSettings,
    OpenAudit,
    SaveAudit,
}

impl Purpose {
    /// The heading, and the extensions that are listed.
    fn describe(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::OpenLevel => ("Open a level", &["glb", "gltf", "obj", "bsp", "pk3"]),
            Self::OpenAvatar => ("Wear an avatar", &["glb", "gltf", "vrm"]),
            Self::OpenScript => ("Open a script in the timeline", &["txt"]),
            Self::LoadSettings => ("Load settings", &["toml"]),
            Self::SaveSettings => ("Save settings as", &["toml"]),
            Self::OpenAudit => ("Open an audit's report.json", &["json"]),
            Self::SaveAudit => ("Save the report in a folder", &[]),
        }
    }
}

pub(super) struct Picker {
    purpose: Purpose,
    folder: PathBuf,
    /// Whether each is a file, and its name: folders sort first.
    entries: Result<Vec<(bool, String)>, String>,
    /// A name in the folder, or a whole path.
    name: String,
    focused: bool,
}

impl Picker {
    /// It starts beside the present level.
    pub fn new(purpose: Purpose, level: &MapSource) -> Self {
        let mut picker =
            Self { purpose, folder: PathBuf::new(), entries: Ok(Vec::new()), name: String::new(), focused: false };
        picker.browse(level.path.parent().filter(|folder| folder.is_dir()).unwrap_or(Path::new(".")));
        if purpose == Purpose::SaveAudit {
            picker.name = format!("{}-audit", level.stem());
        }
        picker
    }

    /// Returns whether it has finished.
    pub fn show(&mut self, ui: &Ui, recent: &[PathBuf], asks: &mut Asks) -> bool {
        let recent = if self.purpose == Purpose::OpenLevel { recent } else { &[] };
        let height = (ui.ctx().content_rect().height() - 230.0 - 21.0 * recent.len() as f32).clamp(60.0, 300.0);
        let dialog = egui::Modal::new(egui::Id::unique("picker")).show(ui.ctx(), |ui| {
            ui.set_width(460.0);
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.heading(self.purpose.describe().0);
            if let Some(level) = list_recent(ui, recent) {
                asks.command(HostCommand::Map(level));
                return true;
            }
            self.places(ui);
            ui.separator();
            let list = egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).auto_shrink(false);
            let double_clicked = list.show(ui, |ui| self.list(ui)).inner;
            ui.separator();
            let field = ui.add(
                egui::TextEdit::singleline(&mut self.name)
                    .hint_text("A name, or a whole path")
                    .desired_width(f32::INFINITY),
            );
            if !std::mem::replace(&mut self.focused, true) {
                field.request_focus();
            }
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
            // Replacing a file takes a click on the button that says so.
            let replaces = self.purpose == Purpose::SaveSettings && self.path().is_file();
            let verb = match self.purpose {
                _ if replaces => "Replace its settings",
                Purpose::SaveSettings | Purpose::SaveAudit => "Save",
                _ => "Open",
            };
            let (confirmed, cancelled) =
                ui.horizontal(|ui| (ui.button(verb).clicked(), ui.button("Cancel").clicked())).inner;
            cancelled || (confirmed || (entered || double_clicked) && !replaces) && self.confirm(asks)
        });
        dialog.inner
    }

    fn places(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for (label, folder) in [("Up", self.folder.parent().map(Path::to_owned)), ("Home", std::env::home_dir())] {
                if let Some(folder) = folder.filter(|_| ui.button(label).clicked()) {
                    self.browse(&folder);
                }
            }
            ui.add(egui::Label::new(self.folder.display().to_string()).truncate());
        });
    }

    /// Returns whether a file was double-clicked.
    fn list(&mut self, ui: &mut Ui) -> bool {
        let mut chosen = false;
        let entries = self.entries.clone().unwrap_or_else(|problem| {
            ui.colored_label(Tone::Error.color(), problem);
            Vec::new()
        });
        for (is_file, name) in entries {
            let row = ui.selectable_label(
                is_file && name == self.name,
                if is_file { name.clone() } else { format!("{name}/") },
            );
            if row.clicked() && is_file {
                (self.name, chosen) = (name, row.double_clicked());
            } else if row.clicked() {
                self.browse(&self.folder.join(name));
            }
        }
        chosen
    }

    fn path(&self) -> PathBuf {
        let typed = Path::new(self.name.trim().trim_matches('"'));
        let path = typed
            .strip_prefix("~")
            .ok()
            .zip(std::env::home_dir())
            .map_or_else(|| self.folder.join(typed), |(rest, home)| home.join(rest));
        let needs_extension = self.purpose == Purpose::SaveSettings && path.extension().is_none() && !path.is_dir();
        if needs_extension { path.with_extension("toml") } else { path }
    }

    /// Returns whether a file was asked for. A folder is entered instead, unless one is wanted.
    fn confirm(&mut self, asks: &mut Asks) -> bool {
        let path = self.path();
        if path.is_dir() && self.purpose != Purpose::SaveAudit {
            self.browse(&path);
            (self.name, self.focused) = (String::new(), false);
            return false;
        }
        asks.requests.push(match self.purpose {
            Purpose::OpenLevel => Request::Host(HostCommand::Map(MapSource::new(path))),
            Purpose::OpenAvatar => Request::Host(HostCommand::Avatar(path)),
            Purpose::OpenScript => Request::OpenScript(path),
            Purpose::LoadSettings => Request::LoadSettings(path),
            Purpose::SaveSettings => Request::SaveSettingsAs(path),
            Purpose::OpenAudit => Request::OpenAudit(path),
            Purpose::SaveAudit => Request::SaveAudit(path),
        });
        true
    }

    fn browse(&mut self, folder: &Path) {
        self.folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
        let extensions = self.purpose.describe().1;
        let is_wanted = |path: &PathBuf| {
            path.is_dir()
                || path.extension().is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
        };
        let entry = |path: PathBuf| {
            Some((!path.is_dir(), path.file_name()?.to_str()?.to_owned())).filter(|(_, name)| !name.starts_with('.'))
        };
        self.entries = std::fs::read_dir(&self.folder).map_err(|error| error.to_string()).map(|listing| {
            let mut entries: Vec<(bool, String)> =
                listing.flatten().map(|found| found.path()).filter(is_wanted).filter_map(entry).collect();
            entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
            entries
        });
    }
}

/// Returns the level that was clicked.
fn list_recent(ui: &mut Ui, recent: &[PathBuf]) -> Option<MapSource> {
    if recent.is_empty() {
        return None;
    }
    ui.colored_label(ACCENT, "Recent");
    let mut clicked = None;
    for level in recent.iter().map(MapSource::new) {
        ui.horizontal(|ui| {
            let is_clicked = ui.selectable_label(false, level.short_name()).clicked();
            let folder = level.path.parent().unwrap_or(Path::new("")).display().to_string();
            ui.add(egui::Label::new(egui::RichText::new(folder).small().weak()).truncate());
            clicked = is_clicked.then_some(level).or(clicked.take());
        });
    }
    ui.separator();
    clicked
}

//! What the interface is shown, and what it asks for in return.

use std::path::PathBuf;

use boomcam_play::input::Action;
use boomcam_play::script::{Command, HostCommand, Statement, Timing};
use boomcam_play::settings::{self, Change, Setting};
use boomcam_play::{Frame, MapNotes, Play};
use boomcam_renderer::FrameStats;
use boomcam_scene::DrawList;
use egui::Ui;
use glam::DVec2;

use super::picker::Purpose;
use super::{AuditOptions, AuditStatus, TouchOverlay, labels};
use crate::editor::{Edit, Editor};
use crate::timings::Series;

#[derive(Debug, PartialEq)]
pub enum Request {
    Edit(Edit),
    Command(Command),
    Host(HostCommand),
    Timing(Timing),
    LoadSettings(PathBuf),
    SaveSettingsAs(PathBuf),
    OpenScript(PathBuf),
    /// Turns the outside view by a yaw and a pitch.
    OrbitOutside(DVec2),
    FlyThrough,
    ExportFlyThrough,
    ExportRecording,
    Audit(AuditOptions),
    CancelAudit,
    SaveAudit(PathBuf),
    OpenAudit(PathBuf),
    /// Loops the worst moment of the audit's place of this rank.
    ShowPlace(usize),
}

/// Where the view's picture is when the interface is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum ViewPicture {
    /// It fills the window.
    Beneath,
    /// It is in its place, and the rest of the window has the panel's colour.
    InPlace,
    /// The interface must paint it.
    Texture(egui::TextureId),
}

/// What there is to show.
#[derive(Clone, Copy)]
pub struct Status<'a> {
    pub play: &'a Play,
    pub frame: &'a Frame,
    /// What the view shows of that frame.
    pub list: &'a DrawList,
    pub picture: ViewPicture,
    pub editor: &'a Editor,
    pub recent: &'a [PathBuf],
    pub has_script: bool,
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
    /// The mouse cannot turn the view until the player clicks in the window.
    pub awaits_click: bool,
    pub takes_dropped_files: bool,
}

impl Status<'_> {
    /// The name of the action's first key.
    pub(super) fn key(&self, action: Action) -> &'static str {
        self.play.keymap().label(action)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Picker(Purpose),
    SavePreset,
}

/// What the parts ask for while they are drawn.
#[derive(Default)]
pub(super) struct Asks {
    pub requests: Vec<Request>,
    pub dialog: Option<Dialog>,
    pub problem: Option<String>,
    /// The setting under the pointer, for the help strip.
    pub hovered: Option<&'static Setting>,
}

impl Asks {
    /// A command that changes settings becomes an edit, so that it can be undone.
    pub fn command(&mut self, command: impl Into<Statement>) {
        self.requests.push(match command.into() {
            Statement::Play(Command::Set(change)) => {
                Request::Edit(Edit::Settings { label: labels::full_name(change.setting()), changes: vec![change] })
            }
            Statement::Play(Command::Preset(preset)) => Request::Edit(Edit::Preset(preset)),
            Statement::Play(command) => Request::Command(command),
            Statement::Host(command) => Request::Host(command),
            Statement::Timing(timing) => Request::Timing(timing),
        });
    }

    pub fn edit(&mut self, edit: Edit) {
        self.requests.push(Request::Edit(edit));
    }

    pub fn set(&mut self, setting: &Setting, value: impl ToString) {
        match Change::parse(&setting.key, &value.to_string()) {
            Ok(change) => self.command(Command::Set(change)),
            Err(error) => self.problem = Some(error.to_string()),
        }
    }

    pub fn pick(&mut self, purpose: Purpose) {
        self.dialog = Some(Dialog::Picker(purpose));
    }

    /// A button that does what an action's key does.
    pub fn action_button(&mut self, ui: &mut Ui, status: Status<'_>, button: egui::Button<'_>, action: Action) {
        let hint = format!("{} ({})", action.setting().help, status.key(action));
        let works = action.works_paused() || !status.play.is_paused();
        if ui.add_enabled(works, button).on_hover_text(hint).on_disabled_hover_text("Play is paused.").clicked() {
            self.command(Command::Action(action));
        }
    }
}

/// A setting that the interface itself names, by its key as a script would write it.
pub(super) fn setting(key: &str) -> &'static Setting {
    settings::find(&settings::whole_key(key)).expect("the interface names only settings that exist")
}

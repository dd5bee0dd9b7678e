//! The first page: presets, the two sets to compare, and the dozen settings that matter most in the present mode.

use boomcam_camera::Mode;
use boomcam_play::input::Action;
use boomcam_play::script::Command;
use egui::Ui;

use super::request::{Asks, Dialog, Status};
use super::widgets::{Segment, heading, note, row, segmented};
use super::{presets, setting_row};
use crate::editor::{Edit, Side};

type Section = (&'static str, &'static [&'static str]);

const SENSITIVITY: &str = "client.input.mouse.degreesPerCount";

pub(super) fn sections(mode: Mode) -> [Section; 3] {
    match mode {
        Mode::Rig => [
            ("Placement", &["rig.distance", "rig.targetHeight", "rig.shoulder", "fov"]),
            (
                "Lag",
                &[
                    "rig.positionHalfLife",
                    "rig.rotationHalfLife",
                    "rig.framing.lookAheadSeconds",
                    "rig.framing.deadZoneX",
                ],
            ),
            ("Steering and walls", &["rig.mode", SENSITIVITY, "rig.clearanceRadius", "rig.detours.enabled"]),
        ],
        Mode::Shoulder => [
            ("Placement", &["overShoulder.radius", "overShoulder.up", "overShoulder.right", "fov"]),
            (
                "Lag and looking",
                &["rig.positionHalfLife", "overShoulder.rotationHalfLife", SENSITIVITY, "overShoulder.coupled"],
            ),
            ("Down the sights", &["aiming.distance", "aiming.fov", "aiming.seconds", "aiming.lookScale"]),
        ],
        Mode::Photo => [
            ("Placement", &["fixedFov", "rig.targetHeight", "rig.minimumPitch", "rig.maximumPitch"]),
            (
                "Light",
                &[
                    "client.render.exposure",
                    "client.render.haze",
                    "client.render.sun.azimuth",
                    "client.render.sun.elevation",
                ],
            ),
            ("Handling", &["rig.rotationHalfLife", SENSITIVITY, "rig.obstacles", "rig.clearanceRadius"]),
        ],
        Mode::Free => [
            ("Flying", &["free.speed", "free.speedGrowth", "free.alongView", "free.throughGround", "free.clearance"]),
            ("Lag and looking", &["free.moveSmoothing", "free.lookSmoothing", SENSITIVITY]),
            ("Picture", &["fov", "client.render.exposure", "client.render.haze", "client.render.sun.elevation"]),
        ],
        _ => [
            ("View", &["fov", "speedFov.degrees", SENSITIVITY, "pitch.upLimitDegrees", "zoom.easeRate"]),
            ("Walls", &["collision.policy", "collision.radius", "collision.lookAheadSeconds", "collision.returnRate"]),
            ("Body", &["thirdPerson.facing", "thirdPerson.facingTurnRate", "cutaway.size"]),
        ],
    }
}

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    preset_row(ui, status, asks);
    comparison_row(ui, status, asks);
    let mode = status.play.camera().mode();
    for (title, keys) in sections(mode) {
        heading(ui, title);
        setting_row::show_keys(ui, keys, status.play.settings(), asks);
    }
    if mode == Mode::Player {
        heading(ui, "Lag");
        note(
            ui,
            "The Player camera moves with the head, and has no lag. For a camera that trails the body, use the rig.",
        );
        if ui.button("Switch to the rig").clicked() {
            asks.command(Command::Mode(Mode::Rig));
        }
    }
    ui.add_space(6.0);
    note(ui, "Every other setting is on the All page.");
}

fn preset_row(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    row(ui, "Preset", |ui, label| {
        let name = status.editor.feels.name_of(status.play.settings());
        let width = ui.available_width() - 62.0;
        let menu = egui::ComboBox::from_id_salt("preset").width(width).height(500.0).truncate().selected_text(name);
        ui.scope(|ui| {
            ui.set_max_width(width);
            menu.show_ui(ui, |ui| presets::list_feels(ui, status, asks)).response.labelled_by(label);
        });
        let save = ui.add_sized(ui.available_size(), egui::Button::new("Save…"));
        if save.on_hover_text("Saves the camera's settings as a preset of your own.").clicked() {
            asks.dialog = Some(Dialog::SavePreset);
        }
    });
    ui.add_space(3.0);
}

fn comparison_row(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let feels = &status.editor.feels;
    let side = feels.comparison.side;
    let other = side.other().name();
    let key = status.key(Action::Compare);
    row(ui, format!("Compare two sets ({key})"), |ui, _| {
        let segments = [Side::A, Side::B].map(|value| Segment {
            value,
            label: value.name(),
            hint: "A and B are two sets of camera settings. Your changes go to the one that is lit.".into(),
        });
        if segmented(ui, &segments, side, ui.available_width() - 86.0).is_some() {
            asks.edit(Edit::Flip);
        }
        if ui.add_sized(ui.available_size(), egui::Button::new(format!("Copy to {other}"))).clicked() {
            asks.edit(Edit::CopyToOtherSet);
        }
    });
    ui.add_space(3.0);
    note(
        ui,
        format!(
            "You are tuning {}. {key} flips to {other}, which is {}.",
            side.name(),
            feels.name_of(&feels.comparison.other)
        ),
    );
}

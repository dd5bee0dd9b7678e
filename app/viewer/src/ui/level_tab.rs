//! The present level: what is in it, how it is read, places to go, and the body that walks it.

use std::collections::BTreeMap;

use boomcam_play::script::{Command, HostCommand};
use boomcam_play::{Body, MapNotes, MapSource};
use boomcam_scene::{MovingNode, Place};
use egui::{Button, RichText, Ui};
use glam::DVec2;

use super::picker::Purpose;
use super::request::{Asks, Status};
use super::widgets::{Segment, button_grid, cells, fact, heading, row, segmented};
use super::{Tone, setting_row};
use crate::editor::Edit;

const UNITS: [(&str, f64); 4] = [("m", 1.0), ("cm", 0.01), ("inch", 0.0254), ("foot", 0.3048)];

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let level = status.play.level();
    let size = level.world.bounds().size();
    heading(ui, &level.source.short_name());
    fact(ui, "Triangles", level.scene.drawn_triangles().to_string());
    fact(ui, "Size", format!("{:.1} x {:.1} x {:.1} m", size.x, size.y, size.z));
    if level.source.builtin_name().is_none() {
        units(ui, status, asks);
    }
    for warning in &level.scene.warnings {
        ui.label(RichText::new(warning).small().color(Tone::Warning.color()));
    }
    cells(ui, |[open, here, own]| {
        if open.button("Open a level…").clicked() {
            asks.pick(Purpose::OpenLevel);
        }
        let mut set_spawn = |spawn: Option<[f64; 4]>| {
            asks.edit(Edit::Notes {
                label: "the change of spawn".into(),
                notes: MapNotes { spawn, ..status.notes.clone() },
            });
        };
        let here = here.add_enabled(status.frame.grounded, Button::new("Spawn here"));
        if here
            .on_hover_text("The level starts where you stand, from now on.")
            .on_disabled_hover_text("Stand on a floor first.")
            .clicked()
        {
            set_spawn(Some(status.frame.feet.extend(status.frame.view.yaw).into()));
        }
        if own.add_enabled(status.notes.spawn.is_some(), Button::new("Use its own spawn")).clicked() {
            set_spawn(None);
        }
    });
    places(ui, status, asks);
    if !level.scene.targets.is_empty() {
        heading(ui, "Lock on to");
        let names: Vec<&str> = level.scene.targets.iter().map(|target| target.name.as_str()).collect();
        if let Some(index) = button_grid(ui, &names) {
            asks.command(Command::LockMarked(Some(index)));
        }
    }
    animations(ui, status, asks);
    heading(ui, "Avatar");
    fact(ui, "Wearing", MapSource::new(&status.play.body().path).short_name());
    cells(ui, |[wear, built_in]| {
        if wear.button("Wear another…").clicked() {
            asks.pick(Purpose::OpenAvatar);
        }
        if built_in.button("Wear the built-in fox").clicked() {
            asks.command(HostCommand::Avatar(Body::BUILTIN.into()));
        }
    });
}

fn places(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let level = status.play.level();
    let landmarks = level.scene.landmarks.iter().map(|landmark| (landmark.name.as_str(), landmark.place));
    let (names, places): (Vec<&str>, Vec<Place>) = [("Spawn", level.spawn)].into_iter().chain(landmarks).unzip();
    heading(ui, "Teleport to");
    if let Some(Place { feet, yaw_degrees }) = button_grid(ui, &names).map(|index| places[index]) {
        asks.command(Command::Look(DVec2::new(yaw_degrees, -10.0)));
        asks.command(Command::Teleport(feet));
    }
}

/// Lists the clips that play, each with its length and the nodes that it moves.
fn animations(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let mut clips: BTreeMap<&str, Vec<&MovingNode>> = BTreeMap::new();
    for node in status.play.level().scene.nodes.iter().filter(|node| !node.tracks.is_empty()) {
        clips.entry(&node.clip).or_default().push(node);
    }
    if clips.is_empty() {
        return;
    }
    heading(ui, "Animations");
    setting_row::show_keys(ui, &["client.world.animations"], status.play.settings(), asks);
    for (clip, nodes) in clips {
        let names: Vec<&str> = nodes.iter().map(|node| node.name.as_str()).collect();
        fact(ui, clip, format!("{:.1} s, moves {}", nodes[0].loop_seconds, names.join(", ")));
    }
}

/// A compiled map has its game's own unit and up axis.
fn units(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let level = status.play.level();
    let old = level.source.options();
    let mut source = level.source.clone();
    source.scale = row(ui, "Scale", |ui, label| scale_field(ui, old.scale, label)).or(source.scale);
    if level.scene.step_height.is_none() {
        let units = UNITS.map(|(label, value)| Segment {
            value,
            label,
            hint: format!("One of the file's units is {value} m."),
        });
        source.scale =
            row(ui, "The file's unit", |ui, _| segmented(ui, &units, old.scale, ui.available_width())).or(source.scale);
        let axes = [("Y up", false, "As glTF has it."), ("Z up", true, "For a level that lies on its side.")];
        let axes = axes.map(|(label, value, hint)| Segment { value, label, hint: hint.into() });
        source.z_up = row(ui, "Up axis", |ui, _| segmented(ui, &axes, old.z_up, ui.available_width())).or(source.z_up);
    }
    if source.options() != old {
        asks.edit(Edit::Notes { label: "the change of units".into(), notes: status.notes.in_units_of(&source) });
    }
}

/// Every change reads the file again, so a number counts only once it is finished.
fn scale_field(ui: &mut Ui, old: f64, label: egui::Id) -> Option<f64> {
    let draft = egui::Id::unique("scale");
    let mut scale: f64 = ui.data(|data| data.get_temp(draft)).unwrap_or(old);
    let field = egui::DragValue::new(&mut scale).range(MapSource::SCALES).speed(old / 100.0).max_decimals(6);
    if ui.add_sized(ui.available_size(), field.update_while_editing(false)).labelled_by(label).dragged() {
        ui.data_mut(|data| data.insert_temp(draft, scale));
        return None;
    }
    ui.data_mut(|data| data.remove::<f64>(draft));
    (scale != old).then_some(scale)
}

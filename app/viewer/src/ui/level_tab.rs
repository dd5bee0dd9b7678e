//! The present level: what is in it, how it is read, places to go, and the body that walks it.

use std::collections::BTreeMap;

use boomcam_play::script::{Command, HostCommand};
use boomcam_play::settings::{Change, Value, find};
use boomcam_play::{Body, MapNotes, MapSource};
use boomcam_scene::{MovingNode, Place};
use egui::{RichText, Ui};
use glam::DVec2;

use super::picker::Purpose;
use super::{Asks, Request, Status, Tone};

/// A list that is longer than this starts folded.
const MOST_OPEN_ROWS: usize = 6;
const UNITS: [(&str, f64); 4] = [("m", 1.0), ("cm", 0.01), ("inch", 0.0254), ("foot", 0.3048)];

pub(super) fn show(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let level = status.play.level();
    let size = level.world.bounds().size();
    ui.heading(level.source.short_name());
    ui.weak(format!("{} triangles, {:.1} x {:.1} x {:.1} m", level.scene.drawn_triangles(), size.x, size.y, size.z));
    for warning in &level.scene.warnings {
        ui.label(RichText::new(warning).color(Tone::Warning.color()));
    }
    corrections(ui, status, asks);
    animations(ui, status, asks);
    camera_marks(ui, status, asks);
    ui.separator();
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("Avatar: {}", MapSource::new(&status.play.body().path).short_name()));
        if ui.button("Wear…").clicked() {
            asks.picker = Some(Purpose::OpenAvatar);
        }
        if ui.button("Built-in").clicked() {
            asks.command(HostCommand::Avatar(Body::BUILTIN.into()));
        }
    });
    ui.separator();
    ui.label("Teleport to");
    ui.horizontal_wrapped(|ui| {
        let landmarks = level.scene.landmarks.iter().map(|landmark| (landmark.name.as_str(), landmark.place));
        for (name, Place { feet, yaw_degrees }) in [("Spawn", level.spawn)].into_iter().chain(landmarks) {
            if ui.button(name).clicked() {
                asks.command(Command::Look(DVec2::new(yaw_degrees, -10.0)));
                asks.command(Command::Teleport(feet));
            }
        }
    });
    ui.separator();
    ui.label("Built-in levels");
    ui.horizontal(|ui| {
        for name in boomcam_builtin::LEVELS {
            if ui.button(name).clicked() {
                asks.command(HostCommand::Map(MapSource::new(format!("builtin:{name}"))));
            }
        }
    });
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
    ui.separator();
    switch(ui, "Play animations", "client.world.animations", status, asks);
    egui::CollapsingHeader::new(format!("Clips ({})", clips.len())).default_open(clips.len() <= MOST_OPEN_ROWS).show(
        ui,
        |ui| {
            for (clip, nodes) in clips {
                let names: Vec<&str> = nodes.iter().map(|node| node.name.as_str()).collect();
                let row = format!("{clip}: {:.1} s, moves {}", nodes[0].loop_seconds, names.join(", "));
                ui.add(egui::Label::new(row).truncate());
            }
        },
    );
}

/// Lists the zones with their keys, and the targets as buttons that lock on.
fn camera_marks(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let scene = &status.play.level().scene;
    if !scene.zones.is_empty() {
        ui.separator();
        switch(ui, "Use the level's zones", "client.world.zones", status, asks);
        egui::CollapsingHeader::new(format!("Zones ({})", scene.zones.len())).show(ui, |ui| {
            for zone in &scene.zones {
                ui.add(egui::Label::new(format!("{}: {}", zone.name, zone.keys.pairs().join(" "))).truncate());
            }
        });
    }
    if !scene.targets.is_empty() {
        egui::CollapsingHeader::new(format!("Targets ({})", scene.targets.len())).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, target) in scene.targets.iter().enumerate() {
                    if ui.button(&target.name).on_hover_text("Locks on").clicked() {
                        asks.command(Command::LockMarked(Some(index)));
                    }
                }
            });
        });
    }
}

fn switch(ui: &mut Ui, label: &str, key: &str, status: Status<'_>, asks: &mut Asks) {
    let setting = find(key).expect("the key is a setting's");
    let mut is_on = status.play.settings().get(setting) == Value::Switch(true);
    if ui.checkbox(&mut is_on, label).on_hover_text(&setting.help).changed() {
        asks.command(Command::Set(Change::parse(key, &is_on.to_string()).expect("it is a switch")));
    }
}

fn corrections(ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
    let (level, notes) = (status.play.level(), status.notes);
    let (old, is_compiled) = (level.source.options(), level.scene.step_height.is_some());
    let mut source = level.source.clone();
    if source.builtin_name().is_none() {
        ui.horizontal_wrapped(|ui| {
            // Every change reads the file again, so a number counts only once it is finished.
            let (label, draft) = (ui.label("Scale"), egui::Id::unique("scale"));
            let mut scale: f64 = ui.data(|data| data.get_temp(draft)).unwrap_or(old.scale);
            let field =
                egui::DragValue::new(&mut scale).range(MapSource::SCALES).speed(old.scale / 100.0).max_decimals(6);
            if ui.add(field.update_while_editing(false)).labelled_by(label.id).dragged() {
                ui.data_mut(|data| _ = data.insert_temp(draft, scale));
            } else {
                ui.data_mut(|data| data.remove::<f64>(draft));
                source.scale = if scale == old.scale { source.scale } else { Some(scale) };
            }
            if !is_compiled {
                for (unit, metres) in UNITS {
                    source.scale =
                        ui.selectable_label(old.scale == metres, unit).clicked().then_some(metres).or(source.scale);
                }
                for (axis, z_up) in [("Y up", false), ("Z up", true)] {
                    source.z_up = ui.selectable_label(old.z_up == z_up, axis).clicked().then_some(z_up).or(source.z_up);
                }
            }
        });
    }
    if source.options() != old {
        asks.requests.push(Request::Note(notes.in_units_of(&source)));
    }
    ui.horizontal_wrapped(|ui| {
        if ui.add_enabled(status.frame.grounded, egui::Button::new("Spawn here")).clicked() {
            let spawn = Some(status.frame.feet.extend(status.frame.view.yaw).into());
            asks.requests.push(Request::Note(MapNotes { spawn, ..notes.clone() }));
        }
        if ui.add_enabled(notes.spawn.is_some(), egui::Button::new("Use its own spawn")).clicked() {
            asks.requests.push(Request::Note(MapNotes { spawn: None, ..notes.clone() }));
        }
    });
}

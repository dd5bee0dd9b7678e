//! The present level: what is in it, how it is read, places to go, and the body that walks it.

use boomcam_play::script::{Command, HostCommand};
use boomcam_play::{Body, MapNotes, MapSource};
use boomcam_scene::Place;
use egui::{RichText, Ui};
use glam::DVec2;

use super::picker::Purpose;
use super::{Asks, Request, Status, Tone};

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

//! The level's zones: a list, a tool that draws one, and the keys of the one that is selected.

use std::ops::RangeInclusive;

use boomcam_play::input::Action;
use boomcam_play::script::Command;
use boomcam_play::{ZoneEntry, side_file};
use boomcam_scene::{Bounds, Zone, ZoneKeys};
use egui::{Button, DragValue, Ui};
use glam::DVec3;

use super::request::{Asks, Status};
use super::setting_row;
use super::widgets::{ROW_HEIGHT, cells, heading, note, row, text_field, unit_suffix};
use crate::editor::Edit;

/// A new zone's height, and the longest boom that it allows, in metres.
pub(super) const NEW_HEIGHT: f64 = 3.0;
const NEW_DISTANCE: f64 = 2.5;
/// Under a view that looks down less than this, drawing a zone goes to the outside view.
const FLATTEST_PITCH: f64 = -25.0;
/// No side of a box is shorter, in metres.
pub(super) const LEAST_SIZE: f64 = 0.1;

/// One of a zone's numbers, which it may leave unsaid.
struct Key {
    label: &'static str,
    help: &'static str,
    unit: &'static str,
    range: RangeInclusive<f64>,
    /// The value that it has when it is first turned on.
    first: f64,
    field: fn(&mut ZoneKeys) -> &mut Option<f64>,
}

const KEYS: [Key; 6] = [
    Key {
        label: "Longest distance",
        help: "The camera comes in to this distance while the player is in the zone.",
        unit: "m",
        range: 0.0..=100_000.0,
        first: NEW_DISTANCE,
        field: |keys| &mut keys.distance,
    },
    Key {
        label: "Field of view",
        help: "Raising it shows more.",
        unit: "°",
        range: 1.0..=140.0,
        first: 60.0,
        field: |keys| &mut keys.fov,
    },
    Key {
        label: "Turn to pitch",
        help: "The view eases to this pitch, unless the player is looking. Under 0 looks down.",
        unit: "°",
        range: -90.0..=90.0,
        first: -20.0,
        field: |keys| &mut keys.pitch,
    },
    Key {
        label: "Turn to yaw",
        help: "The view eases to this yaw, unless the player is looking. 0 looks along -Z.",
        unit: "°",
        range: -360.0..=360.0,
        first: 0.0,
        field: |keys| &mut keys.yaw,
    },
    Key {
        label: "Blend time",
        help: "How long the change takes on the way in and out. It is 0.6 s unless you set it.",
        unit: "s",
        range: 0.0..=600.0,
        first: 0.6,
        field: |keys| &mut keys.blend,
    },
    Key {
        label: "Priority",
        help: "Where zones overlap the highest wins, and among equals the smallest. It is 0 unless you set it.",
        unit: "",
        range: -1e6..=1e6,
        first: 1.0,
        field: |keys| &mut keys.priority,
    },
];

#[derive(Default)]
pub(super) struct ZonesTab {
    pub selected: Option<String>,
    /// The next drag in the view draws a zone.
    pub is_drawing: bool,
}

/// The zones that the level marks, and those that the user has edited.
pub(super) fn zones(status: Status<'_>) -> Vec<Zone> {
    ZoneEntry::resolve(&status.play.level().scene.zones, status.editor.zones.entries())
}

pub(super) fn change(entry: ZoneEntry, asks: &mut Asks) {
    asks.edit(Edit::Zones { label: format!("the change to {}", entry.name), entries: vec![entry] });
}

/// To the nearest 5 cm, so that the side file stays readable.
pub(super) fn snapped(point: DVec3) -> DVec3 {
    let farthest = DVec3::splat(side_file::FARTHEST_CORNER);
    // Adding 0 makes -0 plain 0.
    ((point * 20.0).round() / 20.0 + 0.0).clamp(-farthest, farthest)
}

impl ZonesTab {
    pub fn show(&mut self, ui: &mut Ui, status: Status<'_>, asks: &mut Asks) {
        note(ui, "A zone is a box in which the camera behaves differently, such as a corridor with a shorter boom.");
        cells(ui, |[draw, add]| {
            if draw.add(Button::new("Draw a zone").selected(self.is_drawing)).clicked() {
                self.is_drawing = !self.is_drawing;
                // A floor that is seen almost edge-on cannot be drawn on.
                if self.is_drawing
                    && status.list.viewpoint.pitch_degrees > FLATTEST_PITCH
                    && status.frame.sketch.is_none()
                {
                    asks.command(Command::Action(Action::StepOutside));
                }
            }
            if add.button("Add one round the player").clicked() {
                let feet = status.frame.feet;
                self.add(
                    Bounds::of([feet - DVec3::new(2.0, 0.0, 2.0), feet + DVec3::new(2.0, NEW_HEIGHT, 2.0)]),
                    status,
                    asks,
                );
            }
        });
        setting_row::show_keys(ui, &["client.world.zones"], status.play.settings(), asks);
        let zones = zones(status);
        self.list(ui, &zones, status);
        if let Some(zone) = zones.iter().find(|zone| Some(&zone.name) == self.selected.as_ref()) {
            self.details(ui, zone, &zones, status, asks);
        }
        if let Some(path) = status.editor.zones.path() {
            ui.add_space(6.0);
            note(ui, format!("Changes are saved to {}", path.display()));
        }
    }

    /// Makes a zone with a free name, and selects it.
    pub fn add(&mut self, bounds: Bounds, status: Status<'_>, asks: &mut Asks) {
        let zones = zones(status);
        let mut names = (1..).map(|number| format!("zone-{number}"));
        let name = names.find(|name| zones.iter().all(|zone| zone.name != *name)).unwrap_or_default();
        let min = snapped(bounds.min);
        let bounds = Some(Bounds { min, max: snapped(bounds.max.max(min + LEAST_SIZE)) });
        let keys = ZoneKeys { distance: Some(NEW_DISTANCE), ..ZoneKeys::default() };
        asks.edit(Edit::Zones {
            label: format!("adding {name}"),
            entries: vec![ZoneEntry { name: name.clone(), bounds, keys }],
        });
        self.selected = Some(name);
        self.is_drawing = false;
    }

    fn list(&mut self, ui: &mut Ui, zones: &[Zone], status: Status<'_>) {
        heading(ui, "Zones in this level. Click one to edit it.");
        if zones.is_empty() {
            note(ui, "There are none yet.");
        }
        egui::ScrollArea::vertical().id_salt("zone list").max_height(105.0).auto_shrink([false, true]).show(ui, |ui| {
            for zone in zones {
                let is_selected = Some(&zone.name) == self.selected.as_ref();
                let state = if status.frame.zone.as_deref() == Some(&zone.name) { "The player is in it" } else { "" };
                let button = Button::new(&zone.name).selected(is_selected).right_text(state).truncate();
                if ui.add(button.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                    self.selected = (!is_selected).then(|| zone.name.clone());
                }
            }
        });
    }

    fn details(&mut self, ui: &mut Ui, zone: &Zone, zones: &[Zone], status: Status<'_>, asks: &mut Asks) {
        let old = status.editor.zones.entry(&zone.name);
        let mut entry = old.clone();
        heading(ui, "The selected zone");
        if let Some(bounds) = &mut entry.bounds {
            self.name_row(ui, &old, zones, asks);
            box_rows(ui, bounds);
            ui.add_space(2.0);
            note(ui, "In the view, drag its middle to move it, or the dot on a face to resize it.");
        } else {
            note(ui, "The level itself marks this box. Here you can add to its keys, or change them.");
        }
        for key in &KEYS {
            key_row(ui, key, *(key.field)(&mut zone.keys.clone()), (key.field)(&mut entry.keys));
        }
        camera_rows(ui, zone, &mut entry.keys, status);
        ui.add_space(2.0);
        cells(ui, |[go, remove]| {
            if go.button("Put the player there").clicked() {
                let Bounds { min, max } = Bounds::of(zone.corners());
                asks.command(Command::Teleport(min.midpoint(max).with_y(min.y + 0.3)));
            }
            let verb = if old.bounds.is_some() { "Delete" } else { "Revert" };
            if remove.add_enabled(!old.is_blank(), Button::new(verb)).clicked() {
                asks.edit(Edit::Zones {
                    label: format!("removing {}", zone.name),
                    entries: vec![ZoneEntry::blank(&zone.name)],
                });
            }
        });
        if entry != old {
            change(entry, asks);
        }
    }

    fn name_row(&mut self, ui: &mut Ui, entry: &ZoneEntry, zones: &[Zone], asks: &mut Asks) {
        let id = egui::Id::unique(("zone name", &entry.name));
        let typed = row(ui, "Name", |ui, label| text_field(ui, id, &entry.name, ui.available_width(), label));
        let Some(name) = typed.map(|name| name.trim().to_owned()).filter(|name| *name != entry.name) else { return };
        if name.is_empty() || zones.iter().any(|zone| zone.name == name) {
            asks.problem = Some("A zone needs a name that no other zone has.".into());
            return;
        }
        let entries = vec![ZoneEntry::blank(&entry.name), ZoneEntry { name: name.clone(), ..entry.clone() }];
        asks.edit(Edit::Zones { label: format!("renaming {}", entry.name), entries });
        self.selected = Some(name);
    }
}

fn box_rows(ui: &mut Ui, bounds: &mut Bounds) {
    let vector_row = |ui: &mut Ui, label: &str, old: DVec3| {
        let mut new = old;
        row(ui, label, |ui, label| {
            let width = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0;
            ui.spacing_mut().button_padding.x = 1.0;
            for axis in 0..3 {
                let field = DragValue::new(&mut new[axis]).speed(0.05).max_decimals(2).update_while_editing(false);
                ui.add_sized([width, ROW_HEIGHT], field).labelled_by(label);
            }
        });
        Some(new).filter(|new| *new != old && new.is_finite())
    };
    let corner = vector_row(ui, "Lowest corner X, Y, Z (m)", bounds.min);
    let size = vector_row(ui, "Size X, Y, Z (m)", bounds.size());
    if corner.is_some() || size.is_some() {
        let min = snapped(corner.unwrap_or(bounds.min));
        *bounds = Bounds { min, max: snapped(min + size.unwrap_or(bounds.size()).max(DVec3::splat(LEAST_SIZE))) };
    }
}

/// `in_force` may come from the level's own marks. Such a key can be changed, but not taken away.
fn key_row(ui: &mut Ui, key: &Key, in_force: Option<f64>, own: &mut Option<f64>) {
    row(ui, key.label, |ui, label| {
        let mut is_on = in_force.is_some();
        let switch = ui.add_enabled(own.is_some() || !is_on, egui::Checkbox::without_text(&mut is_on));
        if switch.labelled_by(label).on_hover_text(key.help).on_disabled_hover_text("The level sets it.").changed() {
            *own = is_on.then_some(key.first);
        }
        let Some(mut number) = in_force else { return };
        let field = DragValue::new(&mut number).range(key.range.clone()).clamp_existing_to_range(false);
        let field = field.speed(if key.unit == "°" { 0.5 } else { 0.02 }).max_decimals(2).suffix(unit_suffix(key.unit));
        let field = ui.add_sized(ui.available_size(), field.update_while_editing(false));
        if field.labelled_by(label).on_hover_text(key.help).changed() && key.range.contains(&number) {
            *own = Some(number);
        }
    });
}

fn camera_rows(ui: &mut Ui, zone: &Zone, own: &mut ZoneKeys, status: Status<'_>) {
    let eye = &status.list.viewpoint;
    let [x, y, z] = snapped(eye.lens).to_array();
    let here = [x, y, z, eye.yaw_degrees.round(), eye.pitch_degrees.round()];
    row(ui, "Fixed camera", |ui, label| {
        let mut is_on = zone.keys.camera.is_some();
        let switch = ui.add_enabled(own.camera.is_some() || !is_on, egui::Checkbox::without_text(&mut is_on));
        let help = "The camera stands still while the player is in the zone. Fly to the place for it first.";
        if switch.labelled_by(label).on_hover_text(help).on_disabled_hover_text("The level sets it.").changed() {
            own.camera = is_on.then_some(here);
            own.track = None;
        }
        if zone.keys.camera.is_some()
            && ui.add_sized(ui.available_size(), Button::new("Move it to this view")).clicked()
        {
            own.camera = Some(here);
        }
    });
    if zone.keys.camera.is_some() {
        let mut tracks = zone.keys.track == Some(true);
        if row(ui, "It turns to follow the body", |ui, label| ui.checkbox(&mut tracks, "").labelled_by(label).changed())
        {
            own.track = Some(tracks);
        }
    }
}

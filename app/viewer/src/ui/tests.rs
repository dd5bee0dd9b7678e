use std::sync::Arc;

use boomcam_play::settings::{Change, catalog};
use boomcam_play::{Level, MapSource, Settings};
use egui::Key;
use egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::*;

struct Desk {
    interface: Interface,
    play: Play,
    notes: MapNotes,
    requests: Vec<Request>,
}

fn desk(map: &str, open: impl FnOnce(&mut Interface)) -> Harness<'static, Desk> {
    let level = Arc::new(Level::load(MapSource::new(map), &|_| {}).unwrap());
    let mut desk = Desk {
        interface: Interface::default(),
        play: Play::new(level, Settings::default()),
        notes: MapNotes::default(),
        requests: Vec::new(),
    };
    open(&mut desk.interface);
    let show = |ui: &mut Ui, desk: &mut Desk| {
        let frame = desk.play.frame(0.0).unwrap();
        let status = Status {
            play: &desk.play,
            frame: &frame,
            stats: FrameStats::default(),
            frame_seconds: 0.0,
            timings: &Series::default(),
            load_seconds: 0.0,
            adapter: "",
            notes: &desk.notes,
            is_recording: false,
            has_recording: false,
            exporting: None,
            touch: None,
            audit: AuditStatus::NotRun,
        };
        for request in desk.interface.show(ui, Some(status), None) {
            match &request {
                Request::Command(command) => drop(desk.play.apply(command)),
                Request::Note(notes) => desk.notes = notes.clone(),
                _ => {}
            }
            desk.requests.push(request);
        }
    };
    Harness::builder().with_size([1280.0, 720.0]).build_ui_state(show, desk)
}

fn click(desk: &mut Harness<'_, Desk>, label: &str) {
    desk.get_by_label(label).click();
    desk.run_steps(3);
}

fn type_text(desk: &mut Harness<'_, Desk>, text: &str, then: &[Key]) {
    desk.event(egui::Event::Text(text.into()));
    then.iter().for_each(|&key| desk.key_press(key));
    desk.run_steps(3);
}

fn search(text: &str) -> Harness<'static, Desk> {
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    desk.get_by_role(Role::TextInput).focus();
    type_text(&mut desk, text, &[]);
    desk
}

fn set(key: &str, value: &str) -> Request {
    Request::Command(Command::Set(Change::parse(key, value).unwrap()))
}

#[test]
fn every_setting_has_a_row_and_showing_it_changes_nothing() {
    let desk = search("client");
    assert_eq!(desk.get_all_by_label("Reset").count(), catalog().len());
    assert_eq!(desk.state().requests, []);
}

#[test]
fn a_setting_is_found_changed_and_reset() {
    let mut desk = search("zoom swaps");
    desk.get_by_role_and_label(Role::CheckBox, "Invert").click();
    desk.run_steps(3);
    click(&mut desk, "Reset");
    assert_eq!(
        desk.state().requests,
        [set("client.camera.zoom.invert", "on"), set("client.camera.zoom.invert", "off")]
    );
}

#[test]
fn a_number_typed_out_of_range_is_refused_with_the_range() {
    let mut desk = search("client.camera.fov");
    desk.get_by_role(Role::SpinButton).focus();
    desk.run_steps(2);
    type_text(&mut desk, "500", &[Key::Enter]);
    desk.get_by_label_contains("must be a number from 10 to 140");
    assert_eq!(desk.state().requests, []);
}

#[test]
fn the_console_completes_runs_and_recalls() {
    let mut desk = desk("builtin:flat", |interface| interface.console_open = true);
    type_text(&mut desk, "set jumph", &[Key::Tab]);
    type_text(&mut desk, "2", &[Key::Enter]);
    type_text(&mut desk, "sat x", &[Key::Enter, Key::ArrowUp, Key::ArrowUp]);
    type_text(&mut desk, "5", &[Key::Enter]);
    assert_eq!(desk.state().requests, [set("client.player.jumpHeight", "2"), set("client.player.jumpHeight", "25")]);
    desk.get_by_label_contains("did you mean set?");
}

#[test]
fn the_panel_teleports_to_a_landmark() {
    let mut desk = desk("builtin:yard", |interface| interface.panel_open = true);
    click(&mut desk, "Level");
    click(&mut desk, "Tower");
    assert!(desk.state_mut().play.frame(0.0).unwrap().feet.y > 12.0);
}

#[test]
fn the_picker_enters_a_folder_and_opens_a_level_in_it() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["cave.GLB", "notes.txt"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    click(&mut desk, "Open…");
    type_text(&mut desk, folder.path().to_str().unwrap(), &[Key::Enter]);
    assert!(desk.query_by_label("notes.txt").is_none());
    click(&mut desk, "cave.GLB");
    click(&mut desk, "Open");
    assert_eq!(
        desk.state().requests,
        [Request::Host(HostCommand::Map(MapSource::new(folder.path().join("cave.GLB"))))]
    );
}

#[test]
fn save_as_adds_the_extension_and_replaces_a_file_only_on_a_click() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "").unwrap();
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    click(&mut desk, "Save As…");
    type_text(&mut desk, folder.path().join("mine").to_str().unwrap(), &[Key::Enter]);
    assert_eq!(desk.state().requests, []);
    click(&mut desk, "Replace its settings");
    assert_eq!(desk.state().requests, [Request::SaveSettingsAs(folder.path().join("mine.toml"))]);
}

#[test]
fn a_button_does_its_action_even_if_the_zoom_has_taken_its_key() {
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    desk.state_mut().play.apply(&Command::Set(Change::parse("client.camera.zoom.binding", "keys:V,R").unwrap()));
    desk.get_by_role_and_label(Role::Button, "Noclip").click();
    desk.run_steps(3);
    assert!(desk.state().play.is_noclip());
}

#[test]
fn viewpoints_are_kept_flown_through_and_removed() {
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    desk.get_by_role_and_label(Role::Button, "Capture").click();
    desk.run_steps(3);
    click(&mut desk, "Keep this view");
    click(&mut desk, "Fly through");
    assert!(!desk.state().requests.contains(&Request::FlyThrough), "one viewpoint is no fly-through");
    desk.state_mut().play.apply(&Command::Teleport(glam::DVec3::X));
    click(&mut desk, "Keep this view");
    click(&mut desk, "Fly through");
    assert_eq!(desk.state().requests.last(), Some(&Request::FlyThrough));
    desk.get_all_by_label("Remove").next().unwrap().click();
    desk.run_steps(3);
    assert!(desk.state().notes.viewpoints.iter().map(|viewpoint| viewpoint.lens).eq([[1.0, 1.6, 0.0]]));
}

#[test]
fn every_action_can_be_rebound_in_the_panel() {
    let mut desk = desk("builtin:flat", |interface| interface.panel_open = true);
    click(&mut desk, "Keys");
    assert_eq!(desk.get_all_by_label_contains("Add to ").count(), Action::ALL.len());
    click(&mut desk, "W");
    assert_eq!(desk.state().requests, [set("client.input.bindings.forward", "none")]);
    click(&mut desk, "Add to Back");
    assert_eq!(desk.state_mut().interface.stop_listening(), Some(Action::Back));
}

#[test]
fn the_spawn_scale_and_up_axis_put_right_in_the_panel_are_noted_for_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    std::fs::write(&path, "v -900 0 -900\nv -900 0 900\nv 900 0 0\nf 1 2 3\n").unwrap();
    let mut desk = desk(path.to_str().unwrap(), |interface| interface.panel_open = true);
    desk.state_mut().play.apply(&Command::Teleport(glam::DVec3::X * 200.0));
    click(&mut desk, "Level");
    click(&mut desk, "Spawn here");
    click(&mut desk, "cm");
    let source = desk.state().notes.correct(MapSource::new(&path));
    assert!(source.scale == Some(0.01) && source.spawn.unwrap().feet.abs_diff_eq(glam::DVec3::X * 2.0, 1e-9));
    click(&mut desk, "Z up");
    assert_eq!((desk.state().notes.z_up, desk.state().notes.spawn), (Some(true), None));
}

#[test]
fn a_setting_that_the_policy_does_not_read_is_greyed_out() {
    use egui_kittest::kittest::NodeT;
    let mut desk = search("pullInRate");
    assert!(desk.get_by_role(Role::SpinButton).accesskit_node().is_disabled());
    desk.state_mut().play.apply(&Command::Preset("reference".parse().unwrap()));
    desk.run_steps(3);
    assert!(!desk.get_by_role(Role::SpinButton).accesskit_node().is_disabled());
}

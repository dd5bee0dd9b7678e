use boomcam_play::side_file;
use boomcam_scene::Bounds;
use glam::DVec3;

use super::*;
use crate::hud::Canvas;

const LEVEL: &str = "o floor\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n\
    o fence-camblock\nv -9 0 -6\nv 9 0 -6\nv 0 9 -6\nf 5 6 7\no hall-camzone\nv 25 0 25\nv 29 3 29\nv 29 0 25\nf 8 9 10\n";

/// The Zones page, with a view down on the player.
fn on_zones_page(map: impl Into<PathBuf>) -> Window {
    let mut window = open(map);
    run(&mut window, "teleport 0 0 0; mode rig; look 20 -45; distance 14; wait 1");
    click(&mut window, "Zones");
    window
}

fn in_a_level(side_file: &str) -> (Window, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cave.obj"), LEVEL).unwrap();
    if !side_file.is_empty() {
        std::fs::write(folder.path().join("cave.obj.boomcam.toml"), side_file).unwrap();
    }
    (on_zones_page(folder.path().join("cave.obj")), folder)
}

fn saved(folder: &tempfile::TempDir) -> String {
    std::fs::read_to_string(folder.path().join("cave.obj.boomcam.toml")).unwrap()
}

fn on_screen(window: &Window, point: [f64; 3]) -> Pos2 {
    let desk = window.state();
    let eye = desk.play.draw_lists(&desk.frame)[0].viewpoint;
    Canvas::new(&window.ctx.debug_painter(), desk.interface.view_rect.unwrap(), &eye).project(point.into()).unwrap().0
}

fn drag_between(window: &mut Window, from: [f64; 3], to: [f64; 3]) {
    drag(window, on_screen(window, from), on_screen(window, to));
}

fn only_box(window: &Window) -> Bounds {
    window.state().editor.zones.entry("zone-1").bounds.unwrap()
}

#[test]
fn a_zone_is_drawn_on_the_floor_saved_beside_the_level_felt_and_undone() {
    let (mut window, folder) = in_a_level("");
    click(&mut window, "Draw a zone");
    drag_between(&mut window, [-2.0, 0.0, 1.0], [3.0, 0.0, -4.0]);
    let expected =
        "version = 1\n\n[[zones]]\nname = \"zone-1\"\nmin = [-2.0, 0.0, -4.0]\nmax = [3.0, 3.0, 1.0]\ndistance = 2.5\n";
    assert_eq!(saved(&folder), expected);
    run(&mut window, "wait 1");
    assert_eq!(
        (window.state().frame.zone.as_deref(), window.state().frame.view.distance as f32),
        (Some("zone-1"), 2.5)
    );

    undo(&mut window);
    run(&mut window, "wait 1");
    assert_eq!((saved(&folder).as_str(), window.state().frame.zone.as_deref()), ("version = 1\n", None));
    click(&mut window, "Redo");
    assert_eq!(saved(&folder), expected);
}

#[test]
fn a_zone_is_moved_and_resized_by_its_handles_in_one_step_each() {
    let (mut window, _folder) = in_a_level("");
    click(&mut window, "Draw a zone");
    drag_between(&mut window, [1.0, 0.0, 0.0], [3.0, 0.0, -2.0]);
    let drawn = only_box(&window);
    drag_between(&mut window, [3.0, 1.5, -1.0], [4.0, 1.5, -1.0]);
    let resized = only_box(&window);
    assert!(resized.min == drawn.min && resized.max.abs_diff_eq(DVec3::new(4.0, 3.0, 0.0), 0.06), "{resized:?}");

    let handle = centre_of(&window, Role::Slider, "Move the zone");
    let along_floor = on_screen(&window, [2.5, 0.0, -4.0]) - on_screen(&window, [2.5, 0.0, -1.0]);
    drag(&mut window, handle, handle + along_floor);
    assert!(only_box(&window).min.abs_diff_eq(DVec3::new(1.0, 0.0, -5.0), 0.06), "{:?}", only_box(&window));
    undo(&mut window);
    assert_eq!(only_box(&window), resized);
    undo(&mut window);
    assert_eq!(only_box(&window), drawn);
}

#[test]
fn editing_keeps_the_side_files_comments_and_its_other_zones() {
    let other = "# The team's zones.\nversion = 1\n\n# Leave this one.\n[[zones]]\nname = 'far'\nmin = [40, 0, 40]\nmax = [45, 3, 45]\n";
    let (mut window, folder) =
        in_a_level(&format!("{other}\n[[zones]]\nname = 'hall-camzone'\nFOV = 50\ndistance = 2 # Tight.\n"));
    click(&mut window, "hall-camzone ");
    type_number(&mut window, "Longest distance", "3");
    assert_eq!(
        saved(&folder),
        format!("{other}\n[[zones]]\nname = 'hall-camzone'\ndistance = 3.0 # Tight.\nfov = 50.0\n")
    );
    click(&mut window, "Revert");
    assert_eq!(saved(&folder), other);
    assert_eq!(window.state().play.zones()[0].keys, Default::default());
}

#[test]
fn a_zone_is_renamed_given_a_fixed_camera_and_deleted() {
    let (mut window, folder) = in_a_level("");
    click(&mut window, "Add one round the player");
    window.get_by_role_and_label(Role::TextInput, "Name").focus();
    window.run_steps(2);
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    type_text(&mut window, "the \"pit\"", &[Key::Enter]);
    click(&mut window, "Fixed camera");
    let level = Level::load(MapSource::new(folder.path().join("cave.obj")), &|_| {}).unwrap();
    let [zone] = &level.side.zones[..] else { panic!("{}", saved(&folder)) };
    assert_eq!(
        (zone.name.as_str(), zone.keys.camera.map(|[.., yaw, pitch]| [yaw, pitch])),
        ("the \"pit\"", Some([20.0, -45.0]))
    );
    click(&mut window, "Delete");
    assert_eq!(window.state().play.zones().len(), 1);
}

#[test]
fn a_side_file_that_has_been_broken_is_left_as_it_is() {
    let (mut window, folder) = in_a_level("");
    std::fs::write(folder.path().join("cave.obj.boomcam.toml"), "[[zones]\n").unwrap();
    click(&mut window, "Add one round the player");
    window.get_by_label_contains("the zones are not saved");
    assert_eq!(saved(&folder), "[[zones]\n");
}

#[test]
fn a_built_in_levels_zones_go_in_the_config_folder_and_obey_the_switch() {
    let mut window = on_zones_page("builtin:flat");
    click(&mut window, "Add one round the player");
    let path = window.state().config.path().join("levels/builtin/flat.boomcam.toml");
    assert_eq!(side_file::load(&path, None).unwrap().zones.len(), 1);

    let desk = window.state_mut();
    desk.play.enter(desk.play.level().clone());
    assert_eq!(desk.reopen_editor(), []);
    window.run_steps(2);
    assert_eq!(window.state().frame.zone.as_deref(), Some("zone-1"));
    click(&mut window, "Use the level's zones");
    assert_eq!(window.state().frame.zone, None);
}

#[test]
fn a_level_whose_folder_cannot_be_written_keeps_its_zones_in_the_config_folder() {
    let (mut window, folder) = in_a_level("");
    // Permissions do not bind an administrator, but a folder that has gone binds everyone.
    folder.close().unwrap();
    click(&mut window, "Add one round the player");
    let path = window.state().editor.zones.path().unwrap();
    assert!(
        path.starts_with(window.state().config.path()) && path.ends_with("cave.obj.boomcam.toml") && path.is_file()
    );
}

#[test]
fn a_click_names_the_surface_and_only_the_collision_view_finds_an_undrawn_one() {
    let (mut window, _folder) = in_a_level("");
    let at = on_screen(&window, [0.0, 1.0, -6.0]);
    click_at(&mut window, at, PointerButton::Primary);
    window.get_by_label("floor");
    click(&mut window, "Collision view");
    click_at(&mut window, at, PointerButton::Primary);
    window.get_by_label("fence-camblock");
    window.get_by_label("Undrawn: stops the camera");
}

#[test]
fn a_recording_states_its_zones_and_so_outlives_a_change_to_the_side_file() {
    let zone = |name: &str| format!("[[zones]]\nname = \"{name}\"\nmin = [0, 0, 0]\nmax = [1, 1, 1]\n");
    let (window, folder) = in_a_level(&zone("early"));
    std::fs::write(folder.path().join("cave.obj.boomcam.toml"), zone("late")).unwrap();
    let level = Level::load(MapSource::new(folder.path().join("cave.obj")), &|_| {}).unwrap();
    let mut replay = Play::new(Arc::new(level), Settings::default());
    for command in window.state().play.pose() {
        replay.apply(&command);
    }
    assert_eq!(replay.zones(), window.state().play.zones());
}

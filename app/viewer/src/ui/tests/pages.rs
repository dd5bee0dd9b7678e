//! The Level, Capture and Keys pages, and the room that the panel leaves.

use glam::DVec3;

use super::*;

#[test]
fn the_view_takes_what_the_panel_leaves() {
    let mut window = flat();
    let [width, height] = window.state().interface.view_size().unwrap();
    assert!((800..900).contains(&width) && (480..540).contains(&height), "{width} x {height}");
    let edge = window.state().interface.view_rect.unwrap().right_center();
    drag(&mut window, edge, edge - egui::vec2(100.0, 0.0));
    assert_eq!(window.state().interface.view_size(), Some([width - 100, height]));
    window.state_mut().interface.panel_open = false;
    assert_eq!(window.state().interface.view_size(), None);
}

#[test]
fn every_page_can_be_drawn_in_a_window_of_any_size() {
    let mut window = open("builtin:yard");
    run(&mut window, "wait 1; timeline seek 0.5");
    click(&mut window, "Capture");
    click(&mut window, "Keep this view");
    for page in ["Feel", "Zoom", "All", "Level", "Zones", "Audit", "Capture", "Keys"] {
        click(&mut window, page);
        for size in [[1.0, 1.0], [1279.0, 3.0], [200.0, 900.0], [640.0, 360.0], [1280.0, 720.0]] {
            window.set_size(size.into()).run_steps(3);
            assert!(!window.state().interface.view_size().unwrap().contains(&0));
        }
    }
}

#[test]
fn the_panel_teleports_to_a_landmark() {
    let mut window = open("builtin:yard");
    click(&mut window, "Level");
    click(&mut window, "Tower");
    assert!(window.state().frame.feet.y > 12.0);
}

#[test]
fn viewpoints_are_kept_timed_flown_through_and_removed() {
    let mut window = flat();
    click(&mut window, "Capture");
    click(&mut window, "Keep this view");
    click(&mut window, "Fly through");
    assert!(!window.state().requests.contains(&Request::FlyThrough), "one viewpoint is no fly-through");
    run(&mut window, "teleport 1 0 0");
    click(&mut window, "Keep this view");
    type_number(&mut window, "2.", "7.5");
    assert_eq!(window.state().notes.flight(3.0)[1].1, 7.5);
    click(&mut window, "Fly through");
    assert_eq!(window.state().requests.last(), Some(&Request::FlyThrough));
    click(&mut window, "Remove");
    assert!(window.state().notes.viewpoints.iter().map(|viewpoint| viewpoint.lens).eq([[0.0, 1.6, 0.0]]));
    undo(&mut window);
    assert_eq!(window.state().notes.viewpoints.len(), 2);
}

#[test]
fn every_action_can_be_rebound_in_the_panel() {
    let mut window = flat();
    click(&mut window, "Keys");
    assert_eq!(window.get_all_by_label_contains("Add to ").count(), Action::ALL.len());
    click(&mut window, "W");
    assert_eq!(changed(&window), ["client.input.bindings.forward none"]);
    click(&mut window, "Add to Back");
    assert_eq!(window.state_mut().interface.stop_listening(), Some(Action::Back));
}

#[test]
fn the_spawn_scale_and_up_axis_put_right_in_the_panel_are_noted_for_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.obj");
    std::fs::write(&path, "v -900 0 -900\nv -900 0 900\nv 900 0 0\nf 1 2 3\n").unwrap();
    let mut window = open(&path);
    run(&mut window, "teleport 200 0 0");
    click(&mut window, "Level");
    click(&mut window, "Spawn here");
    click(&mut window, "cm");
    let source = window.state().notes.correct(MapSource::new(&path));
    assert!(source.scale == Some(0.01) && source.spawn.unwrap().feet.abs_diff_eq(DVec3::X * 2.0, 1e-9));
    click(&mut window, "Z up");
    assert_eq!((window.state().notes.z_up, window.state().notes.spawn), (Some(true), None));
}

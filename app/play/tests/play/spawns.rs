use boomcam_scene::Place;
use glam::DVec3;

use crate::harness::*;

#[test]
fn the_spawn_is_inside_a_building_rather_than_on_its_roof() {
    for (half, height) in [(1.5, 2.2), (6.0, 3.0), (40.0, 8.0)] {
        let spawn = Build::default().room([-half, 0.0, -half], [half, height, half]).level(None).spawn;
        assert!(spawn.feet.y.abs() < 1e-6 && spawn.feet.abs().max_element() < half, "{spawn:?}");
    }
}

#[test]
fn the_spawn_is_not_inside_a_solid_or_under_a_low_roof() {
    let level =
        floor().block([-8.0, 0.0, -8.0], [8.0, 30.0, 8.0]).block([8.0, 1.2, -8.0], [30.0, 1.4, 8.0]).level(None);
    let feet = level.spawn.feet;
    assert!(feet.y > 1.3 || feet.z.abs() > 8.0 || !(-8.0..30.0).contains(&feet.x), "{feet}");
}

#[test]
fn a_bare_floor_starts_in_its_middle() {
    assert!(floor().level(None).spawn.feet.length() < 1e-6);
}

#[test]
fn a_named_spawn_is_put_on_the_floor() {
    for height in [-0.1, 0.0, 1.0] {
        let spawn = floor().level(Some(Place { feet: DVec3::new(3.0, height, 4.0), yaw_degrees: 90.0 })).spawn;
        assert!(spawn.feet.abs_diff_eq(DVec3::new(3.0, 0.0, 4.0), 1e-6) && spawn.yaw_degrees == 90.0, "{spawn:?}");
    }
}

#[test]
fn a_level_with_no_floor_warns_and_starts_in_flight() {
    let level = Build::default().quad([[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 4.0, 0.0], [0.0, 4.0, 0.0]]).level(None);
    assert!(level.scene.warnings[0].contains("nowhere to stand"));
    let spawn = level.spawn.feet;
    assert_eq!(Game::on(level.into()).end("wait 1").feet, spawn);
}

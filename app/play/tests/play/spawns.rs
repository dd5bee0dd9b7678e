use std::sync::Arc;

use boomcam_play::{Level, MapSource};
use boomcam_scene::{Instance, Landmark, Place, Scene};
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

/// Nine flat roofs with parapets, over a ground of two triangles.
fn town() -> Build {
    let house = |build: Build, index: i32| {
        let [x, z] = [index % 3 - 1, index / 3 - 1].map(|step| f64::from(step) * 24.0);
        let tile = |build: Build, index: i32| {
            let [x, z] = [x - 9.0 + f64::from(index % 6) * 3.0, z - 9.0 + f64::from(index / 6) * 3.0];
            build.quad([[x, 9.0, z], [x, 9.0, z + 3.0], [x + 3.0, 9.0, z + 3.0], [x + 3.0, 9.0, z]])
        };
        let walls = build.block([x - 9.0, 0.0, z - 9.0], [x + 9.0, 8.9, z + 9.0]);
        (0..36).fold(walls.block([x - 9.0, 9.0, z - 9.0], [x + 9.0, 12.0, z - 8.0]), tile)
    };
    (0..9).fold(floor(), house)
}

#[test]
fn a_town_starts_in_the_street_but_a_script_of_version_1_still_starts_on_its_roof() {
    let level = Arc::new(town().level(None));
    let feet = Game::on(level.clone()).end("wait 0.1").feet;
    assert!(feet.y.abs() < 1e-6 && feet.abs().max_element() < 36.0, "{feet}");
    for script in ["version 1; wait 0.1", "version 1; teleport 0 -100 0; wait 0.1"] {
        close(Game::on(level.clone()).end(script).feet.y, 9.0, 1e-6);
    }
}

#[test]
fn the_spawn_is_never_on_the_bottom_of_a_sky_box() {
    let town = town().level(None);
    let mut scene = Scene::clone(&Build::default().room([-100.0; 3], [100.0; 3]).level(None).scene);
    for sky in &mut scene.instances {
        sky.roles.casts_shadow = false;
    }
    let first_shape = scene.shapes.len();
    scene.shapes.extend(town.scene.shapes.iter().cloned());
    let moved = |instance: &Instance| Instance { shape: first_shape + instance.shape, ..instance.clone() };
    scene.instances.extend(town.scene.instances.iter().map(moved));
    let feet = Level::from_scene(town.source.clone(), scene).spawn.feet;
    assert!(feet.y.abs() < 1e-6, "{feet}");
}

#[test]
fn a_maps_spawn_with_room_behind_is_preferred_except_by_version_1() {
    let level = floor().wall_behind(0.5).level(Some(Place::default()));
    let place = |x: f64| Place { feet: DVec3::X * x, yaw_degrees: 0.0 };
    let landmarks = [3.0, 9.0, 20.0].map(|x| Landmark { name: String::new(), place: place(x) }).into();
    let scene = Scene { format: "ibsp", landmarks, ..Scene::clone(&level.scene) };
    let level = Arc::new(Level::from_scene(level.source.clone(), scene));
    near(Game::on(level.clone()).end("wait 0.1").feet, [9.0, 0.0, 0.0], 1e-6);
    near(Game::on(level.clone()).end("version 1; wait 0.1").feet, [0.0; 3], 1e-6);
    assert_eq!(level.scene.landmarks[0].place, place(0.0));
}

#[test]
fn a_recording_states_its_start_and_gets_it_back_exactly() {
    let level = Arc::new(town().ramp(20.0).level(None));
    let opening = Game::on(level.clone()).0.opening();
    let stated =
        opening.iter().map(ToString::to_string).find_map(|line| Some(line.split_once("--spawn ")?.1.to_owned()));
    let numbers: Vec<f64> = stated.unwrap().split(',').map(|number| number.parse().unwrap()).collect();
    let spawn = Some(Place { feet: DVec3::from_slice(&numbers), yaw_degrees: numbers[3] });
    let replayed = Level::from_scene(MapSource { spawn, ..level.source.clone() }, Scene::clone(&level.scene));
    assert_eq!(replayed.spawn, level.spawn);
}

//! Doors, crates and pawns between the camera and the body.

use boomcam_scene::Behaviour;
use glam::DVec3;

use crate::harness::*;

/// A wall with a door that is open while the player is within 1.5 m of it.
fn sliding_door() -> Build {
    floor()
        .block([-9.0, 0.0, -0.1], [-1.5, 6.0, 0.1])
        .block([1.5, 0.0, -0.1], [9.0, 6.0, 0.1])
        .prop([-1.5, 0.0, -0.05], [1.5, 6.0, 0.05], Behaviour::Door { channel: 0, travel: DVec3::X * 3.0 })
        .trigger([-1.5, 0.0, -1.5], [1.5, 3.0, 1.5], 0)
}

const WALK_THROUGH: &str = "distance 6; look 0 -10; teleport 0 0 1; wait 2; move 0 1; wait 0.8; move 0 0; wait 3";

#[test]
fn the_camera_comes_through_a_door_that_shuts_behind_the_body() {
    for mode in ["player", "rig"] {
        let frames = sliding_door().run(&format!("mode {mode}; {WALK_THROUGH}"));
        let last = frames.last().unwrap();
        assert!(last.feet.z < -1.5 && lens(last).z < -0.1, "{mode}: {last:?}");
        assert!(sharpest_step(&frames[60..]) < 0.5, "{mode}: {}", sharpest_step(&frames[60..]));
    }
}

#[test]
fn under_the_reference_preset_or_with_doors_off_a_door_only_raises_the_outline() {
    for setup in ["preset reference", "set client.camera.collision.doors off"] {
        let view = sliding_door().end(&format!("{setup}; {WALK_THROUGH}")).view;
        assert!(view.distance > 5.99 && view.outline_strength == 1.0, "{setup}: {view:?}");
    }
}

#[test]
fn a_replay_meets_the_door_where_it_was() {
    let mut game = sliding_door().start();
    let live = game.run(WALK_THROUGH);
    game.run("key U tap; step 0");
    let replayed: Vec<f64> = game.0.readings().iter().map(|reading| reading.replayed.unwrap()).collect();
    assert_eq!(replayed, distances(&live));
}

#[test]
fn the_camera_stays_behind_the_yards_portcullis() {
    let mut game = Game::in_yard();
    let gate = game.0.level().scene.props.iter().find(|prop| prop.name == "portcullis").unwrap().bounds.centre();
    let frame = game.end(&format!("distance 6; look 0 0; teleport 0 0 {}; wait 1", gate.z - 2.0));
    assert!(lens(&frame).z > gate.z + 3.0, "{frame:?}");
}

#[test]
fn a_crate_raises_the_outline_and_leaves_the_camera_alone() {
    let crates = floor().prop([-0.6, 0.0, 1.0], [0.6, 1.2, 2.2], Behaviour::Crate);
    let behind = crates.clone().end("distance 4; wait 1").view;
    let beside = crates.end("distance 4; look 90 0; wait 1").view;
    assert_eq!([behind.distance, behind.outline_strength, beside.outline_strength], [4.0, 1.0, 0.0]);
}

#[test]
fn the_walking_pawn_is_outlined_only_while_the_player_hides_it() {
    // The pawn starts 60° to the right of the player's aim, and at this speed it stays there.
    let setup = "set client.player.walkSpeed 0.1; set client.camera.rig.mode orbit; mode rig; key T tap; wait 0.1";
    let outline = |yaw: f64| floor().end(&format!("{setup}; look {yaw} 0; wait 1")).view.outline_strength;
    assert_eq!([outline(-60.0), outline(120.0)], [1.0, 0.0]);
}

#[test]
fn a_door_that_the_head_is_in_does_not_swallow_the_camera() {
    let frames =
        sliding_door().run("noclip on; set client.camera.noclip.free off; distance 4; teleport 0 0 0; wait 0.1");
    assert!(frames.iter().all(|frame| frame.eye.z == 0.0 && frame.view.distance == 4.0), "{:?}", frames[0]);
}

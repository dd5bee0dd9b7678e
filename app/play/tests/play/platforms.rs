//! A level's moving nodes: they carry the player and stop the camera.

use boomcam_play::Frame;
use boomcam_scene::{Interpolation, Property, Track};
use glam::{DQuat, DVec3, DVec4};

use crate::harness::*;

/// Straight from key to key. Each is a time and an offset.
fn sliding(keys: &[(f64, [f64; 3])]) -> Track {
    Track {
        property: Property::Translation,
        interpolation: Interpolation::Linear,
        times: keys.iter().map(|key| key.0).collect(),
        values: keys.iter().map(|key| DVec3::from(key.1).extend(0.0)).collect(),
    }
}

/// A quarter turn in each `seconds`.
fn turning(seconds: f64) -> Track {
    let quarters = [0.0, 1.0, 2.0, 3.0, 4.0];
    Track {
        property: Property::Rotation,
        interpolation: Interpolation::Linear,
        times: quarters.map(|quarter| quarter * seconds).into(),
        values: quarters.map(|quarter| DVec4::from(DQuat::from_rotation_y((90.0 * quarter).to_radians()))).into(),
    }
}

fn carriage(build: Build) -> Build {
    build.room([-2.0, 0.0, -9.0], [2.0, 3.6, 9.0])
}

fn pose_in(game: &Game, frame: &Frame) -> glam::DAffine3 {
    boomcam_scene::MovingNode::motion(&game.0.level().scene.nodes, 0, frame.animation.seconds.unwrap())
}

#[test]
fn a_carriage_that_speeds_turns_or_loops_is_like_a_still_one() {
    let walk = "look 20 -10; teleport 0 0 2; wait 0.5; move 0.2 0.6; turn -15 0; wait 1.5; key Space tap; wait 1; move 0 0; wait 1";
    let tracks = [
        sliding(&[(0.0, [0.0; 3]), (10.0, [0.0, 0.0, 300.0])]),
        sliding(&[(0.0, [0.0; 3]), (10.0, [0.0, 0.0, -300.0])]),
        sliding(&[(0.0, [0.0; 3]), (1.3, [39.0, 9.0, 0.0])]),
        turning(1.5),
    ];
    for (track, fps) in tracks.into_iter().zip([60, 144, 50, 144]) {
        for setup in ["distance 6", "mode rig", "mode shoulder"] {
            let script = format!("fps {fps}; {setup}; {walk}");
            let still = carriage(Build::default()).run(&script);
            let mut game = Build::default().moving(track.clone(), carriage).start();
            for (frame, expected) in game.run(&script).iter().zip(&still) {
                let pose = pose_in(&game, frame);
                near(frame.feet, pose.transform_point3(expected.feet).into(), 0.01);
                near(lens(frame), pose.transform_point3(lens(expected)).into(), 0.01);
                assert_eq!(frame.grounded, expected.grounded, "{setup} at {}", frame.time);
            }
        }
    }
}

fn lift() -> Build {
    let track =
        sliding(&[(0.0, [0.0; 3]), (1.0, [0.0; 3]), (3.0, [0.0, 6.0, 0.0]), (4.0, [0.0, 6.0, 0.0]), (5.0, [0.0; 3])]);
    floor().moving(track, |build| build.block([-1.0, -0.2, -3.0], [1.0, 0.0, -1.0]))
}

#[test]
fn a_lift_that_is_flush_with_the_floor_carries_a_body_up_and_down_smoothly() {
    let frames = lift().run("fps 144; move 0 1; wait 0.5; move 0 0; wait 5");
    assert!(frames.iter().all(|frame| frame.grounded));
    close(frames[2 * 144 - 1].feet.y, 3.0, 1e-3);
    close(frames.last().unwrap().feet.y, 0.0, 1e-3);
    assert!(frames.windows(2).all(|pair| (pair[0].feet.y - pair[1].feet.y).abs() < 6.1 / 144.0));
    assert!(lift().run("wait 5").iter().all(|frame| frame.feet.length() < 1e-9), "beside it, the body stays");
}

#[test]
fn a_held_body_is_still_carried_but_photo_mode_stops_everything() {
    let ride = |mode: &str| lift().end(&format!("teleport 0 0 -2; wait 1.5; mode {mode}; wait 1")).feet.y;
    close(ride("free"), 4.5, 1e-3);
    close(ride("photo"), 1.5, 1e-3);
}

#[test]
fn animations_stop_by_a_setting_start_again_at_a_restart_and_never_play_for_an_old_script() {
    let ride = |script: &str| lift().end(&format!("teleport 0 0 -2; {script}")).feet.y;
    close(ride("wait 2; set client.world.animations off; wait 1"), 3.0, 1e-3);
    close(ride("wait 2; set client.world.animations off; wait 1; set client.world.animations on; wait 0.5"), 4.5, 1e-3);
    close(ride("wait 0.9; restart; wait 2"), 3.0, 1e-3);
    for opening in ["version 1", "preset reference"] {
        close(ride(&format!("{opening}; wait 2.5")), 0.0, 1e-9);
    }
}

#[test]
fn a_fixed_wall_scrapes_a_body_off_a_cart_and_a_jump_off_keeps_its_speed() {
    let cart = |build: Build| {
        build.moving(sliding(&[(0.0, [0.0; 3]), (10.0, [50.0, 0.0, 0.0])]), |build| {
            build.block([-1.0, 0.0, -1.0], [1.0, 0.3, 1.0])
        })
    };
    let under_beam = cart(floor().block([5.0, 0.8, -3.0], [5.2, 3.0, 3.0])).end("teleport 0 0.3 0; wait 3");
    near(under_beam.feet, [4.7, 0.0, 0.0], 0.01);

    let jump =
        "set client.player.airControl 0; teleport 0 0.3 0; wait 0.5; move 0 1; wait 0.2; key Space tap; wait 0.6";
    let flying = cart(floor()).end(jump);
    assert!(!flying.grounded && flying.feet.z < -2.0);
    close(flying.feet.x, 5.0 * 1.3, 0.1);
}

#[test]
fn a_moving_wall_pushes_the_body() {
    let track = sliding(&[(0.0, [0.0; 3]), (2.0, [6.0, 0.0, 0.0]), (9.0, [6.0, 0.0, 0.0])]);
    let pushed = floor().moving(track, |build| build.block([-3.0, 0.0, -2.0], [-2.0, 3.0, 2.0])).end("wait 3");
    near(pushed.feet, [4.3, 0.0, 0.0], 0.01);
}

#[test]
fn an_animated_door_stops_the_camera_and_gives_no_pop() {
    let track = sliding(&[(0.0, [0.0; 3]), (1.0, [0.0; 3]), (1.4, [8.0, 0.0, 0.0]), (9.0, [8.0, 0.0, 0.0])]);
    let level = floor().moving(track, |build| build.block([-12.0, 0.0, 2.0], [-4.0, 8.0, 2.2]));
    for mode in ["player", "rig", "shoulder"] {
        let frames = level.clone().run(&format!("mode {mode}; distance 6; look 0 -10; wait 3"));
        assert!(sharpest_step(&frames) < 0.3 && frames.last().unwrap().view.lens[2] < 2.0, "{mode}");
    }
}

#[test]
fn a_replay_meets_the_nodes_where_they_were() {
    let mut game = Build::default().moving(turning(1.0), carriage).start();
    let live = game.run("distance 6; look 60 -10; wait 2");
    let replayed = game.run("action replay; wait 1");
    let same_moment = |frame: &Frame| live.iter().find(|live| live.animation == frame.animation).unwrap().view;
    assert!(replayed.iter().all(|frame| frame.view == same_moment(frame)));
}

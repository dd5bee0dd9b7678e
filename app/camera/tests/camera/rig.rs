//! The follow and orbit rig, and the shake.

use boomcam_camera::Clearance;
use glam::DVec3;

use crate::harness::*;

const RIG: &str = "set rig";

fn rig_on(build: Boxes, setup: &str) -> Game {
    let mut game = build.start();
    game.run(&format!("mode rig; {setup}; step 0"));
    game
}

#[test]
fn the_first_pose_snaps_to_six_metres_behind_a_point_a_metre_and_a_half_up() {
    let frame = floor().end("mode rig; step 0");
    near(lens(&frame), [0.0, 1.5, 6.0], 1e-9);
    assert_eq!((frame.view.clearance, frame.view.body_opacity, frame.view.crosshair), (Clearance::Clear, 1.0, false));
}

#[test]
fn orbiting_keeps_the_lens_on_its_sphere_and_looking_at_the_target() {
    for frame in rig_on(floor(), "").run("mouse 700 300; wait 1") {
        near(lens(&frame) + 6.0 * DVec3::from(frame.view.forward()), [0.0, 1.5, 0.0], 1e-9);
    }
}

#[test]
fn the_pitch_range_is_the_lenss_elevation() {
    let mut game = rig_on(floor(), &format!("{RIG}.obstacles off"));
    assert_eq!(game.end("mouse 0 5000; wait 5").view.pitch, -80.0);
    assert_eq!(game.end("mouse 0 -5000; wait 5").view.pitch, 70.0);
    assert_eq!(game.end(&format!("{RIG}.minimumPitch 10; wait 5")).view.pitch, -10.0);
}

#[test]
fn the_wheel_sets_the_distance_and_it_glides_there_by_the_half_life() {
    let mut game = rig_on(floor(), "");
    let view = game.end("wheel -1; step 0.12").view;
    close(view.target, 7.2, 1e-9);
    close(view.distance, 6.6, 1e-9);
    assert_eq!(game.end("distance 3; step 0").view.distance, 3.0);
}

#[test]
fn follow_swings_behind_forward_movement_a_second_after_the_last_look_and_orbit_never_does() {
    let script = "mouse 1 0; move 0.5 1; wait 1";
    let mut game = rig_on(floor(), "");
    close(game.end(script).view.yaw, -0.1, 1e-3);
    assert!(game.end("wait 1").view.yaw < -10.0);
    close(rig_on(floor(), &format!("{RIG}.mode orbit")).end(&format!("{script}; wait 2")).view.yaw, -0.1, 1e-6);
}

#[test]
fn new_options_blend_in_over_their_time_from_wherever_the_last_blend_was() {
    let mut game = rig_on(floor(), &format!("{RIG}.positionHalfLife 0; {RIG}.blendSeconds 1"));
    close(game.end(&format!("{RIG}.distance 12; wait 0.5")).view.distance, 9.0, 1e-9);
    close(game.end(&format!("{RIG}.distance 3; wait 0.5")).view.distance, 6.0, 1e-9);
    close(game.end("wait 0.5").view.distance, 3.0, 1e-9);
}

#[test]
fn without_anticipation_a_wall_retracts_at_once_and_the_release_is_damped() {
    let mut game = rig_on(floor().wall_behind(3.0), &format!("{REACTIVE}; {RIG}.rotationHalfLife 0; look 180 0"));
    let held = game.end("look 0 0; step 0").view;
    close(held.distance, 3.0 - (0.25 * 1.01 + 0.001), 1e-6);
    assert_eq!(held.clearance, Clearance::Retracted);
    close(game.end("look 180 0; step 0.12").view.distance, (held.distance + 6.0) / 2.0, 1e-6);
    assert_eq!(game.end("wait 3").view.clearance, Clearance::Clear);
}

#[test]
fn without_obstacles_clearance_is_disabled() {
    let view = rig_on(floor().wall_behind(3.0), &format!("{RIG}.obstacles off")).end("wait 0.1").view;
    assert_eq!((view.distance, view.clearance), (6.0, Clearance::Disabled));
}

#[test]
fn a_shake_is_seeded_bounded_dies_away_and_leaves_no_drift() {
    let offsets = |script: &str| -> Vec<DVec3> {
        rig_on(floor(), "").run(script).iter().map(|frame| lens(frame) - DVec3::new(0.0, 1.5, 6.0)).collect()
    };
    let shaken = offsets("shake 0.5 1 7; wait 1.5");
    assert_eq!(shaken, offsets("shake 0.5 1 7; wait 1.5"));
    assert_ne!(shaken, offsets("shake 0.5 1 8; wait 1.5"));
    for (index, offset) in shaken.iter().enumerate() {
        assert!(offset.length() <= 0.5 * (1.0 - (index + 1) as f64 * DT).max(0.0).powi(2) + 1e-9);
    }
    assert!(extremes(shaken.iter().map(|offset| offset.length())).1 > 0.25);
    near(offsets("shake 0.5 1 7; step 0.25")[0], shaken[14].into(), 1e-9);
}

#[test]
fn a_shake_is_sines_of_11_13_and_17_hertz() {
    let frames = rig_on(floor(), "").run("fps 1000; shake 0.5 1000000; wait 1.001");
    let crossings = [0, 1, 2].map(|axis| {
        let is_over = |frame: &Frame| lens(frame)[axis] > [0.0, 1.5, 6.0][axis];
        frames.windows(2).filter(|pair| !is_over(&pair[0]) && is_over(&pair[1])).count()
    });
    assert_eq!(crossings, [11, 13, 17]);
}

#[test]
fn a_new_shake_replaces_the_one_before() {
    let replaced = rig_on(floor(), "").end("shake 2 5 1; wait 0.2; shake 0.1 1 2; wait 0.1");
    assert_eq!(lens(&replaced), lens(&rig_on(floor(), "").end("shake 0.1 1 2; wait 0.1")));
}

#[test]
fn a_teleport_snaps_with_no_swoop() {
    let jumped = rig_on(floor().wall_behind(3.0), "").end("move 1 0; shake 1 5; wait 0.5; teleport 200 0 0; step 0");
    near(lens(&jumped), [200.0, 1.5, 6.0], 1e-9);
}

#[test]
fn a_number_that_changes_in_every_frame_is_followed() {
    let mut game = rig_on(floor(), &format!("{RIG}.positionHalfLife 0"));
    for frame in 1..=120 {
        let distance = 6.0 + 0.02 * f64::from(frame);
        let view = game.end(&format!("{RIG}.distance {distance}; step {DT}")).view;
        // The first change starts the one blend, which takes 24 frames.
        close(view.distance, distance, if frame < 24 { 0.2 } else { 1e-9 });
    }
}

#[test]
fn a_held_stick_keeps_its_course_while_the_rig_swings_behind_the_body() {
    let mut game = rig_on(floor(), "");
    let diagonal = game.end("move 1 1; wait 12");
    close(diagonal.feet.x, -diagonal.feet.z, 1e-6);
    close(diagonal.view.yaw, -45.0, 0.01);
    close(game.camera.move_yaw([1.0, 1.0], 5.0), 5.0, 1e-9);
    close(game.camera.move_yaw([0.0, 1.0], 0.0), -45.0, 0.01);
}

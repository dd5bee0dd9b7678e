//! The way the body faces.

use crate::harness::*;

fn strafe(setup: &str, seconds: f64) -> f64 {
    floor().end(&format!("distance 4; {setup}; wait {seconds}")).view.facing
}

#[test]
fn in_third_person_the_body_turns_to_the_way_it_moves_at_the_turn_rate() {
    close(strafe("move 1 0", 0.1), -90.0 * (1.0 - left(12.0, 0.1)), 1e-9);
    close(strafe("set thirdPerson.facingTurnRate 2; move -1 0", 0.5), 90.0 * (1.0 - left(2.0, 0.5)), 1e-9);
}

#[test]
fn the_body_turns_the_short_way() {
    let frames = floor().run("distance 4; look 170 0; wait 0.1; look -170 0; move 0 1; wait 2");
    assert!(frames.iter().all(|frame| frame.view.facing.abs() >= 170.0 - 1e-6));
    close(frames.last().unwrap().view.facing, -170.0, 1e-6);
}

#[test]
fn under_the_least_speed_the_body_holds_its_facing_while_the_camera_orbits() {
    assert_eq!(strafe("step 0; turn 90 0; move 0.1 0", 1.0), 0.0);
    close(strafe("set thirdPerson.facingMinSpeed 0.3; move 0.1 0", 2.0), -90.0, 1e-6);
}

#[test]
fn with_facing_camera_or_in_first_person_the_body_faces_the_aim() {
    close(strafe("set thirdPerson.facing camera; step 0; look 40 0; move 1 0", 2.0), 40.0, 1e-6);
    assert!(floor().run("turn 200 0; move 1 0; wait 1").iter().all(|frame| frame.view.facing == frame.view.yaw));
}

use crate::harness::*;

fn strafe(setup: &str, seconds: f64) -> f64 {
    floor().end(&format!("set client.player.accelerationSeconds 0; distance 4; {setup}; wait {seconds}")).view.facing
}

#[test]
fn in_third_person_the_body_turns_to_the_way_it_moves_at_the_turn_rate() {
    close(strafe("move 1 0", 0.1), -90.0 * (1.0 - left(12.0, 0.1)), 1e-9);
    close(
        strafe("set client.camera.thirdPerson.facingTurnRate 2; move -1 0", 0.5),
        90.0 * (1.0 - left(2.0, 0.5)),
        1e-9,
    );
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
    close(strafe("set client.camera.thirdPerson.facingMinSpeed 0.3; move 0.1 0", 2.0), -90.0, 1e-6);
}

#[test]
fn with_facing_camera_or_in_first_person_the_body_faces_the_aim() {
    close(strafe("set client.camera.thirdPerson.facing camera; step 0; look 40 0; move 1 0", 2.0), 40.0, 1e-6);
    assert!(floor().run("turn 200 0; move 1 0; wait 1").iter().all(|frame| frame.view.facing == frame.view.yaw));
}

#[test]
fn movement_stays_on_the_aim_whatever_the_facing() {
    let script = "turn 50 0; move 1 0; wait 1; move 0 -1; wait 1";
    assert_eq!(floor().end(script).feet, floor().end(&format!("distance 4; {script}")).feet);
}

#[test]
fn the_echo_repeats_the_body_late_and_glides_back_to_the_aim() {
    let frames = floor().run("set client.echo.enabled on; set client.echo.delaySeconds 0.5; distance 4; move 1 0; wait 2; distance 0; wait 2");
    assert!(frames[..30].iter().all(|frame| frame.echo.is_none()));
    for (late, early) in frames[30..].iter().zip(&frames) {
        assert!(late.echo.unwrap().feet.abs_diff_eq(early.feet + glam::DVec3::X * 1.2, 1e-6));
    }
    let facing = |frame: usize| frames[frame].echo.unwrap().facing;
    close(facing(149), -90.0, 0.01);
    close(facing(155), -90.0 * left(12.0, 0.1), 0.01);
    assert_eq!(floor().end("wait 1").echo, None);
}

#[test]
fn the_echo_knows_only_what_is_sent() {
    let echo = |degrees| {
        floor().end(&format!("set client.echo.enabled on; set client.camera.thirdPerson.facingSendDegrees {degrees}; distance 4; move 1 1; wait 3"))
    };
    close(echo(44).echo.unwrap().facing, -45.0, 0.01);
    assert_eq!(echo(46).echo.unwrap().facing, 0.0);
}

use crate::harness::*;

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

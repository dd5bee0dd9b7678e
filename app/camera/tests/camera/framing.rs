//! Where the rig keeps the body in the picture.

use boomcam_camera::Input;
use glam::DVec3;

use crate::harness::*;

fn rig(settings: &str) -> Game {
    let mut game = floor().start();
    let settings = settings.replace("set ", "set rig.framing.");
    game.run(&format!("mode rig; set rig.mode orbit; {settings}; step 0"));
    game
}

#[test]
fn the_body_stands_at_its_place_on_screen() {
    let view = rig("set screenX -0.3; set screenY -0.4; look 50 -25").end("wait 3").view;
    assert!(on_screen(&view, view.pivot.into()).abs_diff_eq([-0.3, -0.4].into(), 1e-6));
}

#[test]
fn the_camera_is_still_in_the_dead_zone_and_follows_beyond_it() {
    let mut game = rig("set deadZoneX 0.25");
    assert!(longest_stride(&game.run("move 1 0; wait 0.35; move -1 0; wait 0.7; move 1 0; wait 0.35")) < 1e-9);
    let walking = game.end("wait 3").view;
    assert!((0.3..0.6).contains(&on_screen(&walking, walking.pivot.into()).x));
    let resting = game.end("move 0 0; wait 3").view;
    close(on_screen(&resting, resting.pivot.into()).x, 0.25, 1e-4);
}

#[test]
fn a_look_ahead_shows_the_way_and_comes_back() {
    let mut game = rig("set lookAheadSeconds 0.6");
    let walking = game.end("move 1 0; wait 4");
    let lag = 4.0 * 0.12 / std::f64::consts::LN_2;
    close(walking.view.lens[0] - walking.feet.x, 4.0 * 0.6 - lag, 0.01);
    let resting = game.end("move 0 0; wait 5");
    close(resting.view.lens[0], resting.feet.x, 0.01);
}

#[test]
fn each_axis_has_its_own_lag() {
    let frame = rig("set sideLag 2; set forwardLag 0").end("speed 2; move 0.6 0.8; wait 4");
    near(lens(&frame) - frame.feet, [-1.2 * 0.24 / std::f64::consts::LN_2, 1.5, 6.0], 1e-3);
}

#[test]
fn the_distance_follows_the_pitch() {
    let at = |pitch: i32| {
        let mut game = rig("set distanceLookingDown 1.5; set distanceLookingUp 0.5");
        game.end(&format!("teleport 0 50 0; step 0; look 0 {pitch}; wait 4")).view.distance
    };
    for (pitch, distance) in [(-70, 9.0), (-30, 7.5), (0, 6.0), (30, 3.0)] {
        close(at(pitch), distance, 1e-4);
    }
}

/// The lens's height through a jump of 1 m that lands at `landing`, and a second after.
fn heights_through_jump(settings: &str, landing: f64) -> Vec<f64> {
    let Game { mut camera, world, .. } = rig(settings);
    let height_at = |frame: i32| {
        let seconds = f64::from(frame) * DT;
        let arc = 1.0 - (seconds / 0.3 - 1.0).powi(2);
        let has_landed = seconds > 0.3 && arc <= landing;
        let mut input = Input::standing([0.0, if has_landed { landing } else { arc }, 0.0], EYE_HEIGHT);
        input.grounded = has_landed || frame == 0;
        camera.update(&input, &world, DT).unwrap().lens[1]
    };
    (0..120).map(height_at).collect()
}

#[test]
fn a_jump_can_be_ignored_until_it_lands_on_something_higher() {
    assert!(extremes(heights_through_jump("", 0.0)).1 > 2.1);
    let (lowest, highest) = extremes(heights_through_jump("set ignoreJumps on", 0.0));
    assert!(lowest > 1.49 && highest < 1.51, "{lowest} {highest}");
    close(heights_through_jump("set ignoreJumps on", 0.8)[119], 2.3, 0.01);
}

#[test]
fn at_any_speed_the_boom_stretches_under_a_metre() {
    for stick in ["0 1", "1 0", "1 1"] {
        let frames = rig("").run(&format!("speed 60; move {stick}; wait 2"));
        let longest = extremes(frames.iter().map(|frame| lens(frame).distance(DVec3::from(frame.view.pivot)))).1;
        assert!((6.5..7.0).contains(&longest), "{stick}: {longest}");
    }
}

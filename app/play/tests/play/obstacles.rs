//! Places that trip third-person cameras up, walked by the real player with the default settings.

use boomcam_play::Frame;
use glam::DVec2;

use crate::harness::*;

fn doorway() -> Build {
    floor()
        .block([-9.0, 0.0, -0.1], [-0.45, 4.0, 0.1])
        .block([0.45, 0.0, -0.1], [9.0, 4.0, 0.1])
        .block([-0.45, 2.05, -0.1], [0.45, 4.0, 0.1])
}

/// How often the distance turns back after moving 2 cm.
fn reversals(frames: &[Frame]) -> usize {
    let mut directions: Vec<bool> = Vec::new();
    let mut last = frames[0].view.distance;
    for distance in distances(frames) {
        if (distance - last).abs() > 0.02 {
            directions.push(distance > last);
            last = distance;
        }
    }
    directions.windows(2).filter(|pair| pair[0] != pair[1]).count()
}

fn farthest_off_centre(frames: &[Frame]) -> f64 {
    extremes(frames.iter().map(|frame| on_screen(frame, frame.eye).abs().max_element())).1
}

#[test]
fn a_doorway_never_cuts_the_boom() {
    for mode in ["player; distance 4", "rig; distance 4", "shoulder"] {
        let frames = doorway().run(&format!("mode {mode}; teleport 0 0 3; look 0 -15; wait 1; move 0 1; wait 3"));
        assert!(sharpest_step(&frames[60..]) < 0.5, "{mode}: {}", sharpest_step(&frames[60..]));
    }
}

#[test]
fn a_boom_that_fits_through_a_doorway_keeps_its_length() {
    let frames = doorway().run("distance 4; teleport 0 0 3; look 0 0; wait 1; move 0 1; wait 3");
    assert!(shortest(&frames) > 3.6, "{}", shortest(&frames));
}

#[test]
fn a_sidestep_behind_a_corner_is_no_cut() {
    for mode in ["player", "rig"] {
        let frames = floor().block([-9.0, 0.0, 0.0], [-0.4, 3.0, 9.0]).run(&format!(
            "mode {mode}; distance 4; teleport 0 0 1; look 0 -10; wait 1; move 0 1; wait 0.4; move -1 0; wait 1.5"
        ));
        assert!(sharpest_step(&frames[60..]) < 1.0, "{mode}: {}", sharpest_step(&frames[60..]));
    }
}

#[test]
fn the_rig_does_not_pump_under_joists() {
    let ceiling = floor().block([-50.0, 1.25, -50.0], [50.0, 2.0, 50.0]);
    let joists =
        (-30..10).map(f64::from).fold(ceiling, |build, z| build.block([-50.0, 1.1, z], [50.0, 1.25, z + 0.15]));
    let frames =
        joists.run("mode rig; distance 4; key Ctrl down; teleport 0 0 0.5; look 0 -10; wait 1; move 0 1; wait 8");
    assert!(frames.last().unwrap().feet.z < -8.0 && frames.last().unwrap().feet.y < 0.1);
    assert!(reversals(&frames[60..]) <= 2, "{}", reversals(&frames[60..]));
}

#[test]
fn the_rig_does_not_saw_along_the_yards_columns() {
    let frames = Game::in_yard().run(
        "set client.camera.rig.mode orbit; mode rig; distance 6; look 45 -10; teleport -17 0 9; wait 1
        move 0.7071 0.7071; wait 6",
    );
    assert!(sharpest_step(&frames[60..]) < 0.5, "{}", sharpest_step(&frames[60..]));
}

#[test]
fn a_jump_under_a_low_ceiling_keeps_half_the_boom() {
    let jump = |setup: &str| {
        let indoors = floor().block([-50.0, 2.6, -50.0], [50.0, 3.0, 50.0]);
        let frames =
            indoors.run(&format!("{setup}; distance 4; look 0 -10; wait 1; move 0 1; key Space tap; wait 1.5"));
        assert!(farthest_off_centre(&frames) < 1.0);
        shortest(&frames) / frames[59].view.distance
    };
    assert!(jump("") > 0.5 && jump("mode rig") > 0.5);
    assert!(jump("set client.camera.collision.steadyJump off") < 0.5);
}

#[test]
fn under_the_sky_a_jump_keeps_the_camera_on_the_aims_line() {
    for frame in floor().run("distance 4; look 0 -10; move 0 1; key Space tap; wait 1.5") {
        assert!(on_screen(&frame, frame.eye).length() < 1e-9);
    }
}

#[test]
fn the_rig_lifts_over_stairs_behind_it() {
    let frames =
        Game::in_yard().run("mode rig; distance 6; look 180 -10; teleport 18.5 2.3 -8; wait 1; move 0 1; wait 4");
    assert!(longest_stride(&frames[60..]) < 0.2, "{}", longest_stride(&frames[60..]));
    assert!(extremes(frames.iter().map(|frame| frame.view.pitch)).0 < -13.0);
}

#[test]
fn backed_to_a_wall_the_rig_keeps_the_body_visible() {
    let frames = Game::in_yard().run("mode rig; distance 6; look 0 -10; teleport -15 0 21; move 0 -1; wait 3");
    assert!(extremes(frames.iter().map(|frame| frame.view.body_opacity)).0 > 0.5);
    assert_eq!(frames.last().unwrap().view.body_opacity, 1.0);
}

#[test]
fn a_long_fall_never_loses_the_head() {
    for mode in ["rig", "shoulder"] {
        let ledge = floor().block([-5.0, 0.0, -1.0], [5.0, 30.0, 9.0]);
        let frames = ledge.run(&format!("mode {mode}; teleport 0 30 0; look 0 -10; wait 1; move 0 1; wait 4"));
        assert!(frames.last().unwrap().feet.y < 0.1);
        assert!(farthest_off_centre(&frames) < 1.0, "{mode}: {}", farthest_off_centre(&frames));
    }
}

#[test]
fn a_hitch_does_not_move_the_body_on_screen() {
    for mode in ["rig", "shoulder"] {
        let frames = floor().run(&format!("mode {mode}; key Shift down; move 1 0; wait 3; step 0.25; wait 0.2"));
        let pixels = |frame: &Frame| on_screen(frame, frame.eye) * DVec2::new(640.0, 360.0);
        let shifts = frames[170..].windows(2).map(|pair| pixels(&pair[0]).distance(pixels(&pair[1])));
        assert!(extremes(shifts).1 < 2.0, "{mode}");
    }
}

#[test]
fn the_camera_stays_behind_glass_but_not_behind_a_pane_that_hides_the_body() {
    let strafe = |opacity: f32, setup: &str| {
        let pane = floor().pane([[-1.0, 0.0, 2.0], [1.0, 0.0, 2.0], [1.0, 3.0, 2.0], [-1.0, 3.0, 2.0]], opacity);
        shortest(&pane.run(&format!("{setup}; distance 4; teleport -3 0 0; look 0 -10; wait 1; move 1 0; wait 2")))
    };
    assert!(strafe(0.2, "") > 3.6 && strafe(0.2, "mode rig") > 3.6);
    for (opacity, setup) in [(0.9, ""), (0.2, "preset reference"), (0.2, "set client.camera.collision.seeThrough off")]
    {
        assert!(strafe(opacity, setup) < 2.0, "{opacity} {setup}");
    }
}

#[test]
fn the_near_plane_never_touches_the_glass_that_it_passes() {
    let pane = floor().pane([[-9.0, 0.0, 0.0], [9.0, 0.0, 0.0], [9.0, 3.0, 0.0], [-9.0, 3.0, 0.0]], 0.2);
    let frames = pane.run("distance 4; teleport 0 0 -1; look 0 0; move 0 0.25; wait 6");
    assert!(lens(&frames[0]).z > 2.0 && lens(frames.last().unwrap()).z < -2.0);
    for frame in &frames {
        assert!(near_corners(frame, 16.0 / 9.0).iter().all(|corner| corner.z * lens(frame).z > 0.0));
    }
    assert!(sharpest_step(&frames) < 0.25, "{}", sharpest_step(&frames));
}

#[test]
fn walking_off_a_ledge_is_no_cut() {
    let ledge = floor().block([-9.0, 0.0, 0.0], [9.0, 6.0, 9.0]);
    let frames = ledge.run("distance 6; teleport 0 6 3; look 0 -10; wait 1; move 0 1; wait 2");
    assert!(shortest(&frames) < 4.0 && sharpest_step(&frames) < 0.5, "{}", sharpest_step(&frames));
}

#[test]
fn landing_under_a_low_ceiling_does_not_jolt_the_camera() {
    for mode in ["player; distance 4", "rig", "shoulder"] {
        let indoors = floor().block([-50.0, 2.6, -50.0], [50.0, 3.0, 50.0]);
        let frames = indoors.run(&format!("mode {mode}; look 0 -10; wait 1; key Space tap; wait 1.5"));
        let rises = frames[59..].windows(2).map(|pair| (lens(&pair[1]).y - lens(&pair[0]).y).abs());
        assert!(extremes(rises).1 < 0.05, "{mode}");
    }
}

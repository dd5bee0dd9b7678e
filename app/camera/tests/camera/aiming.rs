//! The crosshair, the aim point, and aiming down the sights.

use glam::DVec3;

use crate::harness::*;

fn facing_wall(metres: f64, setup: &str) -> Game {
    let mut game = floor().block([-50.0, 0.0, -metres - 1.0], [50.0, 50.0, -metres]).start();
    game.run(&format!("{setup}; wait 1"));
    game
}

#[test]
fn the_aim_point_is_the_first_surface_beyond_the_body_or_else_200_metres_away() {
    let view = facing_wall(10.0, "mode shoulder").frame(DT).view;
    near(view.aim_point.into(), [0.7, 1.6, -10.0], 1e-9);
    assert!(view.crosshair);
    near(floor().wall_behind(9.0).end("distance 25; step 0").view.aim_point.into(), [0.0, 1.6, -175.0], 1e-9);
}

#[test]
fn what_is_under_the_crosshair_stays_there_through_aiming_and_a_swap() {
    let script = "aim on; wait 1; swap-shoulder; wait 1.5; aim off; wait 1; swap-shoulder; wait 0.2; aim on; wait 2";
    for setup in ["mode shoulder", "mode shoulder; set aiming.swapTurnsWalk on; fps 30"] {
        for (metres, look) in [(10.0, "0 0"), (10.0, "20 15"), (4.0, "0 0"), (40.0, "0 -12")] {
            let mut game = facing_wall(metres, &format!("{setup}; look {look}"));
            let point = DVec3::from(game.frame(DT).view.aim_point);
            let frames = game.run(&format!("swap-shoulder; wait 1.5; {script}"));
            let drift = extremes(frames.iter().map(|frame| off_centre(&frame.view, point))).1;
            assert!(drift < 0.02, "{setup}, {metres} m, {look}: {drift}");
            assert!(on_screen(&frames.last().unwrap().view, frames[0].eye).x > 0.3, "it ends on the left shoulder");
        }
    }
}

#[test]
fn the_sights_can_be_raised_from_any_mode_and_keep_the_middle_of_the_view() {
    for (setup, distance) in [("mode rig", 1.7), ("distance 6", 1.7), ("distance 0", 0.0), ("mode shoulder", 1.7)] {
        let mut game = facing_wall(10.0, setup);
        let before = game.frame(DT).view;
        let raising = game.run("aim on; wait 0.25");
        let raised = game.frame(DT).view;
        assert!(raised.crosshair && raised.fov == 42.0);
        close(raised.distance, distance, 1e-9);
        assert!(raising.windows(2).all(|pair| (pair[0].view.fov - pair[1].view.fov).abs() < 2.0));
        let lowering = game.run("aim off; wait 1");
        let point = DVec3::from(before.aim_point);
        let drift = extremes(raising.iter().chain(&lowering).map(|frame| off_centre(&frame.view, point))).1;
        assert!(drift < 0.1, "{setup}: {drift}");
        near(lens(&lowering[59]), before.lens, 0.01);
    }
}

#[test]
fn down_the_sights_look_is_slower_has_no_lag_and_can_go_up() {
    for setup in ["mode rig", "distance 6", "mode shoulder"] {
        let mut game = floor().start();
        let before = game.end(&format!("{setup}; aim on; wait 1")).view;
        let view = game.end(&format!("mouse -100 -300; step {DT}")).view;
        close(view.yaw - before.yaw, 7.0, 1e-6);
        close(view.pitch, 21.0, 1e-6);
    }
}

#[test]
fn a_swap_does_not_change_the_walk_and_its_turn_is_paid_back_by_looking() {
    let mut game = facing_wall(10.0, "mode shoulder");
    let swapped = game.end("swap-shoulder; wait 2; move 0 1; wait 1");
    near(swapped.feet, [0.0, 0.0, -4.0], 1e-9);
    close(swapped.view.yaw, -8.0, 0.1);
    close(game.end("move 0 0; turn 90 0; wait 1").view.yaw, 90.0, 1e-6);
}

#[test]
fn the_shoulder_view_answers_the_mouse_in_the_same_frame() {
    close(floor().end(&format!("mode shoulder; wait 1; mouse -300 0; step {DT}")).view.yaw, 30.0, 1e-9);
    let lagging = "set overShoulder.rotationHalfLife 0.1; mode shoulder; wait 1; mouse -300 0; wait 0.1";
    close(floor().end(lagging).view.yaw, 15.0, 1e-9);
}

#[test]
fn the_head_never_drifts_onto_the_crosshair() {
    for side in ["", "swap-shoulder"] {
        for stick in ["1 0", "-1 0", "1 1", "-1 1", "1 -1"] {
            let frames = floor().run(&format!("mode shoulder; {side}; speed 7; step 0; move {stick}; wait 1.5"));
            assert!(frames.iter().all(|frame| on_screen(&frame.view, frame.eye).x.abs() > 0.17), "{stick}");
        }
    }
}

#[test]
fn locked_on_down_the_sights_the_crosshair_is_on_the_target() {
    let view = floor().end("mode shoulder; lock 6 3 -9 0.5; aim on; wait 2").view;
    assert!(off_centre(&view, DVec3::new(6.0, 3.0, -9.0)) < 0.01);
}

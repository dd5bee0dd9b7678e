//! The rig's lift, duck and slide, the shoulder's swap, and what else keeps the body in the picture.

use glam::{DVec2, DVec3};

use crate::harness::*;

fn low_wall() -> Boxes {
    floor().block([-50.0, 0.0, 1.5], [50.0, 2.0, 1.7])
}

fn view_angles(frame: &Frame) -> DVec2 {
    DVec2::new(frame.view.yaw, frame.view.pitch)
}

#[test]
fn it_lifts_over_a_low_wall_and_comes_back_down_when_there_is_room() {
    for mode in ["rig", "photo"] {
        let lifted = low_wall().end(&format!("mode {mode}; wait 3")).view;
        assert!(lifted.distance == 6.0 && lifted.pitch < -20.0 && lifted.yaw == 0.0, "{mode}: {lifted:?}");
    }
    let mut game = low_wall().start();
    assert_eq!(game.end("mode rig; wait 1; move 0 1; wait 3; move 0 0; wait 5").view.pitch, 0.0);
}

#[test]
fn it_ducks_under_a_ceiling() {
    let view = floor().block([-50.0, 2.4, -50.0], [50.0, 3.0, 50.0]).end("mode rig; look 0 -25; wait 3").view;
    assert!(view.pitch > -20.0 && view.distance > 2.5, "{view:?}");
}

#[test]
fn it_slides_along_a_tall_wall() {
    let view = floor().block([0.6, 0.0, -50.0], [1.0, 30.0, 50.0]).end("mode rig; look 12 0; wait 3").view;
    assert!(view.yaw < 5.0 && view.distance > 5.0, "{view:?}");
}

#[test]
fn a_detour_changes_neither_the_aim_nor_the_walk_nor_the_bodys_place_on_screen() {
    let walk = |setup: &str| {
        let mut game = floor().block([0.6, 0.0, -50.0], [1.0, 30.0, 50.0]).start();
        let script = format!("{setup}; set rig.positionHalfLife 0; mode rig; look 12 0; wait 1; move 0 0.1; wait 2");
        (game.end(&script), game.camera.aim())
    };
    let (slid, slid_aim) = walk("");
    let (plain, plain_aim) = walk("set rig.detours.enabled off");
    assert!(view_angles(&slid).distance(view_angles(&plain)) > 5.0);
    assert_eq!((slid.feet, slid_aim), (plain.feet, plain_aim));
    near(lens(&slid) + slid.view.distance * DVec3::from(slid.view.forward()), slid.view.pivot, 1e-9);
}

#[test]
fn each_detour_keeps_to_its_limits() {
    let setup = "set rig.detours.maxLift 25; set rig.detours.maxSlide 0; set rig.detours.maxSpeed 30";
    let frames = floor().wall_behind(3.0).run(&format!("{setup}; mode rig; move 0 -0.3; wait 2; move 0 0; wait 2"));
    let frames =
        [frames, low_wall().run(&format!("{setup}; mode rig; teleport 0 0 -8; move 0 -1; wait 2; move 0 0; wait 2"))];
    for frames in frames {
        let turns = frames.windows(2).map(|pair| view_angles(&pair[0]).distance(view_angles(&pair[1])) / DT);
        assert!(extremes(turns).1 <= 30.0 + 1e-6);
        assert!(frames.iter().all(|frame| frame.view.yaw == 0.0 && frame.view.pitch >= -25.0));
    }
}

#[test]
fn a_lift_leaves_the_way_ahead_in_view() {
    let backed_to_wall = || floor().block([-50.0, 0.0, 0.3], [50.0, 30.0, 1.0]);
    close(backed_to_wall().end("mode rig; look 0 -30; wait 3").view.pitch, -72.0, 1e-6);
    close(backed_to_wall().end("mode shoulder; look 0 -30; wait 3").view.pitch, -30.0 - 70.0 / 3.0, 1e-6);
}

#[test]
fn a_detour_never_turns_the_view_against_the_players_look() {
    for rate in [-60.0, -10.0, 10.0, 60.0] {
        let corridor =
            floor().block([0.8, 0.0, -50.0], [1.0, 30.0, 50.0]).block([-1.0, 0.0, -50.0], [-0.8, 30.0, 50.0]);
        let frames = corridor.run(&format!("mode rig; wait 1; turn {rate} 0; wait 2.5"));
        for pair in frames[70..].windows(2) {
            let turned = (pair[1].view.yaw - pair[0].view.yaw + 180.0).rem_euclid(360.0) - 180.0;
            assert!(turned * rate > 0.0, "{rate}: {turned}");
        }
    }
}

#[test]
fn settings_that_were_saved_with_comfort_get_no_detours() {
    let comfort = "set rig.mode orbit; set shakeScale 0; set pitch.air.enabled off";
    assert_eq!(low_wall().end(&format!("{comfort}; mode rig; wait 2")).view.pitch, 0.0);
    assert!(low_wall().end(&format!("{comfort}; set rig.detours.enabled on; mode rig; wait 2")).view.pitch < -20.0);
}

#[test]
fn the_shoulder_view_changes_sides_while_a_wall_takes_its_own() {
    let mut game = side_wall().start();
    close(lens(&game.end("mode shoulder; wait 3")).x, -0.7, 1e-3);
    assert!(!game.camera.is_shoulder_swapped());
    close(lens(&game.end("move 0 1; wait 5")).x, 0.7, 1e-3);
    assert!(lens(&side_wall().end("set rig.detours.swapShoulder off; mode shoulder; wait 3")).x >= 0.0);
}

#[test]
fn a_violent_flick_is_followed_the_way_that_it_went() {
    let frames = floor().run(&format!("mode rig; wait 0.1; {} wait 2", format!("mouse 450 0; step {DT};").repeat(6)));
    let turns = frames.windows(2).map(|pair| (pair[1].view.yaw - pair[0].view.yaw + 180.0).rem_euclid(360.0) - 180.0);
    close(turns.sum(), -270.0, 0.01);
}

#[test]
fn leaving_first_person_while_looking_up_turns_the_view_down_gently() {
    let sharpest_turn = |setup: &str| {
        let frames = floor().run(&format!("{setup}; look 0 60; wait 0.1; cycle-view; wait 1"));
        close(frames.last().unwrap().view.pitch, 0.0, 0.01);
        extremes(frames.windows(2).map(|pair| pair[0].view.pitch - pair[1].view.pitch)).1
    };
    assert!(sharpest_turn("") < 10.0 && sharpest_turn(REACTIVE) > 30.0);
}

#[test]
fn the_body_fades_when_the_rig_looks_up_from_under_it() {
    let opacity = |pitch: f64| floor().end(&format!("mode rig; look 0 {pitch}; wait 2")).view.body_opacity;
    assert!(opacity(70.0) < 0.3 && opacity(15.0) == 1.0);
}

#[test]
fn a_wall_that_leaves_room_enough_gets_no_steep_lift() {
    let view = floor().block([-50.0, 0.0, 2.0], [50.0, 30.0, 3.0]).end("mode rig; look 0 -10; wait 3").view;
    assert!(view.pitch > -25.0 && view.distance > 1.5, "{view:?}");
}

#[test]
fn a_lift_ends_soon_after_its_wall_even_under_a_slow_look_down() {
    let lift_after = |script: &str| {
        let mut game = floor().block([-50.0, 0.0, 0.4], [50.0, 30.0, 1.0]).start();
        let view = game.end(&format!("mode rig; distance 4; look 0 -10; wait 2; move 0 1; {script}")).view;
        game.camera.aim()[1] - view.pitch
    };
    assert!(lift_after("wait 0") > 50.0 && lift_after("wait 1.5") < 10.0, "{}", lift_after("wait 1.5"));
    assert!(lift_after("turn 0 -12; wait 4") < 25.0, "{}", lift_after("turn 0 -12; wait 4"));
}

#[test]
fn a_look_up_from_a_lift_is_not_undone_and_brings_no_slide() {
    for mode in ["rig", "photo"] {
        let mut game = floor().block([-50.0, 0.0, 0.6], [50.0, 30.0, 1.0]).start();
        let lifted = game.end(&format!("look 0 -25; mode {mode}; wait 2")).view;
        let after = game.end("turn 0 24; wait 0.5; turn 0 0; wait 3").view;
        assert!(after.pitch > lifted.pitch + 11.0 && (after.yaw - lifted.yaw).abs() < 0.1, "{lifted:?} {after:?}");
    }
}

#[test]
fn swapping_shoulders_after_a_wall_has_done_so_only_takes_that_back() {
    let frames = side_wall().run("mode shoulder; wait 3; swap-shoulder; move -1 0; wait 1; move 0 0; wait 6");
    let last = frames.last().unwrap();
    close(lens(last).x - last.feet.x, 0.7, 1e-3);
}

#[test]
fn a_lift_is_undone_at_the_users_speed_when_detours_are_turned_off() {
    let frames = low_wall().run("set rig.detours.maxSpeed 10; mode rig; wait 4; set rig.detours.enabled off; wait 9");
    let turns = frames.windows(2).map(|pair| (pair[1].view.pitch - pair[0].view.pitch).abs() / DT);
    let lifted = frames[239].view.pitch;
    let fastest = extremes(turns).1;
    assert!(lifted < -20.0 && fastest <= 10.0 + 1e-6, "{lifted} {fastest}");
    assert_eq!(frames.last().unwrap().view.pitch, 0.0);
}

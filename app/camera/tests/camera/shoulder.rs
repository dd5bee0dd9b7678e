//! The over-the-shoulder view.

use glam::DVec3;

use crate::harness::*;

#[test]
fn the_lens_stands_on_a_sphere_offset_up_and_right_and_looks_through_its_centre() {
    for (look, centre) in [("0 0", [0.7, 1.6, 0.0]), ("90 -40", [0.0, 1.6, -0.7]), ("180 20", [-0.7, 1.6, 0.0])] {
        let frame = floor().end(&format!("mode shoulder; look {look}; step 0"));
        near(lens(&frame) + 2.5 * DVec3::from(frame.view.forward()), centre, 1e-9);
    }
}

#[test]
fn the_pitch_is_clamped_so_that_the_view_never_flips() {
    let frames = floor().run("mode shoulder; turn 0 200; wait 2; turn 0 -200; wait 3");
    let (least, most) = extremes(frames.iter().map(|frame| frame.view.pitch));
    close(least, -80.0, 1e-3);
    close(most, 70.0, 1e-3);
    assert!(frames.iter().all(|frame| frame.view.yaw == 0.0));
}

#[test]
fn the_bodys_yaw_is_coupled_to_the_cameras_or_free_of_it() {
    let script = "mode shoulder; step 0; mouse -900 0; wait 3";
    close(floor().end(script).view.facing, 90.0, 1e-6);
    assert_eq!(floor().end(&format!("set overShoulder.coupled off; {script}")).view.facing, 0.0);
}

#[test]
fn a_shoulder_offset_beside_a_wall_is_swept_and_shrinks_smoothly() {
    let mut game = side_wall().start();
    let frames = game.run(
        "mode rig; set rig.shoulder 0.75; distance 4; move 0 0.3; wait 1
        swap-shoulder; wait 1.5; swap-shoulder; wait 1.5",
    );
    let (leftmost, rightmost) = extremes(frames.iter().map(|frame| lens(frame).x));
    assert!(leftmost < -0.74 && rightmost < 0.32 - 0.25, "{leftmost} {rightmost}");
    assert!(frames.iter().all(|frame| frame.view.distance == 4.0), "the boom keeps its length along the wall");
    assert!(longest_stride(&frames) < 0.08);
}

#[test]
fn the_boom_keeps_its_length_past_the_end_of_a_wall() {
    let frames = side_wall().run("mode shoulder; move 0 1; wait 5");
    assert!(frames.iter().all(|frame| frame.view.distance == 2.5) && longest_stride(&frames) < 0.12);
    close(lens(frames.last().unwrap()).x, 0.7, 1e-3);
}

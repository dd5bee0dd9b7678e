//! The `anticipate` rule.

use boomcam_camera::Clearance;

use crate::harness::*;

fn distances(frames: &[Frame]) -> Vec<f64> {
    frames.iter().map(|frame| frame.view.distance).collect()
}

fn sharpest_step(frames: &[Frame]) -> f64 {
    extremes(distances(frames).windows(2).map(|pair| (pair[1] - pair[0]).abs())).1
}

/// Each stretch of more than 2 cm one way: true is out.
fn moves(frames: &[Frame]) -> Vec<bool> {
    let (mut moves, mut turn) = (Vec::new(), frames[0].view.distance);
    for distance in distances(frames) {
        let is_out = distance > turn;
        if moves.last() == Some(&is_out) && distance != turn {
            turn = distance;
        } else if (distance - turn).abs() > 0.02 {
            moves.push(is_out);
            turn = distance;
        }
    }
    moves
}

fn pole(z: f64, width: f64) -> Boxes {
    floor().block([-width / 2.0, 0.0, z - width / 2.0], [width / 2.0, 4.0, z + width / 2.0])
}

fn strafe_past(build: Boxes, setup: &str) -> Vec<Frame> {
    build.run(&format!("{setup}; distance 4; teleport -3 0 0; move 1 0; wait 1.6"))
}

#[test]
fn it_is_the_default_and_rests_a_stand_off_short_that_shrinks_with_the_room() {
    let scenes = [
        (floor().wall_behind(3.0), 2.3),
        (floor().wall_behind(1.0), 0.92),
        (floor().block([0.6, 0.0, 4.0], [2.0, 4.0, 5.0]), 6.0),
        (side_wall(), 6.0),
    ];
    for (build, expected) in scenes {
        for arrival in ["step 0", "look 180 0; turn 180 0; wait 1; turn 0 0; wait 2"] {
            close(build.clone().end(&format!("distance 6; {arrival}")).view.distance, expected, 1e-6);
        }
    }
}

#[test]
fn it_moves_before_the_wall_arrives() {
    let wall = || floor().block([0.0, 0.0, 1.5], [9.0, 4.0, 2.5]);
    for (setup, reacting) in
        [("", "set collision.policy reactive"), ("mode rig; set rig.anticipate on", "mode rig; set rig.anticipate off")]
    {
        assert!(
            sharpest_step(&strafe_past(wall(), setup)) < 0.3 && sharpest_step(&strafe_past(wall(), reacting)) > 1.0,
            "{setup}"
        );
    }
}

#[test]
fn in_open_ground_it_is_exactly_the_zoom() {
    let frames = floor().run("look 0 -10; move 1 1; turn 200 0; wheel -9; wait 1; wheel 5; wait 1");
    assert!(
        frames
            .iter()
            .all(|frame| frame.view.distance == frame.view.settled && frame.view.clearance == Clearance::Clear)
    );
}

#[test]
fn a_slim_pole_does_not_move_it_and_the_cutaway_shows_the_body() {
    let frames = strafe_past(pole(2.0, 0.1), "");
    assert!(extremes(distances(&frames)).0 >= 3.6);
    let behind = pole(2.0, 0.1).end("distance 4; wait 1").view;
    assert_eq!((behind.distance, behind.cutaway.strength), (4.0, 1.0));
}

#[test]
fn a_pier_a_wall_seen_end_on_and_a_fence_are_no_poles() {
    let fence = (-20..20).fold(floor(), |build, bar| {
        build.block([f64::from(bar) * 0.15, 0.0, 2.0], [f64::from(bar) * 0.15 + 0.05, 4.0, 2.05])
    });
    for build in [pole(2.0, 0.3), floor().block([-0.05, 0.0, 2.0], [0.05, 4.0, 3.0]), fence] {
        assert!(build.end("distance 4; wait 1").view.distance < 1.7);
    }
    assert!(pole(2.0, 0.1).end("set collision.poleWidth 0; distance 4; wait 1").view.distance < 1.7);
}

#[test]
fn a_wall_behind_a_pole_still_counts() {
    close(pole(1.5, 0.1).wall_behind(5.0).end("distance 6; wait 1").view.distance, 4.3, 1e-6);
}

#[test]
fn the_lens_goes_gently_in_front_of_a_pole_that_it_would_meet() {
    for speed in [1, 4, 7] {
        let frames = pole(4.0, 0.1).run(&format!("speed {speed}; distance 4; teleport -3 0 0; move 1 0; wait 6"));
        let gap =
            |frame: &Frame| (lens(frame).x.abs() - 0.05).max(0.0).hypot(((lens(frame).z - 4.0).abs() - 0.05).max(0.0));
        assert!(
            extremes(frames.iter().map(gap)).0 > 0.077 && sharpest_step(&frames) < 0.1,
            "{speed}: {}",
            sharpest_step(&frames)
        );
    }
}

#[test]
fn along_a_colonnade_it_moves_in_once_and_out_once() {
    let piers = (0..10)
        .map(|pier| f64::from(2 * pier))
        .fold(floor(), |build, x| build.block([x, 0.0, 1.5], [x + 1.0, 3.0, 1.8]));
    for (speed, fps) in [1, 2, 4, 7].into_iter().flat_map(|speed| [30, 60, 144].map(|fps| (speed, fps))) {
        let walk = format!("move 1 0; wait {}; move 0 0; wait 1", 24.0 / f64::from(speed));
        let frames = piers.clone().run(&format!("fps {fps}; speed {speed}; distance 4; teleport -2 0 0; {walk}"));
        assert_eq!(moves(&frames), [false, true], "{speed} m/s at {fps}");
    }
}

#[test]
fn a_small_correction_of_aim_beside_a_wall_is_not_taken_for_a_flick() {
    let smooth = [7, 19, 24, 24, 19, 7].map(|counts| format!("mouse -{counts} 0; step {DT};")).concat();
    for nudge in ["mouse -100 0", &smooth] {
        let frames = floor()
            .block([1.5, 0.0, -20.0], [2.0, 4.0, 20.0])
            .run(&format!("distance 6; look -20 -10; wait 0.3; {nudge}; wait 1"));
        assert!(extremes(distances(&frames)).0 > 5.9, "{nudge}: {:?}", extremes(distances(&frames)));
    }
}

#[test]
fn a_zoom_goes_out_past_a_pole_beside_the_line_or_on_it() {
    for x in [0.25, 0.0] {
        let frames = pole(2.0, 0.1).run(&format!("distance 1; teleport {x} 0 0; wait 0.1; wheel -7; wait 3"));
        assert_eq!((frames.last().unwrap().view.distance, moves(&frames)), (6.0, vec![true]), "{x}");
    }
}

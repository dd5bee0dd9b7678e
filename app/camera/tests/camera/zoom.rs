//! The ladder, and the steps along it.

use crate::harness::*;

const LADDER: [f64; 22] = [
    0.0, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 25.0, 40.0, 65.0, 105.0, 170.0, 208.0, 275.0,
    450.0, 650.0,
];

fn target(script: &str) -> f64 {
    floor().end(&format!("{script}; step {DT}")).view.target
}

fn ladder(detents: &str) -> Vec<f64> {
    let mut game = floor().start();
    game.run(&format!("set zoom.barrier off; set zoom.detents {detents}"));
    game.camera.detents().into()
}

#[test]
fn one_notch_toward_you_is_one_detent_out_and_away_is_one_in() {
    let mut game = floor().start();
    for detent in &LADDER[1..] {
        assert_eq!(game.end("wheel -1; wait 0.3").view.target, *detent);
    }
    for detent in LADDER[..21].iter().rev() {
        assert_eq!(game.end("wheel 1; wait 0.3").view.target, *detent);
    }
}

#[test]
fn from_between_detents_a_notch_goes_to_the_next_one() {
    assert_eq!((target("distance 7; wheel -1"), target("distance 7; wheel 1")), (8.0, 6.0));
}

#[test]
fn a_ladder_gets_zero_in_front_and_drops_what_is_not_a_rising_number() {
    assert_eq!(ladder("2, x, 4,, 3, 4, NaN, inf, -1, 9"), [0.0, 2.0, 4.0, 9.0]);
}

#[test]
fn a_ladder_with_nothing_usable_is_the_default() {
    for detents in ["", "0", "far, -3"] {
        assert_eq!(ladder(detents), LADDER.into_iter().filter(|&detent| detent != 208.0).collect::<Vec<_>>());
    }
}

#[test]
fn the_ease_is_the_same_curve_at_30_and_240_frames_a_second() {
    let [slow, fast] = [30, 240].map(|fps| floor().run(&format!("fps {fps}; wheel -8; wait 1")));
    for (index, frame) in slow.iter().enumerate() {
        close(frame.view.distance, 6.0 * (1.0 - left(10.0, frame.time)), 1e-9);
        close(frame.view.distance, fast[8 * index + 7].view.distance, 1e-9);
    }
    close(floor().end("set zoom.easeRate 2; wheel -1; wait 0.5").view.settled, 1.0 - left(2.0, 0.5), 1e-9);
}

#[test]
fn within_the_snap_the_camera_lands_in_first_person_exactly() {
    for (setup, snap) in [("", 0.02), ("set zoom.firstPersonSnap 0.3", 0.3)] {
        for frame in floor().run(&format!("{setup}; distance 1; wheel 1; wait 1")) {
            let eased = left(10.0, frame.time);
            close(frame.view.distance, if eased > snap { eased } else { 0.0 }, 1e-12);
        }
    }
    let frame = floor().end("distance 1; wheel 1; wait 1");
    assert_eq!(frame.view.lens, frame.eye.to_array());
}

#[test]
fn f5_goes_to_six_metres_first_and_then_to_the_last_distance_used() {
    let mut game = floor().start();
    let mut press = |before: &str| game.end(&format!("{before}; cycle-view; wait 1")).view.target;
    assert_eq!([press(""), press("wheel -2; wait 1"), press(""), press("")], [6.0, 0.0, 10.0, 0.0]);
}

#[test]
fn fractions_of_a_notch_and_trackpad_pixels_add_up() {
    let scroll = |input: &str, times| target(&format!("{input}; wait 0.05;").repeat(times));
    assert_eq!([scroll("wheel -0.125", 7), scroll("wheel -0.125", 8), scroll("wheel -0.1", 10)], [0.0, 1.0, 1.0]);
    assert_eq!(
        [scroll("wheel-pixels -13", 3), scroll("wheel-pixels -10", 4), scroll("wheel-pixels -40", 2)],
        [0.0, 1.0, 1.5]
    );
}

#[test]
fn a_leftover_fraction_does_not_swallow_a_notch_the_other_way() {
    assert_eq!(target(&format!("distance 6; wheel-pixels -10; step {DT}; wheel 1")), 5.0);
    assert_eq!(target(&format!("distance 6; wheel -0.5; wait 1; wheel 0.5; step {DT}; wheel 0.5")), 5.0);
}

#[test]
fn a_ladder_and_a_curve_may_have_spaces_in_place_of_commas() {
    assert_eq!(ladder("0 2 4 8"), [0.0, 2.0, 4.0, 8.0]);
    assert_eq!(floor().end("set zoomFov.keys 0:1 1:0.5; distance 650; step 0").view.fov, 30.0);
}

//! The pause at the edge of the far zone.

use crate::harness::*;

/// On the barrier, in the frame of the notch that arrived from below.
fn arrived(setup: &str) -> Game {
    let mut game = floor().start();
    game.run(&format!("{setup}; distance 170; wheel -1; step {DT}"));
    game
}

fn barrier(setup: &str) -> Option<f64> {
    arrived(setup).camera.barrier()
}

#[test]
fn the_barrier_is_read_off_the_curve_and_is_a_detent() {
    assert_eq!(barrier(""), Some(0.32 * 650.0));
    assert_eq!(barrier("set zoom.detents 10, 100"), Some(32.0));
    assert_eq!(barrier("set zoomFov.keys 0:1, 0.1:0.9, 0.2:0.9, 0.5:0.9, 1:0.1"), Some(325.0));
    assert_eq!(barrier("set zoomFov.keys 0:1, 0.5:0.8, 1:0.1"), None);
}

#[test]
fn a_flick_stops_at_the_barrier_from_either_side() {
    assert_eq!(floor().end("wheel -40; wait 1").view.target, 208.0);
    assert_eq!(floor().end("distance 650; wheel 40; wait 1").view.target, 208.0);
    assert_eq!(floor().end(&format!("distance 65; {}", format!("wheel -1; step {DT};").repeat(15))).view.target, 208.0);
}

#[test]
fn leaving_the_barrier_either_way_needs_the_pause() {
    for (notch, beyond) in [(-1, 275.0), (1, 170.0)] {
        let after =
            |setup: &str, seconds: f64| arrived(setup).end(&format!("wheel {notch}; step {seconds}")).view.target;
        assert_eq!([after("", 0.27), after("", 0.28)], [208.0, beyond]);
        let longer = "set zoom.barrierPause 1";
        assert_eq!([after(longer, 0.9), after(longer, 1.0)], [208.0, beyond]);
    }
}

#[test]
fn a_wheel_that_keeps_turning_crosses_once_the_pause_has_run_from_the_notch_that_arrived() {
    for input in ["wheel -1", "wheel-pixels -40"] {
        let frames = arrived("").run(&format!("{input}; step {DT};").repeat(20));
        assert_eq!(
            frames.iter().position(|frame| frame.view.target > 208.0),
            Some((0.28_f64 / DT).ceil() as usize - 1)
        );
    }
}

#[test]
fn a_trackpads_momentum_does_not_cross_but_a_new_swipe_does() {
    for (decay, start) in [(0.9_f64, "distance 105"), (0.97, "distance 40"), (0.99, "distance 170")] {
        let tail: String =
            (0..150).map(|frame| format!("wheel-pixels {}; step {DT};", (-60.0 * decay.powi(frame)).round())).collect();
        let mut game = floor().start();
        assert_eq!(game.end(&format!("{start}; {tail}")).view.target, 208.0, "{decay}");
        assert!(game.end(&format!("wheel-pixels -60; step {DT}")).view.target > 208.0);
    }
}

#[test]
fn a_fresh_swipe_leaves_the_barrier_however_uneven_it_is() {
    let swipe = [10, 9, 10, 7, 6].map(|pixels| format!("wheel-pixels -{pixels}; step {DT};")).concat();
    assert_eq!(arrived("").end(&format!("wait 1; {swipe}")).view.target, 275.0);
}

#[test]
fn momentum_that_arrives_as_fractions_of_a_notch_does_not_cross_either() {
    // Windows rounds each amount to a 120th of a notch, and X11 does not.
    for parts in [120.0, 1e6] {
        let amount = |frame: i32| (-1.5 * 0.965_f64.powi(frame) * parts).round() / parts;
        let tail: String = (0..110).map(|frame| format!("wheel {}; step {DT};", amount(frame))).collect();
        assert_eq!(floor().end(&format!("distance 40; {tail}")).view.target, 208.0, "{parts}");
    }
}

#[test]
fn a_high_resolution_wheel_gets_through_even_as_it_slows() {
    for steps_per_notch in [8.0, 12.0, 15.0, 16.0] {
        let amount = |frame: usize| f64::from([5, 4, 4, 2, 3, 1][frame / 10]) / steps_per_notch;
        let turn: String = (0..60).map(|frame| format!("wheel -{}; step {DT};", amount(frame))).collect();
        assert!(floor().end(&format!("distance 170; {turn}")).view.target > 208.0, "{steps_per_notch}");
    }
}

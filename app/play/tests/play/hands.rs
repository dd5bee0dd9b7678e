//! The default camera under input as hands and mice really make it, beside the yard's walls.

use crate::harness::*;

const FAST_FRAME: &str = "step 0.006944444;";

/// A minimum-jerk turn to the right at 144 frames a second, in whole mouse counts.
fn flick(degrees: f64, frames: u32) -> String {
    let counts_after = |frame: u32| {
        let time = f64::from(frame) / f64::from(frames);
        (10.0 * degrees * time.powi(3) * (10.0 - 15.0 * time + 6.0 * time * time)).round()
    };
    (0..frames)
        .map(|frame| format!("mouse {} 0; {FAST_FRAME}", counts_after(frame + 1) - counts_after(frame)))
        .collect()
}

#[test]
fn a_flick_that_stops_short_of_a_wall_is_no_alarm() {
    let script = format!("distance 6; look 220 -10; teleport -15 0 23; wait 1; {} wait 2", flick(120.0, 28));
    let frames = Game::in_yard().run(&script);
    assert!(shortest(&frames) > 5.0, "{}", shortest(&frames));
}

#[test]
fn dodging_before_a_doorway_is_no_alarm() {
    let dodges = "move -1 0; wait 0.2; move 1 0; wait 0.2;".repeat(6);
    let frames =
        Game::in_yard().run(&format!("distance 6; look 0 -10; teleport 0 0 -24; wait 1; move 1 0; wait 0.1; {dodges}"));
    assert!(shortest(&frames) > 5.5, "{}", shortest(&frames));
}

#[test]
fn a_trembling_hand_does_not_delay_the_return() {
    let tremor: String = [1, 1, 1, -1, -1, -1]
        .repeat(5)
        .iter()
        .map(|counts| format!("mouse {counts} 0; {}", FAST_FRAME.repeat(5)))
        .collect();
    let mut game = Game::in_yard();
    let turned = game.end(&format!("distance 6; look 0 -10; teleport -15 0 22.1; wait 1; {}", flick(-180.0, 38)));
    let frames = game.run(&tremor);
    let back = frames.iter().find(|frame| frame.view.distance > 5.9).unwrap();
    assert!(turned.view.distance < 3.0 && back.time - turned.time <= 0.6, "{}", back.time - turned.time);
}

#[test]
fn the_mouses_polling_rate_hardly_changes_the_path() {
    let pan = |counts_after: &dyn Fn(f64) -> f64| {
        let step = |frame: u32| {
            let [before, after] = [frame, frame + 1].map(|frame| counts_after(f64::from(frame) / 144.0));
            format!("mouse {} 0; {FAST_FRAME}", after - before)
        };
        let turn: String = (0..720).map(step).collect();
        distances(&Game::in_yard().run(&format!("distance 6; look 150 -10; teleport -15 0 22.1; wait 1; {turn}")))
    };
    let smooth = pan(&|seconds| 300.0 * seconds);
    let polled = pan(&|seconds| (300.0 * (seconds * 125.0).floor() / 125.0).round());
    let gap = extremes(smooth.iter().zip(&polled).map(|(smooth, polled)| (smooth - polled).abs())).1;
    assert!(gap < 0.2 && extremes(smooth).0 < 3.0, "{gap}");
}

//! The four kinds of lag, seen through the rig.

use crate::harness::*;

const KINDS: [&str; 4] = ["halfLife", "percentage", "speedLimit", "speedLimitSlowDown"];

fn lagging(kind: &str, aim_rate: f64, top_speed: f64) -> Game {
    let mut game = floor().start();
    let lag = "set rig.aimLag";
    game.run(&format!(
        "mode rig; set rig.mode orbit; {lag}.kind {kind}; {lag}.rate {aim_rate}; {lag}.maxSpeed {top_speed}
        set rig.focusLag.kind {kind}; set rig.focusLag.maxSpeed 5; step 0"
    ));
    game
}

#[test]
fn half_life_closes_half_the_gap_in_each() {
    close(lagging("halfLife", 1.0, 1.0).end("look 80 0; step 0.16").view.yaw, 60.0, 1e-9);
}

#[test]
fn percentage_closes_its_share_of_the_gap_each_second() {
    close(lagging("percentage", 0.5, 1.0).end("look 80 0; step 0.001").view.yaw, 80.0 * 0.5 * 0.001, 1e-4);
    close(lagging("percentage", 0.5, 1.0).end("look 80 0; wait 2").view.yaw, 80.0 * (1.0 - left(0.5, 2.0)), 1e-9);
}

#[test]
fn a_speed_limit_holds_until_the_gap_is_under_it() {
    let mut game = lagging("speedLimit", 1.0, 20.0);
    close(game.end("look 80 0; wait 3").view.yaw, 60.0, 1e-9);
    close(game.end("wait 1").view.yaw, 80.0 - 20.0 * left(1.0, 1.0), 1e-9);
}

#[test]
fn the_slow_down_starts_four_times_as_far_from_the_end() {
    let mut game = lagging("speedLimitSlowDown", 1.0, 20.0);
    close(game.end("look 100 0; wait 1").view.yaw, 20.0, 1e-9);
    close(game.end("wait 1").view.yaw, 100.0 - 80.0 * left(0.25, 1.0), 1e-9);
}

#[test]
fn angles_lag_the_short_way_round() {
    for kind in KINDS {
        let frames = lagging(kind, 12.0, 360.0).run("look 170 0; teleport 0 0 0; step 0; look -170 0; wait 3");
        assert!(frames.iter().all(|frame| frame.view.yaw.abs() >= 170.0 - 1e-9), "{kind}");
        close(frames.last().unwrap().view.yaw, -170.0, 0.01);
    }
}

#[test]
fn no_lag_overshoots_on_a_long_frame() {
    for (kind, seconds) in KINDS.into_iter().flat_map(|kind| [0.3, 2.0, 1000.0].map(|seconds| (kind, seconds))) {
        let yaw = lagging(kind, 12.0, 360.0).end(&format!("look 90 0; step {seconds}")).view.yaw;
        assert!(yaw > 45.0 && yaw <= 90.0, "{kind}: {yaw}");
    }
}

#[test]
fn no_lag_depends_on_the_frame_rate() {
    for kind in KINDS {
        let [slow, fast] = [30, 240].map(|fps| {
            let mut game = lagging(kind, 12.0, 100.0);
            (game.end(&format!("fps {fps}; look 50 -20; turn 70 0; wait 0.5")), lens(&game.end("step 0")))
        });
        close(slow.0.view.yaw, fast.0.view.yaw, 1e-3);
        near(slow.1, fast.1.into(), 1e-3);
    }
}

#[test]
fn the_lag_behind_a_steady_run_is_the_same_at_30_and_240_frames_a_second() {
    for kind in KINDS {
        let mut game = lagging(kind, 12.0, 360.0);
        let lags = [240, 30, 240].map(|fps| {
            let frame = game.end(&format!("move 0 1; fps {fps}; wait 6"));
            lens(&frame).z - frame.feet.z - 6.0
        });
        let (least, most) = extremes(lags);
        assert!(least > 0.4 && most - least < 1e-3, "{kind}: {lags:?}");
    }
}

use boomcam_camera::Direction;
use boomcam_play::Frame;

use crate::harness::*;

/// The frame that ends `seconds` after the one in which `input` was given.
fn after(input: &str, seconds: f64) -> Frame {
    floor().end(&format!("{input}; step {DT}; step {seconds}"))
}

const CROSS_OUT: &str = "distance 208; wheel -1";

#[test]
fn the_track_appears_at_once_holds_and_fades() {
    let opacity = |input: &str, seconds| after(input, seconds).track.map_or(0.0, |track| track.opacity);
    for (seconds, expected) in [(0.0, 1.0), (0.23, 1.0), (0.23 + 0.17, 0.5), (0.58, 0.0)] {
        close(opacity("wheel -1", seconds), expected, 1e-9);
    }
    close(
        opacity("set client.hud.zoomTrack.holdSeconds 1; set client.hud.zoomTrack.fadeSeconds 2; key F5 tap", 1.5),
        0.75,
        1e-9,
    );
    assert_eq!([opacity("", 0.0), opacity("set client.hud.zoomTrack.enabled off; wheel -1", 0.0)], [0.0; 2]);
}

#[test]
fn a_refused_step_flashes_that_end_of_the_track() {
    let flash = |input| after(input, 0.0).track.unwrap().flash;
    assert_eq!(
        [flash("wheel 1"), flash("distance 650; wheel -1"), flash("wheel -1")],
        [Some((Direction::In, 1.0)), Some((Direction::Out, 1.0)), None]
    );
}

#[test]
fn the_barriers_bar_fills_as_the_pause_runs() {
    assert_eq!(
        [0.0, 0.14, 0.3].map(|seconds| after("distance 170; wheel -1", seconds).view.barrier_charge),
        [Some(0.0), Some(0.5), Some(1.0)]
    );
    assert_eq!(after("wheel -1", 0.0).view.barrier_charge, None);
}

#[test]
fn a_crossing_pulses_the_bar() {
    let pulse = |setup: &str, seconds| after(&format!("{setup}; {CROSS_OUT}"), seconds).track.unwrap().pulse;
    assert_eq!(
        [pulse("", 0.1), pulse("", 0.41), pulse("set client.hud.zoomTrack.crossPulseSeconds 0.2", 0.1)],
        [Some(0.25), None, Some(0.5)]
    );
}

#[test]
fn a_crossing_names_the_view_in_a_label_that_fades_in_holds_and_fades_out() {
    let opacity = |setup: &str, seconds| {
        after(&format!("{setup}; {CROSS_OUT}"), seconds).label.map_or(0.0, |label| label.opacity)
    };
    for (seconds, expected) in [(0.075, 0.5), (0.15, 1.0), (0.95, 1.0), (0.95 + 0.225, 0.5), (1.41, 0.0)] {
        close(opacity("", seconds), expected, 1e-9);
    }
    let custom = ["fadeInSeconds 1", "holdSeconds 2", "fadeOutSeconds 4"]
        .map(|set| format!("set client.hud.zoomLabel.{set};"))
        .concat();
    assert_eq!(
        [opacity(&custom, 0.25), opacity(&custom, 4.0), opacity("set client.hud.zoomLabel.enabled off", 0.5)],
        [0.25, 0.75, 0.0]
    );
    assert_eq!(
        [CROSS_OUT, "distance 275; wheel 1; wait 1; wheel 1"].map(|input| after(input, 0.2).label.unwrap().text),
        ["Isometric view", "Third person"]
    );
}

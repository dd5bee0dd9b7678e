//! The paths that may never change: the camera's under `preset reference` in `player` mode, and the body's in every mode.
//!
//! The files in `tests/golden` hold every twentieth line of `boomcam trace` from the first release, playing `play.txt`
//! in the yard. They are never made again. If one of these tests fails, users' recordings no longer replay as they did.

use boomcam_play::Frame;

use crate::harness::*;

const PLAY: &str = include_str!("../golden/play.txt");
const FRAMES_A_ROW: usize = 20;
const MICROMETRE: f64 = 1e-6;

fn after_version(command: &str) -> String {
    PLAY.replace("version 1\n", &format!("version 1\n{command}\n"))
}

/// Enters and leaves a mode that holds the body, each time the player starts to sprint.
fn toggling(mode: &str) -> String {
    PLAY.replace("key Shift down\n", &format!("key Shift down\naction {mode}\n"))
}

fn assert_matches(script: &str, golden: &str, measure: fn(&Frame) -> Vec<f64>) {
    let frames = Game::in_yard().run(script);
    let rows: Vec<&str> = golden.lines().skip(1).collect();
    assert_eq!(frames.len() / FRAMES_A_ROW, rows.len());
    for (frames, row) in frames.chunks(FRAMES_A_ROW).zip(rows) {
        let frame = &frames[FRAMES_A_ROW - 1];
        let actual = measure(frame);
        let expected: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        assert_eq!(actual.len(), expected.len());
        let agrees = actual.iter().zip(&expected).all(|(actual, expected)| (actual - expected).abs() <= MICROMETRE);
        assert!(agrees, "at {:.2} s: {actual:?}, but the release gave {row}", frame.time);
    }
}

#[test]
fn the_reference_camera_keeps_its_released_path() {
    assert_matches(&after_version("preset reference"), include_str!("../golden/reference-camera.csv"), |frame| {
        let view = &frame.view;
        [view.lens.as_slice(), &[view.yaw, view.pitch, view.fov, view.near]].concat()
    });
}

#[test]
fn the_body_keeps_its_released_path_in_every_mode() {
    for (script, golden) in [
        (after_version("mode player"), include_str!("../golden/body-player.csv")),
        (after_version("mode rig"), include_str!("../golden/body-rig.csv")),
        (after_version("mode shoulder"), include_str!("../golden/body-shoulder.csv")),
        (toggling("photo"), include_str!("../golden/body-photo.csv")),
        (toggling("free"), include_str!("../golden/body-free.csv")),
    ] {
        assert_matches(&script, golden, |frame| frame.feet.to_array().into());
    }
}

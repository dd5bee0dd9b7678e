//! The pitch limit over real jumps and falls. Its rules are tested in the library.

use crate::harness::*;

/// Gravity so weak that the player hangs where put.
const HOVER: &str = "set client.player.gravity 0.1";

/// The limit in the air once it has eased, with the feet still at `height`.
fn air_limit(level: Build, setup: &str, height: f64) -> f64 {
    level.end(&format!("{HOVER}; {setup}; distance 6; teleport 0 {height} 0; step 30")).view.pitch_limit
}

#[test]
fn an_ordinary_jump_does_not_move_the_limit() {
    assert!(floor().run("distance 6; key Space tap; wait 1").iter().all(|frame| frame.view.pitch_limit == 0.0));
    assert!(air_limit(floor(), "set client.camera.pitch.air.minHeightMeters 0.5", 1.0) > 10.0);
    assert_eq!(air_limit(floor(), "set client.camera.pitch.air.enabled off", 30.0), 0.0);
}

#[test]
fn the_air_limit_opens_and_closes_at_its_two_rates() {
    let custom = "set client.camera.pitch.air.easeRate 1; set client.camera.pitch.air.closeRate 2";
    for (setup, opening, closing) in [("", 4.0, 12.0), (custom, 1.0, 2.0)] {
        let frames = floor().run(&format!("{setup}; distance 6; teleport 0 40 0; wait 2.5"));
        close(frames[29].view.pitch_limit, 89.0 * (1.0 - left(opening, 0.5)), 1e-6);
        let landed = frames.iter().position(|frame| frame.grounded).unwrap();
        close(frames[landed + 6].view.pitch_limit / frames[landed].view.pitch_limit, left(closing, 0.1), 1e-6);
    }
}

#[test]
fn a_fall_on_to_the_floor_brings_the_view_down_without_driving_the_camera_into_it() {
    for height in [8, 20, 60] {
        let frames = floor().run(&format!("preset reference; distance 6; teleport 0 {height} 0; turn 0 300; wait 4"));
        let (nearest, steepest) = (
            extremes(frames.iter().map(|frame| frame.view.distance)).0,
            extremes(frames.iter().map(|frame| frame.view.pitch)).1,
        );
        assert!(
            nearest > 5.0 && steepest > 30.0 && frames[239].view.pitch < 0.01,
            "from {height} m: {nearest} m and {steepest}°"
        );
    }
}

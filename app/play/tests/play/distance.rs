//! What follows from the distance.

use boomcam_camera::View;

use crate::harness::*;

fn at(setup: &str, distance: f64) -> View {
    floor().end(&format!("{setup}; distance {distance}; step {DT}")).view
}

#[test]
fn the_speed_field_is_full_in_first_person_and_leaves_as_the_body_appears() {
    let widening = |setup: &str, distance: f64| {
        floor().end(&format!("{setup}; distance {distance}; move 0 1; wait 3")).view.fov - at("", distance).fov
    };
    for (distance, degrees) in [(0.0, 8.0), (0.25, 8.0), (0.475, 4.0), (0.7, 0.0)] {
        close(widening("key Shift down", distance), degrees, 1e-6);
    }
    assert_eq!(widening("", 0.0), 0.0);
    close(widening("key Shift down; set client.camera.speedFov.degrees 3", 0.0), 3.0, 1e-6);
}

#[test]
fn the_wind_rises_with_distance_and_with_looking_down() {
    let wind = |script: &str| floor().end(&format!("{script}; step 60")).wind;
    for (distance, pitch, gain) in [(80, -30, 0.0), (170, -30, 0.15), (260, -10, 0.3), (260, -5, 0.15), (260, 0, 0.0)] {
        close(wind(&format!("distance {distance}; look 0 {pitch}")), gain, 1e-9);
    }
    let custom = ["startDistance 0", "fullDistance 20", "maxGain 1", "lookDownDegrees 40"]
        .map(|set| format!("set client.audio.zoomWind.{set};"));
    close(wind(&format!("{} distance 10; look 0 -10", custom.concat())), 0.125, 1e-9);
    assert_eq!(wind("set client.audio.zoomWind.enabled off; distance 650"), 0.0);
}

#[test]
fn the_wind_follows_at_its_smoothing_rate() {
    for (setup, rate) in [("", 1.0), ("set client.audio.zoomWind.smoothing 3", 3.0)] {
        close(floor().end(&format!("{setup}; distance 650; wait 0.5")).wind, 0.3 * (1.0 - left(rate, 0.5)), 1e-9);
    }
}

#[test]
fn the_comfort_preset_keeps_the_field_still_and_makes_no_nudge_or_unasked_turn() {
    let frames =
        floor().run("preset comfort; key Shift down; move 0 1; wait 1; key Space tap; wait 1; move 0 0; wait 1");
    assert!(frames.iter().all(|frame| frame.view.fov == 60.0));
    assert!(
        floor().run("preset comfort; wheel -40; wait 1").iter().all(|frame| frame.view.distance == frame.view.settled)
    );
    let falling = floor().run("preset comfort; distance 4; teleport 0 30 0; wait 0.5; mouse 0 -300; wait 3");
    assert!(falling[30..].iter().all(|frame| frame.view.pitch == falling[30].view.pitch));
    let mut game = floor().start();
    game.run("preset comfort");
    assert!(!game.0.settings().render.motion_blur.enabled);
    let far_out = floor().run("preset comfort; distance 275; mouse 100 0; wait 1");
    assert!(far_out.iter().all(|frame| frame.view.yaw == -10.0));
}

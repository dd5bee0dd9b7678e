//! What follows from the distance.

use boomcam_camera::View;

use crate::harness::*;

fn at(setup: &str, distance: f64) -> View {
    floor().end(&format!("{setup}; distance {distance}; step {DT}")).view
}

#[test]
fn the_field_follows_its_keys_and_is_flat_on_the_plateau() {
    assert_eq!(at("set client.camera.fov 73", 0.0).fov, 73.0);
    for (distance, multiplier) in [(6.5, 0.85), (40.0, 0.85), (208.0, 0.85), (650.0, 0.04)] {
        close(at("", distance).fov, 60.0 * multiplier, 1e-9);
    }
    close(at("set client.camera.zoom.detents 100", 100.0).fov, 2.4, 1e-9);
    assert_eq!(at("set client.camera.zoomFov.enabled off", 650.0).fov, 60.0);
}

#[test]
fn the_field_narrows_without_overshoot_or_a_step() {
    let frames = floor()
        .run(&(0..=2600).map(|quarter| format!("distance {}; step 0;", f64::from(quarter) / 4.0)).collect::<String>());
    assert!(frames.windows(2).all(|pair| (0.0..0.6).contains(&(pair[0].view.fov - pair[1].view.fov))));
}

#[test]
fn the_curve_is_normalised_to_first_person() {
    let keys = "set client.camera.zoomFov.keys 0:2, 1:1";
    assert_eq!((at(keys, 0.0).fov, at(keys, 650.0).fov), (60.0, 30.0));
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
fn the_body_fades_in_by_the_distance_alone() {
    for (distance, opacity) in [(0.0, 0.0), (0.25, 0.0), (0.475, 0.5), (0.7, 1.0), (1.0, 1.0)] {
        close(at("", distance).body_opacity, opacity, 1e-9);
        close(at("set client.camera.firstPersonBody off", distance).body_opacity, opacity, 1e-9);
    }
    close(at("set client.camera.bodyFade.near 1; set client.camera.bodyFade.far 3", 1.5).body_opacity, 0.25, 1e-9);
    close(floor().wall_behind(0.95).end("distance 6; wait 1").view.body_opacity, 0.5, 1e-5);
}

#[test]
fn the_crosshair_shows_only_at_distance_zero() {
    assert_eq!([0.0, 0.03, 6.0].map(|distance| at("", distance).crosshair), [true, false, false]);
}

#[test]
fn look_is_raw_up_to_the_barrier_and_smoothed_past_it() {
    let turned = |setup: &str, seconds: f64| floor().end(&format!("{setup}; mouse -100 0; wait {seconds}")).view.yaw;
    assert_eq!(
        [
            turned("distance 0", DT),
            turned("distance 208", DT),
            turned("distance 275; set client.camera.farLook.smoothing off", DT)
        ],
        [10.0; 3]
    );
    for fps in [30, 240] {
        close(turned(&format!("distance 275; fps {fps}"), 0.1), 10.0 * (1.0 - left(1.0 / 0.12, 0.1)), 1e-9);
    }
    close(turned("distance 275; set client.camera.farLook.seconds 1", 0.1), 10.0 * (1.0 - left(1.0, 0.1)), 1e-9);
}

#[test]
fn leaving_the_far_zone_hands_back_the_look_that_is_held() {
    close(floor().end(&format!("distance 275; mouse -100 0; step {DT}; distance 6; step {DT}")).view.yaw, 10.0, 1e-12);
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

#[test]
fn settings_that_contradict_each_other_give_a_defined_camera() {
    let crossed = "set client.camera.bodyFade.near 2; set client.camera.bodyFade.far 1";
    assert_eq!([0.0, 1.5, 2.1].map(|distance| at(crossed, distance).body_opacity), [0.0, 0.0, 1.0]);
    let one_rung = floor().end("set client.camera.zoom.detents 5; wheel -9; wait 1; wheel -9; wait 3").view;
    assert_eq!((one_rung.distance, one_rung.pitch_limit), (5.0, 0.0));
    assert_eq!(floor().end("set client.camera.zoomFov.keys 0:1, 1:0.5; wheel -40; wait 4").view.fov, 30.0);
    close(at("set client.camera.zoomFov.keys nonsense", 650.0).fov, 2.4, 1e-9);
    assert_eq!(at("set client.camera.pitch.unlockMeters 3", 4.0).pitch_limit, 0.0);
}

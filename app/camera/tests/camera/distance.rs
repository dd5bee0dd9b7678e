//! What follows from the distance.

use boomcam_camera::View;

use crate::harness::*;

fn at(setup: &str, distance: f64) -> View {
    floor().end(&format!("{setup}; distance {distance}; step {DT}")).view
}

#[test]
fn the_field_follows_its_keys_and_is_flat_on_the_plateau() {
    assert_eq!(at("set fov 73", 0.0).fov, 73.0);
    for (distance, multiplier) in [(6.5, 0.85), (40.0, 0.85), (208.0, 0.85), (650.0, 0.04)] {
        close(at("", distance).fov, 60.0 * multiplier, 1e-9);
    }
    close(at("set zoom.detents 100", 100.0).fov, 2.4, 1e-9);
    assert_eq!(at("set zoomFov.enabled off", 650.0).fov, 60.0);
}

#[test]
fn the_field_narrows_without_overshoot_or_a_step() {
    let frames = floor()
        .run(&(0..=2600).map(|quarter| format!("distance {}; step 0;", f64::from(quarter) / 4.0)).collect::<String>());
    assert!(frames.windows(2).all(|pair| (0.0..0.6).contains(&(pair[0].view.fov - pair[1].view.fov))));
}

#[test]
fn the_curve_is_normalised_to_first_person() {
    let keys = "set zoomFov.keys 0:2, 1:1";
    assert_eq!((at(keys, 0.0).fov, at(keys, 650.0).fov), (60.0, 30.0));
}

#[test]
fn the_body_fades_in_by_the_distance_alone() {
    for (distance, opacity) in [(0.0, 0.0), (0.25, 0.0), (0.475, 0.5), (0.7, 1.0), (1.0, 1.0)] {
        close(at("", distance).body_opacity, opacity, 1e-9);
        close(at("set firstPersonBody off", distance).body_opacity, opacity, 1e-9);
    }
    close(at("set bodyFade.near 1; set bodyFade.far 3", 1.5).body_opacity, 0.25, 1e-9);
    close(floor().wall_behind(0.95).under(REACTIVE).end("distance 6; wait 1").view.body_opacity, 0.5, 1e-5);
    let squeezed = floor().wall_behind(0.55).end("distance 6; wait 1").view;
    assert!(squeezed.distance < 0.55);
    close(squeezed.body_opacity, at("", squeezed.distance).body_opacity, 1e-9);
}

#[test]
fn the_crosshair_shows_only_at_distance_zero() {
    assert_eq!([0.0, 0.03, 6.0].map(|distance| at("", distance).crosshair), [true, false, false]);
}

#[test]
fn look_is_raw_up_to_the_barrier_and_smoothed_past_it() {
    let turned = |setup: &str, seconds: f64| floor().end(&format!("{setup}; mouse -100 0; wait {seconds}")).view.yaw;
    assert_eq!(
        [turned("distance 0", DT), turned("distance 208", DT), turned("distance 275; set farLook.smoothing off", DT)],
        [10.0; 3]
    );
    for fps in [30, 240] {
        close(turned(&format!("distance 275; fps {fps}"), 0.1), 10.0 * (1.0 - left(1.0 / 0.12, 0.1)), 1e-9);
    }
    close(turned("distance 275; set farLook.seconds 1", 0.1), 10.0 * (1.0 - left(1.0, 0.1)), 1e-9);
}

#[test]
fn leaving_the_far_zone_hands_back_the_look_that_is_held() {
    close(floor().end(&format!("distance 275; mouse -100 0; step {DT}; distance 6; step {DT}")).view.yaw, 10.0, 1e-12);
}

#[test]
fn settings_that_contradict_each_other_give_a_defined_camera() {
    let crossed = "set bodyFade.near 2; set bodyFade.far 1";
    assert_eq!([0.0, 1.5, 2.1].map(|distance| at(crossed, distance).body_opacity), [0.0, 0.0, 1.0]);
    let one_rung = floor().end("set zoom.detents 5; wheel -9; wait 1; wheel -9; wait 3").view;
    assert_eq!((one_rung.distance, one_rung.pitch_limit), (5.0, 0.0));
    assert_eq!(floor().end("set zoomFov.keys 0:1, 1:0.5; wheel -40; wait 4").view.fov, 30.0);
    close(at("set zoomFov.keys nonsense", 650.0).fov, 2.4, 1e-9);
    assert_eq!(at("set pitch.unlockMeters 3", 4.0).pitch_limit, 0.0);
}

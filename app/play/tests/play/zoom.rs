use boomcam_play::Event::{self, *};

use crate::harness::*;

fn target(script: &str) -> f64 {
    floor().end(&format!("{script}; step {DT}")).view.target
}

fn heard(script: &str) -> Vec<Event> {
    events(&floor().run(script))
}

#[test]
fn alt_refuses_the_wheel_and_shift_and_ctrl_do_not() {
    assert_eq!(["Alt", "Shift", "Ctrl"].map(|key| target(&format!("key {key} down; wheel -1"))), [0.0, 1.0, 1.0]);
}

#[test]
fn the_zoom_can_be_bound_to_two_keys_one_press_a_detent() {
    let bind = "set client.camera.zoom.binding keys:PageUp,PageDown; distance 4";
    assert_eq!(target(&format!("{bind}; key PageUp down; wait 1; key PageUp down")), 3.0);
    assert_eq!(target(&format!("{bind}; key PageDown tap; key PageDown tap")), 6.0);
    assert_eq!(target(&format!("{bind}; wheel 1")), 4.0);
}

#[test]
fn with_no_binding_f5_and_the_console_still_work() {
    let none = "set client.camera.zoom.binding none";
    assert_eq!(
        ["wheel -1", "key F5 tap", "distance 3"].map(|input| target(&format!("{none}; {input}"))),
        [0.0, 6.0, 3.0]
    );
}

#[test]
fn invert_reverses_the_wheel_and_the_keys() {
    assert_eq!(target("set client.camera.zoom.invert on; wheel 1"), 1.0);
    assert_eq!(target("set client.camera.zoom.invert on; set client.camera.zoom.binding keys:I,K; key I tap"), 1.0);
}

#[test]
fn a_cap_limits_one_burst_and_a_capped_step_makes_no_tick() {
    let cap = "set client.camera.zoom.maxStepsPerBurst 2";
    let notches = |gap: f64| format!("{cap}; {}", format!("wheel -1; wait {gap};").repeat(5));
    assert_eq!((target(&notches(0.15)), heard(&notches(0.15))), (1.5, vec![TickSoft; 2]));
    assert_eq!(target(&notches(0.2)), 3.0);
    assert_eq!(target(&format!("set client.camera.zoom.burstGap 0.1; {}", notches(0.15))), 3.0);
}

#[test]
fn a_burst_ticks_soft_soft_loud_and_then_is_silent() {
    assert_eq!(heard("wheel -6; wait 1"), [TickSoft, TickSoft, TickLoud]);
    // The seventh frame starts 0.1 s after the first, and with it a new burst.
    assert_eq!(heard(&format!("wheel -1; step {DT};").repeat(7)), [TickSoft, TickSoft, TickLoud, TickSoft]);
    assert_eq!(heard(&"wheel -1; wait 0.2;".repeat(3)), [TickSoft; 3]);
    assert_eq!(
        heard(&format!("set client.audio.zoomTick.burstSeconds 1; {}", "wheel -1; wait 0.2;".repeat(4))),
        [TickSoft, TickSoft, TickLoud]
    );
    assert_eq!(heard("set client.audio.zoomTick.enabled off; wheel -6; wait 1"), []);
}

#[test]
fn ticks_have_their_volumes_and_their_pitch_spreads() {
    let setup = "softVolume 0.2,loudVolume 0.9,softPitchSpread 0.3,loudPitchSpread 0"
        .split(',')
        .map(|set| format!("set client.audio.zoomTick.{set};"));
    let frames = floor().run(&(setup.collect::<String>() + &"wheel -3; wait 0.2; wheel 3; wait 0.2;".repeat(15)));
    let (loud, soft): (Vec<_>, Vec<_>) =
        frames.into_iter().flat_map(|frame| frame.sounds).partition(|sound| sound.gain == 0.9);
    assert!(
        loud.len() == 30 && loud.iter().all(|sound| sound.pitch == 1.0) && soft.iter().all(|sound| sound.gain == 0.2)
    );
    let (lowest, highest) = extremes(soft.iter().map(|sound| sound.pitch));
    assert!((0.7..0.8).contains(&lowest) && (1.2..1.3).contains(&highest), "{lowest} to {highest}");
}

#[test]
fn a_step_refused_at_either_end_is_silent() {
    for script in ["wheel 1; wait 0.1", "distance 650; wheel -1; wait 0.1"] {
        let frames = floor().run(script);
        assert_eq!(events(&frames), [Refused]);
        assert!(frames.iter().all(|frame| frame.sounds.is_empty()));
    }
}

#[test]
fn a_headset_takes_the_aim_in_a_mode_that_holds_the_body_too() {
    assert_eq!(Game::in_yard().end("mode photo; headset on; wait 0.1; look 40 0; wait 0.1").view.yaw, 40.0);
}

#[test]
fn a_headset_holds_first_person_and_gives_the_distance_back() {
    let mut game = floor().start();
    let frames = game.run("distance 40; wait 0.1; headset on; wheel -3; key F5 tap; key Shift down; move 0 1; wait 1");
    for frame in &frames[6..] {
        assert_eq!((frame.view.distance, frame.view.fov, frame.track, frame.events.len()), (0.0, 60.0, None, 0));
    }
    assert_eq!(game.end("headset off; wait 3").view.distance, 40.0);
}

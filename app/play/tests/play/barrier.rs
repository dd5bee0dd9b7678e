use boomcam_play::Event::*;
use boomcam_play::sounds::Clip;

use crate::harness::*;

/// On the barrier, in the frame of the notch that arrived from below.
fn arrived(setup: &str) -> Game {
    let mut game = floor().start();
    game.run(&format!("{setup}; distance 170; wheel -1; step {DT}"));
    game
}

fn barrier(setup: &str) -> Option<f64> {
    arrived(setup).0.camera().barrier()
}

#[test]
fn the_barrier_is_read_off_the_curve_and_is_a_detent() {
    assert_eq!(barrier(""), Some(0.32 * 650.0));
    assert_eq!(barrier("set client.camera.zoom.detents 10, 100"), Some(32.0));
    assert_eq!(barrier("set client.camera.zoomFov.keys 0:1, 0.1:0.9, 0.2:0.9, 0.5:0.9, 1:0.1"), Some(325.0));
    assert_eq!(barrier("set client.camera.zoomFov.keys 0:1, 0.5:0.8, 1:0.1"), None);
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
        let longer = "set client.camera.zoom.barrierPause 1";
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
fn the_barrier_can_be_switched_off() {
    let frames = floor().run("set client.camera.zoom.barrier off; wheel -20; wait 1");
    assert_eq!(frames[0].view.target, 650.0);
    assert!(!events(&frames).contains(&CrossOut));
}

#[test]
fn held_notches_tiptoe_three_to_a_burst_of_their_own() {
    let frames = floor().run("distance 65; wheel -9; wait 0.2");
    assert_eq!(events(&frames), [TickSoft, TickSoft, TickLoud, Tiptoe, Tiptoe, Tiptoe]);
    let tiptoe = frames[0].sounds[3];
    assert_eq!((tiptoe.clip, tiptoe.pitch, tiptoe.gain), (Clip::TickSoft, 0.55, 0.35));
    let custom = "set client.audio.zoomBarrier.tiptoePitch 2; set client.audio.zoomBarrier.tiptoeVolume 1";
    let tiptoe = arrived(custom).end("wheel -1; step 0.1").sounds[0];
    assert_eq!((tiptoe.pitch, tiptoe.gain), (2.0, 1.0));
}

#[test]
fn crossing_whooshes_once_in_each_direction_and_standing_on_it_does_not() {
    let whooshes = |setup: &str, notches: &[i32]| -> Vec<(Clip, f64)> {
        let frames = arrived(setup)
            .run(&notches.iter().map(|notch| format!("wait 1; wheel {notch}; wait 1;")).collect::<String>());
        let sounds = frames.into_iter().flat_map(|frame| frame.sounds);
        sounds
            .filter(|sound| matches!(sound.clip, Clip::CrossIn | Clip::CrossOut))
            .map(|sound| (sound.clip, sound.gain))
            .collect()
    };
    assert_eq!(whooshes("", &[-1, -1, 2, 1]), [(Clip::CrossOut, 0.5), (Clip::CrossIn, 0.5)]);
    assert_eq!(whooshes("", &[1, -1]), []);
    assert_eq!(whooshes("set client.audio.zoomBarrier.crossVolume 1", &[-1]), [(Clip::CrossOut, 1.0)]);
}

#[test]
fn a_held_scroll_pushes_the_picture_only_and_springs_back() {
    let custom = "set client.camera.zoom.barrierNudge 0.5; set client.camera.zoom.barrierNudgeRate 3";
    let dead = "set client.camera.zoom.barrierNudge 0";
    for (setup, notch, push, rate) in
        [("", -1, 0.12 * 67.0, 14.0), ("", 1, 0.12 * -38.0, 14.0), (custom, -1, 0.5 * 67.0, 3.0), (dead, -1, 0.0, 1.0)]
    {
        let (pushed, untouched) =
            (arrived(setup).run(&format!("wheel {notch}; wait 0.5")), arrived(setup).run("wait 0.5"));
        for (index, (frame, plain)) in pushed.iter().zip(&untouched).enumerate() {
            close(frame.view.distance - frame.view.settled, push * left(rate, index as f64 * DT), 1e-9);
            assert_eq!((frame.view.settled, frame.view.fov, frame.label), (plain.view.settled, plain.view.fov, None));
        }
    }
}

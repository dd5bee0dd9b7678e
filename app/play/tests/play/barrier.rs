use boomcam_play::Event::*;
use boomcam_play::sounds::Clip;

use crate::harness::*;

/// On the barrier, in the frame of the notch that arrived from below.
fn arrived(setup: &str) -> Game {
    let mut game = floor().start();
    game.run(&format!("{setup}; distance 170; wheel -1; step {DT}"));
    game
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

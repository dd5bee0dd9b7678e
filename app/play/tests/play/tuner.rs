//! The tuner's view and its replay.

use crate::harness::*;

const SWING: &str =
    "look 180 0; distance 6; turn 120 0; wait 2; look 20 0; shake 0.2 1; wait 0.5; teleport 1 0 0; wait 1.5";

#[test]
fn a_replay_under_the_same_settings_gives_the_same_frames_and_then_play_goes_on() {
    let mut game = floor().wall_behind(3.0).start();
    let played = game.run(SWING);
    let replayed = game.run("key U tap; move 0 1; wait 3.9");
    assert!(played[1..].iter().zip(&replayed).all(|(a, b)| (a.view, a.feet) == (b.view, b.feet)));
    assert_eq!(game.end("key U tap; step 0").feet, played[239].feet);
}

#[test]
fn a_replay_under_other_settings_gives_what_those_would_have_and_both_curves() {
    let mut game = floor().wall_behind(3.0).start();
    let played = game.run("look 180 0; distance 6; turn 120 0; wait 4");
    game.run("key U tap; wait 1; set client.camera.collision.policy anticipate");
    let other = floor()
        .wall_behind(3.0)
        .run("reset client.camera.collision.policy; look 180 0; distance 6; turn 120 0; wait 4");
    let readings = game.0.readings();
    assert!(readings.iter().map(|reading| reading.distance).eq(played.iter().map(|frame| frame.view.distance)));
    assert!(readings.iter().filter_map(|reading| reading.replayed).eq(other.iter().map(|frame| frame.view.distance)));
    assert_eq!(game.end(&format!("step {DT}")).view, other[61].view);
}

#[test]
fn the_tape_keeps_half_a_minute() {
    let mut game = floor().start();
    game.run("wait 100");
    assert!((-31.1..=-29.9).contains(&game.0.readings()[0].seconds));
}

#[test]
fn from_outside_the_camera_is_the_same_and_its_sweeps_and_trail_are_seen() {
    let mut game = floor().wall_behind(3.0).start();
    let frame = game.end("key Y tap; distance 6; wait 1");
    assert_eq!(frame.view, floor().wall_behind(3.0).end("distance 6; wait 1").view);
    assert!(game.0.draw_lists(&frame)[0].viewpoint.lens.distance(lens(&frame)) > 5.0);
    let sketch = frame.sketch.unwrap();
    assert!(
        sketch.trail.len() == 59
            && sketch.probes.iter().any(|probe| probe.is_hit && probe.radius == 0.4 && (probe.to.z - 2.6).abs() < 1e-6)
    );
}

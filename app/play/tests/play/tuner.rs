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
    assert!((29.9..=31.1).contains(&(100.0 - game.0.readings()[0].seconds)));
    game.run("timeline keep on; restart; wait 100");
    assert_eq!(game.0.readings().len(), 6000);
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

#[test]
fn a_seek_either_way_shows_the_frame_that_was_played_with_its_crates_where_they_were() {
    let mut game = Game::in_yard();
    let script = "distance 6; teleport 8 0 8; move 0 1; turn 3 0";
    game.run(script);
    let played: Vec<_> = (0..300)
        .map(|_| {
            let frame = game.end(&format!("step {DT}"));
            (frame.view, game.0.draw_lists(&frame).remove(0).props)
        })
        .collect();
    assert_ne!(played[0].1[..game.0.level().scene.props.len()], played[299].1[..game.0.level().scene.props.len()]);
    for index in [250, 3, 64, 63, 299, 128, 129] {
        let frame = game.end(&format!("timeline seek {}; wait 0.1", (index + 1) as f64 * DT));
        assert_eq!((frame.view, game.0.draw_lists(&frame).remove(0).props), played[index]);
    }
}

#[test]
fn a_zoom_a_teleport_and_a_change_of_mode_are_no_pops_but_a_walls_edge_is() {
    let pops = |script: &str| {
        let mut game = floor().wall_behind(2.0).start();
        game.run(&format!("preset reference; teleport -8 0 0; distance 6; wait 0.2; {script}"));
        game.0.readings().iter().filter(|reading| reading.pop.is_some_and(|metres| metres < 0.0)).count()
    };
    assert_eq!(
        pops(
            "wheel -9; wait 1; wheel 30; wait 1; mode free; move 0 -1; wait 3; mode rig; wait 1; teleport 0 0 0; wait 1"
        ),
        0
    );
    assert_eq!(pops("move 1 0; wait 2"), 1);
}

#[test]
fn a_replay_takes_up_a_zone_that_is_added_afterwards() {
    let mut game = floor().start();
    game.run("distance 6; move 0 1; wait 3; timeline seek 2.5");
    let frame = game.end("zone hall -2 0 -20 2 3 -4 distance=2; step 0");
    assert_eq!((frame.zone.as_deref(), frame.view.distance as f32), (Some("hall"), 2.0));
    assert_eq!(game.end("zone hall; step 0").view.distance, 6.0);
}

#[test]
fn the_outside_view_keeps_the_camera_in_sight_from_any_side_and_distance() {
    for (metres, lengths) in [(0.0, 1.8), (6.0, 0.5), (6.0, 1.8), (650.0, 0.5)] {
        for yaw in [-180, -90, 0, 60] {
            let mut game = floor().start();
            let tuner = format!("set client.tuner.yaw {yaw}; set client.tuner.distance {lengths}");
            let frame = game.end(&format!("key Y tap; {tuner}; distance {metres}; step 0"));
            let eye = game.0.draw_lists(&frame)[0].viewpoint;
            assert!((lens(&frame) - eye.lens).angle_between(eye.forward()).to_degrees() < eye.fov_degrees / 2.0);
            assert_eq!(game.0.inset(&frame).unwrap().viewpoint.lens, lens(&frame));
        }
    }
}

//! Lock-on and groups.

use boomcam_camera::{Mode, Target, View};
use glam::DVec3;

use crate::harness::*;

/// How far toward the screen's edge the feet, the head and the target's ball reach.
fn reach(frame: &Frame, target: Target) -> f64 {
    let centre = DVec3::from(target.centre);
    let sideways = DVec3::from(frame.view.direction_of(frame.view.yaw - 90.0));
    let rim = [DVec3::Y, -DVec3::Y, sideways, -sideways].map(|way| centre + way * target.radius);
    let points = rim.into_iter().chain([frame.feet, frame.feet + DVec3::Y * 1.8]);
    extremes(points.map(|point| on_screen(&frame.view, point).abs().max_element())).1
}

fn locked_on(setup: &str, height: f64, range: f64) -> Game {
    let mut game = floor().start();
    game.run(&format!("{setup}; look 40 -20; wait 0.5; lock 0 {} {} {}; wait 1.5", height / 2.0, -range, height / 2.0));
    game
}

#[test]
fn both_stay_well_within_the_screen_while_they_move() {
    for setup in ["mode rig", "distance 0", "mode shoulder"] {
        for height in [1.0, 2.0, 4.0, 8.0] {
            for range in [2.0, 4.0, 10.0, 25.0] {
                let mut game = locked_on(setup, height, range);
                let mut random = fastrand::Rng::with_seed(3);
                let mut worst = Vec::new();
                for _ in 0..12 {
                    let stick = [(); 2].map(|()| between(&mut random, -1.0, 1.0).round());
                    game.run(&format!("speed {}; move {} {}", between(&mut random, 4.0, 7.0), stick[0], stick[1]));
                    let drift = DVec3::new(between(&mut random, -4.0, 4.0), 0.0, between(&mut random, -4.0, 4.0));
                    for _ in 0..45 {
                        let mut target = game.input.target.unwrap();
                        let feet = DVec3::from(game.input.feet);
                        let offset =
                            (DVec3::from(target.centre) + drift * DT - feet).with_y(0.0).clamp_length(2.0, 25.0);
                        target.centre = (feet + offset).with_y(height / 2.0).into();
                        game.input.target = Some(target);
                        worst.push(reach(&game.frame(DT), target));
                    }
                }
                let most = extremes(worst).1;
                assert!(most <= 0.8, "{setup}, {height} m tall, {range} m away: {most}");
            }
        }
    }
}

#[test]
fn it_pulls_back_before_it_pitches() {
    let view_of = |setup: &str, height: f64| locked_on(setup, height, 3.0).end("wait 2").view;
    let [small, tall] = [1.0, 8.0].map(|height| view_of("mode rig", height));
    assert!(small.distance == 6.0 && tall.distance > 8.0);
    close(small.pitch, -12.0, 1e-3);
    close(tall.pitch, -12.0, 1e-3);

    let mut game = floor().start();
    game.run("mode rig; lock 0 40 -25 1");
    let frame = game.end("wait 3");
    assert!(frame.view.pitch > 12.0 && reach(&frame, game.input.target.unwrap()) < 0.8, "{frame:?}");
}

#[test]
fn the_body_does_not_hide_the_target() {
    for range in [2.0, 5.0, 10.0, 25.0] {
        let frame = locked_on("mode rig", 1.0, range).end("wait 1");
        let target = on_screen(&frame.view, DVec3::new(0.0, 0.5, -range));
        assert!(target.x - on_screen(&frame.view, frame.eye).x > 0.1, "{range}");
    }
}

#[test]
fn a_target_that_passes_close_by_turns_the_view_at_a_bearable_speed() {
    for setup in ["mode rig", "distance 6", "mode shoulder"] {
        for fps in [30.0, 60.0, 240.0] {
            let mut game = floor().start();
            game.run(&format!("{setup}; fps {fps}; look 170 -40; wait 0.5"));
            let mut frames = game.run("lock 0.5 1 -15 0.5; wait 2");
            for frame in 0..(3.0 * fps) as u32 {
                frames.push(game.end(&format!(
                    "lock 0.5 1 {} 0.5; step {}",
                    10.0 * f64::from(frame) / fps - 15.0,
                    1.0 / fps
                )));
            }
            assert!(fastest_turn(&frames) <= 240.0, "{setup}: {}", fastest_turn(&frames));
            assert!(reach(frames.last().unwrap(), game.input.target.unwrap()) < 0.8);
        }
    }
}

#[test]
fn player_mode_blends_to_the_rig_and_back() {
    let mut game = floor().start();
    let frames = game.run("distance 3; wait 0.2; lock 5 1 -9 0.5; wait 2; lock off; wait 2");
    let state = |view: View| (view.mode, view.locked, view.distance.round());
    assert_eq!(state(frames[131].view), (Mode::Rig, true, 6.0));
    assert_eq!(state(frames[251].view), (Mode::Player, false, 3.0));
    assert!(longest_stride(&frames) < 0.4 && game.camera.mode() == Mode::Player);
}

#[test]
fn the_stick_walks_to_the_target_and_round_it_while_the_body_faces_it() {
    let mut game = locked_on("mode rig", 2.0, 10.0);
    near(game.end("wait 1; move 0 1; wait 1").feet, [0.0, 0.0, -4.0], 0.1);
    let circling = game.end("move 1 0; mouse 500 0; wait 2");
    let to_target = DVec3::new(0.0, 0.0, -10.0) - circling.feet;
    assert!(circling.feet.x > 4.0 && to_target.length() < 7.2);
    assert!(to_target.angle_between(circling.view.direction_of(circling.view.facing).into()) < 0.1);
}

#[test]
fn it_lets_go_of_a_target_that_has_been_out_of_sight_for_a_while() {
    let mut game = locked_on("mode rig", 2.0, 10.0);
    let walled = floor().block([-20.0, 0.0, -5.0], [20.0, 9.0, -4.0]);
    game.world = walled.clone();
    assert!(game.end("wait 1.5").view.locked);
    game.world = floor();
    game.run("wait 0.1");
    game.world = walled;
    let frames = game.run("wait 3");
    assert_eq!(frames.iter().position(|frame| !frame.view.locked), Some(119));
    assert!(!frames[179].view.locked);
}

#[test]
fn the_first_target_is_the_most_central_and_the_next_is_to_its_right() {
    let mut game = floor().block([-3.0, 0.0, 9.0], [3.0, 9.0, 10.0]).start();
    game.run("mode rig; look 0 -10; step 0");
    let targets = [[9.0, 1.0, -9.0], [-9.0, 1.0, 3.0], [1.0, 1.0, -20.0], [0.0, 1.0, 15.0], [0.0, 1.0, -200.0]]
        .map(|centre| Target::new(centre, 0.5));
    let mut current = None;
    let order = [(); 4].map(|()| {
        current = game.camera.next_target(&targets, current, &game.world);
        current.unwrap()
    });
    assert_eq!(order, [2, 0, 1, 2], "the hidden one and the distant one are left out");
    assert_eq!(game.camera.next_target(&targets[..1], Some(0), &game.world), None);
}

#[test]
fn a_group_is_framed_whole() {
    let group = [[-6.0, 1.0, -8.0], [5.0, 1.0, -12.0], [0.0, 3.0, -4.0]].map(|centre| Target::new(centre, 1.0));
    let mut game = floor().start();
    game.input.target = Target::around(&group);
    let frame = game.end("mode rig; wait 3");
    assert!(group.iter().all(|&member| reach(&frame, member) < 0.8));
    assert_eq!(Target::around(&[]), None);
}

//! Lock-on, aiming, impulses, the dash, steering and the camera feels, as keys and commands work them.

use boomcam_camera::Mode;
use boomcam_play::Event;
use glam::DVec3;

use crate::harness::*;

#[test]
fn the_key_steps_through_the_targets_in_sight_and_recentring_lets_go() {
    let mut game = Game::in_yard();
    let mut radius_after = |script: &str| game.end(script).target.map(|target| target.radius);
    let radii = ["key Tab tap; wait 1", "lock next; wait 1", "key Z tap; wait 1"].map(&mut radius_after);
    assert_eq!(radii.map(|radius| radius.map(|radius| radius as f32)), [Some(1.25), Some(0.45), None]);
    assert!(!floor().end("lock next; wait 0.1").view.locked);
}

#[test]
fn the_key_lets_go_once_each_target_in_front_has_had_its_turn() {
    let mut game = Game::in_yard();
    let locks = [(); 4].map(|()| game.end("lock next; step 0").view.locked);
    assert_eq!(locks, [true, true, false, true]);
}

#[test]
fn down_the_sights_the_crosshair_stays_on_a_target_that_is_circled() {
    for preset in ["action", "shooter"] {
        let mut game = floor().start();
        assert!(!game.end(&format!("preset {preset}; lock 0 1 -5; wait 1")).view.crosshair);
        for frame in &game.run("aim on; wait 1; move 1 0; wait 2")[60..] {
            let miss = (DVec3::new(0.0, 1.0, -5.0) - lens(frame)).angle_between(frame.view.forward().into());
            assert!(frame.view.crosshair && miss.to_degrees() < 0.3, "{preset}: {}", miss.to_degrees());
        }
    }
}

#[test]
fn under_a_fixed_shot_use_works_a_button_that_the_body_roughly_faces() {
    let press = |yaw: f64| {
        let script = format!(
            "look {yaw} 0; teleport 4.4 0 18; mode rig; zone z -9 0 10 9 3 25 camera=4,3,24,0,-10; wait 1; key E tap; step 0"
        );
        events(&Game::in_yard().run(&script))
    };
    assert_eq!([press(150.0), press(0.0)], [[Event::Use], [Event::UseRefused]]);
}

#[test]
fn the_yards_lantern_is_followed_all_the_way_round() {
    let frames = Game::in_yard().run("mode rig; lock target 1; wait 17");
    let centre = |frame: &boomcam_play::Frame| DVec3::from(frame.target.unwrap().centre);
    assert!(frames[60..].iter().all(|frame| on_screen(frame, centre(frame)).abs().max_element() < 0.8));
    let (left, right) = extremes(frames.iter().map(|frame| centre(frame).x));
    assert!(left < -6.4 && right > 6.4);
}

#[test]
fn a_target_that_is_lost_stays_lost() {
    let mut game = floor().block([-9.0, 0.0, -5.0], [9.0, 9.0, -4.0]).start();
    assert!(game.end("mode rig; lock 0 1 -9; wait 1.9").view.locked);
    assert!(!game.end("wait 0.2; teleport 0 0 -6; wait 0.5").view.locked);
}

#[test]
fn use_works_the_button_under_the_crosshair_within_reach_of_the_eye() {
    let press = |script: &str| events(&Game::in_yard().run(&format!("{script}; wait 1; key E tap; wait 0.1")));
    assert_eq!(press("mode shoulder; teleport 4.7 0 18; look 180 0"), [Event::Use]);
    assert_eq!(press("mode shoulder; teleport 4.7 0 16; look 180 0"), [Event::UseRefused]);
    assert_eq!(press("mode shoulder; teleport 4 0 18; look 180 0"), [Event::UseRefused]);
    assert_eq!(press("version 1; mode shoulder; teleport 4 0 18; look 180 0"), [Event::Use]);
}

#[test]
fn the_aim_point_lands_on_a_crate() {
    let frame = Game::in_yard().end("teleport 8 0 8; look 0 -20; wait 0.5");
    close(frame.view.aim_point[2], 4.8, 0.01);
}

#[test]
fn the_sights_are_up_while_their_key_is_held_or_by_command() {
    let fovs = ["key MouseRight down", "key MouseRight down; wait 1; key MouseRight up", "aim on", "aim on; aim off"]
        .map(|script| floor().end(&format!("mode shoulder; {script}; wait 1")).view.fov);
    assert_eq!(fovs, [42.0, 60.0, 42.0, 60.0]);
}

#[test]
fn an_impulse_rolls_the_picture_and_does_not_bend_the_walk() {
    let mut game = floor().start();
    let frames = game.run("mode rig; move 0 1; wait 0.5; key K tap; impulse 0.1 4 1 7; wait 0.3");
    assert!(frames.iter().all(|frame| frame.move_yaw == 0.0 && frame.feet.x == 0.0));
    let last = frames.last().unwrap();
    assert!(last.view.roll != 0.0 && game.0.draw_lists(last)[0].viewpoint.roll_degrees == last.view.roll);
}

#[test]
fn a_dash_goes_its_distance_and_gives_no_pop() {
    let corner = floor().block([1.0, 0.0, 1.5], [9.0, 5.0, 9.0]);
    for mode in ["player", "rig"] {
        let frames = corner.clone().run(&format!(
            "mode {mode}; distance 6; look 0 -10; wait 1; move 1 0; key X tap; wait 0.1; move 0 0; wait 2"
        ));
        near(frames.last().unwrap().feet, [4.0, 0.0, 0.0], 1e-6);
        assert!(sharpest_step(&frames) < 0.5, "{mode}: {}", sharpest_step(&frames));
    }
}

#[test]
fn left_and_right_turn_a_steered_body_and_follow_stays_behind_it() {
    let mut game = floor().start();
    let turned =
        game.end("set client.input.keys.steerSpeed 90; key M tap; wait 1; key A down; wait 1; key A up; wait 1");
    assert!(turned.view.mode == Mode::Rig && turned.feet.length() < 1e-9);
    close(turned.facing, 90.0, 1e-6);
    close(turned.view.yaw, 90.0, 0.01);

    let orbited = game.end("key Right down; wait 0.5; key Right up; key S down; wait 1; key S up; wait 1");
    close(orbited.view.yaw, 90.0 - 55.0, 0.01);
    assert!(orbited.feet.x > 3.9 && orbited.feet.z.abs() < 1e-6 && orbited.facing == turned.facing);
    close(game.end("action recentre; wait 1.5").view.yaw, 90.0, 0.01);
    close(game.end("key M tap; wait 0.1").facing, 90.0, 1e-6);
}

#[test]
fn one_key_steps_through_the_sample_shots() {
    let mut game = floor().start();
    game.run("distance 6; look 0 -10; wait 0.1");
    assert_eq!(game.end("key J tap; wait 1").view.fov, 38.0);
    let tracking = game.run("key J tap; wait 1; move 1 0; wait 1; move 0 0; wait 0.2");
    assert!(longest_stride(&tracking[60..]) == 0.0 && tracking[130].view.yaw < -30.0);
    assert!(longest_stride(&game.run("key J tap; wait 1; move 1 0; wait 1; move 0 0")[70..]) > 0.05);
    assert_eq!(game.end("key J tap; wait 1").view.distance, 6.0);
}

#[test]
fn a_saved_binding_displaces_a_new_default_and_an_old_script_has_no_new_keys() {
    let frames = floor().run("set client.input.bindings.jump X; key X tap; wait 1");
    assert!(frames[10].feet.y > 0.5 && frames[59].feet.length() < 1e-9);
    let old = Game::in_yard().end("version 1; key X tap; key Tab tap; key Left down; wait 1");
    assert_eq!((old.feet.z, old.view.locked, old.view.yaw), (8.0, false, 0.0));
}

#[test]
fn each_feel_enters_its_mode_and_undoes_the_others() {
    for (preset, mode) in [("action", Mode::Rig), ("shooter", Mode::Shoulder), ("platformer", Mode::Rig)] {
        let mut alone = floor().start();
        assert_eq!(alone.end(&format!("preset {preset}; step 0")).view.mode, mode);
        assert_eq!(alone.end(&format!("mode player; preset {preset}; step 0")).view.mode, mode);
        let mut after_all = floor().start();
        after_all.run(&format!("preset action; preset shooter; preset platformer; preset {preset}"));
        assert_eq!(after_all.0.settings(), alone.0.settings());
    }
}

#[test]
fn under_the_platformer_feel_a_jump_does_not_move_the_camera() {
    let frames = floor().run("preset platformer; look 0 -15; wait 3; key Space tap; wait 2");
    assert!(extremes(frames.iter().map(|frame| frame.feet.y)).1 > 0.99);
    assert!(frames[180..].iter().all(|frame| lens(frame).distance(lens(&frames[179])) < 0.02));
}

#[test]
fn a_recording_from_mid_play_keeps_the_lock_the_sights_the_steering_and_the_zones() {
    for setup in [
        "lock next",
        "lock 3 1 0 0.7; aim on",
        "action steer",
        "zone 'my \"room\"' -9 0 -9 9 3 9 distance=2 camera=1,2,3,4,5",
    ] {
        let mut played = Game::in_yard();
        played.run(&format!("mode rig; {setup}; key D down; wait 0.5"));
        let opening: String = played.0.pose().iter().map(|command| format!("{command};")).collect();
        let before = played.end("step 0");
        let live = played.run("restart; wait 1");
        let replayed = Game::in_yard().run(&format!("{opening} wait 1"));
        assert!(live.iter().zip(&replayed).all(|(a, b)| (a.view, a.feet) == (b.view, b.feet)), "{setup}");
        let state = |frame: &boomcam_play::Frame| (frame.view.locked, frame.view.crosshair, frame.zone.clone());
        assert_eq!(state(&live[0]), state(&before));
    }
}

#[test]
fn a_key_may_leave_out_the_cameras_prefix_and_the_console_takes_any_unique_ending() {
    assert_eq!(floor().end("set fov 70; step 0").view.fov, 70.0);
    let whole = boomcam_play::script::with_whole_key;
    assert_eq!(whole("set  walkSpeed 9"), "set client.player.walkSpeed 9");
    assert_eq!(whole("get enabled"), "get enabled");
}

#[test]
fn a_walk_that_starts_with_a_teleport_keeps_nothing_of_an_earlier_lock() {
    let frame = floor().end("mode rig; lock 2 1 -3; wait 2; lock off; look 0 -10; teleport 0 0 0; move 0 1; wait 1");
    close(frame.feet.x, 0.0, 1e-9);
}

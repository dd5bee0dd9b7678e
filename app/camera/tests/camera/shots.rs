//! Shots that a game pushes, and the arm alone.

use boomcam_camera::{Clearance, Error, Settings, Shot, SpringArm, World};
use glam::DVec3;

use crate::harness::*;

fn orbit(distance: f64, fov: f64, seconds: f64) -> Shot {
    let mut shot = Shot::orbit();
    shot.distance = Some(distance);
    shot.fov = Some(fov);
    shot.blend_seconds = seconds;
    shot
}

fn started(world: Boxes, setup: &str) -> Game {
    let mut game = world.start();
    game.run(&format!("{setup}; look 0 -10; wait 1"));
    game
}

#[test]
fn the_distance_and_the_field_of_view_arrive_at_the_asked_time_and_go_back() {
    for setup in ["distance 0", "distance 6", "distance 105", "mode rig", "mode shoulder"] {
        for fps in [30, 60, 144, 240] {
            let mut game = started(floor(), &format!("fps {fps}; {setup}"));
            let own = game.end("step 0").view;
            let id = game.camera.push_shot(orbit(3.5, 35.0, 0.5)).unwrap();
            let frames = game.run("wait 0.5");
            let half_way = frames[frames.len() / 2].view;
            assert!(half_way.fov > 40.0 && (half_way.distance - 3.5).abs() > 0.3, "{setup}: {half_way:?}");
            let arrived = frames.last().unwrap().view;
            close(arrived.distance, 3.5, 1e-6);
            close(arrived.fov, 35.0, 1e-6);

            game.camera.pop_shot(id).unwrap();
            let back = game.end("wait 0.5").view;
            close(back.distance, own.distance, 1e-6);
            close(back.fov, own.fov, 1e-6);
        }
    }
}

#[test]
fn a_shot_that_is_edited_in_every_frame_is_followed_without_lag() {
    for setup in ["distance 6", "mode rig"] {
        let mut game = started(floor(), setup);
        let id = game.camera.push_shot(orbit(4.0, 50.0, 0.0)).unwrap();
        for frame in 0..120 {
            let wave = (f64::from(frame) / 7.0).sin();
            let mut shot = orbit(4.0 + wave, 50.0 + 10.0 * wave, 0.0);
            shot.shoulder = Some(wave);
            shot.height = Some(1.4);
            game.camera.edit_shot(id, shot).unwrap();
            let view = game.frame(DT).view;
            close(view.fov, 50.0 + 10.0 * wave, 1e-9);
            if frame > 0 {
                near(DVec3::from(view.lens) + DVec3::from(view.forward()) * (4.0 + wave), [wave, 1.4, 0.0], 1e-6);
            }
        }
    }
}

#[test]
fn an_orbit_has_its_own_lag() {
    let mut game = started(floor(), "distance 6");
    let mut shot = orbit(6.0, 60.0, 0.0);
    shot.rotation_half_life = Some(0.5);
    game.camera.push_shot(shot).unwrap();
    close(game.end("mouse -400 0; wait 0.5").view.yaw, 20.0, 1e-6);
}

#[test]
fn the_highest_priority_wins_and_the_latest_among_equals() {
    let mut game = started(floor(), "mode rig");
    let mut important = orbit(2.0, 60.0, 0.2);
    important.priority = 5.0;
    let important = game.camera.push_shot(important).unwrap();
    game.camera.push_shot(orbit(3.0, 60.0, 0.2)).unwrap();
    let latest = game.camera.push_shot(orbit(4.0, 60.0, 0.2)).unwrap();
    close(game.end("wait 0.2").view.distance, 2.0, 1e-6);
    game.camera.pop_shot(important);
    let frames = game.run("wait 0.2");
    assert!(frames.iter().all(|frame| frame.view.distance < 4.0 + 1e-9), "nothing of the rig's own 6 m shows");
    close(frames.last().unwrap().view.distance, 4.0, 1e-6);
    game.camera.pop_shot(latest);
    close(game.end("wait 0.2").view.distance, 3.0, 1e-6);
}

#[test]
fn bad_shots_are_refused() {
    let mut camera = floor().start().camera;
    assert_eq!(camera.push_shot(orbit(3.0, 0.0, 1.0)).unwrap_err().to_string(), "fov is 0, but must be 1 to 140");
    assert!(camera.push_shot(Shot::tracking([f64::NAN; 3])).is_err());
    assert!(Shot::rail(&[[0.0; 3]]).is_err() && Shot::rail(&[[0.0; 3]; 17]).is_err());
    let ids = [(); 8].map(|()| camera.push_shot(Shot::orbit()).unwrap());
    assert_eq!(camera.push_shot(Shot::orbit()).unwrap_err().to_string(), "the count of shots is 9, but must be 0 to 8");
    assert_eq!([camera.pop_shot(ids[2]), camera.pop_shot(ids[2])], [Some(Shot::orbit()), None]);
    assert_eq!(camera.edit_shot(ids[2], Shot::orbit()), Err(Error::NoSuchShot));
}

#[test]
fn a_fixed_shot_blends_in_round_the_body_and_stays_where_it_was_put() {
    let mut game = started(floor(), "mode rig");
    let id = game.camera.push_shot(Shot::fixed([1.0, 2.0, -6.0], 170.0, -5.0)).unwrap();
    let frames = game.run("wait 0.6");
    assert!(frames.iter().all(|frame| frame.view.from_eye > 5.0 && off_centre(&frame.view, frame.eye) < 5.0));
    assert!(frames.iter().all(|frame| !frame.view.cut) && longest_stride(&frames) < 0.9);

    game.world = floor().block([-5.0, 0.0, -3.0], [5.0, 4.0, -2.8]);
    let hidden = game.end("mouse 300 0; wait 1").view;
    assert_eq!((hidden.lens, hidden.pitch, hidden.mounted), ([1.0, 2.0, -6.0], -5.0, 1.0));
    assert_eq!((hidden.yaw, hidden.outline_strength, hidden.cutaway.strength), (170.0, 1.0, 1.0));
    game.camera.pop_shot(id);
    close(game.end("wait 1").view.yaw, 0.0, 1e-9);
}

#[test]
fn a_blend_that_a_wall_blocks_cuts_at_once() {
    let mut game = started(floor().hollow([10.0, 0.0, -3.0], [16.0, 4.0, 3.0]), "mode rig");
    let id = game.camera.push_shot(Shot::tracking([13.0, 2.0, 0.0])).unwrap();
    let frames = game.run("wait 0.5");
    assert!(frames.iter().all(|frame| frame.view.lens == [13.0, 2.0, 0.0]));
    assert!(frames[0].view.cut && !frames[1].view.cut);
    game.camera.pop_shot(id);
    let back = game.frame(DT).view;
    assert_eq!((back.cut, back.mounted, back.distance), (true, 0.0, 6.0));
}

#[test]
fn a_mounted_camera_keeps_its_near_plane_off_a_wall() {
    for gap in [0.03, 0.0] {
        let mut game = floor().wall_behind(3.0).start();
        game.camera.push_shot(Shot::tracking([0.0, 2.0, 3.0 - gap])).unwrap();
        let frames = game.run("shake 1 1; wait 1");
        assert!(frames.iter().flat_map(|frame| near_corners(frame, 16.0 / 9.0)).all(|corner| corner.z < 3.0));
        near(lens(frames.last().unwrap()), [0.0, 2.0, 3.0], 0.06);
    }
}

#[test]
fn a_tracking_shot_keeps_the_body_in_the_middle() {
    let mut game = floor().start();
    game.camera.push_shot(Shot::tracking([4.0, 3.0, -5.0])).unwrap();
    assert!(game.run("move 1 0.3; wait 3").iter().all(|frame| off_centre(&frame.view, frame.eye) < 1e-5));
}

#[test]
fn a_rail_follows_the_body_or_the_games_own_progress() {
    let points = [[5.0, 3.0, 2.0], [5.0, 3.0, -4.0], [5.0, 3.0, -6.0], [5.0, 3.0, -18.0]];
    let mut shot = Shot::rail(&points).unwrap();
    let mut game = floor().start();
    let id = game.camera.push_shot(shot).unwrap();
    let frames = game.run("move 0 1; wait 3; move 0 0; wait 4");
    assert!(longest_stride(&frames) < 4.1 * DT);
    near(lens(frames.last().unwrap()), [5.0, 3.0, -12.0], 1e-3);

    for (progress, z) in [(0.0, 2.0), (0.3, -4.0), (0.75, -13.0), (1.0, -18.0)] {
        shot.progress = Some(progress);
        game.camera.edit_shot(id, shot).unwrap();
        near(lens(&game.frame(DT)), [5.0, 3.0, z], 1e-9);
    }
}

#[test]
fn photo_mode_starts_from_a_fixed_shots_view_and_a_headset_ignores_it() {
    let mut game = started(floor(), "mode rig");
    game.camera.push_shot(Shot::tracking([5.0, 3.0, 0.0])).unwrap();
    let frames = game.run("wait 1; mode photo; wait 1; mode rig; wait 1");
    assert!(longest_stride(&frames[50..]) < 0.3, "{}", longest_stride(&frames[50..]));
    assert_eq!((frames[119].view.mounted, frames[179].view.lens), (0.0, [5.0, 3.0, 0.0]));
    game.input.headset = true;
    assert_eq!(game.frame(DT).view.lens, [0.0, EYE_HEIGHT, 0.0]);
}

#[test]
fn the_arm_alone_moves_in_before_a_wall_and_keeps_out_of_it() {
    let world = floor().block([2.0, 0.0, -9.0], [2.2, 4.0, 9.0]);
    let mut arm = SpringArm::new(Settings::default()).unwrap();
    let pivot = DVec3::Y * 1.5;
    let swing = |frame: i32| {
        let (sin, cos) = (f64::from(frame) * 1.5).to_radians().sin_cos();
        arm.update(pivot.into(), (pivot + DVec3::new(sin, 0.0, cos) * 6.0).into(), 60.0, 1.8, &world, DT).unwrap()
    };
    let ends: Vec<_> = (-40..=60).map(swing).collect();
    assert_eq!((ends[0].clearance, ends[100].clearance), (Clearance::Clear, Clearance::Retracted));
    assert!(ends.iter().all(|end| world.room(end.lens, 1.0) > 0.077 && end.lens[0] < 2.0));
    let lengths: Vec<f64> = ends.iter().map(|end| pivot.distance(end.lens.into())).collect();
    assert!(lengths.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.4) && lengths[100] < 2.0, "{lengths:?}");
    assert!(arm.update([0.0; 3], [f64::NAN; 3], 60.0, 1.8, &world, DT).is_err());
}

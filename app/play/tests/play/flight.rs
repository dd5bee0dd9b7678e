//! Photo mode, the free camera and glides.

use boomcam_camera::{Clearance, Mode};
use glam::DVec3;

use crate::harness::*;

const FREE: &str = "set client.camera.free";
const STEADY: &str = "set client.camera.free.speedGrowth 0";

#[test]
fn photo_mode_orbits_the_held_character_with_no_hud() {
    let mut game = floor().start();
    let in_the_air = game.end("move 0 1; key Space tap; wait 0.3");
    let frames = game.run("key P tap; wait 1; turn 90 0; wait 1");
    assert!(frames.iter().all(|frame| frame.feet == in_the_air.feet && frame.facing == 0.0 && !frame.shows_hud));
    close(lens(&frames[119]).distance(in_the_air.feet + DVec3::Y * 1.5), 6.0, 1e-6);
    assert!(frames[119].view.yaw > 70.0);
    assert_eq!(game.end("turn 0 0; key P tap; wait 1").view.yaw, 0.0, "the player's own aim comes back");
}

#[test]
fn flight_starts_from_wherever_the_view_was_and_the_character_holds() {
    let mut game = floor().start();
    let before = game.end("distance 6; look 30 -20; wait 1");
    let first = game.end("key F tap; wait 1");
    near(lens(&first), before.view.lens, 1e-9);
    assert_eq!((first.view.mode, first.view.yaw, first.view.clearance), (Mode::Free, 30.0, Clearance::Disabled));
    assert_eq!(game.end("key W down; wait 1").feet, before.feet);
}

#[test]
fn keys_fly_over_the_ground_and_straight_up_and_down_and_a_pair_cancels() {
    let flown = |keys: &str| lens(&floor().end(&format!("{STEADY}; view 0 10 0 90 -50; {keys}; wait 1")));
    near(flown("key W down"), [-4.0, 10.0, 0.0], 1e-9);
    near(flown("key D down"), [0.0, 10.0, -4.0], 1e-9);
    near(flown("key Space down"), [0.0, 14.0, 0.0], 1e-9);
    near(flown("key Shift down"), [0.0, 6.0, 0.0], 1e-9);
    near(flown("key W down; key S down; key Space down; key Shift down"), [0.0, 10.0, 0.0], 0.0);
    let along_view = flown(&format!("{FREE}.alongView on; look 0 -30; key W down"));
    near(along_view, [0.0, 8.0, -(12.0_f64.sqrt())], 1e-9);
}

#[test]
fn speed_grows_with_height_and_the_wheel_scales_it() {
    let flown = |setup: &str| -lens(&floor().end(&format!("{setup}; key W down; wait 1"))).z;
    close(flown("view 0 1 0 0 0"), 4.8, 1e-9);
    close(flown("view 0 100 0 0 0"), 84.0, 1e-9);
    close(flown("view 0 1 0 0 0; wheel 2"), 4.8 * 1.25 * 1.25, 1e-9);
}

#[test]
fn the_pitch_stops_short_of_straight_up_and_down() {
    let frames = floor().run("mode free; mouse 0 -9000; step 0; mouse 0 9000; step 0");
    assert_eq!([frames[0].view.pitch, frames[1].view.pitch], [89.0, -89.0]);
}

#[test]
fn it_is_held_above_the_ground_and_under_a_roof_unless_let_through() {
    let indoors = || floor().block([-9.0, 3.0, -9.0], [9.0, 3.2, 9.0]);
    let height = |script: &str| lens(&indoors().end(&format!("view 0 2 0 0 0; {script}; wait 2"))).y;
    close(height("key Shift down"), 0.3, 1e-6);
    close(height("key Space down"), 2.7, 1e-6);
    assert!(height(&format!("{FREE}.throughGround on; key Shift down")) < -5.0);
    let climb = floor().ramp(30.0).run("view 0 0.3 0 0 0; key W down; wait 2");
    assert!(climb.iter().all(|frame| lens(frame).y > (-1.0 - lens(frame).z) * 30.0_f64.to_radians().tan() + 0.25));
}

#[test]
fn it_is_held_above_water() {
    let mut game = Game::in_yard();
    let scene = &game.0.level().scene;
    let water = scene.bounds_of(scene.instances.iter().find(|instance| scene.materials[instance.material].water));
    let DVec3 { x, y, z } = water.min.lerp(water.max, 0.2);
    close(lens(&game.end(&format!("view {x} {} {z} 0 0; key Shift down; wait 2", y + 2.0))).y, y + 0.3, 1e-4);
}

#[test]
fn the_path_is_the_same_at_30_60_and_240_frames_a_second() {
    let path = |fps: usize| -> Vec<DVec3> {
        let script = format!(
            "fps {fps}; {FREE}.moveSmoothing 0.2; {FREE}.lookSmoothing 0.3; view 0 1 0 0 0; key W down; turn 25 0; wait 1; key Space down; wait 1
            mouse 300 0; key Space up; key Shift down; wait 2"
        );
        floor().ramp(20.0).run(&script).iter().skip(fps / 30 - 1).step_by(fps / 30).map(lens).collect()
    };
    let (slow, others) = (path(30), [path(60), path(240)]);
    assert!(slow[119].length() > 10.0);
    others.iter().for_each(|other| slow.iter().zip(other).for_each(|(&a, &b)| near(a, b.into(), 1e-6)));
}

#[test]
fn flight_is_drawn_smoothly_between_its_steps_even_100_km_out() {
    let frames = floor().run(&format!("{STEADY}; view 100000 5 100000 0 0; fps 144; key W down; wait 1"));
    for pair in frames.windows(2) {
        near(lens(&pair[1]) - lens(&pair[0]), [0.0, 0.0, -4.0 / 144.0], 1e-7);
    }
}

#[test]
fn a_long_frame_runs_five_steps_at_most() {
    close(lens(&floor().end(&format!("{STEADY}; view 0 5 0 0 0; key W down; step 3"))).z, -4.0 * 5.0 * DT, 1e-9);
}

#[test]
fn no_mouse_count_is_lost_or_repeated() {
    for (seconds, smoothing) in [(1.0 / 240.0, 0.0), (DT, 0.0), (0.1, 0.0), (1.0 / 240.0, 0.3)] {
        let frames = format!("mouse 7 0; step {seconds};").repeat(100);
        let script = format!("{FREE}.lookSmoothing {smoothing}; mode free; {frames} step 1000");
        close(floor().end(&script).view.yaw, -70.0, 1e-9);
    }
}

#[test]
fn smoothing_eases_the_start_of_a_move_and_of_a_look() {
    let script = format!("{STEADY}; {FREE}.moveSmoothing 1; {FREE}.lookSmoothing 1; view 0 5 0 0 0");
    let frame = floor().end(&format!("{script}; key Space down; mouse -100 0; wait 1"));
    close(frame.view.yaw, 10.0 * (1.0 - left(1.0, 1.0)), 1e-6);
    close(lens(&frame).y, 5.0 + 4.0 * left(1.0, 1.0), 0.03);
}

#[test]
fn while_paused_it_neither_looks_nor_steps() {
    let frame = floor().end("view 0 5 0 0 0; key W down; key Esc tap; mouse 100 0; wait 1");
    assert_eq!((frame.view.lens, frame.view.yaw), ([0.0, 5.0, 0.0], 0.0));
}

#[test]
fn home_frames_the_whole_level() {
    let mut game = floor().start();
    let frame = game.end("look 40 0; step 0; key Home tap; wait 1");
    let rotation =
        glam::DQuat::from_euler(glam::EulerRot::YXZ, 40.0_f64.to_radians(), frame.view.pitch.to_radians(), 0.0);
    let on_screen = game.0.level().world.bounds().corners().map(|corner| {
        let seen = rotation.inverse() * (corner - lens(&frame));
        (seen.x.abs() * 9.0 / 16.0).max(seen.y.abs()) / -seen.z / 30.0_f64.to_radians().tan()
    });
    let (least, most) = extremes(on_screen);
    assert!(least > 0.0 && (0.8..1.0).contains(&most), "{on_screen:?}");
}

#[test]
fn g_drops_the_player_below_the_lens() {
    let frame = floor().block([5.0, 0.0, 5.0], [9.0, 2.0, 9.0]).end("view 7 30 7 0 0; key G tap; key F tap; wait 1");
    near(frame.feet, [7.0, 2.0, 7.0], 0.01);
}

#[test]
fn glides_pass_through_their_waypoints_and_join_smoothly() {
    let frames = floor().run("view 0 5 0 170 0; step 0; glide 10 5 0 -170 0 1; glide 10 5 10 -150 -20 1");
    assert_eq!((frames[60].view.lens, frames[120].view.lens), ([10.0, 5.0, 0.0], [10.0, 5.0, 10.0]));
    let velocity = |index: usize| (lens(&frames[index + 1]) - lens(&frames[index])) / DT;
    assert!(velocity(59).length() > 4.0 && velocity(59).distance(velocity(60)) < 1.0);
    assert!(frames.iter().all(|frame| frame.view.yaw.abs() >= 150.0), "it turns the short way");
}

#[test]
fn it_stays_under_a_sloping_roof() {
    let roofed = floor().quad([[-20.0, 6.6, 4.0], [20.0, 6.6, 4.0], [20.0, 3.0, -20.0], [-20.0, 3.0, -20.0]]);
    let at = lens(&roofed.end("view 0 2 0 0 0; key Space down; wait 2; key W down; wait 2"));
    close(at.y, 6.0 + 0.15 * at.z - 0.3, 1e-3);
}

#[test]
fn photo_mode_can_be_entered_from_a_pause() {
    let frame = floor().end("key Esc tap; key P tap; wait 1");
    assert_eq!((frame.view.mode, frame.view.distance), (Mode::Photo, 6.0));
}

#[test]
fn a_view_kept_from_far_out_shows_as_much_of_the_ground() {
    let mut game = floor().start();
    let far = game.end("distance 650; look 0 -35; wait 1");
    let height = |distance: f64, fov: f64| distance * (fov / 2.0).to_radians().tan();
    close(height(game.0.viewpoint().lens.distance(far.eye), 60.0), height(650.0, far.view.fov), 1e-6);
}

#[test]
fn a_restart_keeps_the_speed_that_the_wheel_set() {
    close(floor().end("mode free; wheel 6; wait 1; restart; step 0").view.speed_factor, 1.25_f64.powi(6), 1e-9);
}

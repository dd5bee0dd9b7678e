use glam::{DQuat, DVec3, Vec3Swizzles};

use crate::harness::*;

fn stairs() -> Build {
    (0..12)
        .map(f64::from)
        .fold(floor(), |build, k| build.block([-1.0, 0.0, -6.0], [1.0, 0.18 * (k + 1.0), -1.0 - 0.28 * k]))
}

fn step_of(height: f64) -> Build {
    floor().block([-5.0, 0.0, -20.0], [5.0, height, -1.0])
}

#[test]
fn walking_sprinting_and_crouching_have_their_speeds() {
    for (keys, speed) in [("", 4.0), ("key Shift down", 7.0), ("key Ctrl down", 2.0), ("key D down", 4.0)] {
        let frames = floor().run(&format!("{keys}; key W down; wait 2"));
        close(frames[119].feet.distance(frames[59].feet), speed, 1e-6);
        assert!(frames.iter().all(|frame| frame.grounded && frame.feet.y.abs() < 1e-9));
    }
}

#[test]
fn movement_is_relative_to_the_view() {
    let feet = floor().end("look 90 -40; move 0 1; wait 1").feet;
    assert!(feet.x < -3.8 && feet.z.abs() < 1e-9, "{feet}");
    assert!(floor().end("move 1 0; wait 1").feet.x > 3.8);
    close(floor().end("key W down; key S down; wait 1").feet.length(), 0.0, 1e-12);
}

#[test]
fn the_mouse_turns_a_tenth_of_a_degree_a_count_and_each_axis_inverts() {
    let aim = |script: &str| {
        let view = floor().end(&format!("{script}; mouse 100 50; wait 0.1")).view;
        (view.yaw, view.pitch)
    };
    assert_eq!(aim(""), (-10.0, -5.0));
    assert_eq!(aim("set client.input.mouse.invertX on"), (10.0, -5.0));
    assert_eq!(aim("set client.input.mouse.invertY on; set client.input.mouse.degreesPerCount 0.2"), (-20.0, 10.0));
}

#[test]
fn a_jump_reaches_the_height_that_is_set_at_any_frame_rate() {
    for (setup, height) in [("", 1.0), ("fps 240", 1.0), ("set client.player.jumpHeight 2.5", 2.5)] {
        let frames = floor().run(&format!("{setup}; wait 0.11; key Space tap; wait 1.5"));
        close(extremes(frames.iter().map(|frame| frame.feet.y)).1, height, 0.005);
        assert!(frames.last().unwrap().grounded);
    }
}

#[test]
fn steps_up_to_the_step_height_are_climbed_at_any_pace_and_angle() {
    for approach in ["move 0 1", "move 0 0.15", "look 60 0; move 0 0.6", "key Ctrl down; move 0 1"] {
        for (height, climbed) in [(0.05, true), (0.3, true), (0.5, true), (0.52, false)] {
            let feet = step_of(height).end(&format!("{approach}; wait 2.2; move 0 0; wait 1.2")).feet;
            assert!(
                (feet.y - if climbed { height } else { 0.0 }).abs() < 1e-3,
                "{approach} at a {height} m step ends at {feet}"
            );
        }
    }
    close(step_of(0.7).end("set client.player.stepHeight 0.7; move 0 1; wait 2").feet.y, 0.7, 1e-3);
    close(step_of(0.1).end("set client.player.stepHeight 0.05; move 0 1; wait 2").feet.y, 0.0, 1e-3);
}

#[test]
fn a_short_body_climbs_a_step_whose_lip_overhangs_it() {
    for (body, height) in
        [("set client.player.eyeHeight 0.4", 0.4), ("set client.player.stepHeight 1; key Ctrl down", 0.8)]
    {
        let lipped = step_of(height).block([-5.0, height - 0.03, -1.0], [5.0, height, -0.9]);
        close(lipped.end(&format!("{body}; wait 0.5; move 0 1; wait 2")).feet.y, height, 1e-3);
    }
}

#[test]
fn a_step_under_a_lintel_is_taken_if_the_body_fits() {
    for (pace, step, clear, passes) in
        [("", 0.3, 2.1, true), ("", 0.2, 1.85, true), ("key Ctrl down", 0.2, 1.1, true), ("", 0.3, 1.7, false)]
    {
        for push in [1.0, 0.3] {
            let doorway = step_of(step).block([-5.0, step + clear, -1.4], [5.0, 4.0, -1.0]);
            assert_eq!(
                doorway.end(&format!("{pace}; move 0 {push}; wait 4")).feet.z < -2.0,
                passes,
                "{step} m under {clear} m at {push}"
            );
        }
    }
}

#[test]
fn slopes_up_to_the_limit_are_climbed_and_steeper_ones_are_not() {
    let highest =
        |degrees, script: &str| extremes(floor().ramp(degrees).run(script).iter().map(|frame| frame.feet.y)).1;
    assert!(highest(49.0, "move 0 1; wait 1.5") > 5.0);
    assert!(highest(53.0, "move 0 1; wait 3") < 0.01);
    assert!(highest(53.0, &"move 0 1; key Space tap; wait 0.2;".repeat(30)) < 1.1);
    assert!(highest(35.0, "set client.player.maxSlopeDegrees 30; move 0 1; wait 3") < 0.01);
}

#[test]
fn a_slope_holds_a_standing_player_and_keeps_one_who_runs_down_it() {
    let mut game = floor().ramp(45.0).start();
    let rest = game.end("move 0 1; wait 1.5; move 0 0; wait 0.5").feet;
    assert!(game.end("wait 2").feet.distance(rest) < 1e-9);
    assert!(game.run("key Shift down; move 0 -1; wait 1.5").iter().all(|frame| frame.grounded));
}

#[test]
fn a_slope_too_steep_to_stand_on_is_slid_down() {
    close(floor().ramp(65.0).end("teleport 0 7 -3.5; wait 3").feet.y, 0.0, 1e-3);
}

#[test]
fn a_player_wedged_between_steep_faces_can_jump() {
    let face = |side: f64| [[0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [2.0 * side, 5.0, 5.0], [2.0 * side, 5.0, -5.0]];
    let mut game = Build::default().quad(face(1.0)).quad(face(-1.0)).start();
    let wedged = game.end("teleport 0.4 3 0; wait 2").feet;
    assert!(game.end("key Space tap; wait 0.3").feet.y > wedged.y + 0.9);
}

#[test]
fn a_ceiling_stops_a_jump() {
    let frames = floor().block([-5.0, 2.2, -5.0], [5.0, 2.4, 5.0]).run("key Space tap; wait 1");
    close(extremes(frames.iter().map(|frame| frame.feet.y)).1, 0.4, 0.002);
}

#[test]
fn a_crouch_fits_under_things_and_lasts_until_there_is_room_to_stand() {
    let mut game = floor().block([-5.0, 1.1, -5.0], [5.0, 1.4, -1.0]).start();
    assert!(game.end("move 0 1; wait 1").feet.z > -0.75);
    let under = game.end("key Ctrl down; wait 1; key Ctrl up; wait 0.5");
    assert!(under.feet.z < -2.5 && under.eye.y < 0.9, "{under:?}");
    close(game.end("wait 2").eye.y, 1.6, 1e-9);
}

#[test]
fn seams_in_a_floor_and_a_wall_cost_no_speed() {
    let turned = |x: f64, y: f64, z: f64| (DQuat::from_rotation_y(0.4) * DVec3::new(x, y, z)).to_array();
    let tiles = (-1..40).map(|k| -f64::from(k)).fold(Build::default(), |build, z| {
        let across = [[-1.0, 0.0], [0.31, 0.0], [0.31, 3.0]];
        let strip = |build: Build, [a, b]: [[f64; 2]; 2]| {
            build.quad([
                turned(a[0], a[1], z),
                turned(b[0], b[1], z),
                turned(b[0], b[1], z - 1.0),
                turned(a[0], a[1], z - 1.0),
            ])
        };
        let rib = [turned(0.31, 0.0, z), turned(1.0, 0.0, z), turned(1.0, 3.0, z), turned(0.31, 3.0, z)];
        strip(strip(build, [across[0], across[1]]), [across[1], across[2]]).quad(rib)
    });
    let frames = tiles.run(&format!("look {} 0; move 0 1; wait 8", 0.4_f64.to_degrees() - 30.0));
    for pair in frames[30..].windows(2) {
        close(pair[0].feet.distance(pair[1].feet) / DT, 4.0 * 30.0_f64.to_radians().cos(), 0.02);
    }
}

#[test]
fn nothing_tunnels_through_a_single_face_at_any_speed() {
    let sheet = floor().quad([[-9.0, 0.0, -30.0], [9.0, 0.0, -30.0], [9.0, 9.0, -30.0], [-9.0, 9.0, -30.0]]);
    close(sheet.end("set client.player.walkSpeed 1000; move 0 1; wait 1").feet.z, -29.7, 1e-3);
    close(floor().end("teleport 0 900 0; wait 20").feet.y, 0.0, 1e-6);
}

#[test]
fn stairs_do_not_shake_the_eye_up_or_down() {
    for script in ["move 0 1; wait 1.3", "teleport 0 2.16 -5; move 0 -1; wait 1.3"] {
        let frames = stairs().run(script);
        let (from, to) = if frames[0].feet.y < 1.0 { (-4.0, -2.4) } else { (-2.6, -1.0) };
        let flight = frames.iter().filter(|frame| (from..to).contains(&frame.feet.z));
        let (least, most) = extremes(flight.map(|frame| frame.eye.y + frame.feet.z * 0.18 / 0.28));
        assert!(most - least < 0.02 && most > least, "{script}: a ripple of {}", most - least);
        assert!(frames.iter().all(|frame| frame.grounded && (frame.eye.y - frame.feet.y - 1.6).abs() < 1e-9));
    }
}

#[test]
fn a_ramp_adds_no_lag() {
    let slope = 0.18_f64 / 0.28;
    let frames = floor().ramp(slope.atan().to_degrees()).run("move 0 1; wait 2; move 0 0; wait 1");
    let on_ramp = frames.iter().filter(|frame| frame.feet.z < -1.3);
    let (least, most) = extremes(on_ramp.map(|frame| frame.feet.y + (frame.feet.z + 1.0) * slope));
    assert!(most - least < 0.002, "the height above the ramp varies by {}", most - least);
}

#[test]
fn the_body_is_steady_on_screen_when_frames_outrun_steps() {
    for fps in [144.0, 240.0] {
        let frames = floor().run(&format!("fps {fps}; distance 4; turn 30 0; move 1 0; wait 1"));
        for pair in frames[40..].windows(2) {
            close(pair[0].feet.distance(pair[1].feet) * fps, 4.0, 0.01);
            close((pair[1].view.yaw - pair[0].view.yaw) * fps, 30.0, 1e-6);
            let offset = DVec3::from(pair[1].view.lens) - pair[1].feet;
            assert!((offset + 4.0 * DVec3::from(pair[1].view.forward())).abs_diff_eq(DVec3::Y * 1.6, 1e-9));
        }
    }
}

#[test]
fn a_long_frame_runs_five_steps_at_most() {
    let frames = floor().run("move 0 1; wait 1; step 10");
    close(frames[60].feet.distance(frames[59].feet), 4.0 * 5.0 * DT, 1e-9);
}

#[test]
fn noclip_flies_along_the_view_through_walls() {
    let mut game = step_of(9.0).start();
    let flown = game.end("key V tap; look 0 30; move 0 1; wait 1");
    close(flown.feet.y / -flown.feet.z, 30.0_f64.to_radians().tan(), 1e-9);
    assert!(flown.feet.z < -8.0 && !flown.grounded);
    assert!(game.end("move 0 0; key Space down; wait 1").feet.y > flown.feet.y + 9.0);
    close(game.end("key Space up; noclip off; wait 3").feet.y, 9.0, 1e-6);
}

#[test]
fn a_fall_out_of_the_world_returns_to_the_spawn() {
    close(floor().end("teleport 600 0 0; wait 5").feet.length(), 0.0, 1e-12);
    close(floor().end("move 1 0; wait 1; move 0 0; key R tap; wait 0.1").feet.length(), 0.0, 1e-12);
}

#[test]
fn a_level_far_from_its_origin_is_walked_as_precisely() {
    let far = 900_000.0;
    let level = Build::default()
        .block([far - 20.0, -1.0, far - 20.0], [far + 20.0, 0.013, far + 20.0])
        .block([far - 5.0, 0.0, far - 4.0], [far + 5.0, 3.0, far - 3.007]);
    let feet = level.end(&format!("teleport {far} 1 {far}; move 0 1; wait 3")).feet;
    assert!(feet.yz().abs_diff_eq([0.013, far - 2.707].into(), 1e-4), "{feet}");
}

#[test]
fn a_pause_holds_the_world_and_ignores_input() {
    let mut game = floor().start();
    let before = game.end("move 0 1; key Space tap; wait 0.2");
    let during = game.end("key Esc tap; mouse 100 0; wheel -2; wait 1");
    assert_eq!((during.feet, during.view.yaw, during.view.target, during.paused), (before.feet, 0.0, 0.0, true));
    assert!(game.end("key Esc tap; wait 1").feet.z < before.feet.z - 3.0);
}

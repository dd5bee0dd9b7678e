//! What holds across the modes: the blends between them, the promise, and the faults that any of them could have.

use boomcam_camera::Clearance;
use boomcam_play::Frame;
use fastrand::Rng;
use glam::DVec3;

use crate::harness::*;

/// Each mode that heeds walls, under each rule.
fn walled_setups() -> impl Iterator<Item = String> {
    RULES.into_iter().flat_map(|rule| ["player", "rig", "shoulder", "photo"].map(|mode| format!("{rule} mode {mode}")))
}

/// Switches of mode, target and options at random moments, each followed by a few frames.
fn random_switches(random: &mut Rng, shakes: bool) -> String {
    let mut switch = || {
        let rig = "set client.camera.rig";
        let change = match random.u8(..14) {
            0..5 => format!("mode {}", random.choice(["player", "rig", "shoulder", "photo", "free"]).unwrap()),
            5 => format!("key {} tap", random.choice(["T", "L", "Q", "F5", "Space"]).unwrap()),
            6 => format!("{rig}.distance {}", between(random, 1.0, 9.0)),
            7 => format!("{rig}.shoulder {}", between(random, -1.5, 1.5)),
            8 => format!("{rig}.targetHeight {}", between(random, 0.5, 2.5)),
            9 => format!("{rig}.mode {}", random.choice(["follow", "orbit"]).unwrap()),
            10 => format!("turn {} {}", between(random, -90.0, 90.0), between(random, -20.0, 0.0)),
            11 if shakes => format!("shake {} 1 {}", between(random, 0.0, 2.0), random.u8(..)),
            12 if shakes => format!("mouse {} {}", between(random, -900.0, 900.0), between(random, -900.0, 400.0)),
            _ => format!("move {} {}", between(random, -1.0, 1.0), between(random, -1.0, 1.0)),
        };
        format!("{change}; wait {};", between(random, 0.02, 0.5))
    };
    (0..60).map(|_| switch()).collect()
}

#[test]
fn the_promise_holds_through_random_switches_and_shakes_among_walls() {
    let (mut promised, mut retracted) = (0, 0);
    for seed in 0..90 {
        let rule = RULES[seed as usize % 2];
        let script = format!("{rule} distance 4; {}", random_switches(&mut Rng::with_seed(seed), true));
        let walls = side_wall().room([-7.0, 0.0, -7.0], [7.0, 3.5, 7.0]).wall_behind(2.0);
        let mut game = walls.block([-4.0, 1.9, -4.0], [-1.0, 2.1, 0.0]).start();
        let mut last_flown = f64::NEG_INFINITY;
        for frame in game.run(&script) {
            let view = frame.view;
            last_flown = if view.mode == boomcam_camera::Mode::Free { frame.time } else { last_flown };
            match view.clearance {
                Clearance::Disabled => assert!(frame.time - last_flown < 1.0, "seed {seed}: {frame:?}"),
                Clearance::Clear | Clearance::Retracted => {
                    assert!(keeps_promise(&frame, &game.0), "seed {seed}: {frame:?}");
                    (promised, retracted) = (promised + 1, retracted + u32::from(view.clearance != Clearance::Clear));
                }
                _ => panic!("seed {seed}: {frame:?}"),
            }
        }
    }
    assert!(promised > 50_000 && retracted > 20_000, "{promised} {retracted}");
}

/// A jump stays as long when the frames get shorter, and a move does not.
#[test]
fn in_open_ground_the_view_never_jumps() {
    for seed in 0..20 {
        let script = format!("fps 1000; look 0 -10; distance 4; {}", random_switches(&mut Rng::with_seed(seed), false));
        for pair in floor().run(&script).windows(2) {
            let [a, b] = [pair[0].view, pair[1].view];
            let turn = DVec3::from(a.forward()).angle_between(b.forward().into()).to_degrees();
            assert!(longest_stride(pair) < 0.15 && turn < 1.0 && (a.fov - b.fov).abs() < 0.5, "seed {seed}: {pair:#?}");
        }
    }
}

#[test]
fn a_switch_in_the_middle_of_a_blend_starts_from_where_the_view_is() {
    let frames = floor().run("step 0; mode rig; wait 0.3; mode player; step 0; wait 1");
    near(lens(&frames[19]), frames[18].view.lens, 1e-9);
    assert!((0.5..5.5).contains(&frames[18].view.distance) && frames[79].view.crosshair);
}

#[test]
fn the_lens_and_the_screens_corners_stay_out_of_a_wall_beside_the_body_in_every_mode() {
    for setup in walled_setups() {
        let script = format!("set client.camera.fov 100; size 3200 900; {setup}; distance 4; turn 45 0; wait 8");
        let corners = side_wall().run(&script).into_iter().flat_map(|frame| near_corners(&frame, 32.0 / 9.0));
        assert!(extremes(corners.map(|corner| corner.x)).1 < 0.32, "{setup}");
        assert_eq!(side_wall().end(&format!("{setup}; distance 4; wait 1")).view.distance, 4.0, "{setup}");
    }
}

#[test]
fn nothing_outside_a_sealed_cell_shows_in_any_mode() {
    for setup in walled_setups() {
        let cell = Build::default().room([-0.5, 0.0, -0.5], [0.5, 2.0, 0.5]);
        let frames = cell.run(&format!("{setup}; distance 4; look 0 -80; turn 360 20; wait 8"));
        let is_inside = |corner: DVec3| (corner - DVec3::Y).abs().cmplt(DVec3::new(0.5, 1.0, 0.5)).all();
        assert!(frames.iter().flat_map(|frame| near_corners(frame, 16.0 / 9.0)).all(is_inside), "{setup}");
        // `anticipate` keeps a smaller stand-off in a tight place, so more of the body shows.
        let most_opacity = if setup.starts_with(RULES[0]) { 0.5 } else { 0.2 };
        assert!(frames[240].view.body_opacity < most_opacity, "{setup}: {}", frames[240].view.body_opacity);
    }
}

#[test]
fn the_lens_stays_clear_while_the_length_animates_under_a_shake() {
    for setup in walled_setups() {
        let mut game = floor().wall_behind(3.0).start();
        let frames = game.run(&format!("{setup}; distance 1; shake 1.5 4; wheel -9; wait 1.5; wheel 9; wait 1.5"));
        assert!(frames.iter().all(|frame| keeps_promise(frame, &game.0)), "{setup}");
        assert!(frames.iter().any(|frame| frame.view.clearance == Clearance::Retracted), "{setup}");
    }
}

#[test]
fn the_body_is_steady_on_screen_when_the_display_outruns_the_tick() {
    for (mode, fps) in [("player", 144), ("rig", 144), ("rig", 240), ("shoulder", 240)] {
        let frames = floor().run(&format!("fps {fps}; mode {mode}; distance 4; move 1 0; wait 4"));
        let pixels = |frame: &Frame| (frame.feet.x - lens(frame).x) / 4.0 * 360.0 / 25.5_f64.to_radians().tan();
        let (least, most) = extremes(frames[3 * fps..].iter().map(pixels));
        assert!(most - least < 0.5, "{mode} at {fps}: {}", most - least);
    }
}

#[test]
fn comfort_has_a_constant_field_and_no_shake_or_unasked_turn() {
    for mode in ["player", "rig", "shoulder"] {
        let play = "key Shift down; move 0.4 1; wait 2; move 0 0; key Space tap; wait 1";
        let run = |shake: &str| floor().run(&format!("preset comfort; mode {mode}; {shake}; {play}"));
        let frames = run("shake 1 3");
        assert!(frames.iter().all(|frame| (frame.view.fov, frame.view.yaw, frame.view.pitch) == (60.0, 0.0, 0.0)));
        assert!(frames.iter().map(lens).eq(run("").iter().map(lens)), "{mode}");
    }
}

#[test]
fn every_mode_takes_a_field_of_ones_own_and_hides_the_hud_and_the_body() {
    for mode in ["player", "rig", "shoulder", "photo", "free"] {
        let script = format!("mode {mode}; distance 40; set client.camera.fixedFov 25; key H tap; key B tap; wait 1");
        let frame = floor().end(&script);
        assert_eq!((frame.view.fov, frame.shows_hud, frame.shows_body), (25.0, false, false), "{mode}");
    }
}

#[test]
fn photo_mode_pans_as_far_as_walls_allow_and_rolls_until_it_is_left() {
    let mut game = floor().start();
    let composed = game.end("compose 2 1 15; wait 1; restart; step 0");
    near(lens(&composed), [2.0, 2.5, 6.0], 1e-6);
    assert_eq!((composed.view.roll, composed.view.yaw), (15.0, 0.0));
    let again = game.end("mode rig; wait 1; mode photo; wait 1");
    assert_eq!((again.view.roll, again.view.lens[0]), (0.0, 0.0));

    let mut game = side_wall().start();
    assert!(game.run("compose 5 0 0; wait 1").iter().all(|frame| keeps_promise(frame, &game.0)));
}

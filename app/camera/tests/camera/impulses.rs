//! Shakes that add up.

use boomcam_camera::Impulse;
use glam::DVec3;

use crate::harness::*;

fn resting() -> Game {
    let mut game = floor().block([-9.0, 0.0, -11.0], [9.0, 9.0, -10.0]).start();
    game.run("mode shoulder; wait 0.1");
    game
}

/// The lens's offset in each frame of a second, with `between` run before each.
fn offsets(first: Impulse, between: impl Fn(&mut Game, usize)) -> Vec<DVec3> {
    let mut game = resting();
    let still = lens(&game.frame(DT));
    game.camera.add_impulse(first).unwrap();
    let offset = |frame: usize| {
        between(&mut game, frame);
        lens(&game.frame(DT)) - still
    };
    (0..60).map(offset).collect()
}

fn strength(offsets: &[DVec3]) -> f64 {
    offsets.iter().map(|offset| offset.length_squared()).sum::<f64>().sqrt()
}

#[test]
fn an_explosion_keeps_its_strength_under_gunfire_and_a_shake() {
    let explosion = Impulse::new(0.4, 3.0, 1.5);
    let alone = offsets(explosion, |_, _| {});
    let one_shot = offsets(explosion, |game, frame| {
        if frame == 5 {
            game.camera.add_impulse(Impulse::new(0.02, 0.5, 0.1)).unwrap();
            game.camera.shake(0.02, 0.1, 4).unwrap();
        }
    });
    assert_eq!(one_shot[12..], alone[12..]);

    // Far more shots are running than there is room for.
    let gunfire = offsets(explosion, |game, frame| {
        let mut shot = Impulse::new(0.005, 0.1, 2.0);
        shot.seed = frame as u64;
        game.camera.add_impulse(shot).unwrap();
    });
    assert!(strength(&gunfire[20..]) > 0.95 * strength(&alone[20..]));
}

#[test]
fn an_impulse_turns_and_rolls_the_view_but_the_aim_does_not_move() {
    let mut game = resting();
    let still = game.frame(DT).view;
    game.camera.add_impulse(Impulse::new(0.3, 5.0, 0.5)).unwrap();
    let frames = game.run("wait 0.6");
    for angle in [|frame: &Frame| frame.view.yaw, |frame: &Frame| frame.view.pitch, |frame: &Frame| frame.view.roll] {
        assert!((1.0..5.0).contains(&extremes(frames.iter().map(|frame| angle(frame).abs())).1));
    }
    assert!(frames.iter().all(|frame| frame.view.aim_point == still.aim_point && frame.view.facing == 0.0));
    assert_eq!((game.camera.aim(), frames[35].view.roll, frames[35].view.lens), ([0.0; 2], 0.0, still.lens));
}

#[test]
fn a_directed_impulse_throws_the_lens_that_way_first() {
    let mut recoil = Impulse::new(0.2, 2.0, 0.5);
    recoil.direction = Some([0.0, 0.0, 3.0]);
    let moves = offsets(recoil, |_, _| {});
    assert!(moves[1].z > 0.1 && moves.iter().all(|offset| offset.x == 0.0 && offset.y == 0.0));
    let mut game = resting();
    game.camera.add_impulse(recoil).unwrap();
    assert!(game.frame(2.0 * DT).view.pitch > 1.0);
}

#[test]
fn an_impulse_fades_with_the_distance_from_its_source() {
    let from = |metres: f64| {
        let mut impulse = Impulse::new(0.3, 0.0, 1.0);
        impulse.source = Some([metres, EYE_HEIGHT, 0.0]);
        strength(&offsets(impulse, |_, _| {}))
    };
    close(from(15.0) / from(0.0), 0.25, 1e-9);
    assert_eq!(from(31.0), 0.0);
}

#[test]
fn the_shake_scale_covers_impulses_and_a_bad_one_is_refused() {
    let mut game = resting();
    game.camera.add_impulse(Impulse::new(0.3, 5.0, 0.5)).unwrap();
    let frames = game.run("set shakeScale 0; wait 0.3");
    assert_eq!((longest_stride(&frames), frames[3].view.roll), (0.0, 0.0));
    assert!(game.camera.add_impulse(Impulse::new(0.1, f64::NAN, 1.0)).is_err());
}

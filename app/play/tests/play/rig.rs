//! The rig as the player's keys work it. Its rules are tested in the library.

use glam::DVec3;

use crate::harness::*;

fn rig_on(build: Build, setup: &str) -> Game {
    let mut game = build.start();
    game.run(&format!("mode rig; {setup}; step 0"));
    game
}

#[test]
fn follow_does_not_chase_its_own_tail() {
    let diagonal = rig_on(floor(), "").end("key W down; key D down; wait 12");
    close(diagonal.feet.x, -diagonal.feet.z, 1e-6);
    close(diagonal.view.yaw, -45.0, 0.01);
    let mut game = rig_on(floor(), "");
    assert!(game.run("key S down; wait 3; key S up; wait 1").iter().all(|frame| frame.feet.x == 0.0));
    let sideways = game.run("key A down; wait 3");
    let (least, most) = extremes(sideways.iter().map(|frame| frame.feet.z));
    assert!(most - least < 1e-9 && sideways.last().unwrap().feet.x < -10.0);
}

#[test]
fn letting_go_leaves_the_camera_where_it_is_and_it_glides_back() {
    let mut game = rig_on(floor(), "");
    let left_behind = game.run("key L tap; move 0 1; wait 2; move 0 0; wait 1");
    assert_eq!(longest_stride(&left_behind), 0.0);
    let back = game.run("step 0; key L tap; wait 2");
    assert!(longest_stride(&back) < 0.4);
    near(lens(back.last().unwrap()) - back[0].feet, [0.0, 1.5, 6.0], 1e-6);
}

#[test]
fn a_new_target_is_glided_to() {
    let frames = rig_on(floor(), "").run("step 0; key T tap; wait 3; key T tap; wait 2");
    let watched = &frames[180];
    assert!(longest_stride(&frames) < 0.5 && watched.walker.unwrap().feet.distance(watched.feet) > 1.0);
    near(watched.view.pivot.into(), (watched.walker.unwrap().feet + DVec3::Y * 1.5).into(), 1e-9);
    near(lens(frames.last().unwrap()), [0.0, 1.5, 6.0], 1e-6);
}

#[test]
fn two_rigs_share_a_world_and_nothing_else() {
    let frames = rig_on(floor(), "set client.secondRig.enabled on").run("shake 1 2; wait 3");
    let alone = rig_on(floor(), "").run("shake 1 2; wait 3");
    assert!(frames.iter().map(lens).eq(alone.iter().map(lens)));
    let (pawn, second) = (frames[179].walker.unwrap(), frames[179].second_view.unwrap());
    near(second.pivot.into(), (pawn.feet + DVec3::Y * 1.5).into(), 1e-9);
    assert!(pawn.feet.distance(frames[0].walker.unwrap().feet) > 1.0);
}

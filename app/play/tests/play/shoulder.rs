//! The over-the-shoulder view as the player's keys work it. Its rules are tested in the library.

use crate::harness::*;

#[test]
fn movement_follows_the_views_yaw_and_not_its_pitch() {
    let frame = floor().end("mode shoulder; look 90 -60; key W down; wait 2");
    near(frame.velocity, [-4.0, 0.0, 0.0], 1e-9);
}

#[test]
fn one_key_enters_it_and_one_swaps_the_shoulder_smoothly() {
    let mut game = floor().start();
    close(lens(&game.end("step 0; key C tap; wait 2")).x, 0.7, 1e-6);
    let swap = game.run("key Q tap; wait 3");
    assert!(longest_stride(&swap) < 0.08);
    close(lens(swap.last().unwrap()).x, -0.7, 1e-4);
    assert!(game.end("key C tap; wait 2").view.crosshair);
}

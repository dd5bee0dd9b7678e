//! What the director reports to the picture and to the replay tape.

use crate::harness::*;

/// Whether the picture after `command` starts a new take, into which nothing of the last picture may blur.
fn is_cut(setup: &str, command: &str) -> bool {
    let mut game = floor().start();
    let mut take_after = |script: &str| {
        let frame = game.end(&format!("{script}; wait 0.05"));
        game.0.draw_lists(&frame)[0].moment.take
    };
    take_after(setup) != take_after(command)
}

#[test]
fn a_jump_of_the_view_is_a_cut_and_a_blend_is_not() {
    let jumps = ["look 90 0", "distance 6", "view 1 2 3 0 0", "teleport 1 0 0", "restart"];
    for command in jumps.into_iter().chain(["action respawn", "action step-outside", "action replay"]) {
        assert!(is_cut("", command), "{command}");
    }
    for command in ["look 5 0", "wheel -3", "mode rig", "glide 1 2 3 0 0 0", "action retarget", "shake 1 1"] {
        assert!(!is_cut("", command), "{command}");
    }
    assert!(!is_cut("mode rig", "look 90 0"), "the rig swings round to a new aim");
}

#[test]
fn a_replay_follows_every_command_that_changes_the_camera() {
    let commands = ["look 90 -5", "distance 7", "mode shoulder", "shake 0.3 1", "teleport 2 0 0", "view 1 2 3 0 0"];
    for command in commands.into_iter().chain(["action let-go", "action retarget", "action frame-level"]) {
        let mut game = floor().start();
        let played = game.run(&format!("mode rig; move 0 1; wait 0.3; {command}; wait 0.3"));
        let replayed = game.run("action replay; wait 0.55");
        assert_eq!(replayed.len(), 33);
        assert!(played[1..].iter().zip(&replayed).all(|(live, again)| live.view == again.view), "{command}");
    }
}

#[test]
fn a_replay_and_the_second_rig_take_the_present_shoulder() {
    let mut game = floor().start();
    game.run("set client.camera.rig.shoulder 0.5; set client.secondRig.enabled on; mode rig; wait 4");
    let mut lens_x_after = |script: &str| game.end(script).view.lens[0];
    assert!(lens_x_after("action replay; wait 2") > 0.4);
    assert!(lens_x_after("action swap-shoulder; wait 1") < -0.4);

    let frame = game.end("action replay; teleport 0 0 0; step 0");
    let second = frame.second_view.unwrap();
    assert!(second.lens[0] - frame.walker.unwrap().feet.x < -0.4, "{second:?}");
}

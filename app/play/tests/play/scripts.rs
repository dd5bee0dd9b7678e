use std::path::Path;

use boomcam_play::script::{COMMANDS, Script, completions, parse_line};

use crate::harness::*;

fn refusal(text: &str) -> String {
    Script::parse(text, "walk.txt", Path::new("")).unwrap_err().to_string()
}

#[test]
fn a_bad_line_is_named_with_its_cause() {
    assert_eq!(
        refusal("wait 1\r\n\r\n# note\r\nwiat 2"),
        "walk.txt: line 4: there is no command \"wiat\"; did you mean wait?"
    );
    assert_eq!(refusal("look 1"), "walk.txt: line 1: expected \"look YAW PITCH\"");
    for (line, cause) in [
        ("wait soon", "\"soon\" is not a number"),
        ("wait -1", "from 0 to"),
        ("teleport 0 NaN 0", "NaN is not from"),
        ("move 0 2", "from -1 to 1"),
        ("size 0 10", "from 1 to 16384"),
        ("key Spcae tap", "did you mean Space?"),
        ("set client.camera.fvo 70", "did you mean client.camera.fov?"),
        ("set client.camera.fov 500", "from 10 to 140"),
        ("preset fast", "there are default, reference"),
        ("shot ../up", "not a plain file name"),
        ("map \"open", "quote is not closed"),
    ] {
        assert!(refusal(line).contains(cause), "{line}: {}", refusal(line));
    }
}

#[test]
fn every_command_reads_back_as_it_was_written() {
    let lines = [
        "map \"my #1 \"\"level\"\".obj\" --scale 0.05 --up z --spawn 1,2,3,-40 --game hl2",
        "reload",
        "avatar me.vrm",
        "set client.camera.zoom.detents \"0, 2, 4\"",
        "get client.camera.fov",
        "preset low",
        "size 640 360",
        "fps 144",
        "wait 1.5",
        "step 0.016666666666666666",
        "teleport 1 -2.5 3",
        "look 10 -20",
        "turn 45 0",
        "mouse -3 4",
        "move 0.5 -1",
        "key PageUp tap",
        "action cycle-view",
        "wheel -0.125",
        "wheel-pixels 12",
        "distance 6",
        "mode player",
        "noclip on",
        "headset off",
        "shot \"it's here\"",
        "clip run 2",
        "version 1",
        "view 1 2 3 40 -5",
        "glide 1 2 3 40 -5 2.5",
        "restart",
        "drag 3 -4",
        "pinch 0.5",
        "shake 0.4 1 -7",
        "impulse 0.4 2 1 -7",
        "lock 1 2 3 0.5",
        "lock next",
        "lock target 2",
        "lock off",
        "aim on",
        "sidezones off",
        "zone \"the hall\" 0 0 -3 1 2 0 distance=2 blend=0.5 camera=1,2,3,4,5 track=1",
        "zone hall fov=50 track=0",
        "zone hall",
        "compose 1 -2 15",
        "timeline seek 1.5",
        "timeline step -1",
        "timeline play 0.25",
        "timeline loop 1 2",
        "timeline loop off",
        "timeline keep on",
        "timeline live",
        "help",
        "quit",
    ];
    for line in lines {
        assert_eq!(parse_line(&format!("\t{line}  # why"), Path::new("")).unwrap().unwrap().to_string(), line);
    }
    let unwritten: Vec<_> = COMMANDS
        .iter()
        .map(|(name, ..)| *name)
        .filter(|name| !lines.iter().any(|line| line.starts_with(name)))
        .collect();
    assert_eq!(unwritten, ["reset"]);
}

#[test]
fn a_wait_runs_its_rounded_count_of_frames_and_a_step_runs_one() {
    let frames = floor().run("wait 0.509; fps 10; wait 0.26; step 0.123");
    assert_eq!(frames.len(), 31 + 3 + 1);
    close(frames[34].time, 31.0 / 60.0 + 0.3 + 0.123, 1e-9);
}

#[test]
fn commands_keys_and_values_complete() {
    assert_eq!(completions("whe"), ["wheel", "wheel-pixels"]);
    assert_eq!(completions("set client.camera.fo"), ["set client.camera.fov"]);
    assert_eq!(completions("get jumph"), ["get client.player.jumpHeight"]);
    assert_eq!(
        completions("set client.camera.thirdPerson.facing m"),
        ["set client.camera.thirdPerson.facing movement"]
    );
}

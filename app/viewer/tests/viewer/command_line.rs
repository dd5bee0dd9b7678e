use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::program::*;
use crate::sets::Set;

#[track_caller]
fn assert_fails(place: &Workplace, arguments: &[&str], status: i32, cause: &str) {
    let output = place.run(arguments);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(status) && message.contains(cause) && output.stdout.is_empty(),
        "{arguments:?}: {message}"
    );
    assert!(status == 2 || message.lines().count() == 1, "{message}");
}

#[test]
fn one_script_gives_the_same_trace_twice() {
    let place = Workplace::new();
    place.script("teleport 10.5 0 4; move 0 1; wheel -5; wait 3; turn 70 -9; key Space tap; fps 144; wait 3");
    let [first, second] = [(); 2].map(|()| place.stdout(&["trace", "script.txt"]));
    assert!(first == second && first.lines().count() == 180 + 432);
}

#[test]
fn a_trace_line_has_the_documented_fields() {
    let expected = json!({
        "t": 0.5, "mode": "player", "feet": [0.0, 0.0, 0.0], "eye": [0.0, 1.6, 0.0], "lens": [0.0, 1.6, 0.0],
        "yaw": 0.0, "pitch": 0.0, "facing": 0.0, "target": 0.0, "settled": 0.0, "distance": 0.0,
        "fov": 60.0, "near": 0.05, "pitchLimit": 89.0, "clearance": "clear", "grounded": true, "crosshair": true,
        "body": 0.0, "cutaway": 0.0, "outline": 0.0, "wind": 0.0, "events": ["refused"],
        "roll": 0.0, "moveYaw": 0.0, "aimPoint": [0.0, 1.6, -200.0], "zone": null, "locked": false,
    });
    assert_eq!(Workplace::new().trace("map builtin:flat; wheel 1; step 0.5; shot skipped; quit; wait 1"), [expected]);
}

#[test]
fn a_script_comes_from_standard_input_and_a_closed_pipe_ends_it_quietly() {
    let place = Workplace::new();
    let mut command = place.command(&["trace", "-", "--map", "builtin:flat"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(b"\xEF\xBB\xBFwait 1000\r\n").unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().starts_with("{\"t\":"));
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_scripts_paths_are_relative_to_it() {
    let place = Workplace::new();
    place
        .write("walks/my level.gltf", Set::new().gltf_at([5.0, 0.0, 0.0]))
        .write("walks/a.txt", "map \"my level.gltf\"\nstep 0");
    assert_eq!(
        json_lines(&place.stdout(&["trace", "walks/a.txt", "--scale", "2"]))[0]["feet"],
        json!([10.0, 0.0, 0.0])
    );
}

#[test]
fn info_says_what_was_loaded() {
    let place = Workplace::new();
    place.write("a.obj", "v 0 0 0\nv 400 0 0\nv 400 400 0\nv 0 400 0\nf 1 2 3 4");
    let info: Value =
        serde_json::from_str(&place.stdout(&["info", "a.obj", "--json", "--scale", "0.0625", "--up", "z"])).unwrap();
    assert_eq!(
        (&info["format"], &info["triangles"], &info["collisionTriangles"], &info["warnings"]),
        (&json!("obj"), &json!(2), &json!(2), &json!([]))
    );
    assert_eq!(info["bounds"], json!([[0.0, 0.0, -25.0], [25.0, 0.0, 0.0]]));
    assert!(point(&info["spawn"]).abs_diff_eq([12.5, 0.0, -12.5].into(), 1e-9));
}

#[test]
fn settings_come_from_the_file_then_presets_then_set_and_never_from_the_users_own() {
    let place = Workplace::new();
    place.write("config/boomcam/settings.toml", "client.camera.near = 0.5");
    place.write("a.toml", "client.camera.fov = 70\nclient.render.anisotropy = 4\nclient.render.shadows.distance = 33");
    let arguments =
        ["settings", "--json", "--set", "client.render.anisotropy=2", "--preset", "low", "--settings", "a.toml"];
    let list: Vec<Value> = serde_json::from_str(&place.stdout(&arguments)).unwrap();
    let row = |key: &str| list.iter().find(|row| row["key"] == format!("client.{key}")).unwrap();
    assert_eq!(
        ["camera.near", "render.shadows.distance", "render.anisotropy"].map(|key| number(&row(key)["value"])),
        [0.05, 60.0, 2.0]
    );
    let help = "The vertical field of view, which the zoom narrows in `player` mode. Raising it shows more, and makes everything look smaller.";
    assert_eq!(
        *row("camera.fov"),
        json!({"key": "client.camera.fov", "default": 60.0, "value": 70.0, "min": 10.0, "max": 140.0, "unit": "°", "help": help})
    );
}

#[test]
fn bad_input_gets_one_line_and_its_exit_status() {
    let place = Workplace::new();
    place
        .write("empty.glb", "")
        .write("bad.txt", "wait 1\nwalk")
        .write("map.txt", "\nmap empty.glb")
        .write("bad.toml", "\n= 3");
    assert_fails(&place, &["info", "gone.glb"], 1, "gone.glb: no such file");
    assert_fails(&place, &["empty.glb"], 1, "empty.glb: the file is empty");
    assert_fails(&place, &["info", "builtin:moon"], 1, "builtin:yard and builtin:flat");
    assert_fails(&place, &["trace", "gone.txt"], 1, "gone.txt");
    assert_fails(&place, &["trace", "bad.txt"], 1, "bad.txt: line 2");
    assert_fails(&place, &["trace", "map.txt"], 1, "map.txt: line 2: empty.glb: the file is empty");
    assert_fails(&place, &["settings", "--settings", "bad.toml"], 1, "bad.toml: line 2");
    assert_fails(&place, &["settings", "--set", "client.camera.fvo=1"], 1, "did you mean client.camera.fov?");
    assert_fails(&place, &["settings", "--set", "client.camera.fov=1"], 1, "from 10 to 140");
    assert_fails(&place, &["info", "a.obj", "--scale", "0"], 2, "--scale");
    assert_fails(&place, &["trace"], 2, "SCRIPT");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_or_no_adapter_it_says_what_to_do() {
    let place = Workplace::new();
    assert_fails(&place, &["builtin:flat"], 1, "no display");
    let mut render = place.script("map builtin:flat; shot a").command(&["render", "script.txt", "--out", "out"]);
    let output = render.env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json").output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("mesa-vulkan-drivers"));
}

#[test]
fn a_mistyped_command_gets_a_suggestion_unless_a_level_has_that_name() {
    let place = Workplace::new();
    for (arguments, meant) in [(&["audti", "level.glb"][..], "audit"), (&["setings"], "settings")] {
        let output = place.run(arguments);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && error.contains(&format!("did you mean {meant}?")), "{error}");
    }
    let output = place.write("beach", "no level").run(&["beach"]);
    assert!(!String::from_utf8_lossy(&output.stderr).contains("did you mean"));
}

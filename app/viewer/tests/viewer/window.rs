//! The real window, with real events.

use crate::desktop::*;
use crate::program::*;
use crate::sets::*;

const SETTINGS: &str = "config/boomcam/settings.toml";
const PANEL: [u32; 4] = [795, 100, 4, 200];
const CARD: [u32; 4] = [17, 320, 6, 100];
const SKY: [u32; 4] = [500, 5, 100, 20];
/// Where the body's back is, at 6 m.
const BODY: [u32; 4] = [385, 235, 30, 80];

fn open(desktop: &mut Desktop, arguments: &[&str]) {
    desktop.launch(desktop.viewer(&[&["builtin:flat"], arguments].concat()));
}

#[test]
fn a_player_walks_turns_zooms_and_changes_a_setting_that_is_kept() {
    let mut desktop = Desktop::new();
    open(&mut desktop, &["--record", "recording.txt"]);
    desktop.until("the window to ease out into third person", |frame| number(&frame["distance"]) > 5.99);
    assert_eq!(desktop.trace()[0]["distance"], 0.0);
    assert!(brightness(&desktop.screenshot(), CARD) < 60.0, "the card shows");
    desktop.act("key F2 key F2 key F5");
    desktop.until("first person", |frame| frame["distance"] == 0.0);
    let first_person = desktop.screenshot();
    assert!(brightness(&first_person, CARD) > 100.0 && mean(&first_person, SKY).z > mean(&first_person, SKY).x + 40.0);

    desktop.xdotool("keydown w");
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -1.0);
    assert_eq!(desktop.act("keyup w")["feet"][0], 0.0);
    let turned = desktop.act("mousemove_relative 100 0 mousemove_relative 100 0 mousemove_relative 0 50");
    assert_eq!((number(&turned["yaw"]), number(&turned["pitch"])), (-20.0, -5.0));

    assert_eq!(desktop.act("key F5")["target"], 6.0);
    desktop.until("the zoom", |frame| number(&frame["distance"]) > 5.99);
    let image = desktop.screenshot();
    let is_fur = |[red, _, blue]: [u8; 3]| red > blue.saturating_add(70);
    let body_pixels = |image: &image::RgbImage| {
        count(&image::imageops::crop_imm(image, BODY[0], BODY[1], BODY[2], BODY[3]).to_image(), is_fur)
    };
    assert!(body_pixels(&image) > 200 && body_pixels(&first_person) == 0);
    // The press and the release of a wheel button are a notch each.
    assert_eq!(desktop.act("mousedown 5")["target"], 8.0);
    assert_eq!(desktop.act("mouseup 5")["target"], 10.0);

    let before_typing = desktop.act("key F1");
    let image = desktop.screenshot();
    assert!(
        brightness(&image, PANEL) < 40.0 && brightness(&image, [100, 150, 100, 20]) > 100.0,
        "the panel shows, and dims nothing"
    );
    desktop.act("mousemove 520 95 click 1");
    // With no frame between the click and the typing, as on a slow adapter.
    assert_eq!(
        desktop.act("mousemove 460 122 click 1 key --delay 0 z o o m space s w a p s")["feet"],
        before_typing["feet"]
    );
    desktop.act("mousemove 581 167 click 1");
    let saved = "version = 1\n\n[client.hud]\ncontrolsCard = false\n\n[client.camera.zoom]\ninvert = true\n";
    wait_for("the setting to be saved", || (desktop.place.read(SETTINGS).contains("invert")).then_some(()));
    assert_eq!(desktop.place.read(SETTINGS), saved);
    assert_eq!(desktop.act("mousemove 200 200 click 5")["target"], 6.0);

    desktop.act("key grave");
    desktop.xdotool("type quit");
    desktop.xdotool("key Return");
    assert!(desktop.exit_status().success());
    assert!(
        desktop.place.stdout(&["trace", "recording.txt"]) == desktop.place.read("trace.jsonl"),
        "the recording replays exactly"
    );

    open(&mut desktop, &["--set", "client.start.thirdPerson=off"]);
    assert_eq!(desktop.act("click 4")["target"], 1.5);
    assert!(brightness(&desktop.screenshot(), CARD) > 100.0, "the card stays dismissed");
}

#[test]
fn the_window_survives_pausing_lost_focus_resizing_and_hiding() {
    let mut desktop = Desktop::new();
    open(&mut desktop, &[]);
    desktop.until("third person", |frame| frame["distance"] == 6.0);
    let (window, lit) = (desktop.window.clone(), brightness(&desktop.screenshot(), SKY));
    let paused = desktop.act("key Escape");
    assert_eq!(desktop.act("keydown w mousemove_relative 30 0")["lens"], paused["lens"]);
    assert!(brightness(&desktop.screenshot(), SKY) < 0.6 * lit);
    assert_eq!(desktop.act("key Escape")["yaw"], 0.0);
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -0.5);

    let root = desktop.xdotool("search --maxdepth 0 --name .*");
    desktop.act(&format!("windowfocus {root} keyup w mousemove_relative 40 40"));
    let stopped = desktop.settle();
    let back = desktop.act(&format!("windowfocus {window}"));
    assert_eq!((&back["feet"], &back["yaw"]), (&stopped["feet"], &stopped["yaw"]), "no stuck key and no jump");
    desktop.act("key Shift_L");
    // One report of 3,000 counts would be taken for a remote desktop's position.
    assert_eq!(desktop.act(&"mousemove_relative 1000 0 ".repeat(3))["yaw"], 60.0);
    assert!(desktop.xdotool("getmouselocation").starts_with("x:799 "), "the pointer is confined");

    desktop.act("key F1 key grave");
    for change in ["windowsize W 1 1", "windowsize W 1279 3", "windowunmap W", "windowmap W", "windowsize W 1000 600"] {
        desktop.act(&change.replace('W', &window));
    }
    assert!(brightness(&desktop.screenshot(), [100, 150, 90, 20]) > 100.0);
    desktop.xdotool(&format!("windowclose {window}"));
    assert!(desktop.exit_status().success());
}

#[test]
fn a_bad_level_or_settings_file_is_a_notice_and_nothing_is_lost() {
    let mut desktop = Desktop::new();
    let broken = "[client.camera]\nfov = 80\nnear = far\n";
    desktop
        .place
        .write(SETTINGS, broken)
        .write("cut.glb", "glTF\x02")
        .write("set.gltf", Set::new().gltf_at([7.0, 0.0, 0.0]));
    open(&mut desktop, &["--set", "client.start.thirdPerson=off"]);
    desktop.act("key grave");
    assert_eq!(desktop.type_line("set client.camera.fov 90 # a ~ is only text")["fov"], 90.0);
    desktop.type_line("map cut.glb");
    wait_for("the error", || desktop.place.read("log").contains("cut.glb: the file is cut off").then_some(()));
    assert_eq!(desktop.settle()["feet"][0], 0.0);
    let is_error_text = |[red, green, _]: [u8; 3]| red > 200 && green < 140;
    assert!(
        count(&image::imageops::crop_imm(&desktop.screenshot(), 0, 0, 800, 120).to_image(), is_error_text) > 100,
        "the notice shows"
    );
    desktop.type_line("map set.gltf");
    desktop.until("the new level", |frame| frame["feet"][0] == 7.0);
    assert!(desktop.place.read("log").contains("settings.toml: line 3"));
    assert_eq!(desktop.place.read(SETTINGS), broken);
}

#[test]
fn a_script_in_the_window_gives_the_same_trace_as_without_one_at_any_display_scale() {
    let desktop = Desktop::new();
    let script = "map builtin:flat; move 1 1; wheel -4; wait 0.5; shot seen; quit";
    let status = desktop
        .viewer(&["--script", desktop.place.script(script).path("script.txt").to_str().unwrap()])
        .env("WINIT_X11_SCALE_FACTOR", "2")
        .status();
    assert!(status.unwrap().success() && desktop.place.path("seen.png").is_file());
    assert_eq!(desktop.trace(), desktop.place.trace(script));
    assert_eq!(desktop.viewer(&["gone.glb"]).status().unwrap().code(), Some(1));
}

#[test]
fn a_key_goes_by_its_place_and_f9_records_what_replays_exactly() {
    let mut desktop = Desktop::new();
    desktop.use_layout("fr");
    open(&mut desktop, &[]);
    // On AZERTY, Z is where W is.
    desktop.act("key o keydown z");
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -0.5);
    desktop.act("key F9 mousemove_relative 100 20");
    desktop.act("keyup z");
    desktop.act("key F9");
    let log = desktop.place.read("log");
    let recording = log.lines().find_map(|line| line.strip_prefix("Saved ")).unwrap();
    let lenses = |trace: &[serde_json::Value]| trace.iter().map(|frame| point(&frame["lens"])).collect::<Vec<_>>();
    let replayed = lenses(&json_lines(&desktop.place.stdout(&["trace", recording])));
    assert!(replayed.len() > 8 && lenses(&desktop.trace()).windows(replayed.len()).any(|played| played == replayed));
}

#[test]
fn a_saved_level_reloads_round_the_player_and_a_half_written_one_does_not() {
    let mut desktop = Desktop::new();
    let floor = |height: f64| {
        format!("v -50 {height} -50\nv -50 {height} 50\nv 50 {height} 50\nv 50 {height} -50\nf 1 2 3 4\n")
    };
    desktop.place.write("level.obj", floor(0.0));
    desktop.launch(desktop.viewer(&["level.obj"]));
    desktop.act("key grave");
    desktop.type_line("teleport 7 0 -3");
    desktop.place.write("level.obj", floor(-2.0).strip_suffix(" 4\n").unwrap());
    wait_for("the error", || desktop.place.read("log").contains("level.obj: the file is cut off").then_some(()));
    assert_eq!(point(&desktop.settle()["feet"]), [7.0, 0.0, -3.0].into());
    desktop.place.write("level.obj", floor(-1.0));
    desktop.until("the new floor", |frame| point(&frame["feet"]).abs_diff_eq([7.0, -1.0, -3.0].into(), 1e-3));
}

#[test]
fn a_script_that_resets_the_settings_keeps_a_software_adapters_low_picture() {
    let mut desktop = Desktop::new();
    desktop.place.write("script.txt", "preset default\nstep 0.1\n");
    let arguments = ["builtin:flat", "--script", "script.txt", "--record", "recording.txt"];
    desktop.launch(desktop.viewer_with_no_preset(&arguments));
    let recorded = || Some(desktop.place.read("recording.txt")).filter(|text| text.contains("step 0.1\n"));
    let recording = wait_for("the script to be recorded", recorded);
    let is_low = recording.rsplit("preset default").next().unwrap().contains("client.render.scale 0.35");
    assert_eq!(is_low, desktop.place.read("log").contains("there is no GPU"), "{recording}");
}

#[test]
fn with_no_gpu_a_view_that_rests_becomes_as_sharp_as_one_at_full_size() {
    // Pixels that differ much from the next one. A picture that has been scaled up has few.
    let sharp_edges = |desktop: &Desktop| {
        let picture = desktop.screenshot();
        let pixels = (100..400).flat_map(|y| (0..799).map(move |x| (x, y)));
        pixels.filter(|&(x, y)| picture[(x, y)][1].abs_diff(picture[(x + 1, y)][1]) > 30).count()
    };
    let start = |arguments: &[&str]| {
        let mut desktop = Desktop::new();
        desktop.launch(desktop.viewer_with_no_preset(&[&["--set", "client.hud.enabled=off"], arguments].concat()));
        desktop.settle();
        desktop
    };
    let [coarse, full] =
        ["0.35", "1"].map(|scale| sharp_edges(&start(&["--set", &format!("client.render.scale={scale}")])));
    assert!(full > 2 * coarse + 100, "{full} against {coarse}");
    let desktop = start(&[]);
    wait_for("a sharp picture", || (sharp_edges(&desktop) > (coarse + full) / 2).then_some(()));
}

#[test]
fn a_change_is_undone_and_flipped_by_keys_and_escape_closes_a_menu_without_pausing() {
    let mut desktop = Desktop::new();
    open(&mut desktop, &["--set", "client.start.thirdPerson=off"]);
    desktop.act("key F1");
    desktop.act("mousemove 272 12 click 1");
    desktop.act("key Escape keydown w");
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -0.5);
    desktop.act("keyup w key grave");
    assert_eq!(desktop.type_line("set fov 80")["fov"], 80.0);
    assert_eq!(desktop.act("key Escape")["fov"], 80.0);
    assert_eq!(desktop.act("key n")["fov"], 60.0);
    // On a German keyboard Z is where a US one has Y, which redoes.
    desktop.use_layout("de");
    assert_eq!(desktop.act("key ctrl+z")["fov"], 80.0);
    assert_eq!(desktop.act("key ctrl+z")["fov"], 60.0);
    assert_eq!(desktop.act("key ctrl+y")["fov"], 80.0);
}

#[test]
fn a_script_waits_for_the_users_replay_and_then_goes_on() {
    let mut desktop = Desktop::new();
    desktop.place.write("walk.txt", "fps 20\nmove 0 1\nwait 1000\n");
    open(&mut desktop, &["--script", "walk.txt", "--record", "recording.txt"]);
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -4.0);
    desktop.act("key y key u");
    let held = desktop.act("key space");
    assert_eq!(desktop.settle()["feet"], held["feet"]);
    assert!(point(&desktop.act("key Left")["feet"]).z > point(&held["feet"]).z);
    assert!(desktop.place.read("recording.txt").contains("action step-outside"));
    desktop.act("key u");
    desktop.until("the script to go on", |frame| point(&frame["feet"]).z < point(&held["feet"]).z - 8.0);
    assert!(desktop.trace().iter().all(|frame| frame["distance"] == 0.0), "a script stays in first person");
}

#[test]
fn a_dropped_script_opens_whole_in_the_timeline_and_its_settings_can_be_undone() {
    let mut desktop = Desktop::new();
    desktop.place.write("long.txt", "set fov 90\nfps 20\nmove 0 1\nwait 50\nshot end\nquit\n");
    open(&mut desktop, &[]);
    desktop.drop_file("long.txt");
    wait_for("the script's end", || desktop.place.read("log").contains("Undo brings yours back").then_some(()));
    let first = desktop.settle();
    assert!(point(&first["feet"]).length() < 0.5 && first["fov"] == 90.0 && !desktop.place.path("end.png").exists());
    assert_eq!(desktop.act("key ctrl+z")["fov"], 60.0);
    desktop.act("key grave");
    assert!((point(&desktop.type_line("timeline seek 45")["feet"]).z + 180.0).abs() < 1.0);
}

#[test]
fn in_photo_mode_the_keys_pan_and_roll_and_the_photograph_is_named_after_the_level() {
    let mut desktop = Desktop::new();
    open(&mut desktop, &["--set", "client.capture.width=96", "--set", "client.capture.height=64"]);
    desktop.act("key p");
    desktop.xdotool("keydown d keydown bracketleft");
    desktop.until("a pan and a roll", |frame| point(&frame["lens"]).x > 0.5 && number(&frame["roll"]) > 5.0);
    assert_eq!(desktop.act("keyup d keyup bracketleft key F12")["feet"][0], 0.0);
    let log = desktop.place.read("log");
    assert!(log.lines().any(|line| line.starts_with("Saved flat-2") && line.ends_with(".png (96 x 64)")), "{log}");
    assert_eq!(desktop.act("key p")["roll"], 0.0);
}

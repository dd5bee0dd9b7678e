//! The real window, with real events.

use crate::desktop::*;
use crate::program::*;
use crate::sets::*;

const SETTINGS: &str = "config/boomcam/settings.toml";
const PANEL: [u32; 4] = [2, 100, 4, 200];
const CARD: [u32; 4] = [19, 220, 6, 180];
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
    assert!(brightness(&desktop.screenshot(), CARD) < 60.0, "the card shows");
    desktop.act("key F2");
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
    assert!(brightness(&image, PANEL) < 40.0 && brightness(&image, SKY) > 100.0, "the panel shows, and dims nothing");
    // With no frame between the click and the typing, as on a slow adapter.
    assert_eq!(
        desktop.act("mousemove 200 304 click 1 key --delay 0 z o o m space s w a p s")["feet"],
        before_typing["feet"]
    );
    desktop.act("mousemove 333 373 click 1");
    let saved = "version = 1\n\n[client.hud]\ncontrolsCard = false\n\n[client.camera.zoom]\ninvert = true\n";
    wait_for("the setting to be saved", || (desktop.place.read(SETTINGS).contains("invert")).then_some(()));
    assert_eq!(desktop.place.read(SETTINGS), saved);
    assert_eq!(desktop.act("mousemove 600 200 click 5")["target"], 6.0);

    desktop.act("key grave");
    desktop.xdotool("type quit");
    desktop.xdotool("key Return");
    assert!(desktop.exit_status().success());
    assert!(
        desktop.place.stdout(&["trace", "recording.txt"]) == desktop.place.read("trace.jsonl"),
        "the recording replays exactly"
    );

    open(&mut desktop, &[]);
    assert_eq!(desktop.act("click 4")["target"], 1.5);
    assert!(brightness(&desktop.screenshot(), CARD) > 100.0, "the card stays dismissed");
}

#[test]
fn the_window_survives_pausing_lost_focus_resizing_and_hiding() {
    let mut desktop = Desktop::new();
    open(&mut desktop, &[]);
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
    assert_eq!(desktop.act("mousemove_relative 3000 0")["yaw"], 60.0);
    assert!(desktop.xdotool("getmouselocation").starts_with("x:799 "), "the pointer is confined");

    desktop.act("key F1 key grave");
    for change in ["windowsize W 1 1", "windowsize W 1279 3", "windowunmap W", "windowmap W", "windowsize W 1000 600"] {
        desktop.act(&change.replace('W', &window));
    }
    assert!(brightness(&desktop.screenshot(), [900, 5, 90, 20]) > 100.0);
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
    open(&mut desktop, &[]);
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

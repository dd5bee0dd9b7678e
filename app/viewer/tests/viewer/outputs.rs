//! No output destroys a file of the user's, and each replaces its own earlier self.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Output};

use boomcam_play::settings;

use crate::desktop::*;
use crate::program::*;

const LEVEL: &str = "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n";
const MINE: &str = "Something that took all week.\n";
const SMALL: [&str; 4] = ["--size", "32x18", "--preset", "low"];
/// It finds a few places with trouble, and far fewer than twenty. Its pictures would only make the page longer.
const AUDIT: [&str; 9] = ["audit", "builtin:yard", "--quick", "--walks", "2", "--policy", "spring-arm", "--out", "."];

#[track_caller]
fn assert_refused(output: &Output, name: &str) {
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{log}");
    assert!(log.contains(&format!("{name}: it is ")) && log.contains("left as it is"), "{log}");
}

fn names_in(place: &Workplace, folder: &str) -> Vec<String> {
    let entries = place.path(folder).read_dir().unwrap();
    let mut names: Vec<String> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn render(place: &Workplace, arguments: &[&str]) -> Output {
    place.run(&[&["render", "script.txt"], arguments, &SMALL].concat())
}

#[test]
fn a_recording_or_a_trace_refuses_every_other_kind_of_file() {
    let place = Workplace::new();
    let trace = place.script("step 0.1").stdout(&["trace", "script.txt"]);
    let recording = include_str!("../stored/recording-1.txt");
    let by_hand = "version 1\npreset default\nmap builtin:flat\nwait 1\n";
    for (flag, text) in
        [("--record", LEVEL), ("--trace", LEVEL), ("--record", by_hand), ("--record", &trace), ("--trace", recording)]
    {
        assert_refused(&place.write("mine.txt", text).run(&[flag, "mine.txt"]), "mine.txt");
        assert_eq!(place.read("mine.txt"), text);
    }
    let both = place.run(&["--record", "new.txt", "--trace", "./new.txt"]);
    assert!(String::from_utf8_lossy(&both.stderr).contains("need a file each"), "{both:?}");
}

#[test]
fn the_viewer_replaces_its_own_recording_and_trace_and_gives_shots_free_names() {
    let desktop = Desktop::new();
    let place = desktop.place.script("map builtin:flat; size 64 36; fps 10; shot stone; clip walk 0.1; quit");
    place.write("stone.png", MINE).write("clips/walk/0000.png", MINE);
    place.write("again.txt", include_str!("../stored/recording-1.txt"));
    for _ in 0..2 {
        assert!(desktop.viewer(&["--script", "script.txt", "--record", "again.txt"]).status().unwrap().success());
        assert!(place.read("again.txt").contains("size 64 36\n"));
        assert_eq!(desktop.trace().len(), 2);
    }
    assert_eq!([place.read("stone.png"), place.read("clips/walk/0000.png")], [MINE; 2]);
    for name in ["stone-2.png", "stone-3.png", "clips/walk-2/0000.png", "clips/walk-3/0000.png"] {
        assert!(image::open(place.path(name)).is_ok(), "{name}");
    }
}

#[test]
fn an_audit_writes_nothing_if_one_of_its_names_is_taken() {
    for name in ["index.html", "report.json", "place-01.txt"] {
        let place = Workplace::new();
        assert_refused(&place.write(name, MINE).run(&AUDIT), name);
        assert_eq!(place.read(name), MINE);
        assert_eq!(names_in(&place, ""), [name]);
    }
}

#[test]
fn an_audit_replaces_an_earlier_report_and_removes_only_its_own_scripts() {
    let place = Workplace::new();
    place.write("report.json", include_str!("../stored/report-1/report.json")).stdout(&AUDIT);
    let recording = include_str!("../stored/recording-1.txt");
    place
        .write("place-18.txt", place.read("place-01.txt"))
        .write("place-19.txt", recording)
        .write("place-20.txt", MINE);
    place.stdout(&AUDIT);
    assert!(place.read("report.json").contains("spring-arm") && !place.path("place-18.txt").exists());
    assert_eq!([place.read("place-19.txt"), place.read("place-20.txt")], [recording, MINE]);
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_report_whole() {
    let place = Workplace::new();
    place.stdout(&AUDIT);
    let contents = || names_in(&place, "").iter().map(|name| place.read(name)).collect::<Vec<String>>();
    let before = contents();
    // A limit on the size of files fails a write as a full disk does.
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_boomcam")]);
    let output = limited.args(AUDIT).args(["--seed", "2"]).current_dir(place.path("")).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("report.json: "));
    assert!(contents() == before);
}

#[test]
fn a_baseline_opens_with_a_byte_order_mark_and_can_be_replaced() {
    let text = format!("\u{feff}{}", include_str!("../stored/report-1/report.json"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into_bytes(), utf16] {
        let place = Workplace::new();
        place.write("report.json", bytes).stdout(&[
            "audit",
            "builtin:yard",
            "--quick",
            "--baseline",
            ".",
            "--out",
            ".",
        ]);
        assert!(place.read("report.json").contains("\"baseline\":"));
    }
}

#[test]
fn a_render_replaces_its_own_files_and_none_of_the_users() {
    let place = Workplace::new();
    place.script("map builtin:flat; fps 10; clip walk 0.1; shot stone");
    for _ in 0..2 {
        assert!(render(&place, &["--out", "out"]).status.success());
    }
    assert_eq!(names_in(&place, "out"), ["audio.wav", "clips", "stone.png"]);

    image::RgbImage::new(4, 4).save(place.path("texture.png")).unwrap();
    let mono = hound::WavSpec {
        channels: 1,
        sample_rate: 44_100,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    hound::WavWriter::create(place.path("voice.wav"), mono).unwrap().finalize().unwrap();
    for (mine, name) in
        [("texture.png", "stone.png"), ("texture.png", "clips/walk/0000.png"), ("voice.wav", "audio.wav")]
    {
        let bytes = std::fs::read(place.path(mine)).unwrap();
        let path = format!("out/{name}");
        assert_refused(&render(place.write(&path, &bytes), &["--out", "out"]), name);
        assert_eq!(std::fs::read(place.path(&path)).unwrap(), bytes);
        std::fs::remove_file(place.path(&path)).unwrap();
    }
}

#[test]
fn a_benchmark_replaces_its_own_path_and_not_the_users() {
    let place = Workplace::new();
    let bench = [&["bench", "builtin:flat", "--frames", "4", "--out", "."][..], &SMALL].concat();
    place.stdout(&bench);
    place.stdout(&bench);
    assert_refused(&place.write("flight.json", "{\"size\":[3]}").run(&bench), "flight.json");
    assert_eq!(place.read("flight.json"), "{\"size\":[3]}");
}

#[test]
fn an_output_goes_through_a_link_and_keeps_permissions_and_respects_a_read_only_file() {
    let place = Workplace::new();
    place.write("kept/page.html", "");
    symlink("kept/page.html", place.path("index.html")).unwrap();
    let set_mode = |mode: u32| std::fs::set_permissions(place.path("index.html"), PermissionsExt::from_mode(mode));
    set_mode(0o640).unwrap();
    place.stdout(&AUDIT);
    assert!(place.path("index.html").is_symlink() && place.read("kept/page.html").contains("<html"));
    assert_eq!(place.path("index.html").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    set_mode(0o440).unwrap();
    assert_refused(&place.run(&AUDIT), "index.html");
}

#[test]
fn a_video_replaces_only_a_video() {
    let place = Workplace::new();
    place.script("map builtin:flat; turn 90 0; wait 0.3");
    for name in ["a.mp4", "a.webm", "a.gif", "a.webp", "a.apng"] {
        let arguments = ["--video", name, "--fps", "10"];
        for _ in 0..2 {
            let output = render(&place, &arguments);
            assert!(output.status.success(), "{output:?}");
        }
        assert_refused(&render(place.write(name, MINE), &arguments), name);
        assert_eq!(place.read(name), MINE);
    }
}

#[test]
fn a_video_leaves_a_song_or_a_photograph_in_the_same_container() {
    let place = Workplace::new();
    place.script("map builtin:flat; wait 0.3");
    let files = [("a.mp4", "\0\0\0\x1cftypM4A "), ("a.avif", "\0\0\0\x1cftypavif"), ("a.m4a", "\0\0\0\x1cftypisom")];
    for (name, start) in files {
        let output = render(place.write(name, start), &["--video", name]);
        assert!(output.status.code() == Some(1) && place.read(name) == start, "{output:?}");
    }
}

#[test]
fn an_interrupted_video_leaves_nothing_behind() {
    let search_path = std::env::var("PATH").unwrap();
    // With no search path there is no ffmpeg, and the folder fills with pictures.
    for (signal, search_path) in [(2, search_path.as_str()), (15, "")] {
        let place = Workplace::new();
        place.script("map builtin:flat; wait 10000");
        let mut command = place.command(&[&["render", "script.txt", "--video", "out/a.mp4"][..], &SMALL].concat());
        let mut export = Owned(command.env("PATH", search_path).spawn().unwrap());
        wait_for("the first frames", || {
            let entries = place.path("out").read_dir().ok()?;
            entries.flatten().flat_map(|entry| entry.path().read_dir()).flatten().nth(1).map(drop)
        });
        let kill = format!("kill -{signal} {}", export.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        assert_eq!(wait_for("the export to end", || export.0.try_wait().unwrap()).signal(), Some(signal));
        assert_eq!(names_in(&place, "out"), [""; 0]);
    }
}

#[test]
fn motion_blur_that_is_turned_on_over_a_software_adapters_low_picture_stays_on() {
    let mut desktop = Desktop::new();
    let arguments = ["builtin:flat", "--record", "recording.txt"];
    desktop.launch(desktop.viewer_with_no_preset(&arguments));
    let starts_without_blur =
        |desktop: &Desktop| desktop.place.read("recording.txt").contains("motionBlur.enabled false");
    assert_eq!(starts_without_blur(&desktop), desktop.place.read("log").contains("there is no GPU"));
    desktop.act("key grave");
    desktop.type_line("set client.render.motionBlur.enabled on");
    desktop.type_text("quit");
    desktop.xdotool("key Return");
    assert!(desktop.exit_status().success());

    desktop.launch(desktop.viewer_with_no_preset(&arguments));
    assert!(!starts_without_blur(&desktop));
}

#[test]
fn a_settings_file_that_did_not_decode_is_copied_once_before_it_is_rewritten() {
    let place = Workplace::new();
    let latin_1 = b"# R\xe9glages\nversion = 1\n";
    place.write("settings.toml", latin_1).write("settings.toml.bak", MINE);
    for fov in ["70", "80"] {
        let change = settings::Change::parse("client.camera.fov", fov).unwrap();
        settings::save(&place.path("settings.toml"), &[change]).unwrap();
        assert!(place.read("settings.toml").contains(fov));
    }
    assert_eq!(names_in(&place, ""), ["settings.toml", "settings.toml-2.bak", "settings.toml.bak"]);
    assert_eq!(std::fs::read(place.path("settings.toml-2.bak")).unwrap(), latin_1);
    assert_eq!(place.read("settings.toml.bak"), MINE);
}

#[test]
fn a_script_in_latin_1_finds_its_level() {
    let place = Workplace::new();
    place.write("d\u{e9}cor/caf\u{e9}.obj", LEVEL).write("script.txt", b"map D\xe9cor\\caf\xe9.obj\nstep 0.1\n");
    assert_eq!(json_lines(&place.stdout(&["trace", "script.txt"])).len(), 1);
}

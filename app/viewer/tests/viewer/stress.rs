//! The real window, killed and abused.

use std::time::{Duration, Instant};

use boomcam_play::settings::{Kind, catalog};
use fastrand::Rng;

use crate::desktop::*;
use crate::program::*;
use crate::sets::*;

const KEYS: &str = "w a s d space shift ctrl e r v o c q p f g y u h b n bracketleft ctrl+z ctrl+y Left Home F1 F1 F2 F5 F9 Escape Tab Return BackSpace Up Down grave";

#[test]
fn a_kill_loses_neither_the_settings_nor_the_recording() {
    let mut desktop = Desktop::new();
    desktop.place.write("settings.toml", "# mine\nclient.camera.fov = 70\n");
    desktop.launch(desktop.viewer(&["builtin:flat", "--settings", "settings.toml", "--record", "take.txt"]));
    desktop.act("keydown w mousemove_relative 90 10");
    desktop.act("keyup w key grave");
    desktop.type_line("set client.render.haze 2");
    desktop.type_text("set client.render.haze 3\n");
    desktop.kill();

    let (file, played) = (desktop.place.read("settings.toml"), desktop.trace());
    assert!(
        file.contains("# mine\nclient.camera.fov = 70")
            && ["haze = 2", "haze = 3"].iter().any(|line| file.contains(line)),
        "{file}"
    );
    assert!(json_lines(&desktop.place.stdout(&["trace", "take.txt"])).starts_with(&played));
}

#[test]
fn a_dropped_level_opens() {
    let mut desktop = Desktop::new();
    desktop.launch(desktop.viewer(&["builtin:flat"]));
    desktop.place.write("level.gltf", Set::new().gltf_at([50.0, 0.0, 0.0]));
    desktop.drop_file("level.gltf");
    desktop.until("its spawn", |frame| point(&frame["feet"]).x == 50.0);
}

fn any_change(random: &mut Rng) -> String {
    let setting = &catalog()[random.usize(..catalog().len())];
    let value = match &setting.kind {
        Kind::Switch => random.bool().to_string(),
        // The ends are the likeliest to break something.
        Kind::Number { min, max, whole } => {
            let number = min + (max - min) * (2.0 * random.f64() - 0.5).clamp(0.0, 1.0);
            if *whole { number.round() } else { number }.to_string()
        }
        Kind::Choice(choices) => choices[random.usize(..choices.len())].clone(),
        Kind::Text | Kind::Color | Kind::Numbers { .. } => random.u8(..).to_string(),
    };
    format!("set {} {value}\n", setting.key)
}

#[test]
#[ignore = "it takes ten minutes"]
fn random_input_ends_in_no_panic_and_no_validation_error() {
    let mut random = Rng::with_seed(std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap()));
    let (mut desktop, room) = (Desktop::new(), Set::new().wall([0.0, 2.0, 2.0], [9.0, 4.0], matt([0.5; 4])).gltf());
    let files = [
        ("room.gltf", &*room),
        ("half.gltf", &room[..200]),
        ("tile.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3\n"),
        ("empty.vrm", ""),
    ];
    files.iter().for_each(|(name, text)| _ = desktop.place.write(name, text));
    // Random settings soon leave little working, so it starts afresh a few times.
    let (started, mut actions, mut frames) = (Instant::now(), 0, 0);
    while started.elapsed() < Duration::from_secs(600) {
        let file = format!("settings-{actions}.toml");
        desktop.launch(desktop.viewer(&["--settings", &file]));
        let (window, launched, mut size) = (desktop.window.clone(), Instant::now(), [800, 450]);
        while launched.elapsed() < Duration::from_secs(150) && desktop.is_running() {
            let (key, button) = (
                random.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap(),
                random.choice([1, 1, 1, 3, 4, 5]).unwrap(),
            );
            let [x, y] = size.map(|side| random.u32(..side));
            match random.u32(..100) {
                0..30 => drop(desktop.xdotool(&format!("key {key}"))),
                30..36 => drop(desktop.xdotool(&format!("keydown {key} sleep 0.3 keyup {key}"))),
                36..66 => drop(desktop.xdotool(&format!("mousemove {x} {y} sleep 0.05 click {button}"))),
                66..80 => drop(desktop.xdotool(&format!(
                    "mousedown {button} sleep 0.1 mousemove_relative -- {} {} sleep 0.1 mouseup {button}",
                    x / 4,
                    -(y as i32) / 4
                ))),
                80..85 => {
                    size = [random.u32(1..1000), random.u32(1..600)];
                    desktop.xdotool(&format!("windowsize {window} {} {} windowfocus {window}", size[0], size[1]));
                }
                85..88 => desktop.drop_file(random.choice(files).unwrap().0),
                _ => {
                    desktop.xdotool("key grave sleep 0.3");
                    desktop.type_text(&any_change(&mut random));
                    desktop.xdotool("sleep 0.2 key grave");
                }
            }
            actions += 1;
            std::thread::sleep(Duration::from_millis(40));
        }
        assert!(desktop.is_running() || desktop.exit_status().success());
        assert!(!desktop.place.read("log").contains("panicked"));
        desktop.kill();
        frames += desktop.trace().len();
        println!("{actions} actions and {frames} frames so far, and these settings:\n{}", desktop.place.read(&file));
    }
}

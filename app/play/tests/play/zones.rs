//! Zones from the `zone` command, the yard and a level's side file.

use std::path::Path;
use std::sync::Arc;

use boomcam_play::script::parse_line;
use boomcam_play::{Level, MapSource};

use crate::harness::*;

const LEVEL: &str =
    "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\no hall-camzone\nv 5 0 5\nv 9 3 9\nv 9 0 5\nf 5 6 7\n";

fn with_side_file(text: impl AsRef<[u8]>) -> Result<Game, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cave.obj"), LEVEL).unwrap();
    std::fs::write(folder.path().join("cave.obj.boomcam.toml"), text).unwrap();
    let level = Level::load(MapSource::new(folder.path().join("cave.obj")), &|_| {});
    level.map(|level| Game::on(Arc::new(level))).map_err(|error| error.to_string())
}

#[test]
fn a_zone_from_the_command_lasts_until_the_next_map() {
    let mut game = floor().start();
    let inside = game.end("distance 6; zone tight 2 3 2 -2 0 -2 distance=2 fov=75 blend=0.5; wait 0.5");
    assert_eq!(inside.zone.as_deref(), Some("tight"));
    close(inside.view.distance, 2.0, 1e-9);
    close(inside.view.fov, 75.0, 1e-9);
    close(game.end("zone tight 2 3 2 -2 0 -2 distance=3; restart; wait 1").view.distance, 3.0, 1e-9);
    game.0.enter(game.0.level().clone());
    assert_eq!(game.end("wait 1").zone, None);
}

#[test]
fn the_wheel_in_a_zone_does_only_what_can_be_seen() {
    for mode in ["player", "rig"] {
        let after = |keys: &str, notches: i32| {
            let mut game = floor().start();
            game.run(&format!("mode {mode}; distance 6; zone z -9 0 -9 9 3 9 {keys}; wait 1"));
            let inside = game.end(&format!("wheel {notches}; wait 2")).view.distance;
            [inside, game.end("teleport 50 0 0; wait 2").view.distance]
        };
        let [inside, outside] = after("distance=2", 1);
        assert!(inside < 1.8 && (outside - inside).abs() < 1e-3, "{mode}: {inside}, {outside}");
        close(after("distance=2", -5)[1], 6.0, 1e-3);
        close(after("camera=0,3,8,0,0", -8)[1], 6.0, 1e-3);
    }
}

#[test]
fn a_zone_that_tracks_with_no_camera_is_warned_of() {
    let game = with_side_file("[[zones]]\nname = 'hall-camzone'\ntrack = true").unwrap();
    assert!(game.0.level().scene.warnings.iter().any(|warning| warning.contains("track but no camera")));
}

#[test]
fn a_bad_zone_is_refused_with_its_cause() {
    for (keys, cause) in
        [("fov=0", "fov must be a number from 1 to 140"), ("size=2", "no key \"size\""), ("fov", "KEY=VALUE")]
    {
        let error = parse_line(&format!("zone a 0 0 0 1 1 1 {keys}"), Path::new("")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_side_file_adds_zones_and_gives_keys_to_the_levels_own() {
    let mut game = with_side_file(include_str!("../stored/cave.obj.boomcam.toml")).unwrap();
    let hall = game.end("distance 6; teleport 7 0 7; wait 0.1");
    assert_eq!((hall.zone.as_deref(), hall.view.distance.round()), (Some("hall-camzone"), 2.0));
    let vault = game.end("teleport -7 0 -7; wait 0.1");
    assert_eq!(
        (vault.zone.as_deref(), vault.view.lens, vault.view.fov.round()),
        (Some("vault"), [-5.0, 2.5, -5.0], 50.0)
    );
    assert_eq!(game.end("set client.world.zones off; wait 1").zone, None);
}

#[test]
fn a_side_file_may_be_saved_by_notepad() {
    let text = include_str!("../stored/cave.obj.boomcam.toml").replace('\n', "\r\n");
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(with_side_file(utf16).unwrap().0.zones().len(), 2);
}

#[test]
fn a_broken_side_file_is_refused_with_its_name_and_line() {
    for (text, cause) in [
        ("version = 2", "newer"),
        ("[[zones]\n", "line 1"),
        ("version = 1\n[[zone]]\nname = 'a'", "line 2: unknown field `zone`"),
        ("[[zones]]\nmin = [0, 0, 0]", "line 1: a zone needs a name"),
        ("[[zones]]\nname = 'nowhere'\nfov = 50", "line 1: zone \"nowhere\" needs min and max"),
        ("[[zones]]\nname = 'hall'", "did you mean hall-camzone?"),
        ("[[zones]]\nname = 'a'\nmin = [0, 0]\nmax = [1, 1, nan]", "line 3: a corner must be three numbers"),
        ("[[zones]]\nname = 'hall-camzone'\n\ndistanse = 2", "line 4: a zone has no key \"distanse\""),
    ] {
        let error = with_side_file(text).map(drop).unwrap_err();
        assert!(error.contains("cave.obj.boomcam.toml: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn the_yards_passage_draws_the_camera_in_without_a_pop() {
    for mode in ["player", "rig"] {
        let frames = Game::in_yard()
            .run(&format!("mode {mode}; distance 6; look 0 -15; teleport -37.1 0.03 5; move 0 1; wait 7"));
        assert_eq!(frames[150].zone.as_deref(), Some("passage"));
        close(frames[150].view.distance, 2.2, 1e-6);
        assert!(sharpest_step(&frames) < 0.3 && frames.last().unwrap().view.distance > 5.9, "{mode}");
    }
}

#[test]
fn the_yards_court_has_a_fixed_shot_and_a_held_stick_walks_straight_in() {
    let frames = Game::in_yard().run("distance 4; look 0 -10; teleport -45 0.03 4; move 0 1; wait 1.8");
    let last = frames.last().unwrap();
    assert_eq!((last.zone.as_deref(), last.view.mounted, last.move_yaw), (Some("court"), 1.0, 0.0));
    assert!(last.feet.x == -45.0 && on_screen(last, last.eye).length() < 1e-6);
}

#[test]
fn a_script_of_version_1_sees_none_of_the_yards_additions() {
    let mut game = Game::in_yard();
    let frame = game.end("version 1; teleport -43 0 4; move 0 1; wait 2");
    assert!(frame.zone.is_none() && frame.feet.z < -3.5 && frame.feet.y.abs() < 1e-6);
    let shown = game.0.draw_lists(&frame)[0].props.iter().filter(|draw| draw.is_shown).count();
    assert_eq!(shown, game.0.level().scene.props.len());
}

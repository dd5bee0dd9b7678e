//! A Source map with one of everything, photographed and walked.

use std::path::Path;
use std::sync::Arc;

use boomcam_play::script::{Instruction, Playback, Script};
use boomcam_play::{Frame, Level, MapSource, Play, Settings};
use glam::DVec3;
use image::RgbImage;

use crate::furnished::*;
use crate::program::*;

const INCH: f64 = 0.0254;
const CENTRE: [u32; 4] = [156, 86, 8, 8];

/// The middle of each view, from a place in the map's units with a yaw and a pitch.
fn centres<const N: usize>(map: &Furnished, views: [[f64; 5]; N]) -> [DVec3; N] {
    pictures(map, views).map(|picture| mean(&picture, CENTRE))
}

fn pictures<const N: usize>(map: &Furnished, views: [[f64; 5]; N]) -> [RgbImage; N] {
    let mut script = "map a.bsp; set client.hud.enabled off; set client.render.haze 0; teleport 0.3 0 -6;".to_owned();
    for (number, [x, y, z, yaw, pitch]) in views.into_iter().enumerate() {
        script +=
            &format!("mode free; view {} {} {} {yaw} {pitch}; step 0; shot s{number};", x * INCH, z * INCH, -y * INCH);
    }
    let place = Workplace::new();
    place.write("a.bsp", map.bytes()).render(&script);
    std::array::from_fn(|number| place.shot(&format!("s{number}")))
}

fn walk(map: &Furnished, script: &str) -> Vec<Frame> {
    let place = Workplace::new();
    place.write("a.bsp", map.bytes());
    let level = Level::load(MapSource::new(place.path("a.bsp")), &|_| {}).unwrap();
    let mut play = Play::new(Arc::new(level), Settings::default());
    let mut playback = Playback::new(Script::parse(&script.replace(';', "\n"), "test", Path::new("")).unwrap());
    let mut frames = Vec::new();
    while let Some(instruction) = playback.next_instruction(&play) {
        match instruction {
            Instruction::Play(command) => drop(play.apply(&command)),
            Instruction::Frame { seconds, .. } => frames.push(play.frame(seconds).unwrap()),
            other => panic!("{other:?} needs a viewer"),
        }
    }
    frames
}

#[test]
fn each_side_of_the_maps_own_sky_shows_its_own_colour_from_anywhere() {
    let views = [(-90.0, 20.0), (90.0, 20.0), (0.0, 20.0), (180.0, 20.0), (0.0, 80.0), (90.0, -60.0)];
    let seen = centres(&Furnished::default(), views.map(|(yaw, pitch)| [-3000.0, 128.0, 500.0, yaw, pitch]));
    // With no bottom of its own, it takes that of the nearest side.
    for (seen, (side, [red, green, blue, _])) in seen.into_iter().zip(SKY.into_iter().chain([SKY[1]])) {
        assert!(seen.abs_diff_eq([red, green, blue].map(f64::from).into(), 2.0), "{side}: {seen}");
    }
}

#[test]
fn copies_of_one_model_each_show_their_own_light() {
    let props = [64.0, 192.0].map(|y| StaticProp { origin: [200.0, y, 0.0], ..StaticProp::default() }).into();
    let map = Furnished { props, ..Furnished::default() }.with("materials/props/red.vtf", plain_vtf(WHITE));
    let map = map.with("sp_0.vhv", vhv([120, 0, 0])).with("sp_1.vhv", vhv([0, 120, 0]));
    let [blue, green] = centres(&map, [64.0, 192.0].map(|y| [150.0, y, 20.0, -90.0, 0.0]));
    assert!(blue.z > 180.0 && blue.y < 70.0 && green.y > 180.0 && green.z < 70.0, "{blue} {green}");
}

#[test]
fn the_backdrop_shows_against_the_sky_but_behind_the_map_even_where_it_is_nearer() {
    // The green one seems to stand at x = 100, in front of the red one, and is four times its size.
    let far = StaticProp { origin: [1125.0, 32.0, 0.0], skin: 1, ..StaticProp::default() };
    let mut map = Furnished::default().with("sp_0.vhv", vhv([128; 3])).with("sp_1.vhv", vhv([128; 3]));
    map.props.push(far);
    let [low, high] = centres(&map, [20.0, 100.0].map(|z| [0.0, 128.0, z, -90.0, 0.0]));
    assert!(low.x > 150.0 && low.y < 40.0 && high.y > 150.0 && high.x < 40.0, "{low} {high}");
}

#[test]
fn an_overlay_shows_on_its_floor_and_a_displacement_fades_into_its_second_texture() {
    let map = Furnished { is_displaced: true, ..Furnished::default() }
        .with("materials/base/floor.vmt", "a { $basetexture props/red $basetexture2 props/green }");
    let [overlay, first, second] =
        centres(&map, [[235.0, 32.0], [8.0, 128.0], [248.0, 200.0]].map(|[x, y]| [x, y, 60.0, 0.0, -89.0]));
    assert!(overlay.z > 120.0 && overlay.y < 30.0, "{overlay}");
    assert!(first.x > 2.5 * first.y && second.y > 2.5 * second.x, "{first} {second}");
}

#[test]
fn a_normal_map_catches_baked_light_by_the_way_that_it_leans() {
    let brightness = |bump: [u8; 4]| {
        let map = Furnished::default().with("materials/base/floor.vmt", "a { $basetexture base/floor $bumpmap bump }");
        centres(&map.with("materials/bump.vtf", plain_vtf(bump)), [[100.0, 100.0, 60.0, 0.0, -89.0]])[0].x
    };
    let [toward, flat, away] = [[200, 128, 230, 255], [128, 128, 255, 255], [56, 128, 230, 255]].map(brightness);
    assert!((flat - 154.0).abs() < 6.0 && toward > flat + 40.0 && away < flat - 60.0, "{toward} {flat} {away}");
}

#[test]
fn the_body_is_lit_from_the_side_that_the_maps_lamp_is_on() {
    let redness = |yaw: f64| {
        let place = Workplace::new();
        let script = format!("map a.bsp; teleport 2.4 0 -0.8; distance 2; look {yaw} 0; step 0; shot a");
        place.write("a.bsp", Furnished::default().bytes()).render(&script);
        mean(&place.shot("a"), [156, 90, 8, 8]).x
    };
    let [lit, shaded] = [-90.0, 90.0].map(redness);
    assert!(lit > 1.5 * shaded, "{lit} {shaded}");
}

#[test]
fn a_solid_prop_stops_the_player_except_in_a_script_of_version_1() {
    let reached = |version: u32| {
        let frames = walk(&Furnished::default(), &format!("version {version}; move 0 1; wait 1.3"));
        frames.last().unwrap().feet.x / INCH
    };
    assert!((reached(2) - 188.0).abs() < 1.0 && reached(1) > 205.0, "{} {}", reached(2), reached(1));
}

#[test]
fn a_lift_waits_for_the_player_carries_them_holds_at_its_end_and_then_goes_back() {
    let entities = r#"{ "classname" "func_plat" "model" "*2" "origin" "300 0 100" "height" "100" }"#.into();
    let map = Furnished { entities, ..Furnished::default() };
    let height = |script: &str| (walk(&map, script).last().unwrap().feet.y / INCH).round();
    const BOARD: &str = "teleport 10 3 -3;";
    let ride = walk(&map, "wait 3; teleport 10 0 -3; wait 12");
    let heights: Vec<f64> = ride[180..].iter().map(|frame| frame.feet.y / INCH).collect();
    assert!(heights[10].abs() < 0.1 && heights[120..].iter().all(|height| (height - 100.0).abs() < 0.1));
    assert!(heights.windows(2).all(|pair| (-0.01..3.0).contains(&(pair[1] - pair[0]))));
    assert_eq!(height(&format!("{BOARD} wait 6; teleport 1 0 -3; wait 4; {BOARD} wait 0.8")), 0.0);
    assert_eq!(height(&format!("version 1; {BOARD} wait 0.8")), 100.0);
}

//! Other people's levels, avatars and samples. They are not part of the project: set `BOOMCAM_CORPUS` to their folder,
//! or these skip. Its `SOURCES.md` lists each file with its triangles and its size.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use boomcam_play::script::Command;
use boomcam_play::{Level, MapSource, Play, Settings};
use glam::{DVec2, DVec3};
use serde_json::Value;

use crate::program::*;

struct Entry {
    path: PathBuf,
    name: String,
    triangles: Option<u64>,
    /// In metres, with Y up. `None` where the list gives one instance's.
    size: Option<DVec3>,
}

pub fn corpus(test: &str) -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("BOOMCAM_CORPUS").map_or_else(beside, PathBuf::from).canonicalize().ok();
    if folder.is_none() {
        // Past the test runner's capture, so that it is seen.
        std::io::stderr()
            .write_all(format!("SKIPPED {test}: there is no corpus; set BOOMCAM_CORPUS\n").as_bytes())
            .unwrap();
    }
    folder
}

fn entries(test: &str, prefix: &str, count: usize) -> Vec<Entry> {
    let Some(folder) = corpus(test) else { return Vec::new() };
    let entry = |row: &str| {
        let (name, facts) =
            (row.split('`').nth(1)?, row.split('|').nth(6)?.split(';').map(str::trim).collect::<Vec<&str>>());
        let size = facts.iter().find(|fact| fact.matches(" x ").count() == 2)?;
        let numbers = DVec3::from_slice(&size.split(' ').filter_map(|word| word.parse().ok()).collect::<Vec<f64>>());
        let unit =
            [("maps/vbsp", 0.0254), ("maps/q3", 1.0 / 32.0)].into_iter().find(|(kind, _)| name.starts_with(kind));
        Some(Entry {
            path: folder.join(name),
            name: name.into(),
            triangles: facts[0].strip_suffix(" triangles").map(|count| count.replace(',', "").parse().unwrap()),
            size: (!size.contains("one instance"))
                .then(|| unit.map_or(numbers, |(_, unit)| DVec3::new(numbers.x, numbers.z, numbers.y) * unit)),
        })
    };
    let list = std::fs::read_to_string(folder.join("SOURCES.md")).unwrap();
    let found: Vec<Entry> = list.lines().filter_map(entry).filter(|entry| entry.name.starts_with(prefix)).collect();
    assert!(found.len() >= count, "only {} files are listed", found.len());
    found
}

#[test]
fn every_file_opens_with_its_published_count_and_size() {
    for Entry { path, name, triangles, size } in entries("every_file_opens_with_its_published_count_and_size", "", 57) {
        let output = Workplace::new().run(&["info", path.to_str().unwrap(), "--json"]);
        let log = String::from_utf8_lossy(&output.stderr);
        if name.contains("v25") {
            assert!(log.contains("VBSP version 25") && output.status.code() == Some(1), "{log}");
            continue;
        }
        let info: Value = serde_json::from_slice(&output.stdout).expect(&log);
        assert!(triangles.is_none_or(|triangles| info["triangles"] == triangles), "{name}: {info}");
        // A size in a level's own units is listed to the nearest one.
        let (measured, slack) =
            (point(&info["bounds"][1]) - point(&info["bounds"][0]), if name.ends_with(".obj") { 0.5 } else { 0.02 });
        // Sizes are listed without morphs. This flat mesh has a target that lifts it 0.2 m, at a default weight of a half.
        let size = size.map(|size| if name.contains("MorphPrimitivesTest") { size.with_y(0.1) } else { size });
        assert!(size.is_none_or(|size| measured.abs_diff_eq(size, slack)), "{name}: {measured}");
        let has_its_textures =
            !name.starts_with("maps/") || name.starts_with("maps/gltf") || name.contains("aggressor");
        assert!(!(has_its_textures && log.contains("could not be read")), "{log}");
    }
}

#[test]
fn on_every_level_the_player_spawns_standing_and_walks_for_a_minute() {
    let levels = entries("on_every_level_the_player_spawns_standing_and_walks_for_a_minute", "maps/", 20);
    for Entry { path, name, .. } in levels.into_iter().filter(|entry| !entry.name.contains("v25")) {
        let source = MapSource { scale: name.ends_with(".obj").then_some(0.05), ..MapSource::new(path) };
        let level = Arc::new(Level::load(source, &|_| {}).unwrap());
        let (mut play, mut random) = (Play::new(level.clone(), Settings::default()), fastrand::Rng::with_seed(1));
        let mut last = play.frame(0.05).unwrap();
        assert!(last.grounded && last.feet.distance(level.spawn.feet) < 0.01, "{name}");
        play.apply(&Command::Move(DVec2::Y));
        let (mut walked, mut blocked_turns) = (0.0, 0);
        for _ in 0..240 {
            let start = last.feet;
            for _ in 0..15 {
                let frame = play.frame(1.0 / 60.0).unwrap();
                let (way, length) = (frame.eye - last.eye).normalize_and_length();
                // A longer move is the return from a fall off the level's edge.
                assert!(
                    length > 2.0 || length == 0.0 || level.world.reach(last.eye, way, length).is_none(),
                    "{name}: through a surface at {}",
                    last.eye
                );
                last = frame;
            }
            let stride = last.feet.distance(start).min(1.0);
            (walked, blocked_turns) = (walked + stride, if stride < 0.1 { blocked_turns + 1 } else { 0 });
            assert!(blocked_turns < 12, "{name}: stuck at {}", last.feet);
            if stride < 0.6 {
                play.apply(&Command::Look(DVec2::new(last.view.yaw + 60.0 + 120.0 * random.f64(), 0.0)));
            }
        }
        assert!(walked > 100.0, "{name}: only {walked} m");
    }
}

#[test]
fn every_avatar_stands_at_the_eye_height_fades_and_shows_through_a_wall() {
    for Entry { path, name, .. } in
        entries("every_avatar_stands_at_the_eye_height_fades_and_shows_through_a_wall", "avatars/", 4)
    {
        let place = Workplace::new();
        place.write(
            "set.gltf",
            crate::sets::Set::new()
                .wall([0.0, 2.0, 3.0], [9.0, 4.0], crate::sets::matt([0.0, 0.0, 0.3, 1.0]))
                .gltf_at([0.0; 3]),
        );
        place.render(&format!(
            "map set.gltf; avatar \"{}\"; key H tap; set client.render.view bodyMask; wait 0.1; shot first
            set client.camera.collision.maxDistance 0; distance 6; wait 1; shot cut; set client.render.view bodySilhouette; wait 0.1; shot whole
            set client.render.view final; set client.camera.cutaway.enabled off; wait 1; shot ringed
            set client.camera.occlusionOutline.enabled off; wait 1; shot hidden",
            path.display()
        ));
        let white = |shot: &str| count(&place.shot(shot), |[red, ..]| red > 128);
        assert!(
            white("first") == 0 && white("cut") * 2 > white("whole"),
            "{name}: {} of {}",
            white("cut"),
            white("whole")
        );
        assert!(differences(&place.shot("ringed"), &place.shot("hidden"), 8).len() > 50, "{name}");
        let whole = place.shot("whole");
        let top = whole.enumerate_pixels().find(|(.., pixel)| pixel[0] > 128).unwrap().1;
        assert!((76..90).contains(&top), "{name}: the head's top is at {top}, and the eye at 90");
    }
}

#[test]
fn a_real_games_textures_decode() {
    let Some(folder) = corpus("a_real_games_textures_decode") else { return };
    let (assets, map) = (folder.join("maps/vbsp/assets"), folder.join("maps/vbsp/bsp_tool/mp_lobby.bsp"));
    let mean_colour = |texture: &str| {
        let place = Workplace::new();
        place.write("materials/dev/dev_measuregeneric01b.vmt", "LightmappedGeneric { $basetexture a }");
        place.write("materials/a.vtf", std::fs::read(assets.join(texture)).unwrap());
        let games = vec![place.path(""), assets.join("plumber/vpk")];
        let scene = Level::load(MapSource { games, ..MapSource::new(&map) }, &|_| {}).unwrap().scene;
        assert_eq!(scene.warnings, [""; 0]);
        let pixels = &scene.images[0].pixels;
        pixels.iter().map(|&[r, g, b, _]| DVec3::new(r.into(), g.into(), b.into())).sum::<DVec3>() / pixels.len() as f64
    };
    let plain = mean_colour("srctools/sample_rgba8888.vtf");
    for format in ["bgr888", "bgra8888", "dxt3", "dxt5"] {
        assert!(mean_colour(&format!("srctools/sample_{format}.vtf")).distance(plain) < 6.0, "{format}");
    }
    for texture in [
        "srctools/sample_i8.vtf",
        "srctools/sample_dxt1.vtf",
        "srctools/sample_dxt1_onebitalpha.vtf",
        "plumber/materials/de_test/grid.vtf",
    ] {
        assert!(mean_colour(texture).length() > 20.0, "{texture}");
    }
}

#[test]
fn a_real_model_stands_right_side_out_wherever_a_real_map_puts_one() {
    let Some(folder) = corpus("a_real_model_stands_right_side_out_wherever_a_real_map_puts_one") else { return };
    let assets = folder.join("maps/vbsp/assets/plumber");
    let map = std::fs::read(folder.join("maps/vbsp/valvebsp/testmap.bsp")).unwrap();
    // The map's own models are not to be had, so the table is given their names.
    let place = Workplace::new();
    place.write("a.bsp", &map);
    let text = String::from_utf8_lossy(&map);
    for name in text.split('\0').filter_map(|name| Some(name[name.find("models/")?..].strip_suffix(".mdl")?.to_owned()))
    {
        for ending in ["mdl", "vvd", "dx90.vtx"] {
            let table = std::fs::read(assets.join(format!("models/props/de_test/table.{ending}"))).unwrap();
            place.write(&format!("{name}.{ending}"), table);
        }
    }
    let source = MapSource { games: vec![assets], ..MapSource::new(place.path("a.bsp")) };
    let scene = Level::load(source, &|_| {}).unwrap().scene;
    let is_prop = |instance: &&boomcam_scene::Instance| instance.name.starts_with("prop_static");
    let props: Vec<_> = scene.instances.iter().filter(is_prop).filter(|prop| prop.roles.drawn).collect();
    assert_eq!((props.len(), scene.backdrop.iter().filter(is_prop).count()), (12, 1));
    assert!(scene.materials[props[0].material].base_color_texture.is_some());
    let table = &scene.shapes[props[0].shape];
    for triangle in &table.triangles {
        let [a, b, c] = triangle.map(|corner| table.vertices[corner as usize]);
        assert!((b.position - a.position).cross(c.position - a.position).dot(a.normal + b.normal + c.normal) > 0.0);
    }
}

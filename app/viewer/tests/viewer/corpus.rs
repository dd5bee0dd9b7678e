//! Other people's levels. They are not part of the project: set `BOOMCAM_CORPUS` to their folder, or these skip.

use std::io::Write;
use std::path::PathBuf;

use serde_json::Value;

use crate::program::*;

const LEVELS: [(&str, f64, u64, [f64; 3]); 6] = [
    ("gltf/zdm2/zdm2.glb", 1.0, 58_772, [77.2, 35.95, 59.6]),
    ("gltf/truck_town/town_model.gltf", 1.0, 30_477, [2048.0, 22.4, 2048.0]),
    ("gltf/fantasy_game_inn/fantasy_game_inn.glb", 1.0, 19_031, [10.94, 5.58, 15.91]),
    ("gltf/bvhecctrl_testmap/testMap.glb", 1.0, 2_020, [52.0, 18.0, 52.0]),
    ("gltf/pathfinding_level/level.glb", 1.0, 1_612, [18.28, 4.38, 15.47]),
    ("obj/dutility/dutility.obj", 0.05, 8_115, [21.6, 6.35, 49.6]),
];

fn maps(test: &str) -> Option<PathBuf> {
    let beside = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let folder = std::env::var_os("BOOMCAM_CORPUS").map_or_else(beside, PathBuf::from).join("maps");
    if !folder.is_dir() {
        // Past the test runner's capture, so that it is seen.
        std::io::stderr()
            .write_all(format!("SKIPPED {test}: there is no corpus; set BOOMCAM_CORPUS\n").as_bytes())
            .unwrap();
    }
    folder.canonicalize().ok()
}

#[test]
fn levels_load_with_their_published_counts_and_sizes() {
    let Some(maps) = maps("levels_load_with_their_published_counts_and_sizes") else { return };
    for (file, scale, triangles, size) in LEVELS {
        let report = Workplace::new().stdout(&[
            "info",
            maps.join(file).to_str().unwrap(),
            "--json",
            "--scale",
            &scale.to_string(),
        ]);
        let info: Value = serde_json::from_str(&report).unwrap();
        assert_eq!(info["triangles"], triangles, "{file}");
        assert!(
            (point(&info["bounds"][1]) - point(&info["bounds"][0])).abs_diff_eq(size.into(), 0.02),
            "{file}: {info}"
        );
    }
}

#[test]
fn every_level_is_stood_in_and_walked_in_every_direction() {
    let Some(maps) = maps("every_level_is_stood_in_and_walked_in_every_direction") else { return };
    for (file, scale, ..) in LEVELS {
        let walks: String = (0..8).map(|way| format!("key R tap; look {} 0; move 0 1; wait 1;", 45 * way)).collect();
        let lines =
            Workplace::new().trace(&format!("map \"{}\" --scale {scale}; wait 1; {walks}", maps.join(file).display()));
        let spawn = point(&lines[0]["feet"]);
        assert!(
            lines[..60].iter().all(|line| line["grounded"] == true && point(&line["feet"]).distance(spawn) < 1e-3),
            "{file}"
        );
        let walked: Vec<f64> = lines.chunks(60).skip(1).map(|walk| point(&walk[59]["feet"]).distance(spawn)).collect();
        assert!(
            walked.iter().all(|&metres| metres > 0.4) && walked.iter().filter(|&&metres| metres > 3.0).count() >= 2,
            "{file}: {walked:?}"
        );
    }
}

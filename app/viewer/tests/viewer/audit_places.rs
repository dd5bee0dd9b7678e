//! The places that `boomcam audit` finds, their causes, their fixes, and the report that shows them.

use std::fmt::Write;

use glam::DVec3;
use serde_json::Value;

use crate::audit::audit;
use crate::program::*;

/// An OBJ file of boxes.
struct Boxes {
    text: String,
    vertices: usize,
}

impl Boxes {
    /// A floor with tall, plain walls round it.
    fn court(half_width: f64, half_depth: f64) -> Self {
        let mut level = Self { text: String::new(), vertices: 0 };
        let [x, z] = [half_width, half_depth];
        level.add("floor", [-x, -1.0, -z], [x, 0.0, z]);
        for side in [-1.0, 1.0] {
            level.add("wall", [side * x - 0.5, 0.0, -z], [side * x + 0.5, 9.0, z]);
            level.add("wall", [-x, 0.0, side * z - 0.5], [x, 9.0, side * z + 0.5]);
        }
        level
    }

    fn add(&mut self, name: &str, min: [f64; 3], max: [f64; 3]) -> &mut Self {
        writeln!(self.text, "o {name}\nusemtl {name}-paint").unwrap();
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| if corner >> axis & 1 == 0 { min[axis] } else { max[axis] });
            writeln!(self.text, "v {x} {y} {z}").unwrap();
        }
        for face in [[1, 3, 4, 2], [5, 6, 8, 7], [1, 2, 6, 5], [3, 7, 8, 4], [1, 5, 7, 3], [2, 4, 8, 6]] {
            let [a, b, c, d] = face.map(|corner| self.vertices + corner);
            writeln!(self.text, "f {a} {b} {c} {d}").unwrap();
        }
        self.vertices += 8;
        self
    }

    fn saved(&self) -> Workplace {
        let place = Workplace::new();
        place.write("level.obj", &self.text);
        place
    }
}

fn court_with_pillar() -> Boxes {
    let mut level = Boxes::court(14.0, 14.0);
    level.add("pillar", [3.5, 0.0, 3.5], [4.5, 6.0, 4.5]);
    level
}

fn places(report: &Value) -> &[Value] {
    report["places"].as_array().unwrap()
}

fn listed(report: &Value) -> Vec<String> {
    let line = |place: &Value| ["trouble", "cause", "node", "what", "hit"].map(|key| place[key].to_string()).join(" ");
    places(report).iter().map(line).collect()
}

fn causes(places: &Value) -> Vec<&str> {
    places.as_array().unwrap().iter().map(|place| place["cause"].as_str().unwrap()).collect()
}

#[test]
fn five_planted_faults_are_the_five_worst_places_and_have_their_own_causes() {
    let mut level = Boxes::court(42.0, 26.0);
    level.add("pillar", [-28.5, 0.0, -12.5], [-27.5, 6.0, -11.5]);
    level.add("beam", [-5.0, 2.1, -12.3], [5.0, 3.0, -11.7]);
    level.add("ceiling", [24.0, 2.2, -16.0], [32.0, 2.6, -8.0]);
    level.add("passage", [-32.0, 0.0, 10.6], [-24.0, 6.0, 11.1]).add("passage", [-32.0, 0.0, 12.9], [-24.0, 6.0, 13.4]);
    for [x, z] in [[0.0, 12.0], [2.2, 13.0], [0.6, 14.4]] {
        level.add("crates", [x - 0.6, 0.0, z - 0.6], [x + 0.6, 2.3, z + 0.6]);
    }
    // The court's own walls are the harmless ones. A wall's free end is not harmless, but a corner.

    let place = level.saved();
    for seed in [1, 2] {
        let report = audit(&place, &format!("level.obj --walks 100 --seed {seed}"));
        let mut worst: Vec<[&str; 2]> = places(&report)[..5]
            .iter()
            .map(|place| ["node", "cause"].map(|key| place[key].as_str().unwrap()))
            .collect();
        worst.sort_unstable();
        let planted = [
            ["beam", "lintel"],
            ["ceiling", "lowCeiling"],
            ["crates", "clutter"],
            ["passage", "narrowCorridor"],
            ["pillar", "pillar"],
        ];
        assert_eq!(worst, planted, "{:#?}", listed(&report));
    }
}

#[test]
fn plain_walls_are_no_finding() {
    let report = audit(&Boxes::court(10.0, 10.0).saved(), "level.obj --walks 30");
    assert!(places(&report).is_empty() && number(&report["scores"][1]["pops"]) > 0.0, "{:#?}", listed(&report));
}

#[test]
fn a_corner_and_stairs_are_named() {
    let mut corner = Boxes::court(14.0, 14.0);
    corner.add("block", [0.0, 0.0, 0.0], [14.0, 9.0, 14.0]);
    assert_eq!(causes(&audit(&corner.saved(), "level.obj --walks 30")["places"]), ["corner"]);

    let mut stairs = Boxes::court(4.0, 20.0);
    for step in 0..20 {
        stairs.add("steps", [-4.0, 0.0, 0.35 * f64::from(step)], [4.0, 0.25 * f64::from(step + 1), 20.0]);
    }
    assert_eq!(causes(&audit(&stairs.saved(), "level.obj --walks 30 --policy reactive")["places"])[0], "stairs");
}

#[test]
fn a_place_names_the_point_and_the_material_and_gives_the_whole_jump() {
    let place = court_with_pillar().saved();
    let report = audit(&place, "level.obj --walks 30 --out report --quick");
    let [worst] = places(&report) else { panic!("{:#?}", listed(&report)) };
    assert_eq!(worst["material"], "pillar-paint");
    assert!(((point(&worst["hit"]) - 4.0).with_y(0.0).abs().max_element() - 0.5).abs() < 1e-3);

    let trace = json_lines(&place.stdout(&["trace", "report/place-01.txt"]));
    let distances: Vec<f64> = trace.iter().map(|frame| number(&frame["distance"])).collect();
    let largest_frame = distances.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f64::max);
    let whole = 6.0 - distances.iter().copied().fold(6.0, f64::min);
    let told: f64 = worst["what"].as_str().unwrap().split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(told > largest_frame && told < whole + 0.06, "{told} m, of {largest_frame} and {whole}");
}

#[test]
fn a_house_that_the_camera_ignores_is_a_new_fault_and_not_a_fixed_one() {
    let house = |name: &str| Boxes::court(18.0, 18.0).add(name, [2.0, 0.0, 2.0], [9.0, 6.0, 9.0]).saved();
    let (solid, ignored) = (house("house"), house("house-camignore"));
    let before = audit(&solid, "level.obj --walks 40 --out report --quick");
    let after = audit(&ignored, &format!("level.obj --baseline {}", solid.path("report").display()));
    assert_eq!([causes(&after["baseline"]["new"])[0], causes(&before["places"])[0]], ["scenery", "corner"]);
    assert_eq!(after["baseline"]["fixed"], Value::Array(Vec::new()));
    let hidden = |report: &Value| number(&report["scores"][0]["hidden"]);
    assert!(hidden(&after) > 0.02 && hidden(&after) > 4.0 * hidden(&before));
}

#[test]
fn applied_fixes_go_in_the_side_file_and_calm_their_places() {
    let mut level = Boxes::court(14.0, 14.0);
    level.add("pole", [3.7, 0.0, 3.7], [4.3, 6.0, 4.3]).add("ceiling", [-11.0, 2.2, -11.0], [-4.0, 2.6, -4.0]);
    let place = level.saved();
    place.write("level.obj.boomcam.toml", "# Mine.\nversion = 1\n");
    let before = audit(&place, "level.obj --walks 30 --apply --out report");
    let mut kinds: Vec<&str> = places(&before).iter().map(|place| place["fix"]["kind"].as_str().unwrap()).collect();
    kinds.sort_unstable();
    assert_eq!(kinds, ["ignore", "zone"]);
    let side_file = place.read("level.obj.boomcam.toml");
    assert!(side_file.starts_with("# Mine.") && side_file.contains("ignore = [\"pole\"]"), "{side_file}");
    assert_eq!(place.read("level.obj"), level.text);

    let in_ci = place.run(&["audit", "level.obj", "--baseline", "report", "--fail-on", "new=1"]);
    assert!(in_ci.status.success(), "{in_ci:?}");
    let total = |report: &Value| places(report).iter().map(|place| number(&place["trouble"])).sum::<f64>();
    let after = audit(&place, "level.obj --walks 30 --seed 2");
    assert!(total(&after) < total(&before) / 2.0, "{:#?}", listed(&after));
}

#[test]
fn a_dismissed_place_is_set_aside() {
    let place = court_with_pillar().saved();
    let output = place.run(&["audit", "level.obj", "--walks", "20", "--dismiss", "2"]);
    assert!(String::from_utf8(output.stderr).unwrap().contains("--dismiss 2: there is no such place"));
    assert!(!place.path("level.obj.boomcam.toml").exists());

    assert!(places(&audit(&place, "level.obj --walks 20 --dismiss 1")).is_empty());
    let report = audit(&place, "level.obj --walks 20 --seed 2");
    assert_eq!([causes(&report["places"]), causes(&report["dismissed"])], [vec![], vec!["pillar"]]);
    assert_eq!(place.run(&["audit", "builtin:yard", "--apply"]).status.code(), Some(1));
}

#[test]
fn the_report_has_two_pictures_of_a_place_and_none_without_an_adapter() {
    let place = court_with_pillar().saved();
    audit(&place, "level.obj --walks 20 --out report");
    let page = place.read("report/index.html");
    assert_eq!(page.matches("data:image/jpeg").count(), 2);
    assert!(
        page.contains("Players will notice") && page.contains("class=\"walls\" d=\"M") && page.contains("5 m</text>")
    );

    let mut blind = place.command(&["audit", "level.obj", "--walks", "20", "--out", "report"]);
    let output = blind
        .env("VK_DRIVER_FILES", "none")
        .env("VK_ICD_FILENAMES", "none")
        .env("WGPU_BACKEND", "vulkan")
        .output()
        .unwrap();
    assert!(output.status.success() && String::from_utf8(output.stderr).unwrap().contains("no pictures"));
    assert!(!place.read("report/index.html").contains("<img"));
}

#[test]
fn the_markers_open_as_a_gltf_with_a_pin_on_the_culprit() {
    let place = court_with_pillar().saved();
    let report = audit(&place, "level.obj --walks 20 --out report --quick");
    let info: Value = serde_json::from_str(&place.stdout(&["info", "report/markers.gltf", "--json"])).unwrap();
    let tip = point(&info["bounds"][0]) + DVec3::new(0.25, 0.0, 0.25);
    assert!(tip.distance(point(&report["places"][0]["hit"])) < 1e-4 && info["triangles"] == 6, "{info}");
}

#[test]
fn flags_win_over_a_places_script_and_over_no_other() {
    let place = court_with_pillar().saved();
    place.write("empty.obj", Boxes::court(14.0, 14.0).text);
    audit(&place, "level.obj --walks 20 --set fov=70 --out report --quick");
    let least = |script: &str, key: &str, flags: &[&str]| {
        let trace = json_lines(&place.stdout(&[&["trace", script], flags].concat()));
        trace.iter().map(|frame| number(&frame[key])).fold(f64::MAX, f64::min)
    };
    let script = "report/place-01.txt";
    assert!(least(script, "distance", &["--map", "empty.obj"]) > least(script, "distance", &[]) + 1.0);
    assert!(least(script, "fov", &["--set", "fov=100"]) > least(script, "fov", &[]) + 10.0);

    place.write("report/other.txt", place.read(script).replace("restart\n", ""));
    assert_eq!(least("report/other.txt", "fov", &["--set", "fov=100"]), least(script, "fov", &[]));
}

#[test]
fn a_baseline_brings_its_own_settings_unless_others_are_given() {
    let place = court_with_pillar().saved();
    let first = audit(&place, "level.obj --walks 10 --scale 1.5 --preset comfort --set fov=70 --out report --quick");
    let again = audit(&place, "level.obj --baseline report");
    assert_eq!([&again["settings"], &again["scores"]], [&first["settings"], &first["scores"]]);
    assert_eq!(audit(&place, "level.obj --baseline report --set fov=80")["settings"][0], "client.camera.fov=80");
}

#[test]
fn a_ball_round_the_middle_of_a_pillar_means_the_floor_round_it() {
    let mut level = Boxes::court(40.0, 40.0);
    level.add("pillar", [29.5, 0.0, 29.5], [30.5, 6.0, 30.5]);
    assert_eq!(causes(&audit(&level.saved(), "level.obj --walks 20 --near 30 0 30 4")["places"]), ["pillar"]);
}

#[test]
fn a_level_that_grows_elsewhere_has_the_same_places_as_its_baseline() {
    let level =
        |half_width: f64| Boxes::court(half_width, 60.0).add("pillar", [3.5, 0.0, 3.5], [4.5, 6.0, 4.5]).saved();
    let (small, large) = (level(60.0), level(75.0));
    let before = audit(&small, "level.obj --walks 10 --out report --quick");
    let after = audit(&large, &format!("level.obj --baseline {}", small.path("report").display()));
    assert_eq!(causes(&after["baseline"]["unchanged"]), ["pillar"]);
    assert_eq!(after["places"][0]["site"], before["places"][0]["site"]);
}

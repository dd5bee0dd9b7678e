//! `boomcam bench`, and that what saves time leaves the picture alone. Nothing here asserts a speed.

use serde_json::Value;

use crate::program::*;

#[test]
fn the_benchmark_reports_each_distance_and_each_pass() {
    let report = Workplace::new().stdout(&["bench", "builtin:flat", "--size", "160x90", "--frames", "8", "--json"]);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert!(report["legs"].as_array().unwrap().iter().map(|leg| number(&leg["distance"])).eq([0.0, 6.0, 40.0, 650.0]));
    for key in ["frameMs", "cameraUs", "encodeMs", "draws", "triangles"] {
        assert!(number(&report[key]) > 0.0 && number(&report["p99"][key]) >= number(&report[key]), "{key}");
    }
    assert!(
        ["shadows", "gbuffer", "lighting", "motion_blur"].iter().all(|pass| number(&report["passMs"][pass]) > 0.0),
        "{report}"
    );
}

#[test]
fn a_render_scale_shows_the_same_view_at_the_same_size() {
    let place = Workplace::new();
    place.render("map builtin:flat; distance 4; look 30 -20; wait 0.1; shot whole; set client.render.scale 0.5; step 0; shot half");
    let (whole, half) = (place.shot("whole"), place.shot("half"));
    assert!(whole.dimensions() == half.dimensions() && differences(&whole, &half, 12).len() > 100);
    for region in [[0, 0, 80, 20], [150, 90, 20, 40], [200, 120, 60, 60]] {
        assert!(mean(&whole, region).distance(mean(&half, region)) < 8.0, "{region:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_frames_drawn() {
    use serde_json::json;

    use crate::sets::*;

    let place = Workplace::new();
    let glass = with(matt([0.5; 4]), "alphaMode", json!("BLEND"));
    let mut level: Value = serde_json::from_str(
        &Set::new()
            .wall([0.0, 2.0, 2.0], [9.0, 4.0], matt([0.5; 4]))
            .level([0.0, 0.01, 0.0], [40.0, 40.0], glass)
            .gltf(),
    )
    .unwrap();
    level["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "point"}]}});
    level["nodes"][0]["extensions"] = json!({"KHR_lights_punctual": {"light": 0}});
    place.write("level.gltf", level.to_string());
    for setting in ["client.camera.collision.maxDistance=0", "client.render.view=normal"] {
        // The first run pays for building the shaders. Each is long enough for the traced light to arrive, which takes
        // memory and more shaders once.
        let [_, few, many] = ["240", "240", "480"].map(|frames| {
            let small = "client.render.shadows.resolution=256";
            let report = place.stdout(&[
                "bench",
                "level.gltf",
                "--size",
                "64x36",
                "--json",
                "--frames",
                frames,
                "--set",
                small,
                "--set",
                setting,
            ]);
            number(&serde_json::from_str::<Value>(&report).unwrap()["peakMemoryMb"])
        });
        assert!(many < few + 20.0, "{setting}: {few} MB, then {many}");
    }
}

#[test]
fn culling_keeps_what_shows_through_a_slit_or_through_the_cutaway() {
    // One mesh of 80,000 triangles, 20 m behind a wall that has a 4 cm slit.
    let corners = (0..=200).flat_map(|y| {
        (0..=200).map(move |x| format!("v {} {} -25\n", f64::from(x) / 10.0 - 10.0, f64::from(y) / 20.0))
    });
    let cells = (0..200)
        .flat_map(|y| (1..=200).map(move |x| 201 * y + x))
        .map(|a| format!("f {a} {} {} {}\n", a + 1, a + 202, a + 201));
    let quad = |[left, right]: [f64; 2]| {
        format!("v {left} -1 -5\nv {right} -1 -5\nv {right} 20 -5\nv {left} 20 -5\nf -4 -3 -2 -1\n")
    };
    let floor = "v -40 0 40\nv 40 0 40\nv 40 0 -40\nv -40 0 -40\nf -4 -3 -2 -1\n";
    let place = Workplace::new();
    place.write("level.mtl", "newmtl red\nKd 1 0 0\n");
    let hidden: String = corners.chain(cells).collect();
    place.write(
        "level.obj",
        format!("mtllib level.mtl\n{floor}{}{}usemtl red\n{hidden}", quad([-40.0, 1.0]), quad([1.04, 40.0])),
    );
    place.render("map level.obj; set client.render.view albedo; set client.camera.collision.maxDistance 0; teleport 0 0 0; look 0 0; step 0; shot slit; teleport -3 0 -7; distance 6; wait 1; shot hole");
    let red = |name: &str| count(&place.shot(name), |pixel| pixel == [255, 0, 0]);
    assert!((30..200).contains(&red("slit")) && red("hole") > 300, "{} and {}", red("slit"), red("hole"));
}

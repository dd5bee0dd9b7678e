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
fn a_shadow_map_that_was_kept_and_patched_is_the_one_drawn_afresh() {
    let [kept, fresh] = ["clip drawn 0.5", "wait 0.5"].map(|run| {
        let place = Workplace::new();
        place.render(&format!("fps 20; key H tap; distance 4; look 100 -25; move 0.3 1; {run}; shot last"));
        place.shot("last")
    });
    assert!(differences(&kept, &fresh, 12).len() < 10, "{}", differences(&kept, &fresh, 12).len());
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

//! Files as each version of their format was written. Every later release must open them whole: add samples, and never
//! change one.

use std::path::Path;

use boomcam_play::{MapNotes, MapSource};
use serde_json::Value;

use crate::program::*;

fn sample(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn settings_of_version_1_keep_every_value() {
    let output = Workplace::new().run(&["settings", "--json", "--settings", &sample("settings-1.toml")]);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let text = std::fs::read_to_string(sample("settings-1.toml")).unwrap();
    for (key, value) in text.lines().filter_map(|line| line.split_once(" = ")).skip(1) {
        let row = rows.iter().find(|row| row["key"] == key).expect(key);
        assert_eq!(row["value"], serde_json::from_str::<Value>(value).unwrap(), "{key}");
    }
}

#[test]
fn a_recording_of_version_1_plays_every_frame_in_every_mode() {
    let text = std::fs::read_to_string(sample("recording-1.txt")).unwrap();
    let trace = json_lines(&Workplace::new().stdout(&["trace", &sample("recording-1.txt")]));
    assert_eq!(trace.len(), text.lines().filter(|line| line.starts_with("step ")).count());
    let mut modes: Vec<_> = trace.iter().map(|frame| frame["mode"].as_str().unwrap()).collect();
    modes.dedup();
    assert_eq!(modes, ["player", "rig", "photo", "free"]);
    assert!(point(&trace.last().unwrap()["feet"]).distance([0.29, 0.0, -5.72].into()) < 0.1, "{:?}", trace.last());
}

#[test]
fn a_recording_of_version_2_plays_its_lock_on_its_dash_and_its_aiming() {
    let text = std::fs::read_to_string(sample("recording-2.txt")).unwrap();
    let trace = json_lines(&Workplace::new().stdout(&["trace", &sample("recording-2.txt")]));
    assert_eq!(trace.len(), text.lines().filter(|line| line.starts_with("step ")).count());
    assert!(trace.iter().any(|frame| frame["locked"] == true));
    assert!(trace.iter().any(|frame| frame["crosshair"] == true && number(&frame["fov"]) < 50.0));
    // The window in which it was recorded ended here.
    assert!(point(&trace.last().unwrap()["feet"]).distance([-0.72, 0.0, 3.99].into()) < 0.1, "{:?}", trace.last());
}

#[test]
fn a_recording_that_is_cut_off_anywhere_plays_up_to_there() {
    let (place, text) = (Workplace::new(), std::fs::read_to_string(sample("recording-1.txt")).unwrap());
    let whole = json_lines(&place.stdout(&["trace", &sample("recording-1.txt")]));
    for end in text.len() / 2..text.len() / 2 + 30 {
        let frames =
            text[..end].split_inclusive('\n').filter(|line| line.starts_with("step ") && line.ends_with('\n')).count();
        let trace = json_lines(&place.write("cut.txt", &text[..end]).stdout(&["trace", "cut.txt"]));
        assert!(trace.starts_with(&whole[..frames]), "{end}");
    }
}

#[test]
fn notes_on_levels_of_version_1_keep_their_corrections_and_viewpoints() {
    let notes = MapNotes::load(Path::new(&sample("maps-1.toml")), &MapSource::new("/levels/cave.obj")).unwrap();
    assert_eq!((notes.scale, notes.z_up, notes.spawn), (Some(0.05), Some(true), Some([1.0, 2.0, 3.0, 90.0])));
    let [view] = &notes.viewpoints[..] else { panic!("{notes:?}") };
    assert_eq!((&*view.name, view.lens, view.yaw, view.pitch), ("The pit", [4.0, 5.0, 6.0], 40.0, -5.0));
}

#[test]
fn a_report_of_version_1_serves_as_a_baseline() {
    let report = Workplace::new().stdout(&["audit", "builtin:yard", "--json", "--baseline", &sample("report-1")]);
    let report: Value = serde_json::from_str(&report).unwrap();
    assert!(report["baseline"].is_object() && report["scores"][0]["walks"] == 3, "{report}");
}

#[test]
fn a_report_of_version_2_keeps_its_places_and_their_fixes() {
    let report = boomcam_audit::Summary::load(Path::new(&sample("report-2"))).unwrap();
    let [pole, ceiling] = &report.places[..] else { panic!("{:?}", report.places) };
    assert_eq!([pole.cause(), ceiling.cause()].map(|cause| cause.unwrap().name()), ["pillar", "low ceiling"]);
    assert!(
        pole.fix.as_ref().unwrap().remedy.mark().is_some() && ceiling.fix.as_ref().unwrap().remedy.zone().is_some()
    );
    assert_eq!((report.scope().walks, report.scored_plans().count()), (2, 4));
}

#[test]
fn recent_levels_of_version_1_keep_their_order() {
    let levels = boomcam_play::recent::load(Path::new(&sample("recent-1.toml"))).unwrap();
    assert_eq!(levels, [Path::new("/levels/cave.obj"), Path::new(r"C:\levels\town.glb")]);
}

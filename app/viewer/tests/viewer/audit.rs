//! `boomcam audit`.

use boomcam_audit::{Judge, Promise};
use boomcam_play::{Level, MapSource};
use glam::DVec3;
use serde_json::Value;

use crate::program::*;

const NODE: &str = "<img src=x onerror=\"alert(1)\"></textarea>&";

/// Open ground with a wall in its middle, and a shelf that is too high to reach.
fn level(wall: &str) -> Workplace {
    let place = Workplace::new();
    let floor = "o floor\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\nv 15 1.2 15\nv 15 1.2 17\nv 17 1.2 15\nf 5 6 7";
    place.write("level.obj", format!("{floor}\no {wall}\nv -3 0 0\nv 3 0 0\nv 3 5 0\nv -3 5 0\nf 8 9 10 11\n"));
    place
}

pub fn audit(place: &Workplace, arguments: &str) -> Value {
    serde_json::from_str(&place.stdout(&format!("audit --json {arguments}").split(' ').collect::<Vec<&str>>())).unwrap()
}

fn score(report: &Value, workload: &str, policy: &str, name: &str) -> f64 {
    let mut rows = report["scores"].as_array().unwrap().iter();
    number(&rows.find(|row| row["workload"] == workload && row["policy"] == policy).unwrap()[name])
}

#[test]
fn in_the_yard_anticipate_keeps_the_promise_and_is_calmer_than_every_peer() {
    let peers = ["spring-arm", "damped-sweep", "deoccluder", "feelers"];
    let policies = peers.map(|peer| format!("--policy {peer}")).join(" ");
    let report = audit(
        &Workplace::new(),
        &format!("builtin:yard --walks 40 --near 0 0 0 25 --policy anticipate --policy reactive {policies}"),
    );
    for (workload, jitter, pops) in [("swing", 0.6, 0.25), ("play", 0.75, 0.85)] {
        let score = |policy: &str, name: &str| score(&report, workload, policy, name);
        let best = |name: &str| peers.iter().map(|peer| score(peer, name)).fold(f64::MAX, f64::min);
        assert_eq!(
            [score("anticipate", "walks"), score("anticipate", "breaches"), score("reactive", "breaches")],
            [40.0, 0.0, 0.0]
        );
        assert!(
            score("anticipate", "jitter") < jitter * best("jitter")
                && score("anticipate", "pops") < pops * best("pops"),
            "{}",
            report["scores"]
        );
        assert!(score("anticipate", "kept") > score("feelers", "kept") - 0.03 && score("deoccluder", "breaches") > 0.0);
    }
}

#[test]
fn the_judge_catches_a_lens_in_a_wall_or_behind_one_and_lets_one_peek() {
    let place = level("wall");
    let judge = Judge::new(&Level::load(MapSource::new(place.path("level.obj")), &|_| {}).unwrap().scene);
    let breach = |x: f64, z: f64| {
        judge.breach(
            DVec3::new(x, 1.6, z),
            DVec3::new(x, 1.6, -2.0),
            0.0,
            Promise { radius: 0.077, sees_through: true },
        )
    };
    assert!((breach(0.0, -0.05).unwrap() - 0.027).abs() < 1e-5 && (breach(0.0, 1.0).unwrap() - 1.077).abs() < 1e-5);
    assert_eq!([breach(0.0, -0.1), breach(2.95, 2.0)], [None, None]);
    let through = audit(&place, "level.obj --near 0 0 0 6 --walks 20 --set client.camera.collision.maxDistance=1");
    assert!(
        score(&through, "play", "anticipate", "breaches") > 50.0 && score(&through, "play", "anticipate", "kept") > 1.0
    );
    assert_eq!(through["settings"][0], "client.camera.collision.maxDistance=1");
}

#[test]
fn walks_are_seeded_and_the_same_whichever_policies_run() {
    let place = level("wall");
    let jitter = |more: &str| {
        score(
            &audit(&place, &format!("level.obj --near 0 0 0 6 --walks 8 --policy feelers {more}")),
            "play",
            "feelers",
            "jitter",
        )
    };
    assert_eq!(jitter("--seed 1"), jitter("--policy anticipate"));
    assert_ne!(jitter("--seed 1"), jitter("--seed 2"));
}

#[test]
fn a_limit_that_is_passed_gives_status_3_and_bad_usage_gives_2() {
    let place = level("wall");
    let status = |more: &str| {
        place.run(&format!("audit level.obj --walks 40 {more}").split(' ').collect::<Vec<&str>>()).status.code()
    };
    assert_eq!(
        ["--fail-on breaches=0", "--fail-on jitter=0", "--fail-on kept=0.9999", "--mode rig --fail-on kept=0.1"]
            .map(status),
        [0, 3, 3, 0].map(Some)
    );
    assert_eq!(
        ["--fail-on calm=1", "--policy x", "--mode free", "--near 500 0 0 1", "--baseline gone"].map(status),
        [2, 2, 2, 1, 1].map(Some)
    );
    assert_eq!(["--baseline gone --workload play", "--fail-on new=0"].map(status), [Some(2); 2]);
}

#[test]
fn the_report_names_the_node_as_text_and_its_script_replays_the_jump() {
    let place = level(NODE);
    let report = audit(&place, "level.obj --near 0 0 0 6 --walks 20 --policy reactive --out report --quick");
    let (worst, page) = (&report["places"][0], place.read("report/index.html"));
    let feet = point(&worst["position"]);
    assert_eq!((worst["node"].as_str(), point(&worst["blender"])), (Some(NODE), DVec3::new(feet.x, -feet.z, feet.y)));
    assert!(
        page.contains("&lt;img")
            && !page.contains("<img")
            && !page.contains("http")
            && page.contains("class=\"walls\" d=\"M")
    );
    let checkout = level(NODE);
    std::fs::rename(place.path("report"), checkout.path("report")).unwrap();
    drop(place);
    let trace = json_lines(&checkout.stdout(&["trace", "report/place-01.txt"]));
    let at = (number(&worst["seconds"]) * 60.0).round() as usize;
    assert!(
        point(&trace[at]["feet"]).distance(feet) < 1e-6
            && number(&trace[at - 1]["distance"]) - number(&trace[at]["distance"]) > 0.5
    );
}

#[test]
fn a_baseline_lists_the_places_fixed_new_and_unchanged() {
    let (place, mended) = (level("wall"), level("wall"));
    mended.write("level.obj", place.read("level.obj").replace("f 8 9 10 11\n", ""));
    let before = audit(&place, "level.obj --near 0 0 0 6 --walks 20 --policy reactive --out report --quick");
    let counts = |level: &Workplace, baseline: &Workplace| {
        let report = audit(level, &format!("level.obj --baseline {}", baseline.path("report").display()));
        ["fixed", "new", "unchanged"].map(|kind| report["baseline"][kind].as_array().unwrap().len())
    };
    let places = before["places"].as_array().unwrap().len();
    assert_eq!([counts(&place, &place), counts(&mended, &place)], [[0, 0, places], [places, 0, 0]]);
    assert!(places >= 2, "each end of the wall is a place");
    audit(&mended, "level.obj --near 0 0 0 6 --walks 20 --policy reactive --out report --quick");
    assert!(matches!(counts(&place, &mended), [0, (1..), 0]));
    let status = |level: &Workplace, limit: &str| {
        let baseline = mended.path("report");
        level.run(&["audit", "level.obj", "--baseline", baseline.to_str().unwrap(), "--fail-on", limit]).status.code()
    };
    assert_eq!([status(&mended, "new=0"), status(&place, "new=1"), status(&place, "new=9999")], [0, 3, 0].map(Some));
}

#[test]
fn the_yard_is_audited_and_not_the_hills_round_it() {
    let place = Workplace::new();
    place.stdout(&["audit", "builtin:yard", "--walks", "10", "--out", "report", "--quick"]);
    let report: serde_json::Value = serde_json::from_str(&place.read("report/report.json")).unwrap();
    assert!(report["plans"].as_array().unwrap().iter().all(|plan| point(&plan["feet"]).length() < 200.0), "{report}");
}

#[test]
fn a_baseline_whose_walks_have_lost_their_floor_proves_nothing() {
    let place = level("wall");
    audit(&place, "level.obj --near 0 0 0 6 --walks 10 --workload swing --out report --quick");
    let against = |[west, east]: [f64; 2], y: f64| {
        let floor = format!("v {west} {y} -50\nv {west} {y} 50\nv {east} {y} 50\nv {east} {y} -50\nf 1 2 3 4\n");
        let output = place.write("cut.obj", floor).run(&["audit", "cut.obj", "--baseline", "report"]);
        (output.status.code(), String::from_utf8(output.stderr).unwrap())
    };
    let (most, few, moved) = (against([2.0, 50.0], 0.0), against([-5.0, 50.0], 0.0), against([-50.0, 50.0], 500.0));
    assert!(most.0 == Some(1) && most.1.contains("make a new baseline"), "{most:?}");
    assert!(few.0 == Some(0) && few.1.contains("of the baseline's 10 walks"), "{few:?}");
    assert!(moved.0 == Some(1) && moved.1.contains("every walk"), "{moved:?}");
}

/// Twelve seconds of walking forward while the view turns.
pub fn table_of_input() -> String {
    "seconds,turn,pitch,right,forward,jump\n".to_owned() + &"0.02,0.9,-12,0,1,0\n".repeat(600)
}

#[test]
fn a_table_of_input_adds_a_workload_that_a_baseline_plays_again_without_the_file() {
    let place = level("wall");
    place.write("hands.csv", table_of_input());
    let first = audit(&place, "level.obj --near 0 0 0 6 --walks 8 --input hands.csv --out report --quick");
    let workloads: Vec<&Value> = first["scores"].as_array().unwrap().iter().map(|row| &row["workload"]).collect();
    assert_eq!(workloads, ["swing", "play", "recorded"]);
    assert!(score(&first, "recorded", "anticipate", "travel") > 1.0);

    std::fs::remove_file(place.path("hands.csv")).unwrap();
    assert_eq!(audit(&place, "level.obj --baseline report")["scores"], first["scores"]);
}

#[test]
fn a_recording_is_played_where_it_was_made() {
    let place = level("wall");
    place.write("walk.txt", "map level.obj\nteleport -9 0 -2\nlook 0 -10\nmove 1 0\nwait 5.5\n");
    let arguments = "level.obj --workload recorded --input walk.txt --policy reactive --walks 10 --out report --quick";
    let report = audit(&place, arguments);
    assert_eq!(
        ["walks", "pops"].map(|name| score(&report, "recorded", "reactive", name)),
        [1.0, 2.0],
        "in at one end of the wall, and out at the other"
    );
    let stored: Value = serde_json::from_str(&place.read("report/report.json")).unwrap();
    let feet = point(&stored["plans"][0]["feet"]);
    assert!(feet.distance(DVec3::new(-9.0, 0.0, -2.0)) < 0.1, "{feet}");
}

#[test]
fn bad_input_is_refused_with_its_file_and_line() {
    let place = level("wall");
    for (text, complaint) in [
        (table_of_input().replacen("0.9", "left", 1), "line 2: turn must be a number"),
        ("seconds,turn\n1,1\n".into(), "line 1: there is no column \"pitch\""),
        (table_of_input().replace(",0,1,0", ",0,0,0"), "no five seconds of play"),
    ] {
        let output = place.write("hands.csv", text).run(&["audit", "level.obj", "--input", "hands.csv"]);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains("hands.csv") && error.contains(complaint), "{error}");
    }
}

#[test]
fn with_natural_input_the_rig_keeps_more_room_than_a_spring_arm_and_turns_gently() {
    let arguments = "builtin:yard --walks 40 --near 0 0 0 25 --mode rig --workload natural";
    let report = audit(&Workplace::new(), &format!("{arguments} --policy anticipate --policy spring-arm"));
    let own = |name: &str| score(&report, "natural", "anticipate", name);
    let peers = |name: &str| score(&report, "natural", "spring-arm", name);
    assert_eq!([own("breaches"), own("offScreen"), peers("unaskedTurn")], [0.0; 3]);
    assert!(own("squeezed") < peers("squeezed") && own("swings") < peers("swings"), "{}", report["scores"]);
    assert!((1.0..=120.0).contains(&own("unaskedTurn")));
}

#[test]
fn the_judge_alone_says_whether_an_eye_is_wedged() {
    let place = level("wall");
    let judge = Judge::new(&Level::load(MapSource::new(place.path("level.obj")), &|_| {}).unwrap().scene);
    assert_eq!([0.001, 0.02].map(|z| judge.is_wedged(DVec3::new(0.0, 1.6, z))), [true, false]);
}

#[test]
fn a_zone_that_shortens_the_boom_calms_the_audit_unless_zones_are_off() {
    let place = level("wall");
    let jitter = |more: &str| {
        score(&audit(&place, &format!("level.obj --near 0 0 0 6 --walks 20{more}")), "play", "anticipate", "jitter")
    };
    let without = jitter("");
    let zone = "[[zones]]\nname = \"all\"\nmin = [-50, -1, -50]\nmax = [50, 9, 50]\ndistance = 1\n";
    place.write("level.obj.boomcam.toml", zone);
    assert!(jitter("") < without / 10.0, "{} against {without}", jitter(""));
    assert_eq!(jitter(" --set client.world.zones=off"), without);
}

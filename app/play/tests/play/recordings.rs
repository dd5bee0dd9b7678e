//! Recordings that start in mid-play, and the notes kept for each level.

use boomcam_play::{MapNotes, MapSource, Viewpoint};

use crate::harness::*;

#[test]
fn a_recording_from_mid_play_replays_exactly_in_every_mode() {
    for mode in ["player", "rig", "shoulder", "photo", "free"] {
        let (mut played, mut replayed) = (Game::in_yard(), Game::in_yard());
        played.run(&format!("wheel -6; key Q tap; key W down; turn 20 -3; wait 1; mode {mode}; wheel 1; wait 0.3"));
        let opening: String = played.0.pose().iter().map(|command| format!("{command};")).collect();
        let rest = "wait 0.5; mouse 80 10; key Space tap; wait 0.5; mode player; wait 1";
        let (played, replayed) = (played.run(&format!("restart; {rest}")), replayed.run(&format!("{opening} {rest}")));
        assert!(played.iter().zip(&replayed).all(|(a, b)| (a.view, a.feet) == (b.view, b.feet)), "{mode}");
    }
}

#[test]
fn viewpoints_are_kept_for_each_level_and_a_file_that_cannot_be_read_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (file, [cave, town]) = (folder.path().join("maps.toml"), ["cave.glb", "town.glb"].map(MapSource::new));
    let notes = |name: &str| MapNotes {
        viewpoints: vec![Viewpoint {
            name: name.into(),
            lens: [0.1, 2.0, -3.0],
            yaw: 40.0,
            pitch: -5.0,
            seconds: Some(1.5),
        }],
        ..MapNotes::default()
    };
    notes("The \"pit\"\n").save(&file, &cave).unwrap();
    notes("Square").save(&file, &town).unwrap();
    assert_eq!(MapNotes::load(&file, &cave).unwrap(), notes("The \"pit\"\n"));
    for (text, cause) in [("version = 2", "newer"), ("version = 1\nmaps = [", "line 2")] {
        std::fs::write(&file, text).unwrap();
        assert!(notes("").save(&file, &cave).unwrap_err().to_string().contains(cause));
        assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
    }
}

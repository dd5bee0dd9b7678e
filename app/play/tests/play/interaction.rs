//! Use, against the yard's gate button. Its near face is at z = 19.8.

use boomcam_play::{Event, Frame};

use crate::harness::*;

fn press_from(metres: f64, setup: &str) -> Frame {
    Game::in_yard().end(&format!("teleport 4 0 {}; look 180 0; {setup}; key E tap; step {DT}", 19.8 - metres))
}

#[test]
fn reach_is_measured_from_the_eye_wherever_the_camera_stands() {
    for camera in ["distance 0", "distance 6", "distance 170"] {
        assert_eq!([2.49, 2.51].map(|metres| press_from(metres, camera).events), [[Event::Use], [Event::UseRefused]]);
    }
    assert_eq!(press_from(3.9, "set client.interact.reach 4").events, [Event::Use]);
}

#[test]
fn the_offer_is_the_very_target_that_a_press_works() {
    let offered = press_from(2.0, "").offered.unwrap();
    assert_eq!(Game::in_yard().0.level().scene.props[offered].name, "gate button");
    assert_eq!([press_from(3.0, "").offered, press_from(2.0, "look 150 0").offered], [None, None]);
}

#[test]
fn walking_at_a_target_holds_the_reach_back_by_the_lead() {
    for (setup, lead) in [("", 0.12), ("set client.interact.leadSeconds 0.3", 0.3)] {
        let frames = Game::in_yard().run(&format!("{setup}; teleport 4 0 15; look 180 0; fps 1000; move 0 1; wait 1"));
        let first = frames.iter().find(|frame| frame.offered.is_some()).unwrap();
        close(19.8 - first.eye.z, 2.5 - 4.0 * lead, 0.005);
    }
    assert_eq!(press_from(2.1, "move 0 -1; wait 0.05").events, [Event::Use]);
}

#[test]
fn a_refused_press_logs_the_eye_the_target_and_the_distance() {
    let remark = press_from(4.0, "").remark.unwrap();
    assert_eq!(
        remark,
        "use refused: eye [4.00, 1.60, 15.80], target gate button at [4.00, 1.60, 19.80], distance 4.00 m"
    );
}

#[test]
fn a_button_cannot_be_used_through_a_wall() {
    let from_outside =
        Game::in_yard().end(&format!("set client.interact.reach 10; teleport 4 0 26; key E tap; step {DT}"));
    assert_eq!(from_outside.events, [Event::UseRefused]);
}

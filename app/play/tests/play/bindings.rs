//! Rebinding.

use boomcam_play::input::Action;
use boomcam_play::script::Command;

use crate::harness::*;

#[test]
fn every_action_can_be_given_any_key_which_leaves_its_old_action() {
    let key = "K".parse().unwrap();
    let mut game = floor().start();
    for &action in Action::ALL {
        for change in game.0.keymap().bind(action, key).unwrap() {
            game.0.apply(&Command::Set(change));
        }
        assert!(game.0.keymap().actions(key).eq([action]));
    }
}

#[test]
fn a_rebound_key_works_and_the_old_one_does_not() {
    let walked = |key: &str| {
        floor().end(&format!("set client.input.bindings.forward Up, PadNorth; key {key} down; wait 1")).feet.z
    };
    assert!(walked("Up") < -3.0 && walked("W") == 0.0);
}

#[test]
fn the_ways_back_to_the_settings_cannot_be_unbound() {
    let mut game = floor().start();
    game.run("set client.input.bindings.panel F1");
    let refusal = game.0.keymap().unbind(Action::Panel, "F1".parse().unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("client.input.bindings.panel"), "{refusal}");
}

#[test]
fn the_d_pad_zooms_and_repeats_while_held() {
    assert_eq!(floor().end("key PadDown tap; wait 1").view.target, 1.0);
    assert!(floor().end("key PadDown down; wait 1").view.target > 2.0);
}

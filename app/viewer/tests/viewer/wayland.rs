//! The real window under a Wayland compositor.

use crate::desktop::*;
use crate::program::*;

/// Where "Click to play" shows.
const HINT: [u32; 4] = [370, 212, 60, 4];

fn open(arguments: &[&str]) -> Desktop {
    let mut desktop = Desktop::new();
    // Outside the compositor's window.
    desktop.xdotool("mousemove 1200 700");
    let common = ["builtin:flat", "--set", "client.start.thirdPerson=off"];
    desktop.launch_on_wayland(desktop.viewer(&[&common, arguments].concat()));
    desktop
}

#[test]
fn a_player_clicks_to_play_and_then_walks_zooms_and_types() {
    let mut desktop = open(&[]);
    desktop.act("mousemove 600 200 mousemove 601 200 click 1");
    assert!(brightness(&desktop.screenshot(), HINT) > 100.0, "nothing asks for a click now");
    desktop.xdotool("keydown w");
    desktop.until("a walk", |frame| point(&frame["feet"]).z < -1.0);
    desktop.act("keyup w click 5");
    desktop.until("a zoom", |frame| number(&frame["target"]) > 0.0);
    desktop.act("key grave");
    desktop.type_line("set fov 80");
    desktop.until("the setting", |frame| number(&frame["fov"]) > 75.0);
    desktop.type_text("quit\n");
    assert!(desktop.exit_status().success());
}

#[test]
fn a_hidden_window_goes_on_playing() {
    let desktop = open(&[]);
    let _cover = desktop.cover_on_wayland();
    wait_for("the cover", || (brightness(&desktop.screenshot(), [2, 2, 8, 8]) < 20.0).then_some(()));
    let hidden_at = desktop.trace().len();
    wait_for("more frames", || (desktop.trace().len() > hidden_at + 20).then_some(()));
}

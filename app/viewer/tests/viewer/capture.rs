//! Videos, large photographs and the split view.

use std::process::Command;

use crate::program::*;
use crate::sets::*;

const FILM: [&str; 10] =
    ["render", "script.txt", "--video", "it's 100%.mp4", "--size", "161x90", "--fps", "10", "--preset", "low"];

fn streams(place: &Workplace) -> String {
    let mut probe = Command::new("ffprobe");
    probe.args(["-v", "error", "-of", "csv=p=0", "-show_entries", "stream=codec_type,width,height,nb_frames"]);
    String::from_utf8(probe.arg(place.path(FILM[3])).output().expect("tools/test installs ffmpeg").stdout).unwrap()
}

#[test]
fn a_video_has_the_whole_script_and_its_sound_at_the_size_and_rate_asked_for() {
    let place = Workplace::new();
    place.script("map builtin:flat; size 640 360; wheel -3; wait 0.5; fps 60; wait 0.3").stdout(&FILM);
    assert!(streams(&place).starts_with("video,162,90,8\naudio,"), "{}", streams(&place));
    assert_eq!(std::fs::read_dir(place.path("")).unwrap().count(), 2, "nothing else is left behind");
}

#[test]
fn a_gif_asked_for_at_sixty_frames_a_second_has_no_delay_that_browsers_would_stretch() {
    let place = Workplace::new();
    let arguments = ["render", "script.txt", "--video", "a.gif", "--size", "32x18", "--fps", "60", "--preset", "low"];
    place.script("map builtin:flat; turn 90 0; wait 0.2").stdout(&arguments);
    let mut probe = Command::new("ffprobe");
    probe.args(["-v", "error", "-min_delay", "0", "-of", "csv=p=0", "-show_entries", "packet=duration"]);
    assert_eq!(String::from_utf8(probe.arg(place.path("a.gif")).output().unwrap().stdout).unwrap(), "2\n".repeat(10));
}

#[test]
#[cfg(unix)]
fn without_ffmpeg_the_frames_are_kept_and_the_printed_command_encodes_them() {
    let place = Workplace::new();
    let output = place.script("map builtin:flat; wait 0.4").command(&FILM).env("PATH", "").output().unwrap();
    assert!(output.status.success() && !place.path(FILM[3]).exists());
    let encoded = Command::new("sh").arg("-c").arg(String::from_utf8(output.stdout).unwrap()).output().unwrap();
    assert!(encoded.status.success() && streams(&place).starts_with("video,162,90,4\naudio,"));
}

#[test]
fn a_photograph_at_four_times_the_size_shows_the_same_view() {
    let place = Workplace::new();
    place.render(
        "map builtin:flat; mode photo; look 30 -20; wait 0.1; shot small; set client.capture.scale 4; shot large",
    );
    let (small, large) = (place.shot("small"), place.shot("large"));
    assert_eq!(large.dimensions(), (1280, 720));
    for region in [[0, 0, 80, 20], [152, 90, 16, 30], [200, 120, 60, 60]] {
        assert!(mean(&small, region).distance(mean(&large, region.map(|pixels| 4 * pixels))) < 8.0, "{region:?}");
    }
}

#[test]
fn a_second_rig_shows_side_by_side_with_a_body_in_the_middle_of_each_half() {
    let place = Workplace::new();
    place.render(
        "map builtin:flat; set client.secondRig.enabled on; set client.render.view bodySilhouette; key H tap
        mode rig; wait 2; shot split",
    );
    let image = place.shot("split");
    let shown = [70, 150, 230].map(|left| brightness(&image, [left, 90, 20, 30]) > 20.0);
    assert_eq!(shown, [true, false, true]);
}

#[test]
fn the_outside_view_has_an_inset_of_what_the_camera_sees() {
    let place = Workplace::new();
    place.render(
        "map builtin:flat; set client.render.view bodySilhouette; set client.tuner.inset 0.5; distance 3; key Y tap
        wait 0.1; shot with; set client.tuner.inset 0; step 0; shot without",
    );
    let body_in_inset = [222, 135, 8, 12];
    assert!(brightness(&place.shot("with"), body_in_inset) > 150.0);
    assert!(brightness(&place.shot("without"), body_in_inset) < 20.0);
}

#[test]
fn the_collision_view_shows_an_undrawn_blocker_and_an_ignored_node_in_their_colours() {
    let square =
        |name: &str, x: f64| serde_json::json!({"name": name, "translation": [x, 1.6, -4], "scale": [2, 2, 1]});
    let grey = || matt([0.5, 0.5, 0.5, 1.0]);
    let set = Set::new().square(square("a-camblock", -1.5), grey()).square(square("b-camignore", 1.5), grey());
    let place = set.play("size 320 180; distance 0; look 0 0; step 0; shot play; set client.render.view collision; step 0; shot collision");
    let [left, right] = [[90, 95, 20, 10], [210, 95, 20, 10]].map(|region| {
        let [play, collision] = ["play", "collision"].map(|name| mean(&place.shot(name), region));
        (collision.x - collision.z) - (play.x - play.z)
    });
    assert!(left > 30.0 && right < -50.0, "{left} and {right}");
}

use std::path::Path;
use std::sync::Arc;

use boomcam_play::script::{Instruction, Playback, Script};
use boomcam_play::{Level, MapSource, Play, Settings};
use glam::{DQuat, DVec3};
use image::RgbImage;
use serde_json::json;

use crate::program::*;
use crate::sets::*;

const ON: &str = "wait 0.5";
const OFF: &str = "set client.camera.cutaway.enabled off; wait 0.5";

/// The share of the silhouette that is in the mask, in these rows.
fn coverage(set: &Set, script: &str, rows: std::ops::Range<u32>) -> f64 {
    let [mask, silhouette] = set
        .views(script, ["bodyMask", "bodySilhouette"])
        .map(|image| marked(&image).iter().filter(|(_, y)| rows.contains(y)).count());
    assert!(silhouette > 20);
    mask as f64 / silhouette as f64
}

/// The camera at the end of a script on `builtin:flat`.
fn view_after(script: &str) -> boomcam_camera::View {
    let mut play =
        Play::new(Arc::new(Level::load(MapSource::new("builtin:flat"), &|_| {}).unwrap()), Settings::default());
    let mut view = None;
    let script = Script::parse(&format!("{STAGED}; {script}").replace(';', "\n"), "", Path::new("")).unwrap();
    let mut playback = Playback::new(script);
    while let Some(instruction) = playback.next_instruction(&play) {
        match instruction {
            Instruction::Play(command) => drop(play.apply(&command)),
            Instruction::Frame { seconds, .. } => view = Some(play.frame(seconds).unwrap().view),
            _ => {}
        }
    }
    view.unwrap()
}

/// Where the ray through a pixel's centre meets the plane at `z`.
fn on_wall(view: &boomcam_camera::View, (x, y): (u32, u32), z: f64) -> DVec3 {
    let scale = (view.fov / 2.0).to_radians().tan() / 135.0;
    let rotation = DQuat::from_rotation_y(view.yaw.to_radians()) * DQuat::from_rotation_x(view.pitch.to_radians());
    let ray = rotation * DVec3::new((f64::from(x) - 239.5) * scale, (134.5 - f64::from(y)) * scale, -1.0);
    DVec3::from(view.lens) + ray * (z - view.lens[2]) / ray.z
}

fn changed_by_the_cut(set: &Set, setup: &str, view: &str) -> Vec<(u32, u32)> {
    let [[on], [off]]: [[RgbImage; 1]; 2] = [ON, OFF].map(|switch| set.views(&format!("{setup}; {switch}"), [view]));
    differences(&on, &off, 0)
}

#[test]
fn behind_a_full_wall_the_head_and_the_whole_body_show() {
    let wall = Set::hiding(2.0, 5.0);
    // The eye is at the middle row, and the chin 14 rows under it.
    for rows in [0..149, 0..270] {
        assert!(coverage(&wall, ON, rows.clone()) >= 0.9, "{rows:?}: {}", coverage(&wall, ON, rows.clone()));
        assert_eq!(coverage(&wall, OFF, rows), 0.0);
    }
}

#[test]
fn outside_the_footprint_and_at_or_below_the_floor_line_the_depth_is_unchanged() {
    let (setup, z) = ("look 0 -5", 0.4);
    let (view, changed) =
        (view_after(&format!("{setup}; {ON}")), changed_by_the_cut(&Set::hiding(z, 5.0), setup, "depth"));
    assert!(changed.len() > 3000);
    for point in changed.iter().map(|&pixel| on_wall(&view, pixel, z)) {
        let (lens, ray) = (DVec3::from(view.lens), (point - DVec3::from(view.lens)).normalize());
        let miss = (0..=160)
            .map(|cm| (DVec3::Y * f64::from(cm) / 100.0 - lens).reject_from(ray).length())
            .fold(f64::MAX, f64::min);
        assert!(miss < 0.3 * 1.6 * 1.3 && point.y > 0.15, "{point} passes at {miss}");
    }
    assert!(changed.iter().any(|&pixel| on_wall(&view, pixel, z).y < 0.18), "the cut reaches the floor line");
}

#[test]
fn the_shadow_map_the_uncut_depth_and_the_occlusion_do_not_see_the_cut() {
    for view in ["shadowMap", "uncutDepth", "ambientOcclusion"] {
        assert_eq!(changed_by_the_cut(&Set::hiding(2.0, 5.0), "", view), [], "{view}");
    }
}

#[test]
fn the_shaders_cut_is_the_cpu_functions_through_the_gradient_noise() {
    let custom = "look 25 -20; set client.camera.cutaway.size 2; set client.camera.cutaway.softness 0.9; set client.camera.cutaway.depthMargin 1.2";
    for (script, z) in [("wait 0.5", 2.0), ("wait 0.15", 1.0), (&format!("{custom}; wait 0.5"), 1.0)] {
        let view = view_after(script);
        let [albedo] =
            Set::new().wall([0.0, 0.0, z], [99.0, 99.0], matt([0.0, 0.0, 1.0, 1.0])).views(script, ["albedo"]);
        let (mut cut, mut wrong) = (0, 0);
        for (x, y, pixel) in albedo.enumerate_pixels().filter(|&(x, y, _)| on_wall(&view, (x, y), z).y > 0.02) {
            let noise = (52.982_918_f32 * (0.067_110_56 * x as f32 + 0.005_837_15 * y as f32).fract()).fract();
            let expected =
                f64::from(noise) < view.cutaway.progress(view.lens, on_wall(&view, (x, y), z).into(), [0.0, 0.0, 1.0]);
            (cut, wrong) = (cut + u32::from(expected), wrong + u32::from(expected == (pixel.0 == [0, 0, 255])));
        }
        // Only a pixel whose noise is within rounding of its progress may differ.
        assert!(cut > 2000 && wrong < cut / 200, "{script}: {wrong} of {cut}");
    }
}

#[test]
fn a_tail_that_reaches_toward_the_lens_keeps_every_pixel() {
    let view = view_after(ON);
    assert_eq!(
        view.cutaway.progress(view.lens, [0.0, 0.95, 0.5], [0.0, 0.0, 1.0]),
        1.0,
        "anything else there would go"
    );
    let [mask, silhouette] = Set::new().views(ON, ["bodyMask", "bodySilhouette"]);
    assert!(marked(&silhouette).len() > 2000 && differences(&mask, &silhouette, 0).is_empty());
    assert_eq!(changed_by_the_cut(&Set::new(), "", "albedo"), []);
}

#[test]
fn at_650_metres_a_roof_over_the_body_has_a_hole_of_the_least_radius() {
    let roofed = Set::new().level([0.0, 30.0, 0.0], [60.0, 60.0], matt([0.0, 0.0, 1.0, 1.0]));
    for (setup, share) in [("", 0.05), ("set client.camera.cutaway.minRadius 0.2", 0.2)] {
        let changed = changed_by_the_cut(&roofed, &format!("distance 650; look 0 -89; {setup}"), "albedo");
        let radii: Vec<f64> = changed
            .iter()
            .map(|&(x, y)| (f64::from(x) - 239.5).hypot(f64::from(y) - 134.5) / (270.0 * share))
            .collect();
        let core = std::f64::consts::PI * (0.45 * 270.0 * share).powi(2);
        assert!((0.85..1.03).contains(&radii.iter().copied().fold(0.0, f64::max)), "{setup}");
        assert!(radii.iter().filter(|&&radius| radius < 0.45).count() as f64 > 0.95 * core);
    }
    assert!(coverage(&roofed, &format!("distance 650; look 0 -60; {ON}"), 0..270) > 0.9);
}

#[test]
fn blended_and_masked_surfaces_are_cut_too_and_the_hole_is_never_tinted() {
    // The wall would shade the body and shed its colour on it, with or without a hole.
    let plain = "set client.camera.occlusionOutline.enabled off; set client.render.shadows.enabled off; \
        set client.render.indirect.enabled off";
    let chest = [232, 158, 16, 16];
    let unhidden = mean(&Set::new().last(&format!("{plain}; {ON}")), chest);
    for mode in ["BLEND", "MASK", "OPAQUE"] {
        let set =
            Set::new().wall([0.0, 2.0, 1.0], [6.0, 4.0], with(unlit([1.0, 0.0, 1.0, 0.7]), "alphaMode", json!(mode)));
        assert_eq!(mean(&set.last(&format!("{plain}; {ON}")), chest), unhidden, "{mode}");
        assert!(mean(&set.last(&format!("{plain}; {OFF}")), chest).distance(unhidden) > 100.0, "{mode}");
    }
}

#[test]
fn walls_beside_above_and_behind_the_body_are_never_touched() {
    let side = |x: f64| json!({"translation": [x, 1.0, 0.0], "scale": [20, 2, 1], "rotation": [0, 1, 0, 1]});
    let grey = || with(matt([0.4, 0.4, 0.4, 1.0]), "doubleSided", json!(true));
    let corridor = Set::new()
        .square(side(0.32), grey())
        .square(side(-0.32), grey())
        .level([0.0, 1.95, 0.0], [1.0, 20.0], grey())
        .wall([0.0, 1.0, -0.32], [1.0, 2.0], grey());
    assert_eq!(changed_by_the_cut(&corridor, "", "depth"), []);
}

#[test]
fn a_crouch_does_not_narrow_the_hole() {
    let crouched = format!("key Ctrl down; look 0 -10; {ON}");
    assert_eq!(view_after(&crouched).cutaway.radius, view_after(ON).cutaway.radius);
    assert!(coverage(&Set::hiding(2.0, 5.0), &crouched, 0..270) >= 0.9);
}

#[test]
fn from_below_a_floor_between_the_lens_and_an_airborne_body_is_cut() {
    let set =
        Set::new().level([0.0, 9.0, 0.0], [20.0, 20.0], with(matt([0.1, 0.1, 0.1, 1.0]), "doubleSided", json!(true)));
    let below = "noclip on; teleport 0 10 0; look 0 70";
    assert!(
        coverage(&set, &format!("{below}; {ON}"), 0..270) > 0.75
            && coverage(&set, &format!("{below}; {OFF}"), 0..270) == 0.0
    );
}

#[test]
fn stairs_underfoot_keep_every_pixel() {
    let tread = |set: Set, k: u8| {
        set.level([0.0, 0.18 * f64::from(k + 1), 0.49 + 0.28 * f64::from(k)], [4.0, 0.28], matt([0.3, 0.3, 0.3, 1.0]))
    };
    assert_eq!(changed_by_the_cut(&(0..9).fold(Set::new(), tread), "look 0 -28", "depth"), []);
}

#[test]
fn the_body_shows_through_a_wall_from_the_side_too_standing_or_walking() {
    for script in ["look 90 0; step 0; look 0 0", "move 1 0"] {
        let coverage = coverage(&Set::hiding(2.0, 5.0), &format!("{script}; {ON}"), 0..270);
        assert!(coverage >= 0.9, "{script}: {coverage}");
    }
}

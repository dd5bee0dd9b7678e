//! When the cutaway and the outline show, and what the cut takes.

use boomcam_camera::View;

use crate::harness::*;

const THROUGH_WALLS: &str = "set collision.maxDistance 0; distance 4";
const FACING_LENS: [f64; 3] = [0.0, 0.0, 1.0];
const UP: [f64; 3] = [0.0, 1.0, 0.0];

fn view(level: Boxes, setup: &str) -> View {
    level.end(&format!("{THROUGH_WALLS}; {setup}; wait 0.5")).view
}

fn cut(view: &View, point: [f64; 3], normal: [f64; 3]) -> f64 {
    view.cutaway.progress(view.lens, point, normal)
}

/// The cut on a wall halfway to the lens, where the ray through it passes the capsule's axis at `miss`.
fn cut_at_miss(setup: &str, miss: f64) -> f64 {
    cut(&view(floor(), setup), [2.0 * (miss / 4.0).asin().tan(), 1.6, 2.0], FACING_LENS)
}

#[test]
fn the_hole_is_the_capsules_radius_times_size_with_the_soft_edge_inside_it() {
    let radius = 0.3 * 1.6 * 1.3;
    for (share, progress) in [(0.0, 1.0), (0.5, 1.0), (0.75, 0.5), (1.0, 0.0), (2.0, 0.0)] {
        close(cut_at_miss("", share * radius), progress, 1e-9);
    }
    let custom = "set cutaway.bodyRadius 0.25; set cutaway.size 2; set cutaway.softness 0.2";
    close(cut_at_miss(custom, 0.9 * 0.8), 0.5, 1e-9);
}

#[test]
fn only_what_is_nearer_than_the_axis_by_the_depth_margin_is_cut() {
    let at = |setup: &str, z: f64| cut(&view(floor(), setup), [0.0, 1.6, z], FACING_LENS);
    assert_eq!([at("", 0.31), at("", 0.29), at("", -1.0), at("set cutaway.depthMargin 1", 0.9)], [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_wall_beside_the_body_or_a_ceiling_above_it_is_never_cut_however_near() {
    let view = view(floor(), "");
    assert!(cut(&view, [0.31, 1.2, 0.6], FACING_LENS) > 0.5 && cut(&view, [0.0, 1.9, 0.6], FACING_LENS) > 0.5);
    assert_eq!(
        [
            cut(&view, [0.31, 1.2, 0.6], [1.0, 0.0, 0.0]),
            cut(&view, [0.0, 1.9, 0.6], UP),
            cut(&view, [0.3, 1.6, 3.8], FACING_LENS)
        ],
        [0.0; 3]
    );
}

#[test]
fn the_radius_never_falls_below_its_share_of_the_screen() {
    let screen = 2.0 * 650.0 * 1.2_f64.to_radians().tan();
    close(view(floor(), "distance 650").cutaway.radius, 0.05 * screen, 1e-6);
    close(view(floor(), "distance 650; set cutaway.minRadius 0.2").cutaway.radius, 0.2 * screen, 1e-6);
}

#[test]
fn nothing_at_or_below_the_floor_line_is_cut() {
    let at = |setup: &str, y: f64| cut(&view(floor(), setup), [0.0, y, 0.4], FACING_LENS);
    assert_eq!([at("", 0.16), at("", 0.15), at("set cutaway.floorHeight 0.5", 0.4)], [1.0, 0.0, 0.0]);
}

#[test]
fn in_the_air_what_stands_between_a_lens_below_and_the_body_is_cut_just_as_from_above() {
    assert_eq!(cut(&view(floor(), "noclip on; teleport 0 10 0; look 0 89"), [0.0, 9.0, 0.05], UP), 1.0);
}

#[test]
fn stairs_underfoot_stay_whole_and_a_low_wall_does_not() {
    let stairs = (0..12)
        .map(f64::from)
        .fold(floor(), |build, k| build.block([-2.0, 0.0, 0.35 + 0.28 * k], [2.0, 0.18 * (k + 1.0), 6.0]));
    let view_down_stairs = view(stairs, "look 0 -25");
    for k in (0..8).map(f64::from) {
        assert_eq!(cut(&view_down_stairs, [0.0, 0.18 * (k + 1.0), 0.36 + 0.28 * k], UP), 0.0, "step {k}");
    }
    assert_eq!(cut(&view(floor().block([-2.0, 0.0, 0.6], [2.0, 1.0, 0.9]), ""), [0.0, 0.5, 0.9], FACING_LENS), 1.0);
}

#[test]
fn stairs_beside_the_body_do_not_protect_a_wall_behind_it() {
    let stairs = (0..4)
        .map(f64::from)
        .fold(floor(), |build, k| build.block([0.35 + 0.3 * k, 0.0, -1.0], [3.0, 0.2 * (k + 1.0), 1.0]));
    assert_eq!(cut(&view(stairs, "distance 25"), [0.0, 0.4, 2.0], FACING_LENS), 1.0);
}

#[test]
fn the_hole_fades_in_and_out_and_exists_only_in_third_person() {
    let strength = |script: &str| floor().end(script).view.cutaway.strength;
    for fps in [20, 240] {
        close(strength(&format!("fps {fps}; wait 1; distance 4; wait 0.15")), 0.5, 1e-9);
        close(strength(&format!("fps {fps}; distance 4; wait 1; distance 0; wait 0.15")), 0.5, 1e-9);
    }
    close(strength("set cutaway.fadeSeconds 2; distance 4; wait 0.5"), 0.25, 1e-9);
    assert_eq!([strength("wait 1"), strength("set cutaway.enabled off; distance 4; wait 1")], [0.0; 2]);
}

#[test]
fn any_one_of_three_probes_at_the_head_chest_and_knees_triggers_the_outline() {
    let outline = |from: f64, to: f64| view(floor().block([-2.0, from, 0.4], [2.0, to, 0.5]), "").outline_strength;
    assert_eq!([outline(1.5, 1.7), outline(1.15, 1.35), outline(0.55, 0.8), outline(0.0, 0.4)], [1.0, 1.0, 1.0, 0.0]);
}

#[test]
fn the_outline_fades_in_and_out_at_any_frame_rate() {
    let custom = "set occlusionOutline.fadeInSeconds 1; set occlusionOutline.fadeOutSeconds 2";
    for (setup, fade_in, fade_out) in [("fps 20", 0.15, 0.35), ("fps 240", 0.15, 0.35), (custom, 1.0, 2.0)] {
        let mut game = floor().wall_behind(2.0).start();
        close(game.end(&format!("{THROUGH_WALLS}; {setup}; wait 0.1")).view.outline_strength, 0.1 / fade_in, 1e-9);
        close(game.end("wait 2; look 180 0; wait 0.1").view.outline_strength, 1.0 - 0.1 / fade_out, 1e-9);
    }
}

#[test]
fn the_outline_works_out_to_its_greatest_distance_and_has_a_switch() {
    let outline = |setup: &str| view(floor().wall_behind(2.0), setup).outline_strength;
    assert_eq!(["distance 1000", "distance 1001", "set cutaway.enabled off"].map(outline), [1.0, 0.0, 1.0]);
    let off = ["occlusionOutline.enabled off", "occlusionOutline.maxDistance 3"];
    assert_eq!(off.map(|setting| outline(&format!("set {setting}"))), [0.0; 2]);
}

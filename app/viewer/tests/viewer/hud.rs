//! The HUD's pixels: what it adds to the same frame without it.

use image::RgbImage;

use crate::program::*;

/// Left, top, right and bottom of what the HUD changed, and the picture.
fn painted(script: &str) -> ([u32; 4], RgbImage) {
    let place = Workplace::new();
    let plain = "map builtin:flat; set client.render.exposure -6; set client.render.shadows.enabled off; look 0 -60";
    place.render(&format!("{plain}; size 400 300; {script}; shot with; key H tap; step 0; shot without"));
    let (with, changed) = (place.shot("with"), differences(&place.shot("with"), &place.shot("without"), 40));
    let (xs, ys) = (|| changed.iter().map(|pixel| pixel.0), || changed.iter().map(|pixel| pixel.1));
    (
        [xs().min(), ys().min(), xs().max().map(|x| x + 1), ys().max().map(|y| y + 1)].map(Option::unwrap_or_default),
        with,
    )
}

fn is_amber([red, green, blue]: [u8; 3]) -> bool {
    red > 240 && (160..190).contains(&green) && blue < 60
}

const ZOOM: &str = "distance 5; wheel -1; step 0.1";

#[test]
fn the_crosshair_is_centred_and_only_in_first_person() {
    assert_eq!(painted("step 0").0, [190, 140, 210, 160]);
    assert_eq!(painted("distance 1; step 0").0, [0; 4]);
}

#[test]
fn the_track_is_laid_out_by_its_settings_and_is_the_same_crisp_shape_at_2x() {
    // A 4 px rail, 28 px from the edge and half as high as the screen. The barrier's bar overhangs it by 10.
    let (extent, once) = painted(ZOOM);
    assert_eq!(extent, [358, 75, 382, 226]);
    let (doubled, twice) = painted(&format!("size 800 600; set client.hud.scale 2; {ZOOM}"));
    assert_eq!(doubled, extent.map(|edge| 2 * edge));
    assert_eq!((count(&once, is_amber), count(&twice, is_amber)), (24 * 4, 4 * 24 * 4));
    let custom =
        ["width 10", "margin 50", "heightFraction 0.8"].map(|set| format!("set client.hud.zoomTrack.{set};")).concat();
    assert_eq!(painted(&(custom + ZOOM)).0, [330, 30, 360, 271]);
}

#[test]
fn the_handle_stands_at_the_target_on_a_log_scale_with_the_track_filled_below_it() {
    for offset in [1.0_f64, 20.0] {
        let (_, image) = painted(&format!("set client.hud.zoomTrack.logOffset {offset}; {ZOOM}"));
        let handle: Vec<u32> = (0..300).filter(|&y| image[(363, y)].0 == [255; 3]).collect();
        let expected = 225.0 - 150.0 * ((6.0 + offset) / offset).ln() / ((650.0 + offset) / offset).ln();
        assert!((f64::from(handle[3]) - expected).abs() <= 0.5, "{handle:?} against {expected}");
        assert!((handle[0]..225).all(|y| image[(370, y)][0] > 100));
    }
}

#[test]
fn the_track_has_a_tick_at_every_detent() {
    let (_, image) = painted(&format!("size 400 900; {ZOOM}"));
    let marks = (1..900).filter(|&y| image[(366, y)][0] > 200 && image[(366, y - 1)][0] <= 200).count();
    assert_eq!(marks, 22);
}

#[test]
fn the_bar_fills_from_the_left_and_the_far_zone_is_blue() {
    let (_, image) = painted("distance 170; wheel -1; step 0; step 0.14");
    let amber: Vec<u32> = image.enumerate_pixels().filter(|(.., pixel)| is_amber(pixel.0)).map(|(x, ..)| x).collect();
    assert_eq!((amber.iter().min(), amber.iter().max()), (Some(&358), Some(&369)));
    let blueness = |tint: f64| {
        let color = mean(&painted(&format!("set client.hud.zoomTrack.farTint {tint}; {ZOOM}")).1, [369, 77, 2, 4]);
        color.z - color.x
    };
    assert!(blueness(0.0) < 15.0 && blueness(0.3) > 60.0);
}

#[test]
fn a_refused_step_flashes_its_own_end() {
    for (script, y) in [("wheel 1", 230), ("distance 650; wheel -1", 70)] {
        let pixel = painted(&format!("{script}; step 0.01")).1[(370, y)];
        assert!(pixel[0] > 240 && pixel[1] < 100, "{script}: {pixel:?}");
    }
}

#[test]
fn the_label_is_centred_and_scales_and_the_speedometer_shows_on_the_move() {
    let label = "set client.hud.zoomTrack.enabled off; distance 208; wheel -1; step 0.1; step 0.3";
    let ([left, _, right, _], [wide_left, _, wide_right, _]) =
        (painted(label).0, painted(&format!("set client.hud.scale 2; {label}")).0);
    assert!((left + right).abs_diff(400) <= 3 && (wide_right - wide_left).abs_diff(2 * (right - left)) <= 6);
    assert!(painted("distance 1; move 0 1; wait 0.5").0[1] > 255);
}

#[test]
fn the_pause_scrim_dims_the_hud_with_the_world() {
    let brightest = |script: &str| painted(script).1.pixels().map(|pixel| pixel[0]).max().unwrap();
    assert!(brightest(ZOOM) == 255 && (80..130).contains(&brightest(&format!("{ZOOM}; key Esc tap; step 0.1"))));
}

#[test]
fn the_ui_suite_takes_each_photograph_at_both_scales() {
    let place = Workplace::new();
    place.stdout(&[
        "render",
        "--suite",
        "ui",
        "--out",
        "out",
        "--map",
        "builtin:flat",
        "--set",
        "client.render.shadows.enabled=off",
    ]);
    for (tag, width) in [("", 960), ("_2x", 1920)] {
        let names = [
            "zoomTrack_held",
            "zoomTrack_midFade",
            "zoomTrack_farFlash",
            "barrier_charging",
            "barrier_charged",
            "barrier_crossed",
        ];
        let shots = names.map(|name| place.shot(&format!("{name}{tag}")));
        let [held, mid_fade, _, charging, charged, _] = shots.each_ref().map(|shot| count(shot, is_amber));
        assert!(
            shots.iter().all(|shot| shot.width() == width)
                && held > 0
                && mid_fade == 0
                && (1..charged).contains(&charging)
        );
    }
}

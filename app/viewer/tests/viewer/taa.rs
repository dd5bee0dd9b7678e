//! Temporal anti-aliasing.

use image::RgbImage;

use crate::program::*;
use crate::sets::*;

const TAA: &str = "set client.render.taa.enabled on";

/// The mean step in red between neighbours in a box.
fn grain(image: &RgbImage, [left, top, width, height]: [u32; 4]) -> f64 {
    let steps = (top..top + height)
        .flat_map(|y| (left..left + width).map(move |x| image[(x, y)][0].abs_diff(image[(x + 1, y)][0])));
    steps.map(f64::from).sum::<f64>() / f64::from(width * height)
}

fn dark_backdrop() -> Set {
    Set::new().wall([0.0, 5.0, -1.0], [40.0, 10.0], unlit([0.02, 0.02, 0.02, 1.0]))
}

#[test]
fn dither_reads_as_a_smooth_fade() {
    let (half_faded, head) = ("set client.render.smoothFade off; distance 0.475; wait 0.5", [220, 115, 40, 40]);
    let (dithered, resolved) =
        (dark_backdrop().last(half_faded), dark_backdrop().last(&format!("{TAA}; {half_faded}")));
    assert!(
        grain(&dithered, head) > 60.0 && grain(&resolved, head) < 0.12 * grain(&dithered, head),
        "{}",
        grain(&resolved, head)
    );
    assert!((90.0..190.0).contains(&mean(&resolved, head).x));
}

#[test]
fn a_slanting_edge_is_smoothed() {
    let set = dark_backdrop().square(
        serde_json::json!({"translation": [-2, 2, -0.9], "rotation": [0, 0, 0.1, 1]}),
        unlit([0.5, 0.5, 0.5, 1.0]),
    );
    let in_between = |script: &str| {
        count(&image::imageops::crop_imm(&set.last(script), 60, 60, 130, 100).to_image(), |[red, ..]| {
            (60..170).contains(&red)
        })
    };
    assert!(in_between("wait 0.5") == 0 && in_between(&format!("{TAA}; wait 0.5")) > 100);
}

#[test]
fn a_moving_body_leaves_no_ghost_and_keeps_its_detail() {
    let script = "set client.render.haze 0; key Shift down; move 1 0; wait 0.6";
    let (plain, resolved, [body]) = (
        dark_backdrop().last(script),
        dark_backdrop().last(&format!("{TAA}; {script}")),
        dark_backdrop().views(script, ["bodySilhouette"]),
    );
    // The floor begins at row 219, and its edge is rightly smoothed.
    let ghosts =
        differences(&plain, &resolved, 4).into_iter().filter(|&pixel| pixel.1 < 217 && !is_near(&body, pixel, 2, true));
    assert_eq!(ghosts.collect::<Vec<_>>(), []);
    let inner: Vec<_> = marked(&body).into_iter().filter(|&pixel| !is_near(&body, pixel, 2, false)).collect();
    let error = inner.iter().map(|&pixel| f64::from(plain[pixel][0].abs_diff(resolved[pixel][0]))).sum::<f64>()
        / inner.len() as f64;
    assert!(error < 8.0, "{error}");
}

#[test]
fn no_history_crosses_a_teleport() {
    let arrive = "teleport 5 0 0; step 0.016";
    let after_play = dark_backdrop().last(&format!("{TAA}; move 1 0; wait 0.5; shot earlier; move 0 0; {arrive}"));
    assert!(after_play == dark_backdrop().last(&format!("{TAA}; {arrive}")));
}

#[test]
fn the_holes_edge_stays_a_smooth_fade_that_keeps_up_with_a_moving_body() {
    let set = dark_backdrop().wall([0.0, 2.5, 2.0], [40.0, 5.0], unlit([0.5, 0.5, 0.5, 1.0]));
    // Level with the head, where no limb or tail crosses the edge.
    let profile = |script: &str| {
        let image = set.last(&format!("{TAA}; set client.camera.occlusionOutline.enabled off; {script}"));
        let columns = (195..215).chain(265..285);
        columns.map(|x| (128..142).map(|y| f64::from(image[(x, y)][0])).collect::<Vec<_>>()).collect::<Vec<_>>()
    };
    let (still, moving) = (profile("wait 1"), profile("move 1 0; wait 1"));
    let error =
        still.iter().flatten().zip(moving.iter().flatten()).map(|(a, b)| (a - b).abs()).sum::<f64>() / (40.0 * 14.0);
    assert!(error < 10.0, "{error}");
}

#[test]
fn the_very_start_of_the_fade_is_smooth_too() {
    let (faint, head) = ("distance 0.29; wait 0.5", [200, 95, 80, 80]);
    let (dithered, resolved) = (dark_backdrop().last(faint), dark_backdrop().last(&format!("{TAA}; {faint}")));
    assert!(
        grain(&resolved, head) < 0.5 * grain(&dithered, head),
        "{} against {}",
        grain(&resolved, head),
        grain(&dithered, head)
    );
    assert!(mean(&resolved, head).x > 55.0, "{}", mean(&resolved, head));
}

use image::{RgbImage, Rgba, RgbaImage};

use crate::program::*;
use crate::sets::*;

const BLUR: &str = "set client.render.motionBlur.enabled on; set client.render.motionBlur.shutterSeconds 0.02";
const STRAFE: &str = "key Shift down; move 1 0; wait 0.5";

/// Grey stripes on a wall, so that any colour in the picture is the body's.
fn striped(centre: [f64; 3], size: [f64; 2]) -> Set {
    let stripes =
        RgbaImage::from_fn(512, 2, |x, _| Rgba(if x / 2 % 2 == 0 { [200, 200, 200, 255] } else { [40, 40, 40, 255] }));

    Set::new().texture(&stripes).wall(centre, size, textured(unlit([1.0; 4])))
}

fn backdrop() -> Set {
    striped([0.0, 5.0, -1.0], [40.0, 10.0]).level([0.0, 0.01, 0.0], [40.0, 20.0], unlit([0.2, 0.2, 0.2, 1.0]))
}

/// The mean blur across, as a share of the longest, in a box of the motion view.
fn blur_length(set: &Set, script: &str, region: [u32; 4]) -> f64 {
    mean(&set.last(&format!("{BLUR}; set client.render.view motion; set client.render.haze 0; {script}")), region).x
        / 255.0
}

fn contrast(image: &RgbImage, [left, top, width, _]: [u32; 4]) -> u32 {
    (left..left + width).map(|x| u32::from(image[(x, top)][0].abs_diff(image[(x + 1, top)][0])).pow(2)).sum()
}

#[test]
fn in_a_strafe_the_body_stays_sharp_and_the_wall_beside_it_blurs_with_no_bleed() {
    for resolve in ["off", "on"] {
        let scene = format!("set client.render.haze 0; set client.render.taa.enabled {resolve}; {STRAFE}");
        let (sharp, blurred) = (backdrop().last(&scene), backdrop().last(&format!("{BLUR}; {scene}")));
        let [body] = backdrop().views(&scene, ["bodySilhouette"]);
        let inner: Vec<_> = marked(&body).into_iter().filter(|&pixel| !is_near(&body, pixel, 2, false)).collect();
        assert!(
            inner.len() > 1000 && inner.iter().all(|&pixel| sharp[pixel] == blurred[pixel]),
            "with the resolve {resolve}"
        );

        for beside in [[170, 135, 40, 1], [275, 135, 40, 1]] {
            assert!(contrast(&blurred, beside) < contrast(&sharp, beside) / 2);
        }
        let is_coloured = |pixel: &image::Rgb<u8>| pixel[0].abs_diff(pixel[2]) > 3;
        let bled =
            blurred.enumerate_pixels().filter(|&(x, y, pixel)| is_coloured(pixel) && !is_near(&body, (x, y), 2, true));
        assert_eq!(bled.count(), 0, "with the resolve {resolve}");

        let smeared = backdrop().last(&format!("{BLUR}; set client.render.motionBlur.sharpBody off; {scene}"));
        assert!(
            inner.iter().filter(|&&pixel| sharp[pixel] != smeared[pixel]).count() > inner.len() / 2,
            "without the mask it smears"
        );
    }
}

#[test]
fn the_first_person_body_stays_sharp_too() {
    let scene = format!("set client.camera.firstPersonBody on; distance 0; look 0 -85; {STRAFE}");
    let (sharp, blurred, [mask]) =
        (backdrop().last(&scene), backdrop().last(&format!("{BLUR}; {scene}")), backdrop().views(&scene, ["bodyMask"]));
    assert!(
        marked(&mask).len() > 1000
            && marked(&mask).into_iter().all(|pixel| sharp[pixel] == blurred[pixel])
            && sharp != blurred
    );
}

#[test]
fn in_an_orbit_a_near_surface_blurs_no_more_than_under_the_same_turn_in_first_person() {
    let (turn, side) = (
        "set client.camera.zoomFov.enabled off; set client.camera.cutaway.enabled off; turn 20 0; wait 0.05",
        [100, 100, 40, 40],
    );
    let orbit = |setup: &str| {
        blur_length(&striped([0.0, 2.0, 8.0], [40.0, 4.0]), &format!("distance 10; {setup}; {turn}"), side)
    };
    let first_person = blur_length(&striped([0.0, 2.0, -2.0], [40.0, 4.0]), &format!("distance 0; {turn}"), side);
    assert!(first_person > 0.05 && orbit("") <= first_person + 1.0 / 255.0, "{} against {first_person}", orbit(""));
    assert!(orbit("set client.render.motionBlur.ignoreBoom off") > 2.0 * first_person);
}

#[test]
fn far_out_the_ground_round_the_pivot_is_not_smeared_by_an_orbit() {
    assert!(blur_length(&Set::new(), "distance 650; look 0 -40; turn 90 0; wait 0.1", [200, 120, 30, 30]) < 0.05);
}

#[test]
fn the_blur_is_the_same_at_any_frame_rate() {
    let [slow, fast] =
        [30, 240].map(|fps| blur_length(&backdrop(), &format!("fps {fps}; {STRAFE}"), [60, 100, 40, 40]));
    assert!(slow > 0.3 && (slow - fast).abs() < 0.02, "{slow} and {fast}");
}

#[test]
fn a_still_view_a_zoom_and_a_teleport_are_not_blurred_at_all() {
    for script in ["wait 0.5", "wheel -4; wait 0.05", "move 1 0; wait 0.5; move 0 0; teleport 3 0 0; step 0.016"] {
        assert!(backdrop().last(&format!("{BLUR}; {script}")) == backdrop().last(script), "{script}");
    }
}

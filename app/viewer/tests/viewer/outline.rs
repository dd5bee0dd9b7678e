use image::RgbImage;

use crate::program::*;
use crate::sets::*;

/// The pixels that the ring changes, the picture with it and without, and the body's silhouette. It has no dark edge
/// unless `setup` gives it one.
fn ring(set: &Set, setup: &str) -> (Vec<(u32, u32)>, [RgbImage; 3]) {
    let off = "set client.camera.occlusionOutline.enabled off; step 0; shot without; set client.render.view bodySilhouette; step 0; shot body";
    let place = set.play(&format!("set client.editor.outline.edge off; {setup}; wait 0.5; shot with; {off}"));
    let images = ["with", "without", "body"].map(|name| place.shot(name));
    (differences(&images[0], &images[1], 0), images)
}

#[test]
fn behind_a_waist_high_wall_the_ring_is_on_the_legs_and_nowhere_else() {
    for setup in ["set client.camera.cutaway.enabled off", "set client.camera.cutaway.enabled on"] {
        let (ring, [.., body]) = ring(&Set::hiding(1.0, 1.0), setup);
        // The wall's top is 0.6 m under the eye and 3 m off.
        let top = 135.0 + 135.0 * 0.2 / 26.2_f64.to_radians().tan();
        assert!(ring.len() > 200 && ring.iter().all(|&(_, y)| f64::from(y) > top - 3.0), "{setup}");
        // Along the wall's top, a false line would cross the body.
        assert!(ring.iter().all(|&pixel| body[pixel][0] == 0 && is_near(&body, pixel, 2, true)), "{setup}");
    }
}

#[test]
fn behind_a_full_wall_the_ring_goes_all_the_way_round() {
    let (ring, [.., body]) = ring(&Set::hiding(2.0, 5.0), "set client.camera.cutaway.enabled off");
    let edge = body.enumerate_pixels().filter(|&(x, y, pixel)| pixel[0] == 0 && is_near(&body, (x, y), 1, true));
    assert!(edge.clone().count() > 300 && edge.into_iter().all(|(x, y, _)| ring.contains(&(x, y))));
}

#[test]
fn an_unhidden_body_has_no_ring_even_while_the_ring_is_fading_out() {
    assert_eq!(ring(&Set::new(), "").0, []);
    let fading = "set client.camera.occlusionOutline.fadeOutSeconds 10; wait 0.5; look 180 -30";
    assert_eq!(ring(&Set::hiding(2.0, 5.0), fading).0, []);
}

#[test]
fn the_ring_is_a_faint_white_and_takes_its_colour_and_its_width_in_interface_pixels() {
    let hidden = |setup: &str| ring(&Set::hiding(2.0, 5.0), &format!("set client.camera.cutaway.enabled off; {setup}"));
    let beside_the_head = |body: &RgbImage| (0..480).find(|&x| body[(x, 135)][0] > 0).unwrap();
    let (_, [with, without, body]) = hidden("");
    let pixel = (beside_the_head(&body) - 1, 135);
    assert!((0..3).all(|channel| {
        (f64::from(with[pixel][channel]) - (64.0 + f64::from(without[pixel][channel]) * 191.0 / 255.0)).abs() < 1.5
    }));
    assert_eq!(hidden("set client.camera.occlusionOutline.color 255,0,0,255").1[0][pixel].0, [255, 0, 0]);
    for (setup, width) in [("", 2), ("set client.camera.occlusionOutline.width 5", 5), ("set client.hud.scale 2", 4)] {
        let (ring, [.., body]) = hidden(setup);
        assert_eq!(
            marked(&body).iter().map(|pixel| pixel.0).min().unwrap() - ring.iter().map(|pixel| pixel.0).min().unwrap(),
            width
        );
    }
}

#[test]
fn the_ring_shows_at_1000_metres() {
    let roofed = Set::new().level([0.0, 30.0, 0.0], [90.0, 90.0], matt([0.02, 0.05, 0.1, 1.0]));
    assert!(ring(&roofed, "distance 1000; look 0 -50").0.len() > 20);
}

#[test]
fn the_thing_to_use_is_ringed_while_in_reach_as_wide_as_the_bodys_ring_when_that_is_up() {
    let ringed = |script: &str| {
        let place = Workplace::new();
        let start = "set client.hud.enabled off; set client.render.shadows.enabled off; set client.camera.collision.maxDistance 0; look 180 0";
        place.render(&format!("{start}; {script}; wait 0.5; shot a"));
        count(&place.shot("a"), |[red, green, blue]| red > 240 && (195..210).contains(&green) && blue < 80)
    };
    let in_reach = "teleport 4 0 18";
    assert!(ringed(in_reach) > 100);
    assert_eq!(
        [ringed("teleport 4 0 17"), ringed(&format!("{in_reach}; set client.editor.outline.enabled off"))],
        [0, 0]
    );
    // From 60 m back the hall hides the body, and the button is in sight of the eye all the same.
    let far = format!("{in_reach}; distance 60; look 180 -2; set client.camera.zoomFov.keys 0:1, 0.01:0.05");
    let [thin, wide] = [1, 6].map(|width| ringed(&format!("{far}; set client.camera.occlusionOutline.width {width}")));
    assert!(thin > 0 && wide > 4 * thin, "{thin} and {wide}");
}

#[test]
fn scenery_that_does_not_stop_the_camera_brings_the_ring_too() {
    let hedge = serde_json::json!({"name": "hedge-camignore", "translation": [0, 2, 2], "scale": [9, 4, 1]});
    assert!(
        ring(&Set::new().square(hedge, matt([0.0, 0.1, 0.0, 1.0])), "reset client.camera.collision.maxDistance")
            .0
            .len()
            > 300
    );
}

#[test]
fn by_default_the_ring_has_a_dark_edge_outside_it_which_the_reference_preset_takes_away() {
    let darkened = |setup: &str| {
        let setup = format!("reset client.editor.outline.edge; set client.camera.cutaway.enabled off; {setup}");
        let (ring, [with, without, body]) = ring(&Set::hiding(2.0, 5.0), &setup);
        let dark: Vec<_> =
            ring.into_iter().filter(|&pixel| with[pixel][1] < without[pixel][1].saturating_sub(10)).collect();
        assert!(dark.iter().all(|&pixel| !is_near(&body, pixel, 1, true) && is_near(&body, pixel, 3, true)));
        dark.len()
    };
    assert!(darkened("") > 300);
    assert_eq!(darkened("preset reference"), 0);
}

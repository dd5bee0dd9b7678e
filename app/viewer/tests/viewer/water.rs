//! Water, in the yard's pool.

use image::RgbImage;

use crate::program::*;

/// The same view with water's effects on and off, and then on again half a second later.
fn views(view: &str) -> [RgbImage; 3] {
    let place = Workplace::new();
    place.render(&format!(
        "set client.hud.enabled off; set client.render.indirect.enabled off; set client.camera.free.throughGround on; \
         view {view}; wait 0.1; shot on; set client.render.water.enabled off; step 0; shot off; \
         set client.render.water.enabled on; wait 0.5; shot later"
    ));
    ["on", "off", "later"].map(|name| place.shot(name))
}

#[test]
fn water_mirrors_what_stands_beyond_it() {
    let [on, off, _] = views("2.2 0.35 -1.5 0 -4");
    // The hall's walls are warm, where the sky that plain water mirrors is blue.
    let warm = |image: &RgbImage| {
        (0..320).flat_map(|x| (98..112).map(move |y| (x, y))).filter(|&at| image[at][0] > image[at][2]).count()
    };
    assert!(warm(&on) > warm(&off) + 300, "{} and {}", warm(&on), warm(&off));
}

#[test]
fn ripples_bend_the_pools_bed() {
    let [on, _, later] = views("2.2 1.5 -3 0 -80");
    // Straight down there is next to no reflection, so what moves is the bed.
    assert!(differences(&on, &later, 8).len() > 3000, "{}", differences(&on, &later, 8).len());
}

#[test]
fn the_view_is_tinted_under_water_and_not_above_it() {
    let redness = |image: &RgbImage, region| mean(image, region).x / mean(image, region).z;
    let [on, off, _] = views("2 -0.4 -2 20 0");
    assert!(redness(&on, [0, 110, 320, 70]) < 0.75 * redness(&off, [0, 110, 320, 70]));
    let [on, off, _] = views("2 0.4 -2 20 40");
    assert!(on == off);
}

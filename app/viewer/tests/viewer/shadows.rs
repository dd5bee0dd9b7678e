//! The sun's shadow map is kept from frame to frame and covers only the depths near the view. Neither may show.

use crate::program::*;
use crate::sets::*;

/// How many pixels of the last frame differ between drawing every frame of `seconds` and drawing only that one.
fn kept_against_fresh(start: &str, seconds: f64) -> usize {
    let [kept, fresh] = [format!("clip drawn {seconds}"), format!("wait {seconds}")].map(|run| {
        let place = Workplace::new();
        place.render(&format!("fps 20; key H tap; {start}; {run}; shot last"));
        place.shot("last")
    });
    differences(&kept, &fresh, 12).len()
}

#[test]
fn a_shadow_map_that_was_kept_and_patched_is_the_one_drawn_afresh() {
    let wrong = kept_against_fresh("distance 4; look 100 -25; move 0.3 1", 0.5);
    assert!(wrong < 10, "{wrong}");
}

#[test]
fn a_long_shadow_keeps_up_in_every_cascade_though_its_caster_is_out_of_view() {
    let low_sun_behind = "set client.render.sun.azimuth 180; set client.render.sun.elevation 6";
    let start = format!("map builtin:flat; {low_sun_behind}; distance 0; look 0 -5; move 0.2 0");
    let wrong = kept_against_fresh(&start, 0.5);
    assert!(wrong < 10, "{wrong}");
}

#[test]
fn a_roof_far_overhead_shades_the_ground_and_a_vast_floor_does_not_shade_itself() {
    let grey = matt([0.5, 0.5, 0.5, 1.0]);
    let vast = || Set::new().level([0.0, -1.0, 0.0], [20_000.0, 20_000.0], grey.clone());
    let roofed = vast().level([0.0, 900.0, 0.0], [100.0, 100.0], grey.clone());
    let script =
        "set client.render.autoExposure.enabled off; set client.render.indirect.enabled off; distance 0; look 0 -30";
    let photograph = |set: Set, elevation: u32, shadows: &str| {
        let sun = format!("set client.render.sun.elevation {elevation}; set client.render.shadows.enabled {shadows}");
        set.last(&format!("{script}; {sun}; set client.render.sun.azimuth 0; step 0"))
    };
    let ground = [0, 40, 320, 60];
    assert!(
        brightness(&photograph(roofed, 90, "on"), ground) < 0.7 * brightness(&photograph(vast(), 90, "on"), ground)
    );
    assert_eq!(differences(&photograph(vast(), 20, "on"), &photograph(vast(), 20, "off"), 4), []);
}

//! The body's fade and shadow, the ambient occlusion, and every effect together.

use crate::program::*;
use crate::sets::*;

#[test]
fn coverage_rises_steadily_from_a_quarter_metre_to_0_7() {
    let distances = [0.25, 0.34, 0.43, 0.52, 0.61, 0.7];
    let shots = |metres: f64| {
        ["bodyMask", "bodySilhouette"]
            .map(|view| format!("distance {metres}; set client.render.view {view}; step 0; shot {view}{metres};"))
    };
    let place = Set::new().play(&distances.map(shots).concat().concat());
    for (step, metres) in (0..).zip(distances) {
        let [mask, silhouette] =
            ["bodyMask", "bodySilhouette"].map(|view| marked(&place.shot(&format!("{view}{metres}"))).len() as f64);
        assert!((mask / silhouette - f64::from(step) / 5.0).abs() < 0.01, "at {metres} m: {mask} of {silhouette}");
    }
}

#[test]
fn in_first_person_the_body_is_drawn_headless_if_asked_and_always_casts_its_whole_shadow() {
    // The sun is 45° up behind, so the shadow lies straight ahead, and is as long as the body is tall.
    let scene = "distance 0; set client.render.sun.azimuth 180; set client.render.sun.elevation 45";
    let mask = |setup: &str| marked(&Set::new().views(&format!("{scene}; {setup}; wait 0.1"), ["bodyMask"])[0]).len();
    let shown = "set client.camera.firstPersonBody on";
    assert!(mask(&format!("{shown}; look 0 -80")) > 2000);
    assert_eq!([mask("look 0 -80"), mask(shown), mask(&format!("{shown}; look 0 89"))], [0; 3]);
    for setup in ["", shown] {
        // The head's shadow falls 1.4 m ahead.
        let image = Set::new().last(&format!("{scene}; {setup}; look 0 -49; wait 0.1"));
        assert!(brightness(&image, [235, 130, 10, 10]) < 0.8 * brightness(&image, [100, 130, 10, 10]), "{setup}");
    }
}

#[test]
fn ambient_occlusion_darkens_a_corner_and_leaves_open_floor_and_the_body_alone() {
    let corner = Set::new().wall([0.0, 2.0, -0.6], [12.0, 4.0], matt([0.5, 0.5, 0.5, 1.0]));
    let scene = "set client.render.shadows.enabled off; look 0 -25; wait 0.5";
    let (on, off) =
        (corner.last(scene), corner.last(&format!("set client.render.ambientOcclusion.enabled off; {scene}")));
    let darkening = |region| brightness(&off, region) - brightness(&on, region);
    assert!(
        darkening([120, 188, 60, 6]) > 8.0 && darkening([120, 255, 60, 10]) < 1.0 && darkening([120, 60, 60, 10]) < 1.0
    );
    let [mask] = corner.views(scene, ["bodyMask"]);
    assert!(marked(&mask).into_iter().filter(|&pixel| on[pixel] != off[pixel]).count() < 10);
}

#[test]
fn any_mix_of_effects_renders_at_any_size_with_no_validation_error() {
    let switches = [
        "render.taa",
        "render.motionBlur",
        "render.ambientOcclusion",
        "render.shadows",
        "camera.cutaway",
        "camera.occlusionOutline",
    ];
    let mut script =
        "set client.render.shadows.resolution 256; set client.hud.enabled on; wheel -1; turn 30 0; wait 0.2;"
            .to_owned();
    for size in ["1 1", "2 1", "3 7", "33 17", "1 300"] {
        for mix in 0..1 << switches.len() {
            script.extend(
                switches.iter().enumerate().map(|(bit, key)| format!("set client.{key}.enabled {};", mix >> bit & 1)),
            );
            script += &format!("size {size}; step 0.001; step 0.001; shot {}-{mix};", size.replace(' ', "x"));
        }
    }
    // `render` fails on any error of the device.
    assert_eq!(Set::hiding(2.0, 5.0).play(&script).shot("1x1-63").dimensions(), (1, 1));
}

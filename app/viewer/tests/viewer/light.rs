//! Indirect light, exposure, bloom and the shadow under the body.

use glam::DVec3;
use image::RgbImage;
use serde_json::{Value, json};

use crate::pixels::photograph;
use crate::program::*;
use crate::sets::*;

pub const CENTRE: [u32; 4] = [150, 80, 20, 20];
const WHOLE: [u32; 4] = [0, 0, 320, 180];
pub const NO_BODY: &str = "action hide-body";
/// Pictures then show the light as it is, two stops up.
pub const MEASURED: &str = "action hide-body; set client.render.autoExposure.enabled off; set client.render.bloom.enabled off; \
    set client.render.indirect.fill 0; set client.render.exposure 2";

pub fn grey() -> Value {
    matt([0.6, 0.6, 0.6, 1.0])
}

fn glowing(color: [f64; 3], strength: f64) -> Value {
    let material = with(matt([0.0, 0.0, 0.0, 1.0]), "emissiveFactor", json!(color));
    with(material, "extensions", json!({"KHR_materials_emissive_strength": {"emissiveStrength": strength}}))
}

/// The mean colour of a box, as light.
pub fn light(image: &RgbImage, region: [u32; 4]) -> DVec3 {
    mean(image, region).map(|level| boomcam_scene::linear_from_srgb(level as f32 / 255.0).into())
}

/// It is 3 m wide and high, and runs from its mouth at the spawn to a dead end 24 m north.
fn tunnel() -> Set {
    Set::new()
        .block([-1.8, 0.0, -24.0], [-1.5, 3.0, 0.0], &grey())
        .block([1.5, 0.0, -24.0], [1.8, 3.0, 0.0], &grey())
        .block([-1.8, 0.0, -24.3], [1.8, 3.0, -24.0], &grey())
        .block([-1.8, 3.0, -24.3], [1.8, 3.3, 0.0], &grey())
}

fn sealed_room() -> Set {
    Set::new().room([-2.3, -3.6], [2.8, 2.2], 2.7, &grey())
}

#[test]
fn a_tunnel_darkens_with_depth_unless_indirect_light_is_off() {
    let depths = [1, 3, 6, 12];
    let floors = |setup: &str| {
        let shots: String = depths.map(|z| format!("teleport 0 0 -{z}; look 0 -89; step 0; shot {z};")).concat();
        // The sun is behind the dead end, so none of it gets in.
        let place = photograph(&tunnel(), &format!("{MEASURED}; set client.render.sun.azimuth 0; {setup}; {shots}"));
        depths.map(|z| light(&place.shot(&z.to_string()), CENTRE).y)
    };
    let traced = floors("");
    assert!(traced.is_sorted_by(|outer, inner| *inner < 0.6 * outer) && traced[3] > 0.0, "{traced:?}");
    let open = floors("set client.render.indirect.enabled off");
    assert!((open[3] / open[0] - 1.0).abs() < 0.02 && open[0] > traced[0], "{open:?}");
}

#[test]
fn a_sunlit_red_wall_tints_the_floor_and_the_tint_follows_the_sun() {
    let set = Set::new().block([-6.0, 0.0, -1.2], [6.0, 4.0, -1.0], &matt([0.8, 0.02, 0.02, 1.0]));
    let place = photograph(
        &set,
        "action hide-body; set client.render.view indirect; set client.render.sun.elevation 30; look 0 -89; \
         set client.render.sun.azimuth 180; step 0; shot lit; teleport 0 0 14; step 0; shot away; \
         teleport 0 0 0; set client.render.sun.azimuth 0; step 0; shot shaded",
    );
    let [lit, away, shaded] =
        ["lit", "away", "shaded"].map(|name| light(&place.shot(name), CENTRE)).map(|light| light.x / light.y);
    assert!(lit > 2.0 * away && away < 1.1 && shaded < 0.6 * lit, "{lit}, {away}, {shaded}");
}

#[test]
fn a_sealed_room_is_the_same_under_any_sun_and_can_still_be_read() {
    for (set, turn) in [(sealed_room(), 0), (sealed_room().turned(33.0), 33)] {
        let views = [(40, -20), (-140, -20), (130, 25), (-40, 25)];
        let shots = |sun: u32| {
            let shot = |(yaw, pitch): (i32, i32)| format!("look {} {pitch}; step 0; shot {sun}_{yaw};", yaw + turn);
            format!("set client.render.sun.elevation {sun}; {}", views.map(shot).concat())
        };
        let place = photograph(&set, &format!("{NO_BODY}; {}{}", shots(75), shots(8)));
        for (yaw, pitch) in views {
            let [high, low] = [75, 8].map(|sun| place.shot(&format!("{sun}_{yaw}")));
            assert_eq!(differences(&high, &low, 2).len(), 0, "turned by {turn}, at {yaw}");
            assert!(brightness(&high, WHOLE) > 60.0 && count(&high, |pixel| pixel[1] < 25) == 0);
            let eye_level = (80 + 3 * pitch) as u32;
            let [left, right] = [60, 240].map(|wall| brightness(&high, [wall, eye_level, 20, 20]));
            assert!((left - right).abs() > 3.0, "the corner at {yaw} is flat: {left} and {right}");
        }
    }
}

#[test]
fn the_far_wall_of_a_sealed_hall_has_no_haze() {
    let set = Set::new().room([-20.0, -150.0], [20.0, 5.0], 20.0, &grey());
    let wall = light(&photograph(&set, &format!("{NO_BODY}; look 0 3; step 0; shot a")).shot("a"), [157, 87, 6, 6]);
    assert!((wall.z / wall.x - 1.0).abs() < 0.05, "{wall}");
}

#[test]
fn a_camera_that_passes_out_through_a_roof_does_not_white_out() {
    let set = Set::new().room([-30.0, -30.0], [30.0, 30.0], 3.0, &matt([0.3, 0.3, 0.3, 1.0]));
    let start = "action hide-body; fps 10; look 0 -60; noclip on; step 0; shot inside";
    let place = photograph(&set, &format!("{start}; key Space down; clip up 2"));
    let frames: Vec<f64> =
        (0..20).map(|frame| brightness(&place.shot(&format!("clips/up/{frame:04}")), WHOLE)).collect();
    assert!(frames[19] > frames[0] + 15.0, "the camera never left the room: {frames:?}");
    assert!(frames.iter().all(|&frame| frame < 1.2 * frames[19]), "{frames:?}");
}

#[test]
fn a_black_room_is_exposed_as_a_nearly_black_one_is() {
    let [black, nearly] = [0.0, 0.01].map(|albedo| {
        let set = Set::new().room([-2.0, -2.0], [2.0, 6.0], 3.0, &matt([albedo, albedo, albedo, 1.0]));
        brightness(&set.last("look 0 10; wait 0.1"), [236, 128, 8, 8])
    });
    assert!((black - nearly).abs() < 2.0, "{black} and {nearly}");
}

#[test]
fn the_cutaway_changes_neither_the_light_nor_the_exposure() {
    let set = tunnel().block([-1.0, 0.0, -4.2], [1.0, 2.2, -4.0], &grey());
    let [cut, whole] = ["on", "off"].map(|switch| {
        set.last(&format!(
            "set client.camera.cutaway.enabled {switch}; set client.editor.outline.enabled off; teleport 0 0 -6; wait 1"
        ))
    });
    let changed = differences(&cut, &whole, 1);
    assert!(changed.len() > 2000, "there is no hole");
    assert!(changed.iter().all(|&(x, y)| x.abs_diff(240) < 75 && y > 60), "the light changed outside the hole");
}

#[test]
fn glowing_surfaces_large_and_small_light_a_room_in_their_colour() {
    let small = sealed_room().block([-0.1, 2.0, -2.1], [0.1, 2.2, -1.9], &glowing([0.0, 1.0, 0.0], 20.0));
    // It is too large to be gathered into patches, and lights the room through no opening.
    let large = Set::new().room([-30.0, -30.0], [30.0, 30.0], 4.0, &glowing([0.0, 1.0, 0.0], 0.1));
    for set in [small, large] {
        let floor = light(&photograph(&set, &format!("{MEASURED}; look 0 -45; step 0; shot a")).shot("a"), CENTRE);
        assert!((0.1..0.6).contains(&floor.y) && floor.x < 0.01, "{floor}");
    }
}

#[test]
fn the_body_and_glass_are_lit_by_where_they_are() {
    let glass = with(matt([1.0, 1.0, 1.0, 0.9]), "alphaMode", json!("BLEND"));
    let set = [-14.0, 9.0].into_iter().fold(tunnel(), |set, z| set.wall([0.9, 1.6, z], [0.8, 0.8], glass.clone()));
    let scene = "set client.render.autoExposure.enabled off; set client.render.indirect.fill 0; set client.render.sun.azimuth 0";
    let [inside, outside] = [-14, 9].map(|z| set.last(&format!("{scene}; teleport 0 0 {z}; wait 0.1")));
    for region in [[236, 155, 8, 8], [285, 130, 10, 10]] {
        assert!(brightness(&inside, region) < 0.25 * brightness(&outside, region), "{region:?}");
    }
}

#[test]
fn a_mirror_shows_the_sky_only_outdoors() {
    let mirror = json!({"pbrMetallicRoughness": {"metallicFactor": 1, "roughnessFactor": 0.05}});
    let blueness = |set: Set| {
        let set = set.level([0.0, 0.01, -1.5], [2.0, 2.0], mirror.clone());
        let color = light(&photograph(&set, &format!("{NO_BODY}; look 0 -45; step 0; shot a")).shot("a"), CENTRE);
        color.z / color.x
    };
    assert!(blueness(Set::new()) > 2.0);
    assert!((blueness(sealed_room()) - 1.0).abs() < 0.1);
}

#[test]
fn exposure_adapts_gradually_snaps_at_a_cut_and_spares_unlit_surfaces() {
    let set = tunnel().wall([0.9, 1.6, -12.0], [0.8, 0.8], unlit([0.2, 0.2, 0.2, 1.0]));
    let place = photograph(
        &set,
        &format!(
            "{NO_BODY}; set client.render.sun.azimuth 0; fps 10; teleport 0 0 -9; step 0; shot cut; \
             set client.render.autoExposure.enabled off; step 0; shot fixed; set client.render.autoExposure.enabled on; \
             teleport 0 0 -1.5; look 180 0; step 0; turn 900 0; clip turn 0.2; turn 0 0; clip rest 3"
        ),
    );
    let [cut, fixed] = ["cut", "fixed"].map(|name| place.shot(name));
    assert!(brightness(&cut, WHOLE) > brightness(&fixed, WHOLE) + 20.0);
    assert!([&cut, &fixed].iter().all(|image| (brightness(image, [200, 85, 10, 10]) - 124.0).abs() < 1.5));
    let rest: Vec<f64> =
        (0..30).map(|frame| brightness(&place.shot(&format!("clips/rest/{frame:04}")), [10, 80, 20, 20])).collect();
    assert!(rest.is_sorted() && rest[29] > rest[0] + 25.0 && rest[29] - rest[25] < 2.0, "{rest:?}");
    assert!(rest.array_windows().all(|[before, after]| after - before < 0.25 * (rest[29] - rest[0])), "{rest:?}");
}

#[test]
fn daylight_is_not_corrected_and_what_is_no_brighter_than_white_does_not_bloom() {
    let set = Set::new().wall([0.0, 1.6, -4.0], [1.0, 1.0], unlit([1.0; 4]));
    let off = "set client.render.autoExposure.enabled off; set client.render.bloom.enabled off";
    let place = photograph(&set, &format!("look 0 -10; step 0; shot on; {off}; step 0; shot off"));
    assert_eq!(differences(&place.shot("on"), &place.shot("off"), 1), []);
}

#[test]
fn bloom_spreads_round_a_bright_thing_and_leaves_the_body_and_its_outline_alone() {
    let set = Set::hiding(-3.0, 6.0).wall([0.0, 1.2, -2.9], [1.2, 1.2], glowing([1.0; 3], 8.0));
    let [on, off] =
        ["on", "off"].map(|switch| set.last(&format!("set client.render.bloom.enabled {switch}; wait 0.1")));
    let gain = |region| brightness(&on, region) - brightness(&off, region);
    assert!(gain([263, 140, 6, 10]) > 15.0 && gain([10, 100, 20, 20]) < 1.0);
    let [mask] = set.views("wait 0.1", ["bodyMask"]);
    assert!(marked(&mask).into_iter().all(|pixel| on[pixel] == off[pixel]));
}

#[test]
fn the_body_has_a_shadow_on_an_unlit_floor_that_fades_as_it_rises() {
    let set = Set::new().level([0.0, 0.001, 0.0], [40.0, 40.0], unlit([0.5, 0.5, 0.5, 1.0]));
    let shade = |script: &str| {
        let [on, off] = ["on", "off"].map(|switch| {
            set.last(&format!("preset low; set client.render.scale 1; set client.render.contactShadow.enabled {switch}; look 0 -40; {script}"))
        });
        differences(&on, &off, 20).len()
    };
    let [standing, low, high] = ["wait 0.1", "teleport 0 1.2 0; step 0", "teleport 0 3 0; step 0"].map(shade);
    assert!(standing > 400 && low < standing / 2 && low > 0 && high == 0, "{standing}, {low}, {high}");
}

#[test]
fn a_script_gives_the_same_light_however_the_player_got_there() {
    let [straight, roundabout] = ["", "teleport 30 0 40; step 0; shot far; teleport 0 0 -20; step 0; shot deep;"]
        .map(|before| photograph(&tunnel(), &format!("{before} teleport 0 0 -4; step 0; shot a")).shot("a"));
    assert!(straight == roundabout);
}

#[test]
fn a_fading_body_is_smooth_without_anti_aliasing() {
    let set = Set::new().wall([0.0, 2.0, -3.0], [12.0, 8.0], unlit([0.0, 0.1, 0.4, 1.0]));
    let [smooth, dithered] =
        ["on", "off"].map(|switch| set.last(&format!("set client.render.smoothFade {switch}; distance 0.5; wait 0.1")));
    let region = [225, 140, 30, 30];
    let roughness = |image: &RgbImage| {
        let steps = (0..900).map(|index| (225 + index % 30, 140 + index / 30));
        steps.map(|(x, y)| f64::from(image[(x, y)][0].abs_diff(image[(x + 1, y)][0]))).sum::<f64>() / 900.0
    };
    assert!(
        roughness(&smooth) < 2.0 && roughness(&dithered) > 40.0,
        "{} and {}",
        roughness(&smooth),
        roughness(&dithered)
    );
    let color = light(&smooth, region);
    assert!(color.x > 0.1 && color.z > 0.1, "both the body and the wall must show: {color}");
}

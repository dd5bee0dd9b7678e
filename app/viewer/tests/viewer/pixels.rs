//! The renderer's basics, photographed through `render`.

use image::{Rgba, RgbaImage};
use serde_json::json;

use crate::program::*;
use crate::sets::*;

const CENTRE: [u32; 4] = [150, 80, 20, 20];
const AHEAD: [f64; 3] = [0.0, 1.6, -4.0];
const RED: [f64; 4] = [0.5, 0.0, 0.0, 1.0];

pub fn photograph(set: &Set, script: &str) -> Workplace {
    let place = Workplace::new();
    place.write("set.gltf", set.gltf()).render(&format!("map set.gltf; set client.hud.enabled off; {script}"));
    place
}

fn picture(set: &Set) -> image::RgbImage {
    photograph(set, "set client.render.haze 0; step 0; shot a").shot("a")
}

#[test]
fn an_unlit_texture_shows_its_own_colours_the_right_way_up() {
    let quarters = [[180, 0, 0], [0, 150, 0], [0, 0, 120], [90, 90, 90]];
    let texture = RgbaImage::from_fn(32, 32, |x, y| {
        let [r, g, b] = quarters[(x / 16 + y / 16 * 2) as usize];
        Rgba([r, g, b, 255])
    });
    let image = picture(&Set::new().texture(&texture).wall(AHEAD, [3.0, 3.0], textured(unlit([1.0; 4]))));
    for ([left, top], color) in [[125, 55], [185, 55], [125, 115], [185, 115]].into_iter().zip(quarters) {
        assert!(mean(&image, [left, top, 10, 10]).abs_diff_eq(color.map(f64::from).into(), 1.5), "{color:?}");
    }
}

#[test]
fn a_masked_surface_has_holes_and_a_blended_one_mixes() {
    let backdrop = || Set::new().wall([0.0, 1.6, -5.0], [9.0, 9.0], unlit([0.0, 0.0, 0.5, 1.0]));
    let half_clear = RgbaImage::from_fn(32, 32, |x, _| Rgba([255, 255, 255, if x < 16 { 0 } else { 255 }]));
    let masked = picture(&backdrop().texture(&half_clear).wall(
        AHEAD,
        [3.0, 3.0],
        with(textured(unlit(RED)), "alphaMode", json!("MASK")),
    ));
    assert!(mean(&masked, [125, 85, 10, 10]).abs_diff_eq([0.0, 0.0, 188.0].into(), 1.5));
    assert!(mean(&masked, [185, 85, 10, 10]).abs_diff_eq([188.0, 0.0, 0.0].into(), 1.5));
    let blended =
        picture(&backdrop().wall(AHEAD, [3.0, 3.0], with(unlit([0.5, 0.0, 0.0, 0.5]), "alphaMode", json!("BLEND"))));
    assert!(mean(&blended, CENTRE).abs_diff_eq([137.0, 0.0, 137.0].into(), 1.5));
}

#[test]
fn a_mirrored_node_shows_its_front_and_a_back_shows_only_if_double_sided() {
    let shows = |set: Set| mean(&picture(&set), CENTRE).z < 5.0;
    let turned_away = || json!({"translation": AHEAD, "scale": [3, 3, 1], "rotation": [0, 1, 0, 0]});
    assert!(shows(Set::new().wall(AHEAD, [-3.0, 3.0], unlit(RED))));
    assert!(!shows(Set::new().square(turned_away(), unlit(RED))));
    assert!(shows(Set::new().square(turned_away(), with(unlit(RED), "doubleSided", json!(true)))));
}

#[test]
fn a_normal_map_tilts_the_normal_with_green_up_and_red_right() {
    let tilted = RgbaImage::from_pixel(4, 4, Rgba([191, 218, 191, 255]));
    let set =
        Set::new().texture(&tilted).wall(AHEAD, [3.0, 3.0], with(matt(RED), "normalTexture", json!({"index": 0})));
    let normals = photograph(&set, "set client.render.view normal; step 0; shot a").shot("a");
    assert!(mean(&normals, CENTRE).abs_diff_eq([191.0, 218.0, 191.0].into(), 2.0), "{}", mean(&normals, CENTRE));
}

#[test]
fn a_meshs_own_tangents_turn_its_normal_map() {
    let tilted = RgbaImage::from_pixel(4, 4, Rgba([191, 218, 191, 255]));
    let set =
        Set::new().texture(&tilted).wall(AHEAD, [3.0, 3.0], with(matt(RED), "normalTexture", json!({"index": 0})));
    let mut document: serde_json::Value = serde_json::from_str(&set.gltf()).unwrap();
    let tangents: Vec<u8> = [0.0_f32, 1.0, 0.0, 1.0].repeat(4).into_iter().flat_map(f32::to_le_bytes).collect();
    document["buffers"].as_array_mut().unwrap().push(json!({"byteLength": 64, "uri": "tangents.bin"}));
    document["bufferViews"].as_array_mut().unwrap().push(json!({"buffer": 1, "byteLength": 64}));
    document["accessors"]
        .as_array_mut()
        .unwrap()
        .push(json!({"bufferView": 1, "componentType": 5126, "count": 4, "type": "VEC4"}));
    document["meshes"][1]["primitives"][0]["attributes"]["TANGENT"] = json!(2);
    let place = Workplace::new();
    place.write("tangents.bin", tangents).write("set.gltf", document.to_string());
    let normals = place.render("map set.gltf; set client.render.view normal; step 0; shot a").shot("a");
    // Red now points up, and so green points left.
    assert!(mean(&normals, CENTRE).abs_diff_eq([37.0, 191.0, 191.0].into(), 2.0), "{}", mean(&normals, CENTRE));
}

#[test]
fn a_fence_covers_as_much_from_far_off_as_from_near() {
    let wires = RgbaImage::from_fn(512, 512, |x, _| Rgba([255, 255, 255, if x % 16 < 3 { 255 } else { 0 }]));
    for metres in [1.5, 12.0] {
        let fence = with(textured(unlit(RED)), "alphaMode", json!("MASK"));
        let set = Set::new().texture(&wires).wall([0.0, 1.6, -metres], [3.0, 3.0], fence);
        let crop = image::imageops::crop_imm(&picture(&set), 144, 75, 32, 30).to_image();
        let covered = count(&crop, |[red, green, _]| red > 150 && green < 20) as f64 / 960.0;
        assert!((0.12..0.26).contains(&covered), "{covered} at {metres} m");
    }
}

#[test]
fn a_solid_textures_alpha_does_not_change_its_colour_far_off() {
    let [meaningless, full] = [0, 255].map(|alpha| {
        let texture =
            RgbaImage::from_fn(512, 512, |x, _| Rgba(if x % 2 == 0 { [0, 0, 200, alpha] } else { [200, 200, 0, 255] }));
        picture(&Set::new().texture(&texture).wall(AHEAD, [1.0, 1.0], textured(unlit([1.0; 4]))))
    });
    assert!(meaningless == full);
}

#[test]
fn blended_light_too_bright_to_store_shows_white() {
    let glow = with(with(matt([1.0, 1.0, 1.0, 0.9]), "emissiveFactor", json!([1, 1, 1])), "alphaMode", json!("BLEND"));
    let glow = with(glow, "extensions", json!({"KHR_materials_emissive_strength": {"emissiveStrength": 1e6}}));
    assert!(brightness(&picture(&Set::new().wall(AHEAD, [3.0, 3.0], glow)), CENTRE) > 250.0);
}

#[test]
fn a_fine_texture_far_off_is_filtered_to_grey() {
    let chequer = RgbaImage::from_fn(512, 512, |x, y| Rgba(if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    let set = Set::new().texture(&chequer).wall(AHEAD, [1.0, 1.0], textured(matt([1.0; 4])));
    let albedo = photograph(&set, "set client.render.view albedo; step 0; shot a").shot("a");
    assert!((150..170).all(|x| albedo[(x, 90)][0].abs_diff(188) < 3));
}

#[test]
fn a_roof_shades_the_floor_from_near_and_from_650_metres_and_follows_the_sun() {
    let set = Set::new().level([4.0, 8.0, -4.0], [8.0, 8.0], matt(RED));
    // With the sun 45° up in the east, the shadow lies 8 m to the west: just ahead of the spawn.
    let sun = "set client.render.sun.azimuth -90; set client.render.sun.elevation 45";
    for (view, floor) in
        [("teleport -4 0 1; look 0 -18", CENTRE), ("teleport -4 0 -1; distance 650; look 0 -89", [155, 65, 10, 10])]
    {
        let script = format!(
            "{sun}; {view}; step 0.02; shot on; set client.render.sun.azimuth 90; step 0; shot moved; {sun}; set client.render.shadows.enabled off; step 0; shot off"
        );
        let place = photograph(&set, &script);
        let [on, moved, off] = ["on", "moved", "off"].map(|name| brightness(&place.shot(name), floor));
        assert!(on < 0.8 * off && (moved - off).abs() < 4.0, "{view}: {on}, {moved}, {off}");
    }
}

#[test]
fn a_masked_roof_lets_the_sun_through_its_holes() {
    let [clear, solid] = [0, 255].map(|alpha| {
        let roof = with(textured(matt(RED)), "alphaMode", json!("MASK"));
        let set = Set::new().texture(&RgbaImage::from_pixel(4, 4, Rgba([255, 255, 255, alpha]))).level(
            [0.0, 8.0, 0.0],
            [60.0, 60.0],
            roof,
        );
        brightness(&photograph(&set, "look 0 -40; step 0; shot a").shot("a"), CENTRE)
    });
    assert!(solid < 0.8 * clear, "{solid} and {clear}");
}

#[test]
fn exposure_haze_and_the_headlamp_change_what_they_say() {
    let set = Set::new().wall([0.0, 1.6, -3.0], [1.0, 1.0], matt([0.1, 0.1, 0.1, 1.0])).wall(
        [100.0, 50.0, -190.0],
        [60.0, 100.0],
        unlit([0.0, 0.0, 0.0, 1.0]),
    );
    let shots = [("plain", "haze 0"), ("bright", "exposure 1"), ("hazy", "haze 5"), ("lamp", "headlamp.enabled on")];
    let take = |(name, setting)| {
        format!(
            "preset default; set client.hud.enabled off; set client.render.haze 0; set client.render.{setting}; step 0; shot {name};"
        )
    };
    let place = photograph(&set, &shots.map(take).concat());
    let [near, far] =
        [CENTRE, [235, 50, 10, 10]].map(|region| shots.map(|(name, _)| brightness(&place.shot(name), region)));
    let linear = |level: f64| f64::from(boomcam_scene::linear_from_srgb(level as f32 / 255.0));
    assert!((linear(near[1]) / linear(near[0]) - 2.0).abs() < 0.05, "{near:?}");
    assert!(far[0] < 1.0 && far[2] > 80.0 && near[2] < near[0] + 6.0, "{far:?}");
    assert!(near[3] > near[0] + 20.0 && far[3] < 1.0, "{near:?}");
}

#[test]
fn a_level_far_from_its_origin_looks_the_same() {
    let set = Set::new().wall([0.013, 1.0, -4.0], [2.0, 2.0], matt(RED));
    let place = Workplace::new();
    place.write("near.gltf", set.gltf()).write("far.gltf", set.gltf_at([900_000.0, 0.0, -900_000.0]));
    place.render(
        "set client.render.view normal; distance 3; map near.gltf; step 0; shot near; map far.gltf; step 0; shot far",
    );
    assert!(differences(&place.shot("near"), &place.shot("far"), 2).len() < 5);
}

#[test]
fn every_debug_view_shows_something_of_its_own() {
    let boomcam_play::settings::Kind::Choice(views) = &boomcam_play::settings::find("client.render.view").unwrap().kind
    else {
        panic!()
    };
    let script: String =
        views.iter().map(|view| format!("set client.render.view {view}; step 0.02; shot {view};")).collect();
    let place = Workplace::new();
    place.render(&format!("size 160 90; set client.render.motionBlur.enabled on; teleport 0 0 2; distance 0.6; look 0 -5; move 1 0; wait 0.2; {script}"));
    let images: Vec<_> = views.iter().map(|view| place.shot(view)).collect();
    for (index, image) in images.iter().enumerate() {
        assert!(count(image, |pixel| pixel != image[(0, 0)].0) > 10, "{} is blank", views[index]);
        assert!(
            count(image, |pixel| pixel == [255, 0, 255]) == 0 && !images[..index].contains(image),
            "{} has no view",
            views[index]
        );
    }
}

#[test]
fn a_clip_keeps_every_frame_and_a_pause_dims_the_picture() {
    let place = Workplace::new();
    place.render(
        "map builtin:flat; size 64 36; turn 90 0; fps 10; clip spin 0.3; shot lit; key Esc tap; step 0.1; shot dim",
    );
    assert_eq!(std::fs::read_dir(place.path("out/clips/spin")).unwrap().count(), 3);
    assert!(place.shot("clips/spin/0002") == place.shot("lit") && place.shot("clips/spin/0000") != place.shot("lit"));
    assert!(brightness(&place.shot("dim"), [0, 0, 64, 36]) < 0.6 * brightness(&place.shot("lit"), [0, 0, 64, 36]));
}

#[test]
fn from_650_metres_surfaces_a_centimetre_apart_do_not_fight() {
    let set = Set::new().level([0.0, 0.01, 0.0], [390.0, 390.0], unlit(RED));
    let image = photograph(&set, "distance 650; look 33 -30; step 0; shot a").shot("a");
    assert!((0..70).all(|y| (0..320).all(|x| image[(x, y)][1] < 60)));
}

#[test]
fn anisotropy_keeps_a_slanting_texture_sharp_and_a_face_seen_edge_on_still_draws() {
    let stripes = RgbaImage::from_fn(512, 512, |x, _| Rgba(if x / 4 % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    let edge_on = json!({"translation": [0, 1.6, -20], "scale": [30, 3, 1], "rotation": [0, 1, 0, 0.9999]});
    let material = || with(textured(matt([1.0; 4])), "doubleSided", json!(true));
    let set =
        Set::new().texture(&stripes).level([0.0, 0.1, -16.0], [32.0, 32.0], material()).square(edge_on, material());
    let place = photograph(
        &set,
        "set client.render.view albedo; step 0; shot sharp; set client.render.anisotropy 1; step 0; shot soft",
    );
    let [sharp, soft] = ["sharp", "soft"].map(|name| {
        let image = place.shot(name);
        (170..210).map(|x| u32::from(image[(x, 110)][0].abs_diff(image[(x + 1, 110)][0]))).sum::<u32>()
    });
    assert!(sharp > 500 && sharp > 3 * soft, "{sharp} against {soft}");
}

//! What a compiled map has beside its faces: models, skies, overlays, light for bodies, and lifts.

use boomcam_scene::{Alpha, Behaviour, Bounds, Instance, LIGHTMAP_RANGE, Lighting, Roles, Scene, linear_from_srgb};
use glam::{DVec3, Vec3};
use image::ImageFormat;

use crate::compiled::*;
use crate::fixture::*;
use crate::furnished::*;

const INCH: f64 = 0.0254;

fn at(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, z, -y) * INCH
}

fn named<'a>(scene: &'a Scene, start: &str) -> Vec<&'a Instance> {
    scene.instances.iter().filter(|instance| instance.name.starts_with(start)).collect()
}

fn texel(scene: &Scene, instance: &Instance) -> [u8; 4] {
    scene.images[scene.materials[instance.material].base_color_texture.unwrap().image].pixels[0]
}

fn first_vertex_light(scene: &Scene, instance: &Instance) -> Vec3 {
    let material = &scene.materials[instance.material];
    assert_eq!(material.lighting, Lighting::BakedByVertex);
    let texel = scene.images[material.lightmap.unwrap().image].pixels[instance.first_light as usize];
    (Vec3::from_slice(&texel.map(f32::from)) / 255.0).map(linear_from_srgb) * LIGHTMAP_RANGE
}

#[track_caller]
fn assert_box(bounds: Bounds, corners: [DVec3; 2]) {
    let expected = Bounds::of(corners);
    assert!(bounds.min.abs_diff_eq(expected.min, 1e-4) && bounds.max.abs_diff_eq(expected.max, 1e-4), "{bounds:?}");
}

fn prop_at(x: f32, y: f32) -> StaticProp {
    StaticProp { origin: [x, y, 0.0], ..StaticProp::default() }
}

#[test]
fn static_props_of_each_version_share_their_shapes_and_take_their_places_and_skins() {
    for (version, size, lzma) in [
        (4, 56, false),
        (5, 60, true),
        (6, 64, false),
        (8, 68, false),
        (10, 72, true),
        (10, 76, false),
        (11, 80, false),
    ] {
        let props = vec![prop_at(200.0, 128.0), StaticProp { yaw: 90.0, skin: 1, ..prop_at(100.0, 50.0) }];
        let scene =
            load(Furnished { props, prop_format: (version, size), lzma, ..Furnished::default() }.bytes()).unwrap();
        assert_eq!(scene.warnings, [""; 0]);
        let [first, second] = ["prop_static 0", "prop_static 1"].map(|name| named(&scene, name));
        assert!(first.len() == 2 && first.iter().zip(&second).all(|(a, b)| a.shape == b.shape));
        let half = if size == 80 { 32.0 } else { 16.0 };
        assert_box(scene.bounds_of(second.clone()), [at(100.0 - half, 50.0, 0.0), at(100.0 + half, 50.0, 2.0 * half)]);
        assert!(first.iter().all(|instance| faces(&scene, instance)[0].normalize().x < -0.99));
        assert_eq!([texel(&scene, first[0]), texel(&scene, second[0])], [RED, GREEN]);
    }
}

#[test]
fn a_models_groups_may_have_either_size_whatever_its_version() {
    for (version, group_bytes) in [(48, 33), (49, 33), (49, 25), (44, 25)] {
        let mut model = mdl(true);
        model[4] = version;
        let scene =
            load(Furnished::default().with(MODEL, model).with("models/panel.dx90.vtx", vtx(group_bytes)).bytes())
                .unwrap();
        let area: f64 = named(&scene, "prop").iter().flat_map(|part| faces(&scene, part)).map(DVec3::length).sum();
        assert!(
            (area / 2.0 - (32.0 * INCH).powi(2)).abs() < 1e-6,
            "{version} with {group_bytes}: {:?}",
            scene.warnings
        );
    }
}

#[test]
fn a_prop_is_solid_as_the_map_says() {
    let props = [0, 2, 6].map(|solid| StaticProp { solid, ..prop_at(200.0, 128.0) }).into();
    let scene = load(Furnished { props, ..Furnished::default() }.bytes()).unwrap();
    assert_eq!(named(&scene, "prop_static 0")[0].roles, Roles::SCENERY);
    assert_eq!(named(&scene, "prop_static 2")[0].roles, Roles::SOLID);
    let solid = named(&scene, "prop_static 1").into_iter().filter(|instance| instance.roles.stops_player);
    assert_box(scene.bounds_of(solid), [at(192.0, 112.0, 0.0), at(208.0, 144.0, 32.0)]);
}

#[test]
fn a_model_that_is_missing_or_damaged_is_one_warning_however_often_it_is_used() {
    let props = vec![StaticProp { model: 1, ..prop_at(9.0, 9.0) }; 5];
    let scene = load(Furnished { props, ..Furnished::default() }.bytes()).unwrap();
    assert_eq!(scene.warnings, ["a model could not be read: models/gone.mdl (not found; see --game)"]);
    let scene = load(Furnished::default().with("models/panel.vvd", &vvd()[..100]).bytes()).unwrap();
    assert_eq!(scene.warnings, ["a model could not be read: models/panel.mdl (its VVD is cut off or damaged)"]);
    let scene = load(SourceMap { static_props: Some((6, ints(&[0, 0, 3]))), ..SourceMap::default() }.bytes()).unwrap();
    assert_eq!(scene.warnings[0], "the list of static props could not be read (it is cut off)");
}

#[test]
fn a_model_with_endless_skins_or_lists_is_refused_before_they_are_built() {
    // The counts are those of the skins and of the folders for materials.
    for (count_at, record_bytes, limit) in [(224, 2, "1024 skins"), (212, 4, "limit of 2097152")] {
        let mut model = mdl(true);
        put(&mut model, count_at, &ints(&[3_000_000]));
        model.resize(3_001_000 * record_bytes, 0);
        let bytes = Furnished::default().with("models/panel.mdl", model).bytes();
        let memory = allocation_counter::measure(|| assert!(load(&bytes).unwrap().warnings[0].contains(limit)));
        assert!(memory.bytes_max < 64 << 20, "{}", memory.bytes_max);
    }
}

#[test]
fn a_prop_takes_the_compilers_light_for_its_vertices_or_else_the_light_where_it_stands() {
    let props = vec![prop_at(200.0, 128.0), prop_at(132.0, 32.0), prop_at(132.0, 32.0)];
    let mut stale = vhv([0, 0, 255]);
    stale[4] += 1;
    let map = Furnished { props, ..Furnished::default() }.with("sp_0.vhv", vhv([128, 64, 0])).with("sp_2.vhv", stale);
    let scene = load(map.bytes()).unwrap();
    let light = |name: &str| first_vertex_light(&scene, named(&scene, name)[0]);
    assert!(light("prop_static 0").abs_diff_eq(Vec3::new(0.06, 0.28, 1.07), 0.02), "{}", light("prop_static 0"));
    // It faces the lamp, which is 100 units off and 84 above its middle.
    let from_lamp = 2500.0 * 100.0 / 100.0_f32.hypot(84.0).powi(3);
    assert!(light("prop_static 1").abs_diff_eq(Vec3::X * from_lamp + 0.06, 0.01), "{}", light("prop_static 1"));
    assert_eq!(light("prop_static 2"), light("prop_static 1"));
}

#[test]
fn entities_place_models_too_and_a_door_among_them_opens() {
    let entity = |class: &str, keys: &str| {
        format!(r#"{{ "classname" "{class}" "model" "Models/Panel.mdl" "origin" "100 100 0" {keys} }}"#)
    };
    let entities = [
        entity("prop_dynamic", r#""solid" "0" "modelscale" "2""#),
        entity("prop_physics", ""),
        entity("prop_door_rotating", ""),
        entity("info_player_terrorist", ""),
        entity("prop_dynamic_override", r#""StartDisabled" "1""#),
    ];
    let map = Furnished { props: Vec::new(), entities: entities.concat(), ..Furnished::default() };
    let scene = load(map.with(MODEL, mdl(false)).bytes()).unwrap();
    // A model that is not a static prop is stored a quarter turn back.
    assert_box(scene.bounds_of(named(&scene, "prop_dynamic")), [at(68.0, 100.0, 0.0), at(132.0, 100.0, 64.0)]);
    assert!(faces(&scene, named(&scene, "prop_dynamic")[0])[0].z > 0.0);
    assert_eq!(
        ["prop_dynamic", "prop_physics"].map(|name| named(&scene, name)[0].roles),
        [Roles::SCENERY, Roles::SOLID]
    );
    assert!(named(&scene, "info").is_empty() && named(&scene, "prop_door").is_empty());
    assert!(matches!(scene.props[0].behaviour, Behaviour::Door { .. }) && scene.props[0].is_addition);
}

#[test]
fn what_is_built_in_the_3d_skybox_is_enlarged_about_its_camera_and_no_longer_drawn_there() {
    let entities = r#"{ "classname" "func_brush" "model" "*1" "origin" "1022 0 0" }"#.into();
    let map = Furnished { props: vec![prop_at(1200.0, 0.0)], entities, ..Furnished::default() };
    let scene = load(map.bytes()).unwrap();
    assert_box(scene.bounds_of(&scene.backdrop), [at(200.0, -64.0, 0.0), at(400.0, 1024.0, 384.0)]);
    assert!(scene.bounds_of(scene.instances.iter().filter(|instance| instance.roles.drawn)).max.x < 257.0 * INCH);

    let entities = r#"{ "classname" "info_player_start" "origin" "1200 0 0" }"#.into();
    assert!(load(Furnished { entities, ..map }.bytes()).unwrap().backdrop.is_empty(), "people play there");
}

#[test]
fn a_sky_faces_inward_all_round_and_a_missing_one_is_named() {
    let scene = load(Furnished::default().bytes()).unwrap();
    let inward_area: f64 = (scene.sky.iter().flat_map(|side| side.triangles(&scene.shapes)))
        .map(|[a, b, c]| -(b - a).cross(c - a).dot(a) / 2.0 / INCH.powi(3))
        .sum();
    assert!((inward_area - 24.0).abs() < 1e-3, "{inward_area}");
    let mut map = Furnished::default();
    map.files.retain(|(name, _)| !name.contains("skybox"));
    let scene = load(map.bytes()).unwrap();
    assert!(scene.sky.is_empty() && scene.warnings[0].contains("skybox/dusk"), "{:?}", scene.warnings);
}

#[test]
fn an_overlay_is_cut_to_its_face_and_takes_that_faces_light() {
    for is_displaced in [false, true] {
        let scene = load(Furnished { is_displaced, ..Furnished::default() }.bytes()).unwrap();
        let [overlay] = named(&scene, "world (base/sign)")[..] else { panic!() };
        assert_box(overlay.bounds(&scene.shapes), [at(208.0, 0.0, 0.1), at(256.0, 64.0, 0.1)]);
        let area: f64 = faces(&scene, overlay).iter().map(|face| face.y / 2.0 / INCH.powi(2)).sum();
        assert!((area - 48.0 * 64.0).abs() < 0.1 && !overlay.roles.stops_player && !overlay.roles.stops_camera);
        assert!(scene.materials[overlay.material].lightmap.is_some());
        for vertex in &scene.shapes[overlay.shape].vertices {
            let place = overlay.position(vertex) / INCH;
            assert!(vertex.uv.as_dvec2().abs_diff_eq([(place.x - 208.0) / 64.0, 1.0 + place.z / 64.0].into(), 1e-4));
        }
    }
}

#[test]
fn a_body_gets_the_ambient_samples_and_each_lamp_and_sun_that_it_can_see() {
    let scene = load(Furnished::default().bytes()).unwrap();
    let light = |point: DVec3| scene.baked_light.as_ref().unwrap().at(point).0.map(|side| side - 0.06);
    let [.., above, below, _, _] = light(at(32.0, 32.0, 50.0));
    assert!(above.abs_diff_eq(Vec3::new(1.2, 1.25, 0.25), 0.06) && below.length() < 0.01, "{above} {below}");
    // The lamp is toward the map's -Y, which is the world's +Z.
    let [.., toward, away] = light(at(32.0, 132.0, 100.0));
    assert!((toward.x - 0.25).abs() < 0.02 && away.x < 0.01, "{toward} {away}");
    let under_the_floor = light(at(32.0, 32.0, -40.0))[2];
    assert!(under_the_floor.abs_diff_eq(Vec3::splat(0.25), 0.01), "{under_the_floor}");
}

#[test]
fn a_quake_body_gets_the_light_grids_beam_and_nothing_from_points_in_walls() {
    // The grid is 5 x 5 x 2. Its first row is in a wall, and elsewhere a red beam comes from the map's +Y.
    let point = |index: usize| if index % 25 < 5 { [0; 8] } else { [0, 0, 53, 64, 0, 0, 64, 64] };
    let scene = load(quake_map_with(|lumps| lumps[15] = (0..50).flat_map(point).collect())).unwrap();
    for y in [30.0, 200.0] {
        let cube = scene.baked_light.as_ref().unwrap().at(DVec3::new(100.0, 40.0, -y) / 32.0).0.map(|side| side - 0.06);
        assert!(cube[5].abs_diff_eq(Vec3::new(1.0, 0.0, 0.21), 0.02), "{}", cube[5]);
        assert!(cube[4].abs_diff_eq(Vec3::new(0.0, 0.0, 0.21), 0.02), "{}", cube[4]);
    }
}

#[test]
fn a_quake_sky_has_its_box_and_then_its_layers_of_cloud() {
    let script = "textures/sky { skyparms env/a 512 - \n { map $whiteimage \n rgbGen const ( 1 0 0 ) }\n\
        { map clouds.tga \n blendfunc add } { map gone.tga \n blendfunc blend } }";
    let image = picture(ImageFormat::Tga, [4, 4]);
    let folder = Folder::new().with("maps/a.bsp", quake_map()).with("scripts/a.shader", script);
    let scene = folder.with("clouds.tga", &image).with("env/a_up.tga", &image).load("maps/a.bsp").unwrap();
    let [top, red, clouds] = &scene.sky[..] else { panic!("{:?}", scene.sky) };
    assert!(top.bounds(&scene.shapes).min.y > 0.0 && top.material < red.material && red.material < clouds.material);
    assert_eq!(scene.materials[red.material].base_color.truncate(), Vec3::X);
    assert_eq!(scene.materials[clouds.material].alpha, Alpha::Add);
}

#[test]
fn platforms_and_flat_doors_that_rise_are_lifts_but_hatches_are_not() {
    let travel = |keys: &str| {
        let entities = format!(r#"{{ "model" "*2" {keys} }}"#);
        let scene = load(Furnished { entities, ..Furnished::default() }.bytes()).unwrap();
        let lift = scene.nodes.iter().find(|node| node.is_lift)?;
        Some([0.0, lift.loop_seconds / 2.0].map(|seconds| (lift.tracks[0].at(seconds).y / INCH).round()))
    };
    assert_eq!(travel(r#""classname" "func_plat" "height" "100""#), Some([-100.0, 0.0]));
    assert_eq!(travel(r#""classname" "func_door" "movedir" "-90 0 0" "lip" "-64""#), Some([0.0, 80.0]));
    assert_eq!(travel(r#""classname" "func_movelinear" "movedir" "90 0 0" "movedistance" "50""#), Some([0.0, -50.0]));
    assert_eq!(travel(r#""classname" "func_door" "movedir" "0 90 0""#), None);
}

#[test]
fn too_many_copies_of_a_model_are_refused_before_the_memory_is_taken() {
    let mut triangles = vtx(25);
    let indices = shorts(&[0, 1, 2]).repeat(1000);
    let start = triangles.len() as i32 - 73;
    put(&mut triangles, 73 + 8, &ints(&[3000, start]));
    triangles.extend(indices);
    let map = Furnished { props: vec![prop_at(9.0, 9.0); 20_000], ..Furnished::default() };
    let bytes = map.with("models/panel.dx90.vtx", triangles).bytes();
    let memory = allocation_counter::measure(|| assert_refused(&bytes, "20 million triangles"));
    assert!(memory.bytes_max < 16 << 20, "{}", memory.bytes_max);
}

#[test]
fn memory_grows_no_faster_than_the_props_and_entities() {
    let peak = |count: usize| {
        let entities = format!(r#"{{ "classname" "prop_physics" "model" "{MODEL}" }}"#).repeat(count);
        let bytes = Furnished { props: vec![prop_at(9.0, 9.0); count], entities, ..Furnished::default() }.bytes();
        allocation_counter::measure(|| assert_eq!(named(&load(&bytes).unwrap(), "prop").len(), 4 * count)).bytes_max
    };
    assert!(peak(5000) < 12 * peak(500));
}

use base64::prelude::*;
use boomcam_import::Options;
use boomcam_scene::{Alpha, Instance, Roles, Wrap};
use glam::{DVec3, Vec2, Vec3, Vec4};
use image::ImageFormat;
use serde_json::{Value, json};

use crate::fixture::*;

fn with_material(material: Value, mut more: Value) -> Vec<u8> {
    more["materials"] = json!([material]);
    let mut document = document(more);
    document["meshes"][0]["primitives"][0]["material"] = json!(0);
    glb(&document)
}

#[test]
fn binary_embedded_and_separate_files_read_alike() {
    let text = |uri: String| document(json!({"buffers": [{"byteLength": 64, "uri": uri}]})).to_string();
    let separate = Folder::new()
        .with("a.gltf", format!("\u{feff}{}", text("data/my%20level.bin".into())))
        .with("data/my level.bin", buffer());
    let embedded = load(text(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()))));
    for (scene, format) in
        [(load(glb(&document(json!({})))), "glb"), (embedded, "gltf"), (separate.load("a.gltf"), "gltf")]
    {
        let scene = scene.unwrap();
        assert_eq!((scene.format, scene.drawn_triangles(), scene.bounds().max), (format, 1, DVec3::new(4.0, 0.0, 4.0)));
        assert!(scene.materials[0].grid && scene.warnings.is_empty());
        assert!(scene.shapes[0].vertices.iter().all(|vertex| vertex.normal == Vec3::Y));
    }
}

#[test]
fn nested_transforms_compose_and_every_instance_counts() {
    let quarter_turn = [0.0, 0.5_f64.sqrt(), 0.0, 0.5_f64.sqrt()];
    let nodes = json!([{"translation": [10, 0, 0], "rotation": quarter_turn, "children": [1, 2]}, {"mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0}]);
    let scene = load(glb(&document(json!({"nodes": nodes})))).unwrap();
    assert_eq!(scene.drawn_triangles(), 2);
    assert!(
        scene.bounds().min.abs_diff_eq(DVec3::new(10.0, 0.0, -8.0), 1e-6)
            && scene.bounds().max.abs_diff_eq(DVec3::new(18.0, 0.0, 0.0), 1e-6)
    );
}

#[test]
fn a_mirrored_node_keeps_its_front_face() {
    let scene = load(glb(&document(json!({"nodes": [{"mesh": 0, "scale": [-1, 1, 1]}]})))).unwrap();
    assert_eq!((first_faces(&scene), scene.shapes[0].vertices[0].normal), (vec![DVec3::Y * 16.0], Vec3::Y));
}

#[test]
fn a_node_far_from_the_origin_loses_no_precision() {
    let scene = load(glb(&document(json!({"nodes": [{"mesh": 0, "translation": [900_000.013, 0, 0]}]})))).unwrap();
    assert!((scene.bounds().min.x - 900_000.013).abs() < 1e-5);
}

#[test]
fn scale_and_up_axis_convert_the_level_and_its_spawn() {
    let nodes =
        json!([{"mesh": 0, "children": [1]}, {"name": "Spawn", "translation": [2, 4, 6], "rotation": [0, 1, 0, 1]}]);
    let folder = Folder::new().with("a.glb", glb(&document(json!({"nodes": nodes}))));
    let spawn = folder.load("a.glb").unwrap().spawn.unwrap();
    assert!(spawn.feet == DVec3::new(2.0, 4.0, 6.0) && (spawn.yaw_degrees - 90.0).abs() < 1e-9);
    let scene = folder.load_as("a.glb", Options { scale: 0.25, z_up: true, ..Options::default() }).unwrap();
    assert_eq!(
        (scene.bounds().max, scene.spawn.unwrap().feet),
        (DVec3::new(1.0, 1.0, 0.0), DVec3::new(0.5, 1.5, -1.0))
    );
    assert!(scene.warnings[0].contains("--scale"));
}

#[test]
fn a_name_marks_a_node_and_its_children() {
    let roles = |name: &str| {
        load(glb(&document(json!({"nodes": [{"name": name, "children": [1]}, {"mesh": 0}]})))).unwrap().instances[0]
            .roles
    };
    assert_eq!(roles("hedge-camignore.001"), Roles { stops_camera: false, ..Roles::SOLID });
    assert_eq!(roles("lid-camblock"), Roles { stops_player: false, ..Roles::COLLISION_ONLY });
    assert_eq!(
        [roles("UCX_wall"), roles("wall-colonly"), roles("wall")],
        [Roles::COLLISION_ONLY, Roles::COLLISION_ONLY, Roles::SOLID]
    );
}

#[test]
fn a_materials_factors_and_modes_are_read() {
    let material = |json: Value| load(with_material(json, json!({}))).unwrap().materials.remove(0);
    let read = material(json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0.25, "roughnessFactor": 0.5},
        "emissiveFactor": [1, 0, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}},
    }));
    assert_eq!((read.base_color, read.metallic, read.roughness), (Vec4::new(0.5, 0.25, 1.0, 0.75), 0.25, 0.5));
    assert_eq!(
        (read.emissive, read.alpha, read.double_sided, read.lighting == boomcam_scene::Lighting::Unlit),
        (Vec3::X * 3.0, Alpha::Mask { cutoff: 0.25 }, true, false)
    );
    let read = material(
        json!({"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}, "extensions": {"KHR_materials_unlit": {}}}),
    );
    assert_eq!((read.alpha, read.lighting == boomcam_scene::Lighting::Unlit), (Alpha::Blend, true));
}

#[test]
fn png_jpeg_and_webp_textures_are_decoded() {
    let textured = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let texture = match format {
            ImageFormat::WebP => json!({"sampler": 0, "extensions": {"EXT_texture_webp": {"source": 0}}}),
            _ => json!({"sampler": 0, "source": 0}),
        };
        let more = json!({"textures": [texture], "images": [{"uri": "t.img"}], "samplers": [{"wrapS": 33071}], "extensionsRequired": ["EXT_texture_webp"]});
        let scene = Folder::new()
            .with("a.glb", with_material(textured.clone(), more))
            .with("t.img", picture(format, [4, 2]))
            .load("a.glb")
            .unwrap();
        let image = &scene.images[0];
        assert!((image.width, image.height) == (4, 2) && image.pixels[0][0].abs_diff(200) < 3, "{format:?}");
        assert_eq!(scene.materials[0].base_color_texture.unwrap().sampling.wrap, [Wrap::Clamp, Wrap::Repeat]);
    }
}

#[test]
fn a_missing_texture_gives_the_grid_and_a_warning_and_a_huge_one_is_refused() {
    let transform = json!({"KHR_texture_transform": {"offset": [0.5, 0], "scale": [2, 3]}});
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": transform}}});
    let folder = Folder::new()
        .with("a.glb", with_material(material, json!({"textures": [{"source": 0}], "images": [{"uri": "t.png"}]})));
    let scene = folder.load("a.glb").unwrap();
    assert!(scene.materials[0].grid && scene.warnings == ["a texture could not be read: t.png (no such file)"]);
    assert_eq!(scene.shapes[0].vertices[1].uv, Vec2::new(0.5, 3.0));
    assert!(
        folder
            .with("t.png", picture(ImageFormat::Png, [16_385, 1]))
            .load("a.glb")
            .unwrap_err()
            .contains("limit of 16384 px")
    );
}

#[test]
fn vertex_colours_are_read() {
    let primitives = json!([{"primitives": [{"attributes": {"POSITION": 0, "COLOR_0": 0}}]}]);
    let scene = load(glb(&document(json!({"meshes": primitives})))).unwrap();
    assert_eq!(scene.shapes[0].vertices[1].color, [0, 0, 65535, 65535]);
}

#[test]
fn a_scene_with_no_nodes_is_passed_over() {
    assert_eq!(load(glb(&document(json!({"scene": 0, "scenes": [{}, {"nodes": [0]}]})))).unwrap().drawn_triangles(), 1);
}

#[test]
fn a_faulty_document_is_refused_with_its_cause() {
    let chain: Vec<Value> = (1..300).map(|child| json!({"children": [child]})).chain([json!({"mesh": 0})]).collect();
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "version 1.0"),
        ("/extensionsRequired", json!(["EXT_unheard_of"]), "requires the extension EXT_unheard_of"),
        ("/nodes", json!([{"children": [0]}]), "nodes[0] is its own ancestor"),
        ("/nodes", json!(chain), "limit of 256 nested nodes"),
        ("/nodes", json!([{"mesh": 7}]), "there is no mesh 7"),
        ("/nodes", json!([{"mesh": "one"}]), "nodes[0].mesh"),
        ("/nodes", json!([{"mesh": 0, "translation": [2e6, 0, 0]}]), "limit of 1,000 km"),
        ("/nodes", json!([{}]), "holds no triangles"),
        ("/accessors/2/count", json!(90_000_000), "limit of 20 million triangles"),
        ("/accessors/0/count", json!(30), "accessors[0]: it ends at byte 360"),
        ("/accessors/0/count", json!(2), "an index is 2, but there are 2 vertices"),
        ("/buffers/0", json!({"byteLength": 64, "uri": "gone.bin"}), "gone.bin: no such file"),
    ] {
        let mut document = document(json!({"extensionsRequired": []}));
        *document.pointer_mut(pointer).unwrap() = value;
        assert_refused(glb(&document), cause);
    }
}

#[test]
fn copies_of_a_large_mesh_share_a_shape_unless_their_transform_flattens_it() {
    let file = |nodes: serde_json::Value| {
        let count = nodes.as_array().unwrap().len();
        let mut document = document(json!({"scenes": [{"nodes": Vec::from_iter(0..count)}], "nodes": nodes}));
        let bytes = [&buffer()[..60], &[0, 1, 2].repeat(600)].concat();
        document["accessors"][2]["count"] = json!(1800);
        (document["bufferViews"][0]["byteLength"], document["buffers"][0]["byteLength"]) = (json!(1860), json!(1860));
        glb_over(&document, &bytes)
    };
    let scene = load(file(json!([
        {"mesh": 0},
        {"mesh": 0, "translation": [900_000.013, 1, 0], "name": "far-camignore"},
        {"mesh": 0, "translation": [0, 2, 0], "scale": [-1, 1, 1]},
        {"mesh": 0, "scale": [1, 0, 1]},
    ])))
    .unwrap();
    let [first, far, mirrored, flattened] = &scene.instances[..] else { panic!("{:?}", scene.instances) };
    let corners = |instance: &Instance| instance.triangles(&scene.shapes).next().unwrap();
    assert_eq!([first, far, mirrored, flattened].map(|instance| instance.shape), [0, 0, 0, 1]);
    assert!(corners(far)[2].distance(DVec3::new(900_004.013, 1.0, 0.0)) < 1e-6);
    assert_eq!((first.roles.stops_camera, far.roles.stops_camera), (true, false));
    assert_eq!((corners(mirrored)[1], faces(&scene, mirrored)[0]), (DVec3::new(-4.0, 2.0, 0.0), DVec3::Y * 16.0));
    assert!(flattened.is_translation() && faces(&scene, flattened)[0] == DVec3::Y * 16.0);
    assert_refused(file(json!([{"mesh": 0}, {"mesh": 0, "translation": [2e6, 0, 0], "name": "lost"}])), "lost");
}

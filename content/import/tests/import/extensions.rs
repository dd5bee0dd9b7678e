//! glTF as exporters and optimisers write it.

use boomcam_scene::Roles;
use glam::{DVec3, Vec2, Vec3};
use serde_json::json;

use crate::fixture::*;
use crate::samples::{draco_glb, meshopt_glb};

#[test]
fn draco_and_meshopt_give_the_same_triangle_as_plain_data() {
    for bytes in [draco_glb(), meshopt_glb()] {
        assert_eq!(first_faces(&load(bytes).unwrap()), [DVec3::Y * 16.0]);
    }
}

#[test]
fn each_gpu_instance_is_placed_under_its_node() {
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
    let scene =
        load(glb(&document(json!({"nodes": [{"mesh": 0, "scale": [2, 2, 2], "extensions": instancing}]})))).unwrap();
    assert_eq!((scene.drawn_triangles(), scene.bounds().max), (3, DVec3::new(16.0, 0.0, 16.0)));
}

#[test]
fn a_texture_with_another_mapping_gets_the_second_uv() {
    let moved = json!({"index": 0, "extensions": {"KHR_texture_transform": {"offset": [5, 0]}}});
    let document = document(json!({
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "occlusionTexture": moved}],
        "textures": [{"source": 0}],
        "images": [{"uri": "a.png"}],
    }));
    let scene = Folder::new()
        .with("a.glb", glb(&document))
        .with("a.png", picture(image::ImageFormat::Png, [2, 2]))
        .load("a.glb")
        .unwrap();
    let (material, vertex) = (&scene.materials[0], scene.shapes[0].vertices[1]);
    assert!(!material.base_color_texture.unwrap().uses_second_uv && material.occlusion_texture.unwrap().uses_second_uv);
    assert_eq!((vertex.uv, vertex.second_uv, scene.files.len()), (Vec2::Y, Vec2::new(5.0, 1.0), 2));
}

#[test]
fn punctual_lights_become_lamps_and_the_sun() {
    let lit = |light: u32| json!({"translation": [0, 3, 0], "rotation": [-1, 0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": light}}});
    let lights = json!([{"type": "spot", "intensity": 6830, "color": [1, 0, 0], "range": 9, "spot": {}}, {"type": "directional"}]);
    let changes = json!({"scenes": [], "nodes": [{"mesh": 0}, lit(0), lit(1)], "extensions": {"KHR_lights_punctual": {"lights": lights}}});
    let scene = load(glb(&document(changes))).unwrap();
    let lamp = scene.lamps[0];
    assert_eq!((lamp.position, lamp.intensity, lamp.range), (DVec3::Y * 3.0, Vec3::X * 10.0, 9.0));
    assert!(
        lamp.cone.unwrap().direction.abs_diff_eq(Vec3::NEG_Y, 1e-6) && scene.sun.unwrap().abs_diff_eq(DVec3::Y, 1e-6)
    );
}

#[test]
fn extras_mark_a_node_as_its_name_would() {
    let roles =
        |extras| load(glb(&document(json!({"nodes": [{"mesh": 0, "extras": extras}]})))).unwrap().instances[0].roles;
    assert_eq!(roles(json!({"camignore": 1})), Roles { stops_camera: false, ..Roles::SOLID });
    assert_eq!(roles(json!({"CamBlock": true})), Roles { stops_player: false, ..Roles::COLLISION_ONLY });
    assert_eq!(roles(json!({"colonly": "yes"})), Roles::COLLISION_ONLY);
    assert_eq!([roles(json!({"colonly": 0})), roles(json!("colonly"))], [Roles::SOLID; 2]);
}

#[test]
fn a_triangle_with_no_area_is_dropped_and_counted() {
    let scene = load("v 0 0 0\nv 0 0 4\nv 4 0 0\nv 8 0 0\nf 1 2 3\nf 1 3 4\nf 1 1 2\n").unwrap();
    assert_eq!((scene.drawn_triangles(), scene.flat_triangles), (1, 2));
    assert_eq!(scene.warnings, ["triangles dropped for having no area: 2"]);
}

#[test]
fn a_ring_of_nodes_is_refused_even_where_no_scene_reaches_it() {
    assert_refused(glb(&document(json!({"nodes": [{"mesh": 0}, {"children": [2]}, {"children": [1]}]}))), "cycle");
}

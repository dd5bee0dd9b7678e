use boomcam_scene::{Avatar, Cycle, Layer, Motion};
use glam::Vec3;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::samples::humanoid;

fn wear(document: &Value) -> Result<(Avatar, Vec<String>), String> {
    let folder = Folder::new().with("me.gltf", document.to_string());
    boomcam_import::load_avatar(&folder.path("me.gltf"), &boomcam_builtin::body()).map_err(|error| error.to_string())
}

fn bone_at(avatar: &Avatar, name: &str, motion: Motion, phase: f64) -> Vec3 {
    let joint = avatar.bones.iter().find(|(bone, _)| *bone == name).unwrap().1;
    avatar.pose(&[Layer { motion, phase, weight: 1.0 }])[joint].translation.into()
}

#[test]
fn it_stands_on_its_zero_facing_forward_with_its_head_apart() {
    let mut turned = humanoid(&["Idle"]);
    turned["nodes"][0]["rotation"] = json!([0, 1, 0, 1]);
    for document in [humanoid(&["Idle"]), turned] {
        let (avatar, _) = wear(&document).unwrap();
        assert!(bone_at(&avatar, "leftHand", Motion::Idle, 0.0).abs_diff_eq(Vec3::new(-80.0, 150.0, 0.0), 1e-3));
        assert!((avatar.eye_height - 182.0).abs() < 1e-3);
        assert!(avatar.parts.iter().map(|part| (part.is_head, part.shape.triangles.len())).eq([(false, 1), (true, 1)]));
    }
}

#[test]
fn a_clips_own_travel_is_taken_out_and_sets_its_stride() {
    let (avatar, _) = wear(&humanoid(&["Idle", "Armature|walking|BaseLayer"])).unwrap();
    assert!(bone_at(&avatar, "hips", Motion::Walk, 0.5).abs_diff_eq(Vec3::Y * 100.0, 1e-3));
    assert!(matches!(avatar.animation(Motion::Walk).cycle, Cycle::Stride(length) if (length - 300.0).abs() < 1e-3));
}

#[test]
fn clips_are_matched_by_name_and_what_stands_in_for_the_rest_is_stated() {
    let mut document = humanoid(&["Pistol_Idle", "Idle_Loop", "Crouch_Walk", "Run"]);
    document["animations"][0]["samplers"] = json!([]);
    let warnings = wear(&document).unwrap().1;
    assert_eq!(warnings, ["it has no clip for walk (run stands in), jump, fall (the built-in body's stand in)"]);
    document["nodes"][3]["name"] = json!("Wing");
    assert!(wear(&document).unwrap().1[0].ends_with("jump (idle stands in), fall (idle stands in)"));
}

#[test]
fn a_vrm_with_no_clips_lowers_its_arms_and_walks() {
    let mut document = humanoid(&[]);
    document["nodes"][3]["name"] = json!("腕");
    (document["nodes"][0]["name"], document["nodes"][1]["name"]) = (json!("DEF-spine"), json!("DEF-spine.006"));
    document["meshes"][0]["primitives"][0]["targets"] = json!([{"NORMAL": -1}]);
    document["extensions"] = json!({"VRMC_vrm": {"humanoid": {"humanBones": {"leftUpperArm": {"node": 3}}}}});
    let (avatar, _) = wear(&document).unwrap();
    assert!(bone_at(&avatar, "leftHand", Motion::Idle, 0.0).y < 100.0);
    let [ahead, behind] = [0.0, 0.4].map(|phase| bone_at(&avatar, "leftFoot", Motion::Walk, phase).z);
    assert!((ahead - behind).abs() > 40.0);
}

#[test]
fn a_file_that_is_no_body_is_refused_with_its_cause() {
    let mut document = humanoid(&[]);
    document["skins"][0]["joints"] = json!([0, 99]);
    assert!(wear(&document).unwrap_err().contains("nodes[99] is not in the scene"));
    document["nodes"][2] = json!({});
    assert!(wear(&document).unwrap_err().ends_with("me.gltf: the file holds no triangles"));
}

#[test]
fn a_mirrored_part_is_right_side_out() {
    let mut document = humanoid(&["Idle"]);
    let facing = |document: &Value| {
        let (avatar, _) = wear(document).unwrap();
        let pose = avatar.pose(&[Layer { motion: Motion::Idle, phase: 0.0, weight: 1.0 }]);
        let part = &avatar.parts[0];
        let place = |corner: u32| {
            part.skin[corner as usize].blend(&pose).transform_point3(part.shape.vertices[corner as usize].position)
        };
        let [a, b, c] = part.shape.triangles[0].map(place);
        (b - a).cross(c - a).z.signum()
    };
    // Without sides in its names, the mirror does not turn it round.
    for node in &mut document["nodes"].as_array_mut().unwrap()[3..] {
        node["name"] = json!("limb");
    }
    let plain = facing(&document);
    document["nodes"][0]["scale"] = json!([-1, 1, 1]);
    assert_eq!(facing(&document), plain);
}

#[test]
fn a_rig_that_names_its_sides_as_a_viewer_sees_them_still_faces_its_toes() {
    let mut document = humanoid(&["Idle"]);
    // The head's triangle, which juts toward +Z, becomes a foot.
    let foot = document["nodes"].as_array().unwrap().iter().position(|node| node["name"] == "RightFoot").unwrap();
    document["skins"][0]["joints"][1] = json!(foot);
    for node in &mut document["nodes"].as_array_mut().unwrap()[3..] {
        let name = node["name"].as_str().unwrap();
        node["name"] =
            json!(if name.starts_with("Left") { name.replace("Left", "Right") } else { name.replace("Right", "Left") });
    }
    let (avatar, _) = wear(&document).unwrap();
    let pose = avatar.pose(&[Layer { motion: Motion::Idle, phase: 0.0, weight: 1.0 }]);
    let vertices = avatar.parts.iter().flat_map(|part| part.shape.vertices.iter().zip(&part.skin));
    let depths: Vec<f32> =
        vertices.map(|(vertex, skin)| skin.blend(&pose).transform_point3(vertex.position).z).collect();
    assert!(depths.iter().any(|&z| z < -25.0) && bone_at(&avatar, "leftHand", Motion::Idle, 0.0).x < 0.0, "{depths:?}");
}

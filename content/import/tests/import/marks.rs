//! A glTF level's zones, targets and animations.

use boomcam_import::Options;
use boomcam_scene::{MovingNode, Scene, ZoneKeys};
use glam::DVec3;
use serde_json::{Value, json};

use crate::fixture::*;

fn with_nodes(nodes: Value, mut more: Value) -> Scene {
    more["nodes"] = nodes;
    more["scenes"] = json!([]);
    load(glb(&document(more))).unwrap()
}

#[test]
fn a_zone_is_its_meshs_box_or_a_cube_and_is_neither_drawn_nor_solid() {
    let nodes = json!([
        {"mesh": 0},
        {"name": "Hall-CamZone.001", "mesh": 0, "translation": [10, 0, 0], "extras": {"distance": 2, "Pitch": "-20", "colour": 1}},
        {"name": "cube", "scale": [2, 3, 4], "extras": {"camzone": true, "fov": 900, "priority": 3}},
    ]);
    let scene = with_nodes(nodes, json!({}));
    let [hall, cube] = &scene.zones[..] else { panic!("{:?}", scene.zones) };
    assert_eq!(scene.instances.len(), 1);
    assert_eq!(hall.world_from_box.transform_point3(DVec3::ONE), DVec3::new(14.0, 0.0, 4.0));
    assert_eq!(hall.keys, ZoneKeys { distance: Some(2.0), pitch: Some(-20.0), ..ZoneKeys::default() });
    assert_eq!(cube.world_from_box.transform_point3(DVec3::NEG_ONE), DVec3::new(-2.0, -3.0, -4.0));
    assert_eq!((cube.keys.fov, cube.keys.priority), (None, Some(3.0)));
    assert!(scene.warnings[0].starts_with("zone \"cube\": fov must be"), "{:?}", scene.warnings);
}

#[test]
fn a_misspelt_key_and_a_mesh_that_a_zone_hides_are_warned_of() {
    let nodes = json!([
        {"name": "hall-camzone", "children": [1], "extras": {"distanse": 2, "colour": 1}},
        {"name": "statue", "mesh": 0},
        {"mesh": 0},
    ]);
    let warnings = with_nodes(nodes, json!({})).warnings.join("\n");
    assert!(warnings.contains("did you mean distance?") && warnings.contains("\"statue\" is a child"), "{warnings}");
    assert!(!warnings.contains("colour"));
}

#[test]
fn a_camera_under_a_zone_makes_it_a_fixed_shot() {
    let quarter_turn = [0.0, 0.5_f64.sqrt(), 0.0, 0.5_f64.sqrt()];
    let nodes = json!([
        {"name": "room-camzone", "translation": [5, 0, 0], "scale": [3, 3, 3], "children": [1], "extras": {"track": 1}},
        {"translation": [0, 1, 0], "rotation": quarter_turn, "children": [2]},
        {"camera": 0},
        {"mesh": 0, "camera": 0},
    ]);
    let cameras = json!([{"type": "perspective", "perspective": {"yfov": 40_f64.to_radians(), "znear": 0.1}}]);
    let keys = with_nodes(nodes, json!({"cameras": cameras})).zones[0].keys;
    assert_eq!(keys.camera.unwrap().map(f64::round), [5.0, 3.0, 0.0, 90.0, 0.0]);
    assert_eq!((keys.fov.map(f64::round), keys.track), (Some(40.0), Some(true)));
}

#[test]
fn a_target_is_the_ball_round_its_family() {
    let nodes = json!([
        {"name": "boss-target", "children": [1]},
        {"mesh": 0, "translation": [0, 2, 0]},
        {"name": "spot-target", "translation": [7, 1, 0]},
    ]);
    let balls: Vec<_> =
        with_nodes(nodes, json!({})).targets.iter().map(|target| (target.centre, target.radius)).collect();
    assert_eq!(balls, [(DVec3::splat(2.0), 8_f64.sqrt()), (DVec3::new(7.0, 1.0, 0.0), 0.5)]);
}

/// Accessor 3 is the times 0 and 2, and accessors 4, 5 and 6 are pairs of vectors: one that goes up by 4, one that goes
/// along X by 8, and one that stays.
fn animated(nodes: Value, animations: Value, options: Options) -> Scene {
    let floats = [0, 2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0].map(|number: u8| f32::from(number));
    let bytes: Vec<u8> = buffer().into_iter().chain(floats.into_iter().flat_map(f32::to_le_bytes)).collect();
    let mut document = document(json!({
        "nodes": nodes, "scenes": [], "animations": animations,
        "bufferViews": [{"buffer": 0, "byteLength": 144}], "buffers": [{"byteLength": 144}],
    }));
    let accessors = [(64, "SCALAR"), (72, "VEC3"), (96, "VEC3"), (120, "VEC3")]
        .map(|(offset, kind)| json!({"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": 2, "type": kind}));
    document["accessors"].as_array_mut().unwrap().extend(accessors);
    Folder::new().with("a.glb", glb_over(&document, &bytes)).load_as("a.glb", options).unwrap()
}

fn clip(name: &str, node: usize, output: usize) -> Value {
    let channel = json!({"sampler": 0, "target": {"node": node, "path": "translation"}});
    json!({"name": name, "samplers": [{"input": 3, "output": output}], "channels": [channel]})
}

#[test]
fn each_node_loops_the_first_clip_that_moves_it_and_carries_its_children() {
    let nodes = json!([{"mesh": 0}, {"name": "lift", "children": [2]}, {"mesh": 0, "children": [3]}, {"name": "door-target", "mesh": 0}]);
    let clips = json!([clip("rest", 1, 6), clip("rise", 1, 4), clip("slide", 1, 5), clip("open", 3, 5)]);
    let scene = animated(nodes, clips, Options { scale: 0.5, ..Options::default() });
    assert_eq!(scene.nodes.iter().map(|node| node.clip.as_str()).collect::<Vec<_>>(), ["rise", "open"]);
    assert_eq!(scene.instances.iter().map(|instance| instance.node).collect::<Vec<_>>(), [None, Some(0), Some(1)]);
    assert_eq!(scene.targets[0].node, Some(1));
    for seconds in [0.5, 4.5] {
        let moved = [0, 1].map(|node| MovingNode::motion(&scene.nodes, node, seconds).translation);
        assert_eq!(moved, [DVec3::new(0.0, 0.5, 0.0), DVec3::new(1.0, 0.5, 0.0)]);
    }
}

#[test]
fn a_broken_clip_is_a_warning_and_the_level_still_opens() {
    let scene = animated(json!([{"mesh": 0}]), json!([clip("broken", 0, 99), clip("rise", 0, 4)]), Options::default());
    assert!(scene.warnings[0].starts_with("the animation \"broken\" does not play: "), "{:?}", scene.warnings);
    assert_eq!(scene.nodes[0].clip, "rise");
}

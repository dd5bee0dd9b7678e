//! The places as a glTF file, to be imported beside the level in a modelling program.

use base64::prelude::{BASE64_STANDARD, Engine};
use boomcam_play::MapSource;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use crate::Place;

pub(super) const GENERATOR: &str = "boomcam audit";
/// A pin is a pyramid that stands on its tip. These are its height and half its width, in metres.
const HEIGHT: f32 = 1.0;
const HALF_WIDTH: f32 = 0.25;

/// Each pin's tip is at the point that the camera hit, in the level file's own units and axes.
pub(super) fn gltf(places: &[Place], level: &MapSource) -> String {
    let top =
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| [x * HALF_WIDTH, HEIGHT, z * HALF_WIDTH]);
    let sides = (0..4).map(|side| [[0.0; 3], top[(side + 1) % 4], top[side]]);
    let corners: Vec<[f32; 3]> = sides.chain([[top[0], top[1], top[2]], [top[0], top[2], top[3]]]).flatten().collect();
    let bytes: Vec<u8> = corners.iter().flatten().flat_map(|number| number.to_le_bytes()).collect();

    let units_per_metre = level.scale.unwrap_or(1.0).recip();
    let turn = if level.z_up == Some(true) { DQuat::from_rotation_arc(DVec3::Y, DVec3::Z) } else { DQuat::IDENTITY };
    let pin = |(place, rank): (&Place, usize)| {
        json!({
            "name": format!("{rank:02} {}", place.headline()),
            "mesh": 0,
            "translation": (turn * place.hit() * units_per_metre).to_array(),
            "rotation": turn.to_array(),
            "scale": DVec3::splat(units_per_metre).to_array(),
            "extras": { "trouble": place.trouble, "node": place.node },
        })
    };
    let mut document = json!({
        "asset": { "version": "2.0", "generator": GENERATOR },
        "scene": 0,
        "scenes": [{}],
        "meshes": [{ "name": "Pin", "primitives": [{ "attributes": { "POSITION": 0 }, "material": 0 }] }],
        "materials": [{ "name": "Pin", "pbrMetallicRoughness": { "baseColorFactor": [1.0, 0.05, 0.1, 1.0], "metallicFactor": 0.0 } }],
        "accessors": [{
            "bufferView": 0,
            // 32-bit floats.
            "componentType": 5126,
            "type": "VEC3",
            "count": corners.len(),
            "min": [-HALF_WIDTH, 0.0, -HALF_WIDTH],
            "max": [HALF_WIDTH, HEIGHT, HALF_WIDTH],
        }],
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{
            "byteLength": bytes.len(),
            "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes)),
        }],
    });
    // glTF allows no empty list.
    if !places.is_empty() {
        document["nodes"] = places.iter().zip(1..).map(pin).collect();
        document["scenes"][0]["nodes"] = (0..places.len()).collect::<Value>();
    }
    document.to_string()
}

//! Small glTF levels to photograph.

use base64::prelude::*;
use glam::{DQuat, DVec3};
use image::RgbImage;
use serde_json::{Value, json};

use crate::program::{Workplace, point};

/// Copies of one unit square, each with its own transform and material, over a grey floor with the spawn at the origin.
pub struct Set {
    nodes: Vec<Value>,
    materials: Vec<Value>,
    images: Vec<Value>,
    lamps: Vec<Value>,
}

pub fn matt(color: [f64; 4]) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}})
}

pub fn unlit(color: [f64; 4]) -> Value {
    with(matt(color), "extensions", json!({"KHR_materials_unlit": {}}))
}

/// With the set's first texture as its base colour.
pub fn textured(mut material: Value) -> Value {
    material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": 0});
    material
}

pub fn with(mut object: Value, key: &str, value: Value) -> Value {
    object[key] = value;
    object
}

fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

impl Set {
    pub fn new() -> Self {
        Self { nodes: Vec::new(), materials: Vec::new(), images: Vec::new(), lamps: Vec::new() }.level(
            [0.0; 3],
            [400.0, 400.0],
            matt([0.5, 0.5, 0.5, 1.0]),
        )
    }

    /// Upright, facing +Z. A negative width mirrors it.
    pub fn wall(self, centre: [f64; 3], [width, height]: [f64; 2], material: Value) -> Self {
        self.square(json!({"translation": centre, "scale": [width, height, 1]}), material)
    }

    /// Facing up.
    pub fn level(self, centre: [f64; 3], [width, depth]: [f64; 2], material: Value) -> Self {
        self.square(json!({"translation": centre, "scale": [width, depth, 1], "rotation": [-1, 0, 0, 1]}), material)
    }

    pub fn square(mut self, node: Value, material: Value) -> Self {
        self.nodes.push(with(node, "mesh", json!(self.materials.len())));
        self.materials.push(material);
        self
    }

    /// A box of six squares that face outward.
    pub fn block(mut self, min: [f64; 3], max: [f64; 3], material: &Value) -> Self {
        let centre = DVec3::from(min).midpoint(max.into());
        let size = DVec3::from(max) - DVec3::from(min);
        for normal in DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let rotation = DQuat::from_rotation_arc(DVec3::Z, normal);
            let scale = (rotation.inverse() * size).abs().with_z(1.0);
            let translation = centre + normal * size / 2.0;
            let node = json!({"translation": translation.to_array(), "scale": scale.to_array(), "rotation": rotation.to_array()});
            self = self.square(node, material.clone());
        }
        self
    }

    /// Walls and a roof, 0.1 m thick, round a hollow on the floor.
    pub fn room(self, [west, north]: [f64; 2], [east, south]: [f64; 2], height: f64, material: &Value) -> Self {
        self.block([west - 0.1, 0.0, north - 0.1], [west, height, south + 0.1], material)
            .block([east, 0.0, north - 0.1], [east + 0.1, height, south + 0.1], material)
            .block([west, 0.0, north - 0.1], [east, height, north], material)
            .block([west, 0.0, south], [east, height, south + 0.1], material)
            .block([west - 0.1, height, north - 0.1], [east + 0.1, height + 0.1, south + 0.1], material)
    }

    pub fn lamp(mut self, at: [f64; 3], color: [f64; 3], intensity: f64, range: f64) -> Self {
        self.nodes.push(json!({"translation": at, "extensions": {"KHR_lights_punctual": {"light": self.lamps.len()}}}));
        self.lamps.push(json!({"type": "point", "color": color, "intensity": intensity, "range": range}));
        self
    }

    /// Turns all but the floor about the spawn.
    pub fn turned(mut self, degrees: f64) -> Self {
        let turn = DQuat::from_rotation_y(degrees.to_radians());
        for node in &mut self.nodes[1..] {
            let rotation = serde_json::from_value(node["rotation"].clone()).map_or(DQuat::IDENTITY, DQuat::from_array);
            node["translation"] = json!((turn * point(&node["translation"])).to_array());
            node["rotation"] = json!((turn * rotation).to_array());
        }
        self
    }

    /// It becomes the texture with the next index.
    pub fn texture(mut self, image: &image::RgbaImage) -> Self {
        let mut png = std::io::Cursor::new(Vec::new());
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        self.images.push(json!({"uri": data_uri(png.get_ref())}));
        self
    }

    pub fn gltf(&self) -> String {
        self.gltf_at([0.0; 3])
    }

    /// The whole set, spawn included, moved by `offset`.
    pub fn gltf_at(&self, offset: [f64; 3]) -> String {
        let positions = [-0.5_f32, -0.5, 0.0, 0.5, -0.5, 0.0, -0.5, 0.5, 0.0, 0.5, 0.5, 0.0];
        let bytes: Vec<u8> =
            positions.into_iter().chain([0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 0.0]).flat_map(f32::to_le_bytes).collect();
        let mesh = |material| json!({"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": material}]});
        let root =
            json!({"name": "spawn", "translation": offset, "children": (0..self.nodes.len()).collect::<Value>()});
        let document = json!({
            "asset": {"version": "2.0"},
            "nodes": self.nodes.iter().cloned().chain([root]).collect::<Value>(),
            "meshes": (0..self.materials.len()).map(mesh).collect::<Value>(),
            "materials": self.materials,
            "extensions": {"KHR_lights_punctual": {"lights": self.lamps}},
            "textures": (0..self.images.len()).map(|source| json!({"source": source})).collect::<Value>(),
            "images": self.images,
            "accessors": [
                {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
                {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
            ],
            "bufferViews": [{"buffer": 0, "byteLength": 80}],
            "buffers": [{"byteLength": 80, "uri": data_uri(&bytes)}],
        });
        document.to_string()
    }
}

/// A script's start on this set, as the coverage of the body is measured: no HUD, and a camera that walls do not move.
pub const STAGED: &str = "map set.gltf; size 480 270; set client.hud.enabled off; set client.camera.firstPersonBody off; \
    set client.camera.collision.maxDistance 0; distance 4";

impl Set {
    /// A dark wall across the boom, `z` behind the spawn.
    pub fn hiding(z: f64, height: f64) -> Self {
        Self::new().wall([0.0, height / 2.0, z], [12.0, height], matt([0.02, 0.05, 0.1, 1.0]))
    }

    /// Runs `script` and then photographs each of these views of the last frame, each under its own name.
    pub fn views<const N: usize>(&self, script: &str, views: [&str; N]) -> [RgbImage; N] {
        let shots = views.map(|view| format!("set client.render.view {view}; step 0; shot {view};")).concat();
        let place = self.play(&format!("{script}; {shots}"));
        views.map(|view| place.shot(view))
    }

    pub fn play(&self, script: &str) -> Workplace {
        let place = Workplace::new();
        place.write("set.gltf", self.gltf()).render(&format!("{STAGED}; {script}"));
        place
    }

    /// The finished picture of the last frame of `script`.
    pub fn last(&self, script: &str) -> RgbImage {
        self.play(&format!("{script}; shot last")).shot("last")
    }
}

/// The white pixels of a mask.
pub fn marked(mask: &RgbImage) -> Vec<(u32, u32)> {
    mask.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 127).map(|(x, y, _)| (x, y)).collect()
}

/// Whether a pixel of the mask lies within `reach` of this one, across and down.
pub fn is_near(mask: &RgbImage, (x, y): (u32, u32), reach: u32, wanted: bool) -> bool {
    let mut around =
        (x.saturating_sub(reach)..=x + reach).flat_map(|x| (y.saturating_sub(reach)..=y + reach).map(move |y| (x, y)));
    around.any(|(x, y)| mask.get_pixel_checked(x, y).is_some_and(|pixel| (pixel[0] > 127) == wanted))
}

//! One sound file of each kind, with the files that it needs round it. The damage tests and the fuzzer both start here.

use std::sync::LazyLock;

use base64::Engine;
use serde_json::{Value, json};

use crate::compiled::*;
use crate::fixture::*;
use crate::furnished::{self, Furnished};

pub struct Sample {
    pub kind: &'static str,
    /// The file to damage, and its sound contents.
    pub file: &'static str,
    pub bytes: Vec<u8>,
    level: &'static str,
    folder: Folder,
}

impl Sample {
    /// Loads the level with `bytes` in the file's place. Whatever loads must be sound.
    pub fn load_with(&self, bytes: &[u8]) -> Result<(), String> {
        static STAND_IN: LazyLock<boomcam_scene::Avatar> = LazyLock::new(boomcam_builtin::body);
        std::fs::write(self.folder.path(self.file), bytes).unwrap();
        // Only a map's own pakfile may hold the light of its props.
        if self.kind == "vhv" {
            let map = Furnished { files: Vec::new(), ..Furnished::default() }.with(self.file, bytes);
            std::fs::write(self.folder.path(self.level), map.bytes()).unwrap();
        }
        if self.kind == "avatar" {
            let (avatar, _) = boomcam_import::load_avatar(&self.folder.path(self.level), &STAND_IN)
                .map_err(|error| error.to_string())?;
            assert!(avatar.eye_height > 0.0 && avatar.animations.iter().all(|animation| !animation.frames.is_empty()));
            return Ok(());
        }
        let scene = self.folder.load(self.level)?;
        assert!(
            scene.bounds().size().is_finite()
                && scene.instances.iter().all(|instance| instance.material < scene.materials.len())
        );
        if let Some(light) = &scene.baked_light {
            assert!(light.at([1.0, 1.0, -1.0].into()).0.iter().all(|side| side.is_finite()));
        }
        let mut textures = scene.materials.iter().flat_map(|material| material.textures()).flatten();
        assert!(textures.all(|texture| texture.image < scene.images.len()));
        assert!(scene.images.iter().all(|image| image.pixels.len() == (image.width * image.height) as usize));
        Ok(())
    }
}

pub fn samples() -> Vec<Sample> {
    let (texture, picture) = (vtf(4, 13, 16, &[0, 0xF8, 0, 0, 0, 0, 0, 0]), picture(image::ImageFormat::Tga, [4, 4]));
    let (directory, part) =
        vpk(&[("materials/base/floor.vmt", VMT.as_bytes()), ("materials/base/tiles.vtf", &texture)]);
    let source = || Folder::new().with("maps/a.bsp", SourceMap::default().bytes());
    let loose = || source().with("materials/base/floor.vmt", VMT).with("materials/base/tiles.vtf", &texture);
    let quake = || {
        Folder::new()
            .with("maps/a.bsp", quake_map())
            .with("textures/base/bars.tga", &picture)
            .with("scripts/a.shader", SHADERS)
    };
    let (obj, mtl) = (
        "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 0 0 4\nv 4 0 4\nv 1 0 1\nvt 0 1\nvn 0 1 0\ns 1\nf 1/1/1 2//1 -2 4\n",
        "newmtl m\nKd 1 0 0\nmap_Kd -s 1 1 a.tga\nmap_d -o 0 1 a.tga\nmap_Bump -bm 2 -clamp on a.tga\n",
    );
    let sample = |kind: &'static str, file: &'static str, bytes: Vec<u8>, level: &'static str, folder: Folder| Sample {
        kind,
        file,
        level,
        folder: folder.with(file, &bytes),
        bytes,
    };
    let alone = |kind: &'static str, bytes: Vec<u8>| sample(kind, "level", bytes, "level", Folder::new());
    let entities = r#"{ "classname" "func_plat" "model" "*2" "height" "64" }
        { "classname" "prop_door_rotating" "model" "models/panel.mdl" "modelscale" "2" "skin" "1" }"#;
    let unpacked =
        Furnished { files: Vec::new(), entities: entities.into(), is_displaced: true, ..Furnished::default() }.bytes();
    let game = || {
        let folder = Folder::new().with("maps/a.bsp", &unpacked);
        furnished::game_files().iter().fold(folder, |folder, (name, bytes)| folder.with(name, bytes))
    };
    let posed = posed_level().to_string();
    vec![
        alone("glb", glb(&document(json!({})))),
        alone("meshopt", meshopt_glb()),
        alone("draco", draco_glb()),
        alone("avatar", humanoid(&["Idle", "Walk"]).to_string().into()),
        sample("obj", "a.obj", obj.into(), "a.obj", Folder::new().with("a.mtl", mtl)),
        sample("mtl", "a.mtl", mtl.into(), "a.obj", Folder::new().with("a.obj", obj).with("a.tga", &picture)),
        sample("ibsp", "maps/a.bsp", quake_map_with(|lumps| lumps[15] = vec![40; 400]), "maps/a.bsp", quake()),
        sample("shader", "scripts/a.shader", SHADERS.into(), "maps/a.bsp", quake()),
        alone("pk3", zip(&[("maps/a.bsp", &quake_map()), ("scripts/a.shader", SHADERS.as_bytes())])),
        sample("vbsp", "maps/a.bsp", SourceMap::default().bytes(), "maps/a.bsp", loose()),
        alone("lzma", SourceMap { lzma: true, ..SourceMap::default() }.bytes()),
        sample("vmt", "materials/base/floor.vmt", VMT.into(), "maps/a.bsp", loose()),
        sample("vtf", "materials/base/tiles.vtf", texture.clone(), "maps/a.bsp", loose()),
        sample("vpk", "pak_dir.vpk", directory, "maps/a.bsp", source().with("pak_000.vpk", part)),
        sample("furnished", "maps/a.bsp", unpacked.clone(), "maps/a.bsp", game()),
        sample("mdl", furnished::MODEL, furnished::mdl(true), "maps/a.bsp", game()),
        sample("vvd", "models/panel.vvd", furnished::vvd(), "maps/a.bsp", game()),
        sample("vtx", "models/panel.dx90.vtx", furnished::vtx(25), "maps/a.bsp", game()),
        sample("vhv", "sp_0.vhv", furnished::vhv([9, 9, 9]), "maps/a.bsp", game()),
        alone("zip", zip(&[("a/a.obj", obj.as_bytes()), ("a/a.mtl", mtl.as_bytes()), ("b/A.tga", &picture)])),
        alone("pose", posed.into()),
    ]
}

/// A level whose one mesh is skinned and morphed.
fn posed_level() -> Value {
    let mut level = humanoid(&["Idle"]);
    level["meshes"][0]["primitives"][0]["targets"] = json!([{"POSITION": 0}]);
    level["meshes"][0]["weights"] = json!([0.5]);
    level
}

const TRIANGLE: [[f32; 3]; 3] = [[0.0; 3], [0.0, 0.0, 4.0], [4.0, 0.0, 0.0]];

pub fn meshopt_glb() -> Vec<u8> {
    let (vertices, indices) =
        (meshopt::encode_vertex_buffer(&TRIANGLE).unwrap(), meshopt::encode_index_buffer(&[0, 1, 2], 3).unwrap());
    let view = |start: usize, length: usize, stride: usize, mode: &str| {
        let packing = json!({"buffer": 0, "byteOffset": start, "byteLength": length, "byteStride": stride, "count": 3, "mode": mode});
        json!({"buffer": 1, "byteLength": 3 * stride, "extensions": {"EXT_meshopt_compression": packing}})
    };
    let document = document(json!({
        "extensionsRequired": ["EXT_meshopt_compression"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
        ],
        "bufferViews": [view(0, vertices.len(), 12, "ATTRIBUTES"), view(vertices.len(), indices.len(), 2, "TRIANGLES")],
        "buffers": [{"byteLength": vertices.len() + indices.len()}, {"byteLength": 42}],
    }));
    glb_over(&document, &[vertices, indices].concat())
}

pub fn draco_glb() -> Vec<u8> {
    use draco_core::*;
    let (mut mesh, mut positions, mut encoder, mut encoded) =
        (Mesh::new(), PointAttribute::new(), MeshEncoder::new(), EncoderBuffer::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, 3);
    positions.buffer_mut().write(0, &floats(TRIANGLE.as_flattened()));
    mesh.add_attribute(positions);
    mesh.add_face([0, 1, 2].map(PointIndex));
    encoder.set_mesh(mesh);
    encoder.encode(&EncoderOptions::new(), &mut encoded).unwrap();
    let extensions = json!({"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}});
    let document = document(json!({
        "extensionsRequired": ["KHR_draco_mesh_compression"],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "extensions": extensions}]}],
        "accessors": [{"componentType": 5126, "count": 3, "type": "VEC3"}, {"componentType": 5123, "count": 3, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": encoded.data().len()}],
        "buffers": [{"byteLength": encoded.data().len()}],
    }));
    glb_over(&document, encoded.data())
}

/// A figure 200 units tall in a T pose, facing +Z, with one triangle on its hips and one on its head. Each clip moves
/// its hips 300 units forward.
pub fn humanoid(clips: &[&str]) -> Value {
    let mut nodes = vec![
        json!({"name": "mixamorig:Hips", "translation": [0, 100, 0], "children": [1, 3, 6, 9, 12]}),
        json!({"name": "mixamorig:Head", "translation": [0, 60, 0]}),
        json!({"mesh": 0, "skin": 0}),
    ];
    for (side, sign) in [("Left", 1), ("Right", -1)] {
        for (names, start, step) in [
            (["Arm", "ForeArm", "Hand"], [20 * sign, 50, 0], [30 * sign, 0, 0]),
            (["UpLeg", "Leg", "Foot"], [10 * sign, 0, 0], [0, -45, 0]),
        ] {
            for (link, name) in names.into_iter().enumerate() {
                let children: Vec<usize> = (link < 2).then_some(nodes.len() + 1).into_iter().collect();
                nodes.push(json!({"name": format!("{side}{name}"), "translation": if link == 0 { start } else { step }, "children": children}));
            }
        }
    }
    let positions = floats(&[
        -20.0, -100.0, 0.0, 20.0, -100.0, 0.0, 0.0, 50.0, 0.0, -9.0, 0.0, 0.0, 9.0, 0.0, 0.0, 0.0, 40.0, 30.0,
    ]);
    let keys = floats(&[0.0, 1.0, 0.0, 100.0, 0.0, 0.0, 100.0, 300.0]);
    let bytes = [positions, ints(&[0, 0, 0, 1, 1, 1]), ints(&[255; 6]), keys].concat();
    let accessor = |start: usize, component: u32, count: usize, kind: &str| json!({"bufferView": 0, "byteOffset": start, "componentType": component, "count": count, "type": kind});
    let clip = |name: &&str| json!({"name": name, "samplers": [{"input": 3, "output": 4}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]});
    document(json!({
        "scenes": [{"nodes": [0, 2]}],
        "nodes": nodes,
        "skins": [{"joints": [0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}}]}],
        "animations": clips.iter().map(clip).collect::<Vec<Value>>(),
        "accessors": [
            accessor(0, 5126, 6, "VEC3"), accessor(72, 5121, 6, "VEC4"), accessor(96, 5121, 6, "VEC4"),
            accessor(120, 5126, 2, "SCALAR"), accessor(128, 5126, 2, "VEC3"),
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"byteLength": bytes.len(), "uri": format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(&bytes))}],
    }))
}

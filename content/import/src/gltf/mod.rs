//! glTF 2.0 and GLB.
//!
//! The `gltf` crate supplies the container and the JSON types. Its readers are not used: they panic on a malformed
//! file, and round node transforms to f32.

mod accessor;
mod document;
mod materials;
mod nodes;
mod primitive;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use boomcam_scene::Scene;
use document::Document;
use materials::Materials;

use crate::error::{Fault, Result, fail};
use crate::surface::{Meshes, Placement, Surface};
use crate::{Source, files, images, limits};

pub(crate) fn read_text(json: &str, source: &Source<'_>) -> Result<Scene> {
    read(&Document::parse(json, None, source.folder())?, "gltf", source)
}

pub(crate) fn read_binary(source: &Source<'_>) -> Result<Scene> {
    const HEADER_BYTES: usize = 12;
    let held = source.bytes.len();
    let &[_, version, declared, ..] = source.bytes.as_chunks::<4>().0 else {
        fail!("the file is cut off inside its header");
    };
    let (version, declared) = (u32::from_le_bytes(version), u32::from_le_bytes(declared) as usize);
    if version != 2 {
        fail!("this is glTF version {version}; only version 2 can be read");
    } else if declared > held {
        fail!("the file is cut off: it holds {held} of its {declared} bytes");
    } else if declared < HEADER_BYTES {
        fail!("the GLB header gives a length of only {declared} bytes");
    }
    let glb =
        gltf::Glb::from_slice(&source.bytes[..declared]).map_err(|error| Fault::new(error).within("GLB chunks"))?;
    let json = files::decode_text(&glb.json);
    read(&Document::parse(json.trim_end_matches('\0'), glb.bin.as_deref(), source.folder())?, "glb", source)
}

fn read(document: &Document<'_>, format: &'static str, source: &Source<'_>) -> Result<Scene> {
    let layout = nodes::lay_out(document, source.world_from_file)?;
    let mut triangles = 0_usize;
    for instance in &layout.instances {
        for primitive in &document.get(instance.mesh)?.primitives {
            triangles = triangles.saturating_add(primitive::triangle_count(document, primitive)?);
        }
        limits::check_triangles(triangles)?;
    }

    let mut materials = Materials::default();
    let mut meshes = Meshes::default();
    let mut surfaces: HashMap<(usize, usize), Surface> = HashMap::new();
    for (done, instance) in layout.instances.iter().enumerate() {
        let mesh = instance.mesh.value();
        for (index, primitive) in document.get(instance.mesh)?.primitives.iter().enumerate() {
            let within = |fault: Fault| fault.within(format_args!("meshes[{mesh}].primitives[{index}]"));
            let (material, mapping) = materials.get(document, primitive.material).map_err(within)?;
            let surface = match surfaces.entry((mesh, index)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(primitive::read(document, primitive, mapping).map_err(within)?),
            };
            let (name, roles) = (&instance.name, instance.roles);
            meshes.add(surface, &Placement { name, world_from_surface: instance.world_from_node, material, roles })?;
        }
        (source.progress)(0.1 + 0.4 * (done + 1) as f32 / layout.instances.len() as f32);
    }

    let mut scene = Scene { format, spawn: layout.spawn, ..Scene::default() };
    meshes.finish(&mut scene);
    let encoded = materials.finish(document, &mut scene);
    images::decode_into(&mut scene, encoded, source.progress)?;
    Ok(scene)
}

//! The zones and the targets that a glTF level marks.

use boomcam_scene::{Bounds, Roles, Scene, Zone, ZoneKeys};
use glam::{DAffine3, DVec3};
use serde_json::Value;

use super::document::Document;
use super::nodes::Placed;
use crate::error::Result;
use crate::{limits, marks};

/// What was read for one entry of the layout.
#[derive(Clone)]
pub(super) struct Contents {
    /// Its mesh's box, in its own coordinates.
    pub mesh_bounds: Bounds,
    /// Its instances among the scene's.
    pub instances: std::ops::Range<usize>,
    /// The moving node that carries it.
    pub carrier: Option<usize>,
}

pub(super) fn add(
    document: &Document<'_>,
    layout: &[Placed<'_>],
    contents: &[Contents],
    scene: &mut Scene,
) -> Result<()> {
    for (index, placed) in layout.iter().enumerate().filter(|(_, placed)| placed.world_from_node.is_finite()) {
        let mesh_extras =
            placed.node.mesh.map_or(&Value::Null, |mesh| &document.json["meshes"][mesh.value()]["extras"]);
        let extras = [mesh_extras, &placed.json["extras"]];
        let says = |mark: &str| extras.iter().any(|extras| marks::says(mark, &placed.name, extras));
        if !says(marks::ZONE) && !says(marks::TARGET) {
            continue;
        }
        // The layout is in depth-first order, so a node's descendants follow it without a break.
        let count = layout[index + 1..].iter().take_while(|later| later.parent >= Some(index)).count();
        let family = index..=index + count;
        let within = |fault: crate::Fault| fault.within(format_args!("node \"{}\"", placed.name));
        limits::check_reach(Bounds::of([placed.world_from_node.translation])).map_err(within)?;
        if says(marks::ZONE) {
            let own_bounds = Some(contents[index].mesh_bounds).filter(|bounds| !bounds.is_empty());
            let bounds = own_bounds.unwrap_or(Bounds::around(DVec3::ZERO, DVec3::ONE));
            limits::check_reach(bounds.transformed(placed.world_from_node)).map_err(within)?;
            warn_of_hidden_child(document, &layout[family.clone()]);
            let keys = zone_keys(document, &layout[family], extras);
            scene.zones.push(Zone::filling(&placed.name, bounds, placed.world_from_node, keys));
        } else {
            let instances = &scene.instances[contents[index].instances.start..contents[index + count].instances.end];
            let target = marks::target(&placed.name, instances, placed.world_from_node.translation, scene);
            scene.targets.push(boomcam_scene::Target { node: contents[index].carrier, ..target });
        }
    }
    Ok(())
}

/// A zone's children inherit its roles, which surprises whoever has parented a room's furniture to it.
fn warn_of_hidden_child(document: &Document<'_>, family: &[Placed<'_>]) {
    let is_hidden = |child: &&Placed<'_>| {
        let is_zone = marks::says(marks::ZONE, &child.name, &child.json["extras"]);
        child.node.mesh.is_some() && child.roles == Roles::NONE && !is_zone
    };
    if let Some(child) = family[1..].iter().find(is_hidden) {
        let zone = &family[0].name;
        document
            .source
            .warn(format!("\"{}\" is a child of zone \"{zone}\", so it is neither drawn nor solid", child.name));
    }
}

/// `family` is the zone's node and all below it. Other tools keep their own properties in `extras`, so an unknown key is
/// no fault unless it is one letter from one of ours.
fn zone_keys(document: &Document<'_>, family: &[Placed<'_>], extras: [&Value; 2]) -> ZoneKeys {
    let mut keys = ZoneKeys::default();
    let is_camera = |placed: &&Placed<'_>| placed.node.camera.is_some() && placed.world_from_node.is_finite();
    let camera = family[1..].iter().find(is_camera);
    let mut pairs: Vec<(&str, String)> = Vec::new();
    if let Some(camera) = camera {
        pairs.push(("camera", pose_of(camera.world_from_node).map(|number| number.to_string()).join(",")));
        let lens = camera.node.camera.map_or(&Value::Null, |lens| &document.json["cameras"][lens.value()]);
        pairs.extend(lens["perspective"]["yfov"].as_f64().map(|radians| ("fov", radians.to_degrees().to_string())));
    }
    let camera_extras = camera.map(|camera| &camera.json["extras"]);
    for (key, value) in camera_extras.into_iter().chain(extras).filter_map(Value::as_object).flatten() {
        if ZoneKeys::NAMES.iter().any(|known| known.eq_ignore_ascii_case(key)) {
            let text = value.as_str().map_or_else(|| value.to_string().replace(['[', ']'], ""), String::from);
            pairs.push((key, text));
        } else if let Some(known) = ZoneKeys::NAMES.iter().find(|known| strsim::damerau_levenshtein(known, key) == 1) {
            document.source.warn(format!("zone \"{}\" has no key \"{key}\"; did you mean {known}?", family[0].name));
        }
    }
    for (key, text) in pairs {
        if let Err(cause) = keys.set(key, &text) {
            document.source.warn(format!("zone \"{}\": {cause}, so that key is left out", family[0].name));
        }
    }
    keys
}

/// A glTF camera looks along its -Z. Its roll is dropped.
fn pose_of(world_from_camera: DAffine3) -> [f64; 5] {
    let forward = world_from_camera.transform_vector3(DVec3::NEG_Z).normalize_or(DVec3::NEG_Z);
    // Looking straight down or up, it is the top of the picture that gives the yaw.
    let is_vertical = forward.with_y(0.0).length() < 1e-3;
    let heading = if is_vertical { world_from_camera.transform_vector3(DVec3::Y) * -forward.y } else { forward };
    let DVec3 { x, y, z } = world_from_camera.translation;
    [x, y, z, (-heading.x).atan2(-heading.z).to_degrees(), forward.y.clamp(-1.0, 1.0).asin().to_degrees()]
}

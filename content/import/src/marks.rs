//! What a node's name, or its glTF `extras`, says about it.

use boomcam_scene::{Instance, Roles, Scene, Target};
use glam::DVec3;
use serde_json::Value;

pub(crate) const ZONE: &str = "camzone";
pub(crate) const TARGET: &str = "target";
/// The radius of a target that has no mesh, in metres.
const BARE_TARGET_RADIUS: f64 = 0.5;

pub(crate) fn says(mark: &str, name: &str, extras: &Value) -> bool {
    plain(name).strip_suffix(mark).is_some_and(|rest| rest.ends_with('-')) || is_set(extras, mark)
}

/// `inherited` is what the node's parents said.
pub(crate) fn roles(name: &str, extras: &Value, inherited: Roles) -> Roles {
    let says = |mark: &str| says(mark, name, extras);
    if says(ZONE) {
        Roles::NONE
    } else if says("camblock") {
        Roles { stops_player: false, ..Roles::COLLISION_ONLY }
    } else {
        let is_unseen = says("colonly") || says("convcolonly") || plain(name).starts_with("ucx_");
        let roles = if is_unseen { Roles::COLLISION_ONLY } else { inherited };
        Roles { stops_camera: roles.stops_camera && !says("camignore"), ..roles }
    }
}

/// The ball round `instances`, or a small one at `origin` if there are none.
pub(crate) fn target(name: &str, instances: &[Instance], origin: DVec3, scene: &Scene) -> Target {
    let bounds = scene.bounds_of(instances);
    let centre = if bounds.is_empty() { origin } else { bounds.centre() };
    let corners = instances.iter().flat_map(|instance| instance.triangles(&scene.shapes)).flatten();
    let radius = corners.map(|corner| corner.distance(centre)).reduce(f64::max).unwrap_or(BARE_TARGET_RADIUS);
    Target { name: name.into(), centre, radius, node: None }
}

pub(crate) fn is_spawn(name: &str, extras: &Value) -> bool {
    plain(name) == "spawn" || is_set(extras, "spawn")
}

/// Exporters write a custom property as a boolean, a number or text.
fn is_set(extras: &Value, mark: &str) -> bool {
    let is_on = |value: &Value| match value {
        Value::String(text) => !["0", "false", "off", "no"].contains(&text.to_lowercase().as_str()),
        other => other.as_bool().or(other.as_f64().map(|number| number != 0.0)).unwrap_or(false),
    };
    let mut properties = extras.as_object().into_iter().flatten();
    properties.any(|(key, value)| key.trim_start_matches('-').eq_ignore_ascii_case(mark) && is_on(value))
}

/// In lower case, and without the `.001` that Blender gives to a copy.
fn plain(name: &str) -> String {
    let copy_of = name.rsplit_once('.').filter(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()));
    copy_of.map_or(name, |(original, _)| original).trim().to_lowercase()
}

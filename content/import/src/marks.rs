//! What a node's name says about it.

use boomcam_scene::Roles;

/// `inherited` is what the node's parents said.
pub(crate) fn roles(name: &str, inherited: Roles) -> Roles {
    let name = plain(name);
    if name.ends_with("-camblock") {
        Roles { stops_player: false, ..Roles::COLLISION_ONLY }
    } else if name.ends_with("-camignore") {
        Roles { stops_camera: false, ..inherited }
    } else if name.ends_with("-colonly") || name.starts_with("ucx_") {
        Roles::COLLISION_ONLY
    } else {
        inherited
    }
}

pub(crate) fn is_spawn(name: &str) -> bool {
    plain(name) == "spawn"
}

/// In lower case, and without the `.001` that Blender gives to a copy.
fn plain(name: &str) -> String {
    let copy_of = name.rsplit_once('.').filter(|(_, number)| number.bytes().all(|byte| byte.is_ascii_digit()));
    copy_of.map_or(name, |(original, _)| original).trim().to_lowercase()
}

//! Finds a sky that a level brings as geometry. It would otherwise put the whole level in shadow.

use std::collections::BTreeMap;

use boomcam_scene::{Bounds, Instance, Scene};

/// An object that is not named as a sky is one if it is this many times as wide and high as all that it encloses.
const UNNAMED_MARGIN: f64 = 3.0;

/// A sky casts no shadow. It is what encloses the rest of the level, if that is named as a sky or is far larger than the rest.
pub(crate) fn let_daylight_in(scene: &mut Scene) {
    let boxes: Vec<Bounds> = scene.instances.iter().map(|instance| rough_bounds(instance, scene)).collect();
    let Some(is_sky) = named_sky(scene, &boxes).or_else(|| vast_object(scene, &boxes)) else { return };
    for (instance, _) in scene.instances.iter_mut().zip(is_sky).filter(|&(_, is_sky)| is_sky) {
        instance.roles.casts_shadow = false;
    }
}

/// A few corners place a large object well enough, and keep this quick in a level of many copies. It is empty for what is not drawn.
fn rough_bounds(instance: &Instance, scene: &Scene) -> Bounds {
    let shape = &scene.shapes[instance.shape];
    let corners = shape.triangles.iter().step_by(shape.triangles.len() / 256 + 1).flatten();
    let drawn = corners.filter(|_| instance.roles.drawn);
    Bounds::of(drawn.map(|&corner| instance.position(&shape.vertices[corner as usize])))
}

/// Which instances are a sky by their own names or their materials'. It may be in several pieces, such as a box's six sides.
fn named_sky(scene: &Scene, boxes: &[Bounds]) -> Option<Vec<bool>> {
    let is_named = |instance: &Instance| says_sky(&instance.name) || says_sky(&scene.materials[instance.material].name);
    let named: Vec<bool> = scene.instances.iter().map(is_named).collect();
    let [_, level] = split(boxes, &named);
    // A sky bridge lies within the level.
    let is_within = |bounds: &Bounds| bounds.is_empty() || level.contains(bounds.min) && level.contains(bounds.max);
    let is_sky: Vec<bool> =
        named.into_iter().zip(boxes).map(|(is_named, bounds)| is_named && !is_within(bounds)).collect();
    let [sky, rest] = split(boxes, &is_sky);
    is_over(sky, rest).then_some(is_sky)
}

/// Which instances are the largest object, if that dwarfs all the others.
fn vast_object(scene: &Scene, boxes: &[Bounds]) -> Option<Vec<bool>> {
    let mut objects: BTreeMap<&str, Bounds> = BTreeMap::new();
    for (instance, &bounds) in scene.instances.iter().zip(boxes).filter(|(_, bounds)| !bounds.is_empty()) {
        let object = objects.entry(&instance.name).or_insert(Bounds::EMPTY);
        *object = object.union(bounds);
    }
    let volume = |bounds: &Bounds| bounds.size().element_product();
    let (largest, _) = objects.into_iter().max_by(|(_, a), (_, b)| volume(a).total_cmp(&volume(b)))?;
    let is_sky: Vec<bool> = scene.instances.iter().map(|instance| instance.name == largest).collect();
    let [sky, rest] = split(boxes, &is_sky);
    // A room with a table in it is also far larger than what it holds, so an unnamed sky must hold something to walk in.
    let is_vast = rest.size().max_element() > 20.0 && sky.size().cmpgt(UNNAMED_MARGIN * rest.size()).all();
    (is_over(sky, rest) && is_vast).then_some(is_sky)
}

/// The box round those that are chosen, and the box round the others.
fn split(boxes: &[Bounds], is_chosen: &[bool]) -> [Bounds; 2] {
    [true, false].map(|side| {
        let members = boxes.iter().zip(is_chosen).filter(|&(_, &is_chosen)| is_chosen == side);
        members.fold(Bounds::EMPTY, |all, (&bounds, _)| all.union(bounds))
    })
}

/// A dome may stand on the ground, and the ground may run past its foot.
fn is_over(sky: Bounds, rest: Bounds) -> bool {
    !rest.is_empty() && sky.contains(rest.centre().with_y(rest.max.y)) && sky.max.y > rest.max.y
}

/// Whether a word of the name starts with "sky", as in `night_sky`, `NightSky` and `skybox`, or it has "skybox" or "skydome" anywhere.
fn says_sky(name: &str) -> bool {
    let lower = name.to_ascii_lowercase();
    let starts_word = |at: usize| {
        let (before, rest) = name.split_at(at);
        !before.ends_with(char::is_alphabetic) || before.ends_with(char::is_lowercase) && rest.starts_with('S')
    };
    let is_sky = |(at, _): (usize, &str)| starts_word(at) && !lower[at..].starts_with("skyscraper");
    lower.match_indices("sky").any(is_sky) || lower.contains("skybox") || lower.contains("skydome")
}

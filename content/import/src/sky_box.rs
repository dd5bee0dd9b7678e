//! Finds a sky that a level brings as geometry. It would otherwise put the whole level in shadow.

use std::collections::HashMap;

use boomcam_scene::{Bounds, Instance, Scene};

/// An object that is not named as a sky is one if it is this many times as wide and high as all that it encloses.
const UNNAMED_MARGIN: f64 = 3.0;

/// The largest object casts no shadow if it encloses all the others, and is named as a sky or is far larger than they are.
pub(crate) fn let_daylight_in(scene: &mut Scene) {
    let mut objects: HashMap<&str, Bounds> = HashMap::new();
    for instance in scene.instances.iter().filter(|instance| instance.roles.drawn) {
        let shape = &scene.shapes[instance.shape];
        // A few corners place a large object well enough, and keep this quick in a level of many copies.
        let corners = shape.triangles.iter().step_by(shape.triangles.len() / 256 + 1).flatten();
        let bounds = Bounds::of(corners.map(|&corner| instance.position(&shape.vertices[corner as usize])));
        let object = objects.entry(&instance.name).or_insert(Bounds::EMPTY);
        *object = object.union(bounds);
    }
    let volume = |bounds: &Bounds| bounds.size().element_product();
    let Some((&name, &outer)) =
        objects.iter().max_by(|(a, first), (b, second)| volume(first).total_cmp(&volume(second)).then(a.cmp(b)))
    else {
        return;
    };
    let inner = objects
        .iter()
        .filter(|(other, _)| **other != name)
        .fold(Bounds::EMPTY, |inner, (_, &bounds)| inner.union(bounds));
    let says_sky = |text: &str| text.to_lowercase().contains("sky") && !text.to_lowercase().contains("skyscraper");
    let is_own = |instance: &&Instance| instance.name == name;
    let is_named = says_sky(name)
        || scene.instances.iter().filter(is_own).all(|instance| says_sky(&scene.materials[instance.material].name));
    // A dome may stand on the ground, and the ground may run past its foot.
    let is_over = !inner.is_empty() && outer.contains(inner.centre().with_y(inner.max.y)) && outer.max.y > inner.max.y;
    // A room with a table in it is also far larger than what it holds, so an unnamed sky must hold something to walk in.
    let is_vast = inner.size().max_element() > 20.0 && outer.size().cmpgt(UNNAMED_MARGIN * inner.size()).all();
    if is_over && (is_named || is_vast) {
        let name = name.to_owned();
        for instance in scene.instances.iter_mut().filter(|instance| instance.name == name) {
            instance.roles.casts_shadow = false;
        }
    }
}

//! `builtin:flat`: level ground at y = 0.

use boomcam_scene::{Material, Place, Scene};
use glam::Vec2;

use crate::solids::{Paint, Solids};

/// The ground's tile edges. The tiles grow outward, since f32 interpolates poorly across a huge triangle at the feet.
const EDGES: [f32; 8] = [-5000.0, -1000.0, -200.0, -40.0, 40.0, 200.0, 1000.0, 5000.0];

pub(crate) fn flat() -> Scene {
    let mut solids = Solids::named("ground");
    for x in EDGES.windows(2) {
        for z in EDGES.windows(2) {
            solids.floor(Paint::of(0), Vec2::new(x[0], z[0]), Vec2::new(x[1], z[1]), 0.0);
        }
    }
    let materials = vec![Material::grid()];
    let mut shapes = Vec::new();
    let instances = solids.finish(&mut shapes);
    Scene { format: "builtin", shapes, instances, materials, spawn: Some(Place::default()), ..Scene::default() }
}

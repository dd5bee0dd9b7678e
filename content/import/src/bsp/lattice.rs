//! What both games' light for bodies has in common: it is known at the points of a lattice, and blended between them.

use boomcam_scene::AmbientCube;
use glam::{DVec3, IVec3, Vec3};

/// Blends the eight points round `at`, which counts in cells. `sample` gives `None` for a point inside a wall. Where all
/// eight are, `fallback` is left.
pub(super) fn blend(at: DVec3, fallback: &AmbientCube, sample: impl Fn(IVec3) -> Option<AmbientCube>) -> AmbientCube {
    const FALLBACK_WEIGHT: f32 = 1e-4;
    let at = at.clamp(DVec3::splat(-1e8), DVec3::splat(1e8));
    let mut sum = AmbientCube::default();
    sum.add_scaled(fallback, FALLBACK_WEIGHT);
    let mut total_weight = FALLBACK_WEIGHT;
    for corner in 0..8 {
        let point = at.floor().as_ivec3() + IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2);
        if let Some(light) = sample(point) {
            let weight = (1.0 - (point.as_dvec3() - at).abs()).element_product() as f32;
            sum.add_scaled(&light, weight);
            total_weight += weight;
        }
    }
    AmbientCube(sum.0.map(|side| side / total_weight))
}

/// For where a map says nothing of its light. It comes mostly from above, so that a body still shows its shape. It is in
/// the map's axes, with Z up.
pub(super) fn even_light(mean: Vec3) -> AmbientCube {
    AmbientCube([1.1, 0.9, 1.05, 0.95, 1.35, 0.65].map(|share| mean * share))
}

/// The world's Y is a map's Z, and the world's Z is a map's -Y.
pub(super) fn in_world_axes(cube: AmbientCube) -> AmbientCube {
    AmbientCube([0, 1, 4, 5, 3, 2].map(|side| cube.0[side]))
}

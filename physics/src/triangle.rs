//! Triangles. The exact tests are the camera library's.

pub use boomcam_camera::triangle::{Triangle, closest_on_segment};
use boomcam_scene::Bounds;
use glam::DVec3;

/// The faces of a box whose corners are in the order of [`Bounds::corners`].
pub fn triangles_of_box(corners: [DVec3; 8]) -> impl Iterator<Item = Triangle> {
    let halves = Bounds::FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.map(move |half| Triangle(half.map(|corner| corners[corner])))
}

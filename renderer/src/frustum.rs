//! What a view can see, relative to its lens.

use std::ops::Range;

use boomcam_scene::Bounds;
use glam::{DMat4, DVec3, DVec4};

/// The four side planes of a projection. Depth needs none: the view's is infinite, and a cascade's is clamped.
pub(crate) struct Frustum {
    lens: DVec3,
    sides: [DVec4; 4],
}

impl Frustum {
    pub fn new(clip_from_world: DMat4, lens: DVec3) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        Self { lens, sides: [w + x, w - x, w + y, w - y] }
    }

    pub fn may_see(&self, bounds: Bounds) -> bool {
        let centre = (bounds.centre() - self.lens).extend(1.0);
        let half_size = bounds.size() / 2.0;
        self.sides.iter().all(|side| side.dot(centre) + side.truncate().abs().dot(half_size) >= 0.0)
    }

    /// Whether any of `bounds` may be in view as it moves by `travel`, and at one of these `depths` along `forward`.
    pub fn may_see_swept(&self, bounds: Bounds, travel: DVec3, forward: DVec3, depths: Range<f64>) -> bool {
        let centre = (bounds.centre() - self.lens).extend(1.0);
        let half_size = bounds.size() / 2.0;
        let ends = [forward.extend(-depths.start), (-forward).extend(depths.end)];
        self.sides.iter().chain(&ends).all(|plane| {
            let normal = plane.truncate();
            plane.dot(centre) + normal.abs().dot(half_size) + normal.dot(travel).max(0.0) >= 0.0
        })
    }

    /// The least and greatest depth along `forward` of the part of `bounds` that is in view.
    pub fn depth_range(&self, bounds: Bounds, forward: DVec3) -> Option<(f64, f64)> {
        let corners = bounds.corners().map(|corner| corner - self.lens);
        let in_view = Bounds::FACES
            .iter()
            .flat_map(|face| self.sides.iter().fold(face.map(|corner| corners[corner]).to_vec(), clip));
        let depths = in_view.map(|point| point.dot(forward)).chain(bounds.contains(self.lens).then_some(0.0));
        depths.map(|depth| (depth, depth)).reduce(|(least, most), (depth, _)| (least.min(depth), most.max(depth)))
    }
}

/// The part of a convex polygon on the inner side of a plane.
fn clip(polygon: Vec<DVec3>, plane: &DVec4) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [from_side, to_side] = [from, to].map(|point| plane.dot(point.extend(1.0)));
        if from_side >= 0.0 {
            kept.push(from);
        }
        if from_side * to_side < 0.0 {
            kept.push(from.lerp(to, from_side / (from_side - to_side)));
        }
    }
    kept
}

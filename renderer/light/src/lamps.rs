//! A level's lamps, and how far each can shine in every direction before a fixed surface stops it.

use std::sync::{Arc, OnceLock};

use boomcam_scene::{Bounds, Lamp};
use glam::{DVec3, Vec2, Vec2Swizzles, Vec3, Vec3A, Vec3Swizzles};

use crate::bvh::{Aabb, Bvh, Ray};
use crate::geometry::Geometry;

/// The most lamps that shine. A level with more keeps its brightest.
pub const MOST_LAMPS: usize = 1024;
/// A lamp is often put inside the mesh of its bulb, so the backs of faces within this many metres cast no shadow.
pub const HOUSING_RADIUS: f32 = 0.5;
/// Bounced light treats a lamp as being at least this far off, or the bright spot beside it would make blotches.
const LEAST_DISTANCE: f32 = 0.6;

/// The distance to the nearest fixed surface round one lamp, with the sphere unfolded on to a square as an octahedron.
pub struct LampMap {
    /// In rows, as shares of the lamp's range, with 65535 for all of it. A texel that lies across an edge has
    /// the nearer side's distance, so that light errs toward stopping short.
    pub distances: Vec<u16>,
    /// The box round all that the lamp reaches.
    pub bounds: Bounds,
}

impl LampMap {
    pub const SIDE: usize = 96;
    /// A point is lifted off its surface by this share of its distance from the lamp, or it would shadow itself.
    pub const LIFT: f32 = 0.09;

    fn trace(lamp: &Lamp, origin: DVec3, geometry: &Geometry) -> Self {
        const CORNERS: usize = LampMap::SIDE + 1;
        /// A texel whose corners are on average this many times as far as the nearest lies across an edge.
        const EDGE_RATIO: f32 = 1.12;
        /// In metres. It is less than any wall is thick, and lets light into the corners of a room.
        const SLACK: f32 = 0.06;
        let from = (lamp.position - origin).as_vec3a();
        let mut reached = Bounds::of([lamp.position]);
        let mut corners = Vec::with_capacity(CORNERS * CORNERS);
        for index in 0..CORNERS * CORNERS {
            let at = Vec2::new((index % CORNERS) as f32, (index / CORNERS) as f32) / Self::SIDE as f32;
            let direction = direction_at(at);
            let distance = reach(Ray { from, direction }, lamp.range, geometry);
            if lamp.cone.is_none_or(|cone| cone.direction.dot(direction.into()) > cone.outer_cosine - Self::LIFT) {
                let end = lamp.position + (direction * distance).as_dvec3();
                reached = reached.union(Bounds::of([end]).grown(f64::from(2.0 * Self::LIFT * distance)));
            }
            corners.push(distance);
        }
        let texel = |index: usize| {
            let first = index / Self::SIDE * CORNERS + index % Self::SIDE;
            let four = [0, 1, CORNERS, CORNERS + 1].map(|step| corners[first + step]);
            let least = four.into_iter().fold(f32::MAX, f32::min);
            let mean = four.iter().sum::<f32>() / 4.0;
            let distance = if mean < EDGE_RATIO * least { mean } else { least };
            ((distance + SLACK) / lamp.range * f32::from(u16::MAX)) as u16
        };
        Self { distances: (0..Self::SIDE * Self::SIDE).map(texel).collect(), bounds: reached }
    }

    /// Whether the lamp reaches a point at this offset from it, given in units of its range.
    fn reaches(&self, offset: Vec3A) -> bool {
        let texel = (place_of(offset) * Self::SIDE as f32).as_uvec2().min(glam::UVec2::splat(Self::SIDE as u32 - 1));
        offset.length() * f32::from(u16::MAX)
            <= f32::from(self.distances[texel.y as usize * Self::SIDE + texel.x as usize])
    }
}

/// How far a ray from a lamp gets, past the lamp's housing.
fn reach(ray: Ray, range: f32, geometry: &Geometry) -> f32 {
    const STEP: f32 = 2e-3;
    let mut travelled = 0.0;
    while let Some(hit) = geometry.cast(Ray { from: ray.at(travelled), ..ray }, range - travelled) {
        travelled += hit.distance;
        if !hit.is_back || travelled > HOUSING_RADIUS {
            return travelled;
        }
        travelled += STEP;
    }
    range
}

/// The direction at a place on the square, whose sides run from 0 to 1.
fn direction_at(place: Vec2) -> Vec3A {
    let flat = 2.0 * place - 1.0;
    let height = 1.0 - flat.x.abs() - flat.y.abs();
    let across = flat + height.min(0.0) * flat.signum();
    Vec3A::new(across.x, -height, across.y).normalize()
}

/// The inverse of [`direction_at`]. The square's middle looks down, where most lamps shine. `place_on_map` in
/// `far_lamps.wgsl` is the same.
fn place_of(offset: Vec3A) -> Vec2 {
    let flat = offset.xz() / offset.abs().element_sum().max(1e-12);
    let folded = if offset.y > 0.0 { (1.0 - flat.yx().abs()) * flat.signum() } else { flat };
    0.5 * folded + 0.5
}

pub(crate) struct Lamps {
    all: Arc<[Lamp]>,
    origin: DVec3,
    maps: Vec<OnceLock<Arc<LampMap>>>,
    /// Over the boxes of their ranges.
    tree: Bvh,
}

impl Lamps {
    pub fn new(all: Arc<[Lamp]>, origin: DVec3) -> Self {
        let range_box = |lamp: &Lamp| {
            let centre = (lamp.position - origin).as_vec3a();
            Aabb { min: centre - lamp.range, max: centre + lamp.range }
        };
        let tree = Bvh::new(&Vec::from_iter(all.iter().map(range_box)), 1, |lamp| lamp[0]);
        Self { maps: all.iter().map(|_| OnceLock::new()).collect(), all, origin, tree }
    }

    /// It is traced when it is first asked for.
    pub fn map(&self, lamp: usize, geometry: &Geometry) -> &Arc<LampMap> {
        self.maps[lamp].get_or_init(|| Arc::new(LampMap::trace(&self.all[lamp], self.origin, geometry)))
    }

    /// The irradiance on a surface. `lit` gives a lamp's map and the share of its light to count, or `None` to skip it.
    pub fn irradiance<'a>(
        &self,
        point: Vec3A,
        normal: Vec3A,
        lit: impl Fn(usize) -> Option<(&'a LampMap, f32)>,
    ) -> Vec3 {
        let mut sum = Vec3::ZERO;
        self.tree.touches(Aabb::of([point]), |index| {
            let lamp = &self.all[index as usize];
            let offset = point - (lamp.position - self.origin).as_vec3a();
            let (from_lamp, distance) = offset.normalize_and_length();
            // The fall-off and the cone of KHR_lights_punctual.
            let in_range = (1.0 - (distance / lamp.range).powi(4)).max(0.0);
            let (axis, cone_offset) = lamp.cone_terms();
            let in_cone = (axis.dot(from_lamp.into()) + cone_offset).clamp(0.0, 1.0).powi(2);
            let share = in_range * in_cone * -normal.dot(from_lamp) / distance.max(LEAST_DISTANCE).powi(2);
            if share > 0.0
                && let Some((map, glow)) = lit(index as usize)
                && map.reaches((offset + normal * LampMap::LIFT * distance) / lamp.range)
            {
                sum += lamp.intensity * share * glow;
            }
            // No lamp ends the search.
            false
        });
        sum
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_comes_back_from_its_place_on_the_map() {
        for direction in crate::cube::spiral(200) {
            assert!(direction_at(place_of(direction)).distance(direction) < 1e-5, "{direction}");
        }
    }
}

//! An upright capsule against one triangle. With no length it is a ball.

use boomcam_scene::Bounds;
use glam::{DVec3, Vec3Swizzles};

use crate::triangle::{Triangle, closest_on_segment};

/// A gap under this, in metres, is a touch.
const TOUCH: f64 = 1e-7;
/// A triangle gets the exact test unless a plane parts it from the capsule with this many metres to spare.
const PLANE_MARGIN: f64 = 1e-5;
/// A head-on sweep needs two iterations and a graze about twenty.
const MOST_ITERATIONS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    /// The centre of the lower cap.
    pub base: DVec3,
    /// From there up to the centre of the upper cap.
    pub length: f64,
    pub radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    /// On the triangle.
    pub point: DVec3,
    /// From the triangle toward the capsule. At an edge it is not the face's normal.
    pub normal: DVec3,
    /// Negative for an overlap.
    pub gap: f64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub distance: f64,
    pub point: DVec3,
    pub normal: DVec3,
    pub triangle: Triangle,
}

impl Capsule {
    pub fn ball(centre: DVec3, radius: f64) -> Self {
        Self { base: centre, length: 0.0, radius }
    }

    pub fn moved(self, offset: DVec3) -> Self {
        Self { base: self.base + offset, ..self }
    }

    pub fn bounds(self) -> Bounds {
        Bounds { min: self.base, max: self.top() }.grown(self.radius)
    }

    fn top(self) -> DVec3 {
        self.base + DVec3::Y * self.length
    }

    pub fn contact(self, triangle: &Triangle) -> Contact {
        let (on_axis, point) = self.closest_points(triangle);
        let distance = on_axis.distance(point);
        if distance > 1e-9 {
            return Contact { point, normal: (on_axis - point) / distance, gap: distance - self.radius };
        }
        // The axis is on the triangle: leave along its normal, on the side that holds more of the capsule.
        let face = triangle.scaled_normal().normalize_or(DVec3::Y);
        let normal = if face.dot(self.base.midpoint(self.top()) - point) < -1e-9 { -face } else { face };
        Contact { point, normal, gap: normal.dot(self.base - point).min(normal.dot(self.top() - point)) - self.radius }
    }

    /// The nearest pair: a point on the axis, and one on the triangle.
    fn closest_points(self, triangle: &Triangle) -> (DVec3, DVec3) {
        // A floor or a ceiling is nearest to one end of the axis.
        let [a, b, c] = triangle.0;
        if self.length == 0.0 || a.y.max(b.y).max(c.y) < self.base.y {
            return (self.base, triangle.closest_point(self.base));
        }
        if a.y.min(b.y).min(c.y) > self.top().y {
            return (self.top(), triangle.closest_point(self.top()));
        }
        if let Some(height) = triangle.ray(self.base, DVec3::Y).filter(|&height| height <= self.length) {
            let pierced = self.base + DVec3::Y * height;
            return (pierced, pierced);
        }
        let mut best = (self.base, triangle.closest_point(self.base));
        let mut consider = |pair: (DVec3, DVec3)| {
            if pair.0.distance_squared(pair.1) < best.0.distance_squared(best.1) {
                best = pair;
            }
        };
        consider((self.top(), triangle.closest_point(self.top())));
        for [from, to] in triangle.edges() {
            // Seen from above, the axis is a point. A pair that this misses has an end of the axis in it.
            let along = (to - from).xz();
            let share =
                ((self.base - from).xz().dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
            let on_axis = closest_on_segment([self.base, self.top()], from.lerp(to, share));
            consider((on_axis, closest_on_segment([from, to], on_axis)));
        }
        best
    }

    /// The first touch within `length` along the unit `direction`. A capsule that starts on or in the triangle is
    /// stopped only if it would go deeper.
    ///
    /// The gap is a convex function of the travel, so Newton's method reaches its first zero and never passes it.
    pub fn sweep(self, triangle: &Triangle, direction: DVec3, length: f64) -> Option<Hit> {
        if self.surely_misses(triangle, direction, length) {
            return None;
        }
        let mut distance = 0.0;
        for iteration in 1.. {
            let Contact { point, normal, gap } = self.moved(direction * distance).contact(triangle);
            let closing = -direction.dot(normal);
            if closing <= 1e-9 {
                break;
            } else if gap <= TOUCH || iteration == MOST_ITERATIONS {
                return Some(Hit { distance, point, normal, triangle: *triangle });
            }
            distance += gap / closing;
            if distance > length {
                break;
            }
        }
        None
    }

    /// Whether one of two planes parts the triangle from the capsule for the whole of a sweep. This is far cheaper than
    /// a contact. The triangle's own plane rules out most large triangles, and one that faces the capsule most small ones.
    pub fn surely_misses(self, triangle: &Triangle, direction: DVec3, length: f64) -> bool {
        let [a, b, c] = triangle.0;
        let corners = [a - self.base, b - self.base, c - self.base];
        let travel = direction * length;
        let centre = (corners[0] + corners[1] + corners[2]) / 3.0;
        // Any plane that parts them is proof, so a guess will do. This one faces from the capsule's axis to the triangle's
        // centre, at the point of the sweep where those are nearest.
        let from_axis = |point: DVec3| point.with_y(point.y - point.y.clamp(0.0, self.length));
        let nearest_travel = direction * from_axis(centre).dot(direction).clamp(0.0, length);
        self.is_parted_along(from_axis(centre - nearest_travel), corners, travel)
            || self.is_parted_along(triangle.scaled_normal(), corners, travel)
    }

    /// The separating axis test. `corners` are relative to the base, and `normal` may have any length.
    #[inline]
    fn is_parted_along(self, normal: DVec3, corners: [DVec3; 3], travel: DVec3) -> bool {
        let along_triangle = DVec3::new(normal.dot(corners[0]), normal.dot(corners[1]), normal.dot(corners[2]));
        let along_travel = normal.dot(travel);
        let along_axis = normal.y * self.length;
        let lowest = along_travel.min(0.0) + along_axis.min(0.0);
        let highest = along_travel.max(0.0) + along_axis.max(0.0);
        let gap = (lowest - along_triangle.max_element()).max(along_triangle.min_element() - highest);
        gap > 0.0 && gap * gap > (self.radius + PLANE_MARGIN).powi(2) * normal.length_squared()
    }
}

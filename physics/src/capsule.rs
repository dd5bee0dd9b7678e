//! An upright capsule against one triangle. With no length it is a ball.

use boomcam_scene::Bounds;
use glam::{DVec3, Vec3Swizzles};

use crate::triangle::{Triangle, closest_on_segment};

/// A gap under this, in metres, is a touch.
const TOUCH: f64 = 1e-7;
/// A sweep that comes within this many metres of a triangle's plane gets the exact test.
const PLANE_MARGIN: f64 = 1e-3;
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
        let pierced = (self.length > 0.0).then(|| triangle.ray(self.base, DVec3::Y)).flatten();
        let (on_axis, point) = match pierced.filter(|&height| height <= self.length) {
            Some(height) => (self.base + DVec3::Y * height, self.base + DVec3::Y * height),
            None => self.closest_points(triangle),
        };
        let distance = on_axis.distance(point);
        if distance > 1e-9 {
            return Contact { point, normal: (on_axis - point) / distance, gap: distance - self.radius };
        }
        // The axis is on the triangle: leave along its normal, on the side that holds more of the capsule.
        let face = triangle.scaled_normal().normalize_or(DVec3::Y);
        let normal = if face.dot(self.base.midpoint(self.top()) - point) < -1e-9 { -face } else { face };
        Contact { point, normal, gap: normal.dot(self.base - point).min(normal.dot(self.top() - point)) - self.radius }
    }

    /// The nearest pair: a point on the axis, and one on a triangle that it does not pierce.
    fn closest_points(self, triangle: &Triangle) -> (DVec3, DVec3) {
        let mut best = (self.base, triangle.closest_point(self.base));
        if self.length == 0.0 {
            return best;
        }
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
        if self.stays_clear_of_plane(triangle, direction * length) {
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

    /// Whether the capsule keeps well to one side of the triangle's plane for all of `travel`. This is far cheaper than
    /// a contact, and rules out most of the triangles whose boxes a sweep passes through.
    fn stays_clear_of_plane(self, triangle: &Triangle, travel: DVec3) -> bool {
        let normal = triangle.scaled_normal();
        let start = normal.dot(self.base - triangle.0[0]);
        let along_travel = normal.dot(travel);
        let along_axis = normal.y * self.length;
        let lowest = start + along_travel.min(0.0) + along_axis.min(0.0);
        let highest = start + along_travel.max(0.0) + along_axis.max(0.0);
        lowest.max(-highest) > (self.radius + PLANE_MARGIN) * normal.length()
    }
}

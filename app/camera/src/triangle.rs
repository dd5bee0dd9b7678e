//! Exact questions about one triangle. Both of its sides count.
//!
//! It is public only for the viewer's physics, and is not part of the library's interface.

use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub struct Triangle(pub [DVec3; 3]);

impl Triangle {
    /// Toward the front, and twice the area long.
    #[inline]
    pub fn scaled_normal(&self) -> DVec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    #[inline]
    pub fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.0;
        [[a, b], [b, c], [c, a]]
    }

    #[inline]
    pub fn closest_point(&self, point: DVec3) -> DVec3 {
        let normal = self.scaled_normal();
        let beyond = |&[from, to]: &[DVec3; 2]| (to - from).cross(point - from).dot(normal) <= 0.0;
        let on_edges = self.edges().into_iter().filter(beyond).map(|edge| closest_on_segment(edge, point));
        on_edges
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
            .unwrap_or_else(|| point - normal * ((point - self.0[0]).dot(normal) / normal.length_squared()))
    }

    /// How far along the unit `direction` a ray meets the triangle (Möller and Trumbore).
    #[inline]
    pub fn ray(&self, from: DVec3, direction: DVec3) -> Option<f64> {
        /// A ray along the edge that two triangles share must not slip between them.
        const OVERLAP: f64 = 1e-9;
        let [a, b, c] = self.0;
        let (ab, ac, offset) = (b - a, c - a, from - a);
        let (p, q) = (direction.cross(ac), offset.cross(ab));
        let determinant = ab.dot(p);
        if determinant * determinant <= 1e-24 * ab.length_squared() * ac.length_squared() {
            return None;
        }
        let (u, v, distance) = (offset.dot(p) / determinant, direction.dot(q) / determinant, ac.dot(q) / determinant);
        (u >= -OVERLAP && v >= -OVERLAP && u + v <= 1.0 + OVERLAP && distance >= 0.0).then_some(distance)
    }
}

#[inline]
pub fn closest_on_segment([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

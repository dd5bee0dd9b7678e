//! An axis-aligned box.

use glam::{BVec3, DAffine3, DVec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: DVec3::INFINITY, max: DVec3::NEG_INFINITY };

    /// Each face's [`Self::corners`], counter-clockwise from outside.
    pub const FACES: [[usize; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    pub fn around(centre: DVec3, half_size: DVec3) -> Self {
        Self { min: centre - half_size, max: centre + half_size }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box round this one once it has been transformed.
    pub fn transformed(self, transform: DAffine3) -> Self {
        let half_size = transform.matrix3.abs() * (self.size() / 2.0);
        Self::around(transform.transform_point3(self.centre()), half_size)
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn centre(self) -> DVec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    pub fn contains(self, point: DVec3) -> bool {
        self.overlaps(Self { min: point, max: point })
    }

    pub fn overlaps(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Bits 0, 1 and 2 of a corner's index pick the far side on X, Y and Z.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|i| DVec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    /// How far along `direction` a ray from `from` enters the box, if it does within `length`. 0 from inside.
    pub fn entry(self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        let mut enter = 0.0_f64;
        let mut leave = length;
        for axis in 0..3 {
            let [low, high] = [self.min, self.max].map(|corner| corner[axis] - from[axis]);
            if direction[axis] != 0.0 {
                let [a, b] = [low, high].map(|offset| offset / direction[axis]);
                enter = enter.max(a.min(b));
                leave = leave.min(a.max(b));
            } else if low > 0.0 || high < 0.0 {
                return None;
            }
        }
        (enter <= leave).then_some(enter)
    }

    /// An origin for f32 coordinates within this box. It lies on a coarse grid, so that neighbouring shapes mostly
    /// share one and round their common edges alike.
    pub fn local_origin(self) -> DVec3 {
        const GRID: f64 = 256.0;
        if self.is_empty() { DVec3::ZERO } else { (self.centre() / GRID).round() * GRID }
    }
}

//! The light that arrives at a point, by direction.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A};

/// What a white face reflects if it looks along +X, -X, +Y, -Y, +Z and -Z (Mitchell et al., "Shading in Valve's Source
/// Engine", 2006). It is exact for floors and for most walls, which spherical harmonics of the same size are not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AmbientCube(pub [Vec3; 6]);

impl AmbientCube {
    /// What a white face with this normal reflects.
    pub fn facing(&self, normal: Vec3A) -> Vec3 {
        (0..3).map(|axis| self.0[face_along(normal, axis)] * normal[axis] * normal[axis]).sum()
    }

    /// Adds light that comes from one direction. `irradiance` is what it gives a face that is square to it.
    pub(crate) fn add_beam(&mut self, to_light: Vec3A, irradiance: Vec3) {
        for axis in 0..3 {
            self.0[face_along(to_light, axis)] += irradiance * (to_light[axis].abs() / PI);
        }
    }

    pub(crate) fn add_scaled(&mut self, other: &Self, scale: f32) {
        for (face, other) in self.0.iter_mut().zip(other.0) {
            *face += other * scale;
        }
    }
}

/// The index of the face on `axis` toward which `direction` leans.
pub(crate) fn face_along(direction: Vec3A, axis: usize) -> usize {
    2 * axis + usize::from(direction[axis] < 0.0)
}

/// The mean radiance of some rays on each face of a cube, weighted by the cosine. Each face divides by its own sum of
/// weights, so light that is the same all round gives no noise.
#[derive(Default)]
pub(crate) struct RayMean {
    sums: [Vec3; 6],
    weights: [f32; 6],
}

impl RayMean {
    pub fn add(&mut self, direction: Vec3A, radiance: Vec3) {
        for axis in 0..3 {
            let face = face_along(direction, axis);
            self.sums[face] += radiance * direction[axis].abs();
            self.weights[face] += direction[axis].abs();
        }
    }

    pub fn cube(&self) -> AmbientCube {
        AmbientCube(std::array::from_fn(|face| self.sums[face] / self.weights[face].max(1e-6)))
    }
}

/// Directions spread evenly over the sphere, on a Fibonacci spiral.
pub(crate) fn spiral(count: usize) -> Vec<Vec3A> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let direction = |index: usize| {
        let height = 1.0 - (2 * index + 1) as f32 / count as f32;
        let (sin, cos) = (GOLDEN_ANGLE * index as f32).sin_cos();
        let radius = (1.0 - height * height).sqrt();
        Vec3A::new(radius * cos, height, radius * sin)
    };
    (0..count).map(direction).collect()
}

/// How bright a colour looks, by the weights of Rec. 709.
pub(crate) fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

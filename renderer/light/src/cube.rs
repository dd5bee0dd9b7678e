//! The light that arrives at a point, by direction.

pub use boomcam_scene::AmbientCube;
use glam::{Vec3, Vec3A};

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
            let face = AmbientCube::face_along(direction, axis);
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

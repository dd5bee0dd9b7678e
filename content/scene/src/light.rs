//! A level's own light: its lamps, and what is baked into it.

use std::f32::consts::PI;

use glam::{DVec3, Vec3, Vec3A};

/// A point or spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub position: DVec3,
    /// What it gives a surface a metre away, in the units of the sun's irradiance.
    pub intensity: Vec3,
    pub range: f32,
    /// `None` for a point light.
    pub cone: Option<Cone>,
    /// The index of the prop whose glow switches it on and off. With none it is always on.
    pub prop: Option<usize>,
}

impl Lamp {
    /// An axis and an offset. Along a unit vector `v` from the lamp, its cone passes the square of `axis.dot(v) + offset`,
    /// held between 0 and 1.
    pub fn cone_terms(&self) -> (Vec3, f32) {
        let Some(cone) = self.cone else { return (Vec3::ZERO, 1.0) };
        let sharpness = (cone.inner_cosine - cone.outer_cosine).max(1e-3).recip();
        (cone.direction * sharpness, -cone.outer_cosine * sharpness)
    }
}

/// The beam of a spot light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub direction: Vec3,
    /// The cosine of the angle at which the light starts to fade.
    pub inner_cosine: f32,
    /// The cosine of the angle at which it has faded out.
    pub outer_cosine: f32,
}

/// The light that a map's compiler worked out for the things that move through the map.
pub trait BakedLight: std::fmt::Debug + Send + Sync {
    /// It changes smoothly as the point moves.
    fn at(&self, point: DVec3) -> AmbientCube;
}

/// What a white face reflects if it looks along +X, -X, +Y, -Y, +Z and -Z (Mitchell et al., "Shading in Valve's Source
/// Engine", 2006). It is exact for floors and for most walls, which spherical harmonics of the same size are not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AmbientCube(pub [Vec3; 6]);

impl AmbientCube {
    /// The index of the face on `axis` toward which `direction` leans.
    #[inline]
    pub fn face_along(direction: Vec3A, axis: usize) -> usize {
        2 * axis + usize::from(direction[axis] < 0.0)
    }

    /// What a white face with this normal reflects.
    #[inline]
    pub fn facing(&self, normal: Vec3A) -> Vec3 {
        (0..3).map(|axis| self.0[Self::face_along(normal, axis)] * normal[axis] * normal[axis]).sum()
    }

    /// Adds light that comes from one direction. `irradiance` is what it gives a face that is square to it.
    #[inline]
    pub fn add_beam(&mut self, to_light: Vec3A, irradiance: Vec3) {
        for axis in 0..3 {
            self.0[Self::face_along(to_light, axis)] += irradiance * (to_light[axis].abs() / PI);
        }
    }

    #[inline]
    pub fn add_scaled(&mut self, other: &Self, scale: f32) {
        for (face, other) in self.0.iter_mut().zip(other.0) {
            *face += other * scale;
        }
    }
}

/// The corners' weights, by the R2 sequence folded into the triangle.
pub fn point_in_triangle(index: u32) -> [f32; 3] {
    let [u, v] = [0.754_877_666, 0.569_840_291].map(|step: f64| (0.3 + step * f64::from(index)).fract() as f32);
    if u + v > 1.0 { [u + v - 1.0, 1.0 - u, 1.0 - v] } else { [1.0 - u - v, u, v] }
}

//! The sun's colour, the sky and the light under an open sky, from scattering in a clear atmosphere.
//!
//! Rayleigh and Mie single scattering with ozone, on the Earth's coefficients as Hillaire gives them ("A Scalable and
//! Production Ready Sky and Atmosphere Rendering Technique", 2020). One even term stands in for later bounces.

use std::f32::consts::PI;

use glam::{Vec3, Vec3A, Vec3Swizzles, vec3};

use crate::cube::{AmbientCube, RayMean, spiral};

/// The columns and rows of [`Daylight::sky`].
pub const SKY_TABLE_SIZE: [u32; 2] = [32, 48];

// Lengths are in kilometres.
const GROUND: f32 = 6360.0;
const TOP: f32 = 6440.0;
const RAYLEIGH: Vec3 = vec3(5.802e-3, 13.558e-3, 33.1e-3);
const MIE: f32 = 3.996e-3;
const OZONE: Vec3 = vec3(0.65e-3, 1.881e-3, 0.085e-3);
const MIE_ASYMMETRY: f32 = 0.76;
const EYE: Vec3 = vec3(0.0, GROUND + 0.2, 0.0);

/// Chosen so that white ground under the default sun comes out near 1.
const SUN_IRRADIANCE: f32 = 4.0;
const LATER_BOUNCES: f32 = 0.115;
/// The share of the sky that `clouds.wgsl` covers, and what a cloud sends down of the sky's light and of the sun's.
const CLOUD_COVER: f32 = 0.2;
const CLOUD_SHADE: f32 = 1.3;
const CLOUD_SUNLIGHT: f32 = 0.18;
/// Of the land that is taken to lie below the horizon, beyond the level.
const GROUND_ALBEDO: Vec3 = vec3(0.33, 0.3, 0.24);

pub struct Daylight {
    pub to_sun: Vec3,
    pub sun_irradiance: Vec3,
    /// Radiance by rows of height and columns of bearing from the sun, as `sky` in `lights.wgsl` reads it.
    pub sky: Vec<Vec3>,
    /// The light on open ground, without the sun's own beam.
    pub ambient: AmbientCube,
    /// The radiance from below the horizon.
    ground: Vec3,
}

impl Daylight {
    pub fn new(to_sun: Vec3) -> Self {
        let sun_irradiance = SUN_IRRADIANCE * transmittance(EYE, to_sun);
        let [columns, rows] = SKY_TABLE_SIZE;
        let in_table_axes = vec3((1.0 - to_sun.y * to_sun.y).max(0.0).sqrt(), to_sun.y, 0.0);
        let texel = |index: u32| {
            let u = ((index % columns) as f32 + 0.5) / columns as f32;
            let v = ((index / columns) as f32 + 0.5) / rows as f32;
            radiance(direction(2.0 * u.asin(), v * v), in_table_axes)
        };
        let sky = (0..columns * rows).map(texel).collect();
        let mut daylight = Self { to_sun, sun_irradiance, sky, ambient: AmbientCube::default(), ground: Vec3::ZERO };
        daylight.ground = GROUND_ALBEDO * (daylight.all_round().facing(Vec3A::Y) + sun_irradiance * to_sun.y / PI);
        daylight.ambient = daylight.all_round();
        daylight
    }

    /// What a ray that meets nothing sees, apart from the sun's disc. The clouds are spread evenly over the sky.
    pub(crate) fn radiance(&self, direction: Vec3A) -> Vec3 {
        if direction.y < 0.0 {
            return self.ground;
        }
        let toward_sun = direction.xz().normalize_or_zero().dot(self.to_sun.xz().normalize_or_zero());
        let [columns, rows] = SKY_TABLE_SIZE;
        let column = ((0.5 - 0.5 * toward_sun).sqrt() * columns as f32) as u32;
        let row = (direction.y.sqrt() * rows as f32) as u32;
        let clear = self.sky[(row.min(rows - 1) * columns + column.min(columns - 1)) as usize];
        clear.lerp(CLOUD_SHADE * clear + CLOUD_SUNLIGHT * self.sun_irradiance, CLOUD_COVER)
    }

    fn all_round(&self) -> AmbientCube {
        let mut mean = RayMean::default();
        for direction in spiral(512) {
            mean.add(direction, self.radiance(direction));
        }
        mean.cube()
    }
}

fn direction(bearing: f32, height: f32) -> Vec3 {
    let level = (1.0 - height * height).sqrt();
    vec3(level * bearing.cos(), height, level * bearing.sin())
}

/// What the air at a point does to light, per kilometre.
struct Air {
    rayleigh: Vec3,
    mie: f32,
    extinction: Vec3,
}

fn air(at: Vec3) -> Air {
    let height = (at.length() - GROUND).max(0.0);
    let rayleigh = RAYLEIGH * (-height / 8.0).exp();
    let mie = MIE * (-height / 1.2).exp();
    let ozone = OZONE * (1.0 - (height - 25.0).abs() / 15.0).max(0.0);
    Air { rayleigh, mie, extinction: rayleigh + 1.1 * mie + ozone }
}

/// Points on the way out to space, with the length that each stands for. They crowd near the start, where air is thick.
fn march(from: Vec3, way: Vec3, steps: u32) -> impl Iterator<Item = (Vec3, f32)> {
    let along = from.dot(way);
    let length = (along * along + (TOP - from.length()) * (TOP + from.length())).max(0.0).sqrt() - along;
    let reach = move |step: u32| length * (step as f32 / steps as f32).powi(2);
    (0..steps).map(move |step| (from + way * reach(step).midpoint(reach(step + 1)), reach(step + 1) - reach(step)))
}

fn transmittance(from: Vec3, way: Vec3) -> Vec3 {
    (-march(from, way, 6).map(|(at, length)| air(at).extinction * length).sum::<Vec3>()).exp()
}

fn radiance(way: Vec3, to_sun: Vec3) -> Vec3 {
    let cosine = way.dot(to_sun);
    let g = MIE_ASYMMETRY;
    let rayleigh_phase = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
    let mie_phase = (1.0 - g * g) / (4.0 * PI * (1.0 + g * g - 2.0 * g * cosine).powf(1.5));
    let bounced = LATER_BOUNCES * vec3(0.62, 0.85, 1.3) * (0.12 + 0.88 * to_sun.y.max(0.0).sqrt());
    let mut light = Vec3::ZERO;
    let mut through = Vec3::ONE;
    for (at, length) in march(EYE, way, 14) {
        let Air { rayleigh, mie, extinction } = air(at);
        let scattered =
            (rayleigh * rayleigh_phase + mie * mie_phase) * transmittance(at, to_sun) + (rayleigh + mie) * bounced;
        let passed = (-extinction * length).exp();
        light += through * scattered * (1.0 - passed) / extinction.max(Vec3::splat(1e-12));
        through *= passed;
    }
    light * SUN_IRRADIANCE
}

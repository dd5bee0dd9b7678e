//! The sun's colour, the sky and the ambient light, from scattering in a clear atmosphere.
//!
//! Rayleigh and Mie single scattering with ozone, on the Earth's coefficients as Hillaire gives them ("A Scalable and
//! Production Ready Sky and Atmosphere Rendering Technique", 2020). One even term stands in for later bounces.

use std::f32::consts::PI;

use glam::{Vec3, vec3};

pub(crate) const TABLE_SIZE: [u32; 2] = [32, 48];

// Lengths are in kilometres.
const GROUND: f32 = 6360.0;
const TOP: f32 = 6440.0;
const RAYLEIGH: Vec3 = vec3(5.802e-3, 13.558e-3, 33.1e-3);
const MIE: f32 = 3.996e-3;
const OZONE: Vec3 = vec3(0.65e-3, 1.881e-3, 0.085e-3);
const MIE_ASYMMETRY: f32 = 0.76;
const EYE: Vec3 = vec3(0.0, GROUND + 0.2, 0.0);

/// Chosen so that white ground under the default sun comes out near 1.
const SUN_IRRADIANCE: f32 = 3.7;
const LATER_BOUNCES: f32 = 0.115;
const GROUND_ALBEDO: Vec3 = vec3(0.33, 0.3, 0.24);
/// Added on the faces along +X, -X, +Y, -Y, +Z and -Z, unevenly, so that no room is black and no corner is flat.
const AMBIENT_FLOOR: [f32; 6] = [0.22, 0.27, 0.27, 0.05, 0.08, 0.12];

pub(crate) struct Daylight {
    pub to_sun: Vec3,
    pub sun_irradiance: Vec3,
    /// Radiance by rows of height and columns of bearing from the sun, as `sky` in `lights.wgsl` reads it.
    pub sky: Vec<Vec3>,
    /// What a white face along each axis reflects.
    pub ambient: [Vec3; 6],
}

impl Daylight {
    pub fn new(to_sun: Vec3) -> Self {
        let sun_irradiance = SUN_IRRADIANCE * transmittance(EYE, to_sun);
        let [columns, rows] = TABLE_SIZE;
        let in_table_axes = vec3((1.0 - to_sun.y * to_sun.y).max(0.0).sqrt(), to_sun.y, 0.0);
        let texel = |index: u32| {
            let u = ((index % columns) as f32 + 0.5) / columns as f32;
            let v = ((index / columns) as f32 + 0.5) / rows as f32;
            radiance(direction(2.0 * u.asin(), v * v), in_table_axes)
        };
        Self {
            to_sun,
            sun_irradiance,
            sky: (0..columns * rows).map(texel).collect(),
            ambient: ambient(to_sun, sun_irradiance),
        }
    }
}

fn direction(bearing: f32, height: f32) -> Vec3 {
    let level = (1.0 - height * height).sqrt();
    vec3(level * bearing.cos(), height, level * bearing.sin())
}

fn ambient(to_sun: Vec3, sun_irradiance: Vec3) -> [Vec3; 6] {
    const SAMPLES: u32 = 96;
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let dome = (0..SAMPLES).map(|index| direction(GOLDEN_ANGLE * index as f32, (index as f32 + 0.5) / SAMPLES as f32));
    let dome: Vec<(Vec3, Vec3)> = dome.map(|way| (way, radiance(way, to_sun))).collect();
    let from_sky = |normal: Vec3| {
        dome.iter().map(|&(way, light)| light * way.dot(normal).max(0.0)).sum::<Vec3>() * 2.0 / SAMPLES as f32
    };
    let ground = GROUND_ALBEDO * (from_sky(Vec3::Y) + sun_irradiance * to_sun.y / PI);
    let normals = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
    std::array::from_fn(|face| {
        let light = from_sky(normals[face]) + ground * (1.0 - normals[face].y) / 2.0;
        // Indoors this stands for light that has bounced off walls, which is far less blue than the sky.
        light.lerp(Vec3::splat(light.element_sum() / 3.0), 0.3) * 0.7 + AMBIENT_FLOOR[face]
    })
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

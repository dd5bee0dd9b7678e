//! A level's own light: its lamps, and what is baked into it.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec2, Vec3};

use crate::{LIGHTMAP_RANGE, Lighting, Mesh, Scene, linear_from_srgb};

/// About how many places a level's floors are sampled at.
const SAMPLES: f64 = 100_000.0;
/// How many cells down a body in the air looks for a floor.
const DEEPEST_FLOOR: i32 = 8;

/// A point or spot light. It casts no shadow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub position: DVec3,
    /// What it gives a surface a metre away, in the units of the sun's irradiance.
    pub intensity: Vec3,
    pub range: f32,
    /// A spot's way, and the cosines at which it starts to fade and has faded.
    pub cone: Option<(Vec3, [f32; 2])>,
}

/// The baked light on a level's floors, cell by cell. A body takes it, so that it is as bright as where it stands.
#[derive(Clone, Debug)]
pub struct BakedLight {
    cell_metres: f64,
    /// Each cell's light times its area, and that area.
    cells: HashMap<IVec3, (Vec3, f32)>,
    mean: Vec3,
}

impl BakedLight {
    /// `None` unless the scene has baked floors.
    pub fn survey(scene: &Scene) -> Option<Self> {
        let is_baked = |mesh: &&Mesh| mesh.roles.drawn && scene.materials[mesh.material].lighting == Lighting::Baked;
        let mut floors: Vec<(&Mesh, [u32; 3], f64)> = Vec::new();
        for mesh in scene.meshes.iter().filter(is_baked) {
            for &triangle in mesh.triangles.iter() {
                let [a, b, c] = triangle.map(|corner| mesh.position(corner));
                let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
                floors.extend((normal.y > 0.5).then_some((mesh, triangle, twice_area / 2.0)));
            }
        }
        let spacing = (floors.iter().map(|floor| floor.2).sum::<f64>() / SAMPLES).sqrt().max(0.4);
        let mut light = Self { cell_metres: 2.5 * spacing, cells: HashMap::new(), mean: Vec3::ZERO };
        let mut total = 0.0;
        for (mesh, triangle, area) in floors {
            let count = (area / spacing.powi(2)).ceil();
            for weights in (0..count as u32).map(point_in_triangle) {
                let at: DVec3 = (0..3).map(|i| mesh.position(triangle[i]) * f64::from(weights[i])).sum();
                let (sample, weight) = (light_at(scene, mesh, triangle, weights), (area / count) as f32);
                let cell = light.cells.entry((at / light.cell_metres).round().as_ivec3()).or_default();
                *cell = (cell.0 + sample * weight, cell.1 + weight);
                (light.mean, total) = (light.mean + sample * weight, total + weight);
            }
        }
        (total > 0.0).then(|| Self { mean: light.mean / total, ..light })
    }

    /// It changes smoothly as the feet move.
    pub fn at(&self, feet: DVec3) -> Vec3 {
        let at = feet / self.cell_metres;
        let (mut sum, mut total) = (self.mean * 1e-7, 1e-7);
        for [x, y, z] in (-DEEPEST_FLOOR..=1).flat_map(|y| [[0, y, 0], [1, y, 0], [0, y, 1], [1, y, 1]]) {
            let cell = (at.floor() + IVec3::new(x, y, z).as_dvec3()).as_ivec3();
            let Some(&(light, area)) = self.cells.get(&cell) else { continue };
            let off = (cell.as_dvec3() - at).as_vec3();
            let weight =
                (1.0 - off.x.abs()) * (1.0 - off.z.abs()) * if off.y > 0.0 { 1.0 - off.y } else { 4.0_f32.powf(off.y) };
            (sum, total) = (sum + light * weight, total + area * weight);
        }
        sum / total
    }
}

/// The corners' weights, by the R2 sequence folded into the triangle.
pub fn point_in_triangle(index: u32) -> [f32; 3] {
    let [u, v] = [0.754_877_666, 0.569_840_291].map(|step: f64| (0.3 + step * f64::from(index)).fract() as f32);
    if u + v > 1.0 { [u + v - 1.0, 1.0 - u, 1.0 - v] } else { [1.0 - u - v, u, v] }
}

fn light_at(scene: &Scene, mesh: &Mesh, triangle: [u32; 3], weights: [f32; 3]) -> Vec3 {
    let corners = || triangle.into_iter().map(|corner| mesh.vertices[corner as usize]).zip(weights);
    let Some(lightmap) = scene.materials[mesh.material].lightmap else {
        return corners()
            .map(|(vertex, weight)| Vec3::from_slice(&vertex.color.map(f32::from)) * weight / 65_535.0)
            .sum();
    };
    let (image, uv) =
        (&scene.images[lightmap.image], corners().map(|(vertex, weight)| vertex.second_uv * weight).sum::<Vec2>());
    let [x, y] =
        [(uv.x, image.width), (uv.y, image.height)].map(|(at, side)| ((at * side as f32) as u32).min(side - 1));
    let texel = image.pixels[(y * image.width + x) as usize];
    (Vec3::from_slice(&texel.map(f32::from)) / 255.0).map(linear_from_srgb) * LIGHTMAP_RANGE
}

//! A level's own light: its lamps, and what is baked into it.

use std::collections::HashMap;

use glam::{DVec3, IVec3, Vec2, Vec3};

use crate::{Instance, LIGHTMAP_RANGE, Lighting, Scene, linear_from_srgb};

/// About how many places a level's floors are sampled at.
const SAMPLES: f64 = 100_000.0;
/// How many cells down a body in the air looks for a floor.
const DEEPEST_FLOOR: i32 = 8;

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

/// The baked light on a level's floors, cell by cell. A body takes it, so that it is as bright as where it stands.
#[derive(Clone, Debug)]
pub struct BakedLight {
    cell_metres: f64,
    cells: HashMap<IVec3, LightSum>,
    mean: Vec3,
}

/// Samples of light, each weighted by the area of floor that it stands for.
#[derive(Clone, Copy, Debug, Default)]
struct LightSum {
    light_times_area: Vec3,
    area: f32,
}

impl LightSum {
    fn add(&mut self, light: Vec3, area: f32) {
        self.light_times_area += light * area;
        self.area += area;
    }
}

/// A baked triangle that faces up.
struct Floor<'a> {
    instance: &'a Instance,
    indices: [u32; 3],
    corners: [DVec3; 3],
    area: f64,
}

impl BakedLight {
    /// `None` unless the scene has baked floors.
    pub fn survey(scene: &Scene) -> Option<Self> {
        let floors = baked_floors(scene);
        let spacing = (floors.iter().map(|floor| floor.area).sum::<f64>() / SAMPLES).sqrt().max(0.4);
        let cell_metres = 2.5 * spacing;
        let mut cells: HashMap<IVec3, LightSum> = HashMap::new();
        let mut total = LightSum::default();
        for floor in floors {
            let count = (floor.area / spacing.powi(2)).ceil();
            let area = (floor.area / count) as f32;
            for weights in (0..count as u32).map(point_in_triangle) {
                let at: DVec3 = (0..3).map(|i| floor.corners[i] * f64::from(weights[i])).sum();
                let light = light_at(scene, &floor, weights);
                cells.entry((at / cell_metres).round().as_ivec3()).or_default().add(light, area);
                total.add(light, area);
            }
        }
        (total.area > 0.0).then(|| Self { cell_metres, cells, mean: total.light_times_area / total.area })
    }

    /// The light for a body with its feet here. It changes smoothly as the feet move.
    pub fn at(&self, feet: DVec3) -> Vec3 {
        let at = feet / self.cell_metres;
        // Where no floor is near, this trace of the level's mean is all that is left.
        let mut total = LightSum::default();
        total.add(self.mean, 1e-7);
        for [x, y, z] in (-DEEPEST_FLOOR..=1).flat_map(|y| [[0, y, 0], [1, y, 0], [0, y, 1], [1, y, 1]]) {
            let cell = (at.floor() + IVec3::new(x, y, z).as_dvec3()).as_ivec3();
            let Some(sum) = self.cells.get(&cell) else { continue };
            let off = (cell.as_dvec3() - at).as_vec3();
            let height_weight = if off.y > 0.0 { 1.0 - off.y } else { 4.0_f32.powf(off.y) };
            let weight = (1.0 - off.x.abs()) * (1.0 - off.z.abs()) * height_weight;
            total.light_times_area += sum.light_times_area * weight;
            total.area += sum.area * weight;
        }
        total.light_times_area / total.area
    }
}

fn baked_floors(scene: &Scene) -> Vec<Floor<'_>> {
    let is_baked =
        |instance: &&Instance| instance.roles.drawn && scene.materials[instance.material].lighting == Lighting::Baked;
    let mut floors = Vec::new();
    for instance in scene.instances.iter().filter(is_baked) {
        for (indices, corners) in instance.indices(&scene.shapes).zip(instance.triangles(&scene.shapes)) {
            let [a, b, c] = corners;
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            if normal.y > 0.5 {
                floors.push(Floor { instance, indices, corners, area: twice_area / 2.0 });
            }
        }
    }
    floors
}

/// The corners' weights, by the R2 sequence folded into the triangle.
pub fn point_in_triangle(index: u32) -> [f32; 3] {
    let [u, v] = [0.754_877_666, 0.569_840_291].map(|step: f64| (0.3 + step * f64::from(index)).fract() as f32);
    if u + v > 1.0 { [u + v - 1.0, 1.0 - u, 1.0 - v] } else { [1.0 - u - v, u, v] }
}

fn light_at(scene: &Scene, floor: &Floor<'_>, weights: [f32; 3]) -> Vec3 {
    let vertices = &scene.shapes[floor.instance.shape].vertices;
    let corners = || floor.indices.into_iter().map(|corner| vertices[corner as usize]).zip(weights);
    let Some(lightmap) = scene.materials[floor.instance.material].lightmap else {
        return corners()
            .map(|(vertex, weight)| Vec3::from_slice(&vertex.color.map(f32::from)) * weight / 65_535.0)
            .sum();
    };
    let image = &scene.images[lightmap.image];
    let uv: Vec2 = corners().map(|(vertex, weight)| vertex.second_uv * weight).sum();
    let [x, y] =
        [(uv.x, image.width), (uv.y, image.height)].map(|(at, side)| ((at * side as f32) as u32).min(side - 1));
    let texel = image.pixels[(y * image.width + x) as usize];
    (Vec3::from_slice(&texel.map(f32::from)) / 255.0).map(linear_from_srgb) * LIGHTMAP_RANGE
}

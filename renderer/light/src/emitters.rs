//! Glowing surfaces, gathered into patches at which a probe can aim.
//!
//! A small, bright surface is met by few of a probe's rays, so light from it would be blotchy. Such a surface is taken
//! out of what rays see, and each probe tests its patches instead. A glowing material that covers too much for that is
//! left to the rays, which find it easily.

use boomcam_scene::{Instance, Lighting, Scene, point_in_triangle};
use glam::{DVec3, IVec3, Vec3, Vec3A};
use rustc_hash::FxHashMap;

use crate::cube::AmbientCube;
use crate::finish::Finish;
use crate::geometry::Geometry;

const MOST_PATCHES: usize = 1024;
/// A triangle is sampled once for each this many square metres. A patch is one of the six ways to face in a 1 m cell.
const SAMPLE_AREA: f32 = 0.1;
const MOST_SAMPLES_OF_A_MATERIAL: usize = 200_000;
/// A patch that gives a probe less irradiance than this is not worth a ray.
const FAINT: f32 = 3e-4;

struct Patch {
    /// A point on the surface, as near the middle of its cell as was found.
    point: Vec3A,
    /// The sum of each sample's normal times its area.
    facing: Vec3A,
    /// The sum of each sample's radiance times its area.
    intensity: Vec3,
}

#[derive(Default)]
pub(crate) struct Emitters {
    patches: Vec<Patch>,
    /// The materials that the patches stand for.
    pub materials: Vec<usize>,
}

impl Emitters {
    pub fn new(scene: &Scene, origin: DVec3) -> Self {
        let brightness = |material: usize| scene.materials[material].emissive.max_element();
        let mut by_material: FxHashMap<usize, Vec<&Instance>> = FxHashMap::default();
        for instance in scene.instances.iter().filter(|instance| instance.roles.drawn && !scene.moves(instance)) {
            if brightness(instance.material) > 0.0 && scene.materials[instance.material].lighting == Lighting::Lit {
                by_material.entry(instance.material).or_default().push(instance);
            }
        }
        let mut brightest_first = Vec::from_iter(by_material);
        brightest_first.sort_by(|(a, _), (b, _)| brightness(*b).total_cmp(&brightness(*a)).then(a.cmp(b)));
        let mut emitters = Self::default();
        for (material, instances) in brightest_first {
            if let Some(patches) = patches_of(scene, &instances, origin, MOST_PATCHES - emitters.patches.len()) {
                emitters.patches.extend(patches);
                emitters.materials.push(material);
            }
        }
        emitters
    }

    /// Adds their light at `point`, which stands for everything within about `radius` of it.
    pub fn add_light(&self, cube: &mut AmbientCube, point: Vec3A, radius: f32, geometry: &Geometry) {
        for patch in &self.patches {
            let (to_patch, distance) = (patch.point - point).normalize_and_length();
            let irradiance = patch.intensity * -to_patch.dot(patch.facing) / (distance * distance + radius * radius);
            if irradiance.max_element() > FAINT && geometry.is_clear_between(point, patch.point) {
                cube.add_beam(to_patch, irradiance);
            }
        }
    }
}

/// `None` if there would be more than `most`.
fn patches_of(scene: &Scene, instances: &[&Instance], origin: DVec3, most: usize) -> Option<Vec<Patch>> {
    const LIFT: f32 = 0.02;
    let mut patches: FxHashMap<(IVec3, usize), Patch> = FxHashMap::default();
    let mut samples_left = MOST_SAMPLES_OF_A_MATERIAL;
    for instance in instances {
        let material = &scene.materials[instance.material];
        let sides: &[f32] = if material.double_sided { &[1.0, -1.0] } else { &[1.0] };
        for indices in instance.indices(&scene.shapes) {
            let corners = indices.map(|index| &scene.shapes[instance.shape].vertices[index as usize]);
            let finish = Finish::of(material, corners, &scene.images);
            let [a, b, c] = corners.map(|vertex| (instance.position(vertex) - origin).as_vec3a());
            let (front, twice_area) = (b - a).cross(c - a).normalize_and_length();
            let is_dark = finish.emitted.max_element() * finish.opacity <= 0.0;
            let samples = if is_dark { 0 } else { (twice_area / 2.0 / SAMPLE_AREA).ceil() as usize };
            samples_left = samples_left.checked_sub(samples.max(1))?;
            let area = twice_area / 2.0 / samples as f32;
            for [u, v, w] in (0..samples as u32).map(point_in_triangle) {
                for normal in sides.iter().map(|&side| front * side) {
                    let point = a * u + b * v + c * w + normal * LIFT;
                    let middle = point.round();
                    let key = (middle.as_ivec3(), AmbientCube::face_along(normal, normal.abs().max_position()));
                    let patch =
                        patches.entry(key).or_insert(Patch { point, facing: Vec3A::ZERO, intensity: Vec3::ZERO });
                    if point.distance_squared(middle) < patch.point.distance_squared(middle) {
                        patch.point = point;
                    }
                    patch.facing += normal * area;
                    patch.intensity += finish.emitted * finish.opacity * area;
                }
            }
            if patches.len() > most {
                return None;
            }
        }
    }
    Some(patches.into_values().map(|patch| Patch { facing: patch.facing.normalize_or_zero(), ..patch }).collect())
}

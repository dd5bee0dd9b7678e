//! The light on a body or a model in a VBSP. The compiler leaves *ambient samples* in each leaf, which hold only light that
//! has bounced. As in the game, the map's lamps and its sun are added to them where nothing is in the way.

use std::f32::consts::PI;
use std::ops::Range;
use std::sync::Arc;

use boomcam_scene::{AmbientCube, BakedLight};
use glam::{DAffine3, DVec3, IVec3, Vec3};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use super::faces::{self, Face};
use super::tree::Tree;
use crate::bsp::atlas::LEAST_LIGHT;
use crate::bsp::lattice;
use crate::bsp::table::{Record, Table};

/// The lattice's spacing in the map's units. A body is about this wide, so light does not reach it through a wall.
const SPACING: f64 = 16.0;
/// The game's own limit.
const MOST_LAMPS: usize = 8192;
/// Only the brightest lamps at a point are tested for shadow, and the rest are left out.
const MOST_RAYS: usize = 24;
const FAINTEST: f32 = 0.004;
/// Compilers leave a few dozen at most.
const MOST_SAMPLES_IN_A_LEAF: usize = 128;
const CUBE_BYTES: usize = 24;
const IN_AMBIENT_CUBE_FLAG: u32 = 1;

/// The lumps that tell of the light, all of them either for low or for high dynamic range.
pub(super) struct LightLumps<'a> {
    pub leaves: &'a Table<'a>,
    pub ambient_index: Table<'a>,
    pub ambient: &'a [u8],
    pub lamps: Table<'a>,
}

/// The world's opaque faces and its sky faces, which rays toward lamps and the sun can meet.
#[derive(Default)]
pub(super) struct Occluders {
    vertices: Vec<Vec3>,
    is_sky: Vec<bool>,
}

impl Occluders {
    pub fn add(&mut self, face: &Face, is_sky: bool) {
        for corners in face.triangles.iter().map(|&triangle| face.positions(triangle)) {
            if corners.iter().all(|corner| corner.length() < 1e7) {
                self.vertices.extend(corners.map(|corner| corner.as_vec3()));
                self.is_sky.push(is_sky);
            }
        }
    }
}

#[derive(Debug)]
enum Falloff {
    Sun,
    Point,
    /// The cosines at which a spot starts and ends its fade, and the power of its profile.
    Spot {
        inner: f32,
        outer: f32,
        exponent: f32,
    },
    /// A glowing texture.
    Surface,
}

#[derive(Debug)]
struct Lamp {
    position: Vec3,
    intensity: Vec3,
    direction: Vec3,
    falloff: Falloff,
    /// What 1, the distance and its square are each multiplied by, to divide the intensity.
    attenuation: Vec3,
    /// With 0, it has no limit.
    range: f32,
}

impl Lamp {
    /// `None` for what the samples hold already, which is the sky's ambient light and any lamp so flagged, and for a lamp that game logic switches.
    fn read(record: Record<'_>) -> Option<Self> {
        // The second version has one more vector, after the first three.
        let rest = Record(&record.0[record.0.len() - 52..]);
        let number = |at: usize| rest.float(at) as f32;
        let falloff = match rest.i32(4) {
            0 => Falloff::Surface,
            1 => Falloff::Point,
            2 => Falloff::Spot { inner: number(12), outer: number(16), exponent: number(20) },
            3 => Falloff::Sun,
            _ => return None,
        };
        (rest.i32(8) == 0 && rest.u32(40) & IN_AMBIENT_CUBE_FLAG == 0).then(|| Self {
            position: record.vector(0).as_vec3(),
            intensity: record.vector(12).as_vec3(),
            direction: record.vector(24).as_vec3(),
            attenuation: if matches!(falloff, Falloff::Surface) { Vec3::Z } else { rest.vector(28).as_vec3() },
            range: number(24),
            falloff,
        })
    }

    /// The way to the lamp, how far that is, and what it gives a face that is square to it.
    fn beam(&self, point: Vec3) -> (Vec3, f32, Vec3) {
        let (to_lamp, distance) = (self.position - point).normalize_and_length();
        let along = -to_lamp.dot(self.direction);
        let share = match self.falloff {
            Falloff::Sun => return (-self.direction.normalize_or(Vec3::NEG_Z), f32::MAX, self.intensity),
            _ if self.range > 0.0 && distance > self.range => 0.0,
            Falloff::Point => 1.0,
            Falloff::Surface => along.max(0.0),
            Falloff::Spot { inner, outer, exponent } => {
                let fade = ((along - outer) / (inner - outer).max(1e-3)).clamp(0.0, 1.0);
                along.max(0.0) * fade.powf(if exponent > 0.0 { exponent } else { 1.0 })
            }
        };
        let divisor = self.attenuation.dot(Vec3::new(1.0, distance, distance * distance));
        (to_lamp, distance, self.intensity * share / divisor.max(1e-3))
    }
}

#[derive(Debug)]
pub(super) struct MapLight {
    map_from_world: DAffine3,
    tree: Arc<Tree>,
    /// Each with its place.
    samples: Vec<(DVec3, AmbientCube)>,
    samples_by_leaf: Vec<Range<usize>>,
    lamps: Vec<Lamp>,
    occluders: Option<TriMesh>,
    /// For each of the occluders' triangles.
    is_sky: Vec<bool>,
    exposure: f32,
    fallback: AmbientCube,
}

impl MapLight {
    /// `mean` is that of the lightmaps, after `exposure`.
    pub fn new(
        lumps: &LightLumps<'_>,
        tree: Arc<Tree>,
        occluders: Occluders,
        world_from_map: DAffine3,
        exposure: f32,
        mean: Vec3,
    ) -> Self {
        let (samples, samples_by_leaf) = read_samples(lumps, &tree);
        let triangles = (0..occluders.is_sky.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
        Self {
            map_from_world: world_from_map.inverse(),
            tree,
            samples,
            samples_by_leaf,
            lamps: lumps.lamps.all().take(MOST_LAMPS).filter_map(Lamp::read).collect(),
            occluders: TriMesh::new(occluders.vertices, triangles.collect()).ok(),
            is_sky: occluders.is_sky,
            exposure,
            fallback: lattice::even_light(mean),
        }
    }

    /// What a sample of the compiler's comes to, on the scale of the lightmaps.
    pub fn exposed(&self, light: Vec3) -> Vec3 {
        light * self.exposure + LEAST_LIGHT
    }

    /// The light at the first of `points` that is not in a wall. They and the cube are in the map's axes.
    pub fn at_first_open(&self, points: impl IntoIterator<Item = DVec3>) -> AmbientCube {
        points.into_iter().find_map(|point| self.at_point(point)).unwrap_or(self.fallback)
    }

    fn at_point(&self, point: DVec3) -> Option<AmbientCube> {
        let samples = self.samples.get(self.samples_by_leaf.get(self.tree.open_leaf_at(point)?)?.clone())?;
        let weight = |place: DVec3| (1.0 / (place.distance_squared(point) + 1.0)) as f32;
        let total_weight =
            Some(samples.iter().map(|&(place, _)| weight(place)).sum::<f32>()).filter(|&sum| sum > 0.0)?;
        let mut cube = AmbientCube::default();
        for (place, sample) in samples {
            cube.add_scaled(sample, weight(*place) / total_weight);
        }

        let point = point.as_vec3();
        let beams = self.lamps.iter().map(|lamp| lamp.beam(point));
        let mut beams: Vec<(Vec3, f32, Vec3)> =
            beams.filter(|(.., light)| light.is_finite() && light.max_element() * self.exposure > FAINTEST).collect();
        if beams.len() > MOST_RAYS {
            beams.select_nth_unstable_by(MOST_RAYS, |(.., a), (.., b)| b.element_sum().total_cmp(&a.element_sum()));
        }
        for (to_lamp, distance, light) in beams.into_iter().take(MOST_RAYS) {
            if self.is_clear(point, to_lamp, distance) {
                cube.add_beam(to_lamp.into(), PI * light.clamp(Vec3::ZERO, Vec3::splat(1e4)));
            }
        }
        Some(AmbientCube(cube.0.map(|side| self.exposed(side))))
    }

    /// A ray that meets the sky has left the map, and nothing beyond that is in its way.
    fn is_clear(&self, from: Vec3, direction: Vec3, distance: f32) -> bool {
        let Some(mesh) = &self.occluders else { return true };
        // A glowing texture's lamp lies in its own face.
        let reach = distance - 2.0;
        let ray = Ray::new(from, direction);
        let hit = mesh
            .bvh()
            .cast_ray(&ray, reach, |triangle, nearest| mesh.triangle(triangle).cast_local_ray(&ray, nearest, false));
        hit.is_none_or(|(triangle, _)| self.is_sky[triangle as usize])
    }
}

impl BakedLight for MapLight {
    fn at(&self, point: DVec3) -> AmbientCube {
        // The half keeps the lattice out of the planes of walls, which are built on a grid.
        let cell = self.map_from_world.transform_point3(point) / SPACING - 0.5;
        let sample = |point: IVec3| self.at_point((point.as_dvec3() + 0.5) * SPACING);
        lattice::in_world_axes(lattice::blend(cell, &self.fallback, sample))
    }
}

/// Early maps have one cube for each leaf, in the leaf itself or in a lump. Later ones have several, and an index.
fn read_samples(lumps: &LightLumps<'_>, tree: &Tree) -> (Vec<(DVec3, AmbientCube)>, Vec<Range<usize>>) {
    // Unlike a lightmap's samples, these are not in 255ths.
    let cube = |bytes: &[u8]| AmbientCube(std::array::from_fn(|side| 255.0 * faces::light(Record(&bytes[4 * side..]))));
    if lumps.ambient_index.len() == 0 {
        let in_leaves = lumps.leaves.all().filter_map(|leaf| leaf.0.get(30..30 + CUBE_BYTES));
        let cubes = in_leaves.chain(lumps.ambient.chunks_exact(CUBE_BYTES)).map(cube);
        let samples: Vec<(DVec3, AmbientCube)> =
            tree.leaves.iter().map(|leaf| leaf.bounds.centre()).zip(cubes).collect();
        let by_leaf = (0..samples.len()).map(|leaf| leaf..leaf + 1).collect();
        return (samples, by_leaf);
    }
    let records: Vec<&[u8]> = lumps.ambient.chunks_exact(CUBE_BYTES + 4).collect();
    let mut samples: Vec<(DVec3, AmbientCube)> = records.iter().map(|record| (DVec3::ZERO, cube(record))).collect();
    let own = |entry: Record<'_>| {
        let first = usize::from(entry.u16(2));
        first..first + usize::from(entry.u16(0)).min(MOST_SAMPLES_IN_A_LEAF)
    };
    for (leaf, entry) in tree.leaves.iter().zip(lumps.ambient_index.all()) {
        for index in own(entry).filter(|&index| index < records.len()) {
            let share = DVec3::from(Record(records[index]).bytes(CUBE_BYTES).map(f64::from)) / 255.0;
            samples[index].0 = leaf.bounds.min + leaf.bounds.size() * share;
        }
    }
    // A leaf with no samples names a neighbour that has some.
    let borrowed = |entry: Record<'_>| lumps.ambient_index.get(entry.u16(2)).map_or(0..0, own);
    (
        samples,
        lumps.ambient_index.all().map(|entry| if entry.u16(0) > 0 { own(entry) } else { borrowed(entry) }).collect(),
    )
}

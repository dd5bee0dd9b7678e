//! Quake 3's *light grid*, which holds an ambient colour and one beam at each point of a lattice over the map.

use boomcam_scene::{AmbientCube, BakedLight};
use glam::{DAffine3, DVec3, IVec3, Vec3};

use super::light;
use crate::bsp::atlas::LEAST_LIGHT;
use crate::bsp::entities::Entity;
use crate::bsp::lattice;
use crate::bsp::table::{Record, Table};

const DEFAULT_SPACING: DVec3 = DVec3::new(64.0, 64.0, 128.0);
/// The game dims the ambient colour by this much for a model.
const AMBIENT_SCALE: f32 = 0.6;
const SIDES: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];

#[derive(Debug)]
pub(super) struct LightGrid {
    cell_from_world: DAffine3,
    counts: IVec3,
    /// X runs fastest. It is empty if the map's grid is missing, or does not fit the map.
    points: Vec<[u8; 8]>,
    fallback: AmbientCube,
}

impl LightGrid {
    /// `world_model` starts with the corners of the map's box, and `mean` is that of its lightmaps.
    pub fn new(
        points: &Table<'_>,
        world: Option<&Entity>,
        world_model: Record<'_>,
        world_from_map: DAffine3,
        mean: Vec3,
    ) -> Self {
        let own_spacing = world.map(|world| world.vector("gridsize")).filter(|spacing| spacing.min_element() >= 1.0);
        let spacing = own_spacing.unwrap_or(DEFAULT_SPACING);
        let first = (world_model.vector(0) / spacing).ceil();
        let counts = (world_model.vector(12) / spacing).floor() - first + 1.0;
        let fits = counts.min_element() >= 1.0 && counts.element_product() == points.len() as f64;
        let cell_from_map = DAffine3::from_translation(-first) * DAffine3::from_scale(spacing.recip());
        Self {
            cell_from_world: if fits { cell_from_map * world_from_map.inverse() } else { DAffine3::IDENTITY },
            counts: if fits { counts.as_ivec3() } else { IVec3::ONE },
            points: points.all().filter(|_| fits).map(|point| point.bytes(0)).collect(),
            fallback: lattice::even_light(mean),
        }
    }

    /// `None` inside a wall, where the compiler leaves black.
    fn sample(&self, point: IVec3) -> Option<AmbientCube> {
        let IVec3 { x, y, z } = point.clamp(IVec3::ZERO, self.counts - 1);
        let bytes = self.points.get(((z * self.counts.y + y) * self.counts.x + x) as usize)?;
        let [ambient, beam] = [0, 3].map(|at| Vec3::from(Record(bytes).bytes(at).map(f32::from)));
        let [from_zenith, bearing] = [bytes[6], bytes[7]].map(|steps| f32::from(steps) / 256.0 * std::f32::consts::TAU);
        let to_light =
            Vec3::new(bearing.cos() * from_zenith.sin(), bearing.sin() * from_zenith.sin(), from_zenith.cos());
        let side = |normal: Vec3| light(ambient * AMBIENT_SCALE + beam * normal.dot(to_light).max(0.0)) + LEAST_LIGHT;
        (ambient + beam != Vec3::ZERO).then(|| AmbientCube(SIDES.map(side)))
    }
}

impl BakedLight for LightGrid {
    fn at(&self, point: DVec3) -> AmbientCube {
        let cell = self.cell_from_world.transform_point3(point);
        lattice::in_world_axes(lattice::blend(cell, &self.fallback, |point| self.sample(point)))
    }
}

//! A VBSP's faces and displacements, with their lightmaps.

use boomcam_scene::Roles;
use glam::{DVec2, DVec3, IVec2, Vec3};

use super::looks::Finish;
use crate::bsp::assembly::{Assembly, Light};
use crate::bsp::atlas::Tile;
use crate::bsp::table::{Record, Table};
use crate::error::{Result, fail};

/// In a displacement's flags: that there are any, and that players pass through it.
const NO_HULL: u32 = 0x8000_0004;

pub(super) struct Faces<'a> {
    pub vertices: Table<'a>,
    pub edges: Table<'a>,
    pub face_edges: Table<'a>,
    pub samples: Table<'a>,
    /// From [`exposure`].
    pub exposure: Option<f32>,
    pub displacements: Table<'a>,
    pub offsets: Table<'a>,
}

/// A vertex: where it is, where it would be if it were not displaced, and its place among the light samples.
struct Corner {
    position: DVec3,
    flat: DVec3,
    luxel: DVec2,
}

/// A sample is three mantissas and an exponent.
fn light(sample: Record<'_>) -> Vec3 {
    Vec3::from(sample.bytes(0).map(f32::from)) / 255.0 * f32::from(sample.0[3].cast_signed().min(16)).exp2()
}

/// What to scale the map's light by, as the game's eye would adapt to it. `None` if it was compiled with no light.
pub(super) fn exposure(samples: &Table<'_>) -> Option<f32> {
    let total: f64 = samples.all().map(|sample| f64::from(light(sample).max_element().min(4.0))).sum();
    let mean = total / samples.len().max(1) as f64;
    (mean > 1e-3).then(|| (0.5 / mean).clamp(0.6, 12.0) as f32)
}

impl Faces<'_> {
    pub fn add(&self, face: Record<'_>, mapping: Record<'_>, finish: Finish, assembly: &mut Assembly) -> Result<()> {
        let project = |at: usize, point: DVec3| {
            DVec2::from([at, at + 16].map(|axis| mapping.vector(axis).dot(point) + mapping.float(axis + 12)))
        };
        let (first_luxel, luxels) = (IVec2::new(face.i32(28), face.i32(32)), IVec2::new(face.i32(36), face.i32(40)));
        let (outline, mut roles) = (self.outline(face)?, finish.roles);
        let (corners, triangles) = if face.i16(12) >= 0 {
            let displacement = self.displacements.get(face.i16(12))?;
            let is_solid = displacement.u32(24) & NO_HULL != NO_HULL;
            roles = Roles { stops_player: is_solid, stops_camera: roles.stops_camera && is_solid, ..roles };
            self.displace(displacement, outline, luxels.as_dvec2())?
        } else {
            let corner =
                |&flat: &DVec3| Corner { position: flat, flat, luxel: project(32, flat) - first_luxel.as_dvec2() };
            (outline.iter().map(corner).collect(), (2..outline.len() as u32).map(|last| [0, last, last - 1]).collect())
        };
        // Water has a second face for its underside, and ours is two-sided.
        let looks_up = |&[a, b, c]: &[u32; 3]| {
            let [a, b, c] = [a, b, c].map(|corner| corners[corner as usize].position);
            (b - a).cross(c - a).z > 0.0
        };
        if finish.is_water && !triangles.iter().any(looks_up) {
            return Ok(());
        }

        let tile = if roles.drawn { self.lightmap(face, luxels, assembly)? } else { None };
        let light = match tile {
            Some(tile) => Light::Lightmap { page: tile.page },
            None if self.exposure.is_some() => Light::Given,
            None => Light::Live,
        };
        let surface = assembly.surface(finish.look.map(|look| (look, light)), roles);
        let first = surface.positions.len() as u32;
        surface.triangles.extend(triangles.into_iter().map(|triangle| triangle.map(|corner| first + corner)));
        for corner in corners {
            surface.positions.push(corner.position);
            surface.uvs.push((project(0, corner.flat) / finish.size).as_vec2());
            surface.second_uvs.push(tile.map(|tile| tile.uv(corner.luxel + 0.5)).unwrap_or_default());
        }
        Ok(())
    }

    /// Clockwise from the front.
    fn outline(&self, face: Record<'_>) -> Result<Vec<DVec3>> {
        let corner = |step: Record<'_>| {
            let edge = self.edges.get(step.i32(0).unsigned_abs())?;
            Ok(self.vertices.get(edge.u16(if step.i32(0) < 0 { 2 } else { 0 }))?.vector(0))
        };
        self.face_edges.range(face.i32(4), face.i16(8))?.all().map(corner).collect()
    }

    /// The face's first style of light.
    fn lightmap(&self, face: Record<'_>, luxels: IVec2, assembly: &mut Assembly) -> Result<Option<Tile>> {
        let Some(exposure) = self.exposure.filter(|_| face.i32(20) >= 0 && face.0[16] != u8::MAX) else {
            return Ok(None);
        };
        let size = luxels.clamp(IVec2::NEG_ONE, IVec2::splat(9999)) + 1;
        let samples = self.samples.range(face.i32(20) / 4, size.element_product())?;
        assembly.atlas.add(size.as_uvec2(), samples.all().map(|sample| light(sample) * exposure)).map(Some)
    }

    fn displace(
        &self,
        displacement: Record<'_>,
        mut quad: Vec<DVec3>,
        luxels: DVec2,
    ) -> Result<(Vec<Corner>, Vec<[u32; 3]>)> {
        let power = displacement.i32(20);
        if quad.len() != 4 || !(1..=4).contains(&power) {
            fail!("a displacement has {} corners and a power of {power}", quad.len());
        }
        let from_start = |corner: &usize| quad[*corner].distance(displacement.vector(0)).to_bits();
        let start = (0..4).min_by_key(from_start).unwrap_or(0);
        quad.rotate_left(start);
        let side = (1_u32 << power) + 1;
        let corner = |(index, offset): (u32, Record<'_>)| {
            let share = DVec2::new((index % side).into(), (index / side).into()) / f64::from(side - 1);
            let flat = quad[0].lerp(quad[1], share.y).lerp(quad[3].lerp(quad[2], share.y), share.x);
            Corner { position: flat + offset.vector(0) * offset.float(12), flat, luxel: share * luxels }
        };
        let corners = (0..).zip(self.offsets.range(displacement.i32(12), side * side)?.all()).map(corner).collect();
        // The diagonals alternate, as on a chessboard.
        let cell = |at: u32| {
            let (right, up, far) = (at + 1, at + side, at + side + 1);
            if at % 2 == 1 { [[at, right, up], [right, far, up]] } else { [[at, right, far], [at, far, up]] }
        };
        Ok((corners, (0..side * (side - 1)).filter(|at| at % side != side - 1).flat_map(cell).collect()))
    }
}

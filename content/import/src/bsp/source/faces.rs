//! A VBSP's faces and displacements, with their lightmaps.

use boomcam_scene::Roles;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3, Vec4};

use super::looks::Finish;
use crate::bsp::assembly::{Assembly, Light};
use crate::bsp::atlas::{Atlas, Tile};
use crate::bsp::table::{Record, Table};
use crate::error::{Result, fail};

/// In a displacement's flags: that there are any, and that players pass through it.
const NO_HULL: u32 = 0x8000_0004;
/// In a mapping's flags: that its faces have three more lightmaps, one for each direction of a bump.
pub(super) const BUMP_LIGHT: u32 = 0x800;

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

#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub position: DVec3,
    /// Where it would be if it were not displaced.
    pub flat: DVec3,
    /// Its place among the face's light samples.
    pub luxel: DVec2,
    /// How much of a material's second texture shows.
    pub blend: f32,
}

/// One face, as triangles in its model's coordinates.
pub(super) struct Face {
    pub corners: Vec<Corner>,
    pub triangles: Vec<[u32; 3]>,
    pub light: Light,
    tile: Option<Tile>,
    roles: Roles,
}

impl Face {
    /// A point just in front of its middle.
    pub fn front(&self) -> DVec3 {
        let Some(&middle) = self.triangles.get(self.triangles.len() / 2) else { return DVec3::ZERO };
        let [a, b, c] = self.positions(middle);
        (a + b + c) / 3.0 + (b - a).cross(c - a).normalize_or_zero()
    }

    pub fn positions(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|corner| self.corners[corner as usize].position)
    }

    pub fn lightmap_uv(&self, corner: &Corner) -> Vec2 {
        self.tile.map(|tile| tile.uv(corner.luxel + 0.5)).unwrap_or_default()
    }

    pub fn add_to(&self, assembly: &mut Assembly, mapping: Record<'_>, finish: Finish, is_backdrop: bool) {
        let surface = assembly.surface_in(is_backdrop, finish.look.map(|look| (look, self.light)), self.roles);
        let first = surface.positions.len() as u32;
        surface.triangles.extend(self.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        for corner in &self.corners {
            surface.positions.push(corner.position);
            surface.uvs.push((project(mapping, 0, corner.flat) / finish.size).as_vec2());
            surface.second_uvs.push(self.lightmap_uv(corner));
            if finish.has_second_texture {
                surface.colors.push(Vec4::ONE.with_w(1.0 - corner.blend));
            }
        }
    }
}

/// A mapping holds two axes for the texture, and from byte 32 two for the light samples.
fn project(mapping: Record<'_>, at: usize, point: DVec3) -> DVec2 {
    DVec2::from([at, at + 16].map(|axis| mapping.vector(axis).dot(point) + mapping.float(axis + 12)))
}

/// A sample is three mantissas and an exponent.
pub(super) fn light(sample: Record<'_>) -> Vec3 {
    Vec3::from(sample.bytes(0).map(f32::from)) / 255.0 * f32::from(sample.0[3].cast_signed().min(16)).exp2()
}

/// What to scale the map's light by, as the game's eye would adapt to it. `None` if it was compiled with no light.
pub(super) fn exposure(samples: &Table<'_>) -> Option<f32> {
    let total: f64 = samples.all().map(|sample| f64::from(light(sample).max_element().min(4.0))).sum();
    let mean = total / samples.len().max(1) as f64;
    (mean > 1e-3).then(|| (0.5 / mean).clamp(0.6, 12.0) as f32)
}

impl Faces<'_> {
    /// `None` for the underside of water.
    pub fn read(
        &self,
        face: Record<'_>,
        mapping: Record<'_>,
        finish: Finish,
        atlas: &mut Atlas,
    ) -> Result<Option<Face>> {
        let (first_luxel, luxels) = (IVec2::new(face.i32(28), face.i32(32)), IVec2::new(face.i32(36), face.i32(40)));
        let (outline, mut roles) = (self.outline(face)?, finish.roles);
        let (corners, triangles) = if face.i16(12) >= 0 {
            let displacement = self.displacements.get(face.i16(12))?;
            let is_solid = displacement.u32(24) & NO_HULL != NO_HULL;
            roles = Roles { stops_player: is_solid, stops_camera: roles.stops_camera && is_solid, ..roles };
            self.displace(displacement, outline, luxels.as_dvec2())?
        } else {
            let corner = |&flat: &DVec3| Corner {
                position: flat,
                flat,
                luxel: project(mapping, 32, flat) - first_luxel.as_dvec2(),
                blend: 0.0,
            };
            (outline.iter().map(corner).collect(), (2..outline.len() as u32).map(|last| [0, last, last - 1]).collect())
        };
        // Water has a second face for its underside, and ours is two-sided.
        let looks_up = |&[a, b, c]: &[u32; 3]| {
            let [a, b, c] = [a, b, c].map(|corner| corners[corner as usize].position);
            (b - a).cross(c - a).z > 0.0
        };
        if finish.is_water && !triangles.iter().any(looks_up) {
            return Ok(None);
        }

        let tile = if roles.drawn { self.lightmap(face, mapping, luxels, atlas)? } else { None };
        let light = match tile {
            Some(tile) => Light::Lightmap { page: tile.page },
            None if self.exposure.is_some() => Light::Given,
            None => Light::Live,
        };
        Ok(Some(Face { corners, triangles, light, tile, roles }))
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
    fn lightmap(
        &self,
        face: Record<'_>,
        mapping: Record<'_>,
        luxels: IVec2,
        atlas: &mut Atlas,
    ) -> Result<Option<Tile>> {
        let Some(exposure) = self.exposure.filter(|_| face.i32(20) >= 0 && face.0[16] != u8::MAX) else {
            return Ok(None);
        };
        let size = luxels.clamp(IVec2::NEG_ONE, IVec2::splat(9999)) + 1;
        let samples = self.samples.range(face.i32(20) / 4, size.element_product())?;
        let tile = atlas.add(size.as_uvec2(), samples.all().map(|sample| light(sample) * exposure))?;
        if mapping.u32(64) & BUMP_LIGHT != 0 {
            let count = samples.len();
            let bumped = self.samples.range(face.i32(20) / 4 + count as i32, 3 * count as i64)?;
            let brightness: Vec<f32> = bumped.all().map(|sample| light(sample).element_sum() + 1e-3).collect();
            let shares = |texel: usize| {
                let by_direction = Vec3::from([0, 1, 2].map(|direction| brightness[direction * count + texel]));
                3.0 * by_direction / by_direction.element_sum()
            };
            atlas.add_directions(tile, (0..count).map(shares));
        }
        Ok(Some(tile))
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
            let blend = (offset.float(16) / 255.0).clamp(0.0, 1.0) as f32;
            Corner { position: flat + offset.vector(0) * offset.float(12), flat, luxel: share * luxels, blend }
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

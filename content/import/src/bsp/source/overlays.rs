//! Overlays: textured quads that are projected onto a list of faces, and take those faces' light.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::faces::{Corner, Face};
use crate::bsp::assembly::{Assembly, EFFECT};
use crate::bsp::table::{Record, Table};
use crate::error::{Result, fail};

const MOST_FACES: usize = 64;
/// The game's own limit is 512, and 8,192 in its latest branches.
const MOST_OVERLAYS: usize = 16_384;
/// How many times a triangle may be tested against an overlay, in all.
const MOST_TESTS: usize = 2_000_000;
/// How far an overlay stands off its faces, and how much farther for each step of its render order, in the map's units.
const LIFT: f64 = 0.1;

pub(super) struct Overlays<'a> {
    by_face: HashMap<i32, Vec<Record<'a>>>,
    tests: usize,
}

impl<'a> Overlays<'a> {
    pub fn new(table: &Table<'a>) -> Result<Self> {
        if table.len() > MOST_OVERLAYS {
            fail!("the map has {} overlays, which is over the limit of {MOST_OVERLAYS}", table.len());
        }
        let mut by_face: HashMap<i32, Vec<Record<'a>>> = HashMap::new();
        for overlay in table.all() {
            // The count's top two bits are the render order.
            for index in 0..usize::from(overlay.u16(6) & 0x3FFF).min(MOST_FACES) {
                by_face.entry(overlay.i32(8 + 4 * index)).or_default().push(overlay);
            }
        }
        Ok(Self { by_face, tests: 0 })
    }

    /// The overlays on the face of this number.
    pub fn take(&mut self, number: i32, face: &Face) -> Result<Vec<Record<'a>>> {
        let overlays = self.by_face.remove(&number).unwrap_or_default();
        self.tests += overlays.len() * face.triangles.len();
        if self.tests > MOST_TESTS {
            fail!("its overlays cover more than the limit of {MOST_TESTS} triangles");
        }
        Ok(overlays)
    }
}

/// Adds the part of `overlay` that lies on `face`.
pub(super) fn add(overlay: Record<'_>, look: usize, face: &Face, is_backdrop: bool, assembly: &mut Assembly) {
    // Each of the quad's points has a spare third number. Three hold the U axis, and the last says whether V is flipped.
    let spare = |point: usize| overlay.float(288 + 12 * point);
    let origin = overlay.vector(328);
    let across = DVec3::new(spare(0), spare(1), spare(2)).normalize_or_zero();
    let up = overlay.vector(340).cross(across).normalize_or_zero() * if spare(3) == 1.0 { -1.0 } else { 1.0 };
    let on_quad = |corner: &Corner| DVec2::new((corner.flat - origin).dot(across), (corner.flat - origin).dot(up));
    let points = [0, 1, 2, 3].map(|point| overlay.pair(280 + 12 * point));
    let us = overlay.pair(264);
    let vs = overlay.pair(272);
    let uvs = [(us.x, vs.x), (us.x, vs.y), (us.y, vs.y), (us.y, vs.x)].map(DVec2::from);
    let lift = LIFT * f64::from(1 + (overlay.u16(6) >> 14));

    let surface = assembly.surface_in(is_backdrop, Some((look, face.light)), EFFECT);
    for half in [[0, 1, 2], [0, 2, 3]] {
        let weights = |corner: &Corner| barycentric(half.map(|point| points[point]), on_quad(corner));
        for &triangle in &face.triangles {
            let whole: Vec<Corner> = triangle.map(|corner| face.corners[corner as usize]).into();
            let normal = (whole[1].flat - whole[0].flat).cross(whole[2].flat - whole[0].flat).normalize_or_zero();
            let polygon = (0..3).fold(whole, |polygon, edge| clip(&polygon, |corner| weights(corner)[edge]));
            for corner in &polygon {
                let uv: DVec2 = (0..3).map(|index| uvs[half[index]] * weights(corner)[index]).sum();
                surface.uvs.push(uv.as_vec2());
                surface.second_uvs.push(face.lightmap_uv(corner));
            }
            surface.add_fan(polygon.iter().map(|corner| corner.position + normal * lift).collect());
        }
    }
}

/// The weight of each corner. All are at least 0 inside the triangle, and none is a number if it has no area.
fn barycentric([a, b, c]: [DVec2; 3], point: DVec2) -> DVec3 {
    let areas = DVec3::from([(b, c), (c, a), (a, b)].map(|(from, to)| (from - point).perp_dot(to - point)));
    Some(areas / (b - a).perp_dot(c - a)).filter(|weights| weights.is_finite()).unwrap_or(DVec3::NAN)
}

/// The part of a convex polygon where the linear function `height` is not negative.
fn clip(polygon: &[Corner], height: impl Fn(&Corner) -> f64) -> Vec<Corner> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let start = height(from);
        let end = height(to);
        if start >= 0.0 {
            kept.push(*from);
        }
        if start * end < 0.0 {
            let share = start / (start - end);
            kept.push(Corner {
                position: from.position.lerp(to.position, share),
                flat: from.flat.lerp(to.flat, share),
                luxel: from.luxel.lerp(to.luxel, share),
                blend: 0.0,
            });
        }
    }
    kept
}

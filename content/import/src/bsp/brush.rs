//! A brush's faces, from the planes that bound it.

use glam::DVec3;

use super::table::{Record, Table};
use crate::error::{Result, fail};
use crate::surface::Surface;

/// The work grows with the square of this. Compilers stop at a few hundred.
const MOST_SIDES: usize = 1024;
/// In a map's units: beyond any map, and under any detail.
const BEYOND: f64 = 1e6;
const ON_PLANE: f64 = 0.01;

/// `plane_of` finds a side's plane: a normal that points out, then its distance from the origin.
pub(super) fn add_hull<'a>(
    surface: &mut Surface,
    sides: &Table<'a>,
    plane_of: impl Fn(Record<'a>) -> Result<Record<'a>>,
) -> Result<()> {
    if sides.len() > MOST_SIDES {
        fail!("a brush has {} sides, which is over the limit of {MOST_SIDES}", sides.len());
    }
    let planes = sides.all().map(|side| plane_of(side).map(|plane| (plane.vector(0), plane.float(12))));
    let planes: Vec<(DVec3, f64)> = planes.collect::<Result<_>>()?;
    for &(normal, distance) in planes.iter().filter(|(normal, _)| normal.is_normalized()) {
        let (across, up) = normal.normalize().any_orthonormal_pair();
        let square = [across + up, up - across, -across - up, across - up].map(|way| normal * distance + way * BEYOND);
        let polygon = planes.iter().fold(square.to_vec(), clip);
        if polygon.len() >= 3 && polygon.iter().all(|corner| corner.abs().max_element() < BEYOND / 2.0) {
            surface.add_fan(polygon);
        }
    }
    Ok(())
}

/// The part of a convex polygon that is behind a plane.
fn clip(polygon: Vec<DVec3>, &(normal, distance): &(DVec3, f64)) -> Vec<DVec3> {
    let height = |corner: DVec3| corner.dot(normal) - distance;
    if !polygon.iter().any(|&corner| height(corner) > ON_PLANE) {
        return polygon;
    }
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (start, end) = (height(from), height(to));
        kept.extend((start <= ON_PLANE).then_some(from));
        kept.extend(
            (start.max(end) > ON_PLANE && start.min(end) < -ON_PLANE).then(|| from.lerp(to, start / (start - end))),
        );
    }
    kept
}

//! What holds the free camera: floors, water and roofs. It passes through walls.

use glam::DVec3;

use crate::world::{Queries, World};

/// How far to look for the ground, in metres.
const SIGHT: f64 = 2e6;
const MOST_STRIDES: f64 = 16.0;
/// A point that lies exactly on the ground counts as above it.
const LIFT: f64 = 1e-4;

/// Over the ground or the water. Off the level's edge, it is the distance to the level.
pub(super) fn height(at: DVec3, world: &impl World) -> f64 {
    let over_water = world.water_at(at).map(|level| (at.y - level).max(0.0));
    over_water.or_else(|| world.cast(at, DVec3::NEG_Y, SIGHT, 0.0)).unwrap_or_else(|| {
        let room = world.room_at(at, SIGHT);
        if room < SIGHT { room } else { 0.0 }
    })
}

/// Where `travel` ends from `from`, which is `height` over the ground.
pub(super) fn fly(from: DVec3, travel: DVec3, height: f64, clearance: f64, world: &impl World) -> DVec3 {
    // Strides of half the height cannot pass under a slope of up to 60 degrees.
    let strides = (2.0 * travel.with_y(0.0).length() / height.max(clearance)).ceil().clamp(1.0, MOST_STRIDES);
    let stride = travel / strides;
    (0..strides as u32).fold(from, |at, _| {
        let way = DVec3::Y * stride.y.signum();
        let free = world.cast(at, way, stride.y.abs() + clearance, 0.0).map_or(f64::INFINITY, |gap| gap - clearance);
        let risen = at + way * stride.y.abs().min(free.max(0.0));
        hold(duck(risen, stride.with_y(0.0), clearance, world), clearance, world)
    })
}

/// Where a level `stride` ends, lowered under a roof that slopes down across it.
fn duck(from: DVec3, stride: DVec3, clearance: f64, world: &impl World) -> DVec3 {
    let to = from + stride;
    let reach = 2.0 * stride.length();
    if reach == 0.0 || world.cast(from, DVec3::Y, clearance + reach, 0.0).is_none() {
        return to;
    }
    let drop = world.cast(from, DVec3::NEG_Y, 2.0 * reach, 0.0).map_or(reach, |height| height / 2.0);
    let roof = world.cast(to - DVec3::Y * drop, DVec3::Y, drop + clearance, 0.0);
    roof.map_or(to, |gap| to + DVec3::Y * ((gap - clearance).max(0.0) - drop))
}

/// `at`, raised clear of the ground and the water. The ground is the surface below it, so a roof is none.
fn hold(at: DVec3, clearance: f64, world: &impl World) -> DVec3 {
    let probe = at + DVec3::Y * LIFT;
    let below = || world.cast(probe, DVec3::NEG_Y, SIGHT, 0.0).map(|gap| probe.y - gap);
    // With nothing below and something above, it is under the ground.
    let ground = below().or_else(|| world.cast(probe, DVec3::Y, SIGHT, 0.0).map(|gap| probe.y + gap));
    let water = world.water_at(at.with_y(ground.map_or(at.y, |ground| at.y.max(ground + LIFT))));
    let Some(floor) = ground.into_iter().chain(water).reduce(f64::max).filter(|floor| at.y < floor + clearance) else {
        return at;
    };
    // Under a low roof it keeps to the middle.
    let headroom = world.cast(at.with_y(floor + LIFT), DVec3::Y, 2.0 * clearance, 0.0);
    at.with_y(at.y.max(floor + headroom.map_or(clearance, |headroom| headroom / 2.0)))
}

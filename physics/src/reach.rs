//! The places that a player can reach, on a grid. A slim ball stands in for the body, so that no doorway is missed for
//! lying between the grid's lines.

use std::collections::{HashMap, VecDeque};

use boomcam_scene::Bounds;
use glam::{DVec2, DVec3, I64Vec2, Vec3Swizzles};

use crate::capsule::Capsule;
use crate::movement::Mover;
use crate::obstacles::Obstacles;
use crate::{PlayerSettings, StaticWorld};

const PROBE_RADIUS: f64 = 0.2;
const LONGEST_STRIDE: f64 = 0.75;
/// Two floors of one cell are at least this far apart.
const STOREY: f64 = 1.0;
/// A longer fall is no way to get anywhere.
pub const LONGEST_FALL: f64 = 15.0;

/// Floods out from `starts`, within `region` as seen from above. Each place is on the floor, with room to stand.
pub fn reachable(
    world: &StaticWorld,
    starts: &[DVec3],
    region: Bounds,
    spacing: f64,
    settings: &PlayerSettings,
) -> Vec<DVec3> {
    let mut floors: HashMap<I64Vec2, Vec<f64>> = HashMap::new();
    let (mut waiting, mut places) = (VecDeque::from_iter(starts.iter().copied()), Vec::new());
    let mover = Mover { obstacles: Obstacles::fixed(world), settings, eye_height: settings.eye_height };
    while let Some(feet) = waiting.pop_front() {
        // The foot is round, so on a slope it rests above the point under it.
        let raised = feet + DVec3::Y * settings.radius;
        let is_clear = mover.obstacles.deepest_overlap(mover.capsule(raised)).is_none();
        places.extend(is_clear.then(|| mover.settle(raised, 2.0 * settings.radius)).flatten().map(|(feet, _)| feet));
        for step in [I64Vec2::X, I64Vec2::Y, I64Vec2::NEG_X, I64Vec2::NEG_Y] {
            let cell = (feet.xz() / spacing).round().as_i64vec2() + step;
            let (to, known) = (cell.as_dvec2() * spacing, floors.entry(cell).or_default());
            let is_new = |height: f64| known.iter().all(|known| (known - height).abs() > STOREY);
            if is_new(feet.y) && to.cmpge(region.min.xz()).all() && to.cmple(region.max.xz()).all() {
                let arrived = cross(world, feet, to, settings).filter(|arrived| is_new(arrived.y));
                known.extend(arrived.map(|arrived| arrived.y));
                waiting.extend(arrived);
            }
        }
    }
    places
}

/// The heights of the drawn floors over a point, reachable or not.
pub fn floors_at(world: &StaticWorld, at: DVec2, settings: &PlayerSettings) -> Vec<f64> {
    let [bottom, top] = [world.bounds().min.y - 1.0, world.bounds().max.y + 1.0].map(|y| DVec3::new(at.x, y, at.y));
    let mut heights = Vec::new();
    world.for_camera.visit(Bounds::of([bottom, top]), |triangle| {
        let is_floor = settings.is_walkable(triangle.scaled_normal().normalize());
        heights.extend(triangle.ray(top, DVec3::NEG_Y).filter(|_| is_floor).map(|drop| top.y - drop));
    });
    heights
}

/// Each stride is a step or a jump, and then a drop.
fn cross(world: &StaticWorld, from: DVec3, to: DVec2, settings: &PlayerSettings) -> Option<DVec3> {
    let (way, length) = (DVec3::new(to.x, from.y, to.y) - from).normalize_and_length();
    let (surfaces, strides) = (&world.for_player, (length / LONGEST_STRIDE).ceil());
    let stride = |feet: DVec3, lift: f64| {
        let headroom = |feet: DVec3, height: f64| surfaces.ray(feet + DVec3::Y * 0.01, DVec3::Y, height).is_none();
        let centre = feet + DVec3::Y * (lift + PROBE_RADIUS);
        let is_open = headroom(feet, lift + 2.0 * PROBE_RADIUS)
            && surfaces.sweep(Capsule::ball(centre, PROBE_RADIUS), way, length / strides).is_none();
        let floor =
            is_open.then(|| surfaces.ray(centre + way * length / strides, DVec3::NEG_Y, lift + LONGEST_FALL))??;
        (settings.is_walkable(floor.normal) && headroom(floor.point, settings.crouch_eye_height + PROBE_RADIUS))
            .then_some(floor.point)
    };
    (0..strides as u32)
        .try_fold(from, |feet, _| stride(feet, settings.step_height).or_else(|| stride(feet, settings.jump_height)))
}

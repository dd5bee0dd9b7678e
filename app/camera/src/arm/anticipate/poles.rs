//! Finds the wall behind the camera, looking past slim poles.
//!
//! A [`World`] tells only of distances, so a pole is recognised by rays. Four must run clear in a level square round
//! the point that was hit, and pairs of rays from either side must then find the thing inside to be narrow.

use glam::DVec3;

use super::stand_off;
use crate::arm::near_plane::PEEK_SIDEWAYS;
use crate::arm::{ArmTuning, Boom, BoomQuery};
use crate::world::{Queries, World};

/// More than this many in a row are a thicket, and count as a wall.
const MOST_POLES: usize = 3;
/// A pole must be this far in front of the camera, in metres.
const LENS_ROOM: f64 = 0.5;
/// A pole may hide this share of the span between the two points beside the pivot that the camera can peek at.
const HIDDEN_SHARE: f64 = 0.95;
/// The depths behind the point that was hit at which a thing's width is measured, as shares of the widest pole.
const WIDTH_SAMPLES: [f64; 5] = [-0.3, -0.02, 0.02, 0.3, 0.5];

/// Tells poles from walls, for a camera that would stand at one place on the boom.
#[derive(Clone, Copy)]
pub(super) struct Poles {
    widest: f64,
    lens_distance: f64,
}

/// Where something that was sent along the boom stopped.
struct Stop {
    length: f64,
    has_passed_pole: bool,
}

impl Poles {
    /// For a camera at the end of the boom.
    pub fn new(query: &BoomQuery, tuning: &ArmTuning) -> Self {
        Self { widest: tuning.pole_width, lens_distance: query.boom.length }
    }

    /// Where the arm rests: where a ball swept past the poles stops, or a ray if that is nearer.
    pub fn resting_length(&self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> f64 {
        let stop = self.rest(query, tuning, world);
        // A wall may bring the camera too near a pole that it could have stayed behind, so look again from there.
        if stop.has_passed_pole && stop.length < self.lens_distance {
            return Self { lens_distance: stop.length, ..*self }.rest(query, tuning, world).length;
        }
        stop.length
    }

    /// The boom's length by a ray that stops `margin` short of a wall, or less in a tight place.
    pub fn length_by_ray(&self, boom: &Boom, margin: f64, world: &impl World) -> f64 {
        let room = self.ray(&Boom { length: boom.length + margin, ..*boom }, 0.0, world).length;
        if room < boom.length + margin {
            (room - stand_off::behind(margin, room)).min(boom.length)
        } else {
            boom.length
        }
    }

    fn rest(&self, query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> Stop {
        let whole = self.rest_with(query.radius, query, tuning, world);
        let shrunk = stand_off::behind(query.radius, whole.length + query.radius).max(query.near.least_stand_off());
        if whole.length < query.boom.length && shrunk < query.radius {
            return self.rest_with(shrunk, query, tuning, world);
        }
        whole
    }

    fn rest_with(&self, radius: f64, query: &BoomQuery, tuning: &ArmTuning, world: &impl World) -> Stop {
        let by_ball = self.ball(&query.boom, tuning.start_back, stand_off::beside(radius), world);
        let by_ray = self.ray(&query.boom, radius, world);
        Stop {
            length: by_ball.length.min(by_ray.length),
            has_passed_pole: by_ball.has_passed_pole || by_ray.has_passed_pole,
        }
    }

    fn ball(&self, boom: &Boom, mut start: f64, radius: f64, world: &impl World) -> Stop {
        let mut passed = 0;
        while let Some(stop) = boom.ball_stop(start, radius, world) {
            let may_pass = passed < MOST_POLES && radius > 0.0 && self.widest > 0.0;
            if !may_pass || !self.lets_pass(boom, contact_point(boom.at(stop), radius, world), world) {
                return Stop { length: stop, has_passed_pole: passed > 0 };
            }
            passed += 1;
            // The ball starts again at the first place where it is clear of the pole.
            start = (1..=8)
                .map(|step| stop + (2.0 * radius + self.widest) * f64::from(step) / 7.0)
                .find(|&beyond| world.room_at(boom.at(beyond), 2.0 * radius) > radius)
                .unwrap_or(boom.length);
        }
        Stop { length: boom.length, has_passed_pole: passed > 0 }
    }

    fn ray(&self, boom: &Boom, margin: f64, world: &impl World) -> Stop {
        let mut start = 0.0;
        let mut passed = 0;
        while let Some(travel) = world.cast(boom.at(start), boom.back, boom.length + margin - start, 0.0) {
            let may_pass = passed < MOST_POLES && self.widest > 0.0;
            if !may_pass || !self.lets_pass(boom, boom.at(start + travel), world) {
                return Stop { length: (start + travel - margin).max(0.0), has_passed_pole: passed > 0 };
            }
            passed += 1;
            start += travel + 1.5 * self.widest;
        }
        Stop { length: boom.length, has_passed_pole: passed > 0 }
    }

    /// Whether `hit` lies on a pole that the camera can stay behind.
    fn lets_pass(&self, boom: &Boom, hit: DVec3, world: &impl World) -> bool {
        let depth = (hit - boom.pivot).dot(boom.back);
        // Nearer the camera, a pole hides more of what the promise says that the camera must see.
        let widest = self.widest.min(2.0 * HIDDEN_SHARE * PEEK_SIDEWAYS * (1.0 - depth / self.lens_distance));
        self.lens_distance - depth > LENS_ROOM && is_pole(hit, boom.back, widest, world)
    }
}

/// Where a ball that has stopped touches. The room round its centre shrinks fastest in that direction.
fn contact_point(centre: DVec3, radius: f64, world: &impl World) -> DVec3 {
    const NUDGE: f64 = 1e-3;
    let gradient = DVec3::AXES.map(|axis| world.room_at(centre + axis * NUDGE, radius + 2.0 * NUDGE) - radius);
    centre - DVec3::from(gradient).normalize_or_zero() * radius
}

/// Whether the thing at `hit` stands free, and is under `widest` across as seen along `back`.
fn is_pole(hit: DVec3, back: DVec3, widest: f64, world: &impl World) -> bool {
    let away = back.with_y(0.0).normalize_or(DVec3::Z);
    let half_square = 1.5 * widest;
    let across = away.cross(DVec3::Y) * half_square;
    let along = away * half_square;
    let corners = [hit - along - across, hit + along - across, hit + along + across, hit - along + across];
    if !(0..4).all(|corner| world.sees(corners[corner], corners[(corner + 1) % 4])) {
        return false;
    }
    let width_at = |depth_share: f64| {
        let middle = hit + away * depth_share * widest;
        let gap = |side: DVec3| world.cast(middle + side, -side / half_square, 2.0 * half_square, 0.0);
        Some(2.0 * half_square - gap(across)? - gap(-across)?)
    };
    WIDTH_SAMPLES.into_iter().filter_map(width_at).reduce(f64::max).is_some_and(|width| width < widest)
}

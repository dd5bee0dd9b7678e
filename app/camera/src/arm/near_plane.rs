//! The near plane, and the test of the promise at one place.
//!
//! The plane is taken as the ball round the camera that holds its four corners, so the test does not depend on which
//! way the camera looks.

use glam::DVec3;

use super::Boom;
use crate::aim::right;
use crate::world::{Queries, SightBlockers, World};

/// Air kept round the ball, in metres, so that rounding cannot make it touch.
const SKIN: f64 = 0.001;
/// A pivot with no room for a near plane at this distance is embedded in a surface.
const LEAST_NEAR: f64 = 0.001;

/// A camera that peeks may see, in place of the pivot, a point this many metres to either side of it, or below it.
pub(super) const PEEK_SIDEWAYS: f64 = 0.25;
const PEEK_DOWN: f64 = 0.4;
/// Before a camera that peeks is cut to the front of a wall, this many shorter places are tried, this far apart.
/// More are tried where it is only glass or foliage that is in the way.
const RETREAT_STEPS: u8 = 8;
const RETREAT_STEPS_IN_FOLIAGE: u8 = 64;
const RETREAT_STEP_METRES: f64 = 0.06;

/// How the promise's line of sight is eased.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sight {
    /// The camera may stay behind a pole or a corner for as long as it sees part of the body.
    pub peeks: bool,
    /// The camera may see the body through glass and foliage.
    pub sees_through: bool,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct NearPlane {
    pub distance: f64,
    /// Of the ball that holds its corners.
    radius: f64,
    sight: Sight,
    /// The view's right, along which the camera peeks.
    right: DVec3,
}

impl NearPlane {
    pub fn new(distance: f64, fov: f64, aspect: f64) -> Self {
        let half_height = (fov / 2.0).to_radians().tan();
        let radius = distance * DVec3::new(half_height * aspect, half_height, 1.0).length();
        Self { distance, radius, sight: Sight::default(), right: DVec3::X }
    }

    pub fn with_sight(self, sight: Sight, yaw: f64) -> Self {
        Self { sight, right: right(yaw), ..self }
    }

    /// The least stand-off at which this plane is clear of a wall.
    pub fn least_stand_off(self) -> f64 {
        self.radius + 2.0 * SKIN
    }

    pub fn sight_blockers<W: World>(self, world: &W) -> SightBlockers<'_, W> {
        SightBlockers { world, sees_through: self.sight.sees_through }
    }

    /// This plane, or a nearer one if the pivot lacks room for it. `None` if the pivot is embedded.
    pub fn fit(self, pivot: DVec3, world: &impl World) -> Option<Self> {
        let needed = self.radius + 2.0 * SKIN;
        let room = world.room_at(pivot, needed);
        if room >= needed {
            return Some(self);
        }
        let radius = room - 2.0 * SKIN;
        let distance = self.distance * radius / self.radius;
        (distance >= LEAST_NEAR).then_some(Self { distance, radius, ..self })
    }

    pub fn is_clear_at(self, lens: DVec3, world: &impl World) -> bool {
        world.room_at(lens, self.radius + SKIN) > self.radius + SKIN / 2.0
    }

    pub fn keeps_promise(self, lens: DVec3, pivot: DVec3, world: &impl World) -> bool {
        self.sees_body(lens, pivot, world) && self.is_clear_at(lens, world)
    }

    fn sees_body(self, lens: DVec3, pivot: DVec3, world: &impl World) -> bool {
        let walls = self.sight_blockers(world);
        let sees_part = |offset: DVec3| walls.sees(pivot + offset, lens) && walls.sees(pivot, pivot + offset);
        let parts = [self.right * PEEK_SIDEWAYS, -self.right * PEEK_SIDEWAYS, DVec3::NEG_Y * PEEK_DOWN];
        walls.sees(pivot, lens) || self.sight.peeks && parts.into_iter().any(sees_part)
    }

    /// `length` if the camera keeps the promise that far along the boom, or else a shorter length at which it does.
    pub fn longest_safe(self, length: f64, boom: &Boom, world: &impl World) -> f64 {
        if self.keeps_promise(boom.at(length), boom.pivot, world) {
            return length;
        }
        let radius = self.radius + SKIN;
        let in_plain_sight = world.cast(boom.pivot, boom.back, length, radius).unwrap_or(length);
        if !self.sight.peeks {
            return in_plain_sight;
        }
        let before_wall = self.sight_blockers(world).cast(boom.pivot, boom.back, length, radius).unwrap_or(length);
        let back_from = |start: f64, steps: std::ops::RangeInclusive<u8>, nearest: f64| {
            let places = steps.map(move |step| start - RETREAT_STEP_METRES * f64::from(step));
            places.take_while(move |&shorter| shorter > nearest)
        };
        back_from(length, 1..=RETREAT_STEPS, before_wall)
            .chain(back_from(before_wall, 0..=RETREAT_STEPS_IN_FOLIAGE, in_plain_sight))
            .find(|&shorter| self.keeps_promise(boom.at(shorter), boom.pivot, world))
            .unwrap_or(in_plain_sight)
    }

    /// [`Self::longest_safe`] for a move from `last`. A camera that cannot go farther out stays where it is. If it were
    /// cut in instead, it would come out to the same place again, and so vibrate for ever.
    pub fn safe_step(self, last: Option<f64>, wanted: f64, boom: &Boom, world: &impl World) -> f64 {
        let safe = self.longest_safe(wanted, boom, world);
        let can_stay =
            |&last: &f64| safe < last && last < wanted && self.keeps_promise(boom.at(last), boom.pivot, world);
        last.filter(can_stay).unwrap_or(safe)
    }
}

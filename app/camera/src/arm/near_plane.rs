//! The near plane, and the test of the promise at one place.
//!
//! The plane is taken as the ball round the camera that holds its four corners, so the test does not depend on which
//! way the camera looks.

use glam::DVec3;

use super::Boom;
use crate::aim::right;
use crate::world::{Queries, World};

/// Air kept round the ball, in metres, so that rounding cannot make it touch.
const SKIN: f64 = 0.001;
/// A pivot with no room for a near plane at this distance is embedded in a surface.
const LEAST_NEAR: f64 = 0.001;

/// A camera that peeks may see, in place of the pivot, a point this many metres to either side of it, or below it.
pub(super) const PEEK_SIDEWAYS: f64 = 0.25;
const PEEK_DOWN: f64 = 0.4;
/// Before a camera that peeks is cut to the front of a wall, this many shorter places are tried, this far apart.
const RETREAT_STEPS: u8 = 8;
const RETREAT_STEP_METRES: f64 = 0.06;

#[derive(Clone, Copy, Debug)]
pub(crate) struct NearPlane {
    pub distance: f64,
    /// Of the ball that holds its corners.
    radius: f64,
    /// The view's right, if the camera may peek.
    peek_right: Option<DVec3>,
}

impl NearPlane {
    pub fn new(distance: f64, fov: f64, aspect: f64) -> Self {
        let half_height = (fov / 2.0).to_radians().tan();
        let radius = distance * DVec3::new(half_height * aspect, half_height, 1.0).length();
        Self { distance, radius, peek_right: None }
    }

    /// With a yaw, lets a camera that has it peek: stay behind a pole or a corner while it sees part of the body.
    pub fn peeking(self, yaw: Option<f64>) -> Self {
        Self { peek_right: yaw.map(right), ..self }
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
        let sees_part = |right: DVec3| {
            let offsets = [right * PEEK_SIDEWAYS, -right * PEEK_SIDEWAYS, DVec3::NEG_Y * PEEK_DOWN];
            offsets.into_iter().any(|offset| world.sees(pivot + offset, lens) && world.sees(pivot, pivot + offset))
        };
        (world.sees(pivot, lens) || self.peek_right.is_some_and(sees_part)) && self.is_clear_at(lens, world)
    }

    /// `length` if the camera keeps the promise that far along the boom, or else a shorter length at which it does.
    pub fn longest_safe(self, length: f64, boom: &Boom, world: &impl World) -> f64 {
        if self.keeps_promise(boom.at(length), boom.pivot, world) {
            return length;
        }
        let in_plain_sight = world.cast(boom.pivot, boom.back, length, self.radius + SKIN).unwrap_or(length);
        if self.peek_right.is_none() {
            return in_plain_sight;
        }
        (1..=RETREAT_STEPS)
            .map(|step| length - RETREAT_STEP_METRES * f64::from(step))
            .take_while(|&shorter| shorter > in_plain_sight)
            .find(|&shorter| self.keeps_promise(boom.at(shorter), boom.pivot, world))
            .unwrap_or(in_plain_sight)
    }
}

//! The near plane, and the ball round the lens that holds its corners.

use glam::DVec3;

use super::Boom;
use crate::aim::forward;
use crate::world::{Probe, World};

/// Air kept round the ball, in metres, so that rounding cannot make it touch.
const SKIN: f64 = 0.001;
/// An eye with no room for this near plane is embedded.
const LEAST_NEAR: f64 = 0.001;

/// A lens that peeks may see, in place of the pivot, a point this far to either side of it or this far below.
pub(crate) const PEEK_SIDEWAYS: f64 = 0.25;
const PEEK_DOWN: f64 = 0.4;
/// A lens that peeks, and must be cut, first tries this many shorter places, this far apart.
const RETREATS: (u8, f64) = (8, 0.06);

/// A near plane, and the radius of the ball round the lens that holds its corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NearPlane {
    pub distance: f64,
    radius: f64,
    /// The view's right, if the lens may peek.
    peek: Option<DVec3>,
}

impl NearPlane {
    pub fn new(distance: f64, fov: f64, aspect: f64) -> Self {
        let half_height = (fov / 2.0).to_radians().tan();
        Self { distance, radius: distance * DVec3::new(half_height * aspect, half_height, 1.0).length(), peek: None }
    }

    /// Lets a lens with this yaw stay behind a pole or a corner for as long as it sees part of the body.
    pub fn peeking(self, yaw: Option<f64>) -> Self {
        Self { peek: yaw.map(|yaw| forward(yaw - 90.0, 0.0)), ..self }
    }

    /// This plane, or a nearer one if the eye lacks room for it. `None` if the eye is embedded.
    pub fn fit(self, eye: DVec3, world: &impl World) -> Option<Self> {
        let needed = self.radius + 2.0 * SKIN;
        let room = world.room_at(eye, needed);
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
            let parts =
                [right * PEEK_SIDEWAYS, -right * PEEK_SIDEWAYS, DVec3::NEG_Y * PEEK_DOWN].map(|offset| pivot + offset);
            parts.into_iter().any(|part| world.sees(part, lens) && world.sees(pivot, part))
        };
        (world.sees(pivot, lens) || self.peek.is_some_and(sees_part)) && self.is_clear_at(lens, world)
    }

    /// `distance` if the lens keeps the promise there, or else a shorter one at which it does.
    pub fn guard(self, distance: f64, boom: &Boom, world: &impl World) -> f64 {
        if self.keeps_promise(boom.at(distance), boom.eye, world) {
            return distance;
        }
        let in_sight = world.cast(boom.eye, boom.back, distance, self.radius + SKIN).unwrap_or(distance);
        let mut retreats = (1..=RETREATS.0)
            .map(|step| distance - RETREATS.1 * f64::from(step))
            .filter(|&at| at > in_sight && self.peek.is_some());
        retreats.find(|&at| self.keeps_promise(boom.at(at), boom.eye, world)).unwrap_or(in_sight)
    }
}

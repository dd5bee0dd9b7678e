//! The near plane, and the ball round the lens that holds its corners.

use glam::DVec3;

use super::Boom;
use crate::world::{Probe, World};

/// Air kept round the ball, in metres, so that rounding cannot make it touch.
const SKIN: f64 = 0.001;
/// An eye with no room for this near plane is embedded.
const LEAST_NEAR: f64 = 0.001;

/// A near plane, and the radius of the ball round the lens that holds its corners.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NearPlane {
    pub distance: f64,
    radius: f64,
}

impl NearPlane {
    pub fn new(distance: f64, fov: f64, aspect: f64) -> Self {
        let half_height = (fov / 2.0).to_radians().tan();
        Self { distance, radius: distance * DVec3::new(half_height * aspect, half_height, 1.0).length() }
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
        (distance >= LEAST_NEAR).then_some(Self { distance, radius })
    }

    pub fn is_clear_at(self, lens: DVec3, world: &impl World) -> bool {
        world.room_at(lens, self.radius + SKIN) > self.radius + SKIN / 2.0
    }

    pub fn keeps_promise(self, lens: DVec3, pivot: DVec3, world: &impl World) -> bool {
        self.is_clear_at(lens, world) && world.sees(pivot, lens)
    }

    /// `distance` if the lens keeps the promise there, or else a shorter one at which it does.
    pub fn guard(self, distance: f64, boom: &Boom, world: &impl World) -> f64 {
        if self.keeps_promise(boom.at(distance), boom.eye, world) {
            return distance;
        }
        world.cast(boom.eye, boom.back, distance, self.radius + SKIN).unwrap_or(distance)
    }
}

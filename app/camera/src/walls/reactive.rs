//! The `reactive` rule: sweep back to the wall, pull in fast, hold, and release.

use super::Boom;
use super::hold::Hold;
use crate::ease::ease;
use crate::settings::{Collision, Settings};
use crate::world::{Probe, World};

/// Where the camera should stand for the wall behind it, and how far it may lag behind that place.
pub(super) struct Wall {
    pub distance: Option<f64>,
    slack: f64,
}

impl Wall {
    pub fn rest(&self, boom: &Boom) -> f64 {
        self.distance.unwrap_or(boom.length).min(boom.length)
    }
}

pub(super) fn find_wall(boom: &Boom, world: &impl World, settings: &Collision) -> Wall {
    let radius = fitted_radius(boom, world, settings);
    let by_ball = stop_of_ball(boom, settings.start_back, radius, world);
    // The ray meets a wall that stands between the eye and the ball's start.
    let by_ray = world.cast(boom.eye, boom.back, boom.length + radius, 0.0).map(|travel| (travel - radius).max(0.0));
    let share = if settings.radius > 0.0 { radius / settings.radius } else { 0.0 };
    Wall { distance: by_ball.into_iter().chain(by_ray).reduce(f64::min), slack: settings.pull_in_slack_meters * share }
}

/// The full ball would start overlapped beside any wall, and see nothing of it.
pub(super) fn fitted_radius(boom: &Boom, world: &impl World, settings: &Collision) -> f64 {
    world.room_at(boom.eye, 2.0 * settings.radius) / 2.0
}

/// How far along the boom a ball stops, if it is clear at `start`.
pub(super) fn stop_of_ball(boom: &Boom, start: f64, radius: f64, world: &impl World) -> Option<f64> {
    let starts_clear = start == 0.0 || start < boom.length && world.room_at(boom.at(start), 2.0 * radius) > radius;
    starts_clear
        .then(|| world.cast(boom.at(start), boom.back, boom.length - start, radius))?
        .map(|travel| start + travel)
}

#[derive(Clone, Debug, Default)]
pub(super) struct Reactive {
    hold: Hold,
}

impl Reactive {
    pub fn forget(&mut self) {
        self.hold.clear();
    }

    /// The next distance. `retracted` tells whether a wall, rather than the zoom, had set the present one.
    pub fn next(
        &mut self,
        distance: f64,
        retracted: bool,
        boom: &Boom,
        wall: &Wall,
        settings: &Settings,
        dt: f64,
    ) -> f64 {
        let collision = &settings.collision;
        let held = self.hold.nearest(wall.distance, collision.release_hold_seconds, dt);
        let limit = held.map_or(boom.length, |held| held.min(boom.length));
        let next = if distance > limit && limit < boom.length {
            ease(distance, limit, collision.pull_in_rate, dt).min(limit + wall.slack)
        } else if retracted {
            ease(distance, limit, settings.zoom.release_rate, dt)
        } else {
            limit
        };
        next.min(boom.length)
    }
}

//! Walls in `player` mode: when they count, and the rule that answers them.

mod hold;
mod near_plane;
mod reactive;

use glam::DVec3;
pub(crate) use near_plane::NearPlane;
use reactive::{Reactive, find_wall};

use crate::ease::ease;
use crate::settings::Settings;
use crate::view::Clearance;
use crate::world::World;

/// Within this of the full length, in metres, a released camera is back.
pub(crate) const RELEASED: f64 = 1e-4;
/// Within this of its wall, in metres, a returning camera is handed to the wall rule.
const RETURNED: f64 = 0.01;
/// The promise is back by this time after walls count again, however slow the ease.
pub(crate) const LONGEST_RETURN_SECONDS: f64 = 0.95;

/// The line that the lens stands on, and how far along it the zoom would put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boom {
    pub eye: DVec3,
    pub back: DVec3,
    pub length: f64,
}

impl Boom {
    pub fn between(eye: DVec3, lens: DVec3) -> Self {
        let (back, length) = (lens - eye).normalize_and_length();
        Self { eye, back, length }
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.eye + self.back * distance
    }
}

/// Why walls do not count.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exemption {
    Noclip,
    Distance,
}

/// The boom as the last frame left it.
#[derive(Clone, Copy, Debug)]
struct Stance {
    distance: f64,
    /// How far short of the zoom's distance that was.
    shortfall: f64,
    /// Seconds since walls began to count again, until the camera is back in front of them.
    returning: Option<f64>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Walls {
    /// `None` on a fresh start, when the camera goes straight to its place.
    stance: Option<Stance>,
    reactive: Reactive,
}

impl Walls {
    pub fn forget(&mut self) {
        self.stance = None;
        self.reactive.forget();
    }

    /// The distance while walls do not count. One that a wall held in eases out.
    pub fn ignore(&mut self, boom: &Boom, why: Exemption, settings: &Settings, dt: f64) -> (f64, Clearance) {
        let rate = match why {
            Exemption::Noclip => settings.zoom.release_rate,
            Exemption::Distance => settings.noclip.exit_rate,
        };
        let shortfall = self.stance.map_or(0.0, |stance| ease(stance.shortfall, 0.0, rate, dt)).min(boom.length);
        self.forget();
        self.stand(boom, boom.length - shortfall, Some(0.0))
    }

    /// The distance among walls.
    pub fn avoid(
        &mut self,
        boom: &Boom,
        near: NearPlane,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> (f64, Clearance) {
        let Some(near) = near.fit(boom.eye, world) else {
            return (0.0, Clearance::AnchorOverlapped);
        };
        let wall = find_wall(boom, world, &settings.collision);
        let rest = wall.distance.unwrap_or(boom.length).min(boom.length);
        let stance = self.stance.unwrap_or(Stance { distance: rest, shortfall: 0.0, returning: None });

        if let Some(seconds) = stance.returning.map(|seconds| seconds + dt) {
            let distance = ease(stance.distance, rest, settings.noclip.exit_rate, dt).min(boom.length);
            if distance > rest + RETURNED && seconds < LONGEST_RETURN_SECONDS {
                return self.stand(boom, distance, Some(seconds));
            }
        }
        let wanted = self.reactive.next(stance.distance, stance.shortfall > 0.0, boom, &wall, settings, dt);
        let wanted = if boom.length - wanted < RELEASED { boom.length } else { wanted };
        self.stand(boom, near.guard(wanted, boom, world), None)
    }

    fn stand(&mut self, boom: &Boom, distance: f64, returning: Option<f64>) -> (f64, Clearance) {
        let shortfall = boom.length - distance;
        self.stance = Some(Stance { distance, shortfall, returning });
        let clearance = match returning {
            Some(_) => Clearance::Disabled,
            None if shortfall > 0.0 => Clearance::Retracted,
            None => Clearance::Clear,
        };
        (distance, clearance)
    }
}

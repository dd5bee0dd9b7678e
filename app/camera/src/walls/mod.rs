//! Walls in `player` mode: when they count, and the rule that answers them.

mod anticipate;
mod hold;
mod near_plane;
mod reactive;

pub(crate) use anticipate::{Anticipate, Outlook};
use glam::DVec3;
pub(crate) use near_plane::{NearPlane, PEEK_SIDEWAYS};
use reactive::{Reactive, find_wall, fitted_radius};

use crate::ease::ease;
use crate::settings::{Policy, Settings};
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
    anticipate: Anticipate,
}

impl Walls {
    pub fn forget(&mut self) {
        self.stance = None;
        self.reactive.forget();
        self.anticipate = Anticipate::default();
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
        highest_pitch: f64,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> (f64, Clearance) {
        let Some(near) = near.fit(boom.eye, world) else {
            return (0.0, Clearance::AnchorOverlapped);
        };
        let collision = &settings.collision;
        let outlook = (collision.policy == Policy::Anticipate).then(|| Outlook {
            boom: *boom,
            radius: fitted_radius(boom, world, collision),
            start_back: collision.start_back,
            highest_pitch,
        });
        if let Some(Stance { distance, returning: Some(seconds), .. }) = self.stance {
            let rest = match &outlook {
                Some(outlook) => Anticipate::rest(outlook, world, collision),
                None => find_wall(boom, world, collision).rest(boom),
            };
            let eased = ease(distance, rest, settings.noclip.exit_rate, dt).min(boom.length);
            if eased > rest + RETURNED && seconds + dt < LONGEST_RETURN_SECONDS {
                return self.stand(boom, eased, Some(seconds + dt));
            }
            self.anticipate.stand(distance, boom.length);
        }
        let distance = match &outlook {
            Some(outlook) => self.anticipate.next(outlook, near, world, collision, dt),
            None => {
                let wall = find_wall(boom, world, collision);
                let (distance, shortfall) =
                    self.stance.map_or((wall.rest(boom), 0.0), |stance| (stance.distance, stance.shortfall));
                let wanted = self.reactive.next(distance, shortfall > 0.0, boom, &wall, settings, dt);
                near.guard(if boom.length - wanted < RELEASED { boom.length } else { wanted }, boom, world)
            }
        };
        self.anticipate.stand(distance, boom.length);
        self.stand(boom, distance, None)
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

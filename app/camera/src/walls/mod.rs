//! Walls: when they count, the rule that answers them, and the guard that comes last.

mod guard;
mod hold;
mod reactive;

use glam::DVec3;
pub(crate) use guard::NearPlane;
use reactive::{Reactive, find_wall};

use crate::ease::ease;
use crate::settings::Settings;
use crate::view::Clearance;
use crate::world::World;

/// Within this of the full length, in metres, a released camera is back.
const RELEASED: f64 = 1e-4;
/// Within this of its wall, in metres, a returning camera is handed to the wall rule.
const RETURNED: f64 = 0.01;
/// The promise is back by this time after walls count again, however slow the ease.
const LONGEST_RETURN_SECONDS: f64 = 0.95;

/// The line that the lens stands on, and how far along it the zoom would put it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boom {
    pub eye: DVec3,
    pub back: DVec3,
    pub length: f64,
}

impl Boom {
    fn at(&self, distance: f64) -> DVec3 {
        self.eye + self.back * distance
    }
}

/// Why walls do not count.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Exemption {
    Noclip,
    Distance,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub lens: DVec3,
    pub distance: f64,
    pub near: f64,
    pub clearance: Clearance,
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
    last_good: Option<(Placement, NearPlane)>,
    reactive: Reactive,
}

impl Walls {
    pub fn forget(&mut self) {
        self.stance = None;
        self.last_good = None;
        self.reactive.forget();
    }

    /// Places the lens while walls do not count. One that a wall held in eases out.
    pub fn ignore(&mut self, boom: &Boom, near: NearPlane, why: Exemption, settings: &Settings, dt: f64) -> Placement {
        let rate = match why {
            Exemption::Noclip => settings.zoom.release_rate,
            Exemption::Distance => settings.noclip.exit_rate,
        };
        let shortfall = self.stance.map_or(0.0, |stance| ease(stance.shortfall, 0.0, rate, dt)).min(boom.length);
        self.forget();
        self.stand(boom, boom.length - shortfall, Some(0.0), near)
    }

    /// Places the lens among walls.
    pub fn avoid(
        &mut self,
        boom: &Boom,
        near: NearPlane,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Placement {
        let Some(near) = near.fit(boom.eye, world) else {
            return self.hold_last_good(boom, near, world);
        };
        let wall = find_wall(boom, world, &settings.collision);
        let rest = wall.distance.unwrap_or(boom.length).min(boom.length);
        let stance = self.stance.unwrap_or(Stance { distance: rest, shortfall: 0.0, returning: None });

        if let Some(seconds) = stance.returning.map(|seconds| seconds + dt) {
            let distance = ease(stance.distance, rest, settings.noclip.exit_rate, dt).min(boom.length);
            if distance > rest + RETURNED && seconds < LONGEST_RETURN_SECONDS {
                return self.stand(boom, distance, Some(seconds), near);
            }
        }
        let wanted = self.reactive.next(stance.distance, stance.shortfall > 0.0, boom, &wall, settings, dt);
        let wanted = if boom.length - wanted < RELEASED { boom.length } else { wanted };
        let placement = self.stand(boom, near.guard(wanted, boom, world), None, near);
        self.last_good = Some((placement, near));
        placement
    }

    fn stand(&mut self, boom: &Boom, distance: f64, returning: Option<f64>, near: NearPlane) -> Placement {
        let shortfall = boom.length - distance;
        self.stance = Some(Stance { distance, shortfall, returning });
        let clearance = match returning {
            Some(_) => Clearance::Disabled,
            None if shortfall > 0.0 => Clearance::Retracted,
            None => Clearance::Clear,
        };
        Placement { lens: boom.at(distance), distance, near: near.distance, clearance }
    }

    fn hold_last_good(&self, boom: &Boom, near: NearPlane, world: &impl World) -> Placement {
        match self.last_good.filter(|(good, near)| near.is_clear_at(good.lens, world)) {
            Some((good, _)) => Placement { clearance: Clearance::AnchorOverlapped, ..good },
            None => Placement { lens: boom.eye, distance: 0.0, near: near.distance, clearance: Clearance::NoClearance },
        }
    }
}

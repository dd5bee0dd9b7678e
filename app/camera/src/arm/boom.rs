//! The boom, and the ball that is swept along it.

use glam::DVec3;

use crate::world::{Queries, World};

/// The straight line from the pivot to where the camera would stand with no walls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boom {
    pub pivot: DVec3,
    /// The unit vector from the pivot toward the camera.
    pub back: DVec3,
    pub length: f64,
}

impl Boom {
    pub fn along(pivot: DVec3, offset: DVec3) -> Self {
        let (back, length) = offset.normalize_and_length();
        Self { pivot, back, length }
    }

    pub fn at(&self, distance: f64) -> DVec3 {
        self.pivot + self.back * distance
    }

    /// How far along the boom a ball of `radius` stops, if it sets out clear from `start` and meets something.
    pub fn ball_stop(&self, start: f64, radius: f64, world: &impl World) -> Option<f64> {
        let starts_clear = start == 0.0 || start < self.length && world.room_at(self.at(start), 2.0 * radius) > radius;
        if !starts_clear {
            return None;
        }
        world.cast(self.at(start), self.back, self.length - start, radius).map(|travel| start + travel)
    }
}

/// How far from walls the camera rests.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StandOff {
    pub metres: f64,
    /// The most of the room round the pivot that it may take. It is under 1, since a ball that starts its sweep
    /// overlapping a wall sees nothing of that wall.
    pub room_share: f64,
}

/// A ball that touches nothing where it is, with as much of the stand-off as fits for its radius.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub centre: DVec3,
    /// `None` while walls do not count.
    size: Option<StandOff>,
}

impl Ball {
    pub fn fitted(centre: DVec3, stand_off: Option<StandOff>, world: &impl World) -> Self {
        let fit = |StandOff { metres, room_share }: StandOff| StandOff {
            metres: room_share * world.room_at(centre, metres / room_share),
            room_share,
        };
        Self { centre, size: stand_off.map(fit) }
    }

    pub fn radius(&self) -> f64 {
        self.size.map_or(0.0, |size| size.metres)
    }

    /// The same ball somewhere else, smaller if it does not fit there.
    pub fn moved_by(&self, offset: DVec3, world: &impl World) -> Self {
        Self::fitted(self.centre + offset, self.size, world)
    }

    pub fn widened(&self, factor: f64) -> Self {
        Self { size: self.size.map(|size| StandOff { metres: size.metres * factor, ..size }), ..*self }
    }

    /// The share of `offset` that the ball can travel before it touches something.
    pub fn clear_share(&self, offset: DVec3, world: &impl World) -> f64 {
        let (direction, length) = offset.normalize_and_length();
        let travel = self.size.and_then(|size| world.cast(self.centre, direction, length, size.metres));
        travel.map_or(1.0, |travel| travel / length)
    }
}

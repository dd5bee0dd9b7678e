//! The rig's wall rule: a ball is swept to where the lens wants to be. It retracts at once, and releases with lag.

use glam::DVec3;

use crate::input::Input;
use crate::lag::Lag;
use crate::settings::Collision;
use crate::walls::{Anticipate, Boom, NearPlane, Outlook, RELEASED};
use crate::world::{Probe, World};

/// The ball is at most this share of the room where it starts, since one that starts overlapped sees nothing.
const ROOM_SHARE: f64 = 0.9;
/// The shoulder stops this much farther from a wall than the lens must, so that the boom runs clear along it.
const SHOULDER_MARGIN: f64 = 1.1;

/// How many places along the boom the shoulder is tried at.
const STATIONS: u8 = 4;

/// A ball that starts clear, at the point that the lens must see.
pub(super) struct Anchor {
    pub at: DVec3,
    /// `None` while walls do not count.
    radius: Option<f64>,
}

impl Anchor {
    /// `height` above the feet, and lower in a crouch. It is reached from the eye, so it never passes a ceiling.
    pub fn new(input: &Input, height: f64, radius: Option<f64>, world: &impl World) -> Self {
        let (eye, eye_height) = (DVec3::from(input.eye), input.eye[1] - input.feet[1]);
        let crouch = if input.standing_eye_height > 1e-3 { eye_height / input.standing_eye_height } else { 1.0 };
        let rise = DVec3::Y * (height * crouch - eye_height);
        let radius = radius.map(|radius| radius * 1.01 + 0.001);
        Self::fitted(eye + rise * Self::fitted(eye, radius, world).clear_share(rise, 1.0, world), radius, world)
    }

    /// How much of the shoulder's offset has room, all along the `boom`: a wall that the body has passed still counts.
    pub fn shoulder_share(&self, offset: DVec3, boom: DVec3, world: &impl World) -> f64 {
        if offset == DVec3::ZERO {
            return 1.0;
        }
        let boom = boom * self.clear_share(boom, 1.0, world);
        let share = |station: u8| {
            let along = f64::from(station) / f64::from(STATIONS);
            Self::fitted(self.at + boom * along, self.radius, world).clear_share(offset, SHOULDER_MARGIN, world)
        };
        (1..=STATIONS).map(share).fold(self.clear_share(offset, SHOULDER_MARGIN, world), f64::min)
    }

    fn fitted(at: DVec3, radius: Option<f64>, world: &impl World) -> Self {
        Self { at, radius: radius.map(|radius| ROOM_SHARE * world.room_at(at, radius / ROOM_SHARE)) }
    }

    fn clear_share(&self, offset: DVec3, widening: f64, world: &impl World) -> f64 {
        let (direction, length) = offset.normalize_and_length();
        let travel = self.radius.and_then(|radius| world.cast(self.at, direction, length, radius * widening));
        travel.map_or(1.0, |travel| travel / length)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Arm {
    /// Its length, while that is short of the whole.
    held: Option<f64>,
    anticipate: Anticipate,
}

impl Arm {
    /// The share of `offset`, from the anchor to the lens, that the arm has this frame.
    pub fn update(&mut self, anchor: &Anchor, offset: DVec3, world: &impl World, release: Lag, dt: f64) -> f64 {
        let whole = offset.length();
        let allowed = whole * anchor.clear_share(offset, 1.0, world);
        let length = self.held.map_or(allowed, |held| release.toward(held, allowed, dt).min(allowed));
        self.hold(length, whole)
    }

    /// The same by the `anticipate` rule.
    pub fn anticipate(
        &mut self,
        anchor: &Anchor,
        offset: DVec3,
        near: NearPlane,
        world: &impl World,
        settings: &Collision,
        dt: f64,
    ) -> f64 {
        let boom = Boom::between(anchor.at, anchor.at + offset);
        let outlook = Outlook { boom, radius: anchor.radius.unwrap_or(0.0), start_back: 0.0, highest_pitch: 90.0 };
        let length =
            near.fit(anchor.at, world).map_or(0.0, |near| self.anticipate.next(&outlook, near, world, settings, dt));
        self.hold(length, boom.length)
    }

    fn hold(&mut self, length: f64, whole: f64) -> f64 {
        self.held = (whole - length >= RELEASED).then_some(length);
        self.anticipate.stand(self.held.unwrap_or(whole), whole);
        self.held.map_or(1.0, |length| length / whole)
    }
}

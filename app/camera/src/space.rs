//! The camera's own coordinates, in which Y is always up and the ground under the player never moves.
//!
//! Every stage works in these *local* coordinates. The input is brought into them, the world is wrapped, and the view is
//! taken back out. When a platform moves or turns, when the body is warped, or when up changes, only the placement of
//! the local coordinates in the world changes. So no stage's memory has to be edited, and none sees the motion.

use glam::{DQuat, DVec3};

use crate::ease::wrap_degrees;
use crate::error::{Error, HUGE, check, check_finite};
use crate::input::{ExpectedMove, Input};
use crate::lock::Target;
use crate::view::View;
use crate::world::World;

/// Something that carries the player, such as a lift or a train. The camera moves and turns with it, without lag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Platform {
    /// Tells one platform from another. The camera is carried only from one update to the next with the same number.
    pub id: u64,
    /// Any point that is fixed to it, as drawn this frame.
    pub position: [f64; 3],
    /// Its rotation, as a quaternion `[x, y, z, w]`. If it tilts, the view stays level.
    pub rotation: [f64; 4],
}

impl Platform {
    /// A platform where it is drawn this frame.
    pub fn new(id: u64, position: [f64; 3], rotation: [f64; 4]) -> Self {
        Self { id, position, rotation }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_finite("platform", &self.position)?;
        check_rotation(self.rotation)
    }
}

pub(crate) fn check_rotation(rotation: [f64; 4]) -> Result<(), Error> {
    check("the length of a rotation", DQuat::from_array(rotation).length(), 1e-6, HUGE)
}

/// The shortest rotation that takes Y to the unit vector `up`. Yaw and pitch are measured in the axes that it gives.
pub(crate) fn upright(up: DVec3) -> DQuat {
    DQuat::from_rotation_arc(DVec3::Y, up)
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Space {
    /// Where the local zero is in the world.
    origin: DVec3,
    /// It is [`upright`], after a turn by `yaw`.
    world_from_local: DQuat,
    up: DVec3,
    /// What is added to a local yaw to give the game's.
    yaw: f64,
    /// The platform in the last update.
    platform: Option<Platform>,
}

impl Default for Space {
    fn default() -> Self {
        Self { origin: DVec3::ZERO, world_from_local: DQuat::IDENTITY, up: DVec3::Y, yaw: 0.0, platform: None }
    }
}

impl Space {
    /// Follows this frame's platform and up, and returns the input in local coordinates.
    pub fn enter(&mut self, input: &Input) -> Input {
        let last = std::mem::replace(&mut self.platform, input.platform);
        let ride = last.zip(input.platform).filter(|(last, now)| last.id == now.id && last != now);
        if let Some((last, now)) = ride {
            let rotation_of = |platform: Platform| DQuat::from_array(platform.rotation).normalize();
            self.carry(last.position.into(), now.position.into(), rotation_of(now) * rotation_of(last).inverse());
        }
        let up = DVec3::from(input.up).normalize();
        if ride.is_some() || up != self.up {
            self.level(input.feet.into(), up);
        }

        let point = |at: [f64; 3]| self.local_point(at.into()).to_array();
        let vector = |way: [f64; 3]| self.local_vector(way.into()).to_array();
        Input {
            feet: point(input.feet),
            eye: point(input.eye),
            velocity: vector(input.velocity),
            heading: input.heading.map(|heading| self.local_yaw(heading)),
            target: input.target.map(|target| Target { centre: point(target.centre), ..target }),
            expected_move: input.expected_move.map(|next| ExpectedMove { offset: vector(next.offset), ..next }),
            ..*input
        }
    }

    /// Takes a view from local coordinates to the world's.
    pub fn leave(&self, view: View) -> View {
        let point = |at: [f64; 3]| self.world_point(at.into()).to_array();
        View {
            lens: point(view.lens),
            pivot: point(view.pivot),
            aim_point: point(view.aim_point),
            yaw: wrap_degrees(self.game_yaw(view.yaw)),
            facing: wrap_degrees(self.game_yaw(view.facing)),
            up: self.up.to_array(),
            cutaway: view.cutaway.placed(self.origin, self.up, self.yaw),
            ..view
        }
    }

    /// Moves the local coordinates as the feet have been moved.
    pub fn warp(&mut self, from: DVec3, to: DVec3, rotation: DQuat) {
        self.carry(from, to, rotation);
        self.level(to, self.up);
        self.forget_platform();
    }

    pub fn forget_platform(&mut self) {
        self.platform = None;
    }

    pub fn wrap<W: World>(self, world: &W) -> LocalWorld<'_, W> {
        LocalWorld { world, space: self }
    }

    pub fn local_point(&self, at: DVec3) -> DVec3 {
        self.local_vector(at - self.origin)
    }

    pub fn local_vector(&self, way: DVec3) -> DVec3 {
        self.world_from_local.inverse() * way
    }

    pub fn world_point(&self, at: DVec3) -> DVec3 {
        self.origin + self.world_from_local * at
    }

    pub fn local_yaw(&self, game_yaw: f64) -> f64 {
        game_yaw - self.yaw
    }

    pub fn game_yaw(&self, local_yaw: f64) -> f64 {
        local_yaw + self.yaw
    }

    fn carry(&mut self, from: DVec3, to: DVec3, rotation: DQuat) {
        self.origin = to + rotation * (self.origin - from);
        self.world_from_local = rotation * self.world_from_local;
    }

    /// Tilts the local coordinates about `feet`, the short way, until their Y is `up`.
    fn level(&mut self, feet: DVec3, up: DVec3) {
        let local_feet = self.local_point(feet);
        let tilt = DQuat::from_rotation_arc((self.world_from_local * DVec3::Y).normalize(), up);
        let back = upright(up).inverse() * tilt * self.world_from_local * DVec3::Z;
        self.up = up;
        self.yaw = back.x.atan2(back.z).to_degrees();
        self.world_from_local = upright(up) * DQuat::from_rotation_y(self.yaw.to_radians());
        self.origin = feet - self.world_from_local * local_feet;
    }
}

/// A game's world, asked in local coordinates.
pub(crate) struct LocalWorld<'a, W> {
    world: &'a W,
    space: Space,
}

impl<W> LocalWorld<'_, W> {
    fn point(&self, at: [f64; 3]) -> [f64; 3] {
        self.space.world_point(at.into()).to_array()
    }

    fn vector(&self, way: [f64; 3]) -> [f64; 3] {
        (self.space.world_from_local * DVec3::from(way)).to_array()
    }
}

impl<W: World> World for LocalWorld<'_, W> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.world.sweep(self.point(from), self.vector(direction), length, radius)
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.world.room(self.point(at), limit)
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        self.world.sweep_opaque(self.point(from), self.vector(direction), length, radius)
    }

    fn is_screened(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> bool {
        self.world.is_screened(self.point(from), self.vector(direction), length)
    }

    fn water_level(&self, at: [f64; 3]) -> Option<f64> {
        self.world.water_level(self.point(at)).map(|level| level - self.space.origin.dot(self.space.up))
    }

    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        self.world.aim_ray(self.point(from), self.vector(direction), length)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        self.world.future_ray(self.point(from), self.vector(direction), length, seconds)
    }
}

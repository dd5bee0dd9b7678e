//! The arm alone, for a game that works out its own camera and only wants it kept out of walls.

use glam::DVec3;

use crate::aim::{STEEPEST_DEGREES, angles_of};
use crate::arm::{Arm, Ball, Boom, BoomQuery, NearPlane};
use crate::composer::Trailing;
use crate::error::{Error, HUGE, check, check_finite};
use crate::settings::Settings;
use crate::tuning::{rig_arm, rig_rule};
use crate::view::Clearance;
use crate::world::World;

/// Shortens a boom of your own as the rig does its own, and keeps the same promise about walls. It reads `near`,
/// `collision` and, of `rig`, `obstacles`, `anticipate`, `clearance_radius` and `position_half_life`.
#[derive(Clone, Debug, Default)]
pub struct SpringArm {
    settings: Settings,
    arm: Arm,
}

/// Where a [`SpringArm`] puts the camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmEnd {
    /// The camera's position, on the line from the pivot to the place that was wanted.
    pub lens: [f64; 3],
    /// The near plane's distance. It shrinks where the pivot has no room for the configured one.
    pub near: f64,
    /// What is promised about the lens and the walls.
    pub clearance: Clearance,
}

impl SpringArm {
    /// An arm with these settings. Fails if one is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self { settings, arm: Arm::default() })
    }

    /// Runs one drawn frame. `pivot` is what the camera must see, and `wanted` is where it would stand with no walls.
    /// The vertical field of view and the aspect size the near plane.
    pub fn update(
        &mut self,
        pivot: [f64; 3],
        wanted: [f64; 3],
        fov: f64,
        aspect: f64,
        world: &impl World,
        dt: f64,
    ) -> Result<ArmEnd, Error> {
        check_finite("pivot", &pivot)?;
        check_finite("wanted", &wanted)?;
        check("fov", fov, 0.1, 179.0)?;
        check("aspect", aspect, 1e-6, 1e6)?;
        check("dt", dt, 0.0, HUGE)?;

        let settings = &self.settings;
        let rule = rig_rule(settings);
        let tuning = rig_arm(rule, settings.rig.clearance_radius, settings.rig.position_half_life, settings);
        let boom = Boom::along(pivot.into(), DVec3::from(wanted) - DVec3::from(pivot));
        let aim = angles_of(-boom.back);
        let near = NearPlane::new(settings.near, fov, aspect).with_sight(rule.sight(settings), aim.x);
        let query = BoomQuery {
            trailing: Trailing { aim, ..Trailing::NONE },
            radius: Ball::fitted(boom.pivot, Some(tuning.stand_off), world).radius(),
            highest_pitch: STEEPEST_DEGREES,
            ..BoomQuery::bare(boom, near)
        };
        let extension = self.arm.update(&query, &tuning, world, dt);
        let near = near.fit(boom.pivot, world).filter(|_| rule.heeds_walls()).unwrap_or(near);
        Ok(ArmEnd { lens: boom.at(extension.length).into(), near: near.distance, clearance: extension.clearance })
    }

    /// Drops the memory of walls and of motion. Call it after a teleport or a cut.
    pub fn snap(&mut self) {
        self.arm.reset();
    }
}

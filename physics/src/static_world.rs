//! The level's fixed surfaces, as the player and the camera each meet them.

use boomcam_camera::World;
use boomcam_scene::{Bounds, Instance, Scene};
use glam::DVec3;

use crate::capsule::Capsule;
use crate::surfaces::Surfaces;

#[derive(Clone)]
pub struct StaticWorld {
    bounds: Bounds,
    pub(crate) for_player: Surfaces,
    pub(crate) for_camera: Surfaces,
    /// The part of that which the body cannot be seen through.
    opaque: Surfaces,
    /// What can hide the body without stopping the camera.
    pub(crate) scenery: Surfaces,
    water: Surfaces,
}

impl StaticWorld {
    /// The whole level, with its moving nodes at rest.
    pub fn new(scene: &Scene) -> Self {
        Self::of_some(scene, |_| true)
    }

    /// Only the instances that are `included`. Its bounds are still the whole level's.
    pub fn of_some(scene: &Scene, included: impl Fn(&Instance) -> bool) -> Self {
        let bounds = scene.bounds();
        let origin = bounds.local_origin();
        let surfaces = |wanted: &dyn Fn(&Instance) -> bool| {
            Surfaces::new(scene, origin, |instance| included(instance) && wanted(instance))
        };
        let for_player = surfaces(&|instance| instance.roles.stops_player);
        let same_for_both =
            scene.instances.iter().all(|instance| instance.roles.stops_player == instance.roles.stops_camera);
        let for_camera =
            if same_for_both { for_player.clone() } else { surfaces(&|instance| instance.roles.stops_camera) };
        let is_see_through = scene.see_through_test();
        let opaque = if scene.instances.iter().any(|instance| instance.roles.stops_camera && is_see_through(instance)) {
            surfaces(&|instance| instance.roles.stops_camera && !is_see_through(instance))
        } else {
            for_camera.clone()
        };
        let scenery = surfaces(&|instance| instance.roles.is_scenery());
        let water = surfaces(&|instance| scene.materials[instance.material].water);
        Self { bounds, for_player, for_camera, opaque, scenery, water }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// How far a ray goes before it meets something that stops the player.
    pub fn reach(&self, from: DVec3, direction: DVec3, length: f64) -> Option<f64> {
        self.for_player.ray(from, direction, length).map(|hit| hit.distance)
    }
}

impl World for StaticWorld {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        sweep_ball(&self.for_camera, from.into(), direction.into(), length, radius)
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        sweep_ball(&self.opaque, from.into(), direction.into(), length, radius)
    }

    fn is_screened(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> bool {
        self.scenery.ray(from.into(), direction.into(), length).is_some()
    }

    fn water_level(&self, at: [f64; 3]) -> Option<f64> {
        let at = DVec3::from(at);
        // Water beyond a floor or a roof is another room's.
        [DVec3::Y, DVec3::NEG_Y].into_iter().find_map(|way| {
            let surface =
                self.water.ray(at, way, (at.y - self.bounds.centre().y).abs() + self.bounds.size().y + 1.0)?;
            self.for_camera.ray(at, way, surface.distance).is_none().then_some(surface.point.y)
        })
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.for_camera.room(DVec3::from(at), limit)
    }
}

pub(crate) fn sweep_ball(surfaces: &Surfaces, from: DVec3, direction: DVec3, length: f64, radius: f64) -> Option<f64> {
    let hit = if radius > 0.0 {
        surfaces.sweep(Capsule::ball(from, radius), direction, length)
    } else {
        surfaces.ray(from, direction, length)
    };
    hit.map(|hit| hit.distance)
}

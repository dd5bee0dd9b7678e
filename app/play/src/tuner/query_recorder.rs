//! A world that records each sweep that the camera asks of it, so that the sweeps can be drawn.

use std::cell::RefCell;

use boomcam_camera::World;
use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probe {
    pub from: DVec3,
    pub to: DVec3,
    /// 0 for a ray.
    pub radius: f64,
    pub is_hit: bool,
}

pub(crate) struct QueryRecorder<'a, W> {
    world: &'a W,
    /// `None` if it only passes the queries on.
    probes: Option<RefCell<Vec<Probe>>>,
}

impl<'a, W> QueryRecorder<'a, W> {
    pub fn new(world: &'a W, is_recording: bool) -> Self {
        Self { world, probes: is_recording.then(RefCell::default) }
    }

    /// `None` if it was not recording.
    pub fn into_probes(self) -> Option<Vec<Probe>> {
        self.probes.map(RefCell::into_inner)
    }
}

impl<W: World> World for QueryRecorder<'_, W> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let travel = self.world.sweep(from, direction, length, radius);
        if let Some(probes) = &self.probes {
            let to = DVec3::from(from) + DVec3::from(direction) * travel.unwrap_or(length);
            probes.borrow_mut().push(Probe { from: from.into(), to, radius, is_hit: travel.is_some() });
        }
        travel
    }

    fn room(&self, at: [f64; 3], limit: f64) -> f64 {
        self.world.room(at, limit)
    }

    fn is_screened(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> bool {
        self.world.is_screened(from, direction, length)
    }

    fn water_level(&self, at: [f64; 3]) -> Option<f64> {
        self.world.water_level(at)
    }
}

//! Records each sweep that the camera asks of a world, so that the sweeps can be drawn.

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

/// The default records nothing.
#[derive(Default)]
pub(crate) struct QueryRecorder {
    probes: Option<RefCell<Vec<Probe>>>,
}

impl QueryRecorder {
    pub fn new(is_recording: bool) -> Self {
        Self { probes: is_recording.then(RefCell::default) }
    }

    /// `world`, with its sweeps recorded here.
    pub fn watch(&self, world: impl World) -> impl World {
        Watched { world, recorder: self }
    }

    /// `None` if it was not recording.
    pub fn into_probes(self) -> Option<Vec<Probe>> {
        self.probes.map(RefCell::into_inner)
    }

    fn record(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64, travel: Option<f64>) {
        if let Some(probes) = &self.probes {
            let to = DVec3::from(from) + DVec3::from(direction) * travel.unwrap_or(length);
            probes.borrow_mut().push(Probe { from: from.into(), to, radius, is_hit: travel.is_some() });
        }
    }
}

struct Watched<'a, W> {
    world: W,
    recorder: &'a QueryRecorder,
}

impl<W: World> World for Watched<'_, W> {
    fn sweep(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let travel = self.world.sweep(from, direction, length, radius);
        self.recorder.record(from, direction, length, radius, travel);
        travel
    }

    fn sweep_opaque(&self, from: [f64; 3], direction: [f64; 3], length: f64, radius: f64) -> Option<f64> {
        let travel = self.world.sweep_opaque(from, direction, length, radius);
        self.recorder.record(from, direction, length, radius, travel);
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

    fn aim_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64) -> Option<f64> {
        self.world.aim_ray(from, direction, length)
    }

    fn future_ray(&self, from: [f64; 3], direction: [f64; 3], length: f64, seconds: f64) -> Option<f64> {
        self.world.future_ray(from, direction, length, seconds)
    }
}

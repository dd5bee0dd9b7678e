//! The zoom's two lists as the camera reads them, for an editor to draw.

use super::fov_curve::FovCurve;
use super::ladder::Ladder;
use crate::settings::{self, Settings};

/// The steps, the barrier and the field-of-view curve.
pub struct ZoomPlan {
    /// The distances of `zoom.detents`, ascending from 0. The barrier is not added to them.
    pub steps: Vec<f64>,
    /// The pairs of `zoomFov.keys`: a fraction of the last step, and a multiplier.
    pub keys: Vec<[f64; 2]>,
    /// The distance at which scrolling pauses, if there is one.
    pub barrier: Option<f64>,
    curve: FovCurve,
    widest_fov: f64,
}

impl ZoomPlan {
    /// Entries that the camera would leave out are left out here too.
    pub fn of(settings: &Settings) -> Self {
        let curve = FovCurve::parse(&settings.zoom_fov.keys);
        let without_barrier = settings::Zoom { barrier: false, ..settings.zoom.clone() };
        Self {
            steps: Ladder::new(&without_barrier, None).detents().into(),
            keys: curve.keys.iter().map(|key| [key.fraction, key.multiplier]).collect(),
            barrier: Ladder::new(&settings.zoom, curve.plateau_end()).barrier(),
            curve,
            widest_fov: settings.fov,
        }
    }

    /// The last step.
    pub fn far_end(&self) -> f64 {
        self.steps[self.steps.len() - 1]
    }

    /// The field of view that the curve gives at `distance`.
    pub fn fov_at(&self, distance: f64) -> f64 {
        self.widest_fov * self.curve.multiplier(distance / self.far_end())
    }

    /// The multiplier of a key that gives this field of view.
    pub fn multiplier_for(&self, fov: f64) -> f64 {
        fov / self.widest_fov * self.keys[0][1]
    }
}

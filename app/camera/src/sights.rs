//! How far the camera has gone to aiming down the sights.

use crate::settings;
use crate::tween::Weight;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Sights {
    /// `None` on a fresh start, when the sights are up or down at once.
    weight: Option<Weight>,
    was_raised: bool,
}

impl Sights {
    pub fn update(&mut self, is_aiming: bool, settings: &settings::Aiming, dt: f64) {
        self.was_raised = self.share() > 0.0;
        self.weight.get_or_insert(Weight::at(is_aiming)).follow(is_aiming, settings.seconds, dt);
    }

    /// Lowers them at once, for a mode that has none. They are raised gently afterwards.
    pub fn suspend(&mut self) {
        *self = Self { weight: Some(Weight::at(false)), was_raised: false };
    }

    /// From 0 to 1.
    pub fn share(&self) -> f64 {
        self.weight.map_or(0.0, |weight| weight.value())
    }

    /// Whether they have any part in this frame, which may be the last of their way down.
    pub fn is_in_use(&self) -> bool {
        self.was_raised || self.share() > 0.0
    }
}

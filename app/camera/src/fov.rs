//! The last touch to a placement: the field of view, which widens as the player sprints in first person.

use crate::ease::ease;
use crate::input::Input;
use crate::reveal::body_opacity;
use crate::settings::Settings;
use crate::tuning::Tuning;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct FieldOfView {
    /// The eased share of the widening at sprinting speed.
    sprint: f64,
}

impl FieldOfView {
    /// The most that this frame's [`update`](Self::update) can give. The widening depends on where the arm puts the
    /// camera, so the arm allows for all of it.
    pub fn widest(&self, input: &Input, tuning: &Tuning, settings: &Settings) -> f64 {
        let full_widening = if tuning.widens_with_speed { settings.speed_fov.degrees } else { 0.0 };
        let widening = full_widening * self.sprint.max(input.sprint.min(1.0));
        settings.fixed_or(tuning.fov.max(settings.fov) + widening)
    }

    /// The field of view for a camera that stands `distance` back. The widening leaves as the body appears.
    pub fn update(&mut self, distance: f64, input: &Input, tuning: &Tuning, settings: &Settings, dt: f64) -> f64 {
        let speed_fov = &settings.speed_fov;
        self.sprint = ease(self.sprint, input.sprint.clamp(0.0, 1.0), speed_fov.ease_rate, dt);
        if input.headset {
            return settings.fov;
        }
        let full_widening = if tuning.widens_with_speed && speed_fov.enabled { speed_fov.degrees } else { 0.0 };
        let widening = full_widening * self.sprint * (1.0 - body_opacity(distance, &settings.body_fade));
        settings.fixed_or(tuning.fov + widening)
    }
}

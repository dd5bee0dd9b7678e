//! Keeping the body visible: its fade, and the strengths of the cutaway and the outline.

use glam::DVec3;

use crate::ease::{fade, ramp};
use crate::input::Input;
use crate::settings::{BodyFade, Settings};
use crate::world::{Queries, World};

/// The head, the chest and just above the knees, as fractions of the way from the feet to the eye.
const PROBE_HEIGHTS: [f64; 3] = [1.0, 0.75, 0.35];

pub(crate) fn body_opacity(distance: f64, settings: &BodyFade) -> f64 {
    ramp(distance, settings.near, if settings.enabled { settings.far } else { settings.near })
}

/// What the body's opacity is multiplied by. From close below it would hide the sky that the player is looking at, so it
/// fades toward `least` as the pitch goes from 30° to 60° and the distance from 3.5 m to 2 m.
pub(crate) fn share_seen_from_below(pitch: f64, distance: f64, least: f64) -> f64 {
    1.0 - (1.0 - least) * ramp(pitch, 30.0, 60.0) * (1.0 - ramp(distance, 2.0, 3.5))
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Reveal {
    pub cutaway: f64,
    pub outline: f64,
}

impl Reveal {
    pub fn update(
        &mut self,
        input: &Input,
        lens: DVec3,
        distance: f64,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) {
        let cutaway = &settings.cutaway;
        let outline = &settings.occlusion_outline;
        let body_drawn = body_opacity(distance, &settings.body_fade) > 0.0;
        let feet = DVec3::from(input.feet);
        let eye = DVec3::from(input.eye);

        self.cutaway = if cutaway.enabled && !input.headset {
            fade(self.cutaway, body_drawn, cutaway.fade_seconds, dt)
        } else {
            0.0
        };
        self.outline = if outline.enabled && !input.headset {
            let hidden = body_drawn
                && distance <= outline.max_distance
                && PROBE_HEIGHTS.iter().any(|&height| world.hides(feet.lerp(eye, height), lens));
            let seconds = if hidden { outline.fade_in_seconds } else { outline.fade_out_seconds };
            fade(self.outline, hidden, seconds, dt)
        } else {
            0.0
        };
    }
}

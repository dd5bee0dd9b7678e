//! How `follow` swings the rig round behind the body.

use crate::ease::{ease, wrap_degrees};
use crate::facing::travel_yaw;
use crate::input::Input;
use crate::settings;

/// Travel within this of the aim is forward. Movement follows the view, so chasing any other would spin for ever.
const FORWARD_DEGREES: f64 = 60.0;
/// In metres a second.
const LEAST_SPEED: f64 = 0.5;

/// Degrees to turn left in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Swing {
    /// At the frame's start.
    pub at_once: f64,
    /// Evenly through the frame.
    pub steady: f64,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Follow {
    last_heading: Option<f64>,
    seconds_since_look: f64,
}

impl Follow {
    pub fn update(&mut self, follows: bool, yaw: f64, input: &Input, rig: &settings::Rig, dt: f64) -> Swing {
        self.seconds_since_look = if input.has_look() { 0.0 } else { self.seconds_since_look + dt };
        let last_heading = std::mem::replace(&mut self.last_heading, input.heading);
        if !follows {
            return Swing::default();
        }
        match (last_heading, input.heading) {
            (Some(last), Some(heading)) => Swing { at_once: 0.0, steady: wrap_degrees(heading - last) },
            (None, Some(heading)) => Swing { at_once: wrap_degrees(heading - yaw), steady: 0.0 },
            (_, None) => Swing { at_once: 0.0, steady: self.toward_travel(yaw, input, rig, dt) },
        }
    }

    fn toward_travel(&self, yaw: f64, input: &Input, rig: &settings::Rig, dt: f64) -> f64 {
        let off_aim = travel_yaw(input, LEAST_SPEED).map(|travel| wrap_degrees(travel - yaw));
        let Some(off_aim) = off_aim.filter(|degrees| degrees.abs() < FORWARD_DEGREES) else {
            return 0.0;
        };
        let seconds_past_delay = (self.seconds_since_look - rig.recentre_delay).clamp(0.0, dt);
        ease(0.0, off_aim, rig.recentre_rate, seconds_past_delay)
    }
}

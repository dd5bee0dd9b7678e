//! How `follow` swings the rig round behind the body.

use crate::ease::{ease, wrap_degrees};
use crate::facing::travel_yaw;
use crate::input::Input;
use crate::settings;

/// Travel within this of the aim is forward. Movement follows the view, so chasing any other would spin for ever.
const FORWARD_DEGREES: f64 = 60.0;
const LEAST_SPEED: f64 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Follow {
    heading: Option<f64>,
    seconds_since_look: f64,
}

impl Follow {
    /// The degrees to turn left: at the frame's start, and steadily through it.
    pub fn update(&mut self, follows: bool, yaw: f64, input: &Input, rig: &settings::Rig, dt: f64) -> (f64, f64) {
        let looked = input.look != [0.0; 2] || input.look_rate != [0.0; 2];
        self.seconds_since_look = if looked { 0.0 } else { self.seconds_since_look + dt };
        match (std::mem::replace(&mut self.heading, input.heading), input.heading) {
            _ if !follows => (0.0, 0.0),
            (Some(before), Some(heading)) => (0.0, wrap_degrees(heading - before)),
            (None, Some(heading)) => (wrap_degrees(heading - yaw), 0.0),
            (_, None) => {
                let off = travel_yaw(input, LEAST_SPEED).map(|travel| wrap_degrees(travel - yaw));
                let seconds = (self.seconds_since_look - rig.recentre_delay).clamp(0.0, dt);
                (
                    0.0,
                    off.filter(|off| off.abs() < FORWARD_DEGREES)
                        .map_or(0.0, |off| ease(0.0, off, rig.recentre_rate, seconds)),
                )
            }
        }
    }
}

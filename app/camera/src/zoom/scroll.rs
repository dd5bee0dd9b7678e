//! Turns wheel notches and trackpad pixels into whole steps, grouped into bursts.

use crate::error::HUGE;
use crate::input::{Input, PIXELS_PER_NOTCH};
use crate::settings;
use crate::view::Direction;

/// Ten tenths of a notch make one, though their float sum falls short.
const ROUNDING: f64 = 1e-6;
/// Bounds the work that one absurd input can ask for.
const MOST_STEPS: f64 = 1000.0;

/// One frame's whole steps.
pub(super) struct Steps {
    pub direction: Direction,
    pub count: u32,
    /// They come from the momentum of a swipe that has already moved the camera.
    pub coasting: bool,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Scroll {
    /// The part of a notch not yet spent. Positive is in.
    fraction: f64,
    seconds_idle: f64,
    steps_in_burst: u32,
    swipe: Swipe,
    #[cfg_attr(feature = "serde", serde(default))]
    grain: Grain,
}

impl Default for Scroll {
    fn default() -> Self {
        Self { fraction: 0.0, seconds_idle: HUGE, steps_in_burst: 0, swipe: Swipe::default(), grain: Grain::default() }
    }
}

impl Scroll {
    pub fn update(&mut self, input: &Input, settings: &settings::Zoom, dt: f64) -> Steps {
        self.seconds_idle += dt;
        let notches = input.notches(settings);
        // What is left of a scroll the other way must not swallow a whole notch, or the start of a new scroll.
        if notches * self.fraction < 0.0 && (notches.abs() >= 1.0 || self.seconds_idle >= Swipe::GAP_SECONDS) {
            self.fraction = 0.0;
        }
        if input.zoom_notches != 0.0 || input.zoom_pixels != 0.0 {
            if self.seconds_idle >= settings.burst_gap - crate::ease::CLOCK_ROUNDING {
                self.steps_in_burst = 0;
            }
            if self.seconds_idle >= Swipe::GAP_SECONDS {
                self.swipe = Swipe::default();
                self.grain = Grain::default();
            }
            self.seconds_idle = 0.0;
        }
        let coasting = self.is_coasting(input, dt);

        self.fraction += notches;
        let whole = (self.fraction + ROUNDING.copysign(self.fraction)).trunc();
        self.fraction -= whole;
        let direction = if whole > 0.0 { Direction::In } else { Direction::Out };
        Steps { direction, count: whole.abs().min(MOST_STEPS) as u32, coasting }
    }

    /// On Windows and X11 a trackpad sends notches, not pixels, so those count too once they are too fine for a wheel.
    fn is_coasting(&mut self, input: &Input, dt: f64) -> bool {
        self.grain.note(input.zoom_notches);
        let notches = if self.grain.is_finer_than_a_wheels() { input.zoom_notches } else { 0.0 };
        let pixels = input.zoom_pixels + notches * PIXELS_PER_NOTCH;
        pixels != 0.0 && self.swipe.is_coasting(pixels, dt)
    }

    pub fn burst_is_spent(&self, settings: &settings::Zoom) -> bool {
        settings.max_steps_per_burst > 0 && self.steps_in_burst >= settings.max_steps_per_burst
    }

    pub fn count_step(&mut self) {
        self.steps_in_burst = self.steps_in_burst.saturating_add(1);
        self.swipe.has_stepped = true;
    }
}

/// The greatest common divisor of one scroll's amounts, in parts of a notch. A high-resolution wheel splits a notch
/// into at most 16 equal steps, whereas a trackpad sends any amount.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Grain(u32);

impl Grain {
    /// Halves, thirds, eighths, tenths, twelfths, fifteenths and sixteenths of a notch are all whole numbers of these.
    const PARTS_PER_NOTCH: u32 = 240;

    fn note(&mut self, notches: f64) {
        let mut parts = (notches.abs() * f64::from(Self::PARTS_PER_NOTCH)).round() as u32;
        while parts != 0 {
            (self.0, parts) = (parts, self.0 % parts);
        }
    }

    fn is_finer_than_a_wheels(&self) -> bool {
        (1..Self::PARTS_PER_NOTCH / 16).contains(&self.0)
    }
}

/// Tells momentum from a finger by its shape, since not every platform reports which it is: momentum only slows.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Swipe {
    /// Signed pixels in a sixtieth of a second: the most, and the least since.
    peak: f64,
    trough: f64,
    has_stepped: bool,
}

impl Swipe {
    /// Momentum arrives every frame or two, so a longer silence ends it.
    const GAP_SECONDS: f64 = 0.2;

    fn is_coasting(&mut self, pixels: f64, dt: f64) -> bool {
        let speed = pixels / (dt * 60.0).max(1.0);
        // Two events in one frame double the speed, so it takes more than that to be a new push.
        let new_push = if self.has_slowed() { 3.0 * self.trough.abs() + 4.0 } else { self.peak.abs() };
        if speed * self.peak <= 0.0 || speed.abs() > new_push {
            *self = Self { peak: speed, trough: speed, has_stepped: self.has_stepped && !self.has_slowed() };
        } else if speed.abs() < self.trough.abs() {
            self.trough = speed;
        }
        self.has_stepped && self.has_slowed()
    }

    fn has_slowed(&self) -> bool {
        self.trough.abs() < 0.95 * self.peak.abs()
    }
}

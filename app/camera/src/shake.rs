//! A seeded shake: three sine waves that die away. It is added to the finished pose, and never fed back.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::input::Input;
use crate::settings::Settings;

const HERTZ: DVec3 = DVec3::new(11.0, 13.0, 17.0);
pub(crate) const STRONGEST: f64 = 100_000.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shake {
    strength: f64,
    seconds: f64,
    elapsed: f64,
    phases: DVec3,
}

impl Shake {
    pub fn new(strength: f64, seconds: f64, seed: u64) -> Self {
        Self { strength, seconds, elapsed: 0.0, phases: DVec3::from(draws(seed)) * TAU }
    }

    /// The offset, never longer than the strength times `shakeScale`. A headset gets none.
    pub fn update(&mut self, input: &Input, settings: &Settings, dt: f64) -> DVec3 {
        self.elapsed = (self.elapsed + dt).min(self.seconds);
        if self.elapsed == self.seconds || input.headset {
            return DVec3::ZERO;
        }
        let envelope = (1.0 - self.elapsed / self.seconds).powi(2);
        (HERTZ * TAU * self.elapsed + self.phases).map(f64::sin) * self.strength * envelope / 3.0_f64.sqrt()
            * settings.shake_scale
    }
}

/// Three numbers from 0 to 1, by O'Neill's PCG32. It is written out so that a seed's shake never changes with a
/// dependency.
fn draws(seed: u64) -> [f64; 3] {
    const INCREMENT: u64 = 1_442_695_040_888_963_407;
    let advance = |state: u64| state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(INCREMENT);
    let mut state = seed.wrapping_add(INCREMENT);
    std::array::from_fn(|_| {
        state = advance(state);
        let word = ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32);
        f64::from(word) / 2.0_f64.powi(32)
    })
}

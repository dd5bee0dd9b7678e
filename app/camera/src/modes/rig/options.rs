//! The numbers that shape the rig, and the blend from one set of them to the next.

use glam::FloatExt;

use crate::modes::Mode;
use crate::settings::Settings;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Options {
    pub distance: f64,
    pub height: f64,
    pub shoulder: f64,
    /// The view's own pitch, which is the lens's elevation turned round.
    pub lowest_pitch: f64,
    pub highest_pitch: f64,
    pub position_half_life: f64,
    pub rotation_half_life: f64,
    pub radius: f64,
}

impl Options {
    pub fn of(mode: Mode, distance: f64, settings: &Settings) -> Self {
        let rig = &settings.rig;
        let (height, shoulder) = match mode {
            Mode::Shoulder => (settings.over_shoulder.up, settings.over_shoulder.right),
            Mode::Photo => (rig.target_height, 0.0),
            _ => (rig.target_height, rig.shoulder),
        };
        Self {
            distance,
            height,
            shoulder,
            lowest_pitch: -rig.maximum_pitch,
            highest_pitch: -rig.minimum_pitch,
            position_half_life: rig.position_half_life,
            rotation_half_life: rig.rotation_half_life,
            radius: rig.clearance_radius,
        }
    }

    fn lerp(self, to: Self, share: f64) -> Self {
        let mix = |field: fn(&Self) -> f64| field(&self).lerp(field(&to), share);
        Self {
            distance: mix(|options| options.distance),
            height: mix(|options| options.height),
            shoulder: mix(|options| options.shoulder),
            lowest_pitch: mix(|options| options.lowest_pitch),
            highest_pitch: mix(|options| options.highest_pitch),
            position_half_life: mix(|options| options.position_half_life),
            rotation_half_life: mix(|options| options.rotation_half_life),
            radius: mix(|options| options.radius),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct OptionsBlend {
    from: Options,
    to: Options,
    elapsed: f64,
    seconds: f64,
}

impl OptionsBlend {
    pub fn at(options: Options) -> Self {
        Self { from: options, to: options, elapsed: 0.0, seconds: 0.0 }
    }

    /// The options in force. New `wanted` ones take `seconds`, from wherever the last blend had got to.
    pub fn update(&mut self, wanted: Options, seconds: f64, dt: f64) -> Options {
        if wanted != self.to {
            *self = Self { from: self.now(), to: wanted, elapsed: 0.0, seconds };
        }
        self.elapsed = (self.elapsed + dt).min(self.seconds);
        self.now()
    }

    /// Changes the distance with no blend of its own.
    pub fn set_distance(&mut self, distance: f64) {
        (self.from.distance, self.to.distance) = (distance, distance);
    }

    fn now(&self) -> Options {
        if self.elapsed < self.seconds {
            self.from.lerp(self.to, glam::FloatExt::smoothstep(self.elapsed, 0.0, self.seconds))
        } else {
            self.to
        }
    }
}

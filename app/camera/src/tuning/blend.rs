//! The numbers that shape the rig, and the blend from one set of them to the next.

use glam::FloatExt;

use crate::ease::ramp;
use crate::mode::Mode;
use crate::settings::{Framing, Settings};

/// Changes in two updates running are one continuous change, unless the first update was longer than this.
const LONGEST_CONTINUOUS_SECONDS: f64 = 0.1;
const COUNT: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RigNumbers {
    pub distance: f64,
    pub pivot_height: f64,
    pub shoulder: f64,
    /// The view's own pitch, which is the camera's elevation with its sign changed.
    pub lowest_pitch: f64,
    pub highest_pitch: f64,
    pub position_half_life: f64,
    pub rotation_half_life: f64,
    pub clearance_radius: f64,
    /// 1 in the shoulder view, and otherwise 0.
    pub over_shoulder: f64,
    pub screen_x: f64,
    pub screen_y: f64,
    pub distance_looking_down: f64,
    pub distance_looking_up: f64,
}

impl RigNumbers {
    pub fn of(mode: Mode, distance: f64, settings: &Settings) -> Self {
        let rig = &settings.rig;
        let shoulder = match mode {
            Mode::Shoulder => settings.over_shoulder.right,
            Mode::Photo => 0.0,
            _ => rig.shoulder,
        };
        let default_framing = Framing::default();
        let framing = if mode == Mode::Rig { &rig.framing } else { &default_framing };
        let turning =
            if mode == Mode::Shoulder { settings.over_shoulder.rotation_half_life } else { rig.rotation_half_life };
        Self {
            distance,
            pivot_height: if mode == Mode::Shoulder { settings.over_shoulder.up } else { rig.target_height },
            shoulder,
            lowest_pitch: -rig.maximum_pitch,
            highest_pitch: -rig.minimum_pitch,
            position_half_life: rig.position_half_life,
            rotation_half_life: turning,
            clearance_radius: rig.clearance_radius,
            over_shoulder: f64::from(mode == Mode::Shoulder),
            screen_x: framing.screen_x,
            screen_y: framing.screen_y,
            distance_looking_down: framing.distance_looking_down,
            distance_looking_up: framing.distance_looking_up,
        }
    }

    /// What the distance is multiplied by at this pitch of the aim.
    pub fn distance_scale(&self, pitch: f64) -> f64 {
        1.0.lerp(self.distance_looking_down, ramp(-pitch, 0.0, 60.0))
            * 1.0.lerp(self.distance_looking_up, ramp(pitch, 0.0, 30.0))
    }

    fn each_mut(&mut self) -> [&mut f64; COUNT] {
        [
            &mut self.distance,
            &mut self.pivot_height,
            &mut self.shoulder,
            &mut self.lowest_pitch,
            &mut self.highest_pitch,
            &mut self.position_half_life,
            &mut self.rotation_half_life,
            &mut self.clearance_radius,
            &mut self.over_shoulder,
            &mut self.screen_x,
            &mut self.screen_y,
            &mut self.distance_looking_down,
            &mut self.distance_looking_up,
        ]
    }

    fn to_array(mut self) -> [f64; COUNT] {
        self.each_mut().map(|number| *number)
    }

    fn lerp(mut self, to: Self, share: f64) -> Self {
        for (number, to) in self.each_mut().into_iter().zip(to.to_array()) {
            *number = number.lerp(to, share);
        }
        self
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct RigBlend {
    from: RigNumbers,
    to: RigNumbers,
    elapsed: f64,
    seconds: f64,
    /// Which numbers the last update found changed.
    is_changing: [bool; COUNT],
}

impl RigBlend {
    pub fn at(numbers: RigNumbers) -> Self {
        Self { from: numbers, to: numbers, elapsed: 0.0, seconds: 0.0, is_changing: [false; COUNT] }
    }

    /// The numbers in force. A new value takes `seconds`, from wherever the last blend had got to. A number that a game
    /// changes in every frame starts no new blend, which would never get under way, and is followed.
    pub fn update(&mut self, wanted: RigNumbers, seconds: f64, dt: f64) -> RigNumbers {
        let old = self.to.to_array();
        let new = wanted.to_array();
        let has_changed: [bool; COUNT] = std::array::from_fn(|index| old[index] != new[index]);
        if (0..COUNT).any(|index| has_changed[index] && !self.is_changing[index]) {
            self.from = self.now();
            self.elapsed = 0.0;
            self.seconds = seconds;
        }
        self.to = wanted;
        self.is_changing = has_changed.map(|has_changed| has_changed && dt <= LONGEST_CONTINUOUS_SECONDS);
        self.elapsed = (self.elapsed + dt).min(self.seconds);
        self.now()
    }

    pub fn skip_to_distance(&mut self, distance: f64) {
        self.from.distance = distance;
        self.to.distance = distance;
    }

    pub fn now(&self) -> RigNumbers {
        if self.elapsed < self.seconds {
            self.from.lerp(self.to, FloatExt::smoothstep(self.elapsed, 0.0, self.seconds))
        } else {
            self.to
        }
    }
}

//! Shakes: seeded sine waves that die away. They are summed, added to the finished pose, and never fed back.

use std::f64::consts::TAU;

use glam::DVec3;

use crate::error::{Error, HUGE, check, check_finite};
use crate::input::Input;
use crate::settings::Settings;
use crate::space::Space;

/// Along X, Y and Z, and then of the yaw, the pitch and the roll.
const MOVE_HERTZ: DVec3 = DVec3::new(11.0, 13.0, 17.0);
const TURN_HERTZ: DVec3 = DVec3::new(9.0, 12.0, 7.0);
/// An impulse with a direction swings to and fro along it this often a second.
const KICK_HERTZ: f64 = 6.0;
const STRONGEST_METRES: f64 = 100_000.0;
const MOST_IMPULSES: usize = 16;

/// A shake that adds to those that are running. It dies away with the square of the time that it has left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Impulse {
    /// The farthest that it moves the lens.
    pub metres: f64,
    /// The most that it turns and rolls the view. The aim does not move.
    pub degrees: f64,
    /// How long it lasts.
    pub seconds: f64,
    /// The same seed always gives the same shake. Give each impulse its own, or those that start together move as one.
    pub seed: u64,
    /// The way that it first throws the lens and tips the view, as a recoil or a landing does. With `None` it shakes
    /// every way.
    pub direction: Option<[f64; 3]>,
    /// Where it comes from. It then fades with the body's distance from there, to nothing at `range`.
    pub source: Option<[f64; 3]>,
    /// How far from its `source` it is felt.
    pub range: f64,
}

impl Impulse {
    /// One that shakes every way and is felt anywhere, with the seed 1. Its `range` is 30 m, should you give it a source.
    pub fn new(metres: f64, degrees: f64, seconds: f64) -> Self {
        Self { metres, degrees, seconds, seed: 1, direction: None, source: None, range: 30.0 }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check("strength", self.metres, 0.0, STRONGEST_METRES)?;
        check("degrees", self.degrees, 0.0, 180.0)?;
        check("seconds", self.seconds, 0.0, f64::MAX)?;
        check_finite("direction", &self.direction.unwrap_or_default())?;
        check_finite("source", &self.source.unwrap_or_default())?;
        check("range", self.range, 1e-6, HUGE)
    }
}

/// What is added to the pose in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Jolt {
    pub offset: DVec3,
    /// The yaw, the pitch and the roll.
    pub angles: DVec3,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Running {
    impulse: Impulse,
    elapsed: f64,
}

impl Running {
    /// From 1 to 0: how much of its strength is left, at the body's `eye`.
    fn envelope(&self, eye: DVec3, space: &Space) -> f64 {
        let Impulse { seconds, source, range, .. } = self.impulse;
        let distance = source.map_or(0.0, |source| space.local_point(source.into()).distance(eye));
        let time_left = if self.elapsed < seconds { 1.0 - self.elapsed / seconds } else { 0.0 };
        (time_left * (1.0 - distance / range).max(0.0)).powi(2)
    }

    /// How much it still shows. A degree moves the picture about as much as a tenth of a metre does.
    fn strength(&self, eye: DVec3, space: &Space) -> f64 {
        (self.impulse.metres + 0.1 * self.impulse.degrees) * self.envelope(eye, space)
    }

    /// `yaw` is the view's.
    fn jolt(&self, eye: DVec3, yaw: f64, space: &Space) -> Jolt {
        let Impulse { metres, degrees, seed, direction, .. } = self.impulse;
        let envelope = self.envelope(eye, space);
        if let Some(direction) = direction {
            let way = space.local_vector(direction.into()).normalize_or_zero();
            let swing = (KICK_HERTZ * TAU * self.elapsed).sin() * envelope;
            let rightward = way.dot(crate::aim::right(yaw));
            let backward = -way.dot(crate::aim::forward(yaw, 0.0));
            // A push from the front rocks the view up, as a push from below does.
            let tip = DVec3::new(0.0, way.y + backward, -rightward).clamp_length_max(1.0);
            return Jolt { offset: way * metres * swing, angles: tip * degrees * swing };
        }
        let [x, y, z, yaw, pitch, roll] = draws(seed);
        let waves = |hertz: DVec3, phases: DVec3| (hertz * TAU * self.elapsed + phases * TAU).map(f64::sin);
        Jolt {
            offset: waves(MOVE_HERTZ, DVec3::new(x, y, z)) * metres * envelope / 3.0_f64.sqrt(),
            angles: waves(TURN_HERTZ, DVec3::new(yaw, pitch, roll)) * degrees * envelope / 3.0_f64.sqrt(),
        }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shake {
    /// The one that each `Camera::shake` replaces.
    sole: Option<Running>,
    impulses: [Option<Running>; MOST_IMPULSES],
    /// The body's eye in the last frame.
    eye: DVec3,
}

impl Shake {
    pub fn replace_sole(&mut self, impulse: Impulse) {
        self.sole = Some(Running { impulse, elapsed: 0.0 });
    }

    /// With no room for another, the weakest is dropped, which may be the new one.
    pub fn add(&mut self, impulse: Impulse, space: &Space) {
        let new = Some(Running { impulse, elapsed: 0.0 });
        let eye = self.eye;
        let strength = |slot: &Option<Running>| slot.map_or(-1.0, |running| running.strength(eye, space));
        let weakest = self.impulses.iter_mut().min_by(|a, b| strength(a).total_cmp(&strength(b)));
        if let Some(slot) = weakest.filter(|slot| strength(slot) < strength(&new)) {
            *slot = new;
        }
    }

    /// The sum of all that are running, times `shakeScale`. A headset gets none. `yaw` is the view's.
    pub fn update(&mut self, input: &Input, yaw: f64, space: &Space, settings: &Settings, dt: f64) -> Jolt {
        self.eye = input.eye.into();
        let scale = if input.headset { 0.0 } else { settings.shake_scale };
        let mut sum = Jolt::default();
        for slot in self.impulses.iter_mut().chain([&mut self.sole]) {
            let Some(running) = slot else { continue };
            running.elapsed += dt;
            if running.elapsed >= running.impulse.seconds {
                *slot = None;
                continue;
            }
            let jolt = running.jolt(self.eye, yaw, space);
            sum.offset += jolt.offset * scale;
            sum.angles += jolt.angles * scale;
        }
        sum
    }
}

/// Numbers from 0 to 1, by O'Neill's PCG32. It is written out so that a seed's shake never changes with a dependency.
fn draws(seed: u64) -> [f64; 6] {
    const INCREMENT: u64 = 1_442_695_040_888_963_407;
    let advance = |state: u64| state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(INCREMENT);
    let mut state = seed.wrapping_add(INCREMENT);
    std::array::from_fn(|_| {
        state = advance(state);
        let word = ((((state >> 18) ^ state) >> 27) as u32).rotate_right((state >> 59) as u32);
        f64::from(word) / 2.0_f64.powi(32)
    })
}

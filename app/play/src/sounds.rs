//! Turns the camera's cues into sounds to play, and works out the wind's gain.

use boomcam_camera::declare::settings;
use boomcam_camera::{Direction, View};

use crate::Event;

const SOUNDS_IN_A_BURST: u32 = 3;

settings! {
    AudioSettings {
        /// The gain of all sound. Raising it makes everything louder.
        volume: f64 = 1.0, 0.0..=2.0 "";
        zoom_tick: TickSettings;
        zoom_barrier: BarrierSettings;
        zoom_wind: WindSettings;
    }

    TickSettings {
        /// Ticks at each detent, and quietly at each notch that the barrier holds back.
        enabled: bool = true;
        /// Of the steps within this long of a first one, only three tick: soft, soft, loud. Raising it makes a fast
        /// scroll tick less.
        burst_seconds: f64 = 0.1, 0.0..=10.0 "s";
        /// The gain of a soft tick. Raising it makes it louder.
        soft_volume: f64 = 0.5, 0.0..=2.0 "";
        /// The gain of the loud tick that ends a burst. Raising it makes it louder.
        loud_volume: f64 = 0.7, 0.0..=2.0 "";
        /// A soft tick's pitch varies by up to this share either way. Raising it makes the ticks less alike.
        soft_pitch_spread: f64 = 0.08, 0.0..=0.9 "";
        /// A loud tick's pitch varies by up to this share either way. Raising it makes the ticks less alike.
        loud_pitch_spread: f64 = 0.04, 0.0..=0.9 "";
    }

    BarrierSettings {
        /// The pitch of the tick for a notch that the barrier holds back, against the soft tick's. Raising it makes
        /// that tick higher.
        tiptoe_pitch: f64 = 0.55, 0.1..=4.0 "";
        /// The gain of that tick. Raising it makes it louder.
        tiptoe_volume: f64 = 0.35, 0.0..=2.0 "";
        /// The gain of the whoosh for crossing the barrier. Raising it makes it louder.
        cross_volume: f64 = 0.5, 0.0..=2.0 "";
    }

    WindSettings {
        /// Blows a wind when the camera is far out and looking down.
        enabled: bool = true;
        /// The wind starts at this distance. Raising it keeps the wind silent farther out.
        start_distance: f64 = 80.0, 0.0..=100000.0 "m";
        /// The wind is full at this distance. Raising it makes the wind build more slowly.
        full_distance: f64 = 260.0, 0.0..=100000.0 "m";
        /// The gain of the full wind. Raising it makes it louder.
        max_gain: f64 = 0.3, 0.0..=2.0 "";
        /// The wind is silent looking level, and full this far below it. Raising it takes a steeper view for the full
        /// wind.
        look_down_degrees: f64 = 10.0, 0.0..=90.0 "°";
        /// How fast the wind's gain follows. Raising it makes the wind come and go sooner.
        smoothing: f64 = 1.0, 0.0..=1000.0 "1/s";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clip {
    TickSoft,
    TickLoud,
    CrossIn,
    CrossOut,
}

/// A sound that starts this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    pub clip: Clip,
    pub gain: f64,
    /// The speed at which to play it.
    pub pitch: f64,
}

#[derive(Debug, Default)]
struct Burst {
    age: f64,
    count: u32,
}

impl Burst {
    /// The place in the burst, from 1, of each of `steps` that sounds.
    fn add(&mut self, steps: u32, settings: &TickSettings, dt: f64) -> std::ops::RangeInclusive<u32> {
        self.age += dt;
        if self.count == 0 || self.age >= settings.burst_seconds - 1e-9 {
            *self = Self::default();
        }
        let first = self.count + 1;
        self.count += steps;
        first..=if settings.enabled { self.count.min(SOUNDS_IN_A_BURST) } else { 0 }
    }
}

pub(crate) struct Foley {
    ticks: Burst,
    tiptoes: Burst,
    random: fastrand::Rng,
    pub wind: f64,
}

impl Default for Foley {
    fn default() -> Self {
        // Seeded, so that a script always sounds the same.
        Self { ticks: Burst::default(), tiptoes: Burst::default(), random: fastrand::Rng::with_seed(1), wind: 0.0 }
    }
}

impl Foley {
    pub fn update(&mut self, view: &View, settings: &AudioSettings, dt: f64) -> Vec<(Event, Sound)> {
        let tick = &settings.zoom_tick;
        let barrier = &settings.zoom_barrier;
        let mut sounds = Vec::new();
        for place in self.ticks.add(view.cues.steps, tick, dt) {
            let (event, clip, gain, spread) = match place {
                SOUNDS_IN_A_BURST => (Event::TickLoud, Clip::TickLoud, tick.loud_volume, tick.loud_pitch_spread),
                _ => (Event::TickSoft, Clip::TickSoft, tick.soft_volume, tick.soft_pitch_spread),
            };
            sounds.push((event, Sound { clip, gain, pitch: 1.0 + spread * (2.0 * self.random.f64() - 1.0) }));
        }
        let tiptoe = Sound { clip: Clip::TickSoft, gain: barrier.tiptoe_volume, pitch: barrier.tiptoe_pitch };
        sounds.extend(self.tiptoes.add(view.cues.held, tick, dt).map(|_| (Event::Tiptoe, tiptoe)));
        sounds.extend(view.cues.crossed.map(|direction| {
            let (event, clip) = match direction {
                Direction::In => (Event::CrossIn, Clip::CrossIn),
                Direction::Out => (Event::CrossOut, Clip::CrossOut),
            };
            (event, Sound { clip, gain: barrier.cross_volume, pitch: 1.0 })
        }));
        self.blow(view, &settings.zoom_wind, dt);
        sounds
    }

    fn blow(&mut self, view: &View, wind: &WindSettings, dt: f64) {
        let ramp = |value: f64, span: f64| (value / span.max(1e-9)).clamp(0.0, 1.0);
        let height = ramp(view.settled - wind.start_distance, wind.full_distance - wind.start_distance);
        let wanted = wind.max_gain * height * ramp(-view.pitch, wind.look_down_degrees);
        let gap = (self.wind - wanted) * (-wind.smoothing * dt).exp();
        self.wind = if wind.enabled { wanted + if gap.abs() < 1e-6 { 0.0 } else { gap } } else { 0.0 };
    }
}

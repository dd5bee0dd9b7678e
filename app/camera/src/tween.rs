//! Changes that arrive at a given time, whatever the frame rate.

/// A gap that closes along a cubic Hermite curve: from its size and its speed, to rest at 0.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tween {
    first_gap: f64,
    first_speed: f64,
    elapsed: f64,
    seconds: f64,
}

impl Tween {
    pub fn new(gap: f64, speed: f64, seconds: f64) -> Self {
        Self { first_gap: gap, first_speed: speed, elapsed: 0.0, seconds }
    }

    pub fn is_running(&self) -> bool {
        self.elapsed < self.seconds
    }

    pub fn advance(&mut self, dt: f64) {
        self.elapsed = (self.elapsed + dt).min(self.seconds);
    }

    pub fn gap(&self) -> f64 {
        if !self.is_running() {
            return 0.0;
        }
        let t = self.elapsed / self.seconds;
        (1.0 - t).powi(2) * (self.first_gap * (1.0 + 2.0 * t) + self.first_speed * self.elapsed)
    }

    /// How fast the gap is changing, per second. A very short tween counts as a slower one, so that the next tween
    /// does not take over a speed that it cannot brake.
    pub fn speed(&self) -> f64 {
        if !self.is_running() {
            return 0.0;
        }
        let t = self.elapsed / self.seconds;
        self.first_gap * 6.0 * t * (t - 1.0) / self.seconds.max(0.1) + self.first_speed * (1.0 - t) * (1.0 - 3.0 * t)
    }
}

/// A weight from 0 to 1 that eases to its goal. It keeps its speed when the goal changes, so turning back is smooth.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Weight {
    goal: f64,
    tween: Tween,
}

impl Weight {
    pub fn at(is_on: bool) -> Self {
        Self { goal: f64::from(is_on), tween: Tween::default() }
    }

    pub fn value(&self) -> f64 {
        (self.goal + self.tween.gap()).clamp(0.0, 1.0)
    }

    pub fn is_moving(&self) -> bool {
        self.tween.is_running()
    }

    /// Sets out afresh, to arrive in `seconds`.
    pub fn restart(&mut self, is_on: bool, seconds: f64) {
        // Kept whole through a longer tween, the speed would carry the weight far past its range.
        let kept_share = if seconds > self.tween.seconds { self.tween.seconds / seconds } else { 1.0 };
        let gap = self.goal + self.tween.gap() - f64::from(is_on);
        *self = Self { goal: f64::from(is_on), tween: Tween::new(gap, self.tween.speed() * kept_share, seconds) };
    }

    pub fn advance(&mut self, dt: f64) {
        self.tween.advance(dt);
    }

    /// Runs one frame, and returns the weight. A change of `is_on` takes `seconds`.
    pub fn follow(&mut self, is_on: bool, seconds: f64, dt: f64) -> f64 {
        if self.goal != f64::from(is_on) {
            self.restart(is_on, seconds);
        }
        self.advance(dt);
        self.value()
    }
}

//! A deadline, and how hard it pulls on the arm.

/// A camera that peeks can stay behind a corner for a while, so the time to a deadline is multiplied by this.
const PEEKING_GRACE: f64 = 1.5;
/// For the same reason, this share of the speed that would meet a deadline is enough.
const ENOUGH_SPEED: f64 = 0.58;
/// A forecast is trusted for this many seconds. Each second beyond that puts off this many metres of the move,
/// unless the walk is steady.
const TRUSTED_SECONDS: f64 = 0.18;
const DOUBT_METRES_A_SECOND: f64 = 3.3;
/// A deadline that is sooner than this is taken as this soon, so that the acceleration stays finite.
const SOONEST_SECONDS: f64 = 0.053;

/// The arm must be no longer than `length` after `seconds`.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    length: f64,
    seconds: f64,
}

impl Deadline {
    /// For a wall that leaves `length`, and that is expected between two moments from now.
    pub fn new(length: f64, earliest: f64, latest: f64, steadiness: f64) -> Self {
        let doubt = (1.0 - steadiness) * DOUBT_METRES_A_SECOND * (latest - TRUSTED_SECONDS).max(0.0);
        Self { length: length + doubt, seconds: earliest * PEEKING_GRACE }
    }

    /// For a wall that the game has told of, which is in no doubt.
    pub fn certain(length: f64, seconds: f64) -> Self {
        Self { length, seconds }
    }

    /// The speed inward with which an arm of `length` would meet it, `elapsed` seconds after the forecast.
    pub fn speed_needed(&self, length: f64, elapsed: f64) -> f64 {
        ENOUGH_SPEED * (length - self.length) / (self.seconds - elapsed).max(SOONEST_SECONDS / 2.0)
    }

    /// The acceleration with which the smoothest path that comes to rest there on time begins.
    pub fn acceleration(&self, length: f64, speed: f64, elapsed: f64) -> f64 {
        let seconds_left = (self.seconds - elapsed).max(SOONEST_SECONDS);
        (6.0 * (self.length - length) / seconds_left - 4.0 * speed) / seconds_left
    }
}

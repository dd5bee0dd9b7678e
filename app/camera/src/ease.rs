//! Easing and angles. Nothing here depends on the frame rate.

/// Closer than this, an eased value lands, so that a camera at rest is exactly still.
pub(crate) const LANDED: f64 = 1e-7;
/// A sum of frame times may fall this short of the span that it should equal.
pub(crate) const CLOCK_ROUNDING: f64 = 1e-9;

/// Closes `1 - exp(-rate * dt)` of the gap from `from` to `to`. An infinite rate closes it all, even in no time.
pub(crate) fn ease(from: f64, to: f64, rate: f64, dt: f64) -> f64 {
    if rate.is_infinite() {
        return to;
    }
    let gap = (from - to) * (-rate * dt).exp();
    if gap.abs() < LANDED { to } else { to + gap }
}

/// The rate at which [`ease`] closes half a gap in `seconds`.
pub(crate) fn rate_of_half_life(seconds: f64) -> f64 {
    std::f64::consts::LN_2 / seconds.abs()
}

/// [`ease`] for an angle in degrees, the short way round.
pub(crate) fn ease_angle(from: f64, to: f64, rate: f64, dt: f64) -> f64 {
    wrap_degrees(to + ease(wrap_degrees(from - to), 0.0, rate, dt))
}

/// Moves a strength toward 1 or 0 at a steady pace, crossing the whole range in `seconds`.
pub(crate) fn fade(strength: f64, on: bool, seconds: f64, dt: f64) -> f64 {
    let step = if seconds > 0.0 { dt / seconds } else { 1.0 };
    (strength + if on { step } else { -step }).clamp(0.0, 1.0)
}

/// How far `value` has come from `start` to `end`, in 0..=1. With no span between them it is a step at `start`.
pub(crate) fn ramp(value: f64, start: f64, end: f64) -> f64 {
    if value <= start {
        0.0
    } else if value >= end {
        1.0
    } else {
        (value - start) / (end - start)
    }
}

/// The same angle in -180..=180. One already there is returned bit for bit.
pub(crate) fn wrap_degrees(angle: f64) -> f64 {
    if angle.abs() <= 180.0 { angle } else { (angle + 180.0).rem_euclid(360.0) - 180.0 }
}

/// Where `cost` is least from `low` to `high`, if it has only one dip there. This is a ternary search.
pub(crate) fn least_between(mut low: f64, mut high: f64, cost: impl Fn(f64) -> f64) -> f64 {
    const NARROWINGS: u32 = 36;
    for _ in 0..NARROWINGS {
        let third = (high - low) / 3.0;
        if cost(low + third) < cost(high - third) {
            high -= third;
        } else {
            low += third;
        }
    }
    low.midpoint(high)
}

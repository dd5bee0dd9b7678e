//! The free camera's path through a run of glides: a cubic Hermite spline in time, at rest at both ends.

use glam::DVec3;

/// A place for the free camera, and the way it looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub lens: DVec3,
    pub yaw: f64,
    pub pitch: f64,
}

impl Waypoint {
    fn numbers(self) -> [f64; 5] {
        [self.lens.x, self.lens.y, self.lens.z, self.yaw, self.pitch]
    }

    /// From here to `next`, turning the short way.
    fn change_to(self, next: Self) -> [f64; 5] {
        let DVec3 { x, y, z } = next.lens - self.lens;
        [x, y, z, (next.yaw - self.yaw + 180.0).rem_euclid(360.0) - 180.0, next.pitch - self.pitch]
    }
}

/// One glide. Its paces are each number's change in a second, at its two ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    from: Waypoint,
    to: Waypoint,
    seconds: f64,
    paces: [[f64; 5]; 2],
}

impl Leg {
    /// `before` is the glide that has just ended, and `next` the one that follows at once.
    pub fn new(
        from: Waypoint,
        to: Waypoint,
        seconds: f64,
        before: Option<Self>,
        next: Option<(Waypoint, f64)>,
    ) -> Self {
        let end_pace = next.map_or([0.0; 5], |(next, next_seconds)| {
            let (first, second) = (from.change_to(to), to.change_to(next));
            let (coming, going) = (first.map(|change| change / seconds), second.map(|change| change / next_seconds));
            // A harmonic mean is under twice the slower pace, so the path never overshoots a waypoint.
            let mean = |a: f64, b: f64| if a * b > 0.0 { 2.0 * a * b / (a + b) } else { 0.0 };
            let mut pace: [f64; 5] = std::array::from_fn(|index| mean(coming[index], going[index]));
            // Axis by axis it would stop dead at a square corner, so the lens takes the bisector.
            let (coming, going) = (DVec3::from_slice(&coming), DVec3::from_slice(&going));
            let way = (coming.normalize_or_zero() + going.normalize_or_zero()) / 2.0;
            (way * mean(coming.length(), going.length())).write_to_slice(&mut pace);
            pace
        });
        Self { from, to, seconds, paces: [before.map_or([0.0; 5], |before| before.paces[1]), end_pace] }
    }

    pub fn end(&self) -> Waypoint {
        self.to
    }

    /// `t` runs from 0 to 1.
    pub fn at(&self, t: f64) -> Waypoint {
        if t >= 1.0 {
            return self.to;
        }
        let (start, change, [first, last]) = (self.from.numbers(), self.from.change_to(self.to), self.paces);
        let [x, y, z, yaw, pitch] = std::array::from_fn(|index| {
            let bend = t * (1.0 - t) * ((1.0 - t) * first[index] - t * last[index]) * self.seconds;
            start[index] + change[index] * t * t * (3.0 - 2.0 * t) + bend
        });
        Waypoint { lens: DVec3::new(x, y, z), yaw, pitch }
    }
}

/// Points along the path of a run of glides. Each waypoint comes with the seconds that it takes to get there.
pub fn glide_path(waypoints: &[(Waypoint, f64)]) -> Vec<DVec3> {
    const POINTS_PER_LEG: u32 = 24;
    let mut points: Vec<DVec3> = waypoints.iter().take(1).map(|(first, _)| first.lens).collect();
    let mut previous = None;
    for (index, &(to, seconds)) in waypoints.iter().enumerate().skip(1) {
        let leg = Leg::new(waypoints[index - 1].0, to, seconds, previous, waypoints.get(index + 1).copied());
        points.extend((1..=POINTS_PER_LEG).map(|point| leg.at(f64::from(point) / f64::from(POINTS_PER_LEG)).lens));
        previous = Some(leg);
    }
    points
}

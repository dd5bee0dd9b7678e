//! A rail: a Catmull-Rom curve through a few points.
//!
//! A place on it is given in metres along the straight lines between the points. That is close to the length along the
//! curve, so a steady change of it is a steady move however the points are spaced.

use glam::DVec3;

use crate::ease::least_between;
use crate::error::{Error, check, check_finite};

const MOST_POINTS: usize = 16;
/// The nearest place is first looked for at this many, evenly spaced.
const SAMPLES: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Rail {
    /// An array, so that a shot is `Copy`. Only the first `count` are in use.
    points: [DVec3; MOST_POINTS],
    count: usize,
}

impl Rail {
    pub fn new(points: &[[f64; 3]]) -> Result<Self, Error> {
        let point = |index: usize| points.get(index).map_or(DVec3::ZERO, |&point| point.into());
        let rail = Self { points: std::array::from_fn(point), count: points.len() };
        rail.check().map(|()| rail)
    }

    pub fn check(&self) -> Result<(), Error> {
        check("the count of a rail's points", self.count as f64, 2.0, MOST_POINTS as f64)?;
        self.points.iter().try_for_each(|point| check_finite("a rail's point", &point.to_array()))
    }

    pub fn length(&self) -> f64 {
        (1..self.count).map(|end| self.chord_before(end)).sum()
    }

    pub fn at(&self, mut metres: f64) -> DVec3 {
        for end in 1..self.count {
            let chord = self.chord_before(end);
            if metres < chord {
                let t = metres / chord;
                let bend = (self.tangent(end - 1) * (1.0 - t) - self.tangent(end) * t) * t * (1.0 - t) * chord;
                return self.points[end - 1].lerp(self.points[end], t * t * (3.0 - 2.0 * t)) + bend;
            }
            metres -= chord;
        }
        self.points[self.count - 1]
    }

    /// The place that is nearest `point`.
    pub fn nearest(&self, point: DVec3) -> f64 {
        let length = self.length();
        let spacing = length / f64::from(SAMPLES);
        let distance_at = |metres: f64| self.at(metres).distance_squared(point);
        let samples = (0..=SAMPLES).map(|sample| spacing * f64::from(sample));
        let measured = samples.map(|metres| (metres, distance_at(metres)));
        let rough = measured.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(metres, _)| metres);
        least_between((rough - spacing).max(0.0), (rough + spacing).min(length), distance_at)
    }

    fn chord_before(&self, index: usize) -> f64 {
        self.points[index].distance(self.points[index - 1])
    }

    fn tangent(&self, index: usize) -> DVec3 {
        let before = self.points[index.saturating_sub(1)];
        let after = self.points[(index + 1).min(self.count - 1)];
        let metres = before.distance(self.points[index]) + after.distance(self.points[index]);
        (after - before) / metres.max(f64::MIN_POSITIVE)
    }
}

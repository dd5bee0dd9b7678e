//! The nearest wall of the last moments, so that a hit that flickers cannot shake the camera.
//!
//! It is a sliding-window minimum. A sighting is dropped once it is too old, or once a newer one is as near. So the
//! list runs from the oldest and nearest to the newest and farthest.

use crate::ease::CLOCK_ROUNDING;

const CAPACITY: usize = 256;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Sighting {
    distance: f64,
    age_seconds: f64,
}

#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(from = "Vec<Sighting>", into = "Vec<Sighting>")
)]
pub(super) struct RecentWalls {
    /// An array, since an update must not allocate. Only the first `count` are in use.
    sightings: [Sighting; CAPACITY],
    count: usize,
}

impl Default for RecentWalls {
    fn default() -> Self {
        Self { sightings: [Sighting::default(); CAPACITY], count: 0 }
    }
}

/// A saved state holds only the sightings in use.
impl From<RecentWalls> for Vec<Sighting> {
    fn from(walls: RecentWalls) -> Self {
        walls.sightings[..walls.count].into()
    }
}

impl From<Vec<Sighting>> for RecentWalls {
    fn from(sightings: Vec<Sighting>) -> Self {
        let mut walls = Self::default();
        for sighting in sightings.into_iter().take(CAPACITY) {
            walls.push(sighting);
        }
        walls
    }
}

impl RecentWalls {
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// The nearest of `wall` and the walls seen in the last `seconds`.
    pub fn nearest(&mut self, wall: Option<f64>, seconds: f64, dt: f64) -> Option<f64> {
        let earlier_count = if seconds > 0.0 { self.count } else { 0 };
        self.count = 0;
        for index in 0..earlier_count {
            let Sighting { distance, age_seconds } = self.sightings[index];
            if age_seconds + dt < seconds + CLOCK_ROUNDING && wall.is_none_or(|wall| distance < wall) {
                self.push(Sighting { distance, age_seconds: age_seconds + dt });
            }
        }
        match wall {
            // With no room for another, the newest sighting stands in for this one. It is nearer, which is safe.
            Some(_) if self.count == CAPACITY => self.sightings[CAPACITY - 1].age_seconds = 0.0,
            Some(distance) => self.push(Sighting { distance, age_seconds: 0.0 }),
            None => {}
        }
        self.sightings[..self.count].first().map(|sighting| sighting.distance)
    }

    fn push(&mut self, sighting: Sighting) {
        self.sightings[self.count] = sighting;
        self.count += 1;
    }
}

//! The nearest wall of the last moments.

use std::collections::VecDeque;

use crate::ease::CLOCK_ROUNDING;

const CAPACITY: usize = 256;

#[derive(Clone, Copy, Debug)]
struct Sighting {
    distance: f64,
    age: f64,
}

/// A sliding-window minimum: oldest and nearest first.
#[derive(Debug)]
pub(super) struct Hold {
    sightings: VecDeque<Sighting>,
}

impl Default for Hold {
    fn default() -> Self {
        Self { sightings: VecDeque::with_capacity(CAPACITY) }
    }
}

/// A derived clone would lose the spare capacity, and then an update would allocate.
impl Clone for Hold {
    fn clone(&self) -> Self {
        let mut hold = Self::default();
        hold.sightings.extend(&self.sightings);
        hold
    }
}

impl Hold {
    pub fn clear(&mut self) {
        self.sightings.clear();
    }

    /// The nearest of `wall` and the walls seen in the last `seconds`.
    pub fn nearest(&mut self, wall: Option<f64>, seconds: f64, dt: f64) -> Option<f64> {
        self.sightings.retain_mut(|sighting| {
            sighting.age += dt;
            sighting.age < seconds + CLOCK_ROUNDING && wall.is_none_or(|wall| sighting.distance < wall)
        });
        if let Some(wall) = wall {
            // When full, the newest sighting stands in for this one: it is nearer, and nothing is allocated.
            let merged = if self.sightings.len() == CAPACITY { self.sightings.pop_back() } else { None };
            self.sightings.push_back(Sighting { distance: merged.map_or(wall, |last| last.distance), age: 0.0 });
        }
        self.sightings.front().map(|sighting| sighting.distance)
    }
}

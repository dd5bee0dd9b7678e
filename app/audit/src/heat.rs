//! Where on the floor the body was when things went wrong.

use std::collections::HashMap;

use glam::{DVec2, DVec3, IVec3};

use crate::ground::Ground;

/// The colours of rising heat, as sRGB, and their names.
pub const SHADES: [([u8; 3], &str); 5] = [
    ([0x3f, 0x8f, 0x86], "calm"),
    ([0xb9, 0xc6, 0x5a], "restless"),
    ([0xf2, 0xb1, 0x34], "poor"),
    ([0xee, 0x6c, 0x30], "bad"),
    ([0xd8, 0x1e, 0x3f], "worst"),
];
/// The trouble a second at which the second shade starts. Each later one starts at twice the last.
const RESTLESS: f64 = 0.2;
/// The side of a cell, in metres. A visit warms the cells round it too, or the map would be threads.
const CELL: f64 = 1.0;
/// So many calm seconds are counted everywhere, so that one bad moment in a brief visit is no hot spot.
const CALM_SECONDS: f64 = 0.5;

/// Each cell's trouble, and the seconds spent in it.
#[derive(Default)]
pub(crate) struct Heat(HashMap<IVec3, DVec2>);

/// Some feet, and the index of their shade.
pub type HotSpot = ([f64; 3], usize);

fn cell(at: DVec3) -> IVec3 {
    (at / CELL).round().as_ivec3()
}

impl Heat {
    pub fn add(&mut self, feet: DVec3, trouble: f64, seconds: f64) {
        *self.0.entry(cell(feet)).or_default() += DVec2::new(trouble, seconds);
    }

    pub fn merge(&mut self, other: &Self) {
        for (&cell, &more) in &other.0 {
            *self.0.entry(cell).or_default() += more;
        }
    }

    /// An index into [`SHADES`], or `None` if no walk came near.
    pub fn shade(&self, feet: DVec3) -> Option<usize> {
        let around = (0..27).map(|at| cell(feet) + IVec3::new(at % 3, at / 3 % 3, at / 9) - 1);
        let sum: DVec2 = around.filter_map(|cell| self.0.get(&cell)).sum();
        let level = (sum.x / (sum.y + CALM_SECONDS) / RESTLESS).log2().floor() + 1.0;
        (sum.y > 0.0).then(|| level.clamp(0.0, (SHADES.len() - 1) as f64) as usize)
    }

    /// One standing place of each cell that is not calm.
    pub fn hot_spots(&self, ground: &Ground) -> Vec<HotSpot> {
        let mut places = ground.places.clone();
        let off_centre = |at: &DVec3| (cell(*at).as_dvec3() * CELL - *at).with_y(0.0).length();
        places.sort_by(|a, b| {
            cell(*a).to_array().cmp(&cell(*b).to_array()).then(off_centre(a).total_cmp(&off_centre(b)))
        });
        places.dedup_by_key(|at| cell(*at));
        let spot =
            |at: DVec3| Some((((at * 100.0).round() / 100.0).into(), self.shade(at).filter(|&shade| shade > 0)?));
        places.into_iter().filter_map(spot).collect()
    }
}

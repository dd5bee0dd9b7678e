//! Sites: the reachable floor, cut along a lattice that is fixed in the world. They do not depend on the seed, and an
//! edit to one part of a level leaves the others' as they were.

use std::collections::BTreeMap;

use boomcam_play::Level;
use glam::{DVec3, Vec3Swizzles};

use crate::ground::Ground;
use crate::peers::back;
use crate::trouble::Incident;
use crate::walk::Plan;
use crate::workload::{Workload, spread};

/// The side of a site in metres, unless the level is too large to have been surveyed that finely.
const SIDE: f64 = 3.0;
/// Floors that are farther apart than this, in metres, are different sites.
const STOREY: f64 = 1.8;
/// A pass starts this many metres before its site.
const RUN_UP: f64 = 2.5;

type Cell = [i64; 2];

pub(crate) struct Site {
    /// The standing place nearest its middle.
    pub feet: DVec3,
    pub places: Vec<DVec3>,
    cell: Cell,
}

impl Site {
    /// A number that is this site's in every audit of the level.
    pub fn key(&self) -> u64 {
        let storey = (self.feet.y / STOREY).round() as i64;
        let mix = |key: u64, part: i64| fastrand::Rng::with_seed(key ^ part.cast_unsigned()).u64(..);
        [self.cell[0], self.cell[1], storey].into_iter().fold(0, mix)
    }
}

pub(crate) struct Sites {
    pub all: Vec<Site>,
    side: f64,
    by_cell: BTreeMap<Cell, Vec<usize>>,
}

impl Sites {
    pub fn new(ground: &Ground) -> Self {
        let mut sites = Self { all: Vec::new(), side: SIDE.max(2.0 * ground.spacing), by_cell: BTreeMap::new() };
        let mut columns: BTreeMap<Cell, Vec<DVec3>> = BTreeMap::new();
        for &place in &ground.places {
            columns.entry(sites.cell(place)).or_default().push(place);
        }
        for (cell, mut places) in columns {
            places.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(a.z.total_cmp(&b.z)));
            for floor in places.chunk_by(|lower, upper| upper.y - lower.y < STOREY) {
                let middle = floor.iter().sum::<DVec3>() / floor.len() as f64;
                let feet = floor.iter().copied().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
                sites.by_cell.entry(cell).or_default().push(sites.all.len());
                sites.all.push(Site { feet: feet.unwrap_or(middle), places: floor.to_vec(), cell });
            }
        }
        sites
    }

    /// The indices of the sites within a cell or two of a point, on any floor.
    fn around(&self, at: DVec3, cells: i64) -> impl Iterator<Item = usize> {
        let [x, z] = self.cell(at);
        let rows = (x - cells..=x + cells).flat_map(move |x| self.by_cell.range([x, z - cells]..=[x, z + cells]));
        rows.flat_map(|(_, sites)| sites.iter().copied())
    }

    pub fn nearest(&self, at: DVec3) -> Option<usize> {
        let distance = |site: &usize| self.all[*site].feet.distance(at);
        self.around(at, 2).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The sites that an incident counts for: the nearest to its culprit, and any other that is about as near. A pillar
    /// on the line between two would otherwise count half for each.
    pub fn of(&self, incident: &Incident) -> Vec<usize> {
        incident.culprit.map(|culprit| self.close_to(culprit.hit.point.with_y(incident.feet.y))).unwrap_or_default()
    }

    /// The same for a point at the height of the feet.
    pub fn close_to(&self, at: DVec3) -> Vec<usize> {
        let nearest = self.nearest(at);
        let is_close = |site: &usize| {
            let offset = self.all[*site].feet - at;
            Some(*site) == nearest || offset.xz().length() < 0.9 * self.side && offset.y.abs() < 1.5 * STOREY
        };
        self.around(at, 2).filter(is_close).collect()
    }

    /// The pass of this number through a site. Passes with numbers that follow each other come from all round.
    pub fn pass(&self, site: usize, number: u32, level: &Level) -> Plan {
        let [heading, which, ..] = spread(number);
        let places = &self.all[site].places;
        let through = places[(which * places.len() as f64) as usize];
        let yaw = 360.0 * heading - 180.0;
        let ideal = through + back(yaw, 0.0) * RUN_UP;
        let mut starts: Vec<DVec3> = self.around(ideal, 1).flat_map(|site| &self.all[site].places).copied().collect();
        starts.retain(|start| start.distance(ideal) < RUN_UP);
        starts.sort_by(|a, b| a.distance_squared(ideal).total_cmp(&b.distance_squared(ideal)));
        let leads_there = |start: &DVec3| {
            let (way, length) = (through - *start).normalize_and_length();
            length > 0.0 && level.world.reach(*start + DVec3::Y, way, length).is_none()
        };
        let feet = starts.into_iter().find(leads_there).unwrap_or(through);
        Plan { workload: Workload::Pass, feet: feet.into(), yaw, seed: number }
    }

    fn cell(&self, at: DVec3) -> Cell {
        // The offset keeps the standing places, which lie on a grid, off the cells' borders.
        ((at.xz() + 0.1) / self.side).floor().as_i64vec2().into()
    }
}

//! Where a probe can stand, and which points round it it may light.
//!
//! A probe lights the eight cells that meet at its grid point, but must not light what a wall hides from it. So it keeps
//! the planes of the few surfaces that hide most of those cells, and favours the points in front of them all.
//! Unlike a map of mean distances (Majercik et al., "Dynamic Diffuse Global Illumination", 2019), a plane is exact
//! however thin the wall is. A plane goes on past its wall's end, so `tracer.rs` makes it shut the probe out wholly
//! only where the light behind it is very different.

use std::sync::LazyLock;

use glam::{IVec3, Vec3A, Vec4};

use crate::bvh::{Aabb, Ray};
use crate::geometry::{Geometry, Hit};
use crate::grid::{ProbeKey, cell_in};

pub const PLANES: usize = 4;
/// A plane that every point is in front of.
pub(crate) const NO_PLANE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 2.0);
/// A probe is needed if a surface is within this many cells. It is over 1, since points are lifted off their surfaces.
pub(crate) const NEEDED_WITHIN: f32 = 1.35;
/// How far a probe may be moved out of a solid, and how far beyond its surface it is put, in cells.
const LONGEST_MOVE: f32 = 0.45;
const CLEARANCE: f32 = 0.08;

/// The 98 points of a 5x5x5 lattice that lie on the surface of the eight cells. They include its edges and corners, so a
/// building's corner that pokes in is always met.
static TARGETS: LazyLock<Vec<Vec3A>> = LazyLock::new(|| {
    let lattice = (0..125).map(|index| cell_in(index, IVec3::splat(5)).as_vec3a() / 2.0 - 1.0);
    lattice.filter(|point| point.abs().max_element() == 1.0).collect()
});

#[derive(Clone, Copy)]
pub(crate) enum Site {
    /// No surface is near, so a coarser grid serves here.
    Air,
    /// It is inside a solid, or behind the level's walls.
    Buried,
    Open {
        position: Vec3A,
        /// A point at `offset` cells from the grid point is in front of a plane if `plane.dot((offset, 1))` is positive.
        planes: [Vec4; PLANES],
    },
}

/// One ray toward a target.
struct Sight<'a> {
    hit: Option<Hit<'a>>,
    /// Whether the hit comes before the target.
    is_stopped: bool,
    /// Whether it comes within a small part of a cell.
    is_cramped: bool,
    /// The hit or the target, whichever is first, in cells from the grid point.
    end: Vec3A,
}

impl Site {
    pub fn survey(key: ProbeKey, geometry: &Geometry) -> Self {
        let centre = key.position();
        let reach = NEEDED_WITHIN * key.spacing();
        if !geometry.may_touch(Aabb { min: centre - reach, max: centre + reach }) {
            return Self::Air;
        }
        let sights = look_round(key, centre, geometry);
        if sights.iter().all(|sight| sight.hit.is_none()) {
            return Self::Air;
        }
        if !is_buried(&sights) {
            return Self::open(centre, &sights);
        }
        let backs = sights.iter().filter_map(|sight| sight.hit).filter(|hit| hit.is_back);
        let nearest = backs.min_by(|a, b| a.distance.total_cmp(&b.distance));
        let Some(exit) = nearest.filter(|hit| hit.distance < LONGEST_MOVE * key.spacing()) else { return Self::Buried };
        let position = exit.point - exit.normal * CLEARANCE * key.spacing();
        let sights = look_round(key, position, geometry);
        if is_buried(&sights) { Self::Buried } else { Self::open(position, &sights) }
    }

    /// A probe in clutter that its planes cannot describe would spread its darkness outside, so it counts as buried.
    fn open(position: Vec3A, sights: &[Sight<'_>]) -> Self {
        const MOST_UNEXPLAINED: f32 = 0.35;
        let planes = choose_planes(sights);
        let is_unexplained =
            |sight: &&Sight<'_>| sight.is_stopped && planes.iter().all(|plane| plane.dot(sight.end.extend(1.0)) > 0.1);
        let is_cluttered = sights.iter().filter(is_unexplained).count() as f32 > MOST_UNEXPLAINED * sights.len() as f32;
        if is_cluttered { Self::Buried } else { Self::Open { position, planes } }
    }
}

fn look_round<'a>(key: ProbeKey, from: Vec3A, geometry: &'a Geometry) -> Vec<Sight<'a>> {
    let look = |&target: &Vec3A| {
        let (direction, length) = (key.position() + target * key.spacing() - from).normalize_and_length();
        let hit = geometry.cast(Ray { from, direction }, NEEDED_WITHIN * length);
        let stop = hit.filter(|hit| hit.distance < length);
        let end = stop.map_or(target, |hit| (hit.point - key.position()) / key.spacing());
        Sight {
            hit,
            is_stopped: stop.is_some(),
            is_cramped: hit.is_some_and(|hit| hit.distance < 0.3 * key.spacing()),
            end,
        }
    };
    TARGETS.iter().map(look).collect()
}

/// A probe is of no use if it sees no face that is drawn, or if faces close tightly round it, or their backs loosely. A room may be built
/// of two-sided faces that all look outward, so backs alone do not tell.
fn is_buried(sights: &[Sight<'_>]) -> bool {
    const ENCLOSED: f32 = 0.7;
    /// A hollow between solids that overlap is closed all round, partly by fronts.
    const HOLLOW_CLOSED: f32 = 0.9;
    const HOLLOW_BACKS: f32 = 0.15;
    let mut hits = sights.iter().filter_map(|sight| sight.hit);
    let sees_a_drawn_face = hits.any(|hit| !hit.is_back || hit.finish.double_sided);
    let stops = || sights.iter().filter(|sight| sight.is_stopped).filter_map(|sight| sight.hit);
    let closed = stops().count() as f32 / sights.len() as f32;
    let backs = stops().filter(|hit| hit.is_back).count() as f32 / sights.len() as f32;
    let cramped = sights.iter().filter(|sight| sight.is_cramped).count() as f32 / sights.len() as f32;
    !sees_a_drawn_face || cramped > ENCLOSED || backs > ENCLOSED || closed > HOLLOW_CLOSED && backs > HOLLOW_BACKS
}

/// Takes, one at a time, the plane that accounts for most of the stopped rays and cuts off the least that is in sight.
fn choose_planes(sights: &[Sight<'_>]) -> [Vec4; PLANES] {
    /// A point within this many cells of a plane lies on it.
    const ON_PLANE: f32 = 0.03;
    const COST_OF_CUTTING: f32 = 0.5;
    /// A surface nearer than this many cells that stops fewer rays than `SLIM_RAYS` is a pole, which hides little.
    const SLIM_WITHIN: f32 = 0.5;
    const SLIM_RAYS: u32 = 6;

    struct Candidate {
        plane: Vec4,
        /// A bit for each stopped ray that ends on the plane or behind it.
        covers: u128,
        /// A bit for each ray that gets past the plane.
        cuts: u128,
    }

    let mut candidates: Vec<Candidate> = Vec::new();
    let mut has_candidate = 0_u128;
    for (index, sight) in sights.iter().enumerate() {
        let Some(hit) = sight.hit.filter(|_| sight.is_stopped && has_candidate & 1 << index == 0) else { continue };
        let mut candidate = Candidate { plane: hit.normal.extend(-hit.normal.dot(sight.end)), covers: 0, cuts: 0 };
        for (bit, other) in sights.iter().enumerate() {
            let height = candidate.plane.dot(other.end.extend(1.0));
            candidate.covers |= u128::from(other.is_stopped && height < ON_PLANE) << bit;
            candidate.cuts |= u128::from(height < -ON_PLANE) << bit;
            let is_parallel = other.hit.is_some_and(|other| other.normal.dot(hit.normal) > 0.99);
            has_candidate |= u128::from(is_parallel && height.abs() < ON_PLANE) << bit;
        }
        if candidate.plane.w > SLIM_WITHIN || candidate.covers.count_ones() >= SLIM_RAYS {
            candidates.push(candidate);
        }
    }

    let mut covered = 0_u128;
    let mut cut = 0_u128;
    std::array::from_fn(|_| {
        let gain = |candidate: &Candidate| (candidate.covers & !covered).count_ones() as f32;
        let loss = |candidate: &Candidate| (candidate.cuts & !cut).count_ones() as f32;
        let worth = |candidate: &Candidate| gain(candidate) - COST_OF_CUTTING * loss(candidate);
        let useful = candidates.iter().filter(|candidate| gain(candidate) > 0.0);
        let Some(best) = useful.max_by(|a, b| worth(a).total_cmp(&worth(b))) else { return NO_PLANE };
        covered |= best.covers;
        cut |= best.cuts;
        best.plane
    })
}

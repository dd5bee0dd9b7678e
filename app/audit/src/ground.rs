//! The part of a level that is audited, and where a player can stand in it.

use boomcam_physics::{PlayerSettings, reachable};
use boomcam_play::Level;
use boomcam_scene::Bounds;
use glam::DVec3;

use crate::peers::back;

/// About how many cells the region is cut into, and the least side of one in metres.
const CELLS: f64 = 40_000.0;
const FINEST: f64 = 0.5;
/// The share of triangles at each edge that is taken for backdrop, and how many metres beyond the rest are audited.
const BACKDROP: f64 = 0.02;
const MARGIN: f64 = 12.0;
/// A floor that is less than this many metres across is taken for the inside of something.
const ENCLOSED: f64 = 2.0;

pub(crate) struct Ground {
    pub spacing: f64,
    /// Feet.
    pub places: Vec<DVec3>,
}

impl Ground {
    /// `near` is a ball that it keeps to. Its centre counts as reachable, since a teleporter or a lift may lead there.
    pub fn survey(level: &Level, near: Option<(DVec3, f64)>, spacing: Option<f64>, player: &PlayerSettings) -> Self {
        let landmarks = level.scene.landmarks.iter().map(|landmark| landmark.place.feet);
        let mut starts: Vec<DVec3> =
            [level.spawn.feet].into_iter().chain(landmarks).filter(|_| level.has_floor).collect();
        let mut region = built_up(level).union(Bounds::of(starts.iter().copied())).grown(MARGIN);
        if let Some((centre, radius)) = near {
            starts.extend(floor_under(level, centre, radius, player));
            region = Bounds::around(centre, DVec3::splat(radius + MARGIN));
        }
        let whole = level.world.bounds();
        let region = Bounds { min: region.min.max(whole.min), max: region.max.min(whole.max) };
        let size = region.size().max(DVec3::ZERO);
        let own = (size.x * size.z / CELLS).sqrt().max(size.max_element() / 1000.0).max(FINEST);
        // An edit that changes the level's size a little must not move every standing place, or all would seem changed.
        let spacing = spacing.filter(|spacing| (own / 2.0..own * 2.0).contains(spacing)).unwrap_or(own);
        let reach_from = |starts: &[DVec3]| {
            let mut places = reachable(&level.world, starts, region, spacing, &level.fit(player));
            places.retain(|place| near.is_none_or(|(centre, radius)| place.distance(centre) <= radius));
            places
        };
        let mut places = reach_from(&starts);
        // A centre that is given for a pillar lies inside it, and the floor round the pillar is what is meant.
        if let Some((centre, radius)) =
            near.filter(|_| Bounds::of(places.iter().copied()).size().max_element() < ENCLOSED)
        {
            let ring =
                (0..8).map(|eighth| centre + back(45.0 * f64::from(eighth), 0.0) * radius.min(2.0 * ENCLOSED) * 0.7);
            let around =
                reach_from(&ring.filter_map(|at| floor_under(level, at, radius, player)).collect::<Vec<DVec3>>());
            places = if around.len() > places.len() { around } else { places };
        }
        Self { spacing, places }
    }
}

fn floor_under(level: &Level, at: DVec3, radius: f64, player: &PlayerSettings) -> Option<DVec3> {
    let above = at + DVec3::Y * player.step_height;
    level.world.reach(above, DVec3::NEG_Y, radius + 2.0).map(|drop| above - DVec3::Y * drop)
}

/// Where the triangles are, so that an empty plain round a town does not take all the walks.
fn built_up(level: &Level) -> Bounds {
    let solid = level.scene.instances.iter().filter(|instance| instance.roles.stops_camera && instance.roles.drawn);
    let mut corners: Vec<DVec3> =
        solid.flat_map(|instance| instance.triangles(&level.scene.shapes).map(|[corner, ..]| corner)).collect();
    if corners.len() < 1000 || level.source.builtin_name().is_some() {
        return level.sights();
    }
    let mut at_share = |share: f64| {
        let rank = (share * corners.len() as f64) as usize;
        DVec3::from(
            [0, 1, 2].map(|axis| corners.select_nth_unstable_by(rank, |a, b| a[axis].total_cmp(&b[axis])).1[axis]),
        )
    };
    Bounds { min: at_share(BACKDROP), max: at_share(1.0 - BACKDROP) }
}

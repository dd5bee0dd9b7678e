//! The part of a level that is audited, and where a player can stand in it.

use boomcam_physics::{PlayerSettings, reachable};
use boomcam_play::Level;
use boomcam_scene::Bounds;
use glam::DVec3;

/// About how many cells the region is cut into, and the least side of one in metres.
const CELLS: f64 = 40_000.0;
const FINEST: f64 = 0.5;
/// The share of triangles at each edge that is taken for backdrop, and how many metres beyond the rest are audited.
const BACKDROP: f64 = 0.02;
const MARGIN: f64 = 12.0;

pub(crate) struct Ground {
    pub spacing: f64,
    /// Feet.
    pub places: Vec<DVec3>,
}

impl Ground {
    /// `near` is a ball that it keeps to. Its centre counts as reachable, since a teleporter or a lift may lead there.
    pub fn survey(level: &Level, near: Option<(DVec3, f64)>, player: &PlayerSettings) -> Self {
        let landmarks = level.scene.landmarks.iter().map(|landmark| landmark.place.feet);
        let mut starts: Vec<DVec3> =
            [level.spawn.feet].into_iter().chain(landmarks).filter(|_| level.has_floor).collect();
        let mut region = built_up(level).union(Bounds::of(starts.iter().copied())).grown(MARGIN);
        if let Some((centre, radius)) = near {
            let above = centre + DVec3::Y * player.step_height;
            starts.extend(level.world.reach(above, DVec3::NEG_Y, radius + 2.0).map(|drop| above - DVec3::Y * drop));
            region = Bounds::around(centre, DVec3::splat(radius + MARGIN));
        }
        let whole = level.world.bounds();
        let region = Bounds { min: region.min.max(whole.min), max: region.max.min(whole.max) };
        let size = region.size().max(DVec3::ZERO);
        let spacing = (size.x * size.z / CELLS).sqrt().max(size.max_element() / 1000.0).max(FINEST);
        let mut places = reachable(&level.world, &starts, region, spacing, &level.fit(player));
        places.retain(|place| near.is_none_or(|(centre, radius)| place.distance(centre) <= radius));
        Self { spacing, places }
    }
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

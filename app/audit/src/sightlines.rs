//! A quick look round from a site, with rays alone. No survey can walk a large level often enough to meet every fault,
//! but this covers all of it, and the same way for every seed.

use glam::DVec3;

use crate::course::Course;
use crate::peers::back;
use crate::sites::Site;

const STANDPOINTS: usize = 4;
const YAWS: u32 = 24;
/// Added to the audit's pitch, in degrees.
const PITCH_CHANGES: [f64; 3] = [3.0, -6.0, -15.0];
/// Two rays have an edge between them if their lengths differ by this many metres, however near they are brought.
const EDGE_METRES: f64 = 1.0;
const HALVINGS: usize = 3;
/// What a ray on which the body is hidden counts for, in metres of edge.
const HIDDEN: f64 = 0.5;

/// A yaw and a pitch.
type Aim = [f64; 2];

/// Each point at which a boom that swung round the site would meet an edge or lose sight of the body, with the metres by
/// which it would be cut short. The points are at the height of the feet.
pub(crate) fn hazards(site: &Site, course: &Course<'_>) -> Vec<(DVec3, f64)> {
    let stride = site.places.len().div_ceil(STANDPOINTS);
    let standpoints = site.places.iter().skip(stride / 2).step_by(stride);
    standpoints.flat_map(|&feet| look_round(feet, course)).collect()
}

fn look_round(feet: DVec3, course: &Course<'_>) -> Vec<(DVec3, f64)> {
    let eye = feet + DVec3::Y * course.settings.player.eye_height;
    let boom = course.rules.distance;
    let room = |[yaw, pitch]: Aim| course.judge.walls.ray(eye, eye + back(yaw, pitch) * boom).unwrap_or(boom);
    let point = |[yaw, pitch]: Aim, metres: f64| (eye + back(yaw, pitch) * metres).with_y(feet.y);
    let edge = |mut ends: [(Aim, f64); 2]| {
        ends.sort_by(|a, b| a.1.total_cmp(&b.1));
        for _ in 0..HALVINGS {
            let [(tight, least), (open, most)] = ends;
            if most - least < EDGE_METRES {
                return None;
            }
            let middle = [0, 1].map(|axis| tight[axis].midpoint(open[axis]));
            let metres = room(middle);
            ends[usize::from(metres > least.midpoint(most))] = (middle, metres);
        }
        let [(tight, least), (_, most)] = ends;
        (most - least >= EDGE_METRES).then(|| (point(tight, least), most - least))
    };

    let ring = |change: f64| -> Vec<(Aim, f64)> {
        let aims = (0..=YAWS).map(|step| [360.0 * f64::from(step) / f64::from(YAWS), course.rules.pitch + change]);
        aims.map(|aim| (aim, room(aim))).collect()
    };
    let rings = PITCH_CHANGES.map(ring);
    let sideways = rings.iter().flat_map(|ring| ring.windows(2).map(|pair| [pair[0], pair[1]]));
    let upward = rings.windows(2).flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(low, high)| [*low, *high]));
    let hidden = rings[1].iter().filter_map(|&([yaw, pitch], metres)| {
        let blocked_at = course.judge.drawn.ray(eye, eye + back(yaw, pitch) * (metres - 0.3).max(0.0))?;
        Some((point([yaw, pitch], blocked_at), HIDDEN))
    });
    sideways.chain(upward).filter_map(edge).chain(hidden).collect()
}

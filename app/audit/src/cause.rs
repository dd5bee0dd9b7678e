//! Names the kind of thing that the camera met, by feeling round the point with rays. A level is often one mesh, so
//! its nodes say nothing of shape.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::course::Course;
use crate::mesh::{Hit, Mesh};
use crate::walk::Sample;

/// All are in metres. A ceiling is low, and a corridor narrow, up to these.
const LOW_CEILING: f64 = 3.3;
const NARROW: f64 = 2.7;
/// Something overhead is a lintel if it is no deeper than this.
const DEEPEST_LINTEL: f64 = 1.6;
/// A pillar or a piece of clutter is no wider than this, and clutter is no taller than this.
const WIDEST_PILLAR: f64 = 2.0;
const TALLEST_CLUTTER: f64 = 2.6;
/// Something on a wall reaches no farther than this from any point of it.
const FIXTURE: f64 = 0.8;
/// A wall is plain where it has no edge within this distance.
const NEAR_EDGE: f64 = 1.0;
/// The rays that look for an edge are this far apart.
const STRIDE: f64 = 0.2;
/// A body can pass under what is this high.
const HEADROOM: f64 = 1.7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Cause {
    Pillar,
    Lintel,
    LowCeiling,
    NarrowCorridor,
    Corner,
    Clutter,
    Stairs,
    /// The top edge of a low wall, or of a drop.
    Ledge,
    /// Something that is drawn and does not stop the camera.
    Scenery,
}

impl Cause {
    pub const ALL: [Self; 9] = [
        Self::Pillar,
        Self::Lintel,
        Self::LowCeiling,
        Self::NarrowCorridor,
        Self::Corner,
        Self::Clutter,
        Self::Stairs,
        Self::Ledge,
        Self::Scenery,
    ];

    /// It takes the name as it is printed, or as JSON has it.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|cause| cause.name().replace(' ', "").eq_ignore_ascii_case(&name.replace(' ', "")))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pillar => "pillar",
            Self::Lintel => "lintel",
            Self::LowCeiling => "low ceiling",
            Self::NarrowCorridor => "narrow corridor",
            Self::Corner => "corner",
            Self::Clutter => "clutter",
            Self::Stairs => "stairs",
            Self::Ledge => "ledge",
            Self::Scenery => "scenery",
        }
    }

    /// Whether one fault of this kind may stretch a long way.
    pub(crate) fn is_extended(self) -> bool {
        matches!(self, Self::LowCeiling | Self::NarrowCorridor | Self::Stairs | Self::Scenery)
    }
}

/// `None` for a plain wall, floor or ceiling.
pub(crate) fn of(hit: &Hit, sample: &Sample, course: &Course<'_>) -> Option<Cause> {
    if !course.level.scene.instances[hit.instance].roles.stops_camera {
        return Some(Cause::Scenery);
    }
    let probe = Probe { walls: &course.judge.walls, hit: *hit, feet: sample.feet };
    let cause = match hit.normal.y {
        ..-0.6 => probe.overhead(hit.point - DVec3::Y * 0.1),
        0.6.. => probe.top(),
        _ => probe.side(),
    };
    let is_like_a_step = hit.normal.y > 0.6 || probe.height_over_floor() < 0.5;
    let may_be_stairs = match cause {
        None => is_like_a_step,
        Some(cause) => matches!(cause, Cause::Ledge | Cause::Clutter | Cause::LowCeiling) || is_like_a_step,
    };
    // Stairs often have a ramp for their collision, so the steps are looked for in what is drawn.
    if may_be_stairs && crosses_steps(&course.judge.drawn, sample.pivot, hit.point) {
        Some(Cause::Stairs)
    } else {
        cause
    }
}

/// Whether two points of lintels are of one beam: a body could walk from one to the other, and be under it all the way.
pub(crate) fn is_one_lintel(walls: &Mesh, ends: [(Hit, DVec3); 2]) -> bool {
    let [from, to] = ends.map(|(hit, feet)| (hit.point - hit.normal * 0.1).with_y(feet.y + 1.0));
    let top = ends[0].0.point.y.max(ends[1].0.point.y) + STRIDE;
    let is_covered = |share: f64| !walls.is_clear(from.lerp(to, share), from.lerp(to, share).with_y(top));
    walls.is_clear(from, to) && [0.25, 0.5, 0.75].into_iter().all(is_covered)
}

/// The level way at an angle in eighths of a turn.
fn compass(eighth: i32) -> DVec3 {
    let (sin, cos) = (f64::from(eighth) * std::f64::consts::FRAC_PI_4).sin_cos();
    DVec3::new(cos, 0.0, sin)
}

/// The first multiple of [`STRIDE`] up to `most` at which a surface `ends`.
fn extent(most: f64, ends: impl Fn(f64) -> bool) -> Option<f64> {
    (1..=(most / STRIDE).round() as u32).map(|step| f64::from(step) * STRIDE).find(|&metres| ends(metres))
}

/// Whether the floor under a line rises or falls by three level steps.
fn crosses_steps(mesh: &Mesh, from: DVec3, to: DVec3) -> bool {
    let (way, length) = (to - from).normalize_and_length();
    let tread = |step: u32| {
        let metres = f64::from(step) * STRIDE;
        // Beyond the point that was hit, the steps would rise above the line.
        let above = from + way * metres + DVec3::Y * ((metres - length).max(0.0) - 0.02);
        mesh.hit(above, above - DVec3::Y * 3.5).filter(|floor| floor.normal.y > 0.98).map(|floor| floor.point.y)
    };
    let treads: Vec<f64> = (0..((length + 1.0) / STRIDE) as u32).filter_map(tread).collect();
    let rises = treads.windows(2).map(|pair| pair[1] - pair[0]).filter(|rise| (0.08..0.5).contains(&rise.abs()));
    rises.map(f64::signum).sum::<f64>().abs() >= 3.0
}

struct Probe<'a> {
    walls: &'a Mesh,
    hit: Hit,
    feet: DVec3,
}

impl Probe<'_> {
    /// How high the point is over the floor before it.
    fn height_over_floor(&self) -> f64 {
        let start = self.hit.point + self.hit.normal * 0.1;
        self.walls.ray(start, start - DVec3::Y * 20.0).unwrap_or(self.hit.point.y - self.feet.y)
    }

    /// `under` is just below something overhead.
    fn overhead(&self, under: DVec3) -> Option<Cause> {
        let reach = |way: DVec3| {
            let is_open_above = |metres: f64| {
                let at = under + way * metres;
                self.walls.is_clear(under, at) && self.walls.is_clear(at, at + DVec3::Y * 0.6)
            };
            extent(DEEPEST_LINTEL, is_open_above)
        };
        let depth = |eighth: i32| Some(reach(compass(eighth))? + reach(-compass(eighth))? - STRIDE);
        // A ceiling is shallow across its corner too, but from there it goes on in two directions.
        let goes_on = |eighth: i32| {
            let way = compass(eighth);
            self.walls.is_clear(under, under + way * DEEPEST_LINTEL) && reach(way).is_none()
        };
        let is_shallow = (0..4).filter_map(depth).any(|depth| depth <= DEEPEST_LINTEL);
        if is_shallow && !(0..8).any(|eighth| goes_on(eighth) && goes_on(eighth + 2)) {
            return Some(Cause::Lintel);
        }
        let height = self.walls.ray(under, under - DVec3::Y * LOW_CEILING);
        height.map(|_| Cause::LowCeiling)
    }

    /// The camera has met something from above.
    fn top(&self) -> Option<Cause> {
        let above = self.hit.point + DVec3::Y * 0.2;
        let drops = |way: DVec3, most: f64| {
            let is_drop = |metres: f64| {
                let at = above + way * metres;
                self.walls.is_clear(above, at) && self.walls.is_clear(at, at - DVec3::Y * (0.7 + metres))
            };
            extent(most, is_drop).is_some()
        };
        if (0..8).all(|eighth| drops(compass(eighth), WIDEST_PILLAR)) {
            return Some(Cause::Clutter);
        }
        (0..8).any(|eighth| drops(compass(eighth), NEAR_EDGE)).then_some(Cause::Ledge)
    }

    /// The camera has met something upright.
    fn side(&self) -> Option<Cause> {
        let out = self.hit.normal.with_y(0.0).normalize();
        let along = out.cross(DVec3::Y);
        let front = self.hit.point + out * 0.25;
        let height = self.height_over_floor();
        // Whether the surface has ended at this offset, in sight of the point itself.
        let is_open = |offset: DVec3| {
            let at = front + offset;
            self.walls.is_clear(front, at) && self.walls.is_clear(at, at - out * 1.1)
        };
        let edge = |way: DVec3, most: f64| extent(most, |metres| is_open(way * metres));

        // A lamp or a sign stands out from whatever is round it, above and below too.
        let recedes = |way: DVec3| self.walls.is_clear(front + way * FIXTURE, front + way * FIXTURE - out * 0.35);
        if [along, -along, DVec3::Y, DVec3::NEG_Y].into_iter().all(recedes) && height > FIXTURE {
            return Some(Cause::Clutter);
        }
        if let Some(drop) = edge(DVec3::NEG_Y, (height - HEADROOM + STRIDE).min(2.0)) {
            return self.overhead(self.hit.point - DVec3::Y * drop - out * 0.05);
        }
        let top = edge(DVec3::Y, TALLEST_CLUTTER);
        let sides = [along, -along].map(|way| edge(way, WIDEST_PILLAR));
        if let [Some(right), Some(left)] = sides
            && right + left - STRIDE <= WIDEST_PILLAR
            && self.is_free_standing(out, along * right, -along * left)
        {
            let is_low = top.is_some_and(|top| height + top <= TALLEST_CLUTTER);
            return Some(if is_low { Cause::Clutter } else { Cause::Pillar });
        }
        if self.is_in_corridor(front) || self.is_in_corridor(self.feet + DVec3::Y * HEADROOM) {
            return Some(Cause::NarrowCorridor);
        }
        let edges = [along, -along].into_iter().zip(sides).filter_map(|(way, metres)| Some((way, metres?)));
        let near_edges: Vec<(DVec3, f64)> = edges.filter(|(_, metres)| *metres <= NEAR_EDGE).collect();
        if near_edges.iter().any(|&(way, metres)| self.leads_into_corridor(front + way * (metres + STRIDE), way, out)) {
            return Some(Cause::NarrowCorridor);
        }
        if !near_edges.is_empty() {
            return Some(Cause::Corner);
        }
        top.filter(|&metres| metres <= NEAR_EDGE / 2.0).map(|_| Cause::Ledge)
    }

    /// Whether there is open space behind a narrow face, which might otherwise be the end of a wall. `right` and `left`
    /// lead from the point to beside its two edges.
    fn is_free_standing(&self, out: DVec3, right: DVec3, left: DVec3) -> bool {
        let is_open_at = |depth: f64| {
            let [right, left] = [right, left].map(|side| self.hit.point + side + side.normalize() * 0.3);
            self.walls.is_clear(right - out * depth, left - out * depth)
                && [right, left].iter().any(|&side| self.walls.is_clear(side, side - out * depth))
        };
        [0.8, 1.4, WIDEST_PILLAR + STRIDE].into_iter().any(is_open_at)
    }

    /// Whether there is a corridor just round a corner. `start` is past the edge, which lies along `way` from the point.
    fn leads_into_corridor(&self, start: DVec3, way: DVec3, out: DVec3) -> bool {
        let leads = |from: DVec3, to: DVec3| self.walls.is_clear(from, to) && self.is_in_corridor(to);
        [0.8, 1.5].map(|depth| start - out * depth).into_iter().any(|behind| {
            leads(start, behind) || self.walls.is_clear(start, behind) && leads(behind, behind - way * 1.2)
        })
    }

    /// Whether two walls face each other closely here, and go on doing so for two metres.
    fn is_in_corridor(&self, at: DVec3) -> bool {
        let is_narrow = |at: DVec3, across: DVec3| {
            let to_wall = |way: DVec3| self.walls.ray(at, at + way * NARROW);
            to_wall(across).zip(to_wall(-across)).is_some_and(|(one, other)| one + other <= NARROW)
        };
        let walls = (0..8).filter_map(|eighth| self.walls.hit(at, at + compass(eighth) * NARROW));
        let Some(nearest) = walls.min_by(|a, b| a.distance.total_cmp(&b.distance)) else { return false };
        let across = nearest.normal.with_y(0.0).normalize_or(DVec3::X);
        let goes_on = |way: DVec3| {
            self.walls.is_clear(at, at + way * 2.0)
                && [1.0, 2.0].iter().all(|metres| is_narrow(at + way * metres, across))
        };
        let along = across.cross(DVec3::Y);
        is_narrow(at, across) && (goes_on(along) || goes_on(-along))
    }
}

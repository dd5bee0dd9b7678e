//! Tries a few remedies at a place, and offers the gentlest one that works.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use boomcam_play::ZoneEntry;
use boomcam_play::side_file::Mark;
use boomcam_scene::{Bounds, Scene, ZoneKeys};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cause::Cause;
use crate::course::Course;
use crate::judge::Judge;
use crate::search::{Candidate, PASSES_PER_FIGURE, total};
use crate::sites::Sites;
use crate::trouble::Culprit;
use crate::walk::Plan;

/// The numbers of the passes that choose a remedy, and of those that then measure it. Neither found the place.
const CHOOSING: Range<u32> = 100..116;
const MEASURING: Range<u32> = 200..224;
/// A remedy is good enough if it leaves this share of the trouble, and is not offered if it leaves more than the second.
const GOOD_ENOUGH: f64 = 0.3;
const WORTH_OFFERING: f64 = 0.75;
/// The shares of the boom that a zone may leave, and the least that it does leave, in metres.
const BOOM_SHARES: [f64; 4] = [0.67, 0.5, 0.33, 0.25];
const SHORTEST_BOOM: f64 = 1.5;
const BLEND_SECONDS: f64 = 1.0;
/// A zone reaches this many metres beyond where the trouble was, so that its blend has begun by then.
const LEAD: f64 = 2.0;
/// A node may be ignored if it is no more than this many metres across.
const SMALL: f64 = 1.5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Remedy {
    Zone {
        name: String,
        min: [f64; 3],
        max: [f64; 3],
        #[serde(default, skip_serializing_if = "Option::is_none")]
        distance: Option<f64>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pitch: Option<f64>,
    },
    Ignore {
        node: String,
    },
}

/// A remedy, with the trouble at its place on the same fresh passes without it and with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    #[serde(flatten)]
    pub remedy: Remedy,
    pub before: f64,
    pub after: f64,
}

impl Remedy {
    /// What goes in the side file, if that is not a zone.
    pub fn mark(&self) -> Option<Mark> {
        let Self::Ignore { node } = self else { return None };
        Some(Mark::Ignored(node.clone()))
    }

    pub fn zone(&self) -> Option<ZoneEntry> {
        let Self::Zone { ref name, min, max, distance, pitch } = *self else { return None };
        let keys = ZoneKeys { distance, pitch, blend: Some(BLEND_SECONDS), ..ZoneKeys::default() };
        Some(ZoneEntry { name: name.clone(), bounds: Some(Bounds::of([min.into(), max.into()])), keys })
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.remedy {
            Remedy::Ignore { node } => write!(f, "Letting the camera through {node:?}")?,
            Remedy::Zone { distance, pitch, .. } => {
                let boom = distance.map(|metres| format!("a {metres} m boom"));
                let parts: Vec<String> =
                    boom.into_iter().chain(pitch.map(|pitch| format!("a pitch of {pitch}°"))).collect();
                write!(f, "A zone with {}", parts.join(" and "))?;
            }
        }
        let gain = 100.0 * (1.0 - self.after / self.before);
        write!(f, " removes {gain:.0}% of the trouble, from {:.1} to {:.1}", self.before, self.after)
    }
}

pub(crate) struct Trial<'a> {
    pub course: Course<'a>,
    pub sites: &'a Sites,
    pub candidate: &'a Candidate,
    pub culprit: Culprit,
    /// Whether a node may be ignored, which takes a side file beside the level.
    pub may_ignore: bool,
}

/// The trouble in ten passes.
#[derive(Clone, Copy)]
struct Outcome {
    at_place: f64,
    /// Of any cause and anywhere along them, so that a remedy gains nothing by moving the trouble.
    in_all: f64,
}

impl Trial<'_> {
    pub fn best_fix(&self) -> Option<Fix> {
        let untreated = self.outcome(&self.course, CHOOSING);
        let mut best: Option<(f64, Remedy)> = None;
        for remedy in self.remedies() {
            let treated = self.outcome_with(&remedy, CHOOSING);
            let left = (treated.at_place + (treated.in_all - untreated.in_all + untreated.at_place).max(0.0))
                / (2.0 * untreated.at_place);
            if best.as_ref().is_none_or(|(least, _)| left < *least) {
                best = Some((left, remedy));
            }
            if left.max(treated.at_place / untreated.at_place) <= GOOD_ENOUGH {
                break;
            }
        }
        let (_, remedy) = best?;
        let before = self.outcome(&self.course, MEASURING);
        let after = self.outcome_with(&remedy, MEASURING);
        let helps = after.at_place < WORTH_OFFERING * before.at_place && after.in_all < before.in_all;
        helps.then_some(Fix { remedy, before: before.at_place, after: after.at_place })
    }

    /// The gentlest first.
    fn remedies(&self) -> Vec<Remedy> {
        let culprit = self.culprit;
        let scene = &self.course.level.scene;
        let node = &scene.instances[culprit.hit.instance].name;
        let mut remedies = Vec::new();
        if self.may_ignore && culprit.cause != Cause::Scenery && can_be_ignored(scene, node) {
            remedies.push(Remedy::Ignore { node: node.clone() });
        }
        if !self.course.settings.world.zones {
            return remedies;
        }
        let pitch = match culprit.cause {
            Cause::LowCeiling | Cause::Lintel => Some(0.0),
            Cause::Clutter | Cause::Ledge | Cause::Stairs => Some(-30.0),
            _ => None,
        };
        let boom = |share: &f64| ((2.0 * share * self.course.rules.distance).round() / 2.0).max(SHORTEST_BOOM);
        let mut booms: Vec<f64> =
            BOOM_SHARES.iter().map(boom).filter(|&boom| boom < self.course.rules.distance).collect();
        booms.dedup();
        // A zone's pitch takes the view out of the player's hands, so a shorter boom is tried before it.
        let mut keys: Vec<(Option<f64>, Option<f64>)> = booms.iter().map(|&boom| (Some(boom), None)).collect();
        if pitch.is_some() {
            keys.insert(keys.len().min(2), (None, pitch));
            keys.push((booms.last().copied(), pitch));
        }
        let Bounds { min, max } = self.zone_bounds();
        let name = self.zone_name();
        let zone =
            |(distance, pitch)| Remedy::Zone { name: name.clone(), min: min.into(), max: max.into(), distance, pitch };
        remedies.extend(keys.into_iter().map(zone));
        remedies
    }

    /// Round where the body was when things went wrong, in whole half metres.
    fn zone_bounds(&self) -> Bounds {
        let incidents = self.candidate.passes.iter().flat_map(|(_, incidents)| incidents);
        let feet = Bounds::of(incidents.map(|incident| incident.feet));
        Bounds {
            min: (2.0 * (feet.min - DVec3::new(LEAD, 0.5, LEAD))).floor() / 2.0,
            max: (2.0 * (feet.max + DVec3::new(LEAD, 2.0, LEAD))).ceil() / 2.0,
        }
    }

    /// It says where the fault is, and no zone has it yet.
    fn zone_name(&self) -> String {
        let culprit = self.culprit;
        let at = culprit.hit.point.round().as_i64vec3();
        let mut name = format!("{}_{}_{}_{}", culprit.cause.name().replace(' ', "-"), at.x, at.y, at.z);
        let zones = self.course.level.zones();
        while zones
            .iter()
            .map(|zone| &zone.name)
            .chain(self.course.zones.iter().map(|zone| &zone.name))
            .any(|own| *own == name)
        {
            name.push('+');
        }
        name
    }

    fn outcome_with(&self, remedy: &Remedy, numbers: Range<u32>) -> Outcome {
        if let Remedy::Ignore { node } = remedy {
            let level = Arc::new(self.course.level.ignoring(node));
            let judge = Judge::new(&level.scene);
            return self.outcome(&Course { level: &level, judge: &judge, ..self.course }, numbers);
        }
        let zones: Vec<ZoneEntry> = self.course.zones.iter().cloned().chain(remedy.zone()).collect();
        self.outcome(&Course { zones: &zones, ..self.course }, numbers)
    }

    fn outcome(&self, course: &Course<'_>, numbers: Range<u32>) -> Outcome {
        let site = self.candidate.site;
        let plans: Vec<Plan> = numbers.map(|number| self.sites.pass(site, number, course.level)).collect();
        let passes: Vec<_> = plans.iter().filter_map(|plan| course.incidents(plan)).collect();
        let scale = PASSES_PER_FIGURE / passes.len().max(1) as f64;
        let mut incidents = passes.concat();
        let in_all = scale * total(&incidents);
        incidents.retain(|incident| self.sites.of(incident).contains(&site));
        Outcome { at_place: scale * total(&incidents), in_all }
    }
}

fn can_be_ignored(scene: &Scene, node: &str) -> bool {
    let mut instances = scene.instances.iter().filter(|instance| instance.name == node);
    !node.is_empty() && instances.all(|instance| is_small(instance.bounds(&scene.shapes)))
}

/// Something tall and thin counts, since it hides the body only for a moment.
pub(crate) fn is_small(bounds: Bounds) -> bool {
    bounds.size().x.max(bounds.size().z) <= SMALL
}

//! Finds the worst places. A survey walks the floor and looks round it, and nominates sites. Each nominee is then passed from many
//! directions, in rounds that keep only the worst, so that most of the time goes to the sites that end up ranked.

use std::collections::BTreeMap;
use std::ops::Range;

use fastrand::Rng;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::cause::{Cause, is_one_lintel};
use crate::course::Course;
use crate::mesh::Mesh;
use crate::peers::back;
use crate::progress::{Progress, run_stage};
use crate::sightlines::hazards;
use crate::sites::{Site, Sites};
use crate::trouble::{Culprit, Incident};
use crate::walk::Plan;
use crate::workload::Workload;
use crate::{AuditError, MOST_PLACES};

/// The numbers of each round's passes.
const ROUNDS: [Range<u32>; 3] = [0..5, 5..16, 16..40];
/// What the root of a site's metres of edge counts for, beside the root of a survey walk's trouble.
const SIGHTLINE_WEIGHT: f64 = 1.0;
/// A place's trouble is given for this many passes.
pub(crate) const PASSES_PER_FIGURE: f64 = 10.0;
/// A site with less trouble than this is no place, and a pass with less than this has gone well.
const LEAST_TROUBLE: f64 = 0.5;
const BAD_PASS: f64 = 0.25;
/// Faults within this many metres are one place, and so are those of one extended kind within the second.
pub(crate) const SAME_PLACE: f64 = 4.0;
const SAME_STRETCH: f64 = 12.0;
/// A site has got worse, or better, if its trouble has changed by this factor.
pub(crate) const GREAT_CHANGE: f64 = 4.0;

/// What was measured at a site. A report keeps it, so that a later audit can tell what has changed there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub feet: [f64; 3],
    /// How suspect the survey found it, and then the trouble in ten passes after each round that it took part in.
    pub troubles: Vec<f64>,
    pub cause: Option<Cause>,
}

/// A site that has been nominated.
pub(crate) struct Candidate {
    pub site: usize,
    /// As in [`Measured`].
    pub troubles: Vec<f64>,
    /// Each pass that was not dropped, with its incidents at this site.
    pub passes: Vec<(Plan, Vec<Incident>)>,
    /// The worst incident of the cause that brings the most trouble, and the walk that had it.
    pub worst: Option<Moment>,
}

#[derive(Clone)]
pub(crate) struct Moment {
    pub plan: Plan,
    pub incident: Incident,
    pub culprit: Culprit,
}

impl Moment {
    fn typical_of(walks: &[(Plan, Vec<Incident>)]) -> Option<Self> {
        let mut by_cause: BTreeMap<Cause, (f64, Self)> = BTreeMap::new();
        for (plan, incident) in walks.iter().flat_map(|(plan, incidents)| incidents.iter().map(move |one| (plan, one)))
        {
            let moment = Self { plan: *plan, incident: incident.clone(), culprit: incident.culprit? };
            let (sum, worst) = by_cause.entry(moment.culprit.cause).or_insert_with(|| (0.0, moment.clone()));
            *sum += incident.trouble;
            if incident.trouble > worst.incident.trouble {
                *worst = moment;
            }
        }
        by_cause.into_values().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, moment)| moment)
    }
}

impl Candidate {
    pub fn trouble(&self) -> f64 {
        self.troubles.last().copied().unwrap_or_default()
    }

    fn culprit(&self) -> Option<Culprit> {
        self.worst.as_ref().map(|worst| worst.culprit)
    }

    fn is_same_place(&self, other: &Self, walls: &Mesh) -> bool {
        let (Some(own), Some(other)) = (&self.worst, &other.worst) else { return false };
        let cause = own.culprit.cause;
        let ends = [own, other].map(|moment| (moment.culprit.hit, moment.incident.feet));
        let apart = own.culprit.hit.point.distance(other.culprit.hit.point);
        let is_one_stretch = || cause.is_extended() || cause == Cause::Lintel && is_one_lintel(walls, ends);
        // A sea of lava, say, is one fault however far it spreads.
        let [own_hit, other_hit] = ends.map(|(hit, _)| hit);
        let is_one_sheet = cause == Cause::Scenery
            && own_hit.instance == other_hit.instance
            && own_hit.normal.y.abs().min(other_hit.normal.y.abs()) > 0.99;
        is_one_sheet || apart < SAME_PLACE || apart < SAME_STRETCH && cause == other.culprit.cause && is_one_stretch()
    }

    /// The share of its passes that went wrong.
    pub fn rate(&self) -> f64 {
        let bad = self.passes.iter().filter(|(_, incidents)| total(incidents) >= BAD_PASS);
        bad.count() as f64 / self.passes.len().max(1) as f64
    }

    pub fn measured(&self, sites: &Sites) -> Measured {
        let troubles = self.troubles.iter().map(|trouble| (trouble * 1e3).round() / 1e3).collect();
        Measured {
            feet: sites.all[self.site].feet.into(),
            troubles,
            cause: self.culprit().map(|culprit| culprit.cause),
        }
    }

    fn add_round(&mut self, passes: impl Iterator<Item = (Plan, Vec<Incident>)>) {
        self.passes.extend(passes);
        let sum: f64 = self.passes.iter().map(|(_, incidents)| total(incidents)).sum();
        self.troubles.push(PASSES_PER_FIGURE * sum / self.passes.len().max(1) as f64);
        self.worst = Moment::typical_of(&self.passes);
    }

    fn has_done_every_round(&self) -> bool {
        self.troubles.len() > ROUNDS.len()
    }
}

pub(crate) fn total(incidents: &[Incident]) -> f64 {
    incidents.iter().map(|incident| incident.trouble).sum::<f64>() + 0.0
}

pub(crate) struct Search<'a> {
    pub course: Course<'a>,
    pub sites: &'a Sites,
    /// The audit's `--walks`, which the effort is in proportion to.
    pub effort: usize,
    /// Whether a site must go on to the next round whatever its rank, since a baseline makes it matter.
    pub is_watched: &'a (dyn Fn(&Candidate) -> bool + Sync),
    pub progress: &'a dyn Progress,
}

impl Search<'_> {
    /// A walk from each site that has something within the boom's reach, or from a fair sample of them on a large level.
    /// Its input is the clips that have no place of their own, or else `natural`.
    pub fn survey_plans(&self, seed: u64) -> Vec<Plan> {
        let clips = self.course.clips;
        let placeless: Vec<u32> =
            (0..).zip(clips).filter(|(_, clip)| clip.at(0.0).feet.is_none()).map(|(at, _)| at).collect();
        let draw = |site: &Site| {
            let mut random = Rng::with_seed(site.key() ^ Rng::with_seed(seed).u64(..));
            let priority = random.u64(..);
            let feet = site.places[random.usize(..site.places.len())].into();
            let plan =
                Plan { workload: Workload::Natural, feet, yaw: random.f64() * 360.0 - 180.0, seed: random.u32(..) };
            let recorded = random.choice(&placeless).map(|&seed| Plan { workload: Workload::Recorded, seed, ..plan });
            (priority, recorded.unwrap_or(plan))
        };
        let mut plans: Vec<(u64, Plan)> =
            self.sites.all.iter().filter(|site| self.is_near_something(site)).map(draw).collect();
        plans.sort_by_key(|(priority, _)| *priority);
        plans.into_iter().take(2 * self.effort).map(|(_, plan)| plan).collect()
    }

    /// Every site that the walks met trouble at, each after as many rounds as it earned, the worst first.
    pub fn examine(&self, walks: &[(Plan, Vec<Incident>)]) -> Result<Vec<Candidate>, AuditError> {
        let mut candidates = self.nominees(walks)?;
        // The survey of a large level is thin, so more of its nominees get a hearing.
        let first_size = (candidates.len() / 3).clamp(self.effort / 2, 4 * self.effort / 3);
        let sizes = [first_size, first_size / 3, self.effort / 10].map(|size| size.max(8));
        for (round, (numbers, size)) in ROUNDS.into_iter().zip(sizes).enumerate() {
            let chosen = self.choose(&candidates, round, size);
            let passes: Vec<(usize, u32)> =
                chosen.iter().flat_map(|&at| numbers.clone().map(move |number| (at, number))).collect();
            let stage = format!("Walking past the worst spots, round {} of {}", round + 1, ROUNDS.len());
            let run = |&(at, number): &(usize, u32)| self.pass(candidates[at].site, number);
            let mut results = run_stage(self.progress, &stage, &passes, run)?.into_iter();
            for at in chosen {
                candidates[at].add_round(results.by_ref().take(numbers.len()).flatten());
            }
            sort(&mut candidates);
        }
        Ok(candidates)
    }

    fn pass(&self, site: usize, number: u32) -> Option<(Plan, Vec<Incident>)> {
        let plan = self.sites.pass(site, number, self.course.level);
        let mut incidents = self.course.incidents(&plan)?;
        incidents.retain(|incident| self.sites.of(incident).contains(&site));
        Some((plan, incidents))
    }

    fn is_near_something(&self, site: &Site) -> bool {
        let eye = site.feet + DVec3::Y * self.course.settings.player.eye_height;
        let reach = self.course.rules.distance.clamp(3.0, 6.0) / 2.0;
        let judge = self.course.judge;
        // The balls are above the eye, so that level ground is not within them.
        (0..6).map(|sixth| eye + back(60.0 * f64::from(sixth), -10.0) * reach).chain([eye]).any(|centre| {
            [&judge.walls, &judge.drawn]
                .iter()
                .any(|mesh| mesh.nearest(centre, 0.95 * (centre.y - site.feet.y)).is_some())
        })
    }

    fn nominees(&self, walks: &[(Plan, Vec<Incident>)]) -> Result<Vec<Candidate>, AuditError> {
        let mut met: Vec<Vec<(Plan, Vec<Incident>)>> = vec![Vec::new(); self.sites.all.len()];
        for (plan, incidents) in walks {
            let mut by_site: BTreeMap<usize, Vec<Incident>> = BTreeMap::new();
            for incident in incidents {
                for site in self.sites.of(incident) {
                    by_site.entry(site).or_default().push(incident.clone());
                }
            }
            for (site, incidents) in by_site {
                met[site].push((*plan, incidents));
            }
        }
        let look = |site: &Site| -> Vec<(usize, f64)> {
            let share =
                |(at, metres): (DVec3, f64)| self.sites.close_to(at).into_iter().map(move |site| (site, metres));
            hazards(site, &self.course).into_iter().flat_map(share).collect()
        };
        let mut edges = vec![0.0; self.sites.all.len()];
        for (site, metres) in run_stage(self.progress, "Looking round", &self.sites.all, look)?.into_iter().flatten() {
            edges[site] += metres;
        }
        let nominee = |(site, walks): (usize, &Vec<(Plan, Vec<Incident>)>)| {
            // The root lets many bad walks outweigh one that was very bad by chance.
            let walked: f64 = walks.iter().map(|(_, incidents)| total(incidents).sqrt()).sum();
            let suspicion = walked + SIGHTLINE_WEIGHT * f64::sqrt(edges[site]);
            let worst = Moment::typical_of(walks);
            (suspicion > 0.0).then(|| Candidate { site, troubles: vec![suspicion], passes: Vec::new(), worst })
        };
        let mut candidates: Vec<Candidate> = met.iter().enumerate().filter_map(nominee).collect();
        sort(&mut candidates);
        Ok(candidates)
    }

    /// The indices of those that take part in a round. One large fault must not take all the room.
    fn choose(&self, candidates: &[Candidate], round: usize, size: usize) -> Vec<usize> {
        let most_of_one_place = if round + 1 < ROUNDS.len() { 3 } else { 2 };
        let mut chosen: Vec<usize> = Vec::new();
        let mut watched: Vec<usize> = Vec::new();
        for (at, candidate) in candidates.iter().enumerate() {
            if candidate.troubles.len() <= round {
                break;
            }
            let is_same =
                |other: &&usize| round > 0 && candidates[**other].is_same_place(candidate, &self.course.judge.walls);
            let has_room = chosen.len() < size && chosen.iter().filter(is_same).count() < most_of_one_place;
            if has_room && candidate.trouble() > 0.0 {
                chosen.push(at);
            } else if watched.len() < size.max(MOST_PLACES) && (self.is_watched)(candidate) {
                watched.push(at);
            }
        }
        [chosen, watched].concat()
    }
}

/// Those that have done the most rounds come first, and then the worst.
fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| b.troubles.len().cmp(&a.troubles.len()).then(b.trouble().total_cmp(&a.trouble())));
}

/// The worst site of each place and its worst moment, the worst first.
pub(crate) fn distinct<'a>(candidates: &'a [Candidate], walls: &Mesh) -> Vec<(&'a Candidate, &'a Moment)> {
    let mut places: Vec<&Candidate> = Vec::new();
    for candidate in candidates.iter().filter(|one| one.has_done_every_round() && one.trouble() >= LEAST_TROUBLE) {
        if !places.iter().any(|place| place.is_same_place(candidate, walls)) {
            places.push(candidate);
        }
    }
    places.into_iter().filter_map(|place| Some((place, place.worst.as_ref()?))).collect()
}

//! An audit from start to end: the scored walks, the search for places, and the trials of remedies.

use std::sync::Arc;

use boomcam_play::input::{Action, Keymap};
use boomcam_play::script::{Command, KeyMotion, Statement};
use boomcam_play::side_file::{self, Dismissal};
use boomcam_play::{Level, Play, Settings, ZoneEntry};
use fastrand::Rng;
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::comparison::{Comparison, Found};
use crate::course::Course;
use crate::ground::Ground;
use crate::heat::Heat;
use crate::judge::Judge;
use crate::places::Place;
use crate::policy::Policy;
use crate::progress::{Progress, run_stage};
use crate::remedies::Trial;
use crate::scores::{Scores, Tally, Verdict};
use crate::search::{self, Candidate, Measured, Search};
use crate::sites::Sites;
use crate::trouble::{self, Incident};
use crate::walk::{self, Plan, Rules};
use crate::workload::{Clip, Workload};
use crate::{MOST_PLACES, Summary, version_1};

/// A walk that is dropped is drawn again, up to this often.
const MOST_TRIES: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    #[error("there is nowhere for a player to stand{}", if *.near { " within --near" } else { "; is --up or --scale needed?" })]
    Nowhere { near: bool },
    #[error("every walk ended in a fall, or with the body wedged")]
    AllDropped,
    #[error("the audit was cancelled")]
    Cancelled,
}

/// Which walks an audit makes.
#[derive(Clone, Debug)]
pub struct Scope {
    pub workloads: Vec<Workload>,
    pub walks: usize,
    pub seed: u64,
    /// Whether to try remedies.
    pub proposes: bool,
}

impl Default for Scope {
    fn default() -> Self {
        Self { workloads: Workload::DEFAULT.into(), walks: 300, seed: 1, proposes: false }
    }
}

/// A ball that the walks start in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Near {
    pub centre: [f64; 3],
    pub radius: f64,
}

/// The places and the heat are the first policy's.
pub struct Findings {
    pub scores: Vec<Scores>,
    /// The walks that were scored, and then the pass that shows each place.
    pub plans: Vec<Plan>,
    pub places: Vec<Place>,
    pub dismissed: Vec<Place>,
    pub comparison: Option<Comparison>,
    pub(crate) sites: Vec<Measured>,
    pub(crate) heat: Heat,
}

impl Findings {
    /// Sets a place aside, as a later audit will once the side file dismisses it.
    pub fn dismiss(&mut self, place: &Place) {
        self.dismissed.extend(self.places.extract_if(.., |own| own == place));
        if let Some(comparison) = &mut self.comparison {
            comparison.new.retain(|own| own != place);
            comparison.unchanged.retain(|own| own != place);
        }
    }
}

/// A scored walk that was not dropped.
struct Outcome {
    plan: Plan,
    /// One for each policy.
    tallies: Vec<Tally>,
    surveyed: Surveyed,
    old_incidents: Vec<version_1::Incident>,
}

/// What a walk adds to the survey.
struct Surveyed {
    incidents: Vec<Incident>,
    heat: Heat,
}

pub struct Audit {
    pub level: Arc<Level>,
    pub settings: Settings,
    pub rules: Rules,
    /// At least one.
    pub policies: Vec<Policy>,
    pub near: Option<Near>,
    /// The input of the `recorded` workload.
    pub clips: Vec<Clip>,
    /// Zones besides those that the level was loaded with.
    pub zones: Vec<ZoneEntry>,
    pub dismissed: Vec<Dismissal>,
    /// Whether a fix may be to ignore a node, which takes a side file beside the level.
    pub may_ignore: bool,
    pub(crate) ground: Ground,
    pub(crate) judge: Judge,
    sites: Sites,
}

impl Audit {
    /// With no policy it takes the one in force.
    pub fn new(
        level: Arc<Level>,
        settings: Settings,
        mut rules: Rules,
        mut policies: Vec<Policy>,
        near: Option<Near>,
    ) -> Result<Self, AuditError> {
        let ball = near.map(|near| (near.centre.into(), near.radius));
        let (ground, judge) =
            rayon::join(|| Ground::survey(&level, ball, rules.spacing, &settings.player), || Judge::new(&level.scene));
        if ground.places.is_empty() {
            return Err(AuditError::Nowhere { near: near.is_some() });
        }
        let mut play = Play::new(level.clone(), settings.clone());
        walk::opening(rules, level.spawn.feet, 0.0).iter().for_each(|command| drop(play.apply(command)));
        // The camera has limits of its own.
        rules.pitch = play.frame(0.0).map_or(rules.pitch, |_| play.camera().aim()[1]);
        policies.extend(policies.is_empty().then(|| Policy::in_force(&settings, rules.mode)));
        Ok(Self {
            clips: Vec::new(),
            zones: Vec::new(),
            dismissed: level.side.dismissed.clone(),
            may_ignore: side_file::path_beside(&level.source).is_some(),
            sites: Sites::new(&ground),
            level,
            settings,
            rules,
            policies,
            near,
            ground,
            judge,
        })
    }

    /// With a `baseline`, its walks are scored in place of new ones, and the places are compared with its own.
    pub fn run(
        &self,
        scope: &Scope,
        baseline: Option<&Summary>,
        progress: &dyn Progress,
    ) -> Result<Findings, AuditError> {
        let walks: Vec<Vec<Plan>> = match baseline {
            Some(baseline) => baseline.scored_plans().map(|&plan| vec![plan]).collect(),
            None => self.draw(&scope.workloads, scope.walks, scope.seed),
        };
        let (scores, outcomes) = self.score(&walks, progress)?;
        let mut plans = Vec::new();
        let mut surveyed = Vec::new();
        let mut old_incidents = Vec::new();
        for (walk, outcome) in outcomes.into_iter().enumerate() {
            plans.push(outcome.plan);
            surveyed.push((outcome.plan, outcome.surveyed));
            old_incidents.extend(outcome.old_incidents.into_iter().map(|old| version_1::Incident { walk, ..old }));
        }

        let earlier = baseline.filter(|baseline| baseline.version > 1).map(Summary::found);
        let (candidates, heat) = self.search(scope, surveyed, earlier, progress)?;
        let (places, dismissed) = self.report_places(&candidates, scope, &mut plans, progress)?;
        let sites: Vec<Measured> = candidates.iter().map(|candidate| candidate.measured(&self.sites)).collect();
        let comparison = baseline.map(|baseline| match earlier {
            Some(earlier) => Comparison::of(earlier, Found { places: &places, sites: &sites }),
            None => {
                let now = version_1::rank(old_incidents, &self.level.scene, &self.judge, self.course().dt());
                version_1::compare(&baseline.places, &now)
            }
        });
        let earlier_scores = baseline.map(|baseline| baseline.scores.clone()).unwrap_or_default();
        let comparison = comparison.map(|comparison| Comparison { scores: earlier_scores, ..comparison });
        Ok(Findings { scores, plans, places, dismissed, comparison, sites, heat })
    }

    /// The commands of a walk, from any state of play on this level.
    pub fn commands(&self, plan: &Plan) -> Vec<Statement> {
        [vec![Command::Restart.into()], self.course().commands(plan)].concat()
    }

    /// Lets go of all that a walk may hold.
    pub fn ending(&self) -> Vec<Statement> {
        let keymap = Keymap::new(&self.settings.input.bindings);
        let held_keys = [Action::Sprint, Action::Crouch].into_iter().filter_map(|action| keymap.keys(action).next());
        [Command::Move(DVec2::ZERO), Command::Turn(DVec2::ZERO)]
            .into_iter()
            .chain(held_keys.map(|key| Command::Key(key, KeyMotion::Up)))
            .map(Statement::Play)
            .collect()
    }

    /// A script that replays a walk, with the level and the settings. A peer's walk is replayed with our own camera.
    pub(crate) fn script(&self, plan: &Plan) -> Vec<Statement> {
        [self.fresh_play().opening(), self.commands(plan), self.ending()].concat()
    }

    /// A play with the level and the settings of the walks.
    pub fn fresh_play(&self) -> Play {
        Play::new(self.level.clone(), self.course().settings_for(self.policies[0]))
    }

    pub(crate) fn course(&self) -> Course<'_> {
        Course {
            level: &self.level,
            judge: &self.judge,
            settings: &self.settings,
            rules: self.rules,
            policy: self.policies[0],
            clips: &self.clips,
            zones: &self.zones,
            is_scored: false,
        }
    }

    /// For each walk, the plans to try until one is not dropped.
    fn draw(&self, workloads: &[Workload], walks: usize, seed: u64) -> Vec<Vec<Plan>> {
        let mut plans = Vec::new();
        for &workload in workloads {
            let mut random = Rng::with_seed((seed << 1) + workload as u64).fork();
            let mut plan = || {
                let feet = self.ground.places[random.u32(..self.ground.places.len() as u32) as usize].into();
                Plan { workload, feet, yaw: random.f64() * 360.0 - 180.0, seed: random.u32(..) }
            };
            if workload == Workload::Recorded {
                plans.extend(self.draw_recorded(walks, seed, plan));
            } else {
                plans.extend((0..walks).map(|_| [(); MOST_TRIES].map(|()| plan()).to_vec()));
            }
        }
        plans
    }

    /// A clip that was recorded on this level is played once, where it was made. The others take turns at `walks`
    /// places from `random_plan`.
    fn draw_recorded(&self, walks: usize, seed: u64, mut random_plan: impl FnMut() -> Plan) -> Vec<Vec<Plan>> {
        let mut plans = Vec::new();
        let mut placeless: Vec<u32> = Vec::new();
        for (index, clip) in (0..).zip(&self.clips) {
            let start = clip.at(0.0);
            match start.feet {
                Some(feet) => {
                    plans.push(vec![Plan { workload: Workload::Recorded, feet, yaw: start.yaw, seed: index }])
                }
                None => placeless.push(index),
            }
        }
        // There may be fewer walks than clips, and they must not all come from the first file.
        Rng::with_seed(seed).shuffle(&mut placeless);
        for &index in placeless.iter().cycle().take(walks) {
            plans.push([(); MOST_TRIES].map(|()| Plan { seed: index, ..random_plan() }).to_vec());
        }
        plans
    }

    fn score(&self, walks: &[Vec<Plan>], progress: &dyn Progress) -> Result<(Vec<Scores>, Vec<Outcome>), AuditError> {
        let first_kept = |tries: &Vec<Plan>| {
            let kept = tries.iter().enumerate().find_map(|(dropped, plan)| Some((dropped, self.scored_walk(plan)?)));
            (tries[0].workload, kept.as_ref().map_or(tries.len(), |kept| kept.0), kept.map(|kept| kept.1))
        };
        let results: Vec<(Workload, usize, Option<Outcome>)> = run_stage(progress, "Scoring", walks, first_kept)?;
        let mut scores = Vec::new();
        for workload in Workload::ALL.into_iter().filter(|workload| results.iter().any(|result| result.0 == *workload))
        {
            let own = || results.iter().filter(|result| result.0 == workload);
            for (index, policy) in self.policies.iter().enumerate() {
                let tallies: Vec<&Tally> =
                    own().filter_map(|result| Some(&result.2.as_ref()?.tallies[index])).collect();
                scores.push(Scores::new(policy.name(), workload, &tallies, own().map(|result| result.1).sum()));
            }
        }
        let outcomes: Vec<Outcome> = results.into_iter().filter_map(|result| result.2).collect();
        if outcomes.is_empty() { Err(AuditError::AllDropped) } else { Ok((scores, outcomes)) }
    }

    fn scored_walk(&self, plan: &Plan) -> Option<Outcome> {
        let course = Course { is_scored: true, ..self.course() };
        let judged = course.judged_walks(plan, &self.policies)?;
        Some(Outcome {
            plan: *plan,
            tallies: judged.iter().map(|walk| Tally::of(walk, course.dt())).collect(),
            surveyed: self.surveyed(&judged[0]),
            old_incidents: version_1::incidents(&judged[0], &self.judge, course.dt()),
        })
    }

    fn surveyed(&self, walk: &[Verdict]) -> Surveyed {
        let course = self.course();
        let mut incidents = trouble::incidents(walk, &course);
        incidents.retain(|incident| incident.culprit.is_some());
        let mut heat = Heat::default();
        for frame in walk {
            heat.add(frame.sample.feet, 0.0, course.dt());
        }
        for incident in &incidents {
            heat.add(incident.feet, incident.trouble, 0.0);
        }
        Surveyed { incidents, heat }
    }

    /// `walks` are the scored ones, which nominate sites as the survey's do.
    fn search(
        &self,
        scope: &Scope,
        mut walks: Vec<(Plan, Surveyed)>,
        earlier: Option<Found<'_>>,
        progress: &dyn Progress,
    ) -> Result<(Vec<Candidate>, Heat), AuditError> {
        let is_watched = |candidate: &Candidate| {
            let site = candidate.measured(&self.sites);
            earlier.is_some_and(|earlier| {
                earlier.has_place_at(&site) || earlier.is_exceeded_by(&site) || earlier.lacks_scenery_of(&site)
            })
        };
        let course = self.course();
        let search = Search { course, sites: &self.sites, effort: scope.walks, is_watched: &is_watched, progress };
        let survey = |plan: &Plan| Some((*plan, self.surveyed(&course.verdicts(plan)?)));
        let surveyed = run_stage(progress, "Surveying the floor", &search.survey_plans(scope.seed), survey)?;
        walks.extend(surveyed.into_iter().flatten());

        let mut heat = Heat::default();
        // A flick goes wrong anywhere, so `play` says little of where the level is at fault.
        for (_, walk) in walks.iter().filter(|(plan, _)| plan.workload != Workload::Play) {
            heat.merge(&walk.heat);
        }
        let walks: Vec<(Plan, Vec<Incident>)> = walks.into_iter().map(|(plan, walk)| (plan, walk.incidents)).collect();
        Ok((search.examine(&walks)?, heat))
    }

    /// The places, and those that have been dismissed. The pass that shows each is added to `plans`.
    fn report_places(
        &self,
        candidates: &[Candidate],
        scope: &Scope,
        plans: &mut Vec<Plan>,
        progress: &dyn Progress,
    ) -> Result<(Vec<Place>, Vec<Place>), AuditError> {
        let mut places = Vec::new();
        let mut dismissed = Vec::new();
        let mut trials = Vec::new();
        for (candidate, worst) in search::distinct(candidates, &self.judge.walls) {
            let place = Place::of(candidate, worst, plans.len(), &self.sites, &self.level.scene);
            plans.push(worst.plan);
            if self.dismissed.iter().any(|dismissal| place.is_dismissed_by(dismissal)) {
                dismissed.push(place);
            } else {
                places.push(place);
                trials.push(Trial {
                    course: self.course(),
                    sites: &self.sites,
                    candidate,
                    culprit: worst.culprit,
                    may_ignore: self.may_ignore,
                });
            }
        }
        if scope.proposes {
            trials.truncate(MOST_PLACES);
            let fixes = run_stage(progress, "Trying remedies", &trials, Trial::best_fix)?;
            places.iter_mut().zip(fixes).for_each(|(place, fix)| place.fix = fix);
        }
        Ok((places, dismissed))
    }
}

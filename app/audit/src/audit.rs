//! Runs the walks on all cores, under each policy.

use std::collections::HashMap;
use std::sync::Arc;

use boomcam_camera::{Mode, settings};
use boomcam_play::input::{Action, Keymap};
use boomcam_play::script::{Command, KeyMotion, Statement};
use boomcam_play::{Level, Play, Settings};
use fastrand::Rng;
use glam::{DVec2, DVec3, IVec3};
use rayon::prelude::*;

use crate::ground::Ground;
use crate::judge::{Judge, Promise};
use crate::places::{self, Incident, Place};
use crate::policy::Policy;
use crate::scores::{self, Scores, Tally, Verdict};
use crate::walk::{self, Plan, Rules, Sample};
use crate::workload::{Clip, Workload};

/// A walk that is dropped is drawn again, up to this often.
const MOST_TRIES: usize = 8;
/// The height of a cell of the heat map, in metres.
pub(crate) const CELL_HEIGHT: f64 = 1.0;

#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    #[error("there is nowhere for a player to stand{}", if *.near { " within --near" } else { "; is --up or --scale needed?" })]
    Nowhere { near: bool },
    #[error("every walk ended in a fall, or with the body wedged")]
    AllDropped,
}

/// Each cell's trouble, and the seconds spent in it.
pub(crate) type Heat = HashMap<IVec3, (f64, f64)>;

/// The places and the heat are the first policy's.
pub struct Findings {
    pub scores: Vec<Scores>,
    /// The walks that were scored.
    pub plans: Vec<Plan>,
    pub places: Vec<Place>,
    pub(crate) heat: Heat,
}

struct Outcome {
    plan: Plan,
    /// One for each policy.
    tallies: Vec<Tally>,
    incidents: Vec<Incident>,
    heat: Heat,
}

pub struct Audit {
    pub level: Arc<Level>,
    pub settings: Settings,
    pub rules: Rules,
    /// At least one.
    pub policies: Vec<Policy>,
    /// The input of the `recorded` workload.
    pub clips: Vec<Clip>,
    pub(crate) ground: Ground,
    judge: Judge,
}

impl Audit {
    /// With no policy it takes the one in force. `near` is a ball that the walks start in.
    pub fn new(
        level: Arc<Level>,
        settings: Settings,
        mut rules: Rules,
        mut policies: Vec<Policy>,
        near: Option<(DVec3, f64)>,
    ) -> Result<Self, AuditError> {
        let (ground, judge) =
            rayon::join(|| Ground::survey(&level, near, &settings.player), || Judge::new(&level.scene));
        if ground.places.is_empty() {
            return Err(AuditError::Nowhere { near: near.is_some() });
        }
        let mut play = Play::new(level.clone(), settings.clone());
        walk::opening(rules, level.spawn.feet, 0.0).iter().for_each(|command| drop(play.apply(command)));
        // The camera has limits of its own.
        rules.pitch = play.frame(0.0).map_or(rules.pitch, |_| play.camera().aim()[1]);
        policies.extend(policies.is_empty().then(|| Policy::in_force(&settings, rules.mode)));
        Ok(Self { level, settings, rules, policies, clips: Vec::new(), ground, judge })
    }

    /// For each walk, the plans to try until one is not dropped.
    pub fn draw(&self, workloads: &[Workload], walks: usize, seed: u64) -> Vec<Vec<Plan>> {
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

    /// `done` is called once for each walk.
    pub fn run(&self, walks: &[Vec<Plan>], done: &(dyn Fn() + Sync)) -> Result<Findings, AuditError> {
        let first_kept = |tries: &Vec<Plan>| {
            let kept = tries.iter().enumerate().find_map(|(dropped, plan)| Some((dropped, self.walk(plan)?)));
            done();
            (tries[0].workload, kept.as_ref().map_or(tries.len(), |kept| kept.0), kept.map(|kept| kept.1))
        };
        let results: Vec<(Workload, usize, Option<Outcome>)> = walks.par_iter().map(first_kept).collect();
        let mut findings = Findings { scores: Vec::new(), plans: Vec::new(), places: Vec::new(), heat: Heat::new() };
        for workload in Workload::ALL.into_iter().filter(|workload| results.iter().any(|result| result.0 == *workload))
        {
            let own = || results.iter().filter(|result| result.0 == workload);
            for (index, policy) in self.policies.iter().enumerate() {
                let tallies: Vec<&Tally> =
                    own().filter_map(|result| Some(&result.2.as_ref()?.tallies[index])).collect();
                findings.scores.push(Scores::new(
                    policy.name(),
                    workload,
                    &tallies,
                    own().map(|result| result.1).sum(),
                ));
            }
        }
        let mut incidents = Vec::new();
        for outcome in results.into_iter().filter_map(|result| result.2) {
            incidents.extend(
                outcome.incidents.into_iter().map(|incident| Incident { walk: findings.plans.len(), ..incident }),
            );
            findings.plans.push(outcome.plan);
            outcome.heat.into_iter().for_each(|(cell, more)| warm(&mut findings.heat, cell, more));
        }
        findings.places = places::rank(incidents, &self.level.scene, &self.judge, self.dt());
        if findings.plans.is_empty() { Err(AuditError::AllDropped) } else { Ok(findings) }
    }

    /// The commands of a walk, from any state of play on this level.
    pub fn commands(&self, plan: &Plan) -> Vec<Statement> {
        let mut commands = Vec::new();
        walk::run(&self.level, &self.settings_for(self.policies[0]), self.rules, plan, &self.clips, |command| {
            commands.push(command)
        });
        commands.insert(0, Command::Restart.into());
        commands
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
        let play = Play::new(self.level.clone(), self.settings_for(self.policies[0]));
        [play.opening(), self.commands(plan), self.ending()].concat()
    }

    /// The first policy's distance in each frame, and what a bare ray would allow.
    pub(crate) fn curves(&self, plan: &Plan) -> Vec<[f64; 2]> {
        let verdicts = self.judged_walks(plan, &self.policies[..1]).unwrap_or_default().concat();
        verdicts.iter().map(|frame| [frame.sample.distance, frame.allowed]).collect()
    }

    pub(crate) fn dt(&self) -> f64 {
        f64::from(self.rules.fps).recip()
    }

    pub(crate) fn cell(&self, at: DVec3) -> IVec3 {
        (at / DVec3::new(self.ground.spacing, CELL_HEIGHT, self.ground.spacing)).round().as_ivec3()
    }

    fn settings_for(&self, policy: Policy) -> Settings {
        let mut settings = self.settings.clone();
        // The judge and the peers know the level only at rest.
        settings.world.animations = false;
        if let Policy::Own(own) = policy {
            match self.rules.mode {
                Mode::Player => settings.camera.collision.policy = own,
                _ => settings.camera.rig.anticipate = own == settings::Policy::Anticipate,
            }
        }
        settings
    }

    /// The walk under each policy, or `None` if it is dropped. The player's own part is the same under all.
    fn judged_walks(&self, plan: &Plan, policies: &[Policy]) -> Option<Vec<Vec<Verdict>>> {
        const REACTIVE: Policy = Policy::Own(settings::Policy::Reactive);
        let play =
            |policy: Policy| walk::run(&self.level, &self.settings_for(policy), self.rules, plan, &self.clips, drop);
        // The peers follow a camera whose view no wall turns, and turns are measured against it. In `player` mode every
        // rule is such a one, but in the rig only `reactive` is.
        let is_unturned = |policy: &Policy| matches!(policy, Policy::Own(_)) && self.rules.mode == Mode::Player;
        let unturned_policy = policies.iter().copied().find(is_unturned).unwrap_or(REACTIVE);
        let unturned = play(unturned_policy)?;
        if unturned.iter().any(|sample| self.judge.is_wedged(sample.eye)) {
            return None;
        }
        let judged = |&policy: &Policy| {
            let samples: Vec<Sample> = match policy {
                Policy::Peer(peer) => {
                    peer.follow(&unturned, &self.settings.camera.body_fade, &self.level.world, self.dt())
                }
                _ if policy == unturned_policy => unturned.clone(),
                _ => play(policy)?,
            };
            Some(scores::judge(&samples, &unturned, &self.judge, self.promise(policy)))
        };
        policies.iter().map(judged).collect()
    }

    fn promise(&self, policy: Policy) -> Promise {
        let camera = &self.settings.camera;
        let half_height = (if camera.fixed_fov > 0.0 { camera.fixed_fov } else { camera.fov } / 2.0).to_radians().tan();
        Promise {
            radius: camera.near * DVec3::new(half_height * 16.0 / 9.0, half_height, 1.0).length(),
            sees_through: camera.collision.see_through && policy != Policy::Own(settings::Policy::Reactive),
        }
    }

    fn walk(&self, plan: &Plan) -> Option<Outcome> {
        let judged = self.judged_walks(plan, &self.policies)?;
        let mut heat = Heat::new();
        judged[0].iter().for_each(|frame| {
            warm(&mut heat, self.cell(frame.sample.feet), (places::trouble(frame, self.dt()), self.dt()))
        });
        Some(Outcome {
            plan: *plan,
            tallies: judged.iter().map(|walk| Tally::of(walk, self.dt())).collect(),
            incidents: places::incidents(&judged[0], self.dt()),
            heat,
        })
    }
}

fn warm(heat: &mut Heat, cell: IVec3, (trouble, seconds): (f64, f64)) {
    let sums = heat.entry(cell).or_default();
    *sums = (sums.0 + trouble, sums.1 + seconds);
}

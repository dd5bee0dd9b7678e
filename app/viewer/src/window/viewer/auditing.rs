//! The panel's audit, which runs off the main thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use boomcam_audit::{Audit, AuditError, Findings, Rules, Workload};
use boomcam_play::Play;
use boomcam_play::script::{Statement, Timing};

use crate::ui::AuditStatus;

const WALKS_PER_WORKLOAD: usize = 300;
const SEED: u64 = 1;
/// A place's walk is played until this long after its worst moment.
const AFTERMATH_SECONDS: f64 = 0.6;

#[derive(Default)]
pub enum Auditing {
    #[default]
    NotRun,
    Running {
        walks_done: Arc<AtomicUsize>,
        thread: JoinHandle<Result<Box<Audited>, AuditError>>,
    },
    Done {
        audited: Box<Audited>,
        /// The rank of the place that was last played.
        shown: Option<usize>,
    },
}

pub struct Audited {
    audit: Audit,
    findings: Findings,
}

impl Auditing {
    /// Audits the play's level under its settings, and at its camera's mode and distance.
    pub fn start(&mut self, play: &Play) {
        let level = play.level().clone();
        let settings = play.settings().clone();
        let rules = rules_of(play);
        let walks_done = Arc::<AtomicUsize>::default();
        let counter = walks_done.clone();
        let thread = thread::spawn(move || {
            let audit = Audit::new(level, settings, rules, Vec::new(), None)?;
            let walks = audit.draw(&Workload::DEFAULT, WALKS_PER_WORKLOAD, SEED);
            let findings = audit.run(&walks, &|| _ = counter.fetch_add(1, Ordering::Relaxed))?;
            Ok(Box::new(Audited { audit, findings }))
        });
        *self = Self::Running { walks_done, thread };
    }

    pub fn is_running(&self) -> bool {
        matches!(self, Self::Running { .. })
    }

    /// Takes the findings if the audit has just ended, and fails if the audit did.
    pub fn collect(&mut self) -> Result<()> {
        *self = match std::mem::take(self) {
            Self::Running { thread, .. } if thread.is_finished() => {
                let audited = thread.join().map_err(|_| anyhow!("the audit stopped unexpectedly"))??;
                Self::Done { audited, shown: None }
            }
            unchanged => unchanged,
        };
        Ok(())
    }

    pub fn status(&self) -> AuditStatus<'_> {
        match self {
            Self::NotRun => AuditStatus::NotRun,
            Self::Running { walks_done, .. } => {
                let walks = Workload::DEFAULT.len() * WALKS_PER_WORKLOAD;
                AuditStatus::Running(walks_done.load(Ordering::Relaxed) as f32 / walks as f32)
            }
            Self::Done { audited, shown } => AuditStatus::Done(&audited.findings, *shown),
        }
    }

    /// The walk that meets the place of this rank. It sets no settings, so that a change can be tried on it.
    pub fn show_place(&mut self, rank: usize) -> Option<Vec<Statement>> {
        let Self::Done { audited, shown } = self else { return None };
        let Audited { audit, findings } = &**audited;
        let place = findings.places.get(rank)?;
        *shown = Some(rank);
        let mut walk = Vec::new();
        let mut seconds = 0.0;
        for statement in audit.commands(&findings.plans[place.walk]) {
            if let Statement::Timing(Timing::Step(dt)) = statement {
                seconds += dt;
            }
            if seconds > place.seconds + AFTERMATH_SECONDS {
                break;
            }
            walk.push(statement);
        }
        walk.extend(audit.ending());
        Some(walk)
    }
}

/// First person, the held modes and the far zone meet no walls, so the audit's own defaults stand in for them.
fn rules_of(play: &Play) -> Rules {
    let mode = play.camera().mode();
    let distance = play.camera().distance();
    let meets_walls = !mode.holds_body() && distance > 0.0 && distance <= play.settings().camera.collision.max_distance;
    if meets_walls { Rules { mode, distance, ..Rules::default() } } else { Rules::default() }
}

//! The panel's audit, which runs off the main thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, JoinHandle};

use boomcam_audit::{Audit, AuditError, Findings, Rules, Workload};
use boomcam_play::script::Command;

use super::Viewer;
use crate::ui::{AuditStatus, Tone};

/// Of each workload.
const WALKS: usize = 300;
/// A place's walk is played until this long after its worst moment.
const AFTERMATH_SECONDS: f64 = 0.6;

type AuditThread = JoinHandle<Result<Audited, AuditError>>;

#[derive(Default)]
pub(super) struct Auditing {
    running: Option<(Arc<AtomicUsize>, AuditThread)>,
    done: Option<Audited>,
    shown: Option<usize>,
}

struct Audited {
    audit: Audit,
    findings: Findings,
}

impl Auditing {
    pub fn status(&self) -> AuditStatus<'_> {
        match (&self.running, &self.done) {
            (Some((walks, _)), _) => {
                AuditStatus::Running(walks.load(Ordering::Relaxed) as f32 / (Workload::ALL.len() * WALKS) as f32)
            }
            (None, Some(done)) => AuditStatus::Done(&done.findings, self.shown),
            (None, None) => AuditStatus::NotRun,
        }
    }
}

impl Viewer {
    pub(super) fn start_audit(&mut self) {
        let Some(play) = self.session.as_ref().map(|session| &session.play) else { return };
        let (level, settings, camera) = (play.level().clone(), play.settings().clone(), play.camera());
        // First person, flight and the far zone have no walls to meet.
        let meets_walls = !camera.mode().holds_body()
            && camera.distance() > 0.0
            && camera.distance() <= settings.camera.collision.max_distance;
        let rules = if meets_walls {
            Rules { mode: camera.mode(), distance: camera.distance(), ..Rules::default() }
        } else {
            Rules::default()
        };
        let walks = Arc::<AtomicUsize>::default();
        let counted = walks.clone();
        let thread = thread::spawn(move || {
            let audit = Audit::new(level, settings, rules, Vec::new(), None)?;
            let findings =
                audit.run(&audit.draw(&Workload::ALL, WALKS, 1), &|| _ = counted.fetch_add(1, Ordering::Relaxed))?;
            Ok(Audited { audit, findings })
        });
        self.auditing = Auditing { running: Some((walks, thread)), ..Auditing::default() };
    }

    pub(super) fn finish_audit(&mut self) {
        match self.auditing.running.take_if(|(_, thread)| thread.is_finished()).map(|(_, thread)| thread.join()) {
            Some(Ok(Ok(audited))) => self.auditing.done = Some(audited),
            Some(Ok(Err(error))) => self.notify(&error.to_string(), Tone::Error),
            Some(Err(_)) => self.notify("the audit stopped unexpectedly", Tone::Error),
            None => {}
        }
    }

    /// The walk is played under the present settings, so that a change can be tried on it.
    pub(super) fn show_place(&mut self, rank: usize) {
        let (Some(session), Some(Audited { audit, findings })) = (&mut self.session, &self.auditing.done) else {
            return;
        };
        let Some(place) = findings.places.get(rank) else { return };
        let mut seconds = 0.0;
        let is_due = |command: &Command| {
            seconds += if let Command::Step(dt) = command { *dt } else { 0.0 };
            seconds <= place.seconds + AFTERMATH_SECONDS
        };
        let walk = audit.commands(&findings.plans[place.walk]).into_iter().take_while(is_due);
        session.start_script("audit", walk.chain(audit.ending()));
        self.auditing.shown = Some(rank);
    }
}

//! The panel's audit. Running, saving and opening one all happen off the main thread.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, ensure};
use boomcam_audit::{Audit, Findings, Near, Progress, Rules, Scope, Summary, prepare_report_folder, write_report};
use boomcam_play::script::{Command, Script, Statement};
use boomcam_play::{MapSource, Play};

use crate::commands::place_pictures;
use crate::editor::ZoneStore;
use crate::ui::{AuditOptions, AuditStatus};

/// A place's loop runs from this long before its worst moment to this long after, in seconds.
const LEAD_SECONDS: f64 = 1.0;
const AFTERMATH_SECONDS: f64 = 0.8;

#[derive(Default)]
pub struct Auditing {
    job: Option<Job>,
    audited: Option<Arc<Audited>>,
    /// The rank of the place that was last played.
    shown: Option<usize>,
    /// The part of its walk to loop, until the walk is on the timeline.
    pending_loop: Option<[f64; 2]>,
}

struct Audited {
    audit: Audit,
    summary: Summary,
    /// A report that was opened has none, and so cannot be saved again.
    findings: Option<Findings>,
}

enum Product {
    Audited(Box<Audited>),
    Message(String),
}

struct Job {
    gauge: Arc<Gauge>,
    thread: JoinHandle<Result<Product>>,
}

#[derive(Default)]
struct Gauge {
    /// Its name and its number of steps.
    stage: Mutex<(String, usize)>,
    steps_done: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress for Gauge {
    fn begin(&self, stage: &str, steps: usize) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage.into(), steps);
        self.steps_done.store(0, Ordering::Relaxed);
    }

    fn step(&self) {
        self.steps_done.fetch_add(1, Ordering::Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }
}

impl Drop for Auditing {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Auditing {
    /// Audits the play's level with its settings and zones, and at its camera's mode and distance. A comparison keeps
    /// the last audit's walks, mode and distance, or it would not be one.
    pub fn start(&mut self, play: &Play, feet: [f64; 3], store: &ZoneStore, options: AuditOptions) {
        let earlier = self.audited.clone().filter(|_| options.compares);
        let near = options.radius.map(|radius| Near { centre: feet, radius });
        let scope = Scope { walks: options.walks, seed: options.seed, ..Scope::default() };
        let (rules, near, scope) = match earlier.as_ref().map(|earlier| &earlier.summary) {
            Some(earlier) => (earlier.rules(), earlier.near, earlier.scope()),
            None => (rules_of(play), near, scope),
        };
        let scope = Scope { proposes: options.proposes, ..scope };
        let level = play.level().clone();
        let settings = play.settings().clone();
        let mut zones = store.entries().to_vec();
        zones.retain(|zone| settings.world.zones && !level.side.zones.contains(zone));
        let dismissed = store.dismissed().to_vec();
        let may_ignore = store.is_beside_level();
        self.spawn("Finding the floor", move |gauge| {
            let earlier = earlier.as_ref().map(|earlier| &earlier.summary);
            let mut audit = Audit::new(level, settings, rules, Vec::new(), near)?;
            audit.zones = zones;
            audit.dismissed = dismissed;
            audit.may_ignore = may_ignore;
            audit.clips = earlier.map(|earlier| earlier.clips.clone()).unwrap_or_default();
            let findings = audit.run(&scope, earlier, gauge)?;
            let summary = Summary::new(&audit, &findings, &scope);
            Ok(Product::Audited(Box::new(Audited { audit, summary, findings: Some(findings) })))
        });
    }

    pub fn save(&mut self, folder: PathBuf) {
        let Some(audited) = self.audited.clone() else { return };
        self.spawn("Saving", move |gauge| {
            let Audited { audit, summary, findings } = &*audited;
            let findings = findings.as_ref().context("run an audit first")?;
            prepare_report_folder(&folder)?;
            let pictures = place_pictures(audit, summary, gauge)?;
            ensure!(!gauge.is_cancelled(), "the report was not saved");
            Ok(Product::Message(format!(
                "Saved {}",
                write_report(&folder, audit, findings, summary, &pictures)?.display()
            )))
        });
    }

    pub fn open(&mut self, path: PathBuf, play: &Play) {
        let level = play.level().clone();
        let settings = play.settings().clone();
        self.spawn("Opening", move |_| {
            let summary = Summary::load(&path)?;
            let its_level = MapSource::new(&summary.map).short_name();
            let is_of_this_level = its_level == level.source.short_name();
            ensure!(is_of_this_level, "{}: it is an audit of {its_level}; open that level first", path.display());
            let mut audit = Audit::new(level, settings, summary.rules(), Vec::new(), summary.near)?;
            audit.clips = summary.clips.clone();
            Ok(Product::Audited(Box::new(Audited { audit, summary, findings: None })))
        });
    }

    /// The thread ends by itself after the walks that it has begun.
    pub fn cancel(&mut self) {
        if let Some(job) = self.job.take() {
            job.gauge.is_cancelled.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Takes what a job that has just ended has made. Returns what to tell the user, if anything.
    pub fn collect(&mut self) -> Option<Result<String>> {
        let job = self.job.take_if(|job| job.thread.is_finished())?;
        match job.thread.join().unwrap_or_else(|_| Err(anyhow!("the audit stopped unexpectedly"))) {
            Ok(Product::Audited(audited)) => {
                self.audited = Some(audited.into());
                self.shown = None;
                None
            }
            Ok(Product::Message(message)) => Some(Ok(message)),
            Err(error) => Some(Err(error)),
        }
    }

    /// The name of the stage under way, and the share of it that is done.
    pub fn progress(&self) -> Option<(String, f32)> {
        let gauge = &self.job.as_ref()?.gauge;
        let (stage, steps) = gauge.stage.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Some((stage, gauge.steps_done.load(Ordering::Relaxed) as f32 / steps.max(1) as f32))
    }

    pub fn status<'a>(&'a self, progress: Option<&'a (String, f32)>) -> AuditStatus<'a> {
        AuditStatus {
            progress: progress.map(|(stage, share)| (stage.as_str(), *share)),
            summary: self.audited.as_ref().map(|audited| &audited.summary),
            can_save: self.audited.as_ref().is_some_and(|audited| audited.findings.is_some()),
            shown: self.shown,
        }
    }

    /// The walk that meets the place of this rank. It sets no settings and no zones, so that a change can be tried on it.
    pub fn show_place(&mut self, rank: usize) -> Option<Script> {
        let Audited { audit, summary, .. } = &**self.audited.as_ref()?;
        let place = summary.places.get(rank)?;
        let mut walk = audit.commands(summary.plans.get(place.walk)?);
        walk.retain(|statement| !matches!(statement, Statement::Play(Command::Zone(_))));
        self.shown = Some(rank);
        self.pending_loop = Some([(place.seconds - LEAD_SECONDS).max(0.0), place.seconds + AFTERMATH_SECONDS]);
        Some(Script::of("audit", walk.into_iter().chain(audit.ending())))
    }

    pub fn take_loop(&mut self) -> Option<[f64; 2]> {
        self.pending_loop.take()
    }

    fn spawn(&mut self, stage: &str, work: impl FnOnce(&Gauge) -> Result<Product> + Send + 'static) {
        self.cancel();
        let gauge = Arc::<Gauge>::default();
        gauge.begin(stage, 1);
        let shared = gauge.clone();
        self.job = Some(Job { gauge, thread: thread::spawn(move || work(&shared)) });
    }
}

/// First person, the held modes and the far zone meet no walls, so the audit's own defaults stand in for them.
fn rules_of(play: &Play) -> Rules {
    let mode = play.camera().mode();
    let distance = play.camera().distance();
    let meets_walls = !mode.holds_body() && distance > 0.0 && distance <= play.settings().camera.collision.max_distance;
    if meets_walls { Rules { mode, distance, ..Rules::default() } } else { Rules::default() }
}

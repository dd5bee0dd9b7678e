//! What an audit leaves in its folder: a page for people, a summary for programs, markers for a modelling
//! program, and a script for each worst place.

mod files;
mod map;
mod markers;
mod page;
mod verdict;

use std::path::Path;

use boomcam_play::script::MODES;
use boomcam_play::settings::show;
use boomcam_play::{FileError, MapSource, Settings, decode_text};
pub use files::{Pictures, prepare_report_folder, write_report};
use serde::{Deserialize, Serialize};

use crate::comparison::Found;
use crate::heat::HotSpot;
use crate::search::Measured;
use crate::{Audit, Clip, Comparison, Findings, Near, Place, Plan, Rules, Scope, Scores, Workload};

const VERSION: u32 = 2;
const SUMMARY: &str = "report.json";

/// Users' scripts depend on these names, and `--baseline` reads them back.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub version: u32,
    pub map: String,
    /// Its `--scale`, and whether `--up` was z.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub z_up: Option<bool>,
    pub mode: String,
    pub distance: f64,
    pub pitch: f64,
    pub fps: u32,
    pub seed: u64,
    /// The metres between the standing places that were surveyed.
    #[serde(default)]
    spacing: Option<f64>,
    /// The `--walks` that it was run with. Version 1 does not say.
    #[serde(default)]
    pub walks_asked: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near: Option<Near>,
    /// Those that differ from the defaults, as `KEY=VALUE`.
    pub settings: Vec<String>,
    pub scores: Vec<Scores>,
    pub places: Vec<Place>,
    #[serde(default)]
    pub dismissed: Vec<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<Plan>,
    /// The input that the plans of the `recorded` workload refer to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clips: Vec<Clip>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sites: Vec<Measured>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub heat: Vec<HotSpot>,
}

impl Summary {
    pub fn new(audit: &Audit, findings: &Findings, scope: &Scope) -> Self {
        let Rules { mode, distance, pitch, fps, .. } = audit.rules;
        let changes = audit.settings.changes_from(&Settings::default());
        Self {
            version: VERSION,
            map: audit.level.source.path.display().to_string(),
            scale: audit.level.source.scale,
            z_up: audit.level.source.z_up,
            mode: MODES.iter().filter(|(_, known)| *known == mode).map(|(name, _)| *name).collect(),
            distance,
            pitch,
            fps,
            seed: scope.seed,
            spacing: Some(audit.ground.spacing),
            walks_asked: scope.walks,
            near: audit.near,
            settings: changes
                .iter()
                .map(|change| format!("{}={}", change.setting().key, show(change.value())))
                .collect(),
            scores: findings.scores.clone(),
            places: findings.places.clone(),
            dismissed: findings.dismissed.clone(),
            baseline: findings.comparison.clone(),
            sites: findings.sites.clone(),
            heat: findings.heat.hot_spots(&audit.ground),
            plans: findings.plans.clone(),
            clips: audit.clips.clone(),
        }
    }

    /// `path` is a report's folder, or a file in it.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        let file = if path.is_file() { path.with_file_name(SUMMARY) } else { path.join(SUMMARY) };
        let bytes = std::fs::read(&file).map_err(|error| FileError::new(&file, error))?;
        let summary: Self = serde_json::from_str(&decode_text(&bytes)).map_err(|error| FileError::new(&file, error))?;
        let is_sound = (1..=1000).contains(&summary.fps)
            && (0.0..=1e5).contains(&summary.distance)
            && summary.walks_asked <= 100_000
            && summary.scale.is_none_or(|scale| MapSource::SCALES.contains(&scale))
            && summary.near.is_none_or(|near| near.radius > 0.0 && near.centre.iter().all(|at| at.abs() < 1e7))
            && summary
                .plans
                .iter()
                .all(|plan| plan.workload != Workload::Recorded || (plan.seed as usize) < summary.clips.len())
            && summary.plans.iter().flat_map(|plan| plan.feet).all(|at| at.abs() < 1e7);
        match summary.version {
            1..=VERSION if is_sound && summary.scored_plans().next().is_some() => Ok(summary),
            1..=VERSION => Err(FileError::new(&file, "it holds no walks that can be run again")),
            other => {
                Err(FileError::new(&file, format!("it is of version {other}, and this boomcam reads up to {VERSION}")))
            }
        }
    }

    /// The same without what only a later audit or the viewer needs.
    pub fn without_walks(self) -> Self {
        Self { plans: Vec::new(), clips: Vec::new(), sites: Vec::new(), heat: Vec::new(), ..self }
    }

    pub fn scored_plans(&self) -> impl Iterator<Item = &Plan> {
        self.plans.iter().filter(|plan| plan.workload != Workload::Pass)
    }

    /// What makes the same search again.
    pub fn scope(&self) -> Scope {
        let most_in_a_row = self.scores.iter().map(|row| row.walks).max().unwrap_or_default().min(self.plans.len());
        let walks = if self.version == 1 { most_in_a_row } else { self.walks_asked };
        Scope { walks, seed: self.seed, ..Scope::default() }
    }

    pub(crate) fn found(&self) -> Found<'_> {
        Found { places: &self.places, sites: &self.sites }
    }

    pub fn rules(&self) -> Rules {
        let mode = MODES.iter().find(|(name, mode)| *name == self.mode && !mode.holds_body()).map(|&(_, mode)| mode);
        Rules {
            mode: mode.unwrap_or_default(),
            distance: self.distance,
            pitch: self.pitch,
            fps: self.fps,
            spacing: self.spacing,
        }
    }

    /// What was used, in one line.
    pub fn conditions(&self) -> String {
        let Self { mode, distance, pitch, fps, seed, settings, .. } = self;
        let settings = if settings.is_empty() { "default settings".into() } else { settings.join(", ") };
        format!("mode {mode}, distance {distance} m, pitch {pitch}°, {fps} frames a second, seed {seed}, {settings}")
    }
}

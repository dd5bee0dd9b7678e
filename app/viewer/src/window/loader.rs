//! Loads a level or an avatar, and puts both on the GPU, off the main thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Result, anyhow, ensure};
use boomcam_import::Progress;
use boomcam_play::{Body, Level, MapSource};
use boomcam_renderer::{Gpu, Stage};
use boomcam_scene::RenderSettings;

/// The share of the progress bar that reading the level takes. The rest is the upload to the GPU.
const READING_SHARE: f32 = 0.8;

/// What to load, and what to keep. The level and the body always go to the GPU together.
pub enum LoadRequest {
    Enter { source: MapSource, body: Body },
    Reload { level: Arc<Level>, body: Body },
    Wear { level: Arc<Level>, avatar: PathBuf },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoadKind {
    Enter,
    Reload,
    Wear,
}

pub struct Loaded {
    pub kind: LoadKind,
    /// The name of the file that was read, without its folder.
    pub name: String,
    pub started: SystemTime,
    pub level: Arc<Level>,
    pub body: Body,
    pub stage: Stage,
}

/// A load that is under way. Dropping it abandons the load once the file has been read.
pub struct Load {
    name: String,
    thousandths_done: Arc<AtomicU32>,
    thread: JoinHandle<Result<Loaded>>,
}

impl Load {
    pub fn start(request: LoadRequest, gpu: Arc<Gpu>, settings: RenderSettings) -> Self {
        let (kind, name) = match &request {
            LoadRequest::Enter { source, .. } => (LoadKind::Enter, source.short_name()),
            LoadRequest::Reload { level, .. } => (LoadKind::Reload, level.source.short_name()),
            LoadRequest::Wear { avatar, .. } => (LoadKind::Wear, MapSource::new(avatar).short_name()),
        };
        let started = SystemTime::now();
        let thousandths_done = Arc::<AtomicU32>::default();
        let thread = thread::spawn({
            let name = name.clone();
            let thousandths_done = thousandths_done.clone();
            move || {
                let report = |done: f32| {
                    thousandths_done.fetch_max((1000.0 * READING_SHARE * done) as u32, Ordering::Relaxed);
                };
                let (level, body) = match request {
                    LoadRequest::Enter { source, body } => (Arc::new(Level::load(source, &report)?), body),
                    LoadRequest::Reload { level, body } => (Arc::new(read_again(&level, &report)?), body),
                    LoadRequest::Wear { level, avatar } => (level, Body::load(&avatar)?),
                };
                report(1.0);
                ensure!(Arc::strong_count(&thousandths_done) > 1, "the load was abandoned");
                let stage = gpu.attempt(|| Stage::new(&gpu, &level.scene, &body.avatar, &settings));
                let stage = stage.map_err(|error| anyhow!("{name}: {error}"))?;
                Ok(Loaded { kind, name, started, level, body, stage })
            }
        });
        Self { name, thousandths_done, thread }
    }

    /// The file's name, and how much of the load is done, from 0 to 1.
    pub fn progress(&self) -> (&str, f32) {
        (&self.name, self.thousandths_done.load(Ordering::Relaxed) as f32 / 1000.0)
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Loaded> {
        self.thread.join().unwrap_or_else(|_| Err(anyhow!("{}: the loader stopped unexpectedly", self.name)))
    }
}

/// Refuses a file that an exporter has only half written, which would otherwise load as half a level.
fn read_again(old: &Level, progress: Progress<'_>) -> Result<Level> {
    let new = Level::load(old.source.clone(), progress)?;
    let is_cut_off = new.scene.may_be_cut_off && !old.scene.may_be_cut_off;
    let has_shrunk = new.scene.drawn_triangles() < old.scene.drawn_triangles();
    ensure!(!(is_cut_off && has_shrunk), "{}: the file is cut off in the middle of a line", old.source.path.display());
    Ok(new)
}

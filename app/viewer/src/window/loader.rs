//! Loads a level or an avatar, and puts both on the GPU, off the main thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Result, anyhow, ensure};
use boomcam_play::{Body, Level, MapSource};
use boomcam_renderer::{Gpu, Stage};
use boomcam_scene::RenderSettings;

/// The share of the bar that reading the level takes. The rest is the GPU's.
const READING: f32 = 0.8;

/// What to load, and what to keep.
#[derive(Clone)]
pub enum Order {
    Enter(MapSource, Body),
    /// The same level again.
    Reload(Arc<Level>, Body),
    Wear(Arc<Level>, PathBuf),
}

pub struct Loaded {
    pub level: Arc<Level>,
    pub body: Body,
    pub stage: Stage,
}

/// Dropping it abandons the load, once the file has been read.
pub struct Loading {
    pub name: String,
    pub order: Order,
    pub started: SystemTime,
    thousandths: Arc<AtomicU32>,
    thread: JoinHandle<Result<Loaded>>,
}

impl Loading {
    pub fn start(order: Order, gpu: Arc<Gpu>, settings: RenderSettings) -> Self {
        let name = match &order {
            Order::Enter(source, _) => source.short_name(),
            Order::Reload(level, _) => level.source.short_name(),
            Order::Wear(_, path) => MapSource::new(path).short_name(),
        };
        let (thousandths, started) = (Arc::<AtomicU32>::default(), SystemTime::now());
        let (shared, wanted) = (thousandths.clone(), order.clone());
        let thread = thread::spawn(move || {
            let report = |done: f32| _ = shared.fetch_max((1000.0 * READING * done) as u32, Ordering::Relaxed);
            let (level, body) = match wanted {
                Order::Enter(source, body) => (Arc::new(Level::load(source, &report)?), body),
                Order::Reload(old, body) => {
                    let new = Level::load(old.source.clone(), &report)?;
                    let is_cut_off = new.scene.may_be_cut_off && !old.scene.may_be_cut_off;
                    let has_shrunk = new.scene.drawn_triangles() < old.scene.drawn_triangles();
                    ensure!(
                        !(is_cut_off && has_shrunk),
                        "{}: the file is cut off in the middle of a line",
                        old.source.path.display()
                    );
                    (Arc::new(new), body)
                }
                Order::Wear(level, path) => (level, Body::load(&path)?),
            };
            report(1.0);
            ensure!(Arc::strong_count(&shared) > 1, "the load was abandoned");
            Ok(Loaded { stage: Stage::new(&gpu, &level.scene, &body.avatar, &settings), level, body })
        });
        Self { name, order, started, thousandths, thread }
    }

    pub fn progress(&self) -> f32 {
        self.thousandths.load(Ordering::Relaxed) as f32 / 1000.0
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub fn finish(self) -> Result<Loaded> {
        self.thread.join().unwrap_or_else(|_| Err(anyhow!("{}: the loader stopped unexpectedly", self.name)))
    }
}

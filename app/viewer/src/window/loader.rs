//! Loads a level, and puts it on the GPU, off the main thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};
use boomcam_play::{Level, MapSource};
use boomcam_renderer::{Gpu, Stage};
use boomcam_scene::RenderSettings;

/// The share of the bar that reading the level takes. The rest is the GPU's.
const READING: f32 = 0.8;

pub struct Loaded {
    pub level: Arc<Level>,
    pub stage: Stage,
}

/// Dropping it abandons the load.
pub struct Loading {
    pub name: String,
    thousandths: Arc<AtomicU32>,
    thread: JoinHandle<Result<Loaded>>,
}

impl Loading {
    pub fn start(source: MapSource, gpu: Arc<Gpu>, settings: RenderSettings) -> Self {
        let (name, thousandths) = (source.short_name(), Arc::<AtomicU32>::default());
        let shared = thousandths.clone();
        let thread = thread::spawn(move || {
            let report = |done: f32| _ = shared.fetch_max((1000.0 * READING * done) as u32, Ordering::Relaxed);
            let level = Level::load(source, &report)?;
            report(1.0);
            Ok(Loaded {
                stage: Stage::new(&gpu, &level.scene, &boomcam_builtin::body(), &settings),
                level: Arc::new(level),
            })
        });
        Self { name, thousandths, thread }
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

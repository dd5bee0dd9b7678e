//! Runs tracing jobs on background threads, which exist only while there is work.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::grid::BrickKey;
use crate::lamps::LampMap;
use crate::tracer::{Brick, Tracer};

#[derive(Clone, Copy)]
pub(crate) enum Job {
    /// Builds what rays search, and no more.
    Prepare,
    LampMap(usize),
    Brick(BrickKey),
}

pub(crate) enum Product {
    Prepared,
    LampMap(usize, Arc<LampMap>),
    Brick { key: BrickKey, tracer: u64, brick: Option<Box<Brick>> },
}

/// A tracer, with a number that is greater than that of any before it.
#[derive(Clone)]
pub(crate) struct NumberedTracer {
    pub number: u64,
    pub tracer: Arc<Tracer>,
}

impl Job {
    pub fn run(self, NumberedTracer { number, tracer }: &NumberedTracer) -> Product {
        let level = tracer.source.traceable();
        match self {
            Self::Prepare => Product::Prepared,
            Self::LampMap(lamp) => Product::LampMap(lamp, level.lamps.map(lamp, &level.geometry).clone()),
            Self::Brick(key) => Product::Brick { key, tracer: *number, brick: tracer.brick(key) },
        }
    }
}

#[derive(Default)]
struct Queue {
    /// The next is last.
    jobs: Vec<(Job, NumberedTracer)>,
    products: Vec<Product>,
    threads: usize,
}

#[derive(Default)]
pub(crate) struct Workers {
    queue: Arc<Mutex<Queue>>,
}

impl Workers {
    /// Replaces the jobs that have not begun. They are done in the order given.
    pub fn assign(&self, jobs: Vec<Job>, tracer: &NumberedTracer) {
        // One core is left for play.
        let most_threads = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let mut queue = lock(&self.queue);
        queue.jobs = jobs.into_iter().rev().map(|job| (job, tracer.clone())).collect();
        while queue.threads < most_threads.min(queue.jobs.len()) {
            queue.threads += 1;
            let shared = self.queue.clone();
            thread::spawn(move || work(&shared));
        }
    }

    pub fn cancel(&self) {
        lock(&self.queue).jobs.clear();
    }

    pub fn take_products(&self) -> Vec<Product> {
        std::mem::take(&mut lock(&self.queue).products)
    }

    pub fn is_idle(&self) -> bool {
        let queue = lock(&self.queue);
        queue.threads == 0 && queue.products.is_empty()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.cancel();
    }
}

fn work(shared: &Mutex<Queue>) {
    // A software adapter draws on the same cores, and frames come first. Only on Linux is niceness a thread's own.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    let mut queue = lock(shared);
    while let Some((job, tracer)) = queue.jobs.pop() {
        drop(queue);
        let product = job.run(&tracer);
        queue = lock(shared);
        queue.products.push(product);
    }
    queue.threads -= 1;
}

fn lock(queue: &Mutex<Queue>) -> MutexGuard<'_, Queue> {
    queue.lock().unwrap_or_else(PoisonError::into_inner)
}

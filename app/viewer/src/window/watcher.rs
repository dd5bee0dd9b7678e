//! Notices when a level's files are saved. It asks the file system, since exporters replace files in ways that
//! watching misses, and shared drives send no events.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(300);

/// A file's time and size, if it is there.
type Stamp = Option<(SystemTime, u64)>;

pub struct Watcher {
    files: Vec<PathBuf>,
    /// As they were when the level was read, and at the last look.
    loaded: Vec<Stamp>,
    seen: Vec<Stamp>,
    last_look: Instant,
}

impl Watcher {
    /// A file that has changed since the read began may have been read too soon.
    pub fn new(files: Vec<PathBuf>, read_at: SystemTime) -> Self {
        let (seen, now) = (stamps(&files), SystemTime::now());
        let loaded = seen.iter().map(|stamp| stamp.filter(|(time, _)| !(read_at..now).contains(time))).collect();
        Self { files, loaded, seen, last_look: Instant::now() }
    }

    /// True once for each change, when the files have stayed the same from one look to the next.
    pub fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < INTERVAL {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        self.last_look = Instant::now();
        before == self.seen && std::mem::replace(&mut self.loaded, before) != self.seen
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    files.iter().map(|file| file.metadata().and_then(|about| Ok((about.modified()?, about.len()))).ok()).collect()
}

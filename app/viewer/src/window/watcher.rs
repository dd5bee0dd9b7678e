//! Notices when a level's files are saved. It asks the file system, since exporters replace files in ways that
//! watching misses, and shared drives send no events.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

const INTERVAL: Duration = Duration::from_millis(300);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    modified: SystemTime,
    size: u64,
}

pub struct Watcher {
    files: Vec<PathBuf>,
    /// Each file as it was when the level was read. A missing file has no stamp.
    loaded: Vec<Option<Stamp>>,
    /// Each file as it was at the last look.
    seen: Vec<Option<Stamp>>,
    last_look: Instant,
}

impl Watcher {
    /// A file that has changed since the read began may have been read too soon.
    pub fn new(files: Vec<PathBuf>, read_at: SystemTime) -> Self {
        let seen = stamps(&files);
        let during_read = read_at..SystemTime::now();
        let loaded = seen.iter().map(|stamp| stamp.filter(|stamp| !during_read.contains(&stamp.modified))).collect();
        Self { files, loaded, seen, last_look: Instant::now() }
    }

    /// Takes a file as it is now for the one that was read.
    pub fn accept(&mut self, file: &Path) {
        let is_same = |other: &PathBuf| std::path::absolute(other).is_ok_and(|other| other == file);
        if let Some(index) = self.files.iter().position(is_same) {
            self.loaded[index] = stamps(&self.files)[index];
            self.seen[index] = self.loaded[index];
        }
    }

    /// True once for each change, when the files have stayed the same from one look to the next.
    pub fn has_changed(&mut self) -> bool {
        if self.last_look.elapsed() < INTERVAL {
            return false;
        }
        let before = std::mem::replace(&mut self.seen, stamps(&self.files));
        self.last_look = Instant::now();
        let is_news = before == self.seen && self.seen != self.loaded;
        if is_news {
            self.loaded = before;
        }
        is_news
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<Stamp>> {
    let stamp = |file: &PathBuf| {
        let metadata = file.metadata().ok()?;
        Some(Stamp { modified: metadata.modified().ok()?, size: metadata.len() })
    };
    files.iter().map(stamp).collect()
}

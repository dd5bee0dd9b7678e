//! Remembers the results of a pure function, for any number of threads.

use std::hash::{BuildHasher, Hash};
use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Threads seldom want the same shard at once.
const SHARDS: usize = 61;
/// A shard that grows to this is emptied, which bounds the memory on a long walk.
const MOST_IN_A_SHARD: usize = 3500;

pub(crate) struct Memo<K, V> {
    shards: [Mutex<FxHashMap<K, V>>; SHARDS],
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn new() -> Self {
        Self { shards: std::array::from_fn(|_| Mutex::default()) }
    }

    /// No lock is held while `work_out` runs, so two threads may both run it.
    pub fn get(&self, key: K, work_out: impl FnOnce() -> V) -> V {
        let shard = &self.shards[FxBuildHasher.hash_one(&key) as usize % SHARDS];
        let lock = || shard.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = lock().get(&key) {
            return known.clone();
        }
        let value = work_out();
        let mut known = lock();
        if known.len() >= MOST_IN_A_SHARD {
            known.clear();
        }
        known.insert(key, value.clone());
        value
    }
}

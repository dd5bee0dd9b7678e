//! What the benchmark and the panel measure with.

use std::collections::VecDeque;
use std::time::Duration;

/// Each measure's values, in the order that the measures first came.
#[derive(Default)]
pub struct Series(Vec<(&'static str, VecDeque<f64>)>);

impl Series {
    pub fn add(&mut self, name: &'static str, value: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, values)) => values.push_back(value),
            None => self.0.push((name, [value].into())),
        }
    }

    /// `count` is at least 1.
    pub fn keep_last(&mut self, count: usize) {
        self.0.iter_mut().for_each(|(_, values)| drop(values.drain(..values.len().saturating_sub(count))));
    }

    /// `share` is under 1.
    pub fn percentiles(&self, share: f64) -> impl Iterator<Item = (&'static str, f64)> {
        self.0.iter().map(move |(name, values)| {
            let mut values = Vec::from(values.clone());
            let rank = (share * values.len() as f64) as usize;
            (*name, *values.select_nth_unstable_by(rank, f64::total_cmp).1)
        })
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    1000.0 * time.as_secs_f64()
}

/// Only Linux says. With a software adapter it includes the GPU's.
pub fn peak_megabytes() -> Option<f64> {
    let status = cfg!(target_os = "linux").then(|| std::fs::read_to_string("/proc/self/status").ok())??;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

/// A clock that runs only while this thread does. A software adapter makes a submission wait while it draws, and that is
/// not the renderer's own work.
#[cfg(target_os = "linux")]
pub fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// The wall clock stands in for the thread's, which on Windows is too coarse.
#[cfg(not(target_os = "linux"))]
pub fn thread_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[test]
fn percentiles_are_of_the_values_kept() {
    let mut series = Series::default();
    (0..300).rev().for_each(|value| series.add("frame", value.into()));
    series.add("pass", 7.0);
    series.keep_last(200);
    let at = |share| series.percentiles(share).collect::<Vec<_>>();
    assert_eq!([at(0.5), at(0.99)], [[("frame", 100.0), ("pass", 7.0)], [("frame", 198.0), ("pass", 7.0)]]);
}

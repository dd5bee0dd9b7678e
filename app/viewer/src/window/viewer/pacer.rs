//! Decides when the next frame is due, and how long each one was.

use std::time::{Duration, Instant};

/// A longer gap between frames is a hitch, and the play is given only this much of it.
const LONGEST_FRAME_SECONDS: f64 = 0.25;
/// The time between frames while the window is idle or has only a progress bar to show.
const SLOW_INTERVAL: Duration = Duration::from_millis(50);
/// A paused window goes on drawing for this long after any input or notice.
const LEFT_ALONE_AFTER: Duration = Duration::from_secs(1);
/// For this long after any input, more is likely to follow.
const BUSY_FOR: Duration = Duration::from_millis(300);
/// A window that has waited this long for leave to draw is hidden. Wayland gives no other sign of that.
const WITHHELD_AFTER: Duration = Duration::from_millis(200);
/// The event loop sleeps at least this long, so that it never spins.
const SHORTEST_SLEEP: Duration = Duration::from_millis(1);
/// How fast the frame time that is shown follows the real one, per second.
const SMOOTHING_RATE: f64 = 4.0;

#[derive(Clone, Copy)]
pub enum Pace {
    /// The window is hidden, or paused and left alone. Play goes on slowly, and nothing is drawn.
    Idle,
    Loading,
    /// A cap of 0 is no cap.
    Playing {
        frame_cap: u32,
    },
}

impl Pace {
    fn interval(self) -> Duration {
        match self {
            Self::Idle | Self::Loading => SLOW_INTERVAL,
            Self::Playing { frame_cap: 0 } => Duration::ZERO,
            Self::Playing { frame_cap } => Duration::from_secs(1) / frame_cap,
        }
    }
}

pub struct Pacer {
    last_frame: Instant,
    last_activity: Instant,
    smoothed_frame_seconds: f64,
    /// When the redraw that has yet to come was first asked for.
    redraw_asked_for: Option<Instant>,
}

impl Pacer {
    pub fn start() -> Self {
        Self {
            last_frame: Instant::now(),
            last_activity: Instant::now(),
            smoothed_frame_seconds: 0.0,
            redraw_asked_for: None,
        }
    }

    /// Returns the seconds that the play should run.
    pub fn start_frame(&mut self) -> f64 {
        let now = Instant::now();
        let seconds = (now - self.last_frame).as_secs_f64();
        self.last_frame = now;
        self.smoothed_frame_seconds += (seconds - self.smoothed_frame_seconds) * (SMOOTHING_RATE * seconds).min(1.0);
        seconds.min(LONGEST_FRAME_SECONDS)
    }

    pub fn since_last_frame(&self) -> Duration {
        self.last_frame.elapsed()
    }

    pub fn smoothed_frame_seconds(&self) -> f64 {
        self.smoothed_frame_seconds
    }

    pub fn is_due(&self, pace: Pace) -> bool {
        self.since_last_frame() >= pace.interval()
    }

    pub fn next_frame(&self, pace: Pace) -> Instant {
        (self.last_frame + pace.interval()).max(Instant::now() + SHORTEST_SLEEP)
    }

    pub fn note_redraw_asked_for(&mut self) {
        self.redraw_asked_for.get_or_insert_with(Instant::now);
    }

    pub fn note_redraw(&mut self) {
        self.redraw_asked_for = None;
    }

    pub fn is_redraw_withheld(&self) -> bool {
        self.redraw_asked_for.is_some_and(|asked| asked.elapsed() > WITHHELD_AFTER)
    }

    /// Call it for any input or notice, since either may change what a paused window shows.
    pub fn note_activity(&mut self) {
        self.last_activity = Instant::now();
    }

    pub fn is_user_busy(&self) -> bool {
        self.last_activity.elapsed() < BUSY_FOR
    }

    pub fn is_left_alone(&self) -> bool {
        self.last_activity.elapsed() > LEFT_ALONE_AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redraw_is_withheld_from_the_first_asking_until_it_comes() {
        let mut pacer = Pacer { redraw_asked_for: Some(Instant::now() - 2 * WITHHELD_AFTER), ..Pacer::start() };
        pacer.note_redraw_asked_for();
        assert!(pacer.is_redraw_withheld());
        pacer.note_redraw();
        assert!(!pacer.is_redraw_withheld());
    }
}

//! Chooses the render scale that holds the frame rate on a software adapter.

use std::time::Duration;

const SCALES: [f64; 9] = [0.25, 0.3, 0.35, 0.42, 0.5, 0.6, 0.72, 0.85, 1.0];
/// The `low` preset's scale.
const FIRST_STEP: usize = 2;
/// A little under a twentieth of a second, so that the mean stays above 20 frames a second.
const LONGEST_FRAME: Duration = Duration::from_millis(48);
/// Each choice rests on the median of this many frames, so that a hitch changes nothing.
const FRAMES: usize = 9;

pub struct Governor {
    /// An index into [`SCALES`].
    step: usize,
    /// The times of the frames since the last choice.
    times: Vec<Duration>,
}

impl Default for Governor {
    fn default() -> Self {
        Self { step: FIRST_STEP, times: Vec::new() }
    }
}

impl Governor {
    pub fn scale(&self) -> f64 {
        SCALES[self.step]
    }

    /// A `frame_cap` of 0 is no cap.
    pub fn note_frame(&mut self, time: Duration, frame_cap: u32) {
        self.times.push(time);
        if self.times.len() < FRAMES {
            return;
        }
        self.times.sort();
        let median = self.times[FRAMES / 2];
        self.times.clear();

        // A frame that only waits for the user's cap is not slow.
        let capped = Duration::from_millis(1100).checked_div(frame_cap).unwrap_or_default();
        let longest = LONGEST_FRAME.max(capped);
        // At worst a frame's time grows as its pixels do. Rising only when that would fit keeps the scale from hunting.
        let would_fit = |next: &f64| median.mul_f64((next / self.scale()).powi(2)) < longest;
        if median > longest {
            self.step = self.step.saturating_sub(1);
        } else if SCALES.get(self.step + 1).is_some_and(would_fit) {
            self.step += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The scales of the last hundred of 300 frames, each of which takes `milliseconds` of its scale and its number.
    fn last_scales(frame_cap: u32, milliseconds: impl Fn(f64, u32) -> f64) -> Vec<f64> {
        let mut governor = Governor::default();
        let frame = |number| {
            governor.note_frame(Duration::from_secs_f64(milliseconds(governor.scale(), number) / 1000.0), frame_cap);
            governor.scale()
        };
        let mut scales = (0..300).map(frame).collect::<Vec<f64>>().split_off(200);
        scales.dedup();
        scales
    }

    #[test]
    fn the_scale_settles_where_the_machine_holds_twenty_frames_a_second() {
        for (full_size, settled) in [(30.0, 1.0), (100.0, 0.6), (400.0, 0.3), (5000.0, 0.25)] {
            assert_eq!(last_scales(0, |scale, _| 5.0 + full_size * scale * scale), [settled], "{full_size} ms");
        }
    }

    #[test]
    fn neither_a_hitch_nor_the_users_cap_lowers_the_scale() {
        assert_eq!(last_scales(0, |_, number| if number % 5 == 0 { 900.0 } else { 45.0 }), [0.35]);
        assert_eq!(last_scales(10, |_, _| 101.0), [0.35]);
    }
}

//! The zoom of `player` mode: a target that steps along the ladder, and the distance that eases after it.

use super::barrier::Barrier;
use super::ladder::Ladder;
use super::scroll::{Scroll, Steps};
use crate::ease::ease;
use crate::input::Input;
use crate::settings;
use crate::view::{Cues, Direction};

/// Where cycling the view goes before any distance has been used.
const FIRST_DISTANCE: f64 = 6.0;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SteppedZoom {
    ladder: Ladder,
    target: f64,
    settled: f64,
    last_used: f64,
    /// The side of the barrier that the zoom was last on. Standing on it changes nothing.
    side: Direction,
    scroll: Scroll,
    barrier: Barrier,
}

impl SteppedZoom {
    pub fn new(ladder: Ladder) -> Self {
        Self {
            ladder,
            target: 0.0,
            settled: 0.0,
            last_used: FIRST_DISTANCE,
            side: Direction::In,
            scroll: Scroll::default(),
            barrier: Barrier::default(),
        }
    }

    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    pub fn target(&self) -> f64 {
        self.target
    }

    pub fn settled(&self) -> f64 {
        self.settled
    }

    /// The distance that the picture would have with no walls.
    pub fn nudged(&self) -> f64 {
        if self.settled > 0.0 { (self.settled + self.barrier.nudge).max(0.0) } else { 0.0 }
    }

    pub fn is_in_far_zone(&self, distance: f64) -> bool {
        self.ladder.side(distance) == Some(Direction::Out)
    }

    pub fn barrier_charge(&self, settings: &settings::Zoom) -> Option<f64> {
        let on_barrier = self.ladder.barrier().is_some() && self.ladder.side(self.target).is_none();
        on_barrier.then(|| self.barrier.charge(settings))
    }

    pub fn set_ladder(&mut self, ladder: Ladder) {
        if ladder != self.ladder {
            self.target = self.target.min(ladder.far_end());
            self.ladder = ladder;
        }
    }

    /// Goes to `distance` at once, with no cue.
    pub fn jump_to(&mut self, distance: f64) {
        self.aim_at(distance);
        self.settled = distance;
        self.side = self.ladder.side(distance).unwrap_or(Direction::In);
        self.barrier = Barrier::default();
    }

    /// No step starts from beyond `limit`.
    pub fn update(&mut self, input: &Input, limit: f64, settings: &settings::Zoom, dt: f64) -> Cues {
        self.barrier.advance(settings, dt);
        if input.headset {
            self.settled = 0.0;
            self.side = Direction::In;
            return Cues::default();
        }
        if input.cycle_view {
            self.aim_at(if self.target > 0.0 { 0.0 } else { self.last_used.min(self.ladder.far_end()) });
            self.barrier.restart_pause();
        }
        let steps = self.scroll.update(input, settings, dt);
        let mut cues = self.step(&steps, limit, settings);

        self.settled = ease(self.settled, self.target, settings.ease_rate, dt);
        if self.target == 0.0 && self.settled <= settings.first_person_snap {
            self.settled = 0.0;
        }
        if let Some(side) = self.ladder.side(self.settled).filter(|&side| side != self.side) {
            self.side = side;
            cues.crossed = self.ladder.barrier().map(|_| side);
        }
        cues
    }

    fn step(&mut self, steps: &Steps, limit: f64, settings: &settings::Zoom) -> Cues {
        let mut cues = Cues::default();
        for _ in 0..steps.count {
            let is_at_limit = steps.direction == Direction::Out && self.target >= limit;
            let Some(next) = self.ladder.next(self.target.min(limit), steps.direction).filter(|_| !is_at_limit) else {
                cues.refused = Some(steps.direction);
                break;
            };
            if self.barrier_charge(settings).is_some_and(|charge| charge < 1.0 || steps.coasting) {
                self.barrier.push(next - self.target, settings);
                cues.held += 1;
            } else if !self.scroll.burst_is_spent(settings) {
                self.aim_at(next);
                self.scroll.count_step();
                self.barrier.restart_pause();
                cues.steps += 1;
            }
        }
        cues
    }

    fn aim_at(&mut self, distance: f64) {
        self.target = distance;
        if distance > 0.0 {
            self.last_used = distance;
        }
    }
}

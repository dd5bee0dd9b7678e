//! What the player does on a walk. No workload looks at the camera, so every policy gets the same walks.

mod clip;
mod erratic;
mod natural;
mod pass;
mod swing;

use boomcam_play::script::Command;
use boomcam_play::{Frame, Play};
pub use clip::Clip;
use clip::ClipDriver;
pub(crate) use clip::Tick;
use erratic::Erratic;
use fastrand::Rng;
use glam::DVec2;
use pass::Pass;
pub(crate) use pass::spread;
use serde::{Deserialize, Serialize};
use swing::Swing;

use crate::walk::{Plan, WALK_SECONDS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    /// Walks, steering round walls, while the view swings from side to side.
    Swing,
    /// Random moves, flicks and jumps that never read the map.
    Play,
    /// Generated input with the statistics of people's.
    Natural,
    /// People's input, from files.
    Recorded,
    /// A short, calm walk past one spot. It finds places, and is never scored.
    Pass,
}

impl Workload {
    /// Those that can be scored.
    pub const ALL: [Self; 4] = [Self::Swing, Self::Play, Self::Natural, Self::Recorded];
    /// Users' limits are checked against every row, so this list must not grow.
    pub const DEFAULT: [Self; 2] = [Self::Swing, Self::Play];

    pub fn name(self) -> &'static str {
        ["swing", "play", "natural", "recorded", "pass"][self as usize]
    }

    pub(crate) fn seconds(self) -> f64 {
        if self == Self::Pass { pass::SECONDS } else { WALK_SECONDS }
    }
}

pub(crate) trait Driver {
    /// The yaw and pitch that the walk starts with, if they are not the plan's and the audit's.
    fn opening_aim(&self) -> Option<DVec2> {
        None
    }

    /// The input for the frame that runs from `time` for `dt`, after `last`.
    fn drive(&mut self, play: &Play, last: &Frame, time: f64, dt: f64) -> Vec<Command>;
}

/// `None` if the plan names a clip that there is not.
pub(crate) fn driver(plan: &Plan, clips: &[Clip], pitch: f64) -> Option<Box<dyn Driver>> {
    let random = Rng::with_seed(plan.seed.into());
    Some(match plan.workload {
        Workload::Swing => Box::new(Swing::new(random)),
        Workload::Play => Box::new(Erratic::new(random, pitch)),
        Workload::Natural => Box::new(ClipDriver::new(natural::generate(random), plan.yaw)),
        Workload::Pass => Box::new(Pass::new(plan, pitch)),
        Workload::Recorded => Box::new(ClipDriver::new(clips.get(plan.seed as usize)?.clone(), plan.yaw)),
    })
}

//! One walk, through the real frame function.

use std::sync::Arc;

use boomcam_camera::{Clearance, Mode};
use boomcam_physics::LONGEST_FALL;
use boomcam_play::script::{Command, Statement, Timing};
use boomcam_play::{Level, Play, Settings};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use crate::workload::{Workload, driver};

const SECONDS: f64 = 5.0;

/// All that decides a walk, apart from the level and the [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub workload: Workload,
    pub feet: [f64; 3],
    pub yaw: f64,
    pub seed: u32,
}

/// What every walk shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub mode: Mode,
    pub distance: f64,
    pub pitch: f64,
    pub fps: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Player, distance: 6.0, pitch: -10.0, fps: 60 }
    }
}

/// One frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub feet: DVec3,
    pub eye: DVec3,
    pub pivot: DVec3,
    pub lens: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    /// The boom's whole length, and what the walls have left of it.
    pub length: f64,
    pub distance: f64,
}

pub(crate) fn opening(rules: Rules, feet: DVec3, yaw: f64) -> [Command; 5] {
    [
        Command::Noclip(false),
        Command::Mode(rules.mode),
        Command::Look(DVec2::new(yaw, rules.pitch)),
        Command::Distance(rules.distance),
        Command::Teleport(feet),
    ]
}

/// `None` if the body fell too far or was wedged. `script` is given every command, so that the walk can be replayed.
pub(crate) fn run(
    level: &Arc<Level>,
    settings: &Settings,
    rules: Rules,
    plan: &Plan,
    mut script: impl FnMut(Statement),
) -> Option<Vec<Sample>> {
    let (mut play, dt) = (Play::new(level.clone(), settings.clone()), f64::from(rules.fps).recip());
    let mut frame = |play: &mut Play, commands: Vec<Command>, dt: f64| {
        for command in commands {
            play.apply(&command);
            script(command.into());
        }
        script(Timing::Step(dt).into());
        play.frame(dt).ok()
    };
    let (mut last, mut driver) = (
        frame(&mut play, opening(rules, plan.feet.into(), plan.yaw).into(), 0.0)?,
        driver(plan, play.camera().aim()[1]),
    );
    let (mut samples, mut top, mut feet) = (Vec::new(), last.feet.y, DVec3::from(plan.feet));
    for number in 0..(SECONDS / dt).round() as u32 {
        let commands = driver.drive(&play, &last, f64::from(number) * dt, dt);
        last = frame(&mut play, commands, dt)?;
        let view = &last.view;
        let was_respawned = std::mem::replace(&mut feet, last.feet).distance(last.feet) > LONGEST_FALL;
        if was_respawned
            || top - last.feet.y > LONGEST_FALL
            || matches!(view.clearance, Clearance::AnchorOverlapped | Clearance::NoClearance)
        {
            return None;
        }
        top = if last.grounded { last.feet.y } else { top.max(last.feet.y) };
        let (pivot, lens, yaw, pitch) = (view.pivot.into(), view.lens.into(), view.yaw, view.pitch);
        samples.push(Sample {
            feet: last.feet,
            eye: last.eye,
            pivot,
            lens,
            yaw,
            pitch,
            length: view.settled,
            distance: view.distance,
        });
    }
    Some(samples)
}

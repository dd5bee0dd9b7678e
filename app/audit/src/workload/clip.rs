//! A clip: five seconds of a person's mouse and keys, and how it is played at any frame rate.

use boomcam_play::input::Action;
use boomcam_play::script::{Command, KeyMotion};
use boomcam_play::{Frame, Play};
use glam::{DVec2, FloatExt};
use serde::{Deserialize, Serialize};

use super::Driver;
use crate::walk::WALK_SECONDS;

/// A mouse reports whole counts, and this is the viewer's default size of one.
const DEGREES_PER_COUNT: f64 = 0.1;
/// First-person players look up and straight down far more than a third-person camera lets them.
const LOWEST_PITCH: f64 = -70.0;
const HIGHEST_PITCH: f64 = 0.0;

/// The controls at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tick {
    pub seconds: f64,
    /// Not wrapped, so that it can be interpolated.
    pub yaw: f64,
    pub pitch: f64,
    /// Right and forward. It and the buttons were held since the tick before.
    pub stick: [f64; 2],
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub jump: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sprint: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub crouch: bool,
    /// Where the player was, if the input was recorded on the level that is audited.
    #[serde(skip)]
    pub feet: Option<[f64; 3]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    /// In order of time, from 0.
    pub ticks: Vec<Tick>,
}

impl Clip {
    /// Cuts unbroken play into clips, and keeps those in which the player mostly moves.
    pub(crate) fn cut(ticks: &[Tick]) -> Vec<Self> {
        let mut clips = Vec::new();
        let mut rest = ticks;
        while let Some(first) = rest.first() {
            let end = rest.partition_point(|tick| tick.seconds - first.seconds < WALK_SECONDS - 1e-6);
            let Some(own) = rest.get(..=end) else { break };
            let moving = own.windows(2).filter(|pair| pair[1].stick != [0.0; 2]);
            if moving.map(|pair| pair[1].seconds - pair[0].seconds).sum::<f64>() > WALK_SECONDS / 2.0 {
                let ticks = own.iter().map(|tick| Tick { seconds: tick.seconds - first.seconds, ..*tick });
                clips.push(Self { ticks: ticks.collect() });
            }
            rest = &rest[end..];
        }
        clips
    }

    /// The controls at any moment, with the aim interpolated and its pitch held to a third-person range.
    pub(crate) fn at(&self, seconds: f64) -> Tick {
        let next = self.ticks.partition_point(|tick| tick.seconds < seconds - 1e-9);
        let after = self.ticks.get(next).or(self.ticks.last()).copied().unwrap_or_default();
        let before = self.ticks.get(next.saturating_sub(1)).unwrap_or(&after);
        let span = after.seconds - before.seconds;
        let share = if span > 0.0 { (seconds - before.seconds) / span } else { 1.0 };
        let pitch = before.pitch.lerp(after.pitch, share).clamp(LOWEST_PITCH, HIGHEST_PITCH);
        Tick { seconds, yaw: before.yaw.lerp(after.yaw, share), pitch, ..after }
    }

    fn jumps_between(&self, start: f64, end: f64) -> bool {
        let is_in_span = |tick: &Tick| tick.seconds > start + 1e-9 && tick.seconds <= end + 1e-9;
        self.ticks.windows(2).any(|pair| pair[1].jump && !pair[0].jump && is_in_span(&pair[1]))
    }
}

pub(super) struct ClipDriver {
    clip: Clip,
    opening_yaw: f64,
    /// As in the last frame.
    last: Tick,
}

impl ClipDriver {
    pub fn new(clip: Clip, opening_yaw: f64) -> Self {
        let start = clip.at(0.0);
        Self { last: Tick { yaw: start.yaw, pitch: start.pitch, ..Tick::default() }, clip, opening_yaw }
    }
}

impl Driver for ClipDriver {
    fn opening_aim(&self) -> Option<DVec2> {
        Some(DVec2::new(self.opening_yaw, self.clip.at(0.0).pitch))
    }

    fn drive(&mut self, play: &Play, _: &Frame, time: f64, dt: f64) -> Vec<Command> {
        let now = self.clip.at(time + dt);
        let last = std::mem::replace(&mut self.last, now);
        let mut commands = Vec::new();

        let in_counts = |tick: Tick| (DVec2::new(tick.yaw, tick.pitch) / DEGREES_PER_COUNT).round();
        let counts = in_counts(now) - in_counts(last);
        // The view turns by the same angle whatever the user's own mouse settings are.
        let mouse = &play.settings().input.mouse;
        if counts != DVec2::ZERO && mouse.degrees_per_count > 0.0 {
            let signs =
                DVec2::from([mouse.invert_x, mouse.invert_y].map(|is_inverted| if is_inverted { 1.0 } else { -1.0 }));
            commands.push(Command::Mouse(counts * signs * (DEGREES_PER_COUNT / mouse.degrees_per_count)));
        }
        if now.stick != last.stick {
            commands.push(Command::Move(now.stick.into()));
        }
        if self.clip.jumps_between(time, time + dt) {
            commands.push(Command::Action(Action::Jump));
        }
        for (action, was_held, is_held) in
            [(Action::Sprint, last.sprint, now.sprint), (Action::Crouch, last.crouch, now.crouch)]
        {
            if is_held != was_held {
                let motion = if is_held { KeyMotion::Down } else { KeyMotion::Up };
                commands.extend(play.keymap().keys(action).next().map(|key| Command::Key(key, motion)));
            }
        }
        commands
    }
}

//! Steps through a script. It interprets the commands about time, and hands every other command to the host.

use std::ops::Range;
use std::vec::IntoIter;

use super::glide::Leg;
use super::{Command, HostCommand, Line, Script, ScriptError, Statement, Timing, Waypoint};
use crate::Play;

/// What the host must do next.
#[derive(Debug, PartialEq)]
pub enum Instruction {
    /// Give this to [`Play::apply`].
    Play(Command),
    Host(HostCommand),
    /// Run a frame, and keep its picture if it is part of a clip.
    Frame {
        seconds: f64,
        clip: Option<ClipFrame>,
    },
}

#[derive(Debug, PartialEq)]
pub struct ClipFrame {
    /// The clip's name.
    pub clip: String,
    /// From 0.
    pub number: u64,
}

impl ClipFrame {
    pub fn file_name(&self) -> String {
        format!("{:04}.png", self.number)
    }
}

pub struct Playback {
    name: String,
    lines: IntoIter<Line>,
    line_number: usize,
    pub frames_per_second: f64,
    /// The numbers of the frames that the present wait has yet to run.
    frames: Range<u64>,
    /// The present wait's name, if it is a clip.
    clip: Option<String>,
    /// The present wait's path, if it is a glide.
    glide: Option<Leg>,
    /// The camera has been moved for the glide's next frame.
    has_moved: bool,
}

impl Playback {
    pub fn new(script: Script) -> Self {
        Self {
            name: script.name,
            lines: script.lines.into_iter(),
            line_number: 0,
            frames_per_second: 60.0,
            frames: 0..0,
            clip: None,
            glide: None,
            has_moved: false,
        }
    }

    /// An error at the line of the latest instruction.
    pub fn error(&self, cause: impl ToString) -> ScriptError {
        ScriptError { name: self.name.clone(), line: self.line_number, cause: cause.to_string() }
    }

    /// Every earlier instruction must have been carried out on `play`, since a glide starts from wherever its view is.
    pub fn next_instruction(&mut self, play: &Play) -> Option<Instruction> {
        loop {
            if let Some(instruction) = self.continue_wait() {
                return Some(instruction);
            }
            let line = self.lines.next()?;
            self.line_number = line.number;
            let previous_glide = self.glide.take_if(|_| !is_shot(&line));
            match line.statement {
                Statement::Play(command) => return Some(Instruction::Play(command)),
                Statement::Host(command) => return Some(Instruction::Host(command)),
                Statement::Timing(timing) => match timing {
                    Timing::Fps(rate) => self.frames_per_second = rate,
                    Timing::Wait(seconds) => self.start_wait(seconds, None),
                    Timing::Clip { name, seconds } => self.start_wait(seconds, Some(name)),
                    Timing::Step(seconds) => return Some(Instruction::Frame { seconds, clip: None }),
                    Timing::Glide { to, seconds } if self.frames_in(seconds) == 0 => {
                        return Some(Instruction::Play(Command::GlideStep(to)));
                    }
                    Timing::Glide { to, seconds } => self.start_glide(to, seconds, previous_glide, play),
                },
            }
        }
    }

    /// `None` once the wait is over. In a glide, each frame is preceded by the camera's move.
    fn continue_wait(&mut self) -> Option<Instruction> {
        if self.frames.is_empty() {
            return None;
        }
        if let Some(leg) = self.glide.filter(|_| !self.has_moved) {
            self.has_moved = true;
            let share = (self.frames.start + 1) as f64 / self.frames.end as f64;
            return Some(Instruction::Play(Command::GlideStep(leg.at(share))));
        }
        self.has_moved = false;
        let number = self.frames.next()?;
        let clip = self.clip.clone().map(|clip| ClipFrame { clip, number });
        Some(Instruction::Frame { seconds: self.frames_per_second.recip(), clip })
    }

    fn start_wait(&mut self, seconds: f64, clip: Option<String>) {
        // A clip that follows one of the same name goes on from it, so that input can change in the middle.
        let first = if clip.is_some() && clip == self.clip { self.frames.end } else { 0 };
        self.frames = first..first + self.frames_in(seconds);
        self.clip = clip;
    }

    fn start_glide(&mut self, to: Waypoint, seconds: f64, previous: Option<Leg>, play: &Play) {
        let in_whole_frames = |seconds: f64| self.frames_in(seconds) as f64 / self.frames_per_second;
        let following = self.lines.as_slice().iter().find(|line| !is_shot(line));
        let next = match following.map(|line| &line.statement) {
            Some(&Statement::Timing(Timing::Glide { to, seconds })) if self.frames_in(seconds) > 0 => {
                Some((to, in_whole_frames(seconds)))
            }
            _ => None,
        };
        let from = previous.map_or_else(|| play.waypoint(), |previous| previous.end());
        self.glide = Some(Leg::new(from, to, in_whole_frames(seconds), previous, next));
        self.start_wait(seconds, None);
    }

    fn frames_in(&self, seconds: f64) -> u64 {
        (seconds * self.frames_per_second).round() as u64
    }
}

/// A shot between two glides does not stop the camera.
fn is_shot(line: &Line) -> bool {
    matches!(line.statement, Statement::Host(HostCommand::Shot(_)))
}

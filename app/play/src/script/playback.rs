//! Steps through a script, turning its waits into frames. Whoever plays it does what each beat asks.

use std::vec::IntoIter;

use super::{Command, Script, ScriptError};
use crate::MapSource;

#[derive(Debug, PartialEq)]
pub enum Beat {
    /// Give this to [`Play::apply`](crate::Play::apply).
    Apply(Command),
    Load(MapSource),
    /// Run a frame. In a clip, keep it under that name and number.
    Frame {
        seconds: f64,
        clip: Option<(String, u64)>,
    },
    Shot(String),
    Quit,
}

pub struct Playback {
    name: String,
    commands: IntoIter<(usize, Command)>,
    line: usize,
    frames_per_second: f64,
    /// The numbers of the frames that the present wait has yet to run, and its name if it is a clip.
    frames: std::ops::Range<u64>,
    clip: Option<String>,
}

impl Playback {
    pub fn new(script: Script) -> Self {
        Self {
            name: script.name,
            commands: script.commands.into_iter(),
            line: 0,
            frames_per_second: 60.0,
            frames: 0..0,
            clip: None,
        }
    }

    /// An error at the line of the latest beat.
    pub fn error(&self, cause: impl ToString) -> ScriptError {
        ScriptError { name: self.name.clone(), line: self.line, cause: cause.to_string() }
    }

    fn wait(&mut self, seconds: f64, clip: Option<String>) {
        // A clip that follows one of the same name goes on from it, so that input can change in the middle.
        let first = if clip.is_some() && clip == self.clip { self.frames.end } else { 0 };
        (self.frames, self.clip) = (first..first + (seconds * self.frames_per_second).round() as u64, clip);
    }
}

impl Iterator for Playback {
    type Item = Beat;

    fn next(&mut self) -> Option<Beat> {
        loop {
            if let Some(number) = self.frames.next() {
                return Some(Beat::Frame {
                    seconds: self.frames_per_second.recip(),
                    clip: self.clip.clone().map(|name| (name, number)),
                });
            }
            let (line, command) = self.commands.next()?;
            self.line = line;
            match command {
                Command::Fps(rate) => self.frames_per_second = rate,
                Command::Wait(seconds) => self.wait(seconds, None),
                Command::Clip(name, seconds) => self.wait(seconds, Some(name)),
                Command::Step(seconds) => return Some(Beat::Frame { seconds, clip: None }),
                Command::Map(map) => return Some(Beat::Load(map)),
                Command::Shot(name) => return Some(Beat::Shot(name)),
                Command::Quit => return Some(Beat::Quit),
                other => return Some(Beat::Apply(other)),
            }
        }
    }
}

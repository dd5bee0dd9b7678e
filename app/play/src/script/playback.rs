//! Steps through a script, turning its waits into frames. Whoever plays it does what each beat asks.

use std::path::PathBuf;
use std::vec::IntoIter;

use super::glide::Leg;
use super::{Command, Script, ScriptError, Waypoint};
use crate::{MapSource, Play};

#[derive(Debug, PartialEq)]
pub enum Beat {
    /// Give this to [`Play::apply`](crate::Play::apply).
    Apply(Command),
    Load(MapSource),
    Reload,
    Wear(PathBuf),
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
    pub frames_per_second: f64,
    /// The numbers of the frames that the present wait has yet to run, and its name if it is a clip.
    frames: std::ops::Range<u64>,
    clip: Option<String>,
    /// The present wait's glide, and whether the camera has been moved for its next frame.
    glide: Option<Leg>,
    has_moved: bool,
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
            glide: None,
            has_moved: false,
        }
    }

    /// An error at the line of the latest beat.
    pub fn error(&self, cause: impl ToString) -> ScriptError {
        ScriptError { name: self.name.clone(), line: self.line, cause: cause.to_string() }
    }

    fn wait(&mut self, seconds: f64, clip: Option<String>) {
        // A clip that follows one of the same name goes on from it, so that input can change in the middle.
        let first = if clip.is_some() && clip == self.clip { self.frames.end } else { 0 };
        (self.frames, self.clip) = (first..first + self.frames_in(seconds), clip);
    }

    fn frames_in(&self, seconds: f64) -> u64 {
        (seconds * self.frames_per_second).round() as u64
    }

    fn start_glide(&mut self, to: Waypoint, seconds: f64, before: Option<Leg>, play: &Play) {
        let in_frames = |seconds: f64| self.frames_in(seconds) as f64 / self.frames_per_second;
        // A shot between two glides does not stop the camera.
        let next = match self.commands.as_slice().iter().find(|(_, command)| !matches!(command, Command::Shot(_))) {
            Some(&(_, Command::Glide(next, seconds))) if self.frames_in(seconds) > 0 => {
                Some((next, in_frames(seconds)))
            }
            _ => None,
        };
        let from = before.map_or_else(|| play.waypoint(), |before| before.end());
        self.glide = Some(Leg::new(from, to, in_frames(seconds), before, next));
        self.wait(seconds, None);
    }

    /// `play` must have been given every beat so far, since a glide starts from wherever its view is.
    pub fn next_beat(&mut self, play: &Play) -> Option<Beat> {
        loop {
            if let Some(leg) = self.glide.filter(|_| !self.frames.is_empty()) {
                self.has_moved = !self.has_moved;
                if self.has_moved {
                    let share = (self.frames.start + 1) as f64 / self.frames.end as f64;
                    return Some(Beat::Apply(Command::Glide(leg.at(share), 0.0)));
                }
            }
            if let Some(number) = self.frames.next() {
                return Some(Beat::Frame {
                    seconds: self.frames_per_second.recip(),
                    clip: self.clip.clone().map(|name| (name, number)),
                });
            }
            let (line, command) = self.commands.next()?;
            self.line = line;
            let before = self.glide.take_if(|_| !matches!(command, Command::Shot(_)));
            match command {
                Command::Glide(to, seconds) if self.frames_in(seconds) > 0 => {
                    self.start_glide(to, seconds, before, play)
                }
                Command::Fps(rate) => self.frames_per_second = rate,
                Command::Wait(seconds) => self.wait(seconds, None),
                Command::Clip(name, seconds) => self.wait(seconds, Some(name)),
                Command::Step(seconds) => return Some(Beat::Frame { seconds, clip: None }),
                Command::Map(map) => return Some(Beat::Load(map)),
                Command::Reload => return Some(Beat::Reload),
                Command::Avatar(path) => return Some(Beat::Wear(path)),
                Command::Shot(name) => return Some(Beat::Shot(name)),
                Command::Quit => return Some(Beat::Quit),
                other => return Some(Beat::Apply(other)),
            }
        }
    }
}

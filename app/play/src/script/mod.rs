//! The one language of the console, scripts and recordings.

mod complete;
mod glide;
mod parse;
mod playback;
mod recording;
mod statement;
mod vocabulary;
mod words;

use std::path::Path;

pub use complete::{completions, describe_completion, with_whole_key};
pub use glide::{Waypoint, glide_path};
pub use parse::parse_line;
pub use playback::{ClipFrame, Instruction, Playback};
pub use recording::{RECORDING, first_line_after_opening};
pub use statement::{Command, Composition, HostCommand, KeyMotion, Statement, TimelineCommand, Timing};
pub use vocabulary::{COMMANDS, MODES, VERSION};

use crate::settings::Change;

#[derive(Debug, thiserror::Error)]
#[error("{name}: line {line}: {cause}")]
pub struct ScriptError {
    pub name: String,
    pub line: usize,
    pub cause: String,
}

/// A script, checked whole before any of it runs.
#[derive(Debug, Default)]
pub struct Script {
    name: String,
    lines: Vec<Line>,
    /// What was wrong with a recording's unfinished last line, which is left out.
    pub cut_short: Option<ScriptError>,
}

#[derive(Debug)]
struct Line {
    number: usize,
    statement: Statement,
}

impl Script {
    /// `name` is for errors. Paths are relative to `folder`.
    pub fn parse(text: &str, name: &str, folder: &Path) -> Result<Self, ScriptError> {
        let mut script = Self::of(name, []);
        let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        let is_unfinished = |number: usize| number == lines.len() && !text.ends_with(['\r', '\n']);
        for (number, line) in (1..).zip(&lines) {
            match parse_line(line, folder).map_err(|cause| ScriptError { name: name.into(), line: number, cause }) {
                Ok(Some(statement)) => script.lines.push(Line { number, statement }),
                Ok(None) => {}
                Err(error) if script.starts_with_version() && is_unfinished(number) => script.cut_short = Some(error),
                Err(error) => return Err(error),
            }
        }
        Ok(script)
    }

    pub fn of(name: &str, statements: impl IntoIterator<Item = Statement>) -> Self {
        let lines = (1..).zip(statements).map(|(number, statement)| Line { number, statement }).collect();
        Self { name: name.into(), lines, cut_short: None }
    }

    /// The script as the timeline plays it: after `preparation`, with no shots, and only up to any `quit`.
    pub fn for_timeline(self, preparation: Vec<Statement>) -> Self {
        let preparation = preparation.into_iter().map(|statement| Line { number: 0, statement });
        let own = self.lines.into_iter().take_while(|line| line.statement != Statement::Host(HostCommand::Quit));
        let own = own.filter(|line| !matches!(line.statement, Statement::Host(HostCommand::Shot(_))));
        Self { lines: preparation.chain(own).collect(), ..self }
    }

    /// Lets the command line win over the script of an audit's place, which states its own settings, level and body.
    /// `changes` are made after its own, and `is_replaced` says which of its commands to leave out. Any other script is
    /// returned as it is.
    pub fn overruled(mut self, changes: &[Change], is_replaced: impl Fn(&HostCommand) -> bool) -> Self {
        let is_opening = |line: &&Line| {
            matches!(
                line.statement,
                Statement::Play(Command::Version(_) | Command::Preset(_) | Command::Set(_))
                    | Statement::Host(HostCommand::Map(_) | HostCommand::Avatar(_))
            )
        };
        let length = self.lines.iter().take_while(is_opening).count();
        let restarts = self.lines.get(length).is_some_and(|line| line.statement == Command::Restart.into());
        if !(restarts && self.starts_with_version() && self.brings_its_own_map()) {
            return self;
        }
        let walk = self.lines.split_off(length);
        self.lines.retain(|line| !matches!(&line.statement, Statement::Host(command) if is_replaced(command)));
        let flags = changes.iter().map(|change| Line { number: 0, statement: Command::Set(change.clone()).into() });
        self.lines.extend(flags.chain(walk));
        self
    }

    /// Whether it loads a map before it needs one.
    pub fn brings_its_own_map(&self) -> bool {
        for line in &self.lines {
            match line.statement {
                Statement::Host(HostCommand::Map(_)) => return true,
                Statement::Play(Command::Version(_) | Command::Set(_) | Command::Preset(_) | Command::Size(_))
                | Statement::Host(HostCommand::Avatar(_))
                | Statement::Timing(Timing::Fps(_)) => {}
                _ => return false,
            }
        }
        false
    }

    /// A recording does, and it is the only kind of script that a crash can cut off.
    fn starts_with_version(&self) -> bool {
        matches!(self.lines.first(), Some(Line { number: 1, statement: Statement::Play(Command::Version(_)) }))
    }
}

//! The one language of the console, scripts and recordings.

mod command;
mod complete;
mod glide;
mod parse;
mod playback;
mod recording;
mod words;

use std::path::Path;

pub use command::{COMMANDS, Command, KeyMotion, MODES, VERSION};
pub use complete::completions;
pub use glide::Waypoint;
pub use parse::parse_line;
pub(crate) use parse::parse_switch;
pub use playback::{Beat, Playback};
pub use recording::{RECORDING, first_line_after_opening};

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
    /// Each with its line number.
    commands: Vec<(usize, Command)>,
    /// What was wrong with a recording's unfinished last line, which is left out.
    pub cut_short: Option<ScriptError>,
}

impl Script {
    /// `name` is for errors. Paths are relative to `folder`.
    pub fn parse(text: &str, name: &str, folder: &Path) -> Result<Self, ScriptError> {
        let mut script = Self::of(name, []);
        let lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        let is_unfinished = |line: usize| line == lines.len() && !text.ends_with(['\r', '\n']);
        for (line, text) in (1..).zip(&lines) {
            let is_recording = matches!(script.commands.first(), Some((1, Command::Version(_))));
            match parse_line(text, folder).map_err(|cause| ScriptError { name: name.into(), line, cause }) {
                Ok(command) => script.commands.extend(command.map(|command| (line, command))),
                Err(error) if is_recording && is_unfinished(line) => script.cut_short = Some(error),
                Err(error) => return Err(error),
            }
        }
        Ok(script)
    }

    pub fn of(name: &str, commands: impl IntoIterator<Item = Command>) -> Self {
        Self { name: name.into(), commands: (1..).zip(commands).collect(), cut_short: None }
    }

    /// Whether it loads a map before it needs one.
    pub fn brings_its_own_map(&self) -> bool {
        let needs_no_map = |command: &&Command| {
            matches!(
                command,
                Command::Version(_)
                    | Command::Avatar(_)
                    | Command::Set(_)
                    | Command::Preset(_)
                    | Command::Size(_)
                    | Command::Fps(_)
            )
        };
        matches!(
            self.commands.iter().map(|(_, command)| command).find(|command| !needs_no_map(command)),
            Some(Command::Map(_))
        )
    }
}

//! What a half-typed line could become.

use super::{COMMANDS, MODES};
use crate::input::{Action, Key};
use crate::settings::{self, Kind, PRESETS, catalog};

/// Whole lines that complete the last word of `line`: those that start with it or, failing any, those that hold it.
pub fn completions(line: &str) -> Vec<String> {
    let (head, partial) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let words: Vec<String> = match head.split_whitespace().collect::<Vec<&str>>()[..] {
        [] => owned(&COMMANDS.map(|(name, ..)| name)),
        ["set" | "get" | "reset"] => catalog().iter().map(|setting| setting.key.clone()).collect(),
        ["set", key] => match settings::find(key).map(|setting| &setting.kind) {
            Ok(Kind::Choice(choices)) => choices.clone(),
            Ok(Kind::Switch) => owned(&["true", "false"]),
            _ => Vec::new(),
        },
        ["preset"] => owned(&PRESETS.map(|preset| preset.name)),
        ["map"] => boomcam_builtin::LEVELS.map(|name| format!("builtin:{name}")).into(),
        ["key"] => Key::names().map(String::from).collect(),
        ["action"] => Action::names().map(String::from).collect(),
        ["key", _] => owned(&["down", "up", "tap"]),
        ["mode"] => owned(&MODES.map(|(name, _)| name)),
        ["noclip" | "headset"] => owned(&["on", "off"]),
        _ => Vec::new(),
    };
    let partial = partial.to_lowercase();
    let any_starts = words.iter().any(|word| word.to_lowercase().starts_with(&partial));
    let fits = |word: &&String| word.to_lowercase().find(&partial).is_some_and(|at| at == 0 || !any_starts);
    words.iter().filter(fits).map(|word| format!("{head}{word}")).collect()
}

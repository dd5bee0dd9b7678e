//! What a half-typed line could become.

use super::{COMMANDS, MODES};
use crate::input::{Action, Key};
use crate::settings::{self, Kind, PRESETS, catalog};

/// A `set`, `get` or `reset` line with its key written out, if that is the ending of only one key. Only the console takes
/// this, since a later release may add another key with the same ending.
pub fn with_whole_key(line: &str) -> String {
    let mut words = line.split_whitespace();
    let (Some(command @ ("set" | "get" | "reset")), Some(key)) = (words.next(), words.next()) else {
        return line.into();
    };
    let ending = format!(".{key}");
    let mut matches = catalog().iter().filter(|setting| setting.key.ends_with(&ending));
    match (matches.next(), matches.next()) {
        (Some(only), None) => {
            format!("{command} {}", line.trim_start()[command.len()..].trim_start().replacen(key, &only.key, 1))
        }
        _ => line.into(),
    }
}

/// Whole lines that complete the last word of `line`: those that start with it or, failing any, those that hold it.
pub fn completions(line: &str) -> Vec<String> {
    let (head, partial) = line.split_at(line.rfind(' ').map_or(0, |space| space + 1));
    let owned = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
    let words: Vec<String> = match head.split_whitespace().collect::<Vec<&str>>()[..] {
        [] => owned(&COMMANDS.map(|(name, ..)| name)),
        ["set" | "get" | "reset"] => catalog().iter().map(|setting| setting.key.clone()).collect(),
        ["set", key] => match settings::find(&settings::whole_key(key)).map(|setting| &setting.kind) {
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
        ["lock"] => owned(&["next", "off", "target"]),
        ["noclip" | "headset" | "aim"] => owned(&["on", "off"]),
        _ => Vec::new(),
    };
    let partial = partial.to_lowercase();
    let any_starts = words.iter().any(|word| word.to_lowercase().starts_with(&partial));
    let fits = |word: &&String| word.to_lowercase().find(&partial).is_some_and(|at| at == 0 || !any_starts);
    words.iter().filter(fits).map(|word| format!("{head}{word}")).collect()
}

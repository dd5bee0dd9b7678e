//! What a half-typed line could become.

use super::{COMMANDS, MODES};
use crate::Settings;
use crate::input::{Action, Key};
use crate::settings::{self, Kind, PRESETS, Setting, catalog};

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
        ["set", _] => match named_setting(head).map(|setting| &setting.kind) {
            Some(Kind::Choice(choices)) => choices.clone(),
            Some(Kind::Switch) => owned(&["true", "false"]),
            _ => Vec::new(),
        },
        ["preset"] => owned(&PRESETS.map(|preset| preset.name)),
        ["map"] => boomcam_builtin::LEVELS.map(|name| format!("builtin:{name}")).into(),
        ["key"] => Key::names().map(String::from).collect(),
        ["action"] => Action::names().map(String::from).collect(),
        ["key", _] => owned(&["down", "up", "tap"]),
        ["mode"] => owned(&MODES.map(|(name, _)| name)),
        ["lock"] => owned(&["next", "off", "target"]),
        ["timeline"] => owned(&["seek", "step", "play", "loop", "live", "keep"]),
        ["timeline", "keep"] | ["noclip" | "headset" | "aim" | "sidezones"] => owned(&["on", "off"]),
        _ => Vec::new(),
    };
    let partial = partial.to_lowercase();
    let any_starts = words.iter().any(|word| word.to_lowercase().starts_with(&partial));
    let fits = |word: &&String| word.to_lowercase().find(&partial).is_some_and(|at| at == 0 || !any_starts);
    words.iter().filter(fits).map(|word| format!("{head}{word}")).collect()
}

/// The last word of a completed line in its shortest form, and a few words on what it means.
pub fn describe_completion(line: &str, settings: &Settings) -> (String, String) {
    let words: Vec<&str> = line.split_whitespace().collect();
    let last = words.last().copied().unwrap_or_default();
    let description = match words[..] {
        ["set" | "get" | "reset", _] => named_setting(line).map(|setting| {
            let short_key = setting.key.trim_start_matches("client.camera.");
            (format!("{short_key} = {}", settings.get(setting)), setting.help.as_str())
        }),
        ["preset", _] => PRESETS.iter().find(|preset| preset.name == last).map(|preset| (last.into(), preset.help)),
        ["action", _] => Action::named(last).map(|action| (last.into(), action.setting().help.as_str())),
        [_] => {
            COMMANDS.iter().find(|(name, ..)| *name == last).map(|&(_, usage, help)| (format!("{last} {usage}"), help))
        }
        _ => None,
    };
    description.map_or((last.into(), String::new()), |(name, help)| (name, help.replace('`', "")))
}

/// The setting that a line's second word names, by any form of its key that the console takes.
fn named_setting(line: &str) -> Option<&'static Setting> {
    settings::find(&settings::whole_key(with_whole_key(line).split_whitespace().nth(1)?)).ok()
}

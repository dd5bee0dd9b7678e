//! What each key does.

use std::str::FromStr;

use super::{Action, Bindings, Key};
use crate::settings::{Change, Setting, SettingError, catalog};

const PREFIX: &str = "client.input.bindings.";

/// The bindings, read.
#[derive(Clone, Debug)]
pub struct Keymap {
    pairs: Vec<(Key, Action)>,
    /// Those that version 1 of the script language did not have.
    later_pairs: Vec<(Key, Action)>,
}

impl Default for Keymap {
    fn default() -> Self {
        Self::new(&Bindings::default())
    }
}

impl Keymap {
    /// Default keys that are later than version 1 give way to any other use of them, which a user may have saved before
    /// they existed. They are the later actions' keys, and the digits that stand in for keys which a Mac hides or takes.
    pub fn new(bindings: &Bindings) -> Self {
        let pairs = |&action: &Action| {
            parse_keys(bindings.text(action)).unwrap_or_default().into_iter().map(move |key| (key, action))
        };
        let all: Vec<(Key, Action)> = Action::ALL.iter().flat_map(pairs).collect();
        let defaults = Bindings::default();
        let is_later_default = |&(key, action): &(Key, Action)| {
            let is_digit = key.name().bytes().all(|letter| letter.is_ascii_digit());
            (is_digit || !action.is_in_version_1()) && bindings.text(action) == defaults.text(action)
        };
        let is_taken =
            |&(key, action): &(Key, Action)| all.iter().any(|&(other_key, other)| other_key == key && other != action);
        Self {
            pairs: all.iter().copied().filter(|pair| !(is_later_default(pair) && is_taken(pair))).collect(),
            later_pairs: all
                .iter()
                .copied()
                .filter(|pair| is_later_default(pair) || !pair.1.is_in_version_1())
                .collect(),
        }
    }

    /// The same without the keys that did nothing when a script of version 1 was recorded.
    pub(crate) fn for_version_1(mut self) -> Self {
        self.pairs.retain(|pair| !self.later_pairs.contains(pair));
        self
    }

    pub fn actions(&self, key: Key) -> impl Iterator<Item = Action> {
        self.pairs.iter().filter(move |&&(bound, _)| bound == key).map(|&(_, action)| action)
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.pairs.iter().filter(move |&&(_, bound)| bound == action).map(|&(key, _)| key)
    }

    pub fn does(&self, key: Key, action: Action) -> bool {
        self.pairs.contains(&(key, action))
    }

    /// The action's first key, to show.
    pub fn label(&self, action: Action) -> &'static str {
        self.keys(action).next().map_or("no key", Key::label)
    }

    /// What gives `key` to `action`, and takes it from any other.
    pub fn bind(&self, action: Action, key: Key) -> Result<Vec<Change>, SettingError> {
        let others = self.actions(key).filter(|&other| other != action).map(|other| self.unbind(other, key));
        others.chain([binding(action, self.keys(action).filter(|&kept| kept != key).chain([key]))]).collect()
    }

    pub fn unbind(&self, action: Action, key: Key) -> Result<Change, SettingError> {
        binding(action, self.keys(action).filter(|&kept| kept != key))
    }
}

impl Action {
    /// The setting that holds its keys.
    pub fn setting(self) -> &'static Setting {
        let mut bindings = catalog().iter().filter(|setting| setting.key.starts_with(PREFIX));
        bindings.nth(self as usize).expect("actions and bindings are declared together")
    }
}

fn binding(action: Action, keys: impl Iterator<Item = Key>) -> Result<Change, SettingError> {
    let names = keys.map(Key::name).collect::<Vec<&str>>().join(", ");
    Change::parse(&action.setting().key, if names.is_empty() { "none" } else { &names })
}

fn parse_keys(text: &str) -> Result<Vec<Key>, String> {
    let names = text.split([',', ' ']).filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case("none"));
    names.map(|name| name.parse().map_err(|error| format!("names an unknown key: {error}"))).collect()
}

/// What is wrong with `text` as the value of `setting`, if that is a binding.
pub(crate) fn check_binding(setting: &Setting, text: &str) -> Result<(), String> {
    if setting.key == "client.camera.zoom.binding" {
        text.parse::<ZoomBinding>()?;
    } else if setting.key.starts_with(PREFIX) && parse_keys(text)?.is_empty() {
        // Without them the mouse could not be freed, nor the binding put right.
        if [Action::Pause, Action::Panel].iter().any(|action| action.setting().key == setting.key) {
            return Err("needs a key, since it is a way back to the settings".into());
        }
    }
    Ok(())
}

/// The value of `client.camera.zoom.binding`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ZoomBinding {
    #[default]
    Wheel,
    Keys {
        step_in: Key,
        step_out: Key,
    },
    None,
}

impl FromStr for ZoomBinding {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal =
            || format!("must be wheel, none, or two different keys such as keys:PageUp,PageDown, not \"{text}\"");
        match text.trim().to_lowercase().as_str() {
            "wheel" => Ok(Self::Wheel),
            "none" => Ok(Self::None),
            lower if lower.starts_with("keys:") => {
                let (first, second) =
                    text.split_once(':').and_then(|(_, keys)| keys.split_once(',')).ok_or_else(refusal)?;
                let key = |name: &str| name.parse::<Key>().map_err(|error| format!("names an unknown key: {error}"));
                let (step_in, step_out) = (key(first)?, key(second)?);
                let opens_the_interface = |key: &Key| {
                    Keymap::default()
                        .for_version_1()
                        .actions(*key)
                        .any(|action| matches!(action, Action::Pause | Action::Panel | Action::Console))
                };
                if let Some(key) = [step_in, step_out].into_iter().find(opens_the_interface) {
                    return Err(format!("cannot take {key}, which is a way back to the settings"));
                }
                if step_in == step_out { Err(refusal()) } else { Ok(Self::Keys { step_in, step_out }) }
            }
            _ => Err(refusal()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn actions(keymap: &Keymap, key: &str) -> Vec<Action> {
        keymap.actions(key.parse().unwrap()).collect()
    }

    #[test]
    fn every_function_key_and_ctrl_has_a_digit_beside_it() {
        let keymap = Keymap::default();
        for (hidden, digit) in [("F1", "1"), ("F2", "2"), ("Ctrl", "3"), ("F5", "5"), ("F9", "9"), ("F12", "0")] {
            assert_eq!((actions(&keymap, digit).len(), actions(&keymap, digit)), (1, actions(&keymap, hidden)));
            assert!(actions(&keymap.clone().for_version_1(), digit).is_empty());
        }
    }

    #[test]
    fn a_digit_that_a_user_bound_keeps_its_meaning() {
        let keymap = Keymap::new(&Bindings { jump: "1".into(), ..Bindings::default() });
        assert_eq!(actions(&keymap, "1"), [Action::Jump]);
        assert_eq!(actions(&keymap.for_version_1(), "1"), [Action::Jump]);
        assert!("keys:1,2".parse::<ZoomBinding>().is_ok());
    }
}

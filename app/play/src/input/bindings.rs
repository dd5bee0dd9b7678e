//! What each key does.

use std::str::FromStr;

use super::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Sprint,
    Crouch,
    Use,
    Respawn,
    CycleView,
    Noclip,
    Pause,
    HideHud,
    Panel,
    Console,
    Help,
    Photograph,
}

/// Each action, with its key and its name in a script.
const KEYS: [(&str, Action, &str); 17] = [
    ("W", Action::Forward, "forward"),
    ("S", Action::Back, "back"),
    ("A", Action::Left, "left"),
    ("D", Action::Right, "right"),
    ("Space", Action::Jump, "jump"),
    ("Shift", Action::Sprint, "sprint"),
    ("Ctrl", Action::Crouch, "crouch"),
    ("E", Action::Use, "use"),
    ("R", Action::Respawn, "respawn"),
    ("F5", Action::CycleView, "cycle-view"),
    ("V", Action::Noclip, "noclip"),
    ("Esc", Action::Pause, "pause"),
    ("H", Action::HideHud, "hide-hud"),
    ("F1", Action::Panel, "panel"),
    ("Backquote", Action::Console, "console"),
    ("F2", Action::Help, "help"),
    ("F12", Action::Photograph, "photograph"),
];

impl Action {
    pub fn of(key: Key) -> Option<Self> {
        KEYS.iter().find(|(name, ..)| *name == key.name()).map(|&(_, action, _)| action)
    }

    /// The names of the actions that happen once, rather than last while a key is held.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let is_held = |action: Self| {
            matches!(action, Self::Forward | Self::Back | Self::Left | Self::Right | Self::Sprint | Self::Crouch)
        };
        KEYS.into_iter().filter(move |&(_, action, _)| !is_held(action)).map(|(.., name)| name)
    }

    pub fn named(name: &str) -> Option<Self> {
        KEYS.iter()
            .find(|(.., known)| *known == name)
            .map(|&(_, action, _)| action)
            .filter(|_| Self::names().any(|known| known == name))
    }

    pub fn name(self) -> &'static str {
        KEYS.iter().find(|(_, action, _)| *action == self).map_or("", |(.., name)| name)
    }

    pub fn key(self) -> Option<Key> {
        KEYS.iter().find(|(_, action, _)| *action == self).and_then(|(name, ..)| name.parse().ok())
    }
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
                let opens_the_interface =
                    |key: &Key| matches!(Action::of(*key), Some(Action::Pause | Action::Panel | Action::Console));
                if let Some(key) = [step_in, step_out].into_iter().find(opens_the_interface) {
                    return Err(format!("cannot take {key}, which is a way back to the settings"));
                }
                if step_in == step_out { Err(refusal()) } else { Ok(Self::Keys { step_in, step_out }) }
            }
            _ => Err(refusal()),
        }
    }
}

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

const KEYS: [(&str, Action); 17] = [
    ("W", Action::Forward),
    ("S", Action::Back),
    ("A", Action::Left),
    ("D", Action::Right),
    ("Space", Action::Jump),
    ("Shift", Action::Sprint),
    ("Ctrl", Action::Crouch),
    ("E", Action::Use),
    ("R", Action::Respawn),
    ("F5", Action::CycleView),
    ("V", Action::Noclip),
    ("Esc", Action::Pause),
    ("H", Action::HideHud),
    ("F1", Action::Panel),
    ("Backquote", Action::Console),
    ("F2", Action::Help),
    ("F12", Action::Photograph),
];

impl Action {
    pub fn of(key: Key) -> Option<Self> {
        KEYS.iter().find(|(name, _)| *name == key.name()).map(|&(_, action)| action)
    }

    pub fn key(self) -> Option<Key> {
        KEYS.iter().find(|(_, action)| *action == self).and_then(|(name, _)| name.parse().ok())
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
                if step_in == step_out { Err(refusal()) } else { Ok(Self::Keys { step_in, step_out }) }
            }
            _ => Err(refusal()),
        }
    }
}

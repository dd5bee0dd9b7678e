//! Keys, named for where they lie on a US keyboard, and the buttons of a mouse, a gamepad and the touch screen.

use std::fmt;
use std::str::FromStr;

use crate::suggest::did_you_mean;

const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Space Shift Ctrl Alt Tab Enter Esc Backspace CapsLock \
    Insert Delete Home End PageUp PageDown Up Down Left Right \
    Backquote Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
    MouseLeft MouseMiddle MouseRight MouseBack MouseForward TouchRise \
    PadSouth PadEast PadWest PadNorth PadUp PadDown PadLeft PadRight PadSelect PadStart \
    PadLeftBumper PadRightBumper PadLeftTrigger PadRightTrigger PadLeftStick PadRightStick";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(&'static str);

impl Key {
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMES.split_whitespace()
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Its name, or the sign that is printed on it where that is clearer.
    pub fn label(self) -> &'static str {
        match self.0 {
            "BracketLeft" => "[",
            "BracketRight" => "]",
            name => name,
        }
    }
}

impl FromStr for Key {
    type Err = String;

    /// In any letter case. The W3C's codes (`KeyW`, `ShiftLeft`, `ArrowUp`), which winit uses, are read too.
    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let name = match lower.as_str() {
            "escape" => "esc",
            "shiftleft" | "shiftright" => "shift",
            "control" | "controlleft" | "controlright" => "ctrl",
            "altleft" | "altright" => "alt",
            other => ["key", "digit", "arrow"].iter().find_map(|prefix| other.strip_prefix(prefix)).unwrap_or(other),
        };
        let known = Self::names().find(|known| known.eq_ignore_ascii_case(name));
        known.map(Self).ok_or_else(|| format!("there is no key \"{text}\"{}", did_you_mean(text, Self::names())))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

//! The commands, and how they are written.

use std::fmt;

use glam::{DVec2, DVec3};

use super::words::quoted;
use crate::MapSource;
use crate::input::{Action, Key};
use crate::settings::{Change, Preset, Setting, show};

/// Each command's name, its arguments and what it does.
pub const COMMANDS: [(&str, &str, &str); 26] = [
    ("map", "PATH [--scale FACTOR] [--up y|z]", "Loads a file, builtin:yard or builtin:flat"),
    ("set", "KEY VALUE", "Changes a setting"),
    ("get", "KEY", "Shows a setting"),
    ("reset", "KEY", "Puts a setting back to its default"),
    ("preset", "NAME", "Applies a preset"),
    ("size", "W H", "Sets the viewport, in pixels"),
    ("fps", "N", "Sets the frame rate of the waits that follow"),
    ("wait", "SECONDS", "Runs that long, in whole frames"),
    ("step", "SECONDS", "Runs one frame of exactly that length"),
    ("teleport", "X Y Z", "Puts the feet there, at rest"),
    ("look", "YAW PITCH", "Sets the aim"),
    ("turn", "YAW PITCH", "Turns at these degrees a second, until the next turn"),
    ("mouse", "DX DY", "Moves the mouse by raw counts; right and down are positive"),
    ("move", "RIGHT FORWARD", "Holds the stick, from -1 to 1, until the next move"),
    ("key", "NAME down|up|tap", "Works a key, through the bindings"),
    ("action", "NAME", "Does what a key does, whatever the bindings"),
    ("wheel", "NOTCHES", "Scrolls; positive steps in"),
    ("wheel-pixels", "PIXELS", "Scrolls as a trackpad does; 40 pixels are a notch"),
    ("distance", "METRES", "Sets the zoom at once"),
    ("mode", "player", "Sets the camera's mode"),
    ("noclip", "on|off", "Flies through walls"),
    ("headset", "on|off", "Behaves as with a headset live"),
    ("shot", "NAME", "Photographs the last frame"),
    ("clip", "NAME SECONDS", "A wait that keeps every frame"),
    ("help", "", "Lists the commands"),
    ("quit", "", "Ends the script, and the viewer"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMotion {
    Down,
    Up,
    /// Down for the next frame.
    Tap,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Map(MapSource),
    Set(Change),
    Get(&'static Setting),
    Preset(Preset),
    Size([u32; 2]),
    Fps(f64),
    Wait(f64),
    Step(f64),
    Teleport(DVec3),
    Look(DVec2),
    Turn(DVec2),
    Mouse(DVec2),
    Move(DVec2),
    Key(Key, KeyMotion),
    Action(Action),
    Wheel(f64),
    WheelPixels(f64),
    Distance(f64),
    PlayerMode,
    Noclip(bool),
    Headset(bool),
    Shot(String),
    Clip(String, f64),
    Help,
    Quit,
}

/// Numbers are written in full, so that a recording replays exactly.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |on: &bool| if *on { "on" } else { "off" };
        match self {
            Self::Map(map) => {
                write!(f, "map {}", quoted(&map.path.to_string_lossy()))?;
                map.scale.map_or(Ok(()), |scale| write!(f, " --scale {scale}"))?;
                map.z_up.map_or(Ok(()), |z_up| write!(f, " --up {}", if z_up { "z" } else { "y" }))
            }
            Self::Set(change) => write!(f, "set {} {}", change.setting().key, quoted(&show(change.value()))),
            Self::Get(setting) => write!(f, "get {}", setting.key),
            Self::Preset(preset) => write!(f, "preset {}", preset.name),
            Self::Size([width, height]) => write!(f, "size {width} {height}"),
            Self::Fps(rate) => write!(f, "fps {rate}"),
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::Step(seconds) => write!(f, "step {seconds}"),
            Self::Teleport(DVec3 { x, y, z }) => write!(f, "teleport {x} {y} {z}"),
            Self::Look(DVec2 { x, y }) => write!(f, "look {x} {y}"),
            Self::Turn(DVec2 { x, y }) => write!(f, "turn {x} {y}"),
            Self::Mouse(DVec2 { x, y }) => write!(f, "mouse {x} {y}"),
            Self::Move(DVec2 { x, y }) => write!(f, "move {x} {y}"),
            Self::Key(key, KeyMotion::Down) => write!(f, "key {key} down"),
            Self::Key(key, KeyMotion::Up) => write!(f, "key {key} up"),
            Self::Key(key, KeyMotion::Tap) => write!(f, "key {key} tap"),
            Self::Action(action) => write!(f, "action {}", action.name()),
            Self::Wheel(notches) => write!(f, "wheel {notches}"),
            Self::WheelPixels(pixels) => write!(f, "wheel-pixels {pixels}"),
            Self::Distance(metres) => write!(f, "distance {metres}"),
            Self::PlayerMode => write!(f, "mode player"),
            Self::Noclip(on) => write!(f, "noclip {}", switch(on)),
            Self::Headset(on) => write!(f, "headset {}", switch(on)),
            Self::Shot(name) => write!(f, "shot {}", quoted(name)),
            Self::Clip(name, seconds) => write!(f, "clip {} {seconds}", quoted(name)),
            Self::Help => write!(f, "help"),
            Self::Quit => write!(f, "quit"),
        }
    }
}

//! The commands, and how they are written.

use std::fmt;
use std::path::PathBuf;

use boomcam_camera::Mode;
use boomcam_scene::Place;
use glam::{DVec2, DVec3};

use super::Waypoint;
use super::words::quoted;
use crate::MapSource;
use crate::input::{Action, Key};
use crate::settings::{Change, Preset, Setting, show};

/// The newest version of the language. A recording begins with the one that it was written in.
pub const VERSION: u32 = 1;

pub const MODES: [(&str, Mode); 5] = [
    ("player", Mode::Player),
    ("rig", Mode::Rig),
    ("shoulder", Mode::Shoulder),
    ("photo", Mode::Photo),
    ("free", Mode::Free),
];

/// Each command's name, its arguments and what it does.
pub const COMMANDS: [(&str, &str, &str); 35] = [
    ("version", "N", "Names the version of the language that a script needs"),
    ("map", "PATH [OPTIONS]", "Loads a level, with any --scale FACTOR, --up y|z, --spawn X,Y,Z,YAW or --game DIR"),
    ("reload", "", "Reads the level again, and leaves the player where it is"),
    ("avatar", "PATH", "Wears a glTF or VRM file, or builtin:fox"),
    ("set", "KEY VALUE", "Changes a setting"),
    ("get", "KEY", "Shows a setting"),
    ("reset", "KEY", "Puts a setting back to its default"),
    ("preset", "NAME", "Applies a preset"),
    ("size", "W H", "Sets the viewport, in pixels"),
    ("fps", "N", "Sets the frame rate of the waits that follow"),
    ("wait", "SECONDS", "Runs that long, in whole frames"),
    ("step", "SECONDS", "Runs one frame of exactly that length"),
    ("view", "X Y Z YAW PITCH", "Puts the free camera there"),
    ("glide", "X Y Z YAW PITCH SECONDS", "Flies the free camera there; glides in a row join smoothly"),
    ("teleport", "X Y Z", "Puts the feet there, at rest"),
    ("restart", "", "Starts afresh where you are, with the crates and doors put back"),
    ("look", "YAW PITCH", "Sets the aim"),
    ("turn", "YAW PITCH", "Turns at these degrees a second, until the next turn"),
    ("mouse", "DX DY", "Moves the mouse by raw counts; right and down are positive"),
    ("drag", "DX DY", "Drags a finger by logical pixels, to look"),
    ("move", "RIGHT FORWARD", "Holds the stick, from -1 to 1, until the next move"),
    ("key", "NAME down|up|tap", "Works a key, through the bindings"),
    ("action", "NAME", "Does what a key does, whatever the bindings"),
    ("wheel", "NOTCHES", "Scrolls; positive steps in"),
    ("wheel-pixels", "PIXELS", "Scrolls as a trackpad does; 40 pixels are a notch"),
    ("pinch", "NOTCHES", "Zooms as a pinch does, whatever the bindings; positive steps in"),
    ("distance", "METRES", "Sets the zoom, or the rig's distance, at once"),
    ("mode", "player|rig|shoulder|photo|free", "Sets the camera's mode"),
    ("noclip", "on|off", "Flies through walls"),
    ("headset", "on|off", "Behaves as with a headset live"),
    ("shake", "STRENGTH SECONDS [SEED]", "Shakes the camera by up to that many metres"),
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
    Version(u32),
    Map(MapSource),
    Reload,
    Avatar(PathBuf),
    Set(Change),
    Get(&'static Setting),
    Preset(Preset),
    Size([u32; 2]),
    Fps(f64),
    Wait(f64),
    Step(f64),
    View(Waypoint),
    /// With no seconds it moves the free camera without a cut, and runs no frame.
    Glide(Waypoint, f64),
    Teleport(DVec3),
    Restart,
    Look(DVec2),
    Turn(DVec2),
    Mouse(DVec2),
    Drag(DVec2),
    Move(DVec2),
    Key(Key, KeyMotion),
    Action(Action),
    Wheel(f64),
    WheelPixels(f64),
    Pinch(f64),
    Distance(f64),
    Mode(Mode),
    Noclip(bool),
    Headset(bool),
    Shake {
        strength: f64,
        seconds: f64,
        seed: i64,
    },
    Shot(String),
    Clip(String, f64),
    Help,
    Quit,
}

/// Numbers are written in full, so that a recording replays exactly.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |on: &bool| if *on { "on" } else { "off" };
        let place = |&Waypoint { lens: DVec3 { x, y, z }, yaw, pitch }: &Waypoint| format!("{x} {y} {z} {yaw} {pitch}");
        match self {
            Self::Version(version) => write!(f, "version {version}"),
            Self::Map(map) => {
                write!(f, "map {}", quoted(&map.path.to_string_lossy()))?;
                map.scale.map_or(Ok(()), |scale| write!(f, " --scale {scale}"))?;
                map.z_up.map_or(Ok(()), |z_up| write!(f, " --up {}", if z_up { "z" } else { "y" }))?;
                if let Some(Place { feet: DVec3 { x, y, z }, yaw_degrees }) = map.spawn {
                    write!(f, " --spawn {x},{y},{z},{yaw_degrees}")?;
                }
                map.games.iter().try_for_each(|game| write!(f, " --game {}", quoted(&game.to_string_lossy())))
            }
            Self::Reload => write!(f, "reload"),
            Self::Avatar(path) => write!(f, "avatar {}", quoted(&path.to_string_lossy())),
            Self::Set(change) => write!(f, "set {} {}", change.setting().key, quoted(&show(change.value()))),
            Self::Get(setting) => write!(f, "get {}", setting.key),
            Self::Preset(preset) => write!(f, "preset {}", preset.name),
            Self::Size([width, height]) => write!(f, "size {width} {height}"),
            Self::Fps(rate) => write!(f, "fps {rate}"),
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::Step(seconds) => write!(f, "step {seconds}"),
            Self::View(waypoint) => write!(f, "view {}", place(waypoint)),
            Self::Glide(waypoint, seconds) => write!(f, "glide {} {seconds}", place(waypoint)),
            Self::Teleport(DVec3 { x, y, z }) => write!(f, "teleport {x} {y} {z}"),
            Self::Look(DVec2 { x, y }) => write!(f, "look {x} {y}"),
            Self::Turn(DVec2 { x, y }) => write!(f, "turn {x} {y}"),
            Self::Mouse(DVec2 { x, y }) => write!(f, "mouse {x} {y}"),
            Self::Drag(DVec2 { x, y }) => write!(f, "drag {x} {y}"),
            Self::Move(DVec2 { x, y }) => write!(f, "move {x} {y}"),
            Self::Key(key, KeyMotion::Down) => write!(f, "key {key} down"),
            Self::Key(key, KeyMotion::Up) => write!(f, "key {key} up"),
            Self::Key(key, KeyMotion::Tap) => write!(f, "key {key} tap"),
            Self::Action(action) => write!(f, "action {}", action.name()),
            Self::Wheel(notches) => write!(f, "wheel {notches}"),
            Self::WheelPixels(pixels) => write!(f, "wheel-pixels {pixels}"),
            Self::Distance(metres) => write!(f, "distance {metres}"),
            Self::Pinch(notches) => write!(f, "pinch {notches}"),
            Self::Mode(mode) => {
                write!(f, "mode {}", MODES.iter().find(|(_, known)| known == mode).map_or("", |(name, _)| name))
            }
            Self::Shake { strength, seconds, seed } => write!(f, "shake {strength} {seconds} {seed}"),
            Self::Noclip(on) => write!(f, "noclip {}", switch(on)),
            Self::Headset(on) => write!(f, "headset {}", switch(on)),
            Self::Shot(name) => write!(f, "shot {}", quoted(name)),
            Self::Clip(name, seconds) => write!(f, "clip {} {seconds}", quoted(name)),
            Self::Restart => write!(f, "restart"),
            Self::Help => write!(f, "help"),
            Self::Quit => write!(f, "quit"),
        }
    }
}

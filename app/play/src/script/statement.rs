//! The three types of command that a line can hold, and how each is written.
//!
//! Numbers are written in full, so that a recording replays exactly.

use std::fmt;
use std::path::PathBuf;

use boomcam_camera::{Mode, Target};
use boomcam_scene::Place;
use glam::{DVec2, DVec3};

use super::words::quoted;
use super::{MODES, Waypoint};
use crate::input::{Action, Key};
use crate::settings::{Change, Preset, Setting, show};
use crate::{MapSource, ZoneEntry};

/// One line of a script. Each type of command has its own interpreter.
#[derive(Clone, Debug, PartialEq)]
pub enum Statement {
    Play(Command),
    Host(HostCommand),
    Timing(Timing),
}

/// A change to the play, which [`Play::apply`](crate::Play::apply) makes at once and which shows in the next frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Version(u32),
    Set(Change),
    Get(&'static Setting),
    Preset(Preset),
    Size([u32; 2]),
    /// Cuts to the free camera at this place.
    View(Waypoint),
    /// Moves the free camera without a cut. A [`Timing::Glide`] gives one of these for each of its frames.
    GlideStep(Waypoint),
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
    Impulse {
        metres: f64,
        degrees: f64,
        seconds: f64,
        seed: i64,
    },
    /// With `None` it lets go.
    Lock(Option<Target>),
    /// Locks on to the level's target of this index, or with `None` to the next.
    LockMarked(Option<usize>),
    Aim(bool),
    Zone(Box<ZoneEntry>),
    /// Whether the zones of the level's side file count, until the next `map`.
    SideZones(bool),
    Compose(Composition),
    Timeline(TimelineCommand),
    Help,
}

/// How photo mode's view is moved off the body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Composition {
    /// Metres to the right and up.
    pub pan: DVec2,
    /// Degrees to the left.
    pub roll: f64,
}

impl Composition {
    pub const FARTHEST_PAN: f64 = 10.0;
}

/// Its times are on the timeline's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimelineCommand {
    /// Holds the frame at this time.
    Seek(f64),
    /// Holds the frame that is this many later.
    Step(isize),
    /// Replays at this speed.
    Play(f64),
    Loop(Option<[f64; 2]>),
    /// Ends the replay.
    Live,
    /// Whether frames stay once they are half a minute old.
    Keep(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyMotion {
    Down,
    Up,
    /// Down for the next frame.
    Tap,
}

/// A command that needs files, a GPU or the process. The host runs it: that is the program round the play, either the
/// window or a command with no window.
#[derive(Clone, Debug, PartialEq)]
pub enum HostCommand {
    Map(MapSource),
    Reload,
    Avatar(PathBuf),
    Shot(String),
    Quit,
}

/// A command about time, which [`Playback`](super::Playback) turns into frames.
#[derive(Clone, Debug, PartialEq)]
pub enum Timing {
    Fps(f64),
    Wait(f64),
    Step(f64),
    Glide { to: Waypoint, seconds: f64 },
    Clip { name: String, seconds: f64 },
}

impl From<Command> for Statement {
    fn from(command: Command) -> Self {
        Self::Play(command)
    }
}

impl From<HostCommand> for Statement {
    fn from(command: HostCommand) -> Self {
        Self::Host(command)
    }
}

impl From<Timing> for Statement {
    fn from(timing: Timing) -> Self {
        Self::Timing(timing)
    }
}

impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(command) => command.fmt(f),
            Self::Host(command) => command.fmt(f),
            Self::Timing(timing) => timing.fmt(f),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = |on: &bool| if *on { "on" } else { "off" };
        match self {
            Self::Version(version) => write!(f, "version {version}"),
            Self::Set(change) => write!(f, "set {} {}", change.setting().key, quoted(&show(change.value()))),
            Self::Get(setting) => write!(f, "get {}", setting.key),
            Self::Preset(preset) => write!(f, "preset {}", preset.name),
            Self::Size([width, height]) => write!(f, "size {width} {height}"),
            Self::View(waypoint) => write!(f, "view {waypoint}"),
            Self::GlideStep(waypoint) => write!(f, "glide {waypoint} 0"),
            Self::Teleport(DVec3 { x, y, z }) => write!(f, "teleport {x} {y} {z}"),
            Self::Restart => write!(f, "restart"),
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
            Self::Pinch(notches) => write!(f, "pinch {notches}"),
            Self::Distance(metres) => write!(f, "distance {metres}"),
            Self::Mode(mode) => {
                write!(f, "mode {}", MODES.iter().find(|(_, known)| known == mode).map_or("", |(name, _)| name))
            }
            Self::Noclip(on) => write!(f, "noclip {}", switch(on)),
            Self::Headset(on) => write!(f, "headset {}", switch(on)),
            Self::Shake { strength, seconds, seed } => write!(f, "shake {strength} {seconds} {seed}"),
            Self::Impulse { metres, degrees, seconds, seed } => {
                write!(f, "impulse {metres} {degrees} {seconds} {seed}")
            }
            Self::Lock(Some(Target { centre: [x, y, z], radius, .. })) => write!(f, "lock {x} {y} {z} {radius}"),
            Self::Lock(None) => write!(f, "lock off"),
            Self::LockMarked(Some(index)) => write!(f, "lock target {}", index + 1),
            Self::LockMarked(None) => write!(f, "lock next"),
            Self::Aim(on) => write!(f, "aim {}", switch(on)),
            Self::SideZones(on) => write!(f, "sidezones {}", switch(on)),
            Self::Zone(zone) => {
                let mut words = vec![quoted(&zone.name)];
                let corners = zone.bounds.iter().flat_map(|bounds| [bounds.min, bounds.max]);
                words.extend(corners.map(|DVec3 { x, y, z }| format!("{x} {y} {z}")));
                words.extend(zone.keys.pairs());
                write!(f, "zone {}", words.join(" "))
            }
            Self::Compose(Composition { pan, roll }) => write!(f, "compose {} {} {roll}", pan.x, pan.y),
            Self::Timeline(command) => match command {
                TimelineCommand::Seek(seconds) => write!(f, "timeline seek {seconds}"),
                TimelineCommand::Step(frames) => write!(f, "timeline step {frames}"),
                TimelineCommand::Play(speed) => write!(f, "timeline play {speed}"),
                TimelineCommand::Loop(Some([start, end])) => write!(f, "timeline loop {start} {end}"),
                TimelineCommand::Loop(None) => write!(f, "timeline loop off"),
                TimelineCommand::Live => write!(f, "timeline live"),
                TimelineCommand::Keep(on) => write!(f, "timeline keep {}", switch(on)),
            },
            Self::Help => write!(f, "help"),
        }
    }
}

impl fmt::Display for HostCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map(map) => write_map(f, map),
            Self::Reload => write!(f, "reload"),
            Self::Avatar(path) => write!(f, "avatar {}", quoted(&path.to_string_lossy())),
            Self::Shot(name) => write!(f, "shot {}", quoted(name)),
            Self::Quit => write!(f, "quit"),
        }
    }
}

fn write_map(f: &mut fmt::Formatter<'_>, map: &MapSource) -> fmt::Result {
    write!(f, "map {}", quoted(&map.path.to_string_lossy()))?;
    if let Some(scale) = map.scale {
        write!(f, " --scale {scale}")?;
    }
    if let Some(z_up) = map.z_up {
        write!(f, " --up {}", if z_up { "z" } else { "y" })?;
    }
    if let Some(Place { feet: DVec3 { x, y, z }, yaw_degrees }) = map.spawn {
        write!(f, " --spawn {x},{y},{z},{yaw_degrees}")?;
    }
    for game in &map.games {
        write!(f, " --game {}", quoted(&game.to_string_lossy()))?;
    }
    Ok(())
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fps(rate) => write!(f, "fps {rate}"),
            Self::Wait(seconds) => write!(f, "wait {seconds}"),
            Self::Step(seconds) => write!(f, "step {seconds}"),
            Self::Glide { to, seconds } => write!(f, "glide {to} {seconds}"),
            Self::Clip { name, seconds } => write!(f, "clip {} {seconds}", quoted(name)),
        }
    }
}

impl fmt::Display for Waypoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lens: DVec3 { x, y, z }, yaw, pitch } = self;
        write!(f, "{x} {y} {z} {yaw} {pitch}")
    }
}

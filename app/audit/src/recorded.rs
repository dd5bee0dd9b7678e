//! Reads people's input for the `recorded` workload: the viewer's recordings, and tables of mouse and keys.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use boomcam_play::input::{Action, Key};
use boomcam_play::script::{Command, HostCommand, Instruction, KeyMotion, Playback, Script};
use boomcam_play::{FileError, Level, Play, Settings, decode_text};
use glam::DVec2;

use crate::peers::turn_between;
use crate::workload::{Clip, Tick};

/// A table's columns, with the range of each.
const COLUMNS: [(&str, [f64; 2]); 6] = [
    ("seconds", [0.0, 60.0]),
    ("turn", [-3600.0, 3600.0]),
    ("pitch", [-360.0, 360.0]),
    ("right", [-1.0, 1.0]),
    ("forward", [-1.0, 1.0]),
    ("jump", [0.0, 1.0]),
];

/// The clips in a file, or in every `.csv` and `.txt` file of a folder. There is at least one.
pub fn read_input(path: &Path, level: &Arc<Level>) -> Result<Vec<Clip>, FileError> {
    let has_extension =
        |path: &Path, wanted: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(wanted));
    let mut files: Vec<PathBuf> = vec![path.into()];
    if path.is_dir() {
        let entries = path.read_dir().map_err(|error| FileError::new(path, error))?;
        files = entries.flatten().map(|entry| entry.path()).collect();
        files.retain(|file| has_extension(file, "csv") || has_extension(file, "txt"));
        files.sort();
    }
    let mut clips = Vec::new();
    for file in &files {
        let bytes = std::fs::read(file).map_err(|error| FileError::new(file, error))?;
        let text = decode_text(&bytes);
        let read = if has_extension(file, "csv") { from_table(&text) } else { from_recording(&text, file, level) };
        clips.extend(read.map_err(|cause| FileError::new(file, cause))?);
    }
    if clips.is_empty() {
        return Err(FileError::new(path, "it has no five seconds of play in which the player mostly walks"));
    }
    Ok(clips)
}

fn from_table(text: &str) -> Result<Vec<Clip>, String> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).flexible(true).from_reader(text.as_bytes());
    let header = reader.headers().map_err(|error| error.to_string())?;
    let mut indices = [0; COLUMNS.len()];
    for (index, (name, _)) in indices.iter_mut().zip(COLUMNS) {
        *index = header.iter().position(|own| own.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names = COLUMNS.map(|(name, _)| name).join(",");
            format!("line 1: there is no column \"{name}\"; the header must have {names}, with commas between them")
        })?;
    }

    let mut ticks: Vec<Tick> = Vec::new();
    for row in reader.records() {
        let row = row.map_err(|error| error.to_string())?;
        if row.iter().all(str::is_empty) {
            continue;
        }
        let mut numbers = [0.0; COLUMNS.len()];
        for ((number, index), (name, [min, max])) in numbers.iter_mut().zip(indices).zip(COLUMNS) {
            let cell = row.get(index).unwrap_or_default();
            *number = cell.parse().ok().filter(|number| (min..=max).contains(number)).ok_or_else(|| {
                let line = row.position().map_or(0, csv::Position::line);
                format!("line {line}: {name} must be a number from {min} to {max}, not \"{cell}\"")
            })?;
        }
        let [seconds, turn, pitch, right, forward, jump] = numbers;
        let last = ticks.last().copied().unwrap_or_default();
        ticks.push(Tick {
            seconds: last.seconds + seconds,
            yaw: last.yaw + turn,
            pitch,
            stick: [right, forward],
            jump: jump > 0.0,
            ..Tick::default()
        });
    }
    Ok(Clip::cut(&ticks))
}

/// Plays a recording as it was made, and notes the controls and the player's place in each frame.
fn from_recording(text: &str, file: &Path, level: &Arc<Level>) -> Result<Vec<Clip>, String> {
    let script = Script::parse(text, "", file.parent().unwrap_or(Path::new(""))).map_err(|error| {
        format!("line {}: {} (input that is not named .csv is read as a recording)", error.line, error.cause)
    })?;
    let mut playback = Playback::new(script);
    let mut play = Play::new(level.clone(), Settings::default());
    let mut controls = HeldControls::default();
    // Each is a stretch of walking, with no jump of the player or of the aim in it.
    let mut stretches: Vec<Vec<Tick>> = vec![Vec::new()];
    while let Some(instruction) = playback.next_instruction(&play) {
        let mut tick: Option<Tick> = None;
        match instruction {
            Instruction::Host(HostCommand::Map(map)) if map.short_name() != level.source.short_name() => {
                return Err(format!("it was recorded on {}, not on {}", map.short_name(), level.source.short_name()));
            }
            Instruction::Host(HostCommand::Map(_)) => play.enter(level.clone()),
            Instruction::Host(HostCommand::Quit) => break,
            Instruction::Host(_) => continue,
            Instruction::Play(command) => {
                controls.note(&command, &play);
                play.apply(&command);
                if !matches!(command, Command::Teleport(_) | Command::Restart | Command::Look(_)) {
                    continue;
                }
            }
            Instruction::Frame { seconds, .. } => {
                let frame = play.frame(seconds).map_err(|error| error.to_string())?;
                let held = controls.end_frame(&play);
                let [yaw, pitch] = play.camera().aim();
                let is_walking = !frame.held && !frame.paused && !play.is_noclip();
                tick = is_walking.then_some(Tick { seconds, yaw, pitch, feet: Some(frame.feet.into()), ..held });
            }
        }
        match (tick, stretches.last_mut()) {
            (Some(tick), Some(stretch)) => stretch.push(stretch.last().map_or(tick, |last| following(last, tick))),
            _ => stretches.push(Vec::new()),
        }
    }
    Ok(stretches.iter().flat_map(|stretch| Clip::cut(stretch)).collect())
}

/// `tick` has a frame's length for its time, and a wrapped yaw. This makes both go on from `last`.
fn following(last: &Tick, tick: Tick) -> Tick {
    let turned = turn_between(last.yaw, tick.yaw);
    Tick { seconds: last.seconds + tick.seconds, yaw: last.yaw + turned, ..tick }
}

/// What a recording's commands have left held.
#[derive(Default)]
struct HeldControls {
    keys: Vec<Key>,
    stick: DVec2,
    has_jumped: bool,
}

impl HeldControls {
    fn note(&mut self, command: &Command, play: &Play) {
        match *command {
            Command::Move(stick) => self.stick = stick,
            Command::Action(Action::Jump) => self.has_jumped = true,
            Command::Key(key, motion) => {
                self.has_jumped |= motion != KeyMotion::Up && play.keymap().does(key, Action::Jump);
                self.keys.retain(|&other| other != key);
                self.keys.extend((motion == KeyMotion::Down).then_some(key));
            }
            _ => {}
        }
    }

    fn end_frame(&mut self, play: &Play) -> Tick {
        let is_held = |action: Action| self.keys.iter().any(|&key| play.keymap().does(key, action));
        let axis = |positive: Action, negative: Action| f64::from(is_held(positive)) - f64::from(is_held(negative));
        let by_keys = DVec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Back));
        Tick {
            stick: (self.stick + by_keys).clamp_length_max(1.0).into(),
            sprint: is_held(Action::Sprint),
            crouch: is_held(Action::Crouch),
            jump: std::mem::take(&mut self.has_jumped),
            ..Tick::default()
        }
    }
}

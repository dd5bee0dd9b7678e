//! Reads one line as a command.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use boomcam_camera::Target;
use boomcam_camera::declare::parse_switch;
use boomcam_import::Finder;
use boomcam_scene::{Bounds, Place, ZoneKeys};
use glam::{DVec2, DVec3};

use super::{
    COMMANDS, Command, Composition, HostCommand, KeyMotion, MODES, Statement, TimelineCommand, Timing, VERSION,
    Waypoint, completions, words,
};
use crate::input::Action;
use crate::settings::{self, Change};
use crate::suggest::{did_you_mean, nearest};
use crate::{MapSource, ZoneEntry};

const ANY: RangeInclusive<f64> = -1e9..=1e9;
const POSITION: RangeInclusive<f64> = -1e7..=1e7;
/// Of the ball that `lock` makes, in metres.
const DEFAULT_RADIUS: f64 = 0.5;
const SECONDS: RangeInclusive<f64> = 0.0..=1e6;

/// `None` for a blank line or a comment. A map's path is taken relative to `folder`.
pub fn parse_line(line: &str, folder: &Path) -> Result<Option<Statement>, String> {
    let words = words::split(line)?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let Some((name, arguments)) = words.split_first() else {
        return Ok(None);
    };
    let Some(&(name, usage, _)) = COMMANDS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name)) else {
        return Err(format!("there is no command \"{name}\"{}", did_you_mean(name, COMMANDS.map(|(name, ..)| name))));
    };
    let statement = parse_statement(name, arguments, folder).map_err(|cause| format!("{name}: {cause}"))?;
    let expected = || format!("expected \"{}\"{}", format!("{name} {usage}").trim_end(), suggestion(name, arguments));
    statement.map(Some).ok_or_else(expected)
}

/// Names the word that one of the arguments is a mistyping of, if the command takes a choice of words there.
fn suggestion(name: &str, arguments: &[&str]) -> String {
    let mut head = format!("{name} ");
    for argument in arguments {
        let choices = completions(&head);
        let words = choices.iter().map(|line| &line[head.len()..]);
        if let Some((word, 1..=2)) = nearest(argument, words) {
            return format!("; did you mean {word}?");
        }
        head += &format!("{argument} ");
    }
    String::new()
}

/// `None` if the arguments are not of the command's form.
fn parse_statement(name: &str, arguments: &[&str], folder: &Path) -> Result<Option<Statement>, String> {
    Ok(Some(match (name, arguments) {
        ("map", [path, options @ ..]) => HostCommand::Map(map(path, options, folder)?).into(),
        ("reload", []) => HostCommand::Reload.into(),
        ("avatar", [path]) => HostCommand::Avatar(locate(path, folder)).into(),
        ("shot", [name]) => HostCommand::Shot(file_name(name)?).into(),
        ("quit", []) => HostCommand::Quit.into(),
        ("fps", [rate]) => Timing::Fps(number(rate, 1.0..=10_000.0)?).into(),
        ("wait", [seconds]) => Timing::Wait(number(seconds, SECONDS)?).into(),
        ("step", [seconds]) => Timing::Step(number(seconds, SECONDS)?).into(),
        ("glide", &[x, y, z, yaw, pitch, seconds]) => {
            Timing::Glide { to: waypoint([x, y, z, yaw, pitch])?, seconds: number(seconds, SECONDS)? }.into()
        }
        ("clip", [name, seconds]) => Timing::Clip { name: file_name(name)?, seconds: number(seconds, SECONDS)? }.into(),
        _ => return Ok(parse_command(name, arguments)?.map(Statement::Play)),
    }))
}

fn parse_command(name: &str, arguments: &[&str]) -> Result<Option<Command>, String> {
    let pair = |x: &str, y: &str, range: RangeInclusive<f64>| {
        Ok::<DVec2, String>(DVec2::new(number(x, range.clone())?, number(y, range)?))
    };
    let switch = |word: &str| parse_switch(word).ok_or_else(|| format!("expected on or off, not \"{word}\""));
    let setting = |key: &str| settings::find(&settings::whole_key(key)).map_err(|error| error.to_string());
    Ok(Some(match (name, arguments) {
        ("version", [word]) => match whole(word)? {
            version @ 1..=VERSION => Command::Version(version),
            version => return Err(format!("this boomcam reads versions 1 to {VERSION}, not {version}")),
        },
        ("set", [key, value @ ..]) if !value.is_empty() => {
            Command::Set(Change::parse(&settings::whole_key(key), &value.join(" ")).map_err(|error| error.to_string())?)
        }
        ("get", [key]) => Command::Get(setting(key)?),
        ("reset", [key]) => Command::Set(Change::reset(setting(key)?)),
        ("preset", [name]) => Command::Preset(name.parse()?),
        ("size", [width, height]) => Command::Size([pixels(width)?, pixels(height)?]),
        ("view", &[x, y, z, yaw, pitch]) => Command::View(waypoint([x, y, z, yaw, pitch])?),
        ("teleport", [x, y, z]) => Command::Teleport(point(x, y, z)?),
        ("look", [yaw, pitch]) => Command::Look(pair(yaw, pitch, ANY)?),
        ("turn", [yaw, pitch]) => Command::Turn(pair(yaw, pitch, -1e5..=1e5)?),
        ("mouse", [x, y]) => Command::Mouse(pair(x, y, ANY)?),
        ("drag", [x, y]) => Command::Drag(pair(x, y, ANY)?),
        ("move", [right, forward]) => Command::Move(pair(right, forward, -1.0..=1.0)?),
        ("key", [key, "down"]) => Command::Key(key.parse()?, KeyMotion::Down),
        ("key", [key, "up"]) => Command::Key(key.parse()?, KeyMotion::Up),
        ("key", [key, "tap"]) => Command::Key(key.parse()?, KeyMotion::Tap),
        ("action", [name]) => Command::Action(
            Action::named(name)
                .ok_or_else(|| format!("there is no action \"{name}\"{}", did_you_mean(name, Action::names())))?,
        ),
        ("wheel", [notches]) => Command::Wheel(number(notches, ANY)?),
        ("wheel-pixels", [pixels]) => Command::WheelPixels(number(pixels, ANY)?),
        ("distance", [metres]) => Command::Distance(number(metres, 0.0..=100_000.0)?),
        ("pinch", [notches]) => Command::Pinch(number(notches, ANY)?),
        ("mode", [word]) => {
            return Ok(MODES
                .iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(word))
                .map(|&(_, mode)| Command::Mode(mode)));
        }
        ("shake", [strength, seconds, seed @ ..]) if seed.len() < 2 => Command::Shake {
            strength: number(strength, 0.0..=100_000.0)?,
            seconds: number(seconds, SECONDS)?,
            seed: seed.first().map_or(Ok(1), |seed| whole(seed))?,
        },
        ("impulse", [metres, degrees, seconds, seed @ ..]) if seed.len() < 2 => Command::Impulse {
            metres: number(metres, 0.0..=100_000.0)?,
            degrees: number(degrees, 0.0..=180.0)?,
            seconds: number(seconds, SECONDS)?,
            seed: seed.first().map_or(Ok(1), |seed| whole(seed))?,
        },
        ("lock", [word]) if word.eq_ignore_ascii_case("next") => Command::LockMarked(None),
        ("lock", [word]) if parse_switch(word) == Some(false) => Command::Lock(None),
        ("lock", ["target", count]) => {
            Command::LockMarked(Some(whole::<usize>(count)?.checked_sub(1).ok_or("targets are counted from 1")?))
        }
        ("lock", [x, y, z, radius @ ..]) if radius.len() < 2 => {
            let radius = radius.first().map_or(Ok(DEFAULT_RADIUS), |radius| number(radius, 0.0..=100_000.0))?;
            Command::Lock(Some(Target::new(point(x, y, z)?.into(), radius)))
        }
        ("sidezones", [word]) => Command::SideZones(switch(word)?),
        ("aim", [word]) => Command::Aim(switch(word)?),
        ("zone", [name, pairs @ ..]) if pairs.iter().all(|pair| pair.contains('=')) => {
            Command::Zone(Box::new(ZoneEntry { name: (*name).into(), bounds: None, keys: zone_keys(pairs)? }))
        }
        ("zone", [name, x, y, z, far_x, far_y, far_z, pairs @ ..]) => {
            let bounds = Some(Bounds::of([point(x, y, z)?, point(far_x, far_y, far_z)?]));
            Command::Zone(Box::new(ZoneEntry { name: (*name).into(), bounds, keys: zone_keys(pairs)? }))
        }
        ("compose", [right, up, roll]) => Command::Compose(Composition {
            pan: pair(right, up, -Composition::FARTHEST_PAN..=Composition::FARTHEST_PAN)?,
            roll: number(roll, -180.0..=180.0)?,
        }),
        ("timeline", _) => Command::Timeline(match arguments {
            ["seek", seconds] => TimelineCommand::Seek(number(seconds, ANY)?),
            ["step", frames] => TimelineCommand::Step(whole(frames)?),
            ["play", speed] => TimelineCommand::Play(number(speed, 0.0..=100.0)?),
            ["loop", "off"] => TimelineCommand::Loop(None),
            ["loop", start, end] => {
                let ends = pair(start, end, ANY)?;
                TimelineCommand::Loop(Some([ends.min_element(), ends.max_element()]))
            }
            ["live"] => TimelineCommand::Live,
            ["keep", word] => TimelineCommand::Keep(switch(word)?),
            _ => return Ok(None),
        }),
        ("noclip", [word]) => Command::Noclip(switch(word)?),
        ("headset", [word]) => Command::Headset(switch(word)?),
        ("restart", []) => Command::Restart,
        ("help", []) => Command::Help,
        _ => return Ok(None),
    }))
}

fn zone_keys(pairs: &[&str]) -> Result<ZoneKeys, String> {
    let mut keys = ZoneKeys::default();
    for pair in pairs {
        let (key, value) = pair.split_once('=').ok_or_else(|| format!("expected KEY=VALUE, not \"{pair}\""))?;
        keys.set(key, value)?;
    }
    Ok(keys)
}

fn point(x: &str, y: &str, z: &str) -> Result<DVec3, String> {
    Ok(DVec3::new(number(x, POSITION)?, number(y, POSITION)?, number(z, POSITION)?))
}

fn waypoint([x, y, z, yaw, pitch]: [&str; 5]) -> Result<Waypoint, String> {
    Ok(Waypoint { lens: point(x, y, z)?, yaw: number(yaw, ANY)?, pitch: number(pitch, ANY)? })
}

fn locate(path: &str, folder: &Path) -> PathBuf {
    if path.starts_with("builtin:") {
        return path.into();
    }
    let finder = Finder::default();
    let as_written = finder.correct(folder, Path::new(path));
    // A script written on Windows works elsewhere.
    if as_written.exists() { as_written } else { finder.correct(folder, Path::new(&path.replace('\\', "/"))) }
}

fn map(path: &str, options: &[&str], folder: &Path) -> Result<MapSource, String> {
    let mut map = MapSource::new(locate(path, folder));
    for option in options.chunks(2) {
        match option {
            ["--scale", factor] => map.scale = Some(number(factor, MapSource::SCALES)?),
            ["--game", path] => map.games.push(locate(path, folder)),
            ["--spawn", place] => {
                let numbers: Vec<f64> =
                    place.split(',').map(|word| number(word, POSITION)).collect::<Result<_, _>>()?;
                let [x, y, z, yaw_degrees] = numbers[..] else { return Err("--spawn takes X,Y,Z,YAW".into()) };
                map.spawn = Some(Place { feet: DVec3::new(x, y, z), yaw_degrees });
            }
            ["--up", axis @ ("y" | "z")] => map.z_up = Some(*axis == "z"),
            _ => return Err(
                "its options are --scale FACTOR, --up y|z, --spawn X,Y,Z,YAW and --game DIR; quote a path with spaces"
                    .into(),
            ),
        }
    }
    Ok(map)
}

fn number(word: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let number: f64 = word.parse().map_err(|_| format!("\"{word}\" is not a number"))?;
    if range.contains(&number) {
        Ok(number)
    } else {
        Err(format!("{word} is not from {} to {}", range.start(), range.end()))
    }
}

fn whole<Number: std::str::FromStr>(word: &str) -> Result<Number, String> {
    word.parse().map_err(|_| format!("\"{word}\" is not a whole number"))
}

fn pixels(word: &str) -> Result<u32, String> {
    let side = word.parse().ok().filter(|side| (1..=16_384).contains(side));
    side.ok_or_else(|| format!("\"{word}\" is not a whole number from 1 to 16384"))
}

/// A name must stay inside the output folder.
fn file_name(name: &str) -> Result<String, String> {
    if name.trim_matches('.').is_empty() || name.contains(|letter: char| letter.is_control() || "/\\:".contains(letter))
    {
        return Err(format!("\"{name}\" is not a plain file name"));
    }
    Ok(name.into())
}

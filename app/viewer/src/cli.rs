//! The command line. Users' scripts depend on these names.

use std::path::PathBuf;

use boomcam_play::MapSource;
use clap::{Args, Parser, ValueEnum};

use crate::suites::Suite;

const EXAMPLES: &str = "\
Examples:
  boomcam                                   Walk round the built-in yard
  boomcam level.obj --scale 0.05            Open a level whose unit is 5 cm
  boomcam trace walk.txt --map level.glb    Print where the camera goes
  boomcam render walk.txt --out shots       Photograph a script
  boomcam render walk.txt --video walk.mp4  Film it";

#[derive(Parser)]
#[command(name = "boomcam", version, about, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Subcommand>,
    #[command(flatten)]
    pub viewer: ViewerArgs,
}

#[derive(clap::Subcommand)]
pub enum Subcommand {
    /// Play a script with no GPU, window or sound, and print one JSON line a frame
    Trace(PlayArgs),
    /// Play a script off screen, and write its shots, its clips and its sound, or a video
    Render(RenderArgs),
    /// Load a level and say what is in it
    Info(InfoArgs),
    /// List every setting
    Settings(SettingsListArgs),
}

#[derive(Args)]
pub struct ViewerArgs {
    /// A glTF, GLB, OBJ, Source BSP, Quake 3 BSP or PK3 file, builtin:yard (the default) or builtin:flat
    #[arg(value_name = "MAP", conflicts_with = "map")]
    pub level: Option<PathBuf>,
    /// Play this script first
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Write all that is played as a script
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write one JSON line a frame
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    #[command(flatten)]
    pub start: StartArgs,
}

#[derive(Args)]
pub struct PlayArgs {
    /// The script, or - for standard input
    pub script: PathBuf,
    #[command(flatten)]
    pub start: StartArgs,
}

#[derive(Args)]
pub struct RenderArgs {
    /// The script, or - for standard input
    #[arg(required_unless_present = "suite", conflicts_with = "suite")]
    pub script: Option<PathBuf>,
    /// Take a set of standard photographs instead
    #[arg(long)]
    pub suite: Option<Suite>,
    /// The picture's size, until a script sets another. A video keeps it [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// The folder for shots, clips and the sound
    #[arg(long, value_name = "DIR", required_unless_present = "video")]
    pub out: Option<PathBuf>,
    /// Encode the whole script, with its sound, through ffmpeg
    #[arg(long, value_name = "FILE", conflicts_with = "suite")]
    pub video: Option<PathBuf>,
    /// The video's frame rate, and the script's until it sets another
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub fps: u32,
    #[command(flatten)]
    pub start: StartArgs,
}

#[derive(Args)]
pub struct InfoArgs {
    /// A glTF, GLB, OBJ, Source BSP, Quake 3 BSP or PK3 file, builtin:yard or builtin:flat
    pub file: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub units: UnitArgs,
}

#[derive(Args)]
pub struct SettingsListArgs {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

/// How play starts.
#[derive(Args)]
pub struct StartArgs {
    /// The level to start on [default: builtin:yard]
    #[arg(long, value_name = "MAP")]
    pub map: Option<PathBuf>,
    /// Wear this glTF or VRM file [default: builtin:fox]
    #[arg(long, value_name = "FILE")]
    pub avatar: Option<PathBuf>,
    #[command(flatten)]
    pub units: UnitArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Args)]
pub struct UnitArgs {
    /// Metres in one of the level's units. For a BSP it multiplies the game's own
    #[arg(long, value_name = "FACTOR", value_parser = scale, allow_negative_numbers = true)]
    scale: Option<f64>,
    /// The level's up axis
    #[arg(long, ignore_case = true)]
    up: Option<UpAxis>,
    /// A game's folder, for a BSP's textures (repeatable)
    #[arg(long, value_name = "DIR")]
    game: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum UpAxis {
    Y,
    Z,
}

/// Applied in the order listed.
#[derive(Args)]
pub struct SettingsArgs {
    /// Read this settings file. The viewer also saves to it, in place of your own
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Apply a preset: default, reference, comfort, low or high (repeatable)
    #[arg(long, value_name = "NAME")]
    pub preset: Vec<String>,
    /// Change a setting for this run (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

impl UnitArgs {
    pub fn source(&self, path: impl Into<PathBuf>) -> MapSource {
        MapSource {
            scale: self.scale,
            z_up: self.up.map(|up| up == UpAxis::Z),
            games: self.game.clone(),
            ..MapSource::new(path)
        }
    }
}

fn scale(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| MapSource::SCALES.contains(factor));
    factor
        .ok_or_else(|| format!("it must be a number from {} to {}", MapSource::SCALES.start(), MapSource::SCALES.end()))
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.trim().into(), value.into())).ok_or("expected KEY=VALUE")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |word: &str| word.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected WxH, each from 1 to 8192")
}

//! The command line. Users' scripts depend on these names.

use std::path::{Path, PathBuf};

use boomcam_audit::{Policy, Score, Workload};
use boomcam_camera::Mode;
use boomcam_play::script::MODES;
use boomcam_play::{MapSource, suggest};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, ValueEnum};

use crate::suites::Suite;

const EXAMPLES: &str = "\
Examples:
  boomcam                                   Walk round the built-in yard
  boomcam level.obj --scale 0.05            Open a level whose unit is 5 cm
  boomcam audit level.glb --out report      Find where the camera misbehaves
  boomcam bench level.glb                   Time each pass of a frame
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
    /// Score the camera over seeded walks of a level, and find where it misbehaves
    Audit(AuditArgs),
    /// Time a fixed walk through a level, pass by pass
    Bench(BenchArgs),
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
#[command(allow_negative_numbers = true)]
pub struct AuditArgs {
    /// The level
    #[arg(value_name = "MAP", required_unless_present = "map", conflicts_with = "map")]
    pub level: Option<PathBuf>,
    #[arg(long, hide = true)]
    pub map: Option<PathBuf>,
    /// How many walks of each workload
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub walks: u32,
    /// Which walks
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// anticipate, reactive, spring-arm, damped-sweep, deoccluder or feelers (repeatable) [default: the settings']
    #[arg(long, value_name = "NAME")]
    pub policy: Vec<Policy>,
    /// Only this one: swing, play, natural or recorded [default: swing and play]
    #[arg(long, value_name = "NAME", value_parser = workload, conflicts_with = "baseline")]
    pub workload: Option<Workload>,
    /// Add the workload recorded: a recording, a CSV of mouse and keys, or a folder of them (repeatable)
    #[arg(long, value_name = "PATH", conflicts_with = "baseline", required_if_eq("workload", "recorded"))]
    pub input: Vec<PathBuf>,
    /// player, rig or shoulder [default: player]
    #[arg(long, value_parser = walking_mode)]
    pub mode: Option<Mode>,
    /// The camera's distance [default: 6, or the rig's own]
    #[arg(long, value_name = "METRES", value_parser = |text: &str| number(text, 0.0, 100_000.0))]
    pub distance: Option<f64>,
    /// The view's pitch, until a flick changes it [default: -10]
    #[arg(long, value_name = "DEGREES", value_parser = |text: &str| number(text, -89.0, 89.0))]
    pub pitch: Option<f64>,
    /// The frame rate [default: 60]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    pub fps: Option<u32>,
    /// Start the walks within this ball
    #[arg(long, num_args = 4, value_names = ["X", "Y", "Z", "RADIUS"], value_parser = |text: &str| number(text, -1e7, 1e7))]
    pub near: Option<Vec<f64>>,
    /// Run an earlier report's walks again, and list the places fixed, new and unchanged
    #[arg(long, value_name = "DIR")]
    pub baseline: Option<PathBuf>,
    /// Write a report here
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// With --out, leave out the pictures and the proposed fixes
    #[arg(long, requires = "out", conflicts_with_all = ["propose", "apply"])]
    pub quick: bool,
    /// Try remedies at each place, and print the best [default: with --out]
    #[arg(long)]
    pub propose: bool,
    /// Write the proposed fixes to the level's side file
    #[arg(long)]
    pub apply: bool,
    /// Note in the level's side file that the place of this number is accepted (repeatable)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub dismiss: Vec<u32>,
    /// Exit with status 3 if a score is over this, or for kept under it. With --baseline, new is the trouble of the worst
    /// new place (repeatable)
    #[arg(long, value_name = "METRIC=LIMIT", value_parser = limit)]
    pub fail_on: Vec<(Metric, f64)>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub units: UnitArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// By its index in [`Score::ALL`].
    Score(usize),
    WorstNewPlace,
}

#[derive(Args)]
pub struct BenchArgs {
    /// The level [default: builtin:yard]
    #[arg(value_name = "MAP", conflicts_with = "map")]
    pub level: Option<PathBuf>,
    /// The picture's size
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// How many frames to time, over the four distances
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    pub frames: u32,
    /// Save the last frame at each distance here, and the camera's path
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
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
    /// Apply a preset: default, reference, comfort, low, high, action, shooter or platformer (repeatable)
    #[arg(long, value_name = "NAME")]
    pub preset: Vec<String>,
    /// Change a setting for this run (repeatable)
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

impl Cli {
    /// Exits on bad usage.
    pub fn from_arguments() -> Self {
        if let Some(complaint) = std::env::args_os().nth(1).and_then(|word| mistyped_subcommand(word.to_str()?)) {
            clap::Error::raw(ErrorKind::InvalidSubcommand, complaint).exit();
        }
        let cli = Self::parse();
        if let Some(Subcommand::Audit(AuditArgs { baseline: None, fail_on, .. })) = &cli.command
            && fail_on.iter().any(|&(metric, _)| metric == Metric::WorstNewPlace)
        {
            clap::Error::raw(ErrorKind::MissingRequiredArgument, "--fail-on new needs --baseline\n").exit();
        }
        cli
    }
}

/// Any word may be a level's name, so clap would take a mistyped command for one.
fn mistyped_subcommand(word: &str) -> Option<String> {
    let program = Cli::command();
    let names = program.get_subcommands().map(clap::Command::get_name).chain(["help"]);
    let (meant, edits) = suggest::nearest(word, names)?;
    let is_typo = word != meant && edits <= 2 && word.chars().all(char::is_alphabetic) && !Path::new(word).exists();
    is_typo.then(|| format!("there is no command or level \"{word}\"; did you mean {meant}?\n"))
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
    number(text, *MapSource::SCALES.start(), *MapSource::SCALES.end())
}

fn number(text: &str, least: f64, most: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("it must be a number from {least} to {most}"))
}

fn workload(text: &str) -> Result<Workload, &'static str> {
    Workload::ALL
        .into_iter()
        .find(|workload| workload.name() == text)
        .ok_or("expected swing, play, natural or recorded")
}

fn walking_mode(text: &str) -> Result<Mode, &'static str> {
    let found = MODES.iter().find(|(name, mode)| name.eq_ignore_ascii_case(text) && !mode.holds_body());
    found.map(|&(_, mode)| mode).ok_or("the modes that can walk are player, rig and shoulder")
}

fn limit(text: &str) -> Result<(Metric, f64), String> {
    let (name, limit) = text.split_once('=').ok_or("expected METRIC=LIMIT")?;
    let score = Score::ALL.iter().position(|score| score.name.eq_ignore_ascii_case(name.trim()));
    let metric = score.map(Metric::Score).or(name.trim().eq_ignore_ascii_case("new").then_some(Metric::WorstNewPlace));
    let unknown = || format!("the metrics are {} and new", Score::ALL.map(|score| score.name).join(", "));
    Ok((metric.ok_or_else(unknown)?, number(limit.trim(), 0.0, 1e12)?))
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(key, value)| (key.trim().into(), value.into())).ok_or("expected KEY=VALUE")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |word: &str| word.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected WxH, each from 1 to 8192")
}

//! Photographs, recordings, fly-throughs of a level's viewpoints, and their export as videos.
//!
//! A function that returns `Result<String>` returns what to tell the user.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result, anyhow, bail, ensure};
use boomcam_play::input::Action;
use boomcam_play::output::free_path;
use boomcam_play::script::{ClipFrame, Command, RECORDING, Statement, Timing};
use boomcam_play::settings::{Change, Preset};
use boomcam_play::{MapNotes, Play, Settings, decode_text};
use boomcam_renderer::Stage;
use directories::UserDirs;

use crate::media::save_png;
use crate::picture::{self, FrameSnapshot};
use crate::setup::is_barred_from_file_names;
use crate::window::screen::Screen;
use crate::window::session::Session;

#[derive(Default)]
pub struct Capture {
    last_recording: Option<PathBuf>,
    /// Where the frames of the present clip go.
    clip_folder: PathBuf,
    export: Option<Export>,
}

/// A video that another boomcam process is rendering, so that play goes on and closing the window does not lose it.
struct Export {
    name: String,
    thread: JoinHandle<Result<String>>,
}

impl Capture {
    /// A script may come from anyone, so each clip gets a folder that was not there before.
    pub fn clip_frame_path(&mut self, frame: &ClipFrame) -> PathBuf {
        if frame.number == 0 {
            self.clip_folder = free_path(Path::new("clips"), &frame.clip, "");
        }
        self.clip_folder.join(frame.file_name())
    }

    pub fn toggle_recording(&mut self, session: &mut Session) -> Result<String> {
        if let Some(path) = session.stop_recording() {
            return Ok(format!("Saved {}", self.last_recording.insert(path).display()));
        }
        session.start_recording(&new_path(UserDirs::video_dir, session.play(), ".txt"))?;
        Ok("Recording".into())
    }

    pub fn has_recording(&self) -> bool {
        self.last_recording.is_some()
    }

    /// `lowered` is what a software adapter has lowered, here and below.
    pub fn export_recording(&mut self, play: &Play, lowered: &[Change]) -> Result<String> {
        self.check_no_export()?;
        let path = self.last_recording.clone().context("nothing has been recorded yet")?;
        let script = std::fs::read(&path).with_context(|| path.display().to_string())?;
        Ok(self.start_export(&decode_text(&script), &path, play.settings(), lowered))
    }

    pub fn export_fly_through(&mut self, play: &Play, notes: &MapNotes, lowered: &[Change]) -> Result<String> {
        self.check_no_export()?;
        let mut pose = [play.pose(), play.releases()].concat();
        // The user may have paused in order to reach the panel, but the video must run.
        pose.retain(|command| *command != Command::Action(Action::Pause));
        let mut statements = play.opening();
        statements.extend(pose.into_iter().map(Statement::Play));
        statements.extend(fly_through(notes, play.settings()));
        let script: String = statements.iter().map(|statement| format!("{statement}\n")).collect();
        let path = new_path(UserDirs::video_dir, play, ".txt");
        RECORDING.write(&path, at_full_quality(&script, play.settings(), lowered))?;
        Ok(self.start_export(&script, &path, play.settings(), lowered))
    }

    /// The name of the video that is being made.
    pub fn exporting(&self) -> Option<&str> {
        self.export.as_ref().map(|export| export.name.as_str())
    }

    /// The outcome of an export that has just ended.
    pub fn finished_export(&mut self) -> Option<Result<String>> {
        let Export { name, thread } = self.export.take_if(|export| export.thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("it stopped unexpectedly"))).context(name))
    }

    fn check_no_export(&self) -> Result<()> {
        match self.exporting() {
            Some(name) => bail!("{name} is still being exported"),
            None => Ok(()),
        }
    }

    /// The video goes beside the script's file, at `path`.
    fn start_export(&mut self, script: &str, path: &Path, settings: &Settings, lowered: &[Change]) -> String {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let video = free_path(path.parent().unwrap_or(Path::new("")), &stem, ".mp4");
        let name = video.display().to_string();
        let message = format!("Exporting {name}");
        let mut flags = vec!["--fps".into(), settings.capture.video_fps.to_string()];
        if let Some([width, height]) = settings.capture.size() {
            flags.extend(["--size".into(), format!("{width}x{height}")]);
        }
        let script = at_full_quality(script, settings, lowered);
        self.export = Some(Export { name, thread: thread::spawn(move || render_video(&script, &video, &flags)) });
        message
    }
}

/// The settings in force that only make the window quicker. An export has time, and goes without them.
fn economies(settings: &Settings, lowered: &[Change]) -> Vec<Change> {
    let low = "low".parse::<Preset>().expect("it is a preset").changes();
    let is_scale = |change: &Change| change.setting().key == "client.render.scale";
    let present = settings.as_changes();
    // Someone who has turned off only the blur, say, wants it off in a video too.
    let is_on_low = present.iter().any(|change| is_scale(change) && low.contains(change));
    let is_economy =
        |change: &Change| is_scale(change) || lowered.contains(change) || is_on_low && low.contains(change);
    present.into_iter().filter(is_economy).collect()
}

fn at_full_quality(script: &str, settings: &Settings, lowered: &[Change]) -> String {
    let left_out: Vec<String> =
        economies(settings, lowered).into_iter().map(|change| Command::Set(change).to_string()).collect();
    let is_kept =
        |line: &&str| !left_out.iter().any(|other| other == line) && !line.starts_with("set client.render.scale ");
    script.lines().filter(is_kept).map(|line| format!("{line}\n")).collect()
}

/// Gives a frame the size and the quality that the user's photographs have.
pub fn finest(snapshot: &mut FrameSnapshot, lowered: &[Change]) {
    let economies = economies(&snapshot.settings, lowered);
    snapshot.settings.apply(&Vec::from_iter(economies.iter().map(|change| Change::reset(change.setting()))));
    snapshot.size = snapshot.settings.capture.size().unwrap_or(snapshot.size);
}

pub fn photograph(screen: &Screen, stage: &mut Stage, snapshot: &FrameSnapshot, path: &Path) -> Result<String> {
    let image = picture::photograph(&screen.gpu, stage, snapshot, screen.display_scale)?;
    save_png(&image, path)?;
    Ok(format!("Saved {} ({} x {})", path.display(), image.width, image.height))
}

/// A script may come from anyone, so its shots take free names in the working folder.
pub fn shot_path(name: &str) -> PathBuf {
    free_path(Path::new(""), name, ".png")
}

pub fn new_photograph_path(play: &Play) -> PathBuf {
    new_path(UserDirs::picture_dir, play, ".png")
}

/// A cut to the first viewpoint, and then a glide to each of the others.
pub fn fly_through(notes: &MapNotes, settings: &Settings) -> Vec<Statement> {
    let mut legs = notes.flight(settings.capture.glide_seconds).into_iter();
    let cut = legs.next().map(|(first, _)| Command::View(first).into());
    cut.into_iter().chain(legs.map(|(to, seconds)| Timing::Glide { to, seconds }.into())).collect()
}

fn render_video(script: &str, video: &Path, flags: &[String]) -> Result<String> {
    let mut input = tempfile::tempfile()?;
    input.write_all(script.as_bytes())?;
    input.rewind()?;
    let mut boomcam = std::process::Command::new(std::env::current_exe()?);
    let output =
        boomcam.args(["render", "-", "--video"]).arg(std::path::absolute(video)?).args(flags).stdin(input).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", log.lines().last().unwrap_or_default().trim_start_matches("error: "));
    let printed = String::from_utf8_lossy(&output.stdout);
    ensure!(video.exists(), "ffmpeg was not found, so the frames were kept; then run: {}", printed.trim());
    Ok(format!("Saved {}", video.display()))
}

/// A free name in one of the user's folders, or else in the working folder.
fn new_path(folder_of: fn(&UserDirs) -> Option<&Path>, play: &Play, suffix: &str) -> PathBuf {
    let user = UserDirs::new();
    let folder = user.as_ref().and_then(folder_of).filter(|folder| folder.is_dir());
    let date = chrono::Local::now().format("%Y-%m-%d-%H%M%S").to_string();
    let stem = file_stem(&play.settings().capture.file_name, &play.level().source.stem(), &date);
    free_path(folder.unwrap_or(Path::new("")), &stem, suffix)
}

fn file_stem(pattern: &str, level: &str, date: &str) -> String {
    let stem = pattern.replace("{date}", date).replace("{level}", level).replace(is_barred_from_file_names, "-");
    Some(stem.trim_start_matches(['.', ' '])).filter(|stem| !stem.is_empty()).unwrap_or(date).into()
}

#[test]
fn a_file_name_is_filled_in_and_stays_in_its_folder() {
    let stems = ["{level}-{date}", "../take: {level}", ""].map(|pattern| file_stem(pattern, "cave", "2030-01-02"));
    assert_eq!(stems, ["cave-2030-01-02", "-take- cave", "2030-01-02"]);
}

#[test]
fn an_export_leaves_out_the_low_preset_but_not_a_taste_for_no_blur() {
    let exported = |changes: &[Change]| {
        let mut settings = Settings::default();
        settings.apply(changes);
        let script: String = changes.iter().map(|change| format!("{}\n", Command::Set(change.clone()))).collect();
        at_full_quality(&format!("{script}step 1\n"), &settings, &[])
    };
    assert_eq!(exported(&"low".parse::<Preset>().unwrap().changes()), "step 1\n");
    let no_blur = Change::parse("client.render.motionBlur.enabled", "off").unwrap();
    assert_eq!(exported(&[no_blur]), "set client.render.motionBlur.enabled false\nstep 1\n");
}

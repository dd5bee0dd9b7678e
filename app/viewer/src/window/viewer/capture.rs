//! Photographs, recordings, fly-throughs of a level's viewpoints, and their export as videos.
//!
//! A function that returns `Result<String>` returns what to tell the user.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, bail, ensure};
use boomcam_play::input::Action;
use boomcam_play::output::free_path;
use boomcam_play::script::{ClipFrame, Command, RECORDING, Statement, Timing};
use boomcam_play::{MapNotes, Play, Settings, Viewpoint};
use boomcam_renderer::Stage;
use directories::UserDirs;

use crate::media::save_png;
use crate::picture::{self, FrameSnapshot};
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
        session.start_recording(&new_path(UserDirs::video_dir, ".txt"))?;
        Ok("Recording".into())
    }

    pub fn has_recording(&self) -> bool {
        self.last_recording.is_some()
    }

    pub fn export_recording(&mut self, settings: &Settings) -> Result<String> {
        self.check_no_export()?;
        let script = self.last_recording.clone().context("nothing has been recorded yet")?;
        Ok(self.start_export(script, settings))
    }

    pub fn export_fly_through(&mut self, play: &Play, notes: &MapNotes) -> Result<String> {
        self.check_no_export()?;
        let mut pose = [play.pose(), play.releases()].concat();
        // The user may have paused in order to reach the panel, but the video must run.
        pose.retain(|command| *command != Command::Action(Action::Pause));
        let mut statements = play.opening();
        statements.extend(pose.into_iter().map(Statement::Play));
        statements.extend(fly_through(notes, play.settings()));
        let script = new_path(UserDirs::video_dir, ".txt");
        RECORDING.write(&script, statements.iter().map(|statement| format!("{statement}\n")).collect::<String>())?;
        Ok(self.start_export(script, play.settings()))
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

    fn start_export(&mut self, script: PathBuf, settings: &Settings) -> String {
        let video = script.with_extension("mp4");
        let name = video.display().to_string();
        let message = format!("Exporting {name}");
        let fps = settings.capture.video_fps;
        self.export = Some(Export { name, thread: thread::spawn(move || render_video(&script, &video, fps)) });
        message
    }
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

pub fn new_photograph_path() -> PathBuf {
    new_path(UserDirs::picture_dir, ".png")
}

/// A cut to the first viewpoint, and then a glide to each of the others.
pub fn fly_through(notes: &MapNotes, settings: &Settings) -> Vec<Statement> {
    let seconds = settings.capture.glide_seconds;
    let mut waypoints = notes.viewpoints.iter().map(Viewpoint::waypoint);
    let cut = waypoints.next().map(|first| Command::View(first).into());
    cut.into_iter().chain(waypoints.map(|to| Timing::Glide { to, seconds }.into())).collect()
}

fn render_video(script: &Path, video: &Path, fps: u32) -> Result<String> {
    let mut boomcam = std::process::Command::new(std::env::current_exe()?);
    boomcam.arg("render").arg(script).arg("--video").arg(video).args(["--fps", &fps.to_string()]);
    let output = boomcam.stdin(Stdio::null()).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", log.lines().last().unwrap_or_default().trim_start_matches("error: "));
    let printed = String::from_utf8_lossy(&output.stdout);
    ensure!(video.exists(), "ffmpeg was not found, so the frames were kept; then run: {}", printed.trim());
    Ok(format!("Saved {}", video.display()))
}

/// A free name in one of the user's folders, or else in the working folder.
fn new_path(folder_of: fn(&UserDirs) -> Option<&Path>, suffix: &str) -> PathBuf {
    let user = UserDirs::new();
    let folder = user.as_ref().and_then(folder_of).filter(|folder| folder.is_dir());
    let milliseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    free_path(folder.unwrap_or(Path::new("")), &format!("boomcam-{milliseconds}"), suffix)
}

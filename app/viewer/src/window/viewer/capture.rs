//! Photographs, recordings, flights through the viewpoints, and their export as videos.

use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread::{self, JoinHandle};
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow, ensure};
use boomcam_play::Viewpoint;
use boomcam_play::output::free_path;
use boomcam_play::script::{Command, RECORDING};
use directories::UserDirs;

use super::Viewer;
use crate::media::save_png;
use crate::picture;
use crate::ui::Tone;

/// A video that another boomcam is rendering, so that play goes on and closing the window does not lose it.
pub(super) struct Export {
    pub name: String,
    outcome: JoinHandle<Result<String>>,
}

impl Viewer {
    pub(super) fn photograph(&mut self, path: Option<PathBuf>) {
        let path = path.unwrap_or_else(|| new_path(UserDirs::picture_dir, "png"));
        let (Some(stage), Some(still)) = (&mut self.stage, &self.still) else {
            return self.notify("there is no frame to photograph yet", Tone::Warning);
        };
        let image = picture::photograph(&self.screen.gpu, stage, still, self.screen.display_scale);
        self.report(image.and_then(|image| {
            save_png(&image, &path).map(|()| format!("Saved {} ({} x {})", path.display(), image.width, image.height))
        }));
    }

    pub(super) fn toggle_recording(&mut self) {
        let Some(session) = &mut self.session else { return };
        let outcome = match session.stop_take() {
            Some(path) => Ok(format!("Saved {}", self.last_recording.insert(path).display())),
            None => session.start_take(&new_path(UserDirs::video_dir, "txt")).map(|()| "Recording".into()),
        };
        self.report(outcome);
    }

    pub(super) fn fly_through(&mut self) {
        let flight = self.flight();
        if let Some(session) = &mut self.session {
            session.start_script("flight", flight);
        }
    }

    pub(super) fn export_flight(&mut self) {
        let Some(play) = self.session.as_ref().map(|session| &session.play) else { return };
        let commands = [play.opening(), play.pose(), play.releases(), self.flight()].concat();
        let is_pause = |command: &&Command| **command == Command::Action(boomcam_play::input::Action::Pause);
        let text: String =
            commands.iter().filter(|command| !is_pause(command)).map(|command| format!("{command}\n")).collect();
        let path = new_path(UserDirs::video_dir, "txt");
        match RECORDING.write(&path, text) {
            Ok(()) => self.export(&path),
            Err(error) => self.report(Err(error.into())),
        }
    }

    pub(super) fn export(&mut self, script: &Path) {
        if let Some(export) = &self.export {
            return self.notify(&format!("{} is still being exported", export.name), Tone::Warning);
        }
        let Some(fps) = self.session.as_ref().map(|session| session.play.settings().capture.video_fps) else { return };
        let (script, video) = (script.to_owned(), script.with_extension("mp4"));
        let name = video.display().to_string();
        self.notify(&format!("Exporting {name}"), Tone::Plain);
        self.export = Some(Export { name, outcome: thread::spawn(move || render(&script, &video, fps)) });
    }

    pub(super) fn finish_export(&mut self) {
        if let Some(Export { name, outcome }) = self.export.take_if(|export| export.outcome.is_finished()) {
            self.report(outcome.join().unwrap_or_else(|_| Err(anyhow!("it stopped unexpectedly"))).context(name));
        }
    }

    fn flight(&self) -> Vec<Command> {
        let seconds = self.session.as_ref().map_or(0.0, |session| session.play.settings().capture.glide_seconds);
        let mut stops = self.notes.viewpoints.iter().map(Viewpoint::waypoint);
        stops.next().map(Command::View).into_iter().chain(stops.map(|stop| Command::Glide(stop, seconds))).collect()
    }
}

fn render(script: &Path, video: &Path, fps: u32) -> Result<String> {
    let mut boomcam = std::process::Command::new(std::env::current_exe()?);
    boomcam.arg("render").arg(script).arg("--video").arg(video).args(["--fps", &fps.to_string()]);
    let output = boomcam.stdin(Stdio::null()).output()?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", log.lines().last().unwrap_or_default().trim_start_matches("error: "));
    if video.exists() {
        return Ok(format!("Saved {}", video.display()));
    }
    Err(anyhow!(
        "ffmpeg was not found, so the frames were kept; then run: {}",
        String::from_utf8_lossy(&output.stdout).trim()
    ))
}

/// A name that is not taken, in one of the user's folders or else the working one.
fn new_path(folder: fn(&UserDirs) -> Option<&Path>, extension: &str) -> PathBuf {
    let folder = UserDirs::new().and_then(|user| folder(&user).filter(|folder| folder.is_dir()).map(Path::to_owned));
    let milliseconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
    free_path(&folder.unwrap_or_default(), &format!("boomcam-{milliseconds}"), &format!(".{extension}"))
}

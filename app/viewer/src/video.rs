//! Encodes frames and their sound through ffmpeg. Without ffmpeg it keeps them, and says how to encode them.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use boomcam_play::output::Draft;
use boomcam_scene::Image;
use tempfile::TempDir;

use crate::media::{VIDEO, save_png};

/// Players want even sides and 4:2:0, and assume BT.709 for a picture this large.
const PICTURE_OPTIONS: [&str; 10] = [
    "-vf",
    "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p",
    "-colorspace",
    "bt709",
    "-color_primaries",
    "bt709",
    "-color_trc",
    "iec61966-2-1",
    "-crf",
    "18",
];
/// These formats hold no sound, and choose their own pixel format.
const SILENT_FORMATS: [&str; 3] = ["gif", "apng", "webp"];

/// These share their containers with videos, and their first bytes need not tell them apart.
const SOUND_FORMATS: [&str; 4] = ["m4a", "m4b", "mka", "wma"];
/// A GIF counts in hundredths of a second, and browsers stretch a delay of one hundredth to ten.
const MOST_GIF_FPS: u32 = 50;

/// Dropping it before [`Video::finish`] removes all that it has written, and leaves any older video in place.
pub struct Video {
    path: PathBuf,
    fps: u32,
    frames: u64,
    /// It is declared before the files so that ffmpeg has stopped by the time they are removed.
    sink: Option<Sink>,
    draft: Draft,
    /// Holds the sound and the silent video until they are joined, or the frames if there is no ffmpeg.
    work_folder: TempDir,
}

enum Sink {
    Encoder(Ffmpeg),
    Pictures,
}

impl Video {
    pub fn create(path: &Path, fps: u32) -> Result<Self> {
        let name = || path.display().to_string();
        let is_file_name = path.extension().is_some() && !path.is_dir();
        ensure!(is_file_name, "{}: a video needs a file's name with a format, such as .mp4", name());
        let is_for_sound =
            SOUND_FORMATS.iter().any(|sound| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(sound)));
        ensure!(!(is_for_sound && path.exists()), "{}: it is named as a sound file, so it is left as it is", name());
        let is_gif = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gif"));
        let fps = if is_gif { fps.min(MOST_GIF_FPS) } else { fps };
        let draft = VIDEO.draft(path)?;
        let path = std::path::absolute(path).with_context(name)?;
        let prefix = format!("{}-frames-", path.file_stem().unwrap_or_default().to_string_lossy().replace('%', ""));
        let folder = path.parent().unwrap_or(&path);
        let work_folder = tempfile::Builder::new().prefix(&prefix).tempdir_in(folder).with_context(name)?;
        Ok(Self { path, fps, frames: 0, sink: None, draft, work_folder })
    }

    /// Adds `image` as often as it takes to bring the video to `seconds`. Each frame shows the moment at its end.
    /// `image` is called only if a frame is due.
    pub fn run_until(&mut self, seconds: f64, image: impl FnOnce() -> Result<Image>) -> Result<()> {
        let frames_due = (seconds * f64::from(self.fps) + 1e-6) as u64;
        if self.frames < frames_due {
            let image = image()?;
            while self.frames < frames_due {
                self.add(&image).with_context(|| self.path.display().to_string())?;
            }
        }
        Ok(())
    }

    /// Where the caller must write the sound before [`Self::finish`].
    pub fn audio_path(&self) -> PathBuf {
        self.work_folder.path().join("audio.wav")
    }

    /// Returns the video's path, or else the command that would make it.
    pub fn finish(mut self) -> Result<String> {
        let name = self.path.display().to_string();
        match self.sink.take() {
            None => bail!("{name}: the script is too short for a single frame"),
            Some(Sink::Pictures) => Ok(self.keep_frames()),
            Some(Sink::Encoder(mut encoder)) => {
                encoder.finish().and_then(|()| self.add_sound()).with_context(|| name.clone())?;
                self.draft.commit()?;
                Ok(name)
            }
        }
    }

    fn add(&mut self, image: &Image) -> Result<()> {
        let sink = match self.sink.take() {
            Some(sink) => sink,
            None => self.start(image)?,
        };
        match self.sink.insert(sink) {
            Sink::Encoder(encoder) => encoder.write(image.pixels.as_flattened())?,
            Sink::Pictures => save_png(image, &self.work_folder.path().join(format!("{:06}.png", self.frames)))?,
        }
        self.frames += 1;
        Ok(())
    }

    fn start(&self, image: &Image) -> Result<Sink> {
        let mut encode = Command::new("ffmpeg");
        encode.args(["-f", "rawvideo", "-pixel_format", "rgba", "-framerate", &self.fps.to_string()]);
        encode.args(["-video_size", &format!("{}x{}", image.width, image.height), "-i", "-"]);
        encode.args(self.picture_options()).arg(self.silent_path());
        match Ffmpeg::spawn(&mut encode) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Sink::Pictures),
            encoder => Ok(Sink::Encoder(encoder.context("ffmpeg could not be started")?)),
        }
    }

    fn add_sound(&self) -> Result<()> {
        if !self.has_sound() {
            return Ok(());
        }
        let mut mux = Command::new("ffmpeg");
        mux.arg("-i").arg(self.silent_path()).arg("-i").arg(self.audio_path());
        mux.args(["-c:v", "copy"]).arg(self.draft.path());
        Ffmpeg::spawn(&mut mux)?.finish()
    }

    fn keep_frames(self) -> String {
        let fps = self.fps.to_string();
        // In the name of a sequence, a percent sign is ffmpeg's own unless it is doubled.
        let frames = format!("{}/%06d.png", self.work_folder.path().display().to_string().replace('%', "%%"));
        let audio = self.audio_path().display().to_string();
        let video = self.path.display().to_string();
        let mut words = vec!["ffmpeg", "-framerate", &fps, "-i", &frames];
        if self.has_sound() {
            words.extend(["-i", &audio]);
        }
        words.extend(self.picture_options());
        words.push(&video);
        crate::warn(format_args!(
            "ffmpeg was not found, so the frames are kept in {}; this encodes them:",
            self.work_folder.keep().display()
        ));
        words.into_iter().map(shell_word).collect::<Vec<String>>().join(" ")
    }

    fn has_sound(&self) -> bool {
        let extension = self.path.extension().unwrap_or_default();
        !SILENT_FORMATS.iter().any(|silent| extension.eq_ignore_ascii_case(silent))
    }

    fn picture_options(&self) -> &'static [&'static str] {
        if self.has_sound() { &PICTURE_OPTIONS } else { &[] }
    }

    /// Where the frames are encoded. ffmpeg chooses the format by the extension.
    fn silent_path(&self) -> PathBuf {
        if self.has_sound() {
            self.work_folder.path().join("silent").with_extension(self.path.extension().unwrap_or_default())
        } else {
            self.draft.path().into()
        }
    }
}

/// A running ffmpeg, which is stopped if it is dropped unfinished.
struct Ffmpeg {
    child: Child,
    /// A file, since a pipe that nobody reads would fill and stall ffmpeg.
    log: File,
}

impl Ffmpeg {
    fn spawn(command: &mut Command) -> io::Result<Self> {
        let log = tempfile::tempfile()?;
        command.args(["-loglevel", "error", "-y"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(log.try_clone()?);
        Ok(Self { child: command.spawn()?, log })
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.child.stdin.as_mut().is_none_or(|stdin| stdin.write_all(bytes).is_err()) {
            self.finish()?;
            bail!("ffmpeg stopped early");
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<()> {
        let status = self.child.wait()?;
        let mut log = Vec::new();
        self.log.rewind()?;
        self.log.read_to_end(&mut log)?;
        ensure!(status.success(), "ffmpeg failed: {}", String::from_utf8_lossy(&log).trim());
        Ok(())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

fn shell_word(word: &str) -> String {
    if word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) {
        word.into()
    } else if cfg!(windows) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', "'\\''"))
    }
}

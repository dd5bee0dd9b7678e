//! Encodes frames and their sound through ffmpeg. Without ffmpeg it keeps them, and says how to encode them.

use std::io::{ErrorKind, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use boomcam_scene::Image;
use tempfile::TempDir;

use crate::picture::save_png;

/// Players want even sides and 4:2:0, and assume BT.709 for a picture this large.
const PICTURE: [&str; 10] = [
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
/// These formats hold no sound, and choose their own pixels.
const PICTURES_ONLY: [&str; 3] = ["gif", "apng", "webp"];

pub struct Video {
    path: PathBuf,
    fps: u32,
    /// Beside the video, so that the finished file can be moved into place. An old one stays until then.
    work: TempDir,
    sink: Option<Sink>,
    pub frames: u64,
}

enum Sink {
    Encoder(Ffmpeg),
    Pictures,
}

impl Video {
    pub fn create(path: &Path, fps: u32) -> Result<Self> {
        ensure!(
            path.extension().is_some() && !path.is_dir(),
            "a video needs a file's name with a format, such as .mp4"
        );
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        std::fs::create_dir_all(folder)?;
        let prefix = format!("{}-frames-", path.file_stem().unwrap_or_default().to_string_lossy().replace('%', ""));
        Ok(Self {
            work: tempfile::Builder::new().prefix(&prefix).tempdir_in(folder)?,
            path,
            fps,
            sink: None,
            frames: 0,
        })
    }

    pub fn audio_path(&self) -> PathBuf {
        self.work.path().join("audio.wav")
    }

    /// How many frames are owed by `seconds` into the script. Each shows the moment at its end.
    pub fn frames_due(&self, seconds: f64) -> u64 {
        ((seconds * f64::from(self.fps) + 1e-6) as u64).saturating_sub(self.frames)
    }

    pub fn add(&mut self, image: &Image) -> Result<()> {
        let sink = match self.sink.take() {
            Some(sink) => sink,
            None => self.start(image)?,
        };
        match self.sink.insert(sink) {
            Sink::Encoder(ffmpeg) => ffmpeg.write(image.pixels.as_flattened())?,
            Sink::Pictures => save_png(image, &self.work.path().join(format!("{:06}.png", self.frames)))?,
        }
        self.frames += 1;
        Ok(())
    }

    /// Call it once the sound is written. Returns the video's path, or else the command that would make it.
    pub fn finish(mut self) -> Result<String> {
        match self.sink.take() {
            None => bail!("the script is too short for a single frame"),
            Some(Sink::Encoder(mut ffmpeg)) => ffmpeg.finish()?,
            Some(Sink::Pictures) => return Ok(self.keep_frames()),
        }
        let mut finished = self.part("silent");
        if self.has_sound() {
            let mut mux = Command::new("ffmpeg");
            mux.arg("-i").arg(&finished).arg("-i").arg(self.audio_path()).args(["-c:v", "copy"]);
            finished = self.part("whole");
            Ffmpeg::spawn(mux.arg(&finished))?.finish()?;
        }
        std::fs::rename(finished, &self.path)?;
        Ok(self.path.display().to_string())
    }

    fn start(&self, image: &Image) -> Result<Sink> {
        let mut encode = Command::new("ffmpeg");
        encode.args(["-f", "rawvideo", "-pixel_format", "rgba", "-framerate", &self.fps.to_string()]);
        encode.args(["-video_size", &format!("{}x{}", image.width, image.height), "-i", "-"]);
        match Ffmpeg::spawn(encode.args(self.picture_options()).arg(self.part("silent"))) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Sink::Pictures),
            ffmpeg => Ok(Sink::Encoder(ffmpeg.context("ffmpeg could not be started")?)),
        }
    }

    fn keep_frames(self) -> String {
        let (fps, text) = (self.fps.to_string(), |path: &Path| path.display().to_string());
        // In the name of a sequence, a percent sign is ffmpeg's own unless it is doubled.
        let frames = format!("{}/%06d.png", text(self.work.path()).replace('%', "%%"));
        let (audio, video) = (text(&self.audio_path()), text(&self.path));
        let mut words = vec!["ffmpeg", "-framerate", &fps, "-i", &frames];
        words.extend(["-i", &audio].into_iter().filter(|_| self.has_sound()));
        words.extend(self.picture_options().iter().chain([&video.as_str()]));
        let command = words.into_iter().map(shell_word).collect::<Vec<String>>().join(" ");
        crate::warn(format_args!(
            "ffmpeg was not found, so the frames are kept in {}; this encodes them:",
            self.work.keep().display()
        ));
        command
    }

    fn has_sound(&self) -> bool {
        !self.path.extension().is_some_and(|own| PICTURES_ONLY.iter().any(|silent| own.eq_ignore_ascii_case(silent)))
    }

    fn picture_options(&self) -> &'static [&'static str] {
        if self.has_sound() { &PICTURE } else { &[] }
    }

    /// ffmpeg tells the format by the extension.
    fn part(&self, name: &str) -> PathBuf {
        self.work.path().join(name).with_extension(self.path.extension().unwrap_or_default())
    }
}

struct Ffmpeg {
    child: Child,
    /// A file, since a pipe that nobody reads would fill and stall it.
    log: std::fs::File,
}

impl Ffmpeg {
    fn spawn(command: &mut Command) -> std::io::Result<Self> {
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
        let (status, mut log) = (self.child.wait()?, Vec::new());
        self.log.rewind().and_then(|()| self.log.read_to_end(&mut log))?;
        ensure!(status.success(), "ffmpeg failed: {}", String::from_utf8_lossy(&log).trim());
        Ok(())
    }
}

fn shell_word(word: &str) -> String {
    match word {
        _ if word.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_./:".contains(letter)) => word.into(),
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', "'\\''")),
    }
}

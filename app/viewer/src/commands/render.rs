//! `boomcam render`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use boomcam_audio::Recording;
use boomcam_play::Frame;
use boomcam_play::script::{ClipFrame, Command, Playback, Script};

use super::headless::{Headless, Product};
use super::studio::Studio;
use crate::cli::RenderArgs;
use crate::interrupt::Interrupt;
use crate::media::{SOUNDTRACK, save_png};
use crate::picture::FrameSnapshot;
use crate::suites::Report;
use crate::video::Video;
use crate::{setup, soundtrack};

pub fn render(args: &RenderArgs) -> Result<()> {
    let script = args.script.as_deref().map_or_else(|| Ok(Script::default()), setup::script)?;
    let mut headless = Headless::new(script, &args.start)?;
    if let Some(size) = args.size {
        headless.play.apply(&Command::Size(size));
    }
    if let Some(suite) = args.suite {
        headless.playback = Playback::new(suite.script(&headless.play, args.size)?);
    }
    headless.playback.frames_per_second = args.fps.into();
    let interrupt = Interrupt::defer()?;
    let video = args.video.as_deref().map(|path| Video::create(path, args.fps)).transpose()?;
    headless.keeps_size = video.is_some() && args.size.is_some();
    let audio_draft = args.out.as_ref().map(|out| SOUNDTRACK.draft(&out.join("audio.wav"))).transpose()?;
    let audio_path = match (&video, &audio_draft) {
        (Some(video), _) => video.audio_path(),
        (None, Some(draft)) => draft.path().into(),
        (None, None) => bail!("render needs --out or --video"),
    };
    let in_audio = || audio_path.display().to_string();
    let mut audio = Recording::create(&audio_path, soundtrack::load(crate::warn)?).with_context(in_audio)?;
    let mut job = Job {
        studio: Studio::new()?,
        report: args.suite.map(|_| Report::default()),
        out: args.out.as_deref(),
        video,
        headless,
    };

    while let Some(product) = job.headless.advance()? {
        interrupt.check()?;
        match product {
            Product::Frame { frame, clip } => {
                let (notes, wind) = soundtrack::part(&frame, job.headless.play.settings());
                for note in notes {
                    audio.mixer.play(note);
                }
                audio.mixer.set_ambience(wind);
                audio.run_until(frame.time).with_context(in_audio)?;
                let time = frame.time;
                job.frame(*frame, clip)?;
                job.film(time)?;
            }
            Product::Shot(name) => job.shot(name)?,
        }
    }
    interrupt.check()?;
    audio.finish().with_context(in_audio)?;
    if let Some(draft) = audio_draft {
        if job.video.is_some() {
            std::fs::copy(&audio_path, draft.path()).with_context(|| draft.path().display().to_string())?;
        }
        draft.commit()?;
    }
    if let Some(video) = job.video {
        print(&video.finish()?);
    }
    if let (Some(report), Some(out)) = (job.report, job.out) {
        report.write(&job.studio.gpu, out)?;
    }
    Ok(())
}

struct Job<'a> {
    headless: Headless,
    studio: Studio,
    /// Without it, shots and clips are skipped.
    out: Option<&'a Path>,
    report: Option<Report>,
    video: Option<Video>,
}

impl Job<'_> {
    fn frame(&mut self, frame: Frame, clip: Option<ClipFrame>) -> Result<()> {
        let play = &self.headless.play;
        if let (Some(report), Some(clip)) = (&mut self.report, &clip) {
            report.add_clip_frame(&clip.clip, &frame, play.level());
        }
        self.studio.add(FrameSnapshot::of(play, frame));
        if let (Some(out), Some(clip)) = (self.out, clip) {
            self.save(out.join("clips").join(&clip.clip).join(clip.file_name()), false)?;
        }
        Ok(())
    }

    fn film(&mut self, seconds: f64) -> Result<()> {
        let Some(video) = &mut self.video else { return Ok(()) };
        // A video has one size.
        self.headless.keeps_size = true;
        video.run_until(seconds, || self.studio.latest())
    }

    fn shot(&mut self, name: String) -> Result<()> {
        let Some(out) = self.out else { return Ok(()) };
        // A shot before any frame shows the start.
        if !self.studio.has_frame() {
            let frame = self.headless.play.frame(0.0)?;
            self.studio.add(FrameSnapshot::of(&self.headless.play, frame));
        }
        let image = self.save(out.join(format!("{name}.png")), true)?;
        if let Some(report) = &mut self.report {
            report.add_photograph(name, &image);
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf, is_shot: bool) -> Result<boomcam_scene::Image> {
        let scale = if is_shot { self.headless.play.settings().capture.scale } else { 1 };
        let image = if scale > 1 { self.studio.enlarged(scale) } else { self.studio.latest() };
        let saved = image.and_then(|image| save_png(&image, &path).map(|()| image));
        let image = saved.map_err(|error| self.headless.playback.error(format_args!("{error:#}")))?;
        print(&path.display().to_string());
        Ok(image)
    }
}

/// The files are the result, so a closed pipe does not stop them.
fn print(line: &str) {
    drop(writeln!(std::io::stdout(), "{line}"));
}

//! `boomcam render`.

use std::io::Write;

use anyhow::{Context, Result};
use boomcam_audio::Recording;
use boomcam_play::script::{Command, Playback, Script};

use super::headless::{Headless, Moment};
use super::studio::Studio;
use crate::cli::RenderArgs;
use crate::picture::{Still, save_png};
use crate::suites::Report;
use crate::{setup, soundtrack};

pub fn render(args: &RenderArgs) -> Result<()> {
    let script = args.script.as_deref().map_or_else(|| Ok(Script::default()), setup::script)?;
    let mut headless = Headless::new(script, &args.start)?;
    if let Some(size) = args.size {
        headless.play.apply(&Command::Size(size));
    }
    let mut report = None;
    if let Some(suite) = args.suite {
        headless.playback = Playback::new(suite.script(&headless.play, args.size)?);
        report = Some(Report::default());
    }
    std::fs::create_dir_all(&args.out).with_context(|| args.out.display().to_string())?;
    let mut studio = Studio::new()?;
    let audio_path = args.out.join("audio.wav");
    let in_audio = || audio_path.display().to_string();
    let mut audio = Recording::create(&audio_path, soundtrack::load(crate::warn)?).with_context(in_audio)?;

    while let Some(moment) = headless.advance()? {
        let play = &mut headless.play;
        let (path, shot) = match moment {
            Moment::Frame(frame, clip) => {
                let (notes, wind) = soundtrack::part(&frame, play.settings());
                notes.into_iter().for_each(|note| audio.mixer.play(note));
                audio.mixer.set_ambience(wind);
                audio.run_until(frame.time).with_context(in_audio)?;
                if let (Some(report), Some((name, _))) = (&mut report, &clip) {
                    report.add_clip_frame(name, &frame, play.level());
                }
                studio.add(Still::of(play, *frame));
                let Some((name, number)) = clip else { continue };
                (args.out.join("clips").join(name).join(format!("{number:04}.png")), None)
            }
            Moment::Shot(name) => (args.out.join(format!("{name}.png")), Some(name)),
        };
        // A shot before any frame shows the start.
        if !studio.has_frame() {
            let frame = play.frame(0.0)?;
            studio.add(Still::of(play, frame));
        }
        let saved = studio.photograph().and_then(|image| save_png(&image, &path).map(|()| image));
        let image = saved.map_err(|error| headless.playback.error(format_args!("{error:#}")))?;
        if let (Some(report), Some(name)) = (&mut report, shot) {
            report.add_photograph(name, &image);
        }
        // The pictures are the result, so a closed pipe does not stop them.
        drop(writeln!(std::io::stdout(), "{}", path.display()));
    }
    audio.finish().with_context(in_audio)?;
    report.map_or(Ok(()), |report| report.write(&studio.gpu, &args.out))
}

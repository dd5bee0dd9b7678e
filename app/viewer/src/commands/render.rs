//! `boomcam render`.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_audio::Recording;
use boomcam_play::script::Script;
use boomcam_play::{Level, Play};
use boomcam_renderer::{Gpu, Offscreen, Stage};

use super::headless::{Headless, Moment};
use crate::cli::RenderArgs;
use crate::picture::{Picture, Still, save_png};
use crate::suites::Suite;
use crate::{setup, soundtrack};

pub fn render(args: &RenderArgs) -> Result<()> {
    let script = match (&args.script, args.suite) {
        (Some(path), _) => setup::script(path)?,
        (None, suite) => Script::parse(&suite.map(Suite::script).unwrap_or_default(), "the suite", Path::new(""))?,
    };
    let mut headless = Headless::new(script, &args.start)?;
    std::fs::create_dir_all(&args.out).with_context(|| args.out.display().to_string())?;
    let mut studio = Studio::new()?;
    let audio_path = args.out.join("audio.wav");
    let in_audio = || audio_path.display().to_string();
    let mut audio = Recording::create(&audio_path, soundtrack::load(crate::warn)?).with_context(in_audio)?;
    let mut last: Option<Still> = None;
    while let Some(moment) = headless.advance()? {
        let path = match moment {
            Moment::Frame(frame, clip) => {
                let (notes, wind) = soundtrack::part(&frame, headless.play.settings());
                notes.into_iter().for_each(|note| audio.mixer.play(note));
                audio.mixer.set_ambience(wind);
                audio.run_until(frame.time).with_context(in_audio)?;
                last = Some(Still::of(&headless.play, *frame));
                let Some((name, number)) = clip else { continue };
                args.out.join("clips").join(name).join(format!("{number:04}.png"))
            }
            Moment::Shot(name) => args.out.join(format!("{name}.png")),
        };
        let still = match &last {
            Some(still) => still,
            None => last.insert(first_still(&mut headless.play)?),
        };
        studio.photograph(still, &path).map_err(|error| headless.playback.error(format_args!("{error:#}")))?;
        // The pictures are the result, so a closed pipe does not stop them.
        drop(writeln!(std::io::stdout(), "{}", path.display()));
    }
    audio.finish().with_context(in_audio)
}

/// A shot before any frame shows the start.
fn first_still(play: &mut Play) -> Result<Still> {
    let frame = play.frame(0.0)?;
    Ok(Still::of(play, frame))
}

struct Studio {
    gpu: Gpu,
    picture: Picture,
    /// Built when first photographed.
    stage: Option<(Arc<Level>, Stage)>,
}

impl Studio {
    fn new() -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self { picture: Picture::new(&gpu, Offscreen::FORMAT), gpu, stage: None })
    }

    fn photograph(&mut self, still: &Still, path: &Path) -> Result<()> {
        self.stage.take_if(|(level, _)| !Arc::ptr_eq(level, &still.level));
        let build =
            || (still.level.clone(), Stage::new(&self.gpu, &still.level.scene, &still.avatar, &still.settings.render));
        let (_, stage) = self.stage.get_or_insert_with(build);
        save_png(&self.picture.photograph(&self.gpu, stage, still, 1.0)?, path)
    }
}

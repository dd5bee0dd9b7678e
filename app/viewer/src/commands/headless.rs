//! Plays a script to its end with no window.

use anyhow::Result;
use boomcam_play::script::{Beat, Command, Playback, Script};
use boomcam_play::{Frame, MapSource, Play, Reply};

use crate::cli::StartArgs;
use crate::setup;

/// What happened, for the command that is listening.
pub enum Moment {
    /// A frame was run. In a clip, it has that clip's name and its number.
    Frame(Box<Frame>, Option<(String, u64)>),
    Shot(String),
}

pub struct Headless {
    pub play: Play,
    pub playback: Playback,
    /// Skips the script's `size` commands.
    pub keeps_size: bool,
    first_map: MapSource,
}

impl Headless {
    pub fn new(script: Script, args: &StartArgs) -> Result<Self> {
        let settings = setup::settings(&args.settings)?;
        let first_map = setup::first_map(args, &script);
        let mut play = Play::new(setup::level(first_map.clone())?, settings);
        if args.avatar.is_some() {
            play.wear(setup::body(args.avatar.as_deref())?);
        }
        Ok(Self { play, playback: Playback::new(script), keeps_size: false, first_map })
    }

    /// Plays on to the next frame or shot. What commands say goes to standard error.
    pub fn advance(&mut self) -> Result<Option<Moment>> {
        while let Some(beat) = self.playback.next_beat(&self.play) {
            match beat {
                Beat::Apply(Command::Size(_)) if self.keeps_size => {}
                Beat::Apply(command) => {
                    if let Some(Reply::Text(text)) = self.play.apply(&command) {
                        crate::log(text);
                    }
                }
                Beat::Load(map) => self
                    .play
                    .enter(setup::level(map.or_as(&self.first_map)).map_err(|error| self.playback.error(error))?),
                Beat::Reload => {
                    let level = setup::level(self.play.level().source.clone());
                    self.play.refresh(level.map_err(|error| self.playback.error(error))?);
                }
                Beat::Wear(path) => {
                    self.play.wear(setup::body(Some(&path)).map_err(|error| self.playback.error(error))?)
                }
                Beat::Frame { seconds, clip } => {
                    let frame = self.play.frame(seconds).map_err(|error| self.playback.error(error))?;
                    frame.remark.iter().for_each(crate::log);
                    return Ok(Some(Moment::Frame(Box::new(frame), clip)));
                }
                Beat::Shot(name) => return Ok(Some(Moment::Shot(name))),
                Beat::Quit => break,
            }
        }
        Ok(None)
    }
}

//! Plays a script to its end with no window.

use std::ops::ControlFlow::{self, Break, Continue};

use anyhow::Result;
use boomcam_play::script::{ClipFrame, Command, HostCommand, Instruction, Playback, Script};
use boomcam_play::{Frame, MapSource, Play, Reply};

use crate::cli::StartArgs;
use crate::setup;

/// What a script gives to the command that plays it.
pub enum Product {
    Frame { frame: Box<Frame>, clip: Option<ClipFrame> },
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
        let script = setup::overrule(script, args)?;
        let first_map = setup::first_map(args, &script);
        let mut play = Play::new(setup::level(first_map.clone())?, settings);
        if args.avatar.is_some() {
            play.wear(setup::body(args.avatar.as_deref())?);
        }
        Ok(Self { play, playback: Playback::new(script), keeps_size: false, first_map })
    }

    /// Plays on to the next frame or shot. What commands say goes to standard error.
    pub fn advance(&mut self) -> Result<Option<Product>> {
        while let Some(instruction) = self.playback.next_instruction(&self.play) {
            let flow = match instruction {
                Instruction::Play(command) => {
                    self.apply(&command);
                    Ok(Continue(()))
                }
                Instruction::Host(command) => self.run_host_command(command),
                Instruction::Frame { seconds, clip } => self.run_frame(seconds, clip).map(|frame| Break(Some(frame))),
            };
            if let Break(product) = flow.map_err(|error| self.playback.error(error))? {
                return Ok(product);
            }
        }
        Ok(None)
    }

    fn apply(&mut self, command: &Command) {
        if self.keeps_size && matches!(command, Command::Size(_)) {
            return;
        }
        if let Some(Reply::Text(text)) = self.play.apply(command) {
            crate::log(text);
        }
    }

    /// Breaks with a shot, or with nothing if the script has quit.
    fn run_host_command(&mut self, command: HostCommand) -> Result<ControlFlow<Option<Product>>> {
        match command {
            HostCommand::Map(map) => self.play.enter(setup::level(map.or_as(&self.first_map))?),
            HostCommand::Reload => self.play.refresh(setup::level(self.play.level().source.clone())?),
            HostCommand::Avatar(path) => self.play.wear(setup::body(Some(&path))?),
            HostCommand::Shot(name) => return Ok(Break(Some(Product::Shot(name)))),
            HostCommand::Quit => return Ok(Break(None)),
        }
        Ok(Continue(()))
    }

    fn run_frame(&mut self, seconds: f64, clip: Option<ClipFrame>) -> Result<Product> {
        let frame = self.play.frame(seconds)?;
        if let Some(remark) = &frame.remark {
            crate::log(remark);
        }
        Ok(Product::Frame { frame: Box::new(frame), clip })
    }
}

//! The play behind the window. Every change to it passes through here, so that a recording misses none.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use boomcam_camera::Mode;
use boomcam_play::input::Action;
use boomcam_play::script::{Command, HostCommand, Instruction, Playback, Script, Statement, TimelineCommand, VERSION};
use boomcam_play::{Body, FileError, Frame, Level, Play, Reply};

use super::recorder::Recorder;

/// A script's frame counts for at most this much real time, so that a huge `step` does not freeze the window.
const LONGEST_WAIT_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScriptPace {
    RealTime,
    /// It waits until the user's replay has ended.
    Held,
    /// It runs as fast as it can, to fill the timeline.
    Rushed,
}

pub struct Session {
    play: Play,
    /// The script that is playing. Meanwhile the devices do not reach the play.
    playback: Option<Playback>,
    pace: ScriptPace,
    /// Real time that the script has yet to play.
    seconds_owed: f64,
    recorder: Recorder,
}

impl Session {
    pub fn start(play: Play, script: Script, mut recorder: Recorder) -> Result<Self> {
        for statement in play.opening() {
            recorder.record(statement)?;
        }
        Ok(Self {
            play,
            playback: Some(Playback::new(script)),
            pace: ScriptPace::RealTime,
            seconds_owed: 0.0,
            recorder,
        })
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn apply(&mut self, command: &Command) -> Result<Option<Reply>> {
        self.recorder.record(command)?;
        Ok(self.play.apply(command))
    }

    pub fn frame(&mut self, seconds: f64) -> Result<Frame> {
        let frame = self.play.frame(seconds)?;
        self.recorder.record_frame(&frame, seconds)?;
        Ok(frame)
    }

    pub fn enter(&mut self, level: Arc<Level>) -> Result<()> {
        self.recorder.record(HostCommand::Map(level.source.absolute()))?;
        self.play.enter(level);
        Ok(())
    }

    pub fn refresh(&mut self, level: Arc<Level>) -> Result<()> {
        self.recorder.record(HostCommand::Reload)?;
        self.play.refresh(level);
        Ok(())
    }

    pub fn wear(&mut self, body: Body) -> Result<()> {
        self.recorder.record(HostCommand::Avatar(body.path.clone()))?;
        self.play.wear(body);
        Ok(())
    }

    /// The play restarts where it is, because a recording replays exactly only from a state that commands can restore.
    pub fn start_recording(&mut self, path: &Path) -> Result<()> {
        let mut opening = self.play.opening();
        opening.extend(self.play.pose().into_iter().map(Statement::Play));
        self.recorder.start_excerpt(path, &opening)?;
        self.play.apply(&Command::Restart);
        Ok(())
    }

    /// Returns the file's path, if a recording was under way.
    pub fn stop_recording(&mut self) -> Option<PathBuf> {
        self.recorder.stop_excerpt()
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_recording_excerpt()
    }

    /// Why the recording has stopped by itself, once.
    pub fn take_recording_failure(&mut self) -> Option<FileError> {
        self.recorder.take_excerpt_failure()
    }

    pub fn has_script(&self) -> bool {
        self.playback.is_some()
    }

    /// `None` if there is no script.
    pub fn script_pace(&self) -> Option<ScriptPace> {
        self.has_script().then_some(self.pace)
    }

    pub fn set_script_pace(&mut self, pace: ScriptPace) {
        self.pace = pace;
    }

    /// Plays a script from the present state, in place of any other script.
    pub fn continue_with(&mut self, script: Script) {
        self.playback = Some(Playback::new(script));
        self.pace = ScriptPace::RealTime;
    }

    /// Plays a script after ending any pause or replay, and letting go of every key and stick.
    pub fn start_script(&mut self, name: &str, statements: impl IntoIterator<Item = Statement>) {
        self.continue_with(Script::of(name, self.preparation().chain(statements)));
    }

    /// Plays a script from a fresh start at the spawn, as fast as it can, on a timeline that keeps all of it.
    pub fn rush_script(&mut self, script: Script) {
        let fresh_start = [
            Command::Timeline(TimelineCommand::Keep(true)),
            Command::Mode(Mode::Player),
            Command::Distance(0.0),
            Command::Lock(None),
            Command::Aim(false),
            Command::Noclip(!self.play.level().has_floor),
            Command::Action(Action::Respawn),
            Command::Restart,
        ];
        self.continue_with(script.for_timeline(self.preparation().chain(fresh_start.map(Statement::Play)).collect()));
        self.pace = ScriptPace::Rushed;
    }

    fn preparation(&self) -> impl Iterator<Item = Statement> + use<> {
        let resume = self.play.is_paused().then_some(Command::Action(Action::Pause));
        let go_live = self.play.playhead().map(|_| Command::Timeline(TimelineCommand::Live));
        resume.into_iter().chain(go_live).chain(self.play.releases()).map(Statement::Play)
    }

    /// Ends the script, if there is one, and lets go of whatever it held.
    pub fn stop_script(&mut self) -> Result<Option<Playback>> {
        let Some(playback) = self.playback.take() else { return Ok(None) };
        for release in self.play.releases().into_iter().chain(self.return_to_own_version()) {
            self.apply(&release)?;
        }
        Ok(Some(playback))
    }

    /// Lets the script play for this much more real time.
    pub fn allow_script(&mut self, seconds: f64) {
        self.seconds_owed = self.seconds_owed.min(0.0) + seconds;
    }

    /// `None` if there is no script, or it has ended, or it is ahead of the clock.
    pub fn next_instruction(&mut self) -> Option<Instruction> {
        if self.pace == ScriptPace::Held && self.play.playhead().is_none() {
            self.pace = ScriptPace::RealTime;
        }
        match self.pace {
            ScriptPace::Rushed => self.seconds_owed = LONGEST_WAIT_SECONDS,
            ScriptPace::RealTime if self.seconds_owed > 0.0 => {}
            ScriptPace::RealTime | ScriptPace::Held => return None,
        }
        let instruction = self.playback.as_mut()?.next_instruction(&self.play);
        match &instruction {
            Some(Instruction::Frame { seconds, .. }) => self.seconds_owed -= seconds.min(LONGEST_WAIT_SECONDS),
            Some(_) => {}
            None => match self.return_to_own_version() {
                Some(command) => return Some(Instruction::Play(command)),
                None => self.playback = None,
            },
        }
        instruction
    }

    /// What ends an older script's hold on the play, if it has one. The user then has every key and animation again.
    fn return_to_own_version(&self) -> Option<Command> {
        (self.play.version() != VERSION).then_some(Command::Version(VERSION))
    }
}

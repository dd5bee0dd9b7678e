//! The play behind the window, with its opening script, its recording and its trace.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use boomcam_play::input::Action;
use boomcam_play::output::Stream;
use boomcam_play::script::{Beat, Command, Playback, RECORDING, Script};
use boomcam_play::settings::Change;
use boomcam_play::{Body, FileError, Frame, Level, MapSource, Play, Reply, Settings, TRACE, TraceLine};

/// What the command line asked for.
pub struct Launch {
    pub map: MapSource,
    pub body: Body,
    pub settings: Settings,
    /// The changes that the user made to the defaults, unless they named a preset.
    pub asked: Option<Vec<Change>>,
    pub script: Script,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
}

pub struct Session {
    pub play: Play,
    /// The script that is playing. Meanwhile the devices do not reach the play.
    pub playback: Option<Playback>,
    /// The command line's scale and up axis hold for the script's maps too.
    pub first_map: MapSource,
    /// Real time that the script has yet to play.
    seconds_owed: f64,
    recording: Option<Stream>,
    /// A recording that was started in mid-play.
    take: Option<Stream>,
    /// Why that had to stop, until the user has been told. Play goes on.
    pub lost_take: Option<anyhow::Error>,
    trace: Option<Stream>,
}

impl Session {
    pub fn start(launch: Launch, level: Arc<Level>) -> Result<Self> {
        let mut session = Self {
            play: Play::new(level, launch.settings),
            playback: Some(Playback::new(launch.script)),
            first_map: launch.map,
            seconds_owed: 0.0,
            recording: launch.record.map(|path| RECORDING.stream(&path)).transpose()?,
            take: None,
            lost_take: None,
            trace: launch.trace.map(|path| TRACE.stream(&path)).transpose()?,
        };
        if launch.body.path != session.play.body().path {
            session.play.wear(launch.body);
        }
        session.play.opening().iter().try_for_each(|command| session.record(command))?;
        Ok(session)
    }

    pub fn apply(&mut self, command: &Command) -> Result<Option<Reply>> {
        self.record(command)?;
        Ok(self.play.apply(command))
    }

    pub fn is_recording(&self) -> bool {
        self.take.is_some()
    }

    pub fn start_take(&mut self, path: &Path) -> Result<()> {
        let mut take = RECORDING.stream(path)?;
        for command in [self.play.opening(), self.play.pose()].concat() {
            take.write_line(command)?;
        }
        self.apply(&Command::Restart)?;
        self.take = Some(take);
        Ok(())
    }

    pub fn stop_take(&mut self) -> Option<PathBuf> {
        self.take.take().map(|take| take.path().into())
    }

    pub fn frame(&mut self, seconds: f64) -> Result<Frame> {
        let frame = self.play.frame(seconds)?;
        self.record(&Command::Step(seconds))?;
        if let Some(trace) = &mut self.trace {
            trace.write_line(TraceLine::new(&frame))?;
        }
        // Every frame, so that they can be followed live and survive a crash.
        for output in self.recording.iter_mut().chain(&mut self.trace) {
            output.flush()?;
        }
        self.write_take(Stream::flush);
        Ok(frame)
    }

    /// Plays these as a script, out of the pause and with nothing held.
    pub fn start_script(&mut self, name: &str, commands: impl IntoIterator<Item = Command>) {
        let resume = self.play.is_paused().then_some(Command::Action(Action::Pause));
        let commands = resume.into_iter().chain(self.play.releases()).chain(commands);
        self.playback = Some(Playback::new(Script::of(name, commands)));
    }

    /// Ends the script, if there is one, and lets go of whatever it held.
    pub fn stop_script(&mut self) -> Result<Option<Playback>> {
        let Some(playback) = self.playback.take() else { return Ok(None) };
        self.play.releases().iter().try_for_each(|release| self.apply(release).map(drop))?;
        Ok(Some(playback))
    }

    /// Lets the script play for this much more real time.
    pub fn allow(&mut self, seconds: f64) {
        self.seconds_owed = self.seconds_owed.min(0.0) + seconds;
    }

    /// The script's next beat, unless it has ended or is ahead of the clock.
    pub fn next_beat(&mut self) -> Option<Beat> {
        let beat = self.playback.as_mut().filter(|_| self.seconds_owed > 0.0)?.next_beat(&self.play);
        match &beat {
            Some(Beat::Frame { seconds, .. }) => self.seconds_owed -= seconds.min(1.0),
            Some(_) => {}
            None => self.playback = None,
        }
        beat
    }

    pub fn record(&mut self, command: &Command) -> Result<()> {
        self.write_take(|take| take.write_line(command));
        Ok(self.recording.iter_mut().try_for_each(|recording| recording.write_line(command))?)
    }

    fn write_take(&mut self, write: impl FnOnce(&mut Stream) -> Result<(), FileError>) {
        if let Some(Err(error)) = self.take.as_mut().map(write) {
            (self.take, self.lost_take) = (None, Some(error.into()));
        }
    }
}

//! The play behind the window, with its opening script, its recording and its trace.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_play::input::Action;
use boomcam_play::script::{Beat, Command, Playback, Script};
use boomcam_play::settings::Change;
use boomcam_play::{Body, Frame, Level, MapSource, Play, Reply, Settings, TraceLine};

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
    recording: Option<Output>,
    /// A recording that was started in mid-play.
    take: Option<Output>,
    /// Why that had to stop, until the user has been told. Play goes on.
    pub lost_take: Option<anyhow::Error>,
    trace: Option<Output>,
}

impl Session {
    pub fn start(launch: Launch, level: Arc<Level>) -> Result<Self> {
        let mut session = Self {
            play: Play::new(level, launch.settings),
            playback: Some(Playback::new(launch.script)),
            first_map: launch.map,
            seconds_owed: 0.0,
            recording: launch.record.as_deref().map(Output::create).transpose()?,
            take: None,
            lost_take: None,
            trace: launch.trace.as_deref().map(Output::create).transpose()?,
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
        let mut take = Output::create(path)?;
        for command in [self.play.opening(), self.play.pose()].concat() {
            take.write(|out| writeln!(out, "{command}"))?;
        }
        self.apply(&Command::Restart)?;
        self.take = Some(take);
        Ok(())
    }

    pub fn stop_take(&mut self) -> Option<PathBuf> {
        self.take.take().map(|take| take.path)
    }

    pub fn frame(&mut self, seconds: f64) -> Result<Frame> {
        let frame = self.play.frame(seconds)?;
        self.record(&Command::Step(seconds))?;
        if let Some(trace) = &mut self.trace {
            trace.write(|out| TraceLine::new(&frame).write(out))?;
        }
        // Every frame, so that they can be followed live and survive a crash.
        for output in self.recording.iter_mut().chain(&mut self.trace) {
            output.write(Write::flush)?;
        }
        self.write_take(Write::flush);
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
        self.write_take(|out| writeln!(out, "{command}"));
        self.recording.iter_mut().try_for_each(|recording| recording.write(|out| writeln!(out, "{command}")))
    }

    fn write_take(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<()>) {
        if let Some(Err(error)) = self.take.as_mut().map(|take| take.write(write)) {
            (self.take, self.lost_take) = (None, Some(error));
        }
    }
}

/// A file whose errors name it.
struct Output {
    path: PathBuf,
    out: BufWriter<File>,
}

impl Output {
    fn create(path: &Path) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            out: BufWriter::new(File::create(path).with_context(|| path.display().to_string())?),
        })
    }

    fn write(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> std::io::Result<()>) -> Result<()> {
        write(&mut self.out).with_context(|| self.path.display().to_string())
    }
}

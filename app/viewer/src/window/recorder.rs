//! Writes what is played to the recordings and the trace.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use boomcam_play::output::Stream;
use boomcam_play::script::{Command, RECORDING, Statement, Timing};
use boomcam_play::{FileError, Frame, TRACE, TraceLine};

/// A failure to write a file that the command line named ends the viewer, because that file is what the run is for. A
/// failure to write the recording that a key started ends only that recording.
pub struct Recorder {
    /// The file of `--record`.
    whole_run: Option<Stream>,
    /// The file of `--trace`.
    trace: Option<Stream>,
    /// The recording that the user started in mid-play.
    excerpt: Option<Stream>,
    /// Why the excerpt had to stop, until the user has been told.
    excerpt_failure: Option<FileError>,
}

impl Recorder {
    pub fn open(record: Option<&Path>, trace: Option<&Path>) -> Result<Self, FileError> {
        Ok(Self {
            whole_run: record.map(|path| RECORDING.stream(path)).transpose()?,
            trace: trace.map(|path| TRACE.stream(path)).transpose()?,
            excerpt: None,
            excerpt_failure: None,
        })
    }

    /// Takes a command of any type.
    pub fn record(&mut self, line: impl Display) -> Result<(), FileError> {
        self.write_excerpt(|excerpt| excerpt.write_line(&line));
        match &mut self.whole_run {
            Some(recording) => recording.write_line(&line),
            None => Ok(()),
        }
    }

    /// Every file is flushed after each frame, so that it can be followed live and survives a crash.
    pub fn record_frame(&mut self, frame: &Frame, seconds: f64) -> Result<(), FileError> {
        self.record(Timing::Step(seconds))?;
        if let Some(recording) = &mut self.whole_run {
            recording.flush()?;
        }
        if let Some(trace) = &mut self.trace {
            trace.write_line(TraceLine::new(frame))?;
            trace.flush()?;
        }
        self.write_excerpt(Stream::flush);
        Ok(())
    }

    /// `opening` must take a fresh play to the state that a `restart` leaves this one in. The caller must restart the
    /// play, which is recorded here for the whole run only.
    pub fn start_excerpt(&mut self, path: &Path, opening: &[Statement]) -> Result<(), FileError> {
        let mut excerpt = RECORDING.stream(path)?;
        for statement in opening {
            excerpt.write_line(statement)?;
        }
        self.record(Command::Restart)?;
        self.excerpt = Some(excerpt);
        Ok(())
    }

    /// Returns the file's path, if an excerpt was being recorded.
    pub fn stop_excerpt(&mut self) -> Option<PathBuf> {
        self.excerpt.take().map(|excerpt| excerpt.path().into())
    }

    pub fn is_recording_excerpt(&self) -> bool {
        self.excerpt.is_some()
    }

    pub fn take_excerpt_failure(&mut self) -> Option<FileError> {
        self.excerpt_failure.take()
    }

    fn write_excerpt(&mut self, write: impl FnOnce(&mut Stream) -> Result<(), FileError>) {
        if let Some(excerpt) = &mut self.excerpt
            && let Err(error) = write(excerpt)
        {
            self.excerpt = None;
            self.excerpt_failure = Some(error);
        }
    }
}

//! The mix as a WAV file: 48 kHz, stereo, 16 bits.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;
use std::sync::Arc;

use crate::{Bank, Mixer};

const RATE: u32 = 48_000;
/// A WAV file holds 4 GiB.
const LONGEST_SECONDS: f64 = 6.0 * 3600.0;

pub struct Recording {
    pub mixer: Mixer,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl Recording {
    pub fn create(path: &Path, bank: Arc<Bank>) -> io::Result<Self> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        Ok(Self {
            mixer: Mixer::new(bank, RATE),
            writer: hound::WavWriter::create(path, spec).map_err(io::Error::other)?,
        })
    }

    /// Mixes on until the recording is `seconds` long.
    pub fn run_until(&mut self, seconds: f64) -> io::Result<()> {
        if seconds > LONGEST_SECONDS {
            return Err(io::Error::other("the sound is over the limit of 6 hours"));
        }
        for _ in self.writer.duration()..(seconds * f64::from(RATE)).round() as u32 {
            for sample in self.mixer.next_frame() {
                self.writer.write_sample((sample * f32::from(i16::MAX)).round() as i16).map_err(io::Error::other)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> io::Result<()> {
        self.writer.finalize().map_err(io::Error::other)
    }
}

//! Plays the mix on the default device, and keeps looking for one while there is none.
//!
//! A thread of its own opens and watches the stream, since either can block. Notes reach the audio callback through
//! a wait-free queue and the ambience's gain through an atomic, so the callback neither locks nor allocates.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample};

use crate::{Bank, Mixer, Note};

const QUEUED_NOTES: usize = 64;
const WATCH_INTERVAL: Duration = Duration::from_millis(100);
const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// A stream that has asked for sound this often has really played.
const LEAST_CALLBACKS: u32 = 10;
/// A stream that has asked for no sound in this many watches is dead, whatever it says.
const STALLED_WATCHES: u32 = 30;

/// Dropping it ends the sound.
pub struct Speakers {
    /// The way to the open stream, if there is one. The callback never touches this lock.
    line: Arc<Mutex<Option<rtrb::Producer<Note>>>>,
    ambience: Arc<AtomicU32>,
}

impl Speakers {
    /// `warn` is called once each time the sound is lost, or if it never starts.
    pub fn start(bank: Arc<Bank>, warn: impl Fn(String) + Send + 'static) -> Self {
        let speakers = Self { line: Arc::default(), ambience: Arc::default() };
        let keeper = Keeper { line: Arc::downgrade(&speakers.line), ambience: speakers.ambience.clone(), bank };
        thread::spawn(move || keeper.run(warn));
        speakers
    }

    /// With no device, the note is dropped.
    pub fn play(&self, note: Note) {
        if let Ok(Some(line)) = self.line.lock().as_deref_mut() {
            _ = line.push(note);
        }
    }

    pub fn set_ambience(&self, gain: f32) {
        self.ambience.store(gain.to_bits(), Relaxed);
    }
}

struct Keeper {
    line: Weak<Mutex<Option<rtrb::Producer<Note>>>>,
    ambience: Arc<AtomicU32>,
    bank: Arc<Bank>,
}

#[derive(Default)]
struct Health {
    callbacks: AtomicU32,
    lost: AtomicBool,
}

impl Keeper {
    fn run(&self, warn: impl Fn(String)) {
        let mut warned = false;
        while self.line.strong_count() > 0 {
            // ALSA would print a dozen lines at every try. A new buffer each time keeps them from piling up.
            #[cfg(target_os = "linux")]
            let _alsa_messages = alsa::Output::local_error_handler();

            let health = Arc::<Health>::default();
            let cause = self.play_until_lost(&health);
            self.connect(None);
            // A device that opens but never plays is the same outage still.
            if health.callbacks.load(Relaxed) >= LEAST_CALLBACKS {
                // Windows ends the stream when the default device changes, so the loss is news only if no other opens.
                warned = false;
                continue;
            }
            if self.line.strong_count() > 0 && !std::mem::replace(&mut warned, true) {
                warn(format!("going on in silence until a sound device is there: {}", cause.replace('\n', " ")));
            }
            thread::sleep(RETRY_INTERVAL);
        }
    }

    /// Returns why it stopped.
    fn play_until_lost(&self, health: &Arc<Health>) -> String {
        let (line, notes) = rtrb::RingBuffer::new(QUEUED_NOTES);
        let _stream = match self.open(notes, health.clone()) {
            Ok(stream) => stream,
            Err(error) => return error.to_string(),
        };
        self.connect(Some(line));
        let (mut callbacks, mut idle_watches) = (0, 0);
        while self.line.strong_count() > 0 && !health.lost.load(Relaxed) && idle_watches < STALLED_WATCHES {
            thread::sleep(WATCH_INTERVAL);
            let before = std::mem::replace(&mut callbacks, health.callbacks.load(Relaxed));
            idle_watches = if callbacks == before { idle_watches + 1 } else { 0 };
        }
        "the device was lost".into()
    }

    fn connect(&self, line: Option<rtrb::Producer<Note>>) {
        if let Some(shared) = self.line.upgrade()
            && let Ok(mut slot) = shared.lock()
        {
            *slot = line;
        }
    }

    fn open(
        &self,
        notes: rtrb::Consumer<Note>,
        health: Arc<Health>,
    ) -> Result<cpal::Stream, Box<dyn std::error::Error>> {
        let device = cpal::default_host().default_output_device().ok_or("there is no output device")?;
        let config = device.default_output_config()?;
        let mixer = Mixer::new(self.bank.clone(), config.sample_rate());
        let feed =
            Feed { mixer, notes, ambience: self.ambience.clone(), channels: config.channels().max(1).into(), health };
        let build = match config.sample_format() {
            SampleFormat::I8 => build_stream::<i8>,
            SampleFormat::U8 => build_stream::<u8>,
            SampleFormat::I16 => build_stream::<i16>,
            SampleFormat::U16 => build_stream::<u16>,
            SampleFormat::I24 => build_stream::<cpal::I24>,
            SampleFormat::I32 => build_stream::<i32>,
            SampleFormat::U32 => build_stream::<u32>,
            SampleFormat::F64 => build_stream::<f64>,
            _ => build_stream::<f32>,
        };
        let stream = build(&device, config.config(), feed)?;
        stream.play()?;
        Ok(stream)
    }
}

/// All that the audio callback owns.
struct Feed {
    mixer: Mixer,
    notes: rtrb::Consumer<Note>,
    ambience: Arc<AtomicU32>,
    channels: usize,
    health: Arc<Health>,
}

impl Feed {
    fn fill<T: SizedSample + FromSample<f32>>(&mut self, out: &mut [T]) {
        while let Ok(note) = self.notes.pop() {
            self.mixer.play(note);
        }
        self.mixer.set_ambience(f32::from_bits(self.ambience.load(Relaxed)));
        self.mixer.fill(out, self.channels, T::from_sample);
        self.health.callbacks.fetch_add(1, Relaxed);
    }
}

fn build_stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    mut feed: Feed,
) -> Result<cpal::Stream, cpal::Error> {
    let health = feed.health.clone();
    // Other errors, such as an underrun, pass. If they do not, the stall shows it.
    let on_error = move |error: cpal::Error| {
        let fatal = matches!(
            error.kind(),
            ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated | ErrorKind::HostUnavailable
        );
        health.lost.fetch_or(fatal, Relaxed);
    };
    device.build_output_stream(
        config,
        move |out: &mut [T], _: &cpal::OutputCallbackInfo| feed.fill(out),
        on_error,
        None,
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clip;

    #[test]
    fn the_callback_allocates_nothing() {
        let clip = Clip::from_frames(vec![[0.5; 2]; 100], 48_000).unwrap();
        let mixer = Mixer::new(Arc::new(Bank { clips: vec![clip.clone()], ambience: clip }), 44_100);
        let (mut line, notes) = rtrb::RingBuffer::new(QUEUED_NOTES);
        let mut feed =
            Feed { mixer, notes, ambience: Arc::new(0.3_f32.to_bits().into()), channels: 6, health: Arc::default() };
        while line.push(Note { clip: 0, gain: 1.0, pitch: 1.0 }).is_ok() {}
        let mut out = [0_i16; 6 * 512];
        assert_eq!(allocation_counter::measure(|| feed.fill(&mut out)).count_total, 0);
        assert!(out[6] > 20_000);
    }
}

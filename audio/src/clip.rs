//! A decoded sound.

use std::f32::consts::FRAC_PI_2;
use std::io::Cursor;

use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

const LONGEST_SECONDS: usize = 600;
const CROSSFADE_SECONDS: f64 = 0.5;
/// Quieter than this share of the peak, the ends of a loop are an encoder's padding.
const PADDING_LEVEL: f32 = 0.02;

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("it is not a WAV, MP3 or Ogg Vorbis file that can be read ({0})")]
    Unreadable(#[from] Error),
    #[error("it holds no sound")]
    Empty,
    #[error("it is over the limit of 10 minutes")]
    TooLong,
}

#[derive(Clone, Debug)]
pub struct Clip {
    /// Left and right. Never empty.
    frames: Vec<[f32; 2]>,
    rate: f64,
}

impl Clip {
    /// Tells the format by content. Mono goes to both sides, and channels after the second are dropped.
    pub fn decode(bytes: Vec<u8>) -> Result<Self, DecodeError> {
        // symphonia has a few assertions that a damaged header can reach.
        std::panic::catch_unwind(|| decode(bytes)).unwrap_or(Err(Error::DecodeError("its header is damaged").into()))
    }

    pub fn from_frames(frames: Vec<[f32; 2]>, rate: u32) -> Result<Self, DecodeError> {
        if frames.is_empty() || rate == 0 { Err(DecodeError::Empty) } else { Ok(Self { frames, rate: rate.into() }) }
    }

    /// Trims the silence that an encoder adds, and fades the end into the start at equal power.
    pub fn into_loop(mut self) -> Self {
        let level = |frame: &[f32; 2]| frame[0].abs().max(frame[1].abs());
        let threshold = PADDING_LEVEL * self.frames.iter().map(level).fold(0.0, f32::max);
        let is_loud = |frame: &[f32; 2]| level(frame) >= threshold;
        self.frames.truncate(self.frames.iter().rposition(is_loud).map_or(1, |last| last + 1));
        self.frames.drain(..self.frames.iter().position(is_loud).unwrap_or(0));

        let overlap = ((CROSSFADE_SECONDS * self.rate) as usize).min(self.frames.len() / 3);
        let tail = self.frames.split_off(self.frames.len() - overlap);
        for (index, (head, tail)) in self.frames.iter_mut().zip(tail).enumerate() {
            let (rising, falling) = (FRAC_PI_2 * index as f32 / overlap as f32).sin_cos();
            *head = [0, 1].map(|side| head[side] * rising + tail[side] * falling);
        }
        self
    }

    pub(crate) fn rate(&self) -> f64 {
        self.rate
    }

    pub(crate) fn length(&self) -> f64 {
        self.frames.len() as f64
    }

    /// The sound between frames, on a Catmull-Rom spline. Beyond its ends it is silent, unless `looped`.
    pub(crate) fn sample(&self, position: f64, looped: bool) -> [f32; 2] {
        let (whole, t, length) = (position as usize, position.fract() as f32, self.frames.len());
        let frame = |offset: usize| {
            let index = if looped { (whole + offset + length - 1) % length } else { (whole + offset).wrapping_sub(1) };
            self.frames.get(index).copied().unwrap_or_default()
        };
        let points = [0, 1, 2, 3].map(frame);
        [0, 1].map(|side| {
            let [a, b, c, d] = points.map(|point| point[side]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    }
}

fn decode(bytes: Vec<u8>) -> Result<Clip, DecodeError> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut format =
        symphonia::default::get_probe().probe(&Hint::new(), source, Default::default(), Default::default())?;
    let track = format.default_track(TrackType::Audio).ok_or(DecodeError::Empty)?;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio()).ok_or(DecodeError::Empty)?;
    let (track, mut decoder) =
        (track.id, symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default())?);

    let (mut frames, mut samples, mut rate): (Vec<[f32; 2]>, Vec<f32>, u32) = (Vec::new(), Vec::new(), 0);
    // A file that is cut off or has a bad packet still plays what it has.
    while let Ok(Some(packet)) = format.next_packet() {
        let Some(audio) = (packet.track_id == track).then(|| decoder.decode(&packet).ok()).flatten() else { continue };
        let channels = audio.spec().channels().count().max(1);
        rate = audio.spec().rate();
        audio.copy_to_vec_interleaved(&mut samples);
        let sound = |sample: f32| if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 };
        frames.extend(samples.chunks_exact(channels).map(|frame| [frame[0], frame[1.min(channels - 1)]].map(sound)));
        if frames.len() > LONGEST_SECONDS * rate.min(192_000) as usize {
            return Err(DecodeError::TooLong);
        }
    }
    Clip::from_frames(frames, rate)
}

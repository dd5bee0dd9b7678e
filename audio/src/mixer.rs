//! Mixes a few short sounds over one loop. Nothing here locks or allocates.

use std::sync::Arc;

use crate::Clip;

const VOICES: usize = 24;
/// The loop's gain follows this slowly, so that a change does not click.
const GAIN_SECONDS: f32 = 0.015;
/// Above the knee the mix bends toward the ceiling, and never reaches it.
const KNEE: f32 = 0.7;
const CEILING: f32 = 0.97;

pub struct Bank {
    pub clips: Vec<Clip>,
    /// Plays all the time, at the gain that is set.
    pub ambience: Clip,
}

/// One playing of a clip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    /// An index into the bank's clips.
    pub clip: usize,
    pub gain: f32,
    /// The speed at which to play it.
    pub pitch: f64,
}

#[derive(Clone, Copy)]
struct Voice {
    note: Note,
    position: f64,
}

pub struct Mixer {
    bank: Arc<Bank>,
    rate: f64,
    voices: [Option<Voice>; VOICES],
    next_voice: usize,
    ambience_position: f64,
    ambience_gain: f32,
    wanted_gain: f32,
}

impl Mixer {
    pub fn new(bank: Arc<Bank>, rate: u32) -> Self {
        Self {
            bank,
            rate: rate.into(),
            voices: [None; VOICES],
            next_voice: 0,
            ambience_position: 0.0,
            ambience_gain: 0.0,
            wanted_gain: 0.0,
        }
    }

    /// With every voice busy, one of them gives way.
    pub fn play(&mut self, note: Note) {
        let voice = self.voices.iter().position(Option::is_none).unwrap_or(self.next_voice);
        self.voices[voice] = Some(Voice { note, position: 0.0 });
        self.next_voice = (voice + 1) % VOICES;
    }

    pub fn set_ambience(&mut self, gain: f32) {
        self.wanted_gain = gain;
    }

    /// Fills interleaved frames. One channel gets both sides, and those after the second are silent.
    pub fn fill<T>(&mut self, out: &mut [T], channels: usize, convert: impl Fn(f32) -> T) {
        for frame in out.chunks_mut(channels) {
            let [left, right] = self.next_frame();
            let sides = if channels == 1 { [left.midpoint(right), 0.0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = convert(sides.get(channel).copied().unwrap_or(0.0));
            }
        }
    }

    pub(crate) fn next_frame(&mut self) -> [f32; 2] {
        let gap = (self.ambience_gain - self.wanted_gain) * (1.0 - 1.0 / (GAIN_SECONDS * self.rate as f32)).max(0.0);
        self.ambience_gain = self.wanted_gain + if gap.abs() < 1e-6 { 0.0 } else { gap };
        let mut mix = [0.0; 2];
        if self.ambience_gain > 0.0 {
            let ambience = &self.bank.ambience;
            mix = ambience.sample(self.ambience_position, true).map(|sample| sample * self.ambience_gain);
            self.ambience_position = (self.ambience_position + ambience.rate() / self.rate) % ambience.length();
        }
        for slot in &mut self.voices {
            let Some(Voice { note, position }) = slot else { continue };
            let Some(clip) = self.bank.clips.get(note.clip).filter(|clip| *position < clip.length()) else {
                *slot = None;
                continue;
            };
            let sound = clip.sample(*position, false);
            mix = [0, 1].map(|side| mix[side] + sound[side] * note.gain);
            *position += note.pitch * clip.rate() / self.rate;
        }
        mix.map(limit)
    }
}

fn limit(sample: f32) -> f32 {
    let over = sample.abs() - KNEE;
    if over <= 0.0 { sample } else { (KNEE + (CEILING - KNEE) * (over / (CEILING - KNEE)).tanh()).copysign(sample) }
}

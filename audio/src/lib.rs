//! Decodes and mixes, with or without a device. The same [`Mixer`] feeds the speakers and a WAV file.

mod clip;
mod mixer;
mod recording;
mod speakers;

pub use clip::{Clip, DecodeError};
pub use mixer::{Bank, Mixer, Note};
pub use recording::Recording;
pub use speakers::Speakers;

//! The sounds, which `tools/make_sounds.py` makes.

/// A sound file's name without its extension, and its bytes.
pub type SoundFile = (&'static str, &'static [u8]);

macro_rules! embed {
    ($name:literal, $extension:literal) => {
        ($name, include_bytes!(concat!("../sounds/", $name, ".", $extension)))
    };
}

pub const TICK_SOFT: SoundFile = embed!("zoom-tick-soft", "wav");
pub const TICK_LOUD: SoundFile = embed!("zoom-tick", "wav");
pub const CROSS_IN: SoundFile = embed!("zoom-cross-in", "wav");
pub const CROSS_OUT: SoundFile = embed!("zoom-cross-out", "wav");
pub const WIND: SoundFile = embed!("zoom-wind", "mp3");

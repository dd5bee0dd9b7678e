//! The sounds to play, the user's own among them, and a frame's part in the mix.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use boomcam_audio::{Bank, Clip, Note};
use boomcam_builtin::sounds::{self, SoundFile};
use boomcam_play::sounds::Clip as Cue;
use boomcam_play::{Frame, Settings};

const CLIPS: [(Cue, SoundFile); 4] = [
    (Cue::TickSoft, sounds::TICK_SOFT),
    (Cue::TickLoud, sounds::TICK_LOUD),
    (Cue::CrossIn, sounds::CROSS_IN),
    (Cue::CrossOut, sounds::CROSS_OUT),
];

/// A file of the same name in a `sounds` folder replaces a built-in sound. One that cannot be read is named to `warn`.
pub fn load(mut warn: impl FnMut(String)) -> Result<Arc<Bank>> {
    let folders = [Some(PathBuf::from("sounds")), crate::setup::config_folder().map(|folder| folder.join("sounds"))];
    let files: Vec<PathBuf> = folders
        .into_iter()
        .flatten()
        .flat_map(|folder| [files_in(&folder), files_in(&folder.join("camera"))])
        .flatten()
        .collect();
    let mut clip = |(name, built_in): SoundFile| -> Result<Clip> {
        for path in files.iter().filter(|path| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(name))) {
            match std::fs::read(path).map_err(anyhow::Error::from).and_then(|bytes| Ok(Clip::decode(bytes)?)) {
                Ok(clip) => return Ok(clip),
                Err(error) => warn(format!("{}: {error}; the built-in sound plays instead", path.display())),
            }
        }
        Ok(Clip::decode(built_in.into())?)
    };
    let clips = CLIPS.into_iter().map(|(_, file)| clip(file)).collect::<Result<Vec<Clip>>>()?;
    Ok(Arc::new(Bank { clips, ambience: clip(sounds::WIND)?.into_loop() }))
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// The notes that start in this frame, and the wind's gain. The listener is the eye, so none fades with the zoom.
pub fn part(frame: &Frame, settings: &Settings) -> (Vec<Note>, f32) {
    let volume = if frame.paused { 0.0 } else { settings.audio.volume };
    let notes = frame.sounds.iter().filter_map(|sound| {
        Some(Note {
            clip: CLIPS.iter().position(|&(cue, _)| cue == sound.clip)?,
            gain: (sound.gain * volume) as f32,
            pitch: sound.pitch,
        })
    });
    (notes.collect(), (frame.wind * volume) as f32)
}

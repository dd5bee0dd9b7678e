//! A play on level ground, for the devices' tests to drive.

use std::sync::Arc;

use boomcam_play::script::Command;
use boomcam_play::{Frame, Level, MapSource, Play, Settings};

pub struct Bench(Play);

impl Bench {
    pub fn new() -> Self {
        Self(Play::new(Arc::new(Level::load(MapSource::new("builtin:flat"), &|_| {}).unwrap()), Settings::default()))
    }

    pub fn apply(&mut self, commands: Vec<Command>) -> &mut Self {
        commands.iter().for_each(|command| drop(self.0.apply(command)));
        self
    }

    pub fn play_for(&mut self, seconds: f64) -> Frame {
        (0..(seconds * 60.0).round() as u32).fold(None, |_, _| self.0.frame(1.0 / 60.0).ok()).unwrap()
    }
}

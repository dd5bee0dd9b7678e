//! Writes a suite's script, scene by scene.

use std::path::Path;

use anyhow::{Error, Result};
use boomcam_play::Settings;
use boomcam_play::script::{Command, Script, Statement, Timing, parse_line};
use boomcam_scene::Place;

pub(super) const CLIP_FPS: f64 = 30.0;

pub(super) struct Shoot {
    /// Of photographs. Clips are half as wide and high.
    pub size: [u32; 2],
    /// The user's own, which each scene starts from.
    settings: Settings,
    /// As the script so far leaves them.
    current: Settings,
    commands: Vec<Statement>,
}

impl Shoot {
    pub fn new(settings: &Settings, size: [u32; 2]) -> Self {
        Self { size, settings: settings.clone(), current: settings.clone(), commands: Vec::new() }
    }

    /// A semicolon ends a line too, except in a comment.
    pub fn add(&mut self, lines: &str) -> Result<()> {
        for line in lines.lines().filter(|line| !line.starts_with('#')).flat_map(|line| line.split(';')) {
            let command = parse_line(line, Path::new("")).map_err(Error::msg)?;
            if let Some(Statement::Play(Command::Set(change))) = &command {
                self.current.apply(std::slice::from_ref(change));
            }
            self.commands.extend(command);
        }
        Ok(())
    }

    /// Undoes the last scene, stands at `place` with the HUD off, and then runs `lines`.
    pub fn scene(&mut self, Place { feet, yaw_degrees }: Place, metres: i32, pitch: i32, lines: &str) -> Result<()> {
        self.commands
            .extend(self.settings.changes_from(&self.current).into_iter().map(|change| Command::Set(change).into()));
        self.current = self.settings.clone();
        self.commands.extend([Command::Size(self.size).into(), Command::Teleport(feet).into()]);
        self.add("set client.hud.enabled off; fps 60; noclip off; key Shift up; move 0 0; turn 0 0")?;
        self.add(&format!("look {yaw_degrees} {pitch}; distance {metres}; {lines}"))
    }

    pub fn clip(&mut self, name: &str, seconds: f64) -> Result<()> {
        self.swinging_clip(name, seconds, [0, 0])
    }

    /// The view turns at these degrees a second for the first quarter, back for half, and on for the last quarter.
    pub fn swinging_clip(&mut self, name: &str, seconds: f64, rates: [i32; 2]) -> Result<()> {
        self.commands
            .extend([Command::Size(self.size.map(|side| side.div_ceil(2))).into(), Timing::Fps(CLIP_FPS).into()]);
        if rates == [0, 0] {
            self.commands.push(Timing::Clip { name: name.into(), seconds }.into());
            return Ok(());
        }
        for (sign, share) in [(1, 0.25), (-1, 0.5), (1, 0.25)] {
            self.add(&format!("turn {} {}", sign * rates[0], sign * rates[1]))?;
            self.commands.push(Timing::Clip { name: name.into(), seconds: share * seconds }.into());
        }
        Ok(())
    }

    pub fn finish(self) -> Script {
        Script::of("the suite", self.commands)
    }
}

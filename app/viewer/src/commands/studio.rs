//! Photographs a script's frames. It draws only those that are kept, and the few before them that make their history.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_renderer::{Gpu, LightPace, Offscreen, Stage};
use boomcam_scene::Image;

use crate::picture::{FrameSnapshot, Picture, photograph};

const NO_FRAME: &str = "no frame has been run";

pub struct Studio {
    pub gpu: Gpu,
    picture: Picture,
    /// Built when first photographed, for the level and the avatar of that frame.
    stage: Option<(FrameSnapshot, Stage)>,
    /// The latest frames, oldest first, that have not been drawn.
    waiting: VecDeque<FrameSnapshot>,
    latest: Option<(FrameSnapshot, Offscreen)>,
}

impl Studio {
    pub fn new() -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self {
            picture: Picture::new(&gpu, Offscreen::FORMAT, LightPace::Complete),
            gpu,
            stage: None,
            waiting: VecDeque::new(),
            latest: None,
        })
    }

    pub fn has_frame(&self) -> bool {
        self.latest.is_some() || !self.waiting.is_empty()
    }

    pub fn add(&mut self, snapshot: FrameSnapshot) {
        // Frames of another take or size would be no part of its history.
        let is_history = |earlier: &FrameSnapshot| {
            (earlier.lists[0].moment.take, earlier.size) == (snapshot.lists[0].moment.take, snapshot.size)
        };
        while self.waiting.front().is_some_and(|oldest| {
            !is_history(oldest) || self.waiting.len() > snapshot.settings.render.frames_of_history()
        }) {
            self.waiting.pop_front();
            self.picture.forget();
        }
        self.waiting.push_back(snapshot);
    }

    /// The latest frame.
    pub fn latest(&mut self) -> Result<Image> {
        for snapshot in self.waiting.drain(..) {
            let target = self.picture.draw_offscreen(
                &self.gpu,
                stage_for(&mut self.stage, &self.gpu, &snapshot),
                &snapshot,
                1.0,
            )?;
            self.latest = Some((snapshot, target));
        }
        Ok(self.latest.as_ref().context(NO_FRAME)?.1.read(&self.gpu)?)
    }

    /// The latest frame, held still and drawn larger.
    pub fn enlarged(&mut self, scale: u32) -> Result<Image> {
        let mut snapshot =
            self.waiting.back().or(self.latest.as_ref().map(|(snapshot, _)| snapshot)).context(NO_FRAME)?.clone();
        snapshot.settings.capture.scale = scale;
        photograph(&self.gpu, stage_for(&mut self.stage, &self.gpu, &snapshot), &snapshot, 1.0)
    }
}

fn stage_for<'a>(kept: &'a mut Option<(FrameSnapshot, Stage)>, gpu: &Gpu, snapshot: &FrameSnapshot) -> &'a mut Stage {
    kept.take_if(|(old, _)| !Arc::ptr_eq(&old.level, &snapshot.level) || !Arc::ptr_eq(&old.avatar, &snapshot.avatar));
    let build =
        || (snapshot.clone(), Stage::new(gpu, &snapshot.level.scene, &snapshot.avatar, &snapshot.settings.render));
    &mut kept.get_or_insert_with(build).1
}

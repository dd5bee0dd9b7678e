//! Photographs a script's frames. It draws only those that are kept, and the few before them that make their history.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_renderer::{Gpu, Offscreen, Stage};
use boomcam_scene::Image;

use crate::picture::{Picture, Still, photograph};

const NO_FRAME: &str = "no frame has been run";

pub struct Studio {
    pub gpu: Gpu,
    picture: Picture,
    /// Built when first photographed, for the level and the avatar of that frame.
    stage: Option<(Still, Stage)>,
    /// The latest frames, oldest first, that have not been drawn.
    waiting: VecDeque<Still>,
    latest: Option<(Still, Offscreen)>,
}

impl Studio {
    pub fn new() -> Result<Self> {
        let gpu = Gpu::headless()?;
        Ok(Self {
            picture: Picture::new(&gpu, Offscreen::FORMAT),
            gpu,
            stage: None,
            waiting: VecDeque::new(),
            latest: None,
        })
    }

    pub fn has_frame(&self) -> bool {
        self.latest.is_some() || !self.waiting.is_empty()
    }

    pub fn add(&mut self, still: Still) {
        // Frames of another take or size would be no part of its history.
        let is_history =
            |earlier: &Still| (earlier.lists[0].moment.take, earlier.size) == (still.lists[0].moment.take, still.size);
        while self
            .waiting
            .front()
            .is_some_and(|oldest| !is_history(oldest) || self.waiting.len() > still.settings.render.frames_of_history())
        {
            self.waiting.pop_front();
            self.picture.forget();
        }
        self.waiting.push_back(still);
    }

    /// The latest frame.
    pub fn latest(&mut self) -> Result<Image> {
        for still in self.waiting.drain(..) {
            let target =
                self.picture.draw_offscreen(&self.gpu, stage_for(&mut self.stage, &self.gpu, &still), &still, 1.0)?;
            self.latest = Some((still, target));
        }
        Ok(self.latest.as_ref().context(NO_FRAME)?.1.read(&self.gpu)?)
    }

    /// The latest frame, held still and drawn larger.
    pub fn enlarged(&mut self, scale: u32) -> Result<Image> {
        let mut still = self.waiting.back().or(self.latest.as_ref().map(|(still, _)| still)).context(NO_FRAME)?.clone();
        still.settings.capture.scale = scale;
        photograph(&self.gpu, stage_for(&mut self.stage, &self.gpu, &still), &still, 1.0)
    }
}

fn stage_for<'a>(kept: &'a mut Option<(Still, Stage)>, gpu: &Gpu, still: &Still) -> &'a mut Stage {
    kept.take_if(|(old, _)| !Arc::ptr_eq(&old.level, &still.level) || !Arc::ptr_eq(&old.avatar, &still.avatar));
    let build = || (still.clone(), Stage::new(gpu, &still.level.scene, &still.avatar, &still.settings.render));
    &mut kept.get_or_insert_with(build).1
}

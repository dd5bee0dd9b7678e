//! Photographs a script's frames. It draws only those that are kept, and the few before them that make their history.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, Result};
use boomcam_play::Level;
use boomcam_renderer::{Gpu, Offscreen, Stage};
use boomcam_scene::Image;

use crate::picture::{Picture, Still};

pub struct Studio {
    pub gpu: Gpu,
    picture: Picture,
    /// Built when first photographed.
    stage: Option<(Arc<Level>, Stage)>,
    /// The latest frames, oldest first, that have not been drawn.
    waiting: VecDeque<Still>,
    latest: Option<Offscreen>,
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
            |earlier: &Still| (earlier.list.moment.take, earlier.size) == (still.list.moment.take, still.size);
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
    pub fn photograph(&mut self) -> Result<Image> {
        for still in self.waiting.drain(..) {
            self.stage.take_if(|(level, _)| !Arc::ptr_eq(level, &still.level));
            let build = || {
                (still.level.clone(), Stage::new(&self.gpu, &still.level.scene, &still.avatar, &still.settings.render))
            };
            let (_, stage) = self.stage.get_or_insert_with(build);
            self.latest = Some(self.picture.draw_offscreen(&self.gpu, stage, &still, 1.0)?);
        }
        Ok(self.latest.as_ref().context("no frame has been run")?.read(&self.gpu)?)
    }
}

//! The picture on a software adapter: coarse and quick while the view moves, and at full size and quality when it rests.

use std::time::Instant;

use boomcam_play::settings::Change;
use boomcam_renderer::{FrameStats, LightPace, Stage};

use super::governor::Governor;
use super::rest::{Plan, Rest};
use crate::picture::{FrameSnapshot, Picture, Views};
use crate::window::screen::Screen;

/// What the window is doing, as far as the picture's quality depends on it.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    /// The settings that were lowered for this adapter, which the user has not chosen.
    pub lowered: &'a [Change],
    /// There has just been input, or a script is playing.
    pub is_busy: bool,
}

pub struct AdaptivePicture {
    pub quick: Picture,
    /// It is made at the first rest, and keeps its own shadow maps and targets, so that neither picture rebuilds them.
    sharp: Option<Picture>,
    governor: Governor,
    rest: Option<Rest>,
    /// The size of the last frame's output. A script keeps its own size in the snapshot, whatever the window's is.
    output_size: wgpu::Extent3d,
    /// When the last frame was begun, if it was a quick one.
    last_quick_frame: Option<Instant>,
    /// Of the last frame in which the world was drawn.
    stats: FrameStats,
}

impl AdaptivePicture {
    pub fn new(screen: &Screen) -> Self {
        Self {
            quick: Picture::new(&screen.gpu, screen.format(), LightPace::Background),
            sharp: None,
            governor: Governor::default(),
            rest: None,
            output_size: wgpu::Extent3d::default(),
            last_quick_frame: None,
            stats: FrameStats::default(),
        }
    }

    /// Whether more frames of an unchanged view would leave the picture as it is.
    pub fn is_settled(&self) -> bool {
        self.rest.as_ref().is_none_or(Rest::is_settled)
    }

    pub fn draw(
        &mut self,
        screen: &Screen,
        stage: &mut Stage,
        snapshot: &FrameSnapshot,
        circumstances: Circumstances,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        let Screen { gpu, display_scale, .. } = screen;
        let lowered = still_in_force(circumstances.lowered, snapshot);
        // Whoever chooses a scale, in the panel or in a script, gets just that.
        if !lowered.iter().any(|change| change.setting().key == "client.render.scale") {
            self.rest = None;
            self.sharp = None;
            return self.quick.draw(gpu, stage, snapshot, *display_scale, Views::Direct, output);
        }

        let output_size = output.texture().size();
        if std::mem::replace(&mut self.output_size, output_size) != output_size {
            self.rest = None;
        }
        let now = Instant::now();
        let rest = self.rest.get_or_insert_default();
        let plan = rest.plan(snapshot, now, circumstances.is_busy, stage.is_light_arriving());
        let last_quick_frame = std::mem::replace(&mut self.last_quick_frame, (plan == Plan::Move).then_some(now));
        let mut snapshot = snapshot.clone();
        if plan == Plan::Move {
            match last_quick_frame {
                Some(then) => self.governor.note_frame(now - then, snapshot.settings.window.frame_cap),
                None => self.quick.forget(),
            }
            snapshot.settings.render.scale = self.governor.scale();
            self.stats = self.quick.draw(gpu, stage, &snapshot, *display_scale, Views::Direct, output);
            return self.stats;
        }

        let sharp = self.sharp.get_or_insert_with(|| Picture::new(gpu, screen.format(), LightPace::Background));
        snapshot.settings.apply(&Vec::from_iter(lowered.iter().map(|change| Change::reset(change.setting()))));
        snapshot.settings.render.motion_blur.enabled = false;
        if let Plan::Sharpen { drawn } = plan {
            if drawn == 0 {
                sharp.forget();
            }
            // The play's own count stands still while it is paused, and the anti-aliasing needs one that runs.
            for list in snapshot.lists.iter_mut().chain(&mut snapshot.inset) {
                list.moment.frame = drawn;
            }
            self.stats = sharp.draw(gpu, stage, &snapshot, *display_scale, Views::Kept, output);
        } else {
            sharp.draw(gpu, stage, &snapshot, *display_scale, Views::Repeated, output);
        }
        self.stats
    }
}

/// Those of the `lowered` settings that no script has changed since.
fn still_in_force<'a>(lowered: &'a [Change], snapshot: &FrameSnapshot) -> Vec<&'a Change> {
    if lowered.is_empty() {
        return Vec::new();
    }
    let present = snapshot.settings.as_changes();
    lowered.iter().filter(|change| present.contains(change)).collect()
}

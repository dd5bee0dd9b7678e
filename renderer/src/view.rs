//! One view of a stage: its targets, and the passes of a frame in order.

use std::ops::AddAssign;
use std::time::{Duration, Instant};

use boomcam_scene::{Bounds, DebugView, DrawList, RenderSettings};

use crate::batch::{Batch, Role};
use crate::encoder::{Encoder, Timer};
use crate::lights::{Handled, Lights};
use crate::passes::{
    DebugViewer, Lighting, MotionBlur, Occlusion, Outline, Resolve, ShadowMap, Silhouette, ToneMap, Upscale,
};
use crate::plan::{Past, Plan};
use crate::region::Region;
use crate::screen_pass::Shared;
use crate::targets::Targets;
use crate::uniforms::FrameBlock;
use crate::{Gpu, Stage, cascades};

/// The mesh work of a frame, over all its passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    pub draws: usize,
    pub triangles: usize,
    /// What the CPU spent on working the frame out and recording it.
    pub encoding: Duration,
}

impl AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.triangles += other.triangles;
        self.encoding += other.encoding;
    }
}

pub struct View {
    targets: Targets,
    frame: FrameBlock,
    lights: Lights,
    shadows: ShadowMap,
    silhouette: Silhouette,
    occlusion: Occlusion,
    lighting: Lighting,
    resolve: Resolve,
    motion_blur: MotionBlur,
    tone_map: ToneMap,
    outline: Outline,
    debug_viewer: DebugViewer,
    upscale: Upscale,
    past: Option<Past>,
    timer: Option<Timer>,
}

impl View {
    /// `format` is that of the textures to be drawn into. It must not be an sRGB one, since the view encodes for itself.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            targets: Targets::new(gpu, [1, 1]),
            frame: FrameBlock::new(gpu),
            lights: Lights::new(gpu),
            shadows: ShadowMap::new(gpu, 1),
            silhouette: Silhouette::new(gpu),
            occlusion: Occlusion::new(gpu),
            lighting: Lighting::new(gpu),
            resolve: Resolve::new(gpu),
            motion_blur: MotionBlur::new(gpu, format),
            outline: Outline::new(gpu, format),
            upscale: Upscale::new(gpu, format),
            past: None,
            timer: None,
            tone_map: ToneMap::new(gpu, format),
            debug_viewer: DebugViewer::new(gpu, format),
        }
    }

    /// The next frame starts with no history, as after a cut.
    pub fn forget(&mut self) {
        self.past = None;
    }

    /// Times each pass from now on, where the adapter can, and gives the milliseconds of the last frame that was timed.
    pub fn pass_times(&mut self, gpu: &Gpu) -> &[(&'static str, f64)] {
        self.timer = self.timer.take().or_else(|| Timer::new(gpu));
        self.timer.as_mut().map_or(&[], |timer| {
            timer.collect(gpu);
            &timer.times
        })
    }

    pub fn stop_timing(&mut self) {
        self.timer = None;
    }

    /// Draws one frame into `output`, whatever its size, and submits it. `interface_scale` is the physical pixels in an
    /// interface one.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        list: &DrawList,
        settings: &RenderSettings,
        interface_scale: f32,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        let (started, whole) = (Instant::now(), [output.texture().width(), output.texture().height()]);
        self.resize(gpu, whole.map(|side| (f64::from(side) * settings.scale).ceil() as u32), settings);
        let small = (self.targets.size != whole).then(|| self.upscale.source(gpu, self.targets.size));
        let (output, screen) = (small.as_ref().unwrap_or(output), output);
        let (targets, [width, height]) = (&self.targets, self.targets.size);
        let plan = Plan::new(list, settings, self.past.as_ref(), targets.size, interface_scale * settings.scale as f32);
        self.frame.write(gpu, &plan.frame());

        let (batch, frustum) = (&Batch::new(gpu, stage, &plan), plan.screen.frustum(plan.screen.whole()));
        let scene = batch.draws.iter().map(|draw| draw.bounds).fold(stage.bounds, Bounds::union);
        let aspect = f64::from(width) / f64::from(height);
        let sun = settings.sun.direction_on(stage.sun);
        let cascades = match list.baked_light {
            Some(_) => Vec::new(),
            None => cascades::fit(&list.viewpoint, aspect, &frustum, scene, sun, &settings.shadows),
        };
        let lights = self.lights.bind(gpu, list, &stage.lamps, sun, &cascades, &self.shadows.view);
        let shared = Shared { gpu, frame: &self.frame.group, lights: &lights };

        let mut commands = Encoder::new(gpu, self.timer.as_mut());
        let encoder = &mut commands;
        let mut stats = self.shadows.draw(gpu, encoder, batch, &cascades);
        // The cutaway removes the very depth that the outline and the occlusion ask about, so they read their own.
        if plan.needs_uncut_depth() {
            stats += stage.gbuffer.draw_uncut(encoder, shared, targets, batch);
            stats += stage.gbuffer.draw_cut(encoder, shared, targets, batch);
        } else {
            stats += stage.gbuffer.draw(encoder, shared, targets, batch);
        }
        if plan.needs_silhouette() {
            stats += self.silhouette.draw(encoder, shared, targets, batch, plan.previous_body());
        }
        if plan.occludes() {
            self.occlusion.draw(encoder, shared, targets);
        }
        let lamps = settings.headlamp.enabled || !stage.lamps.is_empty();
        self.lighting.draw(
            encoder,
            shared,
            targets,
            Handled { sun: list.baked_light.is_none(), lamps, occlusion: plan.occludes() },
        );
        stats += stage.blended.draw(encoder, shared, targets, batch);
        let light = match plan.resolves() {
            true => self.resolve.draw(encoder, shared, targets, body_region(batch)),
            false => &targets.light,
        };
        // The blur follows the resolve, so that it never gets into the history.
        if plan.blurs() {
            self.motion_blur.draw(encoder, shared, targets, light, output);
        } else if settings.view == DebugView::Final {
            self.tone_map.draw(encoder, shared, light, output);
        }
        let rings = ring_region(&plan, batch);
        if settings.view != DebugView::Final {
            let inputs = DebugViewer::inputs(settings.view, targets, light, &self.shadows);
            self.debug_viewer.draw(encoder, shared, inputs, output);
        } else if !rings.is_empty() {
            // Last, so that a ring is neither blurred nor exposed.
            self.outline.draw(encoder, shared, targets, rings, output);
        }
        small.iter().for_each(|small| self.upscale.draw(encoder, shared, small, screen));
        stats.encoding = started.elapsed();
        commands.submit(gpu);
        self.past = Some(plan.to_past());
        stats
    }

    fn resize(&mut self, gpu: &Gpu, size: [u32; 2], settings: &RenderSettings) {
        if size != self.targets.size {
            (self.targets, self.past) = (Targets::new(gpu, size), None);
        }
        let resolution = if settings.shadows.enabled { settings.shadows.resolution } else { 1 };
        if resolution != self.shadows.view.texture().width() {
            self.shadows = ShadowMap::new(gpu, resolution);
        }
    }
}

/// The pixels that have the body or the hole among their neighbours.
fn body_region(batch: &Batch<'_>) -> Region {
    let body = batch.playing(Role::Body).filter(|draw| draw.shows());
    batch.screen.region(body.map(|draw| draw.bounds).fold(batch.hole, Bounds::union), 3.0)
}

fn ring_region(plan: &Plan<'_>, batch: &Batch<'_>) -> Region {
    let ringed = batch.playing(Role::Body).filter(|_| plan.rings_body()).chain(batch.playing(Role::Highlighted));
    batch
        .screen
        .region(ringed.map(|draw| draw.bounds).fold(Bounds::EMPTY, Bounds::union), f64::from(plan.ring_width) + 2.0)
}

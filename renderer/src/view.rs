//! One view of a stage: its targets, and the passes of a frame in order.

use std::ops::AddAssign;

use boomcam_scene::{Bounds, DebugView, DrawList, RenderSettings, Viewpoint};
use glam::{DMat4, DVec2, DVec3, UVec2};

use crate::batch::{Batch, Draw};
use crate::frustum::Frustum;
use crate::kit::Shared;
use crate::lights::Lights;
use crate::passes::{DebugViewer, Lighting, ShadowMap, ToneMap};
use crate::targets::Targets;
use crate::uniforms::{Frame, FrameBlock};
use crate::{Gpu, Stage, cascades};

/// The grid of `material.wgsl` repeats in this many metres.
const GRID_PERIOD: f64 = 10.0;
/// A headlamp of intensity 1, in the units of the sun's irradiance times square metres.
const HEADLAMP: f64 = 40.0;

/// The mesh work of a frame, over all its passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameStats {
    pub draws: usize,
    pub triangles: usize,
}

impl AddAssign for FrameStats {
    fn add_assign(&mut self, other: Self) {
        self.draws += other.draws;
        self.triangles += other.triangles;
    }
}

pub struct View {
    targets: Targets,
    frame: FrameBlock,
    lights: Lights,
    shadows: ShadowMap,
    lighting: Lighting,
    tone_map: ToneMap,
    debug_viewer: DebugViewer,
}

impl View {
    /// `format` is that of the textures to be drawn into. It must not be an sRGB one, since the view encodes for itself.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            targets: Targets::new(gpu, [1, 1]),
            frame: FrameBlock::new(gpu),
            lights: Lights::new(gpu),
            shadows: ShadowMap::new(gpu, 1),
            lighting: Lighting::new(gpu),
            tone_map: ToneMap::new(gpu, format),
            debug_viewer: DebugViewer::new(gpu, format),
        }
    }

    /// Draws one frame into `output`, whatever its size, and submits it.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        list: &DrawList,
        settings: &RenderSettings,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        self.resize(gpu, [output.texture().width(), output.texture().height()], settings);
        let (viewpoint, targets) = (&list.viewpoint, &self.targets);
        let (lens, size) = (viewpoint.lens, UVec2::from(targets.size).as_dvec2());
        let clip_from_world = clip_from_world(viewpoint, size);
        self.frame.write(gpu, &frame_uniform(viewpoint, size, clip_from_world, settings));

        let batch = Batch::new(gpu, stage, list);
        let frustum = Frustum::new(clip_from_world, lens);
        let in_view: Vec<&Draw<'_>> =
            batch.draws.iter().filter(|draw| draw.dissolve < 1.0 && frustum.may_see(draw.bounds)).collect();
        let scene = batch.draws.iter().map(|draw| draw.bounds).fold(stage.bounds, Bounds::union);
        let cascades =
            cascades::fit(viewpoint, size.x / size.y, &frustum, scene, settings.sun.direction(), &settings.shadows);
        let lights = self.lights.bind(gpu, settings.sun, &cascades, &self.shadows.view);
        let shared = Shared { gpu, frame: &self.frame.group, lights: &lights };

        let mut commands = gpu.device.create_command_encoder(&Default::default());
        let encoder = &mut commands;
        let mut stats = self.shadows.draw(gpu, encoder, &stage.shadow_casters, &batch, &cascades, lens);
        stats += stage.gbuffer.draw(encoder, shared, targets, &batch, &in_view);
        self.lighting.draw(encoder, shared, targets);
        stats += stage.blended.draw(encoder, shared, targets, &batch, &in_view, lens);
        match settings.view {
            DebugView::Final => self.tone_map.draw(encoder, shared, &targets.light, output),
            _ => self.debug_viewer.draw(encoder, shared, targets, &self.shadows, output),
        }
        gpu.queue.submit([commands.finish()]);
        stats
    }

    fn resize(&mut self, gpu: &Gpu, size: [u32; 2], settings: &RenderSettings) {
        if size != self.targets.size {
            self.targets = Targets::new(gpu, size);
        }
        let resolution = if settings.shadows.enabled { settings.shadows.resolution } else { 1 };
        if resolution != self.shadows.view.texture().width() {
            self.shadows = ShadowMap::new(gpu, resolution);
        }
    }
}

/// From positions relative to the lens, with depth reversed and no far plane.
fn clip_from_world(viewpoint: &Viewpoint, size: DVec2) -> DMat4 {
    let (fov, aspect) = (viewpoint.fov_degrees.to_radians(), size.x / size.y);
    glam::dcamera::rh::proj::directx::perspective_infinite_reverse(fov, aspect, viewpoint.near)
        * DMat4::from_quat(viewpoint.rotation().inverse())
}

fn frame_uniform(viewpoint: &Viewpoint, size: DVec2, clip_from_world: DMat4, settings: &RenderSettings) -> Frame {
    let (rotation, half_height) = (viewpoint.rotation(), (viewpoint.fov_degrees / 2.0).to_radians().tan());
    Frame {
        clip_from_world: clip_from_world.as_mat4(),
        right: (rotation * DVec3::X * half_height * size.x / size.y).as_vec3(),
        near: viewpoint.near as f32,
        up: (rotation * DVec3::Y * half_height).as_vec3(),
        exposure: settings.exposure.exp2() as f32,
        forward: viewpoint.forward().as_vec3(),
        haze_per_metre: (settings.haze / 1000.0) as f32,
        pivot: (viewpoint.pivot - viewpoint.lens).as_vec3(),
        headlamp: if settings.headlamp.enabled { (HEADLAMP * settings.headlamp.intensity) as f32 } else { 0.0 },
        grid_origin: viewpoint.lens.rem_euclid(DVec3::splat(GRID_PERIOD)).as_vec3(),
        debug_view: settings.view as u32,
        size: size.as_vec2(),
        pixel: size.recip().as_vec2(),
    }
}

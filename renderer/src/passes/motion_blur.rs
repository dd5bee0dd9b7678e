//! Motion blur by a tile-max gather (McGuire et al., 2012, with Jimenez's weights, 2014), in four steps:
//!
//! 1. Velocities, at half size, from the depth and the props' motion vectors.
//! 2. The longest velocity in each tile.
//! 3. The longest in each tile and its eight neighbours, which bounds what can blur over a pixel.
//! 4. The gather, along that velocity.
//!
//! A velocity is found twice: with the previous camera as it really stood, and with the boom's change taken out. The
//! shorter is used, so an orbit blurs no more than the same turn in first person, and a zoom not at all. The scene
//! alpha keeps the body sharp, and keeps its colour out of the blur round it.

use boomcam_scene::{DebugView, Viewpoint};
use wgpu::TextureView;

use super::gbuffer::GBuffer;
use super::motion_vectors::MotionVectors;
use crate::Gpu;
use crate::frame::Frame;
use crate::kit::{self, Slot, Target, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::MotionBlurUniform;

const LABEL: &str = "motion_blur";
const VELOCITY_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

pub(crate) struct Blurred {
    pub hdr: TextureView,
    /// At half size, with half the blur's length in pixels in red and green. It is blank if nothing was blurred.
    pub velocities: TextureView,
}

/// One of the first three steps, and what it draws into.
struct Step {
    pipeline: ScreenPipeline,
    target: Target,
}

pub(crate) struct MotionBlurPass {
    uniform: UniformBuffer<MotionBlurUniform>,
    velocity: Step,
    tile_max: Step,
    neighbour_max: Step,
    gather: ScreenPipeline,
    result: Target,
}

impl MotionBlurPass {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Uniform, Slot::Texels, Slot::Texels, Slot::Texels];
        let step = |entry: &'static str, format: wgpu::TextureFormat| Step {
            pipeline: ScreenPipeline::new(gpu, "motion_blur", entry, &inputs, format),
            target: Target::new(entry, format),
        };
        Self {
            uniform: UniformBuffer::new(gpu),
            velocity: step("velocity", VELOCITY_FORMAT),
            tile_max: step("tile_max", VELOCITY_FORMAT),
            neighbour_max: step("neighbour_max", VELOCITY_FORMAT),
            gather: ScreenPipeline::new(gpu, "motion_blur", "gather", &inputs, kit::HDR),
            result: Target::new("blurred light", kit::HDR),
        }
    }

    pub fn draw(
        &mut self,
        frame: &Frame<'_>,
        gbuffer: &GBuffer,
        motion: Option<&MotionVectors>,
        hdr: TextureView,
    ) -> Blurred {
        let blank = &frame.gpu.blank;
        if !has_work(frame, motion.is_some()) {
            return Blurred { hdr, velocities: blank.clone() };
        }
        self.uniform.write(frame.gpu, uniform(frame));
        // `shrink` is how many of the picture's pixels lie along one side of the target's.
        let run = |step: &mut Step, shrink: u32, first: &TextureView, second: &TextureView| {
            let target = step.target.view(frame.gpu, frame.screen.size.map(|side| side.div_ceil(shrink)));
            step.pipeline.fill(frame, LABEL, &[&self.uniform, &hdr, first, second], &target);
            target
        };
        let offsets = motion.map_or(blank, |motion| &motion.offsets);
        let velocities = run(&mut self.velocity, 2, &gbuffer.depth, offsets);
        let tiles = run(&mut self.tile_max, tile_side(frame), &velocities, blank);
        let neighbourhoods = run(&mut self.neighbour_max, tile_side(frame), &tiles, blank);
        // Once an earlier pass has moved the picture to another texture, the G-buffer's is free to draw into. The
        // debug views that read it later are those for which `has_work` is false.
        let result =
            if hdr == gbuffer.hdr { self.result.view(frame.gpu, frame.screen.size) } else { gbuffer.hdr.clone() };
        self.gather.fill(frame, LABEL, &[&self.uniform, &hdr, &velocities, &neighbourhoods], &result);
        Blurred { hdr: result, velocities }
    }
}

/// The side of a tile in pixels, which is also the blur's longest reach. It grows with the picture, so that the longest
/// blur looks the same at any size.
pub(super) fn tile_side(frame: &Frame<'_>) -> u32 {
    2 * (frame.screen.size.y / 72).clamp(4, 32)
}

fn has_work(frame: &Frame<'_>, props_moved: bool) -> bool {
    let now = &frame.list.viewpoint;
    let before = &frame.previous_list().viewpoint;
    let camera_moved = now.lens != before.lens || now.rotation() != before.rotation();
    match frame.settings.view {
        DebugView::Final => scale(frame) > 0.0 && (camera_moved || props_moved),
        view => view == DebugView::Motion,
    }
}

/// Turns a frame's motion into half the blur's length. The shutter is open for a fixed time, so the blur is the same at
/// any frame rate.
fn scale(frame: &Frame<'_>) -> f64 {
    let settings = &frame.settings.motion_blur;
    let seconds = frame.list.moment.seconds - frame.previous_list().moment.seconds;
    if settings.enabled && seconds > 1e-5 { settings.shutter_seconds / seconds / 2.0 } else { 0.0 }
}

fn uniform(frame: &Frame<'_>) -> MotionBlurUniform {
    let settings = &frame.settings.motion_blur;
    let now = &frame.list.viewpoint;
    let real = Viewpoint { fov_degrees: now.fov_degrees, ..frame.previous_list().viewpoint };
    // This is the previous camera as if only the pivot had moved and the view had turned.
    let boomless = Viewpoint { lens: real.pivot + (now.lens - now.pivot), ..real };
    let boomless = if settings.ignore_boom { boomless } else { real };
    MotionBlurUniform {
        real_clip_from_world: frame.clip_from_world_of(&real).as_mat4(),
        boomless_clip_from_world: frame.clip_from_world_of(&boomless).as_mat4(),
        scale: scale(frame) as f32,
        tile: tile_side(frame) as f32,
        least_alpha: f32::from(!settings.sharp_body),
        padding: 0.0,
    }
}

//! A glow round whatever is brighter than white once it is exposed (Jimenez, "Next Generation Post Processing in Call of
//! Duty", 2014).
//!
//! That extra light is taken at a quarter of the size, and halved again and again. Each level is then blended into the one
//! above it, which gives a tight glow with a wide, faint skirt. The tone map adds the result.

use wgpu::TextureView;

use crate::Gpu;
use crate::encoder::{Color, Depth};
use crate::exposure::Exposure;
use crate::frame::Frame;
use crate::kit::{self, Slot, Target, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::BloomUniform;

const LABEL: &str = "bloom";
/// Levels are added until one has at most this many rows, so that the glow is as wide at any size.
const FEWEST_ROWS: u32 = 24;

pub(crate) struct BloomPass {
    extract: ScreenPipeline,
    shrink: ScreenPipeline,
    grow: ScreenPipeline,
    uniform: UniformBuffer<BloomUniform>,
    levels: Vec<Target>,
}

impl BloomPass {
    pub fn new(gpu: &Gpu) -> Self {
        let step = |entry: &'static str, blend: Option<wgpu::BlendState>| {
            let target = wgpu::ColorTargetState { blend, ..kit::HDR.into() };
            ScreenPipeline::new(gpu, "bloom", entry, &[Slot::Uniform, Slot::Filtered], target).compile_now()
        };
        Self {
            extract: step("extract", None),
            shrink: step("shrink", None),
            grow: step("grow", Some(wgpu::BlendState::ALPHA_BLENDING)),
            uniform: UniformBuffer::new(gpu),
            levels: Vec::new(),
        }
    }

    /// Returns the glow, already exposed, at a quarter of the size.
    pub fn draw(&mut self, frame: &Frame<'_>, hdr: &TextureView, exposure: Exposure) -> Option<TextureView> {
        if !frame.settings.bloom.enabled {
            return None;
        }
        self.uniform.write(frame.gpu, BloomUniform { exposure: exposure.total });
        let quarter = frame.screen.size.map(|side| side.div_ceil(4));
        let halved = |size: &glam::UVec2| (size.y > FEWEST_ROWS).then(|| size.map(|side| side.div_ceil(2)));
        let sizes: Vec<glam::UVec2> = std::iter::successors(Some(quarter), halved).collect();
        self.levels.resize_with(sizes.len(), || Target::new(LABEL, kit::HDR));
        let levels: Vec<TextureView> =
            self.levels.iter_mut().zip(sizes).map(|(level, size)| level.view(frame.gpu, size)).collect();

        self.extract.fill(frame, LABEL, &[&self.uniform, hdr], &levels[0]);
        for [larger, smaller] in levels.array_windows() {
            self.shrink.fill(frame, LABEL, &[&self.uniform, larger], smaller);
        }
        for [larger, smaller] in levels.array_windows().rev() {
            let mut pass = frame.begin_pass(LABEL, &[Color::Load(larger)], Depth::None);
            self.grow.record(frame, &mut pass, &[&self.uniform, smaller]);
        }
        levels.into_iter().next()
    }
}

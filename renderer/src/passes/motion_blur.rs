//! Motion blur: each pixel's velocity, the longest in each tile and round it, and then the gather.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, ScreenPass, Shared, Slot};
use crate::targets::{self, Targets};

pub(crate) struct MotionBlur([ScreenPass; 4]);

impl MotionBlur {
    pub fn new(gpu: &Gpu) -> Self {
        let step = |entry: &str| ScreenPass::step(gpu, "motion_blur", entry, &[Slot::Texels; 3], targets::LIGHT);
        Self(["velocity", "tile_max", "neighbour_max", "gather"].map(step))
    }

    /// Returns the blurred light.
    pub fn draw<'a>(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &'a Targets,
        light: &wgpu::TextureView,
    ) -> &'a wgpu::TextureView {
        let Targets { depth, velocity, tiles: [tiles, neighbourhoods], blurred, .. } = targets;
        let steps = [
            ([light, depth, light], velocity),
            ([light, velocity, light], tiles),
            ([light, tiles, light], neighbourhoods),
            ([light, velocity, neighbourhoods], blurred),
        ];
        for (pass, (inputs, output)) in self.0.iter().zip(steps) {
            pass.run(encoder, shared, &inputs, (output, CLEAR_BLACK));
        }
        blurred
    }
}

//! Motion blur: velocities at half size, the longest in each tile and round it, and then the gather, which tone-maps too.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, Slot};
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::{self, Targets};

pub(crate) struct MotionBlur([ScreenPass; 4]);

impl MotionBlur {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let steps = [
            ("velocity", targets::LIGHT),
            ("tile_max", targets::LIGHT),
            ("neighbour_max", targets::LIGHT),
            ("gather", format),
        ];
        Self(steps.map(|(entry, format)| ScreenPass::step(gpu, "motion_blur", entry, &[Slot::Texels; 3], format)))
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        light: &wgpu::TextureView,
        output: &wgpu::TextureView,
    ) {
        let Targets { depth, velocity, tiles: [tiles, neighbourhoods], .. } = targets;
        let steps = [
            ([light, depth, light], velocity),
            ([light, velocity, light], tiles),
            ([light, tiles, light], neighbourhoods),
            ([light, velocity, neighbourhoods], output),
        ];
        for (pass, (inputs, output)) in self.0.iter().zip(steps) {
            pass.run(encoder, shared, &inputs, (output, CLEAR_BLACK));
        }
    }
}

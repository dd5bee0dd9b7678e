//! Adds the sun, sky and lamps to the light target, and hazes what is already there. The scene alpha is kept.
//!
//! The depth test gives each pixel to the surfaces' shader or to the sky's, and the first is built for each set of
//! lights, so that no pixel pays for what it does not use.

use std::collections::HashMap;

use rayon::prelude::*;
use wgpu::CompareFunction::{Equal, Less};

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{self, Slot};
use crate::lights::Handled;
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::{self, Targets};

pub(crate) struct Lighting {
    surfaces: HashMap<Handled, ScreenPass>,
    sky: ScreenPass,
}

impl Lighting {
    pub fn new(gpu: &Gpu) -> Self {
        let color = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::SrcAlpha, ..wgpu::BlendComponent::REPLACE };
        let blend = Some(wgpu::BlendState { color, alpha: wgpu::BlendComponent::REPLACE });
        let target = wgpu::ColorTargetState { format: targets::LIGHT, blend, write_mask: wgpu::ColorWrites::COLOR };
        let build = |entry: &str, inputs: &[Slot], constants: &[(&str, f64)], test: wgpu::CompareFunction| {
            ScreenPass::specialised(gpu, "lighting", entry, inputs, Some(target.clone()), constants, Some(test))
        };
        let inputs = [Slot::Texels, Slot::Words, Slot::Texels, Slot::Texels];
        let surfaces = |lights: Handled| (lights, build("surfaces", &inputs, &[lights.constant()], Less));
        Self {
            surfaces: Handled::every().into_par_iter().map(surfaces).collect(),
            sky: build("open_sky", &[], &[], Equal),
        }
    }

    pub fn draw(&self, encoder: &mut Encoder<'_>, shared: Shared<'_>, targets: &Targets, lights: Handled) {
        let inputs = [&targets.depth, &targets.surface, &targets.uncut_depth, &targets.occlusion];
        let mut pass = kit::begin_pass_over(
            encoder,
            "lighting",
            &[(&targets.light, wgpu::LoadOp::Load)],
            Some((&targets.depth, None)),
        );
        self.surfaces[&lights].record(&mut pass, shared, &inputs);
        self.sky.record(&mut pass, shared, &[]);
    }
}

//! Ambient occlusion at half size, from the uncut depth.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, Slot};
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::{self, Targets};

pub(crate) struct Occlusion {
    estimate: ScreenPass,
    smoothen: ScreenPass,
}

impl Occlusion {
    pub fn new(gpu: &Gpu) -> Self {
        let step = |entry: &str| ScreenPass::step(gpu, "occlusion", entry, &[Slot::Texels], targets::OCCLUSION);
        Self { estimate: step("estimate"), smoothen: step("smoothen") }
    }

    pub fn draw(&self, encoder: &mut Encoder<'_>, shared: Shared<'_>, targets: &Targets) {
        self.estimate.run(encoder, shared, &[&targets.uncut_depth], (&targets.noisy_occlusion, CLEAR_BLACK));
        self.smoothen.run(encoder, shared, &[&targets.noisy_occlusion], (&targets.occlusion, CLEAR_BLACK));
    }
}

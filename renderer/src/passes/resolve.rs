//! The temporal resolve. Its two history targets take turns.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{CLEAR_BLACK, ScreenPass, Shared, Slot};
use crate::targets::{self, Targets};

pub(crate) struct Resolve {
    pass: ScreenPass,
    latest: usize,
}

impl Resolve {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Texels, Slot::Texels, Slot::Texels, Slot::Filtered];
        Self { pass: ScreenPass::new(gpu, "resolve", &inputs, targets::LIGHT), latest: 0 }
    }

    /// Returns the resolved light.
    pub fn draw<'a>(
        &mut self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &'a Targets,
    ) -> &'a wgpu::TextureView {
        let inputs = [&targets.light, &targets.depth, &targets.silhouette, &targets.history[self.latest]];
        self.latest ^= 1;
        self.pass.run(encoder, shared, &inputs, (&targets.history[self.latest], CLEAR_BLACK));
        &targets.history[self.latest]
    }
}

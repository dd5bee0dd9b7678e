//! The temporal resolve. Its two history targets take turns.

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{self, CLEAR_BLACK, Slot};
use crate::region::Region;
use crate::screen_pass::{ScreenPass, Shared};
use crate::targets::{self, Targets};

pub(crate) struct Resolve {
    near_body: ScreenPass,
    elsewhere: ScreenPass,
    latest: usize,
}

impl Resolve {
    pub fn new(gpu: &Gpu) -> Self {
        let inputs = [Slot::Texels, Slot::Texels, Slot::Texels, Slot::Filtered];
        let [elsewhere, near_body] = [0.0, 1.0].map(|near_body| {
            ScreenPass::specialised(
                gpu,
                "resolve",
                "fragment",
                &inputs,
                Some(targets::LIGHT.into()),
                &[("2", near_body)],
                None,
            )
        });
        Self { near_body, elsewhere, latest: 0 }
    }

    /// `body` holds the body and the hole. Returns the resolved light.
    pub fn draw<'a>(
        &mut self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &'a Targets,
        body: Region,
    ) -> &'a wgpu::TextureView {
        let inputs = [&targets.light, &targets.depth, &targets.silhouette, &targets.history[self.latest]];
        self.latest ^= 1;
        let mut pass = kit::begin_pass(encoder, "resolve", &[(&targets.history[self.latest], CLEAR_BLACK)], None);
        let parts = body.surroundings().map(|region| (region, &self.elsewhere));
        for (region, shader) in parts.into_iter().chain([(body, &self.near_body)]).filter(|part| !part.0.is_empty()) {
            region.scissor(&mut pass);
            shader.record(&mut pass, shared, &inputs);
        }
        &targets.history[self.latest]
    }
}

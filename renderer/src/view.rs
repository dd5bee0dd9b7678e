//! One view of a stage: its passes, and the order in which a frame runs them.

use boomcam_scene::{DrawList, RenderSettings};

use crate::exposure::Adaptation;
use crate::frame::FrameState;
use crate::lights::{LightSources, Lights};
use crate::sky::SkyCache;
use crate::timer::PassTimer;
use crate::visibility::Visibility;
use crate::{FrameStats, Gpu, Stage, lamps, passes};

pub struct View {
    state: FrameState,
    skinning: passes::SkinningPass,
    visibility: Visibility,
    sky: SkyCache,
    adaptation: Adaptation,
    shadows: passes::ShadowPass,
    lamp_shadows: passes::LampShadowPass,
    lights: Lights,
    gbuffer: passes::GBufferPass,
    motion_vectors: passes::MotionVectorPass,
    silhouette: passes::SilhouettePass,
    ambient_occlusion: passes::AmbientOcclusionPass,
    ambient: passes::AmbientPass,
    lighting: passes::LightingPass,
    contact_shadow: passes::ContactShadowPass,
    transparent: passes::TransparentPass,
    ghost: passes::GhostPass,
    underwater: passes::UnderwaterPass,
    taa: passes::TaaPass,
    motion_blur: passes::MotionBlurPass,
    bloom: passes::BloomPass,
    tone_map: passes::ToneMapPass,
    outline: passes::OutlinePass,
    debug_view: passes::DebugViewPass,
    upscale: passes::UpscalePass,
}

impl View {
    /// `format` is that of the textures to be drawn into. It must not be an sRGB one, since the view encodes for itself.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            state: FrameState::new(gpu),
            skinning: passes::SkinningPass::new(gpu),
            visibility: Visibility::new(gpu),
            sky: SkyCache::new(gpu),
            adaptation: Adaptation::default(),
            shadows: passes::ShadowPass::new(gpu),
            lamp_shadows: passes::LampShadowPass::new(gpu),
            lights: Lights::new(gpu),
            gbuffer: passes::GBufferPass::new(gpu),
            motion_vectors: passes::MotionVectorPass::new(gpu),
            silhouette: passes::SilhouettePass::new(gpu),
            ambient_occlusion: passes::AmbientOcclusionPass::new(gpu),
            ambient: passes::AmbientPass::new(gpu),
            lighting: passes::LightingPass::new(gpu),
            contact_shadow: passes::ContactShadowPass::new(gpu),
            transparent: passes::TransparentPass::new(),
            ghost: passes::GhostPass::new(gpu),
            underwater: passes::UnderwaterPass::new(gpu),
            taa: passes::TaaPass::new(gpu),
            motion_blur: passes::MotionBlurPass::new(gpu),
            bloom: passes::BloomPass::new(gpu),
            tone_map: passes::ToneMapPass::new(gpu, format),
            outline: passes::OutlinePass::new(gpu, format),
            debug_view: passes::DebugViewPass::new(gpu, format),
            upscale: passes::UpscalePass::new(gpu, format),
        }
    }

    /// Draws one frame into `output`, whatever its size, and submits it. `interface_scale` is the physical pixels in an
    /// interface one.
    ///
    /// Each pass decides for itself whether it has work. One that has none returns its input, or `None`.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        stage: &Stage,
        list: &DrawList,
        settings: &RenderSettings,
        interface_scale: f32,
        output: &wgpu::TextureView,
    ) -> FrameStats {
        let frame = self.state.begin(gpu, stage, list, settings, interface_scale, output);
        let bodies = self.skinning.pose(&frame);
        let draws = self.visibility.cull(&frame, bodies);
        let sky = self.sky.get(&frame);
        let lamps = lamps::choose(&frame);
        let exposure = self.adaptation.update(&frame);
        let shadows = self.shadows.draw(&frame, &draws);
        let lamp_shadows = self.lamp_shadows.draw(&frame, &draws, &lamps);
        let gbuffer = self.gbuffer.draw(&frame, &draws);
        let motion = self.motion_vectors.draw(&frame, &draws, &gbuffer);
        let silhouette = self.silhouette.draw(&frame, &draws);
        let occlusion = self.ambient_occlusion.draw(&frame, &gbuffer);
        let ambient = self.ambient.draw(&frame, &draws, &gbuffer, &sky, &lamps, exposure);
        let sources = LightSources {
            sky: &sky,
            shadows: &shadows,
            lamps: &lamps,
            lamp_shadows: &lamp_shadows,
            ambient: &ambient,
            exposure,
        };
        let lights = self.lights.bind(&frame, sources);
        let hdr = self.lighting.draw(&frame, &gbuffer, &lights, occlusion.as_ref());
        let hdr = self.contact_shadow.draw(&frame, &gbuffer, hdr);
        let hdr = self.transparent.draw(&frame, &draws, &gbuffer, &lights, hdr);
        let hdr = self.ghost.draw(&frame, &draws, silhouette.as_ref(), hdr);
        let hdr = self.underwater.draw(&frame, &gbuffer, exposure, hdr);
        let hdr = self.taa.draw(&frame, &draws, &gbuffer, motion.as_ref(), silhouette.as_ref(), hdr);
        // The blur follows the anti-aliasing, so that it never gets into the history.
        let blurred = self.motion_blur.draw(&frame, &gbuffer, motion.as_ref(), hdr);
        let bloom = self.bloom.draw(&frame, &blurred.hdr, exposure);
        let picture = self.upscale.input(&frame, output);
        self.tone_map.draw(&frame, &blurred.hdr, exposure, bloom.as_ref(), &picture);
        // The outline follows the tone map, so that it is neither blurred nor exposed.
        self.outline.draw(&frame, &draws, &gbuffer, silhouette.as_ref(), &picture);
        self.debug_view.draw(
            &frame,
            passes::DebugSources { shadows, gbuffer, silhouette, occlusion, ambient, blurred, bloom },
            &picture,
        );
        self.upscale.draw(&frame, &picture, output);
        frame.submit()
    }

    /// The next frame starts with no history, as after a cut.
    pub fn forget(&mut self) {
        self.state.previous = None;
    }

    /// Times each pass from now on, where the adapter can, and gives the milliseconds of the last frame that was timed.
    pub fn pass_times(&mut self, gpu: &Gpu) -> &[(&'static str, f64)] {
        if self.state.timer.is_none() {
            self.state.timer = PassTimer::new(gpu);
        }
        let Some(timer) = &mut self.state.timer else { return &[] };
        timer.collect(gpu);
        &timer.times
    }

    pub fn stop_timing(&mut self) {
        self.state.timer = None;
    }
}

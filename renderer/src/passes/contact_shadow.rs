//! A soft shadow under each body, which shows where it stands when no sun or lamp does.
//!
//! It darkens the surfaces that face up in a short column under the feet. It multiplies the finished light, so it shows on
//! baked and unlit floors too.

use boomcam_scene::{BodyDraw, Bounds};
use glam::{DVec3, Vec3, Vec4};
use wgpu::{BlendComponent, BlendFactor, TextureView};

use super::gbuffer::GBuffer;
use crate::Gpu;
use crate::encoder::{Color, Depth};
use crate::frame::Frame;
use crate::kit::{self, Slot, UniformBuffer};
use crate::screen_pipeline::ScreenPipeline;
use crate::uniforms::ContactShadowUniform;

/// The column's corners, in eye heights from the feet. `contact_shadow.wgsl` has the same.
const COLUMN: [DVec3; 2] = [DVec3::new(-0.4, -1.4, -0.4), DVec3::new(0.4, 0.3, 0.4)];
/// A lit floor also has the body's real shadows, so this one is fainter there.
const LIT_SHARE: f32 = 0.6;

pub(crate) struct ContactShadowPass {
    pipeline: ScreenPipeline,
    uniform: UniformBuffer<ContactShadowUniform>,
}

impl ContactShadowPass {
    pub fn new(gpu: &Gpu) -> Self {
        let multiply = BlendComponent { src_factor: BlendFactor::Dst, ..BlendComponent::REPLACE };
        let blend = Some(wgpu::BlendState { color: multiply, alpha: BlendComponent::REPLACE });
        let target = wgpu::ColorTargetState { format: kit::HDR, blend, write_mask: wgpu::ColorWrites::COLOR };
        let inputs = [Slot::Uniform, Slot::Texels, Slot::Integers];
        Self {
            pipeline: ScreenPipeline::new(gpu, "contact_shadow", "fragment", &inputs, target),
            uniform: UniformBuffer::new(gpu),
        }
    }

    pub fn draw(&self, frame: &Frame<'_>, gbuffer: &GBuffer, hdr: TextureView) -> TextureView {
        let mut uniform = ContactShadowUniform { bodies: [Vec4::ZERO; 3], lit_share: LIT_SHARE, padding: Vec3::ZERO };
        let mut region = frame.screen.nothing();
        let bodies = frame.list.body.iter().chain(&frame.list.others);
        for (slot, BodyDraw { world_from_model, eye_height, .. }) in uniform.bodies.iter_mut().zip(bodies) {
            let feet = world_from_model.translation;
            *slot = (feet - frame.screen.lens).extend(eye_height.recip()).as_vec4();
            region =
                region.union(frame.screen.region(Bounds::of(COLUMN.map(|corner| feet + corner * eye_height)), 1.0));
        }
        if !frame.settings.contact_shadow.enabled || region.is_empty() {
            return hdr;
        }
        self.uniform.write(frame.gpu, uniform);
        let mut pass = frame.begin_pass("contact_shadow", &[Color::Load(&hdr)], Depth::None);
        region.scissor(&mut pass);
        self.pipeline.record(frame, &mut pass, &[&self.uniform, &gbuffer.depth, &gbuffer.surface]);
        hdr
    }
}

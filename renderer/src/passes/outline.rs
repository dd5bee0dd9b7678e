//! The rings round the body's hidden parts and round the thing to use. Only the pixels near them are visited.

use boomcam_scene::Bounds;
use glam::{DMat4, DVec2, DVec3, UVec2, Vec4Swizzles};

use crate::Gpu;
use crate::encoder::Encoder;
use crate::kit::{ScreenPass, Shared, Slot};
use crate::targets::Targets;

/// The widest ring, in physical pixels. Each of its pixels searches this far round itself.
pub(crate) const WIDEST_RING: f32 = 24.0;

pub(crate) struct Outline(ScreenPass);

impl Outline {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let target = wgpu::ColorTargetState {
            format,
            blend: Some(wgpu::BlendState::ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::COLOR,
        };
        Self(ScreenPass::new(gpu, "outline", &[Slot::Texels; 3], target))
    }

    pub fn draw(
        &self,
        encoder: &mut Encoder<'_>,
        shared: Shared<'_>,
        targets: &Targets,
        region: [u32; 4],
        output: &wgpu::TextureView,
    ) {
        let inputs = [&targets.silhouette, &targets.body_depth, &targets.uncut_depth];
        self.0.run_within(encoder, shared, &inputs, (output, wgpu::LoadOp::Load), Some(region));
    }
}

/// The left, top, width and height of the pixels that a ring round `bounds` could touch.
pub(crate) fn ring_region(bounds: Bounds, lens: DVec3, clip_from_world: DMat4, size: [u32; 2], width: f32) -> [u32; 4] {
    let (size, margin) = (UVec2::from(size).as_dvec2(), f64::from(width) + 2.0);
    let (mut least, mut most) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for clip in bounds.corners().map(|corner| clip_from_world * (corner - lens).extend(1.0)) {
        let pixel = (clip.xy() / clip.w * DVec2::new(0.5, -0.5) + 0.5) * size;
        (least, most) =
            if clip.w > 1e-6 { (least.min(pixel), most.max(pixel)) } else { (DVec2::NEG_INFINITY, DVec2::INFINITY) };
    }
    let [from, to] = [least - margin, most + margin].map(|corner| corner.clamp(DVec2::ZERO, size).as_uvec2());
    [from.x, from.y, to.x - from.x, to.y - from.y]
}

//! What a triangle does to light, taken as the same all over it.

use std::sync::LazyLock;

use boomcam_scene::{Alpha, Image, Lighting, Material, Texture, Vertex, Wrap, linear_from_srgb, point_in_triangle};
use glam::{Vec2, Vec3, Vec4};

use crate::cube::luminance;

/// No real surface reflects everything, and one that did would make a closed room endlessly bright.
const WHITEST: f32 = 0.8;
/// Painted colours are purer than real ones, and would drown every other colour near them. So what bounces is this much greyer.
const GREYING: f32 = 0.3;
/// As in the G-buffer.
const BRIGHTEST: f32 = 1000.0;
const MOST_SAMPLES: f32 = 32.0;
const TEXELS_PER_SAMPLE: f32 = 16.0;

static LINEAR: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0)));

#[derive(Clone, Copy, Debug)]
pub(crate) struct Finish {
    /// The share of each colour that it reflects. Metal is taken to scatter its light too.
    pub albedo: Vec3,
    pub emitted: Vec3,
    /// The share of rays that it stops, which is less than 1 for a cut-out.
    pub opacity: f32,
    pub double_sided: bool,
    pub is_lit: bool,
}

impl Finish {
    pub fn of(material: &Material, corners: [&Vertex; 3], images: &[Image]) -> Self {
        let tints = corners.map(|vertex| Vec4::from(vertex.color.map(f32::from)) / f32::from(u16::MAX));
        let tint = material.base_color * tints.iter().sum::<Vec4>() / 3.0;
        let covered = |texel: Vec4| match material.alpha {
            Alpha::Mask { cutoff } if texel.w * tint.w < cutoff => Vec4::ZERO,
            _ => texel.with_w(1.0),
        };
        let base = mean_texel(material.base_color_texture, corners, images, covered);
        let color = (tint * base).truncate() / base.w.max(1e-6);
        let glow = material.emissive * mean_texel(material.emissive_texture, corners, images, |texel| texel).truncate();
        let (albedo, emitted) = match material.lighting {
            Lighting::Lit => (color.lerp(Vec3::splat(luminance(color)), GREYING), glow),
            Lighting::Baked | Lighting::BakedByVertex | Lighting::Unlit => (Vec3::ZERO, color),
        };
        Self {
            albedo: albedo.clamp(Vec3::ZERO, Vec3::splat(WHITEST)),
            emitted: emitted.clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST)),
            opacity: base.w,
            double_sided: material.double_sided,
            is_lit: material.lighting == Lighting::Lit,
        }
    }
}

/// The mean of `read` over the texels that a triangle shows. With no texture, they are white.
fn mean_texel(texture: Option<Texture>, corners: [&Vertex; 3], images: &[Image], read: impl Fn(Vec4) -> Vec4) -> Vec4 {
    let Some(texture) = texture else { return read(Vec4::ONE) };
    let image = &images[texture.image];
    let size = Vec2::new(image.width as f32, image.height as f32);
    let [a, b, c] = corners.map(|vertex| if texture.uses_second_uv { vertex.second_uv } else { vertex.uv });
    let texels = (b - a).perp_dot(c - a).abs() / 2.0 * size.x * size.y;
    let samples = ((texels / TEXELS_PER_SAMPLE).min(MOST_SAMPLES) as u32).max(1);
    let sample = |[u, v, w]: [f32; 3]| {
        let uv = a * u + b * v + c * w;
        let [x, y] = [0, 1].map(|axis| (wrapped(uv[axis], texture.sampling.wrap[axis]) * size[axis]) as u32);
        let index = y.min(image.height - 1) * image.width + x.min(image.width - 1);
        let [r, g, b, alpha] = image.pixels[index as usize].map(usize::from);
        read(Vec4::new(LINEAR[r], LINEAR[g], LINEAR[b], alpha as f32 / 255.0))
    };
    (0..samples).map(point_in_triangle).map(sample).sum::<Vec4>() / samples as f32
}

fn wrapped(coordinate: f32, wrap: Wrap) -> f32 {
    match wrap {
        Wrap::Repeat => coordinate.rem_euclid(1.0),
        Wrap::Mirror => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        Wrap::Clamp => coordinate.clamp(0.0, 1.0),
    }
}

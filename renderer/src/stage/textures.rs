//! Uploads images with their mipmaps.

use std::sync::LazyLock;

use boomcam_scene::{Image, linear_from_srgb, srgb_from_linear};
use glam::Vec4;
use wgpu::util::DeviceExt;

use crate::Gpu;

/// Enough steps that every dark sRGB level has its own.
const ENCODE_STEPS: usize = 8192;
static DECODE: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| linear_from_srgb(level as f32 / 255.0)));
static ENCODE: LazyLock<[u8; ENCODE_STEPS + 1]> = LazyLock::new(|| {
    std::array::from_fn(|step| (srgb_from_linear(step as f32 / ENCODE_STEPS as f32) * 255.0).round() as u8)
});

/// What an image's texels are, which decides how they are averaged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Content {
    Numbers,
    /// Colours whose alpha means nothing.
    Color,
    /// Colours that count by their alpha, so that hidden texels do not fringe the rest.
    Blended,
    /// Colours that are there only from this alpha up. In the smaller levels, alpha is the share that is there.
    CutOut(u8),
}

/// Levels too large for the device are left out.
pub(super) fn upload(gpu: &Gpu, image: &Image, content: Content) -> wgpu::TextureView {
    let is_last = |level: &Image| level.width == 1 && level.height == 1;
    let next = |level: &Image, content: Content| (!is_last(level)).then(|| halve(level, content));
    let later = if matches!(content, Content::CutOut(_)) { Content::Blended } else { content };
    let smaller: Vec<Image> = std::iter::successors(next(image, content), |level| next(level, later)).collect();
    let fits = |level: &&Image| level.width.max(level.height) <= gpu.longest_side();
    let levels: Vec<&Image> = std::iter::once(image).chain(&smaller).filter(fits).collect();
    let descriptor = wgpu::TextureDescriptor {
        label: Some("material"),
        size: wgpu::Extent3d { width: levels[0].width, height: levels[0].height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: if content != Content::Numbers {
            wgpu::TextureFormat::Rgba8UnormSrgb
        } else {
            wgpu::TextureFormat::Rgba8Unorm
        },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let bytes = levels.iter().map(|level| level.pixels.as_flattened()).collect::<Vec<&[u8]>>().concat();
    gpu.device
        .create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &bytes)
        .create_view(&Default::default())
}

/// Colours are averaged as light.
fn halve(image: &Image, content: Content) -> Image {
    let [width, height] = [image.width, image.height].map(|side| (side / 2).max(1));
    let decode = &*DECODE;
    let encode = &*ENCODE;
    let average = |index: u32| {
        let x = index % width * 2;
        let y = index / width * 2;
        let texel = |(x, y): (u32, u32)| {
            let [r, g, b, alpha] =
                image.pixels[(y.min(image.height - 1) * image.width + x.min(image.width - 1)) as usize];
            let alpha = match content {
                Content::Color => u8::MAX,
                Content::CutOut(least) => u8::MAX * u8::from(alpha >= least),
                Content::Numbers | Content::Blended => alpha,
            };
            [r, g, b, alpha]
        };
        let block = [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(texel);
        let mean = |channel: usize| ((block.iter().map(|texel| u32::from(texel[channel])).sum::<u32>() + 2) / 4) as u8;
        if content == Content::Numbers {
            return [0, 1, 2, 3].map(mean);
        }
        let weighted = |&[r, g, b, a]: &[u8; 4]| {
            Vec4::new(decode[r as usize], decode[g as usize], decode[b as usize], 1.0) * (f32::from(a) + 1.0)
        };
        let sum: Vec4 = block.iter().map(weighted).sum();
        let [r, g, b] = [0, 1, 2].map(|channel| encode[(sum[channel] / sum.w * ENCODE_STEPS as f32).round() as usize]);
        [r, g, b, mean(3)]
    };
    Image { width, height, pixels: (0..width * height).map(average).collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mipmaps_average_light_and_ignore_hidden_texels() {
        let halved = |pixels: [[u8; 4]; 2], content| {
            halve(&Image { width: 2, height: 1, pixels: pixels.into() }, content).pixels[0]
        };
        assert_eq!(halved([[0, 0, 0, 255], [255; 4]], Content::Color), [188, 188, 188, 255]);
        assert_eq!(halved([[0, 0, 0, 255], [255; 4]], Content::Numbers), [128, 128, 128, 255]);
        assert_eq!(halved([[0; 4], [200, 0, 0, 255]], Content::Blended), [200, 0, 0, 128]);
        assert_eq!(halved([[0, 0, 255, 0], [255, 0, 0, 255]], Content::Color), [188, 0, 188, 255]);
        assert_eq!(halved([[0, 0, 0, 90], [200, 0, 0, 110]], Content::CutOut(100)), [200, 0, 0, 128]);
    }
}

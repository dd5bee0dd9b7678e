//! Uploads images with their mipmaps.

use std::sync::LazyLock;

use boomcam_scene::{BlockFormat, CompressedImage, Image, linear_from_srgb, srgb_from_linear};
use glam::Vec4;
use wgpu::TextureFormat;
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
    let bytes: Vec<&[u8]> = levels.iter().map(|level| level.pixels.as_flattened()).collect();
    create(gpu, levels[0], TextureFormat::Rgba8Unorm, content, &bytes)
}

/// Uploads the blocks that an image came as, with the file's own mipmaps. It returns `None` if the adapter cannot use
/// them, or if they would look worse than [`upload`]'s.
pub(super) fn upload_blocks(
    gpu: &Gpu,
    image: &Image,
    blocks: &CompressedImage,
    content: Content,
) -> Option<wgpu::TextureView> {
    let format = match blocks.format {
        BlockFormat::Bc1 => TextureFormat::Bc1RgbaUnorm,
        BlockFormat::Bc2 => TextureFormat::Bc2RgbaUnorm,
        BlockFormat::Bc3 => TextureFormat::Bc3RgbaUnorm,
        BlockFormat::Bc7 => TextureFormat::Bc7RgbaUnorm,
    };
    let longest = image.width.max(image.height);
    let is_allowed = gpu.caps.keeps_textures_compressed
        && gpu.device.features().contains(format.required_features())
        && longest <= gpu.longest_side()
        && (image.width | image.height).is_multiple_of(4);
    let has_its_size = |&(level, bytes): &(u32, &Vec<u8>)| {
        let [across, down] = [image.width, image.height].map(|side| (side >> level).max(1).div_ceil(4));
        format.block_copy_size(None).is_some_and(|block| bytes.len() == (across * down * block) as usize)
    };
    let levels = (0..=longest.ilog2()).zip(&blocks.levels).take_while(has_its_size);
    let levels: Vec<&[u8]> = levels.map(|(_, bytes)| &bytes[..]).collect();
    // Without mipmaps down to one block it would shimmer, and a cut-out needs ones that keep its coverage.
    let looks_as_good =
        !levels.is_empty() && longest >> (levels.len() - 1) <= 4 && !matches!(content, Content::CutOut(_));
    (is_allowed && looks_as_good).then(|| create(gpu, image, format, content, &levels))
}

/// `largest` gives the size. `format` is not an sRGB one, and becomes one if the content is colours.
fn create(gpu: &Gpu, largest: &Image, format: TextureFormat, content: Content, levels: &[&[u8]]) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("material"),
        size: wgpu::Extent3d { width: largest.width, height: largest.height, depth_or_array_layers: 1 },
        mip_level_count: levels.len() as u32,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: if content == Content::Numbers { format } else { format.add_srgb_suffix() },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), &levels.concat());
    texture.create_view(&Default::default())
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
    fn blocks_stay_compressed_on_a_gpu_unless_they_do_not_fit_or_would_look_worse() {
        let mut gpu = Gpu::headless().unwrap();
        let format = |gpu: &Gpu, side: u32, sizes: &[usize], content| {
            let image = Image { width: side, height: side, pixels: Vec::new() };
            let levels = sizes.iter().map(|&bytes| vec![0; bytes]).collect();
            let view = upload_blocks(gpu, &image, &CompressedImage { format: BlockFormat::Bc1, levels }, content);
            view.map(|view| view.texture().format())
        };
        let whole = [128, 32, 8, 8, 8];
        gpu.caps = crate::Caps::GPU;
        assert_eq!(format(&gpu, 16, &whole, Content::Color), Some(TextureFormat::Bc1RgbaUnormSrgb));
        assert_eq!(format(&gpu, 16, &[128, 32, 8, 8, 8, 8, 8], Content::Numbers), Some(TextureFormat::Bc1RgbaUnorm));
        assert_eq!(format(&gpu, 16, &whole, Content::CutOut(128)), None);
        assert_eq!(format(&gpu, 16, &[128], Content::Color), None);
        assert_eq!(format(&gpu, 16, &[128, 31, 8], Content::Color), None);
        assert_eq!(format(&gpu, 14, &[128, 32, 8, 8], Content::Color), None);
        gpu.caps = crate::Caps::SOFTWARE;
        assert_eq!(format(&gpu, 16, &whole, Content::Color), None);
        gpu.finish().unwrap();
    }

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

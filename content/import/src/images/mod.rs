//! Decodes the images that a level's materials use, on all cores.

pub(crate) mod alpha;
pub(crate) mod bump;
mod vtf;

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};

use boomcam_scene::{BlockFormat, CompressedImage, Image, Scene, Texture};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;

use crate::Progress;
use crate::error::{Fault, Result, fail, summarise};
use crate::limits::{self, LONGEST_TEXTURE_SIDE};

const VTF: &[u8] = b"VTF\0";
const KTX2: &[u8] = b"\xABKTX 20";
/// Deflate's best, times what a palette of one bit grows by.
const BEST_RATIO: u64 = 1032 * 32;

/// An image file's name and bytes, or why they could not be had.
pub(crate) struct Encoded<'a> {
    pub name: String,
    pub bytes: Result<Cow<'a, [u8]>>,
}

/// The materials' textures index `sources` on the way in, and the scene's images on the way out. A material that
/// loses its base colour texture gets the grid, and all such losses share one warning. Sources with the same bytes become
/// one image. It returns each source's image, if it could be read.
pub(crate) fn decode_into(
    scene: &mut Scene,
    sources: Vec<Encoded<'_>>,
    progress: Progress<'_>,
) -> Result<Vec<Option<usize>>> {
    let mut first_with_bytes: HashMap<&[u8], usize> = HashMap::new();
    let mut originals = Vec::new();
    let mut pixels = 0;
    for (index, Encoded { name, bytes }) in sources.iter().enumerate() {
        let original = bytes.as_ref().map_or(index, |bytes| *first_with_bytes.entry(bytes).or_insert(index));
        originals.push(original);
        if let Some((width, height)) =
            bytes.as_ref().ok().filter(|_| original == index).and_then(|bytes| size(bytes, name).ok())
        {
            if width.max(height) > LONGEST_TEXTURE_SIDE {
                fail!("{name}: {width} x {height} px is over the limit of {LONGEST_TEXTURE_SIDE} px a side");
            }
            pixels += u64::from(width) * u64::from(height);
        }
    }
    limits::check_pixels(pixels)?;

    let done = AtomicUsize::new(0);
    let total = sources.len();
    let decode_one = |(index, source): (usize, Encoded<'_>)| {
        let image = (originals[index] == index)
            .then(|| source.bytes.and_then(|bytes| Ok((decode(&bytes, &source.name)?, blocks(&bytes)))));
        progress(0.5 + 0.5 * (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / total as f32);
        (source.name, image)
    };
    let decoded: Vec<(String, _)> = sources.into_par_iter().enumerate().map(decode_one).collect();

    let mut new_indices: Vec<Option<usize>> = Vec::new();
    let mut losses: Vec<String> = Vec::new();
    for ((name, image), original) in decoded.into_iter().zip(originals) {
        new_indices.push(match image {
            None => new_indices[original],
            Some(Ok((image, blocks))) => {
                scene.compressed_images.extend(blocks.map(|blocks| (scene.images.len(), blocks)));
                scene.images.push(image);
                Some(scene.images.len() - 1)
            }
            Some(Err(fault)) => {
                losses.push(format!("{name} ({fault})"));
                None
            }
        });
    }
    let renumber = |slot: &mut Option<Texture>| {
        *slot = slot.and_then(|texture| Some(Texture { image: new_indices[texture.image]?, ..texture }));
    };
    for material in &mut scene.materials {
        let (had_color, had_emissive) = (material.base_color_texture.is_some(), material.emissive_texture.is_some());
        renumber(&mut material.base_color_texture);
        renumber(&mut material.metallic_roughness_texture);
        renumber(&mut material.normal_texture);
        renumber(&mut material.occlusion_texture);
        renumber(&mut material.emissive_texture);
        renumber(&mut material.second_color_texture);
        if had_color && material.base_color_texture.is_none() {
            material.grid = true;
            material.metallic = 0.0;
            material.base_color *= boomcam_scene::Material::grid().base_color;
        }
        if had_emissive && material.emissive_texture.is_none() {
            material.emissive = glam::Vec3::ZERO;
        }
    }
    scene.warnings.extend(summarise("texture", &losses));
    Ok(new_indices)
}

/// An image's width and height, from its header alone.
fn size(bytes: &[u8], name: &str) -> Result<(u32, u32)> {
    if bytes.starts_with(VTF) {
        vtf::size(bytes)
    } else if bytes.starts_with(KTX2) {
        Ok(basisu::Transcoder::new(bytes).map_err(damaged_basis)?.base_dimensions())
    } else {
        Ok(decoder(bytes, name)?.dimensions())
    }
}

fn decode(bytes: &[u8], name: &str) -> Result<Image> {
    let (width, height) = size(bytes, name)?;
    if width.min(height) == 0 {
        fail!("it has no pixels");
    } else if bytes.starts_with(VTF) {
        return vtf::decode(bytes);
    } else if bytes.starts_with(KTX2) {
        let texture = basisu::Transcoder::new(bytes).map_err(damaged_basis)?;
        let rgba =
            texture.transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE).map_err(damaged_basis)?;
        let pixels = rgba.as_chunks().0.get(..(width * height) as usize).ok_or_else(|| Fault::new("it is cut off"))?;
        return Ok(Image { width, height, pixels: pixels.to_vec() });
    }
    let decoder = decoder(bytes, name)?;
    // WebP can be any size in a few bytes, but the others need some for every stretch of pixels.
    let is_webp = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::WebP);
    if !is_webp && decoder.total_bytes() > BEST_RATIO * bytes.len() as u64 {
        fail!("it is cut off");
    }
    let rgba = DynamicImage::from_decoder(decoder).map_err(Fault::new)?.into_rgba8();
    Ok(Image { width, height, pixels: rgba.as_chunks().0.to_vec() })
}

/// The image as a GPU can keep it, if its file was compressed for one and all its mipmaps are sound.
fn blocks(bytes: &[u8]) -> Option<CompressedImage> {
    if bytes.starts_with(VTF) {
        vtf::blocks(bytes)
    } else if bytes.starts_with(KTX2) {
        let texture = basisu::Transcoder::new(bytes).ok()?;
        let level =
            |level: u32| texture.transcode(level, basisu::TargetFormat::Bc7Rgba, basisu::DecodeFlags::NONE).ok();
        let levels = (0..texture.level_count()).map(level).collect::<Option<_>>()?;
        Some(CompressedImage { format: BlockFormat::Bc7, levels })
    } else {
        None
    }
}

fn decoder<'a>(bytes: &'a [u8], name: &str) -> Result<impl ImageDecoder + use<'a>> {
    // TGA alone has no signature.
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.or(name.to_lowercase().ends_with(".tga").then_some(ImageFormat::Tga));
    let format = format.ok_or_else(|| Fault::new("not a PNG, JPEG, WebP, TGA, BMP, KTX2 or VTF image"))?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    reader.into_decoder().map_err(Fault::new)
}

fn damaged_basis(error: basisu::Error) -> Fault {
    Fault::new(format_args!("not a sound Basis Universal texture: {error:?}"))
}

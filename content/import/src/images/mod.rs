//! Decodes the images that a level's materials use, on all cores.

mod vtf;

use std::borrow::Cow;
use std::io::Cursor;
use std::sync::atomic::{AtomicUsize, Ordering};

use boomcam_scene::{Image, Scene, Texture};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use rayon::prelude::*;

use crate::Progress;
use crate::error::{Fault, Result};
use crate::limits::LONGEST_TEXTURE_SIDE;

/// Deflate's best, times what a palette of one bit grows by.
const BEST_RATIO: u64 = 1032 * 32;

/// An image file's name and bytes, or why they could not be had.
pub(crate) struct Encoded<'a> {
    pub name: String,
    pub bytes: Result<Cow<'a, [u8]>>,
}

enum Failure {
    /// The level loads without the image.
    Unreadable(Fault),
    /// The level is refused.
    OverLimit(Fault),
}

/// The materials' textures index `sources` on the way in, and the scene's images on the way out. A material that
/// loses its base colour texture gets the grid, and all such losses share one warning.
pub(crate) fn decode_into(scene: &mut Scene, sources: Vec<Encoded<'_>>, progress: Progress<'_>) -> Result<()> {
    let (total, done) = (sources.len(), AtomicUsize::new(0));
    let decode_one = |source: Encoded<'_>| {
        let image = source.bytes.map_err(Failure::Unreadable).and_then(|bytes| decode(&bytes, &source.name));
        progress(0.5 + 0.5 * (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / total as f32);
        (source.name, image)
    };
    let decoded: Vec<(String, _)> = sources.into_par_iter().map(decode_one).collect();

    let mut new_indices: Vec<Option<usize>> = Vec::new();
    let mut losses: Vec<String> = Vec::new();
    for (name, image) in decoded {
        new_indices.push(image.is_ok().then_some(scene.images.len()));
        match image {
            Ok(image) => scene.images.push(image),
            Err(Failure::Unreadable(fault)) => losses.push(format!("{name} ({fault})")),
            Err(Failure::OverLimit(fault)) => return Err(fault.within(name)),
        }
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
        if had_color && material.base_color_texture.is_none() {
            material.grid = true;
            material.metallic = 0.0;
            material.base_color *= boomcam_scene::Material::grid().base_color;
        }
        if had_emissive && material.emissive_texture.is_none() {
            material.emissive = glam::Vec3::ZERO;
        }
    }
    scene.warnings.extend(summarise(&losses));
    Ok(())
}

fn decode(bytes: &[u8], name: &str) -> std::result::Result<Image, Failure> {
    let unreadable = |error: &dyn std::fmt::Display| Failure::Unreadable(Fault::new(error));
    if bytes.starts_with(b"VTF\0") {
        check_size(vtf::size(bytes).map_err(Failure::Unreadable)?)?;
        return vtf::decode(bytes).map_err(Failure::Unreadable);
    } else if bytes.starts_with(b"\xABKTX 20") {
        let damaged =
            |error: basisu::Error| unreadable(&format_args!("not a sound Basis Universal texture: {error:?}"));
        let texture = basisu::Transcoder::new(bytes).map_err(damaged)?;
        let (width, height) = check_size(texture.base_dimensions())?;
        let rgba = texture.transcode(0, basisu::TargetFormat::Rgba32, basisu::DecodeFlags::NONE).map_err(damaged)?;
        let pixels = rgba.as_chunks().0.get(..(width * height) as usize).ok_or_else(|| unreadable(&"it is cut off"))?;
        return Ok(Image { width, height, pixels: pixels.to_vec() });
    }
    // TGA alone has no signature.
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.or(name.to_lowercase().ends_with(".tga").then_some(ImageFormat::Tga));
    let format = format.ok_or_else(|| unreadable(&"not a PNG, JPEG, WebP, TGA, BMP, KTX2 or VTF image"))?;
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let decoder = reader.into_decoder().map_err(|error| unreadable(&error))?;
    let (width, height) = check_size(decoder.dimensions())?;
    // WebP can be any size in a few bytes, but the others need some for every stretch of pixels.
    if format != ImageFormat::WebP && decoder.total_bytes() > BEST_RATIO * bytes.len() as u64 {
        return Err(unreadable(&"it is cut off"));
    }
    let rgba = DynamicImage::from_decoder(decoder).map_err(|error| unreadable(&error))?.into_rgba8();
    Ok(Image { width, height, pixels: rgba.as_chunks().0.to_vec() })
}

fn check_size((width, height): (u32, u32)) -> std::result::Result<(u32, u32), Failure> {
    if width.max(height) > LONGEST_TEXTURE_SIDE {
        let cause = format!("{width} x {height} px is over the limit of {LONGEST_TEXTURE_SIDE} px a side");
        return Err(Failure::OverLimit(Fault::new(cause)));
    } else if width.min(height) == 0 {
        return Err(Failure::Unreadable(Fault::new("it has no pixels")));
    }
    Ok((width, height))
}

fn summarise(losses: &[String]) -> Option<String> {
    const NAMED: usize = 3;
    let named = losses[..losses.len().min(NAMED)].join(", ");
    match losses.len() {
        0 => None,
        1 => Some(format!("a texture could not be read: {named}")),
        count if count <= NAMED => Some(format!("{count} textures could not be read: {named}")),
        count => Some(format!("{count} textures could not be read: {named} and {} more", count - NAMED)),
    }
}

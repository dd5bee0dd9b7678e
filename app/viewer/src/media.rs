//! Pictures, sounds and videos as files: how each is recognised, and how a picture is saved.

use std::path::Path;

use anyhow::{Context, Result};
use boomcam_play::output::FileKind;
use boomcam_scene::Image;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

fn has_bytes_at(head: &[u8], offset: usize, bytes: &[u8]) -> bool {
    head.get(offset..).is_some_and(|rest| rest.starts_with(bytes))
}

/// A level's textures are PNGs too, so the format alone is not enough. [`save_png`] writes 8-bit RGBA with no metadata
/// and the fastest compression, whereas image editors add metadata and compress harder.
const PICTURE: FileKind = FileKind {
    description: "a picture that boomcam took",
    recognises: |head| {
        head.starts_with(b"\x89PNG") && has_bytes_at(head, 24, &[8, 6]) && has_bytes_at(head, 37, b"IDAT\x78\x01")
    },
};

/// A WAV file of 16-bit stereo at 48 kHz, with no metadata before its samples.
pub const SOUNDTRACK: FileKind = FileKind {
    description: "a soundtrack that boomcam mixed",
    recognises: |head| has_bytes_at(head, 8, b"WAVEfmt \x10\0\0\0\x01\0\x02\0\x80\xbb\0\0\0\xee\x02\0\x04\0\x10\0data"),
};

/// ffmpeg writes these, so a video of ours cannot be told from another in the same container.
pub const VIDEO: FileKind = FileKind { description: "a video", recognises: is_video };

fn is_video(head: &[u8]) -> bool {
    let has = |offset: usize, bytes: &[u8]| has_bytes_at(head, offset, bytes);
    // Songs, audio books and still photographs use the same container, under these brands.
    let is_no_film =
        [b"M4A ", b"M4B ", b"M4P ", b"avif", b"heic", b"heix", b"mif1", b"crx "].iter().any(|brand| has(8, *brand));
    let is_mp4_or_quicktime = has(4, b"ftyp") && !is_no_film;
    let is_matroska_or_webm = has(0, b"\x1a\x45\xdf\xa3");
    let is_ogg = has(0, b"OggS") && (has(28, b"\x80theora") || has(28, b"OVP80"));
    let is_windows_media = has(0, b"\x30\x26\xb2\x75");
    let is_mpeg = has(0, b"\0\0\x01\xba") || has(188, b"G@\0") || has(196, b"G@\0");
    // A still WebP or PNG may be a texture, so only animated ones count.
    let is_animation = has(0, b"GIF89a") || has(8, b"WEBP") && has(30, b"ANIM") || has(1, b"PNG") && has(58, b"acTL");
    let is_other = has(8, b"AVI ") || has(0, b"FLV\x01") || has(0, b"nut/multimedia");
    is_mp4_or_quicktime || is_matroska_or_webm || is_ogg || is_windows_media || is_mpeg || is_animation || is_other
}

pub fn save_png(image: &Image, path: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Adaptive)
        .write_image(image.pixels.as_flattened(), image.width, image.height, ExtendedColorType::Rgba8)
        .with_context(|| path.display().to_string())?;
    Ok(PICTURE.write(path, bytes)?)
}

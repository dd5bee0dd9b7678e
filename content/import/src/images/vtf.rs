//! Valve's textures, versions 7.0 to 7.5. The `vtf` crate lacks half of these pixel formats.

use boomcam_scene::{BlockFormat, CompressedImage, Image};

use crate::bsp::table::{Record, Table};
use crate::error::{Fault, Result, fail};

const CUBE_MAP: u32 = 0x4000;

enum Pixels {
    /// The bytes in a block of 4 x 4, and its decoder.
    Blocks(usize, fn(&[u8], &mut [u8], usize)),
    /// The bytes in a pixel, and its decoder.
    Plain(usize, fn(&[u8]) -> [u8; 4]),
}

impl Pixels {
    fn numbered(format: i32) -> Result<Self> {
        Ok(match format {
            0 | 23 | 26 => Self::Plain(4, |p| [p[0], p[1], p[2], p[3]]),
            1 => Self::Plain(4, |p| [p[3], p[2], p[1], p[0]]),
            2 | 9 => Self::Plain(3, |p| [p[0], p[1], p[2], 255]),
            3 | 10 => Self::Plain(3, |p| [p[2], p[1], p[0], 255]),
            4 => Self::Plain(2, |p| [field(p, 0, 5), field(p, 5, 6), field(p, 11, 5), 255]),
            5 => Self::Plain(1, |p| [p[0], p[0], p[0], 255]),
            6 => Self::Plain(2, |p| [p[0], p[0], p[0], p[1]]),
            8 => Self::Plain(1, |p| [0, 0, 0, p[0]]),
            12 => Self::Plain(4, |p| [p[2], p[1], p[0], p[3]]),
            13 | 20 => Self::Blocks(8, bcdec_rs::bc1),
            14 => Self::Blocks(16, bcdec_rs::bc2),
            15 => Self::Blocks(16, bcdec_rs::bc3),
            16 => Self::Plain(4, |p| [p[2], p[1], p[0], 255]),
            17 => Self::Plain(2, |p| [field(p, 11, 5), field(p, 5, 6), field(p, 0, 5), 255]),
            18 => Self::Plain(2, |p| [field(p, 10, 5), field(p, 5, 5), field(p, 0, 5), 255]),
            19 => Self::Plain(2, |p| [field(p, 8, 4), field(p, 4, 4), field(p, 0, 4), field(p, 12, 4)]),
            21 => Self::Plain(2, |p| [field(p, 10, 5), field(p, 5, 5), field(p, 0, 5), field(p, 15, 1)]),
            _ => fail!("VTF pixel format {format} is not supported"),
        })
    }

    fn bytes(&self, width: u32, height: u32) -> u64 {
        match *self {
            Self::Blocks(size, _) => size as u64 * u64::from(width.div_ceil(4)) * u64::from(height.div_ceil(4)),
            Self::Plain(size, _) => size as u64 * u64::from(width) * u64::from(height),
        }
    }
}

fn field(pixel: &[u8], shift: u32, bits: u32) -> u8 {
    let most = (1 << bits) - 1;
    ((u32::from(Record(pixel).u16(0)) >> shift & most) * 255 / most) as u8
}

fn header(bytes: &[u8]) -> Result<Record<'_>> {
    Record::at(bytes, 0, 64).ok_or_else(|| Fault::new("it is cut off"))
}

pub(super) fn size(bytes: &[u8]) -> Result<(u32, u32)> {
    header(bytes).map(|header| (header.u16(16).into(), header.u16(18).into()))
}

/// The first frame of the largest level.
pub(super) fn decode(bytes: &[u8]) -> Result<Image> {
    let (header, (width, height)) = (header(bytes)?, size(bytes)?);
    if header.u32(4) != 7 || header.u32(8) > 5 {
        fail!("VTF version {}.{} is not supported", header.u32(4), header.u32(8));
    } else if header.u32(20) & CUBE_MAP != 0 {
        fail!("it is a cube map");
    }
    let format = Pixels::numbered(header.i32(52))?;
    let data = level_data(bytes, header, &format, 0).ok_or_else(|| Fault::new("it is cut off"))?;
    let pixels = match format {
        Pixels::Plain(size, decode) => data.chunks_exact(size).map(decode).collect(),
        Pixels::Blocks(size, decode) => {
            let (across, down) = (width.div_ceil(4) as usize, height.div_ceil(4) as usize);
            let mut padded = vec![[0; 4]; 16 * across * down];
            for (index, block) in data.chunks_exact(size).enumerate() {
                decode(
                    block,
                    padded[index / across * 16 * across + index % across * 4..].as_flattened_mut(),
                    16 * across,
                );
            }
            padded.chunks(4 * across).take(height as usize).flat_map(|row| &row[..width as usize]).copied().collect()
        }
    };
    Ok(Image { width, height, pixels })
}

/// The first frame of every level, if the texture is in blocks.
pub(super) fn blocks(bytes: &[u8]) -> Option<CompressedImage> {
    let header = header(bytes).ok()?;
    let format = match header.i32(52) {
        13 | 20 => BlockFormat::Bc1,
        14 => BlockFormat::Bc2,
        15 => BlockFormat::Bc3,
        _ => return None,
    };
    let pixels = Pixels::numbered(header.i32(52)).ok()?;
    let levels = (0..level_count(header)).map(|level| level_data(bytes, header, &pixels, level).map(<[u8]>::to_vec));
    Some(CompressedImage { format, levels: levels.collect::<Option<_>>()? })
}

fn level_count(header: Record<'_>) -> u32 {
    u32::from(header.0[56]).clamp(1, 16)
}

/// The first frame of a level. Levels are stored from the smallest up, each with all its frames.
fn level_data<'a>(bytes: &'a [u8], header: Record<'_>, format: &Pixels, level: u32) -> Option<&'a [u8]> {
    let (width, height) = size(bytes).ok()?;
    let level_bytes = |level: u32| format.bytes((width >> level).max(1), (height >> level).max(1));
    let smaller = u64::from(header.u16(24).max(1)) * (level + 1..level_count(header)).map(level_bytes).sum::<u64>();
    Some(Record::at(bytes, levels_start(bytes, header)? + smaller, level_bytes(level))?.0)
}

/// From 7.3 a list of resources gives the place. Before that, the levels follow a DXT1 thumbnail.
fn levels_start(bytes: &[u8], header: Record<'_>) -> Option<u64> {
    if header.u32(8) < 3 {
        let thumbnail =
            Pixels::numbered(header.i32(57)).map_or(0, |kind| kind.bytes(header.0[61].into(), header.0[62].into()));
        return Some(u64::from(header.u32(12)) + thumbnail);
    }
    let mut resources =
        Table::new("resource", bytes.get(80..)?, 8).all().take(Record::at(bytes, 68, 4)?.u32(0) as usize);
    resources.find(|resource| resource.bytes(0) == [0x30, 0, 0]).map(|resource| resource.u32(4).into())
}

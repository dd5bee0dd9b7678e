//! The limits beyond which a file is refused.

use boomcam_scene::Bounds;

use crate::error::{Result, fail};

const MOST_FILE_BYTES: u64 = 2 << 30;
pub(crate) const MOST_TRIANGLES: usize = 20_000_000;
pub(crate) const LONGEST_TEXTURE_SIDE: u32 = 16_384;
const MOST_PIXELS: u64 = 1 << 30;
pub(crate) const DEEPEST_NESTING: usize = 256;
const FARTHEST_METRES: f64 = 1_000_000.0;

pub(crate) fn check_bytes(count: u64) -> Result<()> {
    if count > MOST_FILE_BYTES {
        fail!("at {count} bytes it is over the limit of 2 GiB");
    }
    Ok(())
}

pub(crate) fn check_triangles(count: usize) -> Result<()> {
    if count > MOST_TRIANGLES {
        fail!("the level is over the limit of 20 million triangles, with instances counted");
    }
    Ok(())
}

pub(crate) fn check_pixels(count: u64) -> Result<()> {
    if count > MOST_PIXELS {
        fail!("its textures have {} megapixels, which is over the limit of {}", count >> 20, MOST_PIXELS >> 20);
    }
    Ok(())
}

pub(crate) fn check_reach(bounds: Bounds) -> Result<()> {
    if !bounds.is_empty() && bounds.min.abs().max(bounds.max.abs()).max_element() > FARTHEST_METRES {
        fail!("it reaches beyond the limit of 1,000 km from the origin");
    }
    Ok(())
}

/// A warning if the level is unlikely to be in metres. A compiled map's sky can make it as tall as it is wide.
pub(crate) fn implausible_size(bounds: Bounds, is_compiled: bool) -> Option<String> {
    let size = bounds.size();
    let width = size.x.max(size.z);
    // A wide level may be real, but one that is also over half as tall as it is wide is most likely a street in a smaller unit.
    let is_towering = !is_compiled && size.y > 0.5 * width && width > 300.0;
    let scale = match size.max_element() {
        ..0.4 => 100.0,
        ..3.0 => 10.0,
        50_000.0.. => 0.001,
        10_000.0.. => 0.01,
        2_000.0.. if size.y > 1_000.0 || is_towering => 0.01,
        _ if size.y > 1_000.0 || is_towering => 0.0254,
        _ => return None,
    };
    let hint = format!("if its unit is not the metre, try --scale {scale}; if Z is its up, give --up z");
    Some(format!("the level measures {:.2} x {:.2} x {:.2} m; {hint}", size.x, size.y, size.z))
}

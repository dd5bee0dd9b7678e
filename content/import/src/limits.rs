//! The limits beyond which a file is refused.

use boomcam_scene::Bounds;

use crate::error::{Result, fail};

const MOST_FILE_BYTES: u64 = 2 << 30;
pub(crate) const MOST_TRIANGLES: usize = 20_000_000;
pub(crate) const LONGEST_TEXTURE_SIDE: u32 = 16_384;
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

pub(crate) fn check_reach(bounds: Bounds) -> Result<()> {
    if !bounds.is_empty() && bounds.min.abs().max(bounds.max.abs()).max_element() > FARTHEST_METRES {
        fail!("it reaches beyond the limit of 1,000 km from the origin");
    }
    Ok(())
}

/// A warning if the level is unlikely to be in metres.
pub(crate) fn implausible_size(bounds: Bounds) -> Option<String> {
    let size = bounds.size();
    let too_small = size.max_element() < 2.0;
    let too_large = size.max_element() > 10_000.0 || size.y > 1_000.0;
    (too_small || too_large).then(|| {
        let hint = "if its unit is not the metre, give --scale; if Z is its up, give --up z";
        format!("the level measures {:.2} x {:.2} x {:.2} m; {hint}", size.x, size.y, size.z)
    })
}

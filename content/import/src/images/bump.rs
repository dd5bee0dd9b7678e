//! Bump maps of other kinds, as the normal maps that the renderer reads.

use boomcam_scene::{BUMP_BASIS, Image};
use glam::Vec3;

/// From black to white is this share of the image's width.
const RELIEF: f32 = 0.01;

/// `None` if the image has colour, as a normal map does. Blender and others write both kinds under one keyword.
pub(crate) fn normals_from_heights(image: &Image) -> Option<Image> {
    let &Image { width, height, .. } = image;
    if image.pixels.iter().any(|&[r, g, b, _]| r.abs_diff(g).max(r.abs_diff(b)) > 16) {
        return None;
    }
    let height_at = |x: u32, y: u32| f32::from(image.pixels[(y % height * width + x % width) as usize][1]) / 255.0;
    let normal = |index: u32| {
        let x = index % width;
        let y = index / width;
        // A normal map's green points up the image.
        let fall_right = height_at(x + width - 1, y) - height_at(x + 1, y);
        let fall_up = height_at(x, y + 1) - height_at(x, y + height - 1);
        let normal = Vec3::new(fall_right, fall_up, 2.0 / (RELIEF * width as f32)).normalize();
        (normal * 127.5 + 128.0).extend(255.0).to_array().map(|level| level as u8)
    };
    Some(Image { width, height, pixels: (0..width * height).map(normal).collect() })
}

/// How a Source game's bump map holds its normals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SourceBump {
    /// Its green points down the image.
    Normal,
    /// Each channel is the light that a texel takes from one of [`BUMP_BASIS`].
    SelfShadowed,
}

impl SourceBump {
    pub fn convert(self, image: &mut Image) {
        for [red, green, blue, _] in &mut image.pixels {
            if self == Self::SelfShadowed {
                let leans = BUMP_BASIS.iter().zip([*red, *green, *blue]).map(|(way, level)| *way * f32::from(level));
                let normal = leans.sum::<Vec3>().normalize_or(Vec3::Z);
                [*red, *green, *blue] = (normal * 127.5 + 128.0).to_array().map(|level| level as u8);
            }
            *green = u8::MAX - *green;
        }
    }
}

//! A material's opacity. The renderer reads it from the base colour's alpha, and files keep it in many other places.

use std::collections::HashMap;

use boomcam_scene::{Alpha, Image, Scene, Texture};

use crate::error::Result;
use crate::limits;

/// How the texels of a second image scale a base colour's alpha.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Opacity {
    /// By its alpha or, if that is solid all over, by its grey.
    Mask,
    /// Less this many 255ths where its red is full.
    Transmission(u8),
    /// The alpha is replaced by the opposite of that image's.
    Inverse,
}

/// Gives each material a base colour texture whose alpha takes in another, which is read at the same coordinates.
pub(crate) fn merge(scene: &mut Scene, wanted: impl IntoIterator<Item = (usize, Texture, Opacity)>) -> Result<()> {
    let mut made: HashMap<(Option<usize>, usize, Opacity), usize> = HashMap::new();
    let mut pixels: usize = scene.images.iter().map(|image| image.pixels.len()).sum();
    for (material, other, opacity) in wanted {
        let base = scene.materials[material].base_color_texture;
        let key = (base.map(|base| base.image), other.image, opacity);
        if !made.contains_key(&key) {
            let white = Image { width: 1, height: 1, pixels: vec![[u8::MAX; 4]] };
            let color = base.map_or(&white, |base| &scene.images[base.image]);
            let second = &scene.images[other.image];
            pixels += color.width.max(second.width) as usize * color.height.max(second.height) as usize;
            limits::check_pixels(pixels as u64)?;
            scene.images.push(merged(color, second, opacity));
        }
        let image = *made.entry(key).or_insert(scene.images.len() - 1);
        scene.materials[material].base_color_texture = Some(Texture { image, ..base.unwrap_or(other) });
    }
    Ok(())
}

fn merged(color: &Image, other: &Image, opacity: Opacity) -> Image {
    let width = color.width.max(other.width);
    let height = color.height.max(other.height);
    let has_alpha = other.pixels.iter().any(|pixel| pixel[3] < u8::MAX);
    let product = |a: u8, b: u8| (u16::from(a) * u16::from(b) / 255) as u8;
    let texel = |index: u32| {
        let of = |image: &Image| {
            image.pixels
                [(index / width * image.height / height * image.width + index % width * image.width / width) as usize]
        };
        let [r, g, b, own] = of(color);
        let [red, green, _, alpha] = of(other);
        let alpha = match opacity {
            Opacity::Mask if has_alpha => alpha,
            Opacity::Mask => green,
            Opacity::Transmission(most) => product(own, u8::MAX - product(most, red)),
            Opacity::Inverse => u8::MAX - alpha,
        };
        [r, g, b, alpha]
    };
    Image { width, height, pixels: (0..width * height).map(texel).collect() }
}

/// Exporters mark many solid and cut-out materials as blended. Those would be drawn far over near and cast no shadow, so
/// each becomes what its alpha says that it is.
pub(crate) fn unblend_solids(scene: &mut Scene) {
    let mut has_vertex_alpha = vec![false; scene.materials.len()];
    let mut by_shape: HashMap<usize, bool> = HashMap::new();
    for instance in scene.instances.iter().filter(|instance| scene.materials[instance.material].alpha == Alpha::Blend) {
        let is_faded = || scene.shapes[instance.shape].vertices.iter().any(|vertex| vertex.color[3] < u16::MAX);
        has_vertex_alpha[instance.material] |= *by_shape.entry(instance.shape).or_insert_with(is_faded);
    }
    let mut by_image: HashMap<usize, Alpha> = HashMap::new();
    for (material, has_vertex_alpha) in scene.materials.iter_mut().zip(has_vertex_alpha) {
        if material.alpha == Alpha::Blend && material.base_color.w >= 1.0 && !has_vertex_alpha {
            let of_texture = |texture: Texture| {
                *by_image.entry(texture.image).or_insert_with(|| mode_of(&scene.images[texture.image]))
            };
            material.alpha = material.base_color_texture.map_or(Alpha::Opaque, of_texture);
        }
    }
}

/// A cut-out has partly clear texels only along its edges.
fn mode_of(image: &Image) -> Alpha {
    const MOST_EDGE_PER_SOLID: f32 = 0.2;
    let count =
        |alphas: std::ops::RangeInclusive<u8>| image.pixels.iter().filter(|pixel| alphas.contains(&pixel[3])).count();
    let solid = count(245..=255);
    let partial = count(10..=244);
    if solid == image.pixels.len() {
        Alpha::Opaque
    } else if partial as f32 <= MOST_EDGE_PER_SOLID * solid.min(image.pixels.len() - solid - partial) as f32 {
        Alpha::Mask { cutoff: 0.5 }
    } else {
        Alpha::Blend
    }
}

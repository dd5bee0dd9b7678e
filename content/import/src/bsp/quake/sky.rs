//! A Quake 3 sky, from its shader: a cube of six images, and over it each stage as a layer of cloud.

use boomcam_scene::{Alpha, Material, Texture, Wrap};
use glam::{DVec2, DVec3, Vec3};

use super::shaders::{Blend, Block, Shader};
use crate::bsp::assembly::Assembly;
use crate::bsp::sky::SIDES;
use crate::error::Result;
use crate::surface::Surface;

/// Clouds lie on a sphere round a planet of this radius, in the map's units.
const PLANET_RADIUS: f64 = 4096.0;
const DEFAULT_CLOUD_HEIGHT: f64 = 512.0;
const CLOUD_CELLS: u32 = 8;
/// The game's own limit.
const MOST_STAGES: usize = 8;

/// `find` gives the texture of a name. A sky with nothing opaque to show is left out.
pub(super) fn add(
    name: &str,
    shader: &Shader,
    assembly: &mut Assembly,
    find: impl Fn(&str, &mut Assembly) -> Option<Texture>,
) -> Result<()> {
    let parameters = shader.general.get("skyparms").unwrap_or_default();
    // Old shaders have `full` or `half` here, which meant how far down the clouds came.
    if let Some(cube) = parameters.first().filter(|cube| !["-", "full", "half"].contains(cube)) {
        for side in &SIDES {
            let Some(mut texture) = find(&format!("{cube}_{}", side.suffix), assembly) else { continue };
            texture.sampling.wrap = [Wrap::Clamp; 2];
            let mut surface = Surface::default();
            side.add_to(&mut surface, 1, |uv, _| uv);
            assembly.add_sky(
                name,
                Material { base_color_texture: Some(texture), ..Material::plain(Vec3::ONE) },
                &surface,
            )?;
        }
    }
    let height = parameters.get(1).and_then(|height| height.parse().ok()).filter(|height| (1.0..1e6).contains(height));
    for stage in shader.stages.iter().take(MOST_STAGES) {
        let alpha = match stage.blend() {
            Blend::Replace => Alpha::Opaque,
            Blend::Add if !assembly.scene.sky.is_empty() => Alpha::Add,
            Blend::Alpha if !assembly.scene.sky.is_empty() => Alpha::Blend,
            _ => continue,
        };
        let Some(material) = layer(stage, alpha, |image| find(image, assembly)) else { continue };
        let mut surface = Surface::default();
        for side in &SIDES {
            let uv_of = |_, direction| cloud_uv(direction, height.unwrap_or(DEFAULT_CLOUD_HEIGHT)) * stage.uv_scale();
            side.add_to(&mut surface, CLOUD_CELLS, uv_of);
        }
        assembly.add_sky(name, material, &surface)?;
    }
    Ok(())
}

fn layer(stage: &Block, alpha: Alpha, find: impl FnOnce(&str) -> Option<Texture>) -> Option<Material> {
    let base_color_texture = match stage.any_image()? {
        "$whiteimage" | "*white" => None,
        image => Some(find(image)?),
    };
    Some(Material { base_color_texture, alpha, ..Material::plain(stage.constant_color().unwrap_or(Vec3::ONE)) })
}

/// The angles, from the planet's centre, of where a ray from its surface meets the clouds. The game has none below the
/// horizon, where a camera that is zoomed out may look, so there they are mirrored.
fn cloud_uv(direction: DVec3, height: f64) -> DVec2 {
    let direction = direction.with_z(direction.z.abs());
    let lens = DVec3::Z * PLANET_RADIUS;
    let along = lens.dot(direction);
    let distance = (along * along + height * (2.0 * PLANET_RADIUS + height)).sqrt() - along;
    (lens + direction * distance).normalize().truncate().map(f64::acos)
}

//! Turns a VMT into a material.

use boomcam_scene::{Alpha, Lighting, Material, Texture};
use glam::Vec3;

use super::vmt::Vmt;
use crate::bsp::assembly::Assembly;
use crate::game::GameFiles;
use crate::images::bump::SourceBump;

/// `image` is as a VMT names it.
pub(super) fn texture(image: &str, game: &GameFiles<'_>, assembly: &mut Assembly) -> Option<Texture> {
    let path = format!("materials/{}.vtf", image.trim_end_matches(".vtf"));
    assembly.texture(&path, || game.read(&path).map(|bytes| (path.clone(), bytes)))
}

/// `None` if there is no VMT or it has no base texture. That then goes into the warning about textures.
pub(super) fn textured(
    name: &str,
    vmt: Option<&Vmt>,
    game: &GameFiles<'_>,
    assembly: &mut Assembly,
) -> Option<Material> {
    let Some((vmt, image)) = vmt.and_then(|vmt| Some((vmt, vmt.text("$basetexture")?))) else {
        assembly.texture(name, || None);
        return None;
    };
    let opacity = vmt.number("$alpha").unwrap_or(1.0).clamp(0.0, 1.0);
    let alpha = if vmt.is_on("$additive") {
        Alpha::Add
    } else if vmt.is_on("$alphatest") {
        Alpha::Mask { cutoff: vmt.number("$alphatestreference").unwrap_or(0.5) }
    } else if vmt.is_on("$translucent") || opacity < 1.0 {
        Alpha::Blend
    } else {
        Alpha::Opaque
    };
    Some(Material {
        base_color: vmt.color("$color").unwrap_or(Vec3::ONE).extend(opacity),
        base_color_texture: Some(texture(image, game, assembly)?),
        second_color_texture: vmt.text("$basetexture2").and_then(|image| texture(image, game, assembly)),
        roughness: 1.0,
        alpha,
        double_sided: vmt.is_on("$nocull"),
        lighting: if vmt.shader.starts_with("unlit") { Lighting::Unlit } else { Lighting::Lit },
        ..Material::plain(Vec3::ONE)
    })
}

pub(super) fn normal_map(vmt: &Vmt, game: &GameFiles<'_>, assembly: &mut Assembly) -> Option<Texture> {
    let texture = texture(vmt.text("$bumpmap")?, game, assembly)?;
    let kind = if vmt.is_on("$ssbump") { SourceBump::SelfShadowed } else { SourceBump::Normal };
    assembly.bumps.insert(texture.image, kind);
    Some(texture)
}

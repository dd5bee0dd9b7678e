//! A VBSP's two skies: a cube of six images, and the *3D skybox*, which is a sealed room holding a model of the far scenery.

use boomcam_scene::{Bounds, Material, Wrap};
use glam::{DAffine3, DVec2, DVec3, Vec3};

use super::materials;
use super::tree::Tree;
use super::vmt::Vmt;
use crate::bsp::assembly::Assembly;
use crate::bsp::entities::Entity;
use crate::bsp::sky::SIDES;
use crate::error::Result;
use crate::game::GameFiles;
use crate::surface::Surface;

/// For a side that a sky lacks.
const MISSING_SIDE: Vec3 = Vec3::splat(0.2);

/// Adds the cube, unless none of its images is to be had.
pub(super) fn add_cube(entities: &[Entity], game: &GameFiles<'_>, assembly: &mut Assembly) -> Result<()> {
    let Some(name) = entities.first().map(|world| world.text("skyname").to_lowercase()).filter(|name| !name.is_empty())
    else {
        return Ok(());
    };
    let name = format!("skybox/{name}");
    let sides = SIDES.each_ref().map(|side| {
        let vmt = Vmt::load(&format!("{name}{}", side.suffix), game)?;
        let image = vmt.text("$basetexture").or(vmt.text("$hdrbasetexture"))?;
        let mut texture = materials::texture(image, game, assembly)?;
        texture.sampling.wrap = [Wrap::Clamp; 2];
        Some((texture, vmt.uv_scale().unwrap_or(DVec2::ONE)))
    });
    if sides.iter().all(Option::is_none) {
        // This puts its name in the warning about textures.
        assembly.texture(&name, || None);
        return Ok(());
    }
    // A player in the game never sees the bottom, so many skies have none. A camera that is zoomed out does see it.
    let [left, right, back, front, _, bottom] = sides;
    let has_aprons = bottom.is_none() && [left, right, back, front].iter().all(Option::is_some);
    for (side, found) in SIDES.iter().zip(sides).take(if has_aprons { 5 } else { 6 }) {
        let material = found.map_or(Material::plain(MISSING_SIDE), |(texture, _)| Material {
            base_color_texture: Some(texture),
            ..Material::plain(Vec3::ONE)
        });
        let uv_scale = found.map_or(DVec2::ONE, |(_, scale)| scale);
        let mut surface = Surface::default();
        side.add_to(&mut surface, 1, |uv, _| uv * uv_scale);
        if has_aprons && side.suffix != "up" {
            side.add_apron_to(&mut surface, uv_scale);
        }
        assembly.add_sky(&name, material, &surface)?;
    }
    Ok(())
}

pub(super) struct Skybox<'a> {
    tree: &'a Tree,
    area: u16,
    bounds: Bounds,
    /// Takes what is built in it to where that seems to be.
    pub map_from_skybox: DAffine3,
}

impl<'a> Skybox<'a> {
    /// `None` if the map has none, or if it is not sealed off from the rest, as in a map with a leak.
    pub fn find(entities: &[Entity], tree: &'a Tree) -> Option<Self> {
        let camera = entities.iter().find(|entity| entity.class() == "sky_camera")?;
        let origin = camera.vector("origin");
        let area = tree.area_at(origin)?;
        let open_leaves = || tree.leaves.iter().filter(|leaf| !leaf.is_solid);
        let mut spawns = entities.iter().filter(|entity| entity.class().starts_with("info_player_"));
        if open_leaves().all(|leaf| leaf.area == area)
            || spawns.any(|spawn| tree.area_at(spawn.vector("origin") + DVec3::Z) == Some(area))
        {
            return None;
        }
        let bounds =
            open_leaves().filter(|leaf| leaf.area == area).map(|leaf| leaf.bounds).fold(Bounds::EMPTY, Bounds::union);
        let scale = camera.number("scale").unwrap_or(16.0).clamp(1.0, 256.0);
        let map_from_skybox = DAffine3::from_scale(DVec3::splat(scale)) * DAffine3::from_translation(-origin);
        Some(Self { tree, area, bounds: bounds.grown(32.0), map_from_skybox })
    }

    /// A face's middle or a prop's origin may be sunk in a wall, and then the room's box decides.
    pub fn holds(&self, point: DVec3) -> bool {
        self.bounds.contains(point) && self.tree.area_at(point).is_none_or(|area| area == self.area)
    }
}

//! What each of a map's textures looks like and stops, from its flags and its material.

use std::collections::HashMap;

use boomcam_scene::{Alpha, Material, Roles};
use glam::{DVec2, IVec2, Vec3};

use super::materials;
use super::vmt::Vmt;
use crate::bsp::assembly::{Assembly, EFFECT, Look, SKY};
use crate::bsp::table::{Record, Table, c_string};
use crate::error::Result;
use crate::game::GameFiles;

const SKY_FLAGS: u32 = 2 | 4;
const WATER_FLAG: u32 = 8;
const TRANSLUCENT_FLAG: u32 = 0x10;
/// Trigger, no-draw, hint and skip.
const UNDRAWN_FLAGS: u32 = 0x40 | 0x80 | 0x100 | 0x200;
const LONGEST_NAME: usize = 260;
const WATER: Vec3 = Vec3::new(0.04, 0.12, 0.14);

#[derive(Clone, Copy)]
pub(super) struct Finish {
    /// `None` if it is not drawn.
    pub look: Option<usize>,
    pub roles: Roles,
    pub is_water: bool,
    pub is_sky: bool,
    pub is_opaque: bool,
    pub has_second_texture: bool,
    /// Whether it can be laid over another surface: its texture was found, and it does not multiply what is under it.
    pub suits_overlay: bool,
    /// How many of the map's texels one repeat covers.
    pub size: DVec2,
}

pub(super) struct Looks<'a, 'b> {
    game: &'a GameFiles<'b>,
    textures: Table<'a>,
    names: Table<'a>,
    name_offsets: Table<'a>,
    known: HashMap<(i32, u32), Finish>,
}

impl<'a, 'b> Looks<'a, 'b> {
    pub fn new(game: &'a GameFiles<'b>, textures: Table<'a>, names: Table<'a>, name_offsets: Table<'a>) -> Self {
        Self { game, textures, names, name_offsets, known: HashMap::new() }
    }

    pub fn get(&mut self, mapping: Record<'_>, assembly: &mut Assembly) -> Result<Finish> {
        let (index, flags) =
            (mapping.i32(68), mapping.u32(64) & (SKY_FLAGS | WATER_FLAG | TRANSLUCENT_FLAG | UNDRAWN_FLAGS));
        if let Some(&known) = self.known.get(&(index, flags)) {
            return Ok(known);
        }
        let texture = self.textures.get(index)?;
        let name = self.names.bytes.get(self.name_offsets.get(texture.i32(12))?.u32(0) as usize..).unwrap_or_default();
        let name = c_string(&name[..name.len().min(LONGEST_NAME)]).to_lowercase().replace('\\', "/");
        let is_tool = name.starts_with("tools/") && !["black", "white"].iter().any(|paint| name.contains(paint));
        let is_drawn = flags & (SKY_FLAGS | UNDRAWN_FLAGS) == 0 && !is_tool;
        let vmt = is_drawn.then(|| Vmt::load(&name, self.game)).flatten();
        let uv_scale = vmt.as_ref().and_then(Vmt::uv_scale).unwrap_or(DVec2::ONE);
        let multiplies = vmt.as_ref().is_some_and(|vmt| vmt.shader.contains("modulate"));
        let material = is_drawn.then(|| self.material(&name, vmt, flags, texture.vector(0).as_vec3(), assembly));
        let finish = Finish {
            roles: match &material {
                None => Roles { stops_camera: flags & SKY_FLAGS != 0, ..SKY },
                Some(material) if material.water || material.alpha == Alpha::Add => EFFECT,
                Some(_) => Roles::SOLID,
            },
            is_water: material.as_ref().is_some_and(|material| material.water),
            is_sky: flags & SKY_FLAGS != 0,
            is_opaque: material.as_ref().is_some_and(|material| material.alpha == Alpha::Opaque),
            has_second_texture: material.as_ref().is_some_and(|material| material.second_color_texture.is_some()),
            suits_overlay: !multiplies
                && material.as_ref().is_some_and(|material| material.base_color_texture.is_some()),
            look: material.map(|material| assembly.add_look(Look { name, material })),
            size: IVec2::new(texture.i32(16), texture.i32(20)).max(IVec2::ONE).as_dvec2() / uv_scale,
        };
        self.known.insert((index, flags), finish);
        Ok(finish)
    }

    /// The compiler keeps each texture's mean colour, its `reflectivity`, which tints the grid when the texture is missing.
    fn material(
        &self,
        name: &str,
        vmt: Option<Vmt>,
        flags: u32,
        reflectivity: Vec3,
        assembly: &mut Assembly,
    ) -> Material {
        if flags & WATER_FLAG != 0 || vmt.as_ref().is_some_and(|vmt| vmt.shader == "water") {
            return Look::water(vmt.and_then(|vmt| vmt.color("$fogcolor")).unwrap_or(WATER));
        }
        if let Some(material) = materials::textured(name, vmt.as_ref(), self.game, assembly) {
            let normal_texture = vmt.and_then(|vmt| materials::normal_map(&vmt, self.game, assembly));
            return Material { normal_texture, ..material };
        }
        let tint = if reflectivity.is_finite() { reflectivity.clamp(Vec3::ZERO, Vec3::ONE) } else { Vec3::ZERO };
        let grid = Look::grid(tint * 0.8 + 0.1);
        let glass = Material { base_color: grid.base_color.with_w(0.4), alpha: Alpha::Blend, ..grid.clone() };
        if flags & TRANSLUCENT_FLAG != 0 { glass } else { grid }
    }
}

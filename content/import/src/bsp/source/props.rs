//! Where a VBSP puts models: its list of static props, and the entities that name a model.

use boomcam_scene::linear_from_srgb;
use glam::{DAffine3, DVec3, Vec3};

use crate::bsp::entities::{Entity, rotation};
use crate::bsp::table::{Record, Table, c_string};
use crate::error::{Fault, Result, fail};

/// The game numbers them in 16 bits.
pub(super) const MOST_PROPS: usize = 1 << 16;
const NAME_BYTES: usize = 128;
const USES_LIGHTING_ORIGIN: u32 = 2;
const IGNORES_NORMALS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solidity {
    None,
    /// As the box round its hull, along the map's axes.
    Box,
    Mesh,
}

impl Solidity {
    fn numbered(number: u8) -> Self {
        match number {
            0 => Self::None,
            2 | 3 => Self::Box,
            _ => Self::Mesh,
        }
    }
}

/// One use of a model.
pub(super) struct PlacedModel {
    /// For reports.
    pub name: String,
    /// The MDL's path, in lower case.
    pub model: String,
    pub map_from_model: DAffine3,
    pub skin: usize,
    pub solidity: Solidity,
    pub tint: Vec3,
    pub is_drawn: bool,
    pub is_door: bool,
    /// Where to take its light from, in place of its middle.
    pub lighting_origin: Option<DVec3>,
    /// Every side is lit alike, as suits leaves.
    pub ignores_normals: bool,
    /// A static prop's number, by which its light is filed.
    pub number: Option<usize>,
}

/// The lump has three lists, each after its count: the models' names, leaves, and the props (`gamebspfile.h`).
pub(super) fn static_props(lump: &[u8], version: u16) -> Result<Vec<PlacedModel>> {
    let cut_off = || Fault::new("it is cut off");
    let count_at = |at: usize| Record::at(lump, at, 4).map(|count| count.u32(0) as usize).ok_or_else(cut_off);
    let leaves_at = 4 + NAME_BYTES * count_at(0)?;
    let props_at = leaves_at + 4 + 2 * count_at(leaves_at)?;
    let count = count_at(props_at)?;
    if count == 0 {
        return Ok(Vec::new());
    } else if count > MOST_PROPS {
        fail!("there are {count}, which is over the limit of {MOST_PROPS}");
    }
    let names = Table::new("model", &lump[4..leaves_at], NAME_BYTES);
    // Games have given one version number to several layouts, so the size of a record tells more. All begin alike.
    let records = &lump[props_at + 4..];
    let size = Some(records.len() / count).filter(|&size| size >= 56).ok_or_else(cut_off)?;
    // Team Fortress 2's branch has wider flags where the others have a tint.
    let has_wide_flags = size == 72 && version != 9;
    let read = |(number, prop): (usize, Record<'_>)| {
        let model = c_string(names.get(prop.u16(24))?.0).to_lowercase();
        let flags = if has_wide_flags { prop.u32(64) } else { prop.0[31].into() };
        let has_tint = size >= 68 && !has_wide_flags;
        let scale = if size >= 80 { prop.float(76) } else { 1.0 };
        Ok(PlacedModel {
            name: format!("prop_static {number} ({model})"),
            model,
            map_from_model: transform(prop.vector(0), prop.vector(12), scale),
            skin: prop.u32(32) as usize,
            solidity: Solidity::numbered(prop.0[30]),
            tint: if has_tint { tint(Vec3::from(prop.bytes(64).map(f32::from))) } else { Vec3::ONE },
            is_drawn: true,
            is_door: false,
            lighting_origin: (flags & USES_LIGHTING_ORIGIN != 0).then(|| prop.vector(44)),
            ignores_normals: flags & IGNORES_NORMALS != 0,
            number: Some(number),
        })
    };
    Table::new("prop", records, size).all().take(count).enumerate().map(read).collect()
}

/// They stay where the map starts them, since no game logic runs.
pub(super) fn model_entities(entities: &[Entity]) -> impl Iterator<Item = PlacedModel> {
    entities.iter().enumerate().filter_map(|(number, entity)| {
        let model = entity.text("model").to_lowercase();
        let class = entity.class();
        // A spawn's model is only for the editor.
        if !model.ends_with(".mdl") || class.starts_with("info_") || entity.text("startdisabled") == "1" {
            return None;
        }
        // The player would kick debris aside, so it is not solid.
        let is_debris = class.starts_with("prop_physics") && entity.number("spawnflags").unwrap_or(0.0) as u32 & 4 != 0;
        let is_solid_by_default = class.starts_with("prop_") && class != "prop_ragdoll" && !is_debris;
        let by_default = if is_solid_by_default { Solidity::Mesh } else { Solidity::None };
        let scale = entity.number("modelscale").unwrap_or(1.0);
        Some(PlacedModel {
            name: format!("{class} {number} ({model})"),
            model,
            map_from_model: transform(entity.vector("origin"), entity.angles(), scale),
            skin: entity.number("skin").unwrap_or(0.0) as usize,
            solidity: entity.number("solid").map_or(by_default, |number| Solidity::numbered(number as u8)),
            tint: if entity.text("rendercolor").is_empty() {
                Vec3::ONE
            } else {
                tint(entity.vector("rendercolor").as_vec3())
            },
            is_drawn: entity.is_drawn(),
            is_door: class == "prop_door_rotating",
            lighting_origin: None,
            ignores_normals: false,
            number: None,
        })
    })
}

fn transform(origin: DVec3, angles: DVec3, scale: f64) -> DAffine3 {
    let scale = if (1e-3..=1e3).contains(&scale) { scale } else { 1.0 };
    DAffine3::from_scale_rotation_translation(DVec3::splat(scale), rotation(angles), origin)
}

fn tint(levels: Vec3) -> Vec3 {
    (levels / 255.0).clamp(Vec3::ZERO, Vec3::ONE).map(linear_from_srgb)
}

//! Source's VBSP, versions 19 to 21.

mod faces;
mod furnishing;
mod light;
mod looks;
mod lumps;
mod materials;
mod overlays;
mod props;
mod sky;
mod studio;
mod tree;
mod vmt;

use std::sync::Arc;

use boomcam_scene::Scene;
use faces::Faces;
use furnishing::Furnisher;
use light::{LightLumps, MapLight, Occluders};
use looks::Looks;
use lumps::Lumps;
use overlays::Overlays;
use props::{MOST_PROPS, PlacedModel};
use sky::Skybox;
use tree::Tree;

use super::assembly::{Assembly, PLAYER_CLIP};
use super::atlas::Atlas;
use super::brush;
use super::entities::{self, Entity};
use super::table::Table;
use crate::error::{Result, fail};
use crate::game::GameFiles;
use crate::{Source, limits};

const METRES_PER_UNIT: f64 = 0.0254;
/// Solid, window, grate, movable and player clip.
const STOPS_PLAYER: u32 = 1 | 2 | 8 | 0x4000 | 0x1_0000;

pub(crate) fn read(bytes: &[u8], source: &Source<'_>, mut game: GameFiles<'_>) -> Result<Scene> {
    let lumps = Lumps::new(bytes)?;
    // A binding for each lump's bytes, and then for its table.
    macro_rules! tables {
        ($($table:ident = $lump:expr, $name:literal, $size:expr;)*) => {
            $(let $table = lumps.get($lump)?; let $table = Table::new($name, &$table, $size);)*
        };
    }
    let has_only_hdr = lumps.get(8)?.is_empty() && !lumps.get(58)?.is_empty();
    let lamp_lump = if has_only_hdr { 54 } else { 15 };
    tables! {
        planes = 1, "plane", 20;
        texture_data = 2, "texture", 32;
        vertices = 3, "vertex", 12;
        nodes = 5, "node", 32;
        mappings = 6, "texture mapping", 72;
        faces = if has_only_hdr { 58 } else { 7 }, "face", 56;
        samples = if has_only_hdr { 53 } else { 8 }, "light sample", 4;
        leaves = 10, "leaf", if lumps.version(10) == 0 { 56 } else { 32 };
        edges = 12, "edge", 4;
        face_edges = 13, "face edge", 4;
        models = 14, "model", 48;
        leaf_brushes = 17, "leaf brush", 2;
        brushes = 18, "brush", 12;
        sides = 19, "brush side", 8;
        displacements = 26, "displacement", 176;
        offsets = 33, "displaced vertex", 20;
        names = 43, "texture name", 1;
        name_offsets = 44, "texture name", 4;
        overlays = 45, "overlay", 352;
        lamps = lamp_lump, "lamp", if lumps.version(lamp_lump) == 0 { 88 } else { 100 };
        ambient_index = if has_only_hdr { 51 } else { 52 }, "ambient index", 4;
        ambient = if has_only_hdr { 55 } else { 56 }, "ambient sample", 1;
    }
    limits::check_triangles(faces.all().map(|face| face.i16(8).max(2) as usize - 2).sum())?;
    let entities = entities::parse(&lumps.get(0)?);
    let has_bumps = mappings.all().any(|mapping| mapping.u32(64) & faces::BUMP_LIGHT != 0);
    let mut assembly = Assembly::new("vbsp", METRES_PER_UNIT, Atlas::new(samples.len() / 2, has_bumps), source);
    if let Err(fault) = game.add_pakfile(lumps.get(40)?.into_owned()) {
        assembly.scene.warnings.push(format!("the pakfile could not be read ({fault})"));
    }
    let mut looks = Looks::new(&game, texture_data, names, name_offsets);
    let geometry =
        Faces { vertices, edges, face_edges, exposure: faces::exposure(&samples), samples, displacements, offsets };
    let tree = Arc::new(Tree::new(&nodes, &leaves, &planes)?);
    let skybox = Skybox::find(&entities, &tree);
    if let Some(skybox) = &skybox {
        assembly.world_from_backdrop = assembly.world_from_map * skybox.map_from_skybox;
    }
    let mut overlays = Overlays::new(&overlays)?;
    let mut shows_sky = false;
    let mut occluders = Occluders::default();

    for part in entities::parts(&entities, true) {
        let mut add = || {
            let model = models.get(part.model)?;
            let own_faces = faces.range(model.i32(40), model.i32(44))?;
            for (record, number) in own_faces.all().zip(model.i32(40)..).filter(|(face, _)| face.i16(10) >= 0) {
                let mapping = mappings.get(record.i16(10))?;
                let finish = looks.get(mapping, &mut assembly)?;
                let Some(face) = geometry.read(record, mapping, finish, &mut assembly.atlas)? else { continue };
                let front = part.map_from_model.transform_point3(face.front());
                let is_backdrop = skybox.as_ref().is_some_and(|skybox| skybox.holds(front));
                face.add_to(&mut assembly, mapping, finish, is_backdrop);
                shows_sky |= finish.is_sky;
                if part.model == 0 && (finish.is_opaque || finish.is_sky) {
                    occluders.add(&face, finish.is_sky);
                }
                for overlay in overlays.take(number, &face)? {
                    let finish = looks.get(mappings.get(overlay.i16(4))?, &mut assembly)?;
                    if let Some(look) = finish.look.filter(|_| finish.suits_overlay) {
                        overlays::add(overlay, look, &face, is_backdrop, &mut assembly);
                    }
                }
            }
            for number in tree::brushes_under(model.i32(36), &nodes, &leaves, &leaf_brushes)? {
                let brush = brushes.get(number)?;
                if brush.u32(8) & STOPS_PLAYER != 0 {
                    let sides = sides.range(brush.i32(0), brush.i32(4))?;
                    brush::add_hull(assembly.surface(None, PLAYER_CLIP), &sides, |side| planes.get(side.u16(0)))?;
                }
            }
            assembly.end_part(&part)
        };
        add().map_err(|fault| fault.within(&part.name))?;
    }

    let light = geometry.exposure.map(|exposure| {
        let lumps = LightLumps { leaves: &leaves, ambient_index, ambient: ambient.bytes, lamps };
        let mean = assembly.atlas.mean_light();
        Arc::new(MapLight::new(&lumps, tree.clone(), occluders, assembly.world_from_map, exposure, mean))
    });
    let placed = placed_models(&lumps, &entities, &mut assembly.scene.warnings)?;
    let furnisher = Furnisher { game: &game, light: light.as_deref(), is_hdr: has_only_hdr, skybox: skybox.as_ref() };
    furnisher.add_all(&placed, &mut assembly)?;
    if shows_sky {
        sky::add_cube(&entities, &game, &mut assembly)?;
    }
    if let Some(light) = light {
        assembly.scene.baked_light = Some(light);
    }
    let spawns = entities::spawns(&entities, 0.0, assembly.world_from_map);
    assembly.finish(models.get(0)?, spawns, source)
}

/// A map is still worth walking if its list of static props cannot be read, so that is only a warning.
fn placed_models(lumps: &Lumps<'_>, entities: &[Entity], warnings: &mut Vec<String>) -> Result<Vec<PlacedModel>> {
    let read = || match lumps.game_lump(b"prps")? {
        Some((version, lump)) => props::static_props(&lump, version),
        None => Ok(Vec::new()),
    };
    let mut placed = read().unwrap_or_else(|fault| {
        warnings.push(format!("the list of static props could not be read ({fault})"));
        Vec::new()
    });
    let static_count = placed.len();
    placed.extend(props::model_entities(entities).take(MOST_PROPS + 1));
    if placed.len() - static_count > MOST_PROPS {
        fail!("the map is over the limit of {MOST_PROPS} entities with models");
    }
    Ok(placed)
}

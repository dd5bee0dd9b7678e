//! Source's VBSP, versions 19 to 21.

mod faces;
mod looks;
mod lumps;
mod vmt;

use std::collections::BTreeSet;

use boomcam_scene::Scene;
use faces::Faces;
use looks::Looks;
use lumps::Lumps;

use super::assembly::{Assembly, PLAYER_CLIP};
use super::table::Table;
use super::{brush, entities};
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
    }
    limits::check_triangles(faces.all().map(|face| face.i16(8).max(2) as usize - 2).sum())?;
    let entities = entities::parse(&lumps.get(0)?);
    let mut assembly = Assembly::new("vbsp", METRES_PER_UNIT, samples.len() / 2, source);
    if let Err(fault) = game.add_pakfile(lumps.get(40)?.into_owned()) {
        assembly.scene.warnings.push(format!("the pakfile could not be read ({fault})"));
    }
    let mut looks = Looks::new(&game, texture_data, names, name_offsets);
    let geometry =
        Faces { vertices, edges, face_edges, exposure: faces::exposure(&samples), samples, displacements, offsets };
    let tree = Tree { nodes, leaves, leaf_brushes };

    for part in entities::parts(&entities, true) {
        let mut add = || {
            let model = models.get(part.model)?;
            for face in faces.range(model.i32(40), model.i32(44))?.all().filter(|face| face.i16(10) >= 0) {
                let mapping = mappings.get(face.i16(10))?;
                geometry.add(face, mapping, looks.get(mapping, &mut assembly)?, &mut assembly)?;
            }
            for number in tree.brushes_under(model.i32(36))? {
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
    let props = lumps.static_props();
    assembly.scene.warnings.extend((props > 0).then(|| format!("static props are not drawn; the map has {props}")));
    let spawns = entities::spawns(&entities, 0.0, assembly.world_from_map);
    assembly.finish(models.get(0)?, spawns, source)
}

/// Only the tree says which model a brush belongs to.
struct Tree<'a> {
    nodes: Table<'a>,
    leaves: Table<'a>,
    leaf_brushes: Table<'a>,
}

impl Tree<'_> {
    fn brushes_under(&self, root: i32) -> Result<BTreeSet<u16>> {
        let (mut brushes, mut waiting, mut seen) = (BTreeSet::new(), vec![root], BTreeSet::new());
        while let Some(number) = waiting.pop() {
            if number < 0 {
                let leaf = self.leaves.get(!number)?;
                brushes.extend(self.leaf_brushes.range(leaf.u16(24), leaf.u16(26))?.all().map(|brush| brush.u16(0)));
            } else if seen.insert(number) {
                waiting.extend(self.nodes.range(number, 1)?.all().flat_map(|node| [node.i32(4), node.i32(8)]));
            } else {
                fail!("node {number} is its own ancestor, or has two parents");
            }
        }
        Ok(brushes)
    }
}

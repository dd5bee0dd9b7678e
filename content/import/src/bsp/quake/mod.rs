//! Quake 3's IBSP.

mod light_grid;
mod looks;
mod patch;
mod shaders;
mod sky;

use std::sync::Arc;

use boomcam_scene::{Roles, Scene, linear_from_srgb};
use glam::{DVec2, DVec3, UVec2, Vec3};
use light_grid::LightGrid;
use looks::{Finish, Looks, PLAYER_CLIP_CONTENTS, SOLID_CONTENTS};
use patch::Corner;

use super::assembly::{Assembly, Light, PLAYER_CLIP};
use super::atlas::{Atlas, LEAST_LIGHT, Tile};
use super::table::{Record, Table};
use super::{brush, entities};
use crate::error::{Fault, Result, fail};
use crate::game::GameFiles;
use crate::{Source, limits};

const METRES_PER_UNIT: f64 = 1.0 / 32.0;
const SPAWN_HEIGHT: f64 = 24.0;
const LUMPS: usize = 17;
const LIGHTMAP_SIDE: usize = 128;
const PATCH: i32 = 2;
const FLARE: i32 = 4;

struct Map<'a> {
    textures: Table<'a>,
    planes: Table<'a>,
    brushes: Table<'a>,
    sides: Table<'a>,
    vertices: Table<'a>,
    indices: Table<'a>,
    tiles: Vec<Tile>,
    /// False if it was compiled without light.
    is_lit: bool,
}

pub(crate) fn read(bytes: &[u8], source: &Source<'_>, game: &GameFiles<'_>) -> Result<Scene> {
    let header =
        Record::at(bytes, 0, 8 + 8 * LUMPS).ok_or_else(|| Fault::new("the file is cut off inside its header"))?;
    if !matches!(header.i32(4), 46 | 47) {
        fail!("this is IBSP version {}; only Quake 3's versions 46 and 47 can be read", header.i32(4));
    }
    let table = |lump: usize, name: &'static str, size: usize| {
        let found = Record::at(bytes, header.i32(8 + 8 * lump), header.i32(12 + 8 * lump));
        found
            .map(|lump| Table::new(name, lump.0, size))
            .ok_or_else(|| Fault::new(format_args!("the file is cut off or damaged: its {name} lump lies outside it")))
    };
    let entities = entities::parse(table(0, "entity", 1)?.bytes);
    let (models, faces) = (table(7, "model", 40)?, table(13, "face", 104)?);
    let (lightmaps, vertices) = (table(14, "lightmap", 3 * LIGHTMAP_SIDE.pow(2))?, table(10, "vertex", 44)?);
    table(16, "visibility", 1)?;
    limits::check_triangles(faces.all().map(triangle_count).fold(0, usize::saturating_add))?;

    let atlas = Atlas::new(lightmaps.len() * LIGHTMAP_SIDE.pow(2), false);
    let mut assembly = Assembly::new("ibsp", METRES_PER_UNIT, atlas, source);
    let add_lightmap = |lightmap: Record<'_>| {
        assembly
            .atlas
            .add(UVec2::splat(LIGHTMAP_SIDE as u32), lightmap.0.as_chunks().0.iter().copied().map(stored_light))
    };
    let map = Map {
        textures: table(1, "texture", 72)?,
        planes: table(2, "plane", 16)?,
        brushes: table(8, "brush", 12)?,
        sides: table(9, "brush side", 8)?,
        indices: table(11, "index", 4)?,
        tiles: lightmaps.all().map(add_lightmap).collect::<Result<_>>()?,
        is_lit: lightmaps.len() > 0
            || vertices.all().any(|vertex| !matches!(vertex.bytes(40), [0, 0, 0] | [255, 255, 255])),
        vertices,
    };
    let (mut looks, mut triangles) = (Looks::new(game), 0);
    for part in entities::parts(&entities, false) {
        let mut add = || {
            let model = models.get(part.model)?;
            for face in faces.range(model.i32(24), model.i32(28))?.all().filter(|face| face.i32(8) != FLARE) {
                triangles += triangle_count(face);
                limits::check_triangles(triangles)?;
                let finish = looks.get(&map.textures, face.i32(0), &mut assembly)?;
                map.add_face(face, finish, &mut assembly)?;
            }
            map.add_brushes(model, &mut assembly)?;
            assembly.end_part(&part)
        };
        add().map_err(|fault| fault.within(&part.name))?;
    }
    if map.is_lit {
        let mean = assembly.atlas.mean_light();
        let points = table(15, "light grid", 8)?;
        let grid = LightGrid::new(&points, entities.first(), models.get(0)?, assembly.world_from_map, mean);
        assembly.scene.baked_light = Some(Arc::new(grid));
    }
    let spawns = entities::spawns(&entities, SPAWN_HEIGHT, assembly.world_from_map);
    assembly.finish(models.get(0)?, spawns, source)
}

fn triangle_count(face: Record<'_>) -> usize {
    let count = |at: usize| face.i32(at).max(0) as usize;
    if face.i32(8) == PATCH { patch::most_triangles(count(96), count(100)) } else { count(24) / 3 }
}

/// The game multiplies a colour's stored levels by four, and limits the brightest to twice white.
fn light(levels: Vec3) -> Vec3 {
    let factor = levels * 4.0 / 255.0;
    (factor / (factor.max_element() / 2.0).max(1.0)).map(linear_from_srgb)
}

fn stored_light(levels: [u8; 3]) -> Vec3 {
    light(Vec3::from(levels.map(f32::from)))
}

impl Map<'_> {
    fn add_brushes(&self, model: Record<'_>, assembly: &mut Assembly) -> Result<()> {
        for brush in self.brushes.range(model.i32(32), model.i32(36))?.all() {
            if self.textures.get(brush.i32(8))?.u32(68) & (SOLID_CONTENTS | PLAYER_CLIP_CONTENTS) != 0 {
                let sides = self.sides.range(brush.i32(0), brush.i32(4))?;
                brush::add_hull(assembly.surface(None, PLAYER_CLIP), &sides, |side| self.planes.get(side.i32(0)))?;
            }
        }
        Ok(())
    }

    fn add_face(&self, face: Record<'_>, finish: Finish, assembly: &mut Assembly) -> Result<()> {
        let is_patch = face.i32(8) == PATCH;
        let roles = Roles { stops_player: finish.roles.stops_player || is_patch && finish.is_obstacle, ..finish.roles };
        let tile = usize::try_from(face.i32(28)).ok().and_then(|index| self.tiles.get(index));
        // Lightmaps that a compiler left in files of their own are not read, and the vertices' light stands in.
        let by_vertex =
            self.is_lit && finish.takes_light && tile.is_none() && (finish.is_lit_by_vertex || face.i32(28) >= 0);
        let corner = |vertex: Record<'_>| Corner {
            position: vertex.vector(0) + vertex.vector(28) * finish.lift,
            uv: vertex.pair(12) * finish.uv_scale,
            lightmap: vertex.pair(20),
            normal: vertex.vector(28),
            light: if by_vertex { (stored_light(vertex.bytes(40)) + LEAST_LIGHT).as_dvec3() } else { DVec3::ONE },
        };
        let corners: Vec<Corner> = self.vertices.range(face.i32(12), face.i32(16))?.all().map(corner).collect();
        let (corners, triangles) = if is_patch {
            patch::tessellate(&corners, face.i32(96), face.i32(100))?
        } else {
            let triangles = self.triangles(face, corners.len())?;
            (corners, triangles)
        };

        let light = match tile {
            Some(tile) => Light::Lightmap { page: tile.page },
            None if self.is_lit => Light::Given,
            None => Light::Live,
        };
        let surface = assembly.surface(finish.look.map(|look| (look, light)), roles);
        let first = surface.positions.len() as u32;
        let wound = |[a, b, c]: [u32; 3]| if finish.shows_back { [a, c, b] } else { [a, b, c] };
        surface.triangles.extend(triangles.into_iter().map(|triangle| wound(triangle).map(|corner| first + corner)));
        for corner in corners {
            surface.positions.push(corner.position);
            surface.normals.push(corner.normal.as_vec3() * if finish.shows_back { -1.0 } else { 1.0 });
            surface.uvs.push(corner.uv.as_vec2());
            let texel = corner.lightmap * DVec2::splat(LIGHTMAP_SIDE as f64);
            surface.second_uvs.push(tile.map(|tile| tile.uv(texel)).unwrap_or_default());
            surface.colors.push((corner.light / corner.light.max_element().max(1.0)).as_vec3().extend(1.0));
        }
        Ok(())
    }

    /// The file's fronts wind clockwise.
    fn triangles(&self, face: Record<'_>, corners: usize) -> Result<Vec<[u32; 3]>> {
        let indices: Vec<u32> =
            self.indices.shared(face.i32(20), face.i32(24))?.all().map(|index| index.u32(0)).collect();
        if indices.len() > 64 * corners || indices.iter().any(|&index| index as usize >= corners) {
            fail!("a face's {} indices do not fit its {corners} vertices", indices.len());
        }
        Ok(indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect())
    }
}

//! Valve's models, at their finest level of detail. Each is three files: an MDL lists its meshes and materials, a VVD holds
//! their vertices and a VTX their triangles. The layouts are those of `studio.h` and `optimize.h` in Valve's SDK.

use std::cell::Cell;

use boomcam_scene::Bounds;
use glam::{DAffine3, Vec2, Vec3};

use crate::bsp::table::{Record, Table, c_string};
use crate::error::{Fault, Result, fail};
use crate::game::GameFiles;
use crate::surface::Surface;

const STATIC_PROP_FLAG: u32 = 0x10;
const VERTEX_BYTES: usize = 48;
const LONGEST_NAME: usize = 260;
/// The compiler's limits are 32 materials, 16 folders for them, and 65,536 vertices for a group's 16-bit indices.
const MOST_MATERIALS: usize = 256;
const MOST_FOLDERS: usize = 64;
const MOST_GROUP_VERTICES: usize = 1 << 16;
/// Later compilers allow this many.
const MOST_SKINS: i32 = 1024;
/// In any one list. The longest real ones are a group's indices, at about a fifth of this.
const MOST_RECORDS: i64 = 1 << 21;

pub(super) struct Model {
    /// A map's light for a model must have been worked out for this same build of it.
    pub checksum: u32,
    pub groups: Vec<Group>,
    pub material_names: Vec<String>,
    /// Where under `materials` to look for those.
    pub material_folders: Vec<String>,
    /// For each skin, the material in each slot.
    pub skins: Vec<Vec<u16>>,
    pub bounds: Bounds,
    /// The box that it collides as, if a map asks for a box.
    pub hull: Bounds,
}

/// A part of one mesh. Its vertices are in the order that a map's light for it has, and their second U numbers them.
pub(super) struct Group {
    pub surface: Surface,
    pub material_slot: usize,
}

/// A file whose records point to others by offsets from their own starts.
struct Linked<'a> {
    kind: &'static str,
    bytes: &'a [u8],
    /// How many more bytes may be read. Records that point to each other's lists could otherwise ask for any amount of memory.
    allowance: Cell<usize>,
}

/// A record, and where it starts.
#[derive(Clone, Copy)]
struct Entry<'a> {
    record: Record<'a>,
    start: usize,
}

impl<'a> Linked<'a> {
    fn new(kind: &'static str, bytes: &'a [u8]) -> Self {
        Self { kind, bytes, allowance: Cell::new(2 * bytes.len()) }
    }

    fn run(&self, start: i64, count: i64, size: usize) -> Result<Vec<Entry<'a>>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let Some(run) = Record::at(self.bytes, start, count.saturating_mul(size as i64)) else {
            fail!("its {} is cut off or damaged", self.kind);
        };
        if count > MOST_RECORDS {
            fail!("its {} has a list of {count} records, which is over the limit of {MOST_RECORDS}", self.kind);
        }
        let Some(left) = self.allowance.get().checked_sub(run.0.len()) else {
            fail!("its {} uses its own data over and over", self.kind);
        };
        self.allowance.set(left);
        let starts = (start as usize..).step_by(size);
        Ok(run.0.chunks_exact(size).zip(starts).map(|(bytes, start)| Entry { record: Record(bytes), start }).collect())
    }

    fn header(&self, size: usize) -> Result<Entry<'a>> {
        Ok(self.run(0, 1, size)?[0])
    }

    /// The records that `owner` gives the count of at one place, and the offset of at another.
    fn list(&self, owner: Entry<'_>, [count_at, offset_at]: [usize; 2], size: usize) -> Result<Vec<Entry<'a>>> {
        self.run(owner.start as i64 + i64::from(owner.record.i32(offset_at)), owner.record.i32(count_at).into(), size)
    }

    fn name(&self, start: i64) -> String {
        let rest = usize::try_from(start).ok().and_then(|start| self.bytes.get(start..)).unwrap_or_default();
        c_string(&rest[..rest.len().min(LONGEST_NAME)]).to_lowercase().replace('\\', "/")
    }
}

impl Model {
    /// `name` ends in `.mdl`.
    pub fn load(name: &str, game: &GameFiles<'_>) -> Result<Self> {
        let stem = name.trim_end_matches(".mdl");
        let mdl = game.read(name).unwrap_or_else(|| fail!("not found; see --game"))?;
        let vvd = game.read(&format!("{stem}.vvd")).unwrap_or_else(|| fail!("its VVD was not found"))?;
        let vtx = ["dx90.vtx", "vtx", "dx80.vtx"].iter().find_map(|ending| game.read(&format!("{stem}.{ending}")));
        let vtx = vtx.unwrap_or_else(|| fail!("its VTX was not found"))?;
        // Some games' groups have two more numbers, and nothing in the files says so. Most with version 49 have them.
        let is_late = Record::at(&mdl, 4, 4).is_some_and(|version| version.i32(0) == 49);
        let [likely, other] = if is_late { [33, 25] } else { [25, 33] };
        Self::read(&mdl, &vvd, &vtx, likely).or_else(|fault| Self::read(&mdl, &vvd, &vtx, other).map_err(|_| fault))
    }

    /// The more of its triangles and its vertices.
    pub fn weight(&self) -> usize {
        self.groups.iter().map(|group| group.surface.triangles.len().max(group.surface.positions.len())).sum()
    }

    fn read(mdl: &[u8], vvd: &[u8], vtx: &[u8], group_bytes: usize) -> Result<Self> {
        let mdl = Linked::new("MDL", mdl);
        let header = mdl.header(240)?;
        let version = header.record.i32(4);
        if &header.record.bytes(0) != b"IDST" {
            fail!("it is not an MDL");
        } else if !(44..=49).contains(&version) {
            fail!("this is MDL version {version}; only versions 44 to 49 can be read");
        }
        let checksum = header.record.u32(8);
        let vertices = read_vertices(vvd, checksum)?;
        let mut groups = read_groups(&mdl, header, &Linked::new("VTX", vtx), &vertices, group_bytes)?;
        // The compiler turns every model a quarter, but bakes that into the vertices only of a static prop.
        if header.record.u32(152) & STATIC_PROP_FLAG == 0 {
            let turn = DAffine3::from_rotation_z(std::f64::consts::FRAC_PI_2);
            for Group { surface, .. } in &mut groups {
                surface.deform(&vec![turn; surface.positions.len()]);
            }
        }

        let materials = mdl.list(header, [204, 208], 64)?;
        let folders = mdl.list(header, [212, 216], 4)?;
        if materials.len() > MOST_MATERIALS || folders.len() > MOST_FOLDERS {
            fail!("it is over the limit of {MOST_MATERIALS} materials in {MOST_FOLDERS} folders");
        }
        if header.record.i32(224) > MOST_SKINS {
            fail!("it is over the limit of {MOST_SKINS} skins");
        }
        let slots = header.record.i32(220).max(1) as usize;
        let slot_materials = |skin: &Entry<'_>| (0..slots).map(|slot| skin.record.u16(2 * slot)).collect();
        Ok(Self {
            checksum,
            material_names: materials
                .iter()
                .map(|entry| mdl.name(entry.start as i64 + i64::from(entry.record.i32(0))))
                .collect(),
            material_folders: folders.iter().map(|entry| mdl.name(entry.record.i32(0).into())).collect(),
            skins: mdl.list(header, [224, 228], 2 * slots)?.iter().map(slot_materials).collect(),
            bounds: Bounds::of(groups.iter().flat_map(|group| group.surface.positions.iter().copied())),
            hull: Bounds::of([104, 116].map(|at| header.record.vector(at))),
            groups,
        })
    }
}

/// A VVD sorts its vertices by level of detail. Its *fixups* list the runs that put them back in the meshes' order.
fn read_vertices(vvd: &[u8], checksum: u32) -> Result<Vec<Record<'_>>> {
    let vvd = Linked::new("VVD", vvd);
    let header = vvd.header(64)?;
    if &header.record.bytes(0) != b"IDSV" || header.record.i32(4) != 4 || header.record.u32(8) != checksum {
        fail!("its VVD is not of version 4, or belongs to another model");
    }
    let run = |first: i32, count: i32| {
        let start = i64::from(header.record.i32(56)) + i64::from(first) * VERTEX_BYTES as i64;
        vvd.run(start, count.into(), VERTEX_BYTES)
    };
    let fixups = vvd.list(header, [48, 52], 12)?;
    let mut vertices = if fixups.is_empty() { run(0, header.record.i32(16))? } else { Vec::new() };
    for Entry { record: fixup, .. } in fixups {
        vertices.extend(run(fixup.i32(4), fixup.i32(8))?);
    }
    Ok(vertices.into_iter().map(|entry| entry.record).collect())
}

/// The MDL and the VTX each list body parts, a part's alternative models, and a model's meshes. A part shows its first model.
fn read_groups(
    mdl: &Linked<'_>,
    mdl_header: Entry<'_>,
    vtx: &Linked<'_>,
    vertices: &[Record<'_>],
    group_bytes: usize,
) -> Result<Vec<Group>> {
    let vtx_header = vtx.header(36)?;
    if vtx_header.record.i32(0) != 7 || vtx_header.record.u32(16) != mdl_header.record.u32(8) {
        fail!("its VTX is not of version 7, or belongs to another model");
    }
    let mut groups = Vec::new();
    for (part, vtx_part) in mdl.list(mdl_header, [232, 236], 16)?.into_iter().zip(vtx.list(vtx_header, [28, 32], 8)?) {
        let models = mdl.list(part, [4, 12], 148)?;
        let vtx_models = vtx.list(vtx_part, [0, 4], 8)?;
        let Some((&model, &vtx_model)) = models.first().zip(vtx_models.first()) else { continue };
        let Some(&finest) = vtx.list(vtx_model, [0, 4], 12)?.first() else { continue };
        for (mesh, vtx_mesh) in mdl.list(model, [72, 76], 116)?.into_iter().zip(vtx.list(finest, [0, 4], 9)?) {
            let first_vertex = model.record.u32(84) as usize / VERTEX_BYTES + mesh.record.u32(12) as usize;
            let own_vertices = vertices.get(first_vertex..).unwrap_or_default();
            for group in vtx.list(vtx_mesh, [0, 4], group_bytes)? {
                let surface = read_group(vtx, group, own_vertices)?;
                groups.push(Group { surface, material_slot: mesh.record.u32(0) as usize });
            }
        }
    }
    Ok(groups)
}

fn read_group(vtx: &Linked<'_>, group: Entry<'_>, vertices: &[Record<'_>]) -> Result<Surface> {
    let uses = vtx.list(group, [0, 4], 9)?;
    if uses.len() > MOST_GROUP_VERTICES {
        fail!("a mesh is over the limit of {MOST_GROUP_VERTICES} vertices");
    }
    let mut surface = Surface::default();
    for (number, entry) in uses.iter().enumerate() {
        let vertex = vertices.get(usize::from(entry.record.u16(4))).filter(|vertex| vertex.vector(16).length() < 1e6);
        let vertex = vertex.ok_or_else(|| Fault::new("its VTX names a vertex that its VVD lacks"))?;
        surface.positions.push(vertex.vector(16));
        surface.normals.push(vertex.vector(28).as_vec3().normalize_or_zero());
        surface.uvs.push(vertex.pair(40).as_vec2());
        surface.second_uvs.push(Vec2::new(number as f32, 0.0));
    }
    let indices: Vec<u32> = vtx.list(group, [8, 12], 2)?.iter().map(|index| index.record.u16(0).into()).collect();
    if indices.iter().any(|&index| index as usize >= uses.len()) {
        fail!("its VTX has a triangle with no such corner");
    }
    // The file's fronts wind clockwise.
    surface.triangles = indices.as_chunks().0.iter().map(|&[a, b, c]| [a, c, b]).collect();
    surface.drop_degenerate();
    Ok(surface)
}

/// A map's light for one static prop, from a VHV file (`hardwareverts.h`): each group's vertices, as linear light.
/// `None` if it does not fit the model.
pub(super) fn vertex_light(vhv: &[u8], model: &Model) -> Option<Vec<Vec<Vec3>>> {
    let header = Record::at(vhv, 0, 40).filter(|header| header.i32(0) == 2 && header.u32(4) == model.checksum)?;
    // Later games keep three colours for a vertex, one for each direction of a bump.
    let vertex_bytes = Some(header.u32(12) as usize).filter(|bytes| [4, 12].contains(bytes))?;
    let meshes = Table::new("mesh", &vhv[40..], 28).all().take(header.u32(20) as usize);
    let mut finest = meshes.filter(|mesh| mesh.u32(0) == 0);
    // The levels are gamma-encoded, with white at a half, in the order blue, green, red.
    let linear = |&[blue, green, red, _]: &[u8; 4]| (Vec3::from([red, green, blue].map(f32::from)) / 127.5).powf(2.2);
    let mean = |vertex: &[u8]| vertex.as_chunks().0.iter().map(linear).sum::<Vec3>() / (vertex_bytes / 4) as f32;
    let read = |group: &Group| {
        let count = group.surface.positions.len();
        let mesh = finest.next().filter(|mesh| mesh.u32(4) as usize == count)?;
        Some(Record::at(vhv, mesh.u32(8), count * vertex_bytes)?.0.chunks_exact(vertex_bytes).map(mean).collect())
    };
    model.groups.iter().map(read).collect()
}

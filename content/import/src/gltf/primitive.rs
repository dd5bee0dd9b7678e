//! A primitive's triangles and their vertices, stored plainly or by Draco. Points and lines have no triangles.

use boomcam_scene::Bounds;
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use glam::{DVec2, DVec3, DVec4, Vec2};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use serde_json::Value;

use super::accessor::{Elements, Format};
use super::document::{Document, typed};
use super::materials::Mapping;
use crate::error::{Fault, Result, fail};
use crate::surface::Surface;

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

/// From the counts alone, before any memory is taken.
pub(super) fn triangle_count(document: &Document<'_>, primitive: &Primitive) -> Result<usize> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else {
        return Ok(0);
    };
    let corners = usize::try_from(document.get(primitive.indices.unwrap_or(positions))?.count.0).unwrap_or(usize::MAX);
    Ok(match primitive.mode {
        Checked::Valid(Mode::Triangles) => corners / 3,
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
        _ => 0,
    })
}

/// The box that the file gives for a primitive of points or lines.
pub(super) fn undrawn_bounds(document: &Document<'_>, primitive: &Primitive) -> Option<Bounds> {
    let is_drawn = matches!(primitive.mode, Checked::Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan));
    let positions = document.get(attribute(primitive, Semantic::Positions).filter(|_| !is_drawn)?).ok()?;
    let format = Format::of(positions).ok()?;
    let corner = |corner: &Option<Value>| {
        Some(DVec3::from(typed::<[f64; 3]>(corner.as_ref()?).ok()?.map(|at| format.scale(at))))
    };
    Some(Bounds::of([corner(&positions.min)?, corner(&positions.max)?]))
}

/// The vertices that a primitive's triangles use.
pub(super) struct Geometry<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    /// The decoded mesh, and the extension that says which of its attributes is which.
    draco: Option<(draco_core::Mesh, &'a Value)>,
    /// Each one's index in the file.
    used: Vec<u32>,
    triangles: Vec<[u32; 3]>,
    /// How many triangles named a vertex twice.
    dropped: usize,
}

impl<'a> Geometry<'a> {
    pub fn open(document: &'a Document<'a>, primitive: &'a Primitive) -> Result<Self> {
        let mut geometry =
            Self { document, primitive, draco: None, used: Vec::new(), triangles: Vec::new(), dropped: 0 };
        let count = triangle_count(document, primitive)?;
        let Some(positions) = attribute(primitive, Semantic::Positions).filter(|_| count > 0) else {
            return Ok(geometry);
        };
        let extensions = primitive.extensions.as_ref();
        if let Some(draco) = extensions.and_then(|extensions| extensions.others.get("KHR_draco_mesh_compression")) {
            let mesh = decode_draco(document, draco, count)?;
            geometry.index(mesh.faces().iter().map(|face| face.map(|corner| corner.0)), mesh.num_points())?;
            return Ok(Self { draco: Some((mesh, draco)), ..geometry });
        }
        let (positions, indices) = (Elements::open(document, positions, 3)?, primitive.indices);
        let indices = indices.map(|indices| Elements::open(document, indices, 1)).transpose()?;
        if !indices.as_ref().unwrap_or(&positions).is_stored() {
            fail!("it has {count} triangles, but no data for them");
        }
        let triangle = |i: usize| match primitive.mode {
            Checked::Valid(Mode::TriangleStrip) => [i, i + 1 + i % 2, i + 2 - i % 2],
            Checked::Valid(Mode::TriangleFan) => [i + 1, i + 2, 0],
            _ => [3 * i, 3 * i + 1, 3 * i + 2],
        };
        let corner = |at: usize| indices.as_ref().map_or(at as u32, |indices| indices.get::<1>(at)[0] as u32);
        geometry.index((0..count).map(|i| triangle(i).map(corner)), positions.count)?;
        Ok(geometry)
    }

    /// Empty if the primitive lacks the attribute.
    pub fn read<T>(&self, semantic: Semantic, components: usize, convert: impl Fn([f64; 4]) -> T) -> Result<Vec<T>> {
        let (Some(index), Some(&last)) = (attribute(self.primitive, semantic.clone()), self.used.last()) else {
            return Ok(Vec::new());
        };
        let (name, used) = (semantic.to_string(), self.used.iter().map(|&vertex| vertex as usize));
        if let Some((mesh, id)) =
            self.draco.as_ref().and_then(|(mesh, draco)| Some((mesh, draco["attributes"][&name].as_u64()?)))
        {
            let missing = || Fault::new(format_args!("its Draco data has no {name}"));
            let (stored, format) =
                (mesh.attribute_by_unique_id(id as u32).ok_or_else(missing)?, Format::of(self.document.get(index)?)?);
            let numbers = stored.read_f32s(mesh.num_points(), 4);
            let number = |vertex: usize, at: usize| {
                if at < format.components { format.scale(numbers[4 * vertex + at].into()) } else { 1.0 }
            };
            return Ok(used.map(|vertex| convert(std::array::from_fn(|at| number(vertex, at)))).collect());
        }
        let elements = Elements::open(self.document, index, components)?;
        if last as usize >= elements.count {
            fail!("{name} has {} elements, but there are more positions", elements.count);
        }
        Ok(used.map(|vertex| convert(elements.get(vertex))).collect())
    }

    /// The values of an accessor that is no attribute of the primitive, such as a morph target's.
    pub fn read_vectors(&self, index: Index<Accessor>) -> Result<Vec<DVec3>> {
        let elements = Elements::open(self.document, index, 3)?;
        if self.used.last().is_some_and(|&last| last as usize >= elements.count) {
            fail!("accessors[{}] has {} elements, but there are more positions", index.value(), elements.count);
        }
        Ok(self.used.iter().map(|&vertex| DVec3::from(elements.get(vertex as usize))).collect())
    }

    pub fn surface(&self, mappings: &[Mapping]) -> Result<Surface> {
        let uvs = |slot: usize| -> Result<Vec<Vec2>> {
            let Some(mapping) = mappings.get(slot) else { return Ok(Vec::new()) };
            self.read(Semantic::TexCoords(mapping.set), 2, |[u, v, ..]| {
                mapping.transform.transform_point2(DVec2::new(u, v)).as_vec2()
            })
        };
        let mut surface = Surface {
            positions: self.read(Semantic::Positions, 3, |[x, y, z, _]| DVec3::new(x, y, z))?,
            normals: self.read(Semantic::Normals, 3, |[x, y, z, _]| DVec3::new(x, y, z).as_vec3())?,
            tangents: self.read(Semantic::Tangents, 4, |tangent| DVec4::from(tangent).as_vec4())?,
            uvs: uvs(0)?,
            second_uvs: uvs(1)?,
            colors: self.read(Semantic::Colors(0), 3, |color| DVec4::from(color).as_vec4())?,
            triangles: self.triangles.clone(),
            dropped: self.dropped,
        };
        // A file's tangents follow its own coordinates, which a texture's transform may turn.
        if mappings.iter().any(|mapping| mapping.transform.matrix2.x_axis.y != 0.0) {
            surface.tangents.clear();
        }
        surface.dropped += surface.drop_degenerate();
        Ok(surface)
    }

    fn index(&mut self, triangles: impl ExactSizeIterator<Item = [u32; 3]>, vertices: usize) -> Result<()> {
        let count = triangles.len();
        self.triangles = triangles.filter(|[a, b, c]| a != b && b != c && a != c).collect();
        self.dropped = count - self.triangles.len();
        let corners = self.triangles.as_flattened_mut();
        let (least, most) = corners.iter().fold((u32::MAX, 0), |(least, most), &at| (least.min(at), most.max(at)));
        if corners.is_empty() {
            return Ok(());
        } else if most as usize >= vertices {
            fail!("an index is {most}, but there are {vertices} vertices");
        } else if ((most - least) as usize) < corners.len() {
            self.used = (least..=most).collect();
            corners.iter_mut().for_each(|corner| *corner -= least);
        } else {
            self.used = corners.to_vec();
            self.used.sort_unstable();
            self.used.dedup();
            corners.iter_mut().for_each(|corner| *corner = self.used.partition_point(|used| used < corner) as u32);
        }
        Ok(())
    }
}

/// `triangles` is the count that has been held to the limit, so the data may not have more.
fn decode_draco(document: &Document<'_>, extension: &Value, triangles: usize) -> Result<draco_core::Mesh> {
    let (bytes, _) = document.view(typed(&extension["bufferView"])?)?;
    let limits =
        DecodeLimits::default().with_max_faces(triangles as u64).with_max_decoded_bytes(4096 + 1024 * triangles as u64);
    let mut mesh = draco_core::Mesh::new();
    let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
    decoded.map_err(|error| Fault::new(error).within("its Draco data is damaged"))?;
    if mesh.num_points() > 4096 + 64 * mesh.num_faces() {
        fail!("its Draco data has {} points for {} triangles", mesh.num_points(), mesh.num_faces());
    }
    Ok(mesh)
}

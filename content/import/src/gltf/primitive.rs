//! A primitive's triangles. Points and lines have none.

use glam::{DVec2, DVec3, DVec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::accessor;
use super::document::Document;
use super::materials::Mapping;
use crate::error::{Result, fail};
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

pub(super) fn read(document: &Document<'_>, primitive: &Primitive, mapping: Mapping) -> Result<Surface> {
    let triangle_count = triangle_count(document, primitive)?;
    let Some(positions) = attribute(primitive, Semantic::Positions).filter(|_| triangle_count > 0) else {
        return Ok(Surface::default());
    };
    let positions = accessor::read(document, positions, 3, |[x, y, z, _]| DVec3::new(x, y, z))?;
    let vertices = Vertices { document, primitive, count: positions.len() };
    let corners = match primitive.indices {
        Some(indices) => accessor::read(document, indices, 1, |[index, ..]| index as u32)?,
        None => (0..positions.len() as u32).collect(),
    };
    if let Some(index) = corners.iter().find(|&&index| index as usize >= positions.len()) {
        fail!("an index is {index}, but there are {} vertices", positions.len());
    }
    let triangle = |i: usize| match primitive.mode {
        Checked::Valid(Mode::TriangleStrip) => [corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]],
        Checked::Valid(Mode::TriangleFan) => [corners[i + 1], corners[i + 2], corners[0]],
        _ => [corners[3 * i], corners[3 * i + 1], corners[3 * i + 2]],
    };
    let uv = |[u, v, ..]: [f64; 4]| mapping.transform.transform_point2(DVec2::new(u, v)).as_vec2();
    Ok(Surface {
        normals: vertices.read(Semantic::Normals, 3, |[x, y, z, _]| DVec3::new(x, y, z).as_vec3())?,
        uvs: vertices.read(Semantic::TexCoords(mapping.set), 2, uv)?,
        colors: vertices.read(Semantic::Colors(0), 3, |color| DVec4::from(color).as_vec4())?,
        triangles: (0..triangle_count).map(triangle).collect(),
        positions,
    })
}

struct Vertices<'a, 'file> {
    document: &'a Document<'file>,
    primitive: &'a Primitive,
    count: usize,
}

impl Vertices<'_, '_> {
    /// An optional attribute: empty if the primitive lacks it.
    fn read<T: Clone>(&self, semantic: Semantic, components: usize, convert: impl Fn([f64; 4]) -> T) -> Result<Vec<T>> {
        let Some(index) = attribute(self.primitive, semantic.clone()) else {
            return Ok(Vec::new());
        };
        let count = self.document.get(index)?.count.0;
        if count != self.count as u64 {
            fail!("{} has {count} elements, but there are {} positions", semantic.to_string(), self.count);
        }
        accessor::read(self.document, index, components, convert)
    }
}

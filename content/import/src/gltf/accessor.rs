//! Reads an accessor of any component type as numbers.

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, buffer};

use super::document::Document;
use crate::error::{Result, fail};
use crate::limits::MOST_TRIANGLES;

#[derive(Clone, Copy)]
struct Format {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

impl Format {
    /// Components that the file lacks are 1, which makes an RGB colour opaque.
    fn decode(self, bytes: &[u8]) -> [f64; 4] {
        let mut element = [1.0; 4];
        for (value, b) in element.iter_mut().zip(bytes.chunks_exact(self.component.size())) {
            let (number, most) = match self.component {
                ComponentType::I8 => (f64::from(b[0].cast_signed()), f64::from(i8::MAX)),
                ComponentType::U8 => (f64::from(b[0]), f64::from(u8::MAX)),
                ComponentType::I16 => (f64::from(i16::from_le_bytes([b[0], b[1]])), f64::from(i16::MAX)),
                ComponentType::U16 => (f64::from(u16::from_le_bytes([b[0], b[1]])), f64::from(u16::MAX)),
                ComponentType::U32 => (f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])), f64::from(u32::MAX)),
                ComponentType::F32 => (f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])), 1.0),
            };
            *value = if self.normalized { (number / most).max(-1.0) } else { number };
        }
        element
    }
}

/// Every element of an accessor that has at least `least_components`, through `convert`.
pub(super) fn read<T: Clone>(
    document: &Document<'_>,
    index: Index<Accessor>,
    least_components: usize,
    convert: impl Fn([f64; 4]) -> T,
) -> Result<Vec<T>> {
    let accessor = document.get(index)?;
    let elements = read_elements(document, accessor, least_components, convert);
    elements.map_err(|fault| fault.within(format_args!("accessors[{}]", index.value())))
}

fn read_elements<T: Clone>(
    document: &Document<'_>,
    accessor: &Accessor,
    least_components: usize,
    convert: impl Fn([f64; 4]) -> T,
) -> Result<Vec<T>> {
    let (Checked::Valid(component), Checked::Valid(kind)) = (accessor.component_type, accessor.type_) else {
        fail!("its type or componentType is not one of glTF's");
    };
    let format = Format { component: component.0, components: kind.multiplicity(), normalized: accessor.normalized };
    if !(least_components..=4).contains(&format.components) {
        fail!("its elements have {} components where {least_components} are needed", format.components);
    }
    let count = accessor.count.0;
    if count > 3 * MOST_TRIANGLES as u64 {
        fail!("its {count} elements are over the limit of 20 million triangles");
    }
    let mut elements: Vec<T> = match accessor.buffer_view {
        Some(view) => {
            let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
            strided(document, view, offset, count, format)?.map(&convert).collect()
        }
        None => vec![convert([0.0; 4]); count as usize],
    };
    if let Some(sparse) = &accessor.sparse {
        for (index, value) in substitutions(document, sparse, format)? {
            let Some(element) = elements.get_mut(index) else {
                fail!("a sparse index is {index}, but there are {count} elements");
            };
            *element = convert(value);
        }
    }
    Ok(elements)
}

fn substitutions(document: &Document<'_>, sparse: &Sparse, format: Format) -> Result<Vec<(usize, [f64; 4])>> {
    let Checked::Valid(component) = sparse.indices.component_type else {
        fail!("its sparse componentType is not one of glTF's");
    };
    let index_format = Format { component: component.0, components: 1, normalized: false };
    let indices =
        strided(document, sparse.indices.buffer_view, sparse.indices.byte_offset.0, sparse.count.0, index_format)?;
    let values = strided(document, sparse.values.buffer_view, sparse.values.byte_offset.0, sparse.count.0, format)?;
    Ok(indices.map(|[index, ..]| index as usize).zip(values).collect())
}

fn strided(
    document: &Document<'_>,
    view: Index<buffer::View>,
    offset: u64,
    count: u64,
    format: Format,
) -> Result<impl Iterator<Item = [f64; 4]>> {
    let (bytes, stride) = document.view(view)?;
    let size = format.component.size() * format.components;
    let stride = stride.unwrap_or(size);
    let end = u128::from(offset) + u128::from(count.saturating_sub(1)) * stride as u128 + size as u128;
    if count > 0 && end > bytes.len() as u128 {
        fail!("it ends at byte {end}, but its buffer view holds {}", bytes.len());
    }
    Ok((0..count as usize).map(move |index| format.decode(&bytes[offset as usize + index * stride..][..size])))
}

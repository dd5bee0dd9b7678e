//! Reads an accessor of any component type as numbers. Elements are decoded as they are asked for, so a count takes
//! no memory, and primitives that share one large accessor each pay only for their own part.

use std::collections::HashMap;

use gltf::json::accessor::{ComponentType, sparse::Sparse};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, buffer};

use super::document::Document;
use crate::error::{Result, fail};
use crate::limits::MOST_TRIANGLES;

#[derive(Clone, Copy)]
pub(super) struct Format {
    pub component: ComponentType,
    pub components: usize,
    pub normalized: bool,
}

impl Format {
    pub fn of(accessor: &Accessor) -> Result<Self> {
        let (Checked::Valid(component), Checked::Valid(kind)) = (accessor.component_type, accessor.type_) else {
            fail!("its type or componentType is not one of glTF's");
        };
        Ok(Self { component: component.0, components: kind.multiplicity(), normalized: accessor.normalized })
    }

    /// A stored number as what it stands for.
    pub fn scale(self, number: f64) -> f64 {
        let most = match self.component {
            ComponentType::I8 => f64::from(i8::MAX),
            ComponentType::U8 => f64::from(u8::MAX),
            ComponentType::I16 => f64::from(i16::MAX),
            ComponentType::U16 => f64::from(u16::MAX),
            ComponentType::U32 => f64::from(u32::MAX),
            ComponentType::F32 => return number,
        };
        if self.normalized { (number / most).max(-1.0) } else { number }
    }
}

/// Evenly spaced elements, all of which lie within their bytes.
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    format: Format,
}

impl<'a> Run<'a> {
    fn new(
        document: &'a Document<'_>,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        format: Format,
    ) -> Result<Self> {
        let (bytes, stride) = document.view(view)?;
        let size = format.component.size() * format.components;
        let stride = stride.unwrap_or(size);
        let end = u128::from(offset) + u128::from(count.saturating_sub(1)) * stride as u128 + size as u128;
        if count > 0 && end > bytes.len() as u128 {
            fail!("it ends at byte {end}, but its buffer view holds {}", bytes.len());
        }
        Ok(Self { bytes: bytes.get(offset as usize..).unwrap_or_default(), stride, format })
    }

    /// Every number of a level comes through here. Plain indexing keeps it fast in a crate that is optimised for size.
    fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let mut element = [1.0; N];
        let bytes = self.bytes;
        let mut at = index * self.stride;
        let mut component = 0;
        while component < N && component < self.format.components {
            let two = || [bytes[at], bytes[at + 1]];
            let four = || [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]];
            let (stored, size) = match self.format.component {
                ComponentType::I8 => (f64::from(bytes[at].cast_signed()), 1),
                ComponentType::U8 => (f64::from(bytes[at]), 1),
                ComponentType::I16 => (f64::from(i16::from_le_bytes(two())), 2),
                ComponentType::U16 => (f64::from(u16::from_le_bytes(two())), 2),
                ComponentType::U32 => (f64::from(u32::from_le_bytes(four())), 4),
                ComponentType::F32 => (f64::from(f32::from_le_bytes(four())), 4),
            };
            element[component] = self.format.scale(stored);
            at += size;
            component += 1;
        }
        element
    }
}

pub(super) struct Elements<'a> {
    pub count: usize,
    /// Without it they are all zero.
    dense: Option<Run<'a>>,
    /// The values that replace some, and which is whose.
    sparse: Option<(Run<'a>, HashMap<usize, usize>)>,
}

impl<'a> Elements<'a> {
    pub fn open(document: &'a Document<'_>, index: Index<Accessor>, least_components: usize) -> Result<Self> {
        let elements = Self::of(document, document.get(index)?, least_components);
        elements.map_err(|fault| fault.within(format_args!("accessors[{}]", index.value())))
    }

    /// Components that the file lacks are 1, which makes an RGB colour opaque. `index` must be under the count.
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self.sparse.as_ref().and_then(|(values, places)| Some(values.get(*places.get(&index)?)));
        replaced.or_else(|| self.dense.as_ref().map(|dense| dense.get(index))).unwrap_or([0.0; N])
    }

    /// Whether the file holds them, rather than just a count.
    pub fn is_stored(&self) -> bool {
        self.dense.is_some() || self.count <= 1 << 16
    }

    fn of(document: &'a Document<'_>, accessor: &Accessor, least_components: usize) -> Result<Self> {
        let (format, count) = (Format::of(accessor)?, accessor.count.0);
        if format.components < least_components {
            fail!("its elements have {} components where {least_components} are needed", format.components);
        } else if count > 3 * MOST_TRIANGLES as u64 {
            fail!("its {count} elements are over the limit of 20 million triangles");
        }
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        Ok(Self {
            count: count as usize,
            dense: accessor.buffer_view.map(|view| Run::new(document, view, offset, count, format)).transpose()?,
            sparse: accessor.sparse.as_ref().map(|sparse| replacements(document, sparse, format, count)).transpose()?,
        })
    }
}

fn replacements<'a>(
    document: &'a Document<'_>,
    sparse: &Sparse,
    format: Format,
    count: u64,
) -> Result<(Run<'a>, HashMap<usize, usize>)> {
    let Checked::Valid(component) = sparse.indices.component_type else {
        fail!("its sparse componentType is not one of glTF's");
    };
    let index_format = Format { component: component.0, components: 1, normalized: false };
    let indices =
        Run::new(document, sparse.indices.buffer_view, sparse.indices.byte_offset.0, sparse.count.0, index_format)?;
    let values = Run::new(document, sparse.values.buffer_view, sparse.values.byte_offset.0, sparse.count.0, format)?;
    let places: HashMap<usize, usize> =
        (0..sparse.count.0 as usize).map(|at| (indices.get::<1>(at)[0] as usize, at)).collect();
    if let Some(index) = places.keys().max().filter(|&&index| index as u64 >= count) {
        fail!("a sparse index is {index}, but there are {count} elements");
    }
    Ok((values, places))
}

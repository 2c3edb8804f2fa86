//! Reads a glTF accessor of any component type. The gltf crate's readers know only the types of the
//! core specification, and `KHR_mesh_quantization` allows more.

use anyhow::{Context, Result, ensure};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::{IndexType, Sparse};
use gltf::buffer::{Data, View};

/// Enough for the indices of the largest figure. An accessor with no data could otherwise ask for
/// any amount of memory.
const MAX_ELEMENTS: usize = 4_000_000;

/// The binary data of a glTF file.
pub struct Buffers(pub Vec<Data>);

/// Where a run of elements lies.
struct ElementRange<'a> {
    view: View<'a>,
    offset: usize,
    count: usize,
    element_bytes: usize,
}

impl Buffers {
    /// Reads elements of `N` numbers each. Integers keep their values, unless the accessor says
    /// that they are normalised.
    pub fn floats<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        if accessor.normalized() {
            return self.normalised(accessor);
        }
        self.elements(accessor, |value| value as f32)
    }

    /// Reads what always runs from 0 or -1 to 1: weights, colours and quaternions. Integers are
    /// divided by the largest value of their type.
    pub fn normalised<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let largest: f32 = match accessor.data_type() {
            DataType::I8 => i8::MAX.into(),
            DataType::U8 => u8::MAX.into(),
            DataType::I16 => i16::MAX.into(),
            DataType::U16 => u16::MAX.into(),
            DataType::U32 | DataType::F32 => return self.elements(accessor, |value| value as f32),
        };
        self.elements(accessor, |value| (value as f32 / largest).max(-1.0))
    }

    /// Reads indices of vertices or of joints. Fails unless they are unsigned integers.
    pub fn indices<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[u32; N]>> {
        let is_unsigned = matches!(
            accessor.data_type(),
            DataType::U8 | DataType::U16 | DataType::U32
        );
        ensure!(is_unsigned, wrong_type_message(accessor));
        self.elements(accessor, |value| value as u32)
    }

    /// Reads all of an accessor's elements, with any sparse replacements, passing each number
    /// through `convert`. An accessor with no buffer view is all zeros.
    fn elements<T: Copy, const N: usize>(
        &self,
        accessor: &Accessor,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let index = accessor.index();
        let count = accessor.count();
        let data_type = accessor.data_type();
        ensure!(
            accessor.dimensions().multiplicity() == N,
            wrong_type_message(accessor)
        );
        ensure!(
            count <= MAX_ELEMENTS,
            "accessor {index} has {count} values, and the most is {MAX_ELEMENTS}"
        );
        let decode = |bytes: &[u8]| -> [T; N] {
            std::array::from_fn(|axis| {
                convert(read_component(data_type, &bytes[axis * data_type.size()..]))
            })
        };

        let mut elements = match accessor.view() {
            Some(view) => {
                let range = ElementRange {
                    view,
                    offset: accessor.offset(),
                    count,
                    element_bytes: accessor.size(),
                };
                let chunks = self
                    .split_into_elements(range)
                    .with_context(|| misplaced_message(accessor))?;
                chunks.map(decode).collect()
            }
            None => vec![[convert(0.0); N]; count],
        };
        if let Some(sparse) = accessor.sparse() {
            self.apply_sparse(accessor, &sparse, &mut elements, decode)?;
        }
        Ok(elements)
    }

    /// Overwrites the elements that the sparse part of an accessor lists. `decode` reads one from
    /// its bytes.
    fn apply_sparse<E>(
        &self,
        accessor: &Accessor,
        sparse: &Sparse,
        elements: &mut [E],
        decode: impl Fn(&[u8]) -> E,
    ) -> Result<()> {
        let count = sparse.count();
        let index_type = match sparse.indices().index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let indices = ElementRange {
            view: sparse.indices().view(),
            offset: sparse.indices().offset(),
            count,
            element_bytes: index_type.size(),
        };
        let values = ElementRange {
            view: sparse.values().view(),
            offset: sparse.values().offset(),
            count,
            element_bytes: accessor.size(),
        };
        let misplaced = || misplaced_message(accessor);
        let indices = self.split_into_elements(indices).with_context(misplaced)?;
        let values = self.split_into_elements(values).with_context(misplaced)?;
        for (index_bytes, value_bytes) in indices.zip(values) {
            let index = read_component(index_type, index_bytes) as usize;
            let element = elements.get_mut(index).with_context(|| {
                format!(
                    "accessor {} replaces a value that is not there",
                    accessor.index()
                )
            })?;
            *element = decode(value_bytes);
        }
        Ok(())
    }

    /// Returns a view's bytes, or none if it runs past the end of its buffer.
    pub fn bytes(&self, view: &View) -> Option<&[u8]> {
        self.0[view.buffer().index()]
            .get(view.offset()..)?
            .get(..view.length())
    }

    /// Returns the bytes of each element, or none if they overlap or do not fit in their view.
    fn split_into_elements(
        &self,
        range: ElementRange,
    ) -> Option<impl Iterator<Item = &[u8]> + use<'_>> {
        let stride = range.view.stride().unwrap_or(range.element_bytes);
        let padding = stride.checked_sub(range.element_bytes)?;
        // The last element need not be padded.
        let length = range.count.checked_mul(stride)?.saturating_sub(padding);
        let bytes = self
            .bytes(&range.view)?
            .get(range.offset..)?
            .get(..length)?;
        Some(bytes.chunks(stride))
    }
}

fn misplaced_message(accessor: &Accessor) -> String {
    let index = accessor.index();
    format!("accessor {index}'s values overlap, or run past the end of their buffer")
}

fn wrong_type_message(accessor: &Accessor) -> String {
    format!(
        "accessor {} is of the wrong type for its use",
        accessor.index()
    )
}

/// Reads the little-endian number that `bytes` begin with. A double holds every type exactly.
fn read_component(data_type: DataType, bytes: &[u8]) -> f64 {
    match data_type {
        DataType::I8 => bytes[0].cast_signed().into(),
        DataType::U8 => bytes[0].into(),
        DataType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        DataType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

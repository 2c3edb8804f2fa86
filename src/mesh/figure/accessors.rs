//! Reads a glTF accessor of any component type. The gltf crate's readers know only the types of the core
//! specification, and `KHR_mesh_quantization` allows more.

use anyhow::{Context, Result, ensure};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::accessor::sparse::IndexType;
use gltf::buffer::{Data, View};

/// Enough for the indices of the largest figure. An accessor with no data could otherwise ask for any amount of memory.
const MOST_ELEMENTS: usize = 4_000_000;

pub struct Buffers(pub Vec<Data>);

/// Where a run of elements lies.
struct ElementRange<'a> {
    view: View<'a>,
    offset: usize,
    count: usize,
    element_bytes: usize,
}

impl Buffers {
    /// Integers keep their values, unless the accessor says that they are normalised.
    pub fn floats<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        if accessor.normalized() {
            return self.normalised(accessor);
        }
        self.elements(accessor, |value| value as f32)
    }

    /// For what always runs from 0 or -1 to 1: weights, colours and quaternions.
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

    /// Of vertices or of joints.
    pub fn indices<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[u32; N]>> {
        let is_unsigned = matches!(
            accessor.data_type(),
            DataType::U8 | DataType::U16 | DataType::U32
        );
        ensure!(is_unsigned, wrong_type(accessor));
        self.elements(accessor, |value| value as u32)
    }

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
            wrong_type(accessor)
        );
        ensure!(
            count <= MOST_ELEMENTS,
            "accessor {index} has {count} values, and the most is {MOST_ELEMENTS}"
        );
        let misplaced =
            || format!("accessor {index}'s values overlap, or run past the end of their buffer");
        let decode = |bytes: &[u8]| -> [T; N] {
            std::array::from_fn(|axis| {
                convert(component(data_type, &bytes[axis * data_type.size()..]))
            })
        };

        let element_bytes = accessor.size();
        let mut elements = match accessor.view() {
            Some(view) => {
                let run = ElementRange {
                    view,
                    offset: accessor.offset(),
                    count,
                    element_bytes,
                };
                self.split(run)
                    .with_context(misplaced)?
                    .map(decode)
                    .collect()
            }
            None => vec![[convert(0.0); N]; count],
        };

        let Some(sparse) = accessor.sparse() else {
            return Ok(elements);
        };
        let count = sparse.count();
        let places = sparse.indices();
        let values = sparse.values();
        let place_type = match places.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let places = ElementRange {
            view: places.view(),
            offset: places.offset(),
            count,
            element_bytes: place_type.size(),
        };
        let values = ElementRange {
            view: values.view(),
            offset: values.offset(),
            count,
            element_bytes,
        };
        for (place, value) in self
            .split(places)
            .with_context(misplaced)?
            .zip(self.split(values).with_context(misplaced)?)
        {
            let element = elements.get_mut(component(place_type, place) as usize);
            *element.with_context(|| {
                format!("accessor {index} replaces a value that is not there")
            })? = decode(value);
        }
        Ok(elements)
    }

    /// None if the view runs past the end of its buffer.
    pub fn bytes(&self, view: &View) -> Option<&[u8]> {
        self.0[view.buffer().index()]
            .get(view.offset()..)?
            .get(..view.length())
    }

    /// The bytes of each element; none if they overlap or do not fit in their view.
    fn split(&self, run: ElementRange) -> Option<impl Iterator<Item = &[u8]> + use<'_>> {
        let stride = run.view.stride().unwrap_or(run.element_bytes);
        let padding = stride.checked_sub(run.element_bytes)?;
        // The last element need not be padded.
        let length = run.count.checked_mul(stride)?.saturating_sub(padding);
        Some(
            self.bytes(&run.view)?
                .get(run.offset..)?
                .get(..length)?
                .chunks(stride),
        )
    }
}

fn wrong_type(accessor: &Accessor) -> String {
    format!(
        "accessor {} is of the wrong type for its use",
        accessor.index()
    )
}

/// The number that `bytes` begin with. A double holds every type exactly.
fn component(data_type: DataType, bytes: &[u8]) -> f64 {
    match data_type {
        DataType::I8 => bytes[0].cast_signed().into(),
        DataType::U8 => bytes[0].into(),
        DataType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        DataType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        DataType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

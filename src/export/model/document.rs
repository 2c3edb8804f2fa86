//! A binary glTF as it is put together: its JSON lists, and its one buffer.

use crate::mesh::Bounds;
use anyhow::Result;
use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::Write;

/// OpenGL's numbers, which glTF uses.
pub const FLOAT: u32 = 5126;
pub const UNSIGNED_INT: u32 = 5125;
pub const UNSIGNED_SHORT: u32 = 5123;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

/// Accessors share one view for each of these, which saves a fifth of the JSON.
#[derive(Clone, Copy, PartialEq)]
pub enum BufferKind {
    Vectors,
    Coordinates,
    Colors,
    Indices,
}

impl BufferKind {
    /// Indices have none.
    fn stride(self) -> Option<u32> {
        match self {
            Self::Vectors => Some(12),
            Self::Coordinates | Self::Colors => Some(8),
            Self::Indices => None,
        }
    }
}

/// A part of the buffer: a shelf, or else an image.
struct View {
    kind: Option<BufferKind>,
    bytes: Vec<u8>,
}

#[derive(Default)]
pub struct Document {
    /// Kept as text, since a whole city's entries would take gigabytes as values.
    lists: BTreeMap<&'static str, Vec<Box<RawValue>>>,
    /// A shelf is added with its first accessor, since glTF allows no empty view.
    views: Vec<View>,
}

impl Document {
    /// Returns the entry's index in its list.
    pub fn push(&mut self, list: &'static str, entry: &Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(to_raw_value(entry).expect("a value is JSON"));
        list.len() - 1
    }

    /// `accessor` lacks only where its values are, and how many.
    pub fn accessor<T: Pod>(
        &mut self,
        kind: BufferKind,
        values: &[T],
        mut accessor: Value,
    ) -> usize {
        let view = self
            .views
            .iter()
            .position(|view| view.kind == Some(kind))
            .unwrap_or_else(|| {
                self.views.push(View {
                    kind: Some(kind),
                    bytes: Vec::new(),
                });
                self.views.len() - 1
            });
        let bytes = &mut self.views[view].bytes;
        accessor["bufferView"] = view.into();
        accessor["byteOffset"] = bytes.len().into();
        accessor["count"] = values.len().into();
        bytes.extend_from_slice(cast_slice(values));
        bytes.resize(bytes.len().next_multiple_of(4), 0);
        self.push("accessors", &accessor)
    }

    pub fn positions(&mut self, positions: &[[f32; 3]]) -> usize {
        let Bounds { min, max } = Bounds::around(positions.iter().copied().map(Vec3::from));
        // Written with the few digits that single precision needs.
        let short = |corner: Vec3| {
            corner
                .to_array()
                .map(|value| value.to_string().parse::<f64>().expect("it was a number"))
        };
        self.accessor(
            BufferKind::Vectors,
            positions,
            json!({ "componentType": FLOAT, "type": "VEC3", "min": short(min), "max": short(max) }),
        )
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        let accessor = |component: u32| json!({ "componentType": component, "type": "SCALAR" });
        // The largest number would restart a strip.
        let narrowed = |&index: &u32| u16::try_from(index).ok().filter(|&index| index < u16::MAX);
        match indices.iter().map(narrowed).collect::<Option<Vec<u16>>>() {
            Some(short) => self.accessor(BufferKind::Indices, &short, accessor(UNSIGNED_SHORT)),
            None => self.accessor(BufferKind::Indices, indices, accessor(UNSIGNED_INT)),
        }
    }

    /// Returns the index of a repeating texture.
    pub fn texture(&mut self, name: &str, mime_type: &str, file: Vec<u8>) -> usize {
        self.views.push(View {
            kind: None,
            bytes: file,
        });
        let source = self.push(
            "images",
            &json!({ "name": name, "mimeType": mime_type, "bufferView": self.views.len() - 1 }),
        );
        self.push("textures", &json!({ "source": source }))
    }

    /// `rest` holds the members that are not lists.
    pub fn write(mut self, rest: &Value, writer: &mut dyn Write) -> Result<()> {
        let mut buffer = Vec::new();
        for View { kind, bytes } in std::mem::take(&mut self.views) {
            let mut view =
                json!({ "buffer": 0, "byteOffset": buffer.len(), "byteLength": bytes.len() });
            match kind.map(BufferKind::stride) {
                Some(Some(stride)) => {
                    (view["byteStride"], view["target"]) = (stride.into(), ARRAY_BUFFER.into())
                }
                Some(None) => view["target"] = ELEMENT_ARRAY_BUFFER.into(),
                None => {}
            }
            self.push("bufferViews", &view);
            buffer.extend(bytes);
            buffer.resize(buffer.len().next_multiple_of(4), 0);
        }
        self.push("buffers", &json!({ "byteLength": buffer.len() }));
        let lists = self
            .lists
            .iter()
            .map(|(&name, list)| Ok((name, to_raw_value(list)?)));
        let others = rest
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| Ok((name.as_str(), to_raw_value(value)?)));
        let json = serde_json::to_vec(
            &lists
                .chain(others)
                .collect::<Result<BTreeMap<&str, Box<RawValue>>>>()?,
        )?;
        let header = gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        };
        Ok(gltf::Glb {
            header,
            json: json.into(),
            bin: Some(buffer.into()),
        }
        .to_writer(writer)?)
    }
}

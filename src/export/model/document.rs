//! A binary glTF as it is put together: its JSON, and its one buffer.
//!
//! The JSON is written through `gltf::json`'s types, except for `extras` and the sun. The crate's
//! `extras` and `KHR_lights_punctual` features would also change which files are accepted as
//! figures, so those two are added beside its types.

use crate::mesh::Bounds;
use anyhow::Result;
use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{self, Stride};
use gltf::json::image::MimeType;
use gltf::json::mesh::Primitive;
use gltf::json::validation::Checked::Valid;
use gltf::json::{
    Accessor, Asset, Buffer, Camera, Image, Index, Material, Mesh, Node, Scene, Texture, texture,
};
use serde::Serialize;
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};
use std::io::Write;

/// Every accessor and every view starts at a multiple of this many bytes.
const ALIGNMENT: usize = 4;
const LIGHTS_EXTENSION: &str = "KHR_lights_punctual";

/// What a buffer view holds. All accessors of one kind share a view, which saves a fifth of the
/// JSON.
#[derive(Clone, Copy, PartialEq)]
enum ViewContents {
    /// Positions and normals.
    Vectors,
    TexCoords,
    Colors,
    Indices,
    /// The file of one image.
    Image,
}

/// A part of the buffer that is still being filled.
struct PendingView {
    contents: ViewContents,
    bytes: Vec<u8>,
}

/// A light of the `KHR_lights_punctual` extension that shines along its node's -z.
#[derive(Serialize)]
#[serde(tag = "type", rename = "directional")]
pub struct DirectionalLight {
    pub name: &'static str,
    /// In linear light, from 0 to 1.
    pub color: [f64; 3],
    #[serde(rename = "intensity")]
    pub intensity_lux: f64,
}

/// The `extensions` member of the root, which lists the lights, or of a node, which names one.
#[derive(Serialize)]
struct LightExtensions {
    #[serde(rename = "KHR_lights_punctual")]
    punctual: PunctualLights,
}

#[derive(Serialize)]
#[serde(untagged)]
enum PunctualLights {
    Definitions { lights: Vec<DirectionalLight> },
    Reference { light: Index<DirectionalLight> },
}

/// One of the crate's objects, with the members that it lacks.
#[derive(Serialize)]
struct Extended<T> {
    #[serde(flatten)]
    object: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    extensions: Option<LightExtensions>,
}

impl<T> Extended<T> {
    fn with_extras(object: T, extras: Option<Value>) -> Self {
        Self {
            object,
            extras,
            extensions: None,
        }
    }
}

/// One of the root's arrays. Each entry is serialised as it is added, since a whole city's entries
/// would take gigabytes as structs.
#[derive(Default, Serialize)]
struct SerializedList(Vec<Box<RawValue>>);

impl SerializedList {
    /// Appends an entry, and returns its index.
    fn push<T>(&mut self, entry: &impl Serialize) -> Index<T> {
        let index = Index::new(self.0.len() as u32);
        self.0
            .push(to_raw_value(entry).expect("glTF objects always serialise"));
        index
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The root's arrays that grow with the city. glTF allows no empty one.
#[derive(Default, Serialize)]
struct RootLists {
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    accessors: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    cameras: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    images: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    materials: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    meshes: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    nodes: SerializedList,
    #[serde(skip_serializing_if = "SerializedList::is_empty")]
    textures: SerializedList,
}

/// The whole JSON chunk.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RootObject {
    asset: Extended<Asset>,
    extensions_used: [&'static str; 1],
    extensions: LightExtensions,
    scene: Index<Scene>,
    scenes: [Scene; 1],
    buffers: [Buffer; 1],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    buffer_views: Vec<buffer::View>,
    #[serde(flatten)]
    lists: RootLists,
}

/// A glTF file with one scene and one buffer.
#[derive(Default)]
pub struct GlbBuilder {
    lists: RootLists,
    lights: Vec<DirectionalLight>,
    /// A shared view is added with its first accessor, since glTF allows no empty view.
    views: Vec<PendingView>,
}

impl GlbBuilder {
    pub fn add_node(&mut self, node: Node) -> Index<Node> {
        self.lists.nodes.push(&node)
    }

    /// Adds a node that carries application data, if there is any.
    pub fn add_node_with_extras(&mut self, node: Node, extras: Option<Value>) -> Index<Node> {
        self.lists.nodes.push(&Extended::with_extras(node, extras))
    }

    /// Adds a light, and a node that carries it.
    pub fn add_light_node(&mut self, node: Node, light: DirectionalLight) -> Index<Node> {
        let light = Index::push(&mut self.lights, light);
        self.lists.nodes.push(&Extended {
            object: node,
            extras: None,
            extensions: Some(LightExtensions {
                punctual: PunctualLights::Reference { light },
            }),
        })
    }

    pub fn add_camera(&mut self, camera: Camera) -> Index<Camera> {
        self.lists.cameras.push(&camera)
    }

    pub fn add_material(&mut self, material: Material) -> Index<Material> {
        self.lists.materials.push(&material)
    }

    pub fn add_mesh(&mut self, name: &str, primitives: Vec<Primitive>) -> Index<Mesh> {
        self.lists.meshes.push(&Mesh {
            name: Some(name.into()),
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    /// Stores vertex positions, with the bounds that glTF requires of them.
    pub fn add_positions(&mut self, positions: &[[f32; 3]]) -> Index<Accessor> {
        let Bounds { min, max } = Bounds::around(positions.iter().copied().map(Vec3::from));
        let accessor = Accessor {
            min: Some(shortest_json(min)),
            max: Some(shortest_json(max)),
            ..self.store(
                ViewContents::Vectors,
                positions,
                ComponentType::F32,
                Type::Vec3,
            )
        };
        self.lists.accessors.push(&accessor)
    }

    pub fn add_normals(&mut self, normals: &[[f32; 3]]) -> Index<Accessor> {
        let accessor = self.store(
            ViewContents::Vectors,
            normals,
            ComponentType::F32,
            Type::Vec3,
        );
        self.lists.accessors.push(&accessor)
    }

    pub fn add_tex_coords(&mut self, uvs: &[[f32; 2]]) -> Index<Accessor> {
        let accessor = self.store(ViewContents::TexCoords, uvs, ComponentType::F32, Type::Vec2);
        self.lists.accessors.push(&accessor)
    }

    /// Stores linear RGBA colours, in which 65535 stands for 1.
    pub fn add_colors(&mut self, colors: &[[u16; 4]]) -> Index<Accessor> {
        let accessor = Accessor {
            normalized: true,
            ..self.store(ViewContents::Colors, colors, ComponentType::U16, Type::Vec4)
        };
        self.lists.accessors.push(&accessor)
    }

    /// Stores indices in 16 bits if they all fit, and otherwise in 32.
    pub fn add_indices(&mut self, indices: &[u32]) -> Index<Accessor> {
        // The largest 16-bit number is reserved for restarting a strip.
        let fit_16_bits = indices.iter().all(|&index| index < u32::from(u16::MAX));
        let accessor = if fit_16_bits {
            let narrow: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
            self.store(
                ViewContents::Indices,
                &narrow,
                ComponentType::U16,
                Type::Scalar,
            )
        } else {
            self.store(
                ViewContents::Indices,
                indices,
                ComponentType::U32,
                Type::Scalar,
            )
        };
        self.lists.accessors.push(&accessor)
    }

    /// Appends values to the shared view for their kind, and returns an accessor that reads them.
    fn store<T: Pod>(
        &mut self,
        contents: ViewContents,
        values: &[T],
        component_type: ComponentType,
        element_type: Type,
    ) -> Accessor {
        let existing = self.views.iter().position(|view| view.contents == contents);
        let view_index = existing.unwrap_or_else(|| self.add_view(contents, Vec::new()));
        let bytes = &mut self.views[view_index].bytes;
        let byte_offset = bytes.len();
        bytes.extend_from_slice(cast_slice(values));
        pad_to_alignment(bytes);
        Accessor {
            buffer_view: Some(Index::new(view_index as u32)),
            byte_offset: Some(byte_offset.into()),
            count: values.len().into(),
            component_type: Valid(GenericComponentType(component_type)),
            type_: Valid(element_type),
            normalized: false,
            min: None,
            max: None,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    /// Starts a new view, and returns its index.
    fn add_view(&mut self, contents: ViewContents, bytes: Vec<u8>) -> usize {
        self.views.push(PendingView { contents, bytes });
        self.views.len() - 1
    }

    /// Embeds an image file as a repeating texture, and returns a material's reference to it.
    pub fn add_texture(&mut self, name: &str, mime_type: &str, file: Vec<u8>) -> texture::Info {
        let view_index = self.add_view(ViewContents::Image, file);
        let source = self.lists.images.push(&Image {
            name: Some(name.into()),
            mime_type: Some(MimeType(mime_type.into())),
            buffer_view: Some(Index::new(view_index as u32)),
            uri: None,
            extensions: None,
            extras: Default::default(),
        });
        let index = self.lists.textures.push(&Texture {
            source,
            sampler: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        });
        texture::Info {
            index,
            tex_coord: 0,
            extensions: None,
            extras: Default::default(),
        }
    }

    /// Writes the `.glb` file. `provenance` goes into the asset's `extras`.
    pub fn write(self, scene: Scene, provenance: Value, writer: &mut dyn Write) -> Result<()> {
        let (binary, buffer_views) = concatenate_views(self.views);
        let asset = Asset {
            generator: Some(concat!("Isolario ", env!("CARGO_PKG_VERSION")).into()),
            ..Asset::default()
        };
        let buffer = Buffer {
            byte_length: binary.len().into(),
            uri: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        };
        let root = RootObject {
            asset: Extended::with_extras(asset, Some(provenance)),
            extensions_used: [LIGHTS_EXTENSION],
            extensions: LightExtensions {
                punctual: PunctualLights::Definitions {
                    lights: self.lights,
                },
            },
            scene: Index::new(0),
            scenes: [scene],
            buffers: [buffer],
            buffer_views,
            lists: self.lists,
        };
        let glb = gltf::Glb {
            // The writer works out the length for itself.
            header: gltf::binary::Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: serde_json::to_vec(&root)?.into(),
            bin: Some(binary.into()),
        };
        Ok(glb.to_writer(writer)?)
    }
}

impl PendingView {
    /// Describes this view as lying at `byte_offset` in the one buffer.
    fn to_json(&self, byte_offset: usize) -> buffer::View {
        use buffer::Target::{ArrayBuffer, ElementArrayBuffer};
        let (stride, target) = match self.contents {
            ViewContents::Vectors => (Some(size_of::<[f32; 3]>()), Some(ArrayBuffer)),
            ViewContents::TexCoords => (Some(size_of::<[f32; 2]>()), Some(ArrayBuffer)),
            ViewContents::Colors => (Some(size_of::<[u16; 4]>()), Some(ArrayBuffer)),
            ViewContents::Indices => (None, Some(ElementArrayBuffer)),
            ViewContents::Image => (None, None),
        };
        buffer::View {
            buffer: Index::new(0),
            byte_offset: Some(byte_offset.into()),
            byte_length: self.bytes.len().into(),
            byte_stride: stride.map(Stride),
            target: target.map(Valid),
            name: None,
            extensions: None,
            extras: Default::default(),
        }
    }
}

/// Lays the views end to end. Returns the buffer's bytes, and where each view lies in them.
fn concatenate_views(views: Vec<PendingView>) -> (Vec<u8>, Vec<buffer::View>) {
    let mut binary = Vec::new();
    let mut buffer_views = Vec::new();
    for view in views {
        buffer_views.push(view.to_json(binary.len()));
        binary.extend(view.bytes);
        pad_to_alignment(&mut binary);
    }
    (binary, buffer_views)
}

fn pad_to_alignment(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(ALIGNMENT), 0);
}

/// A vector as a JSON array, with the few digits that single precision needs. A `Value` holds
/// doubles, and merely widening 0.1 would write it as 0.10000000149011612.
fn shortest_json(vector: Vec3) -> Value {
    let nearest_short_double =
        |value: f32| value.to_string().parse::<f64>().expect("it was a number");
    vector
        .to_array()
        .map(nearest_short_double)
        .into_iter()
        .collect()
}

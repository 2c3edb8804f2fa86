//! The built-in figure, rewritten as optimisers such as gltfpack and glTF Transform write theirs,
//! is the same figure.

use super::edited;
use crate::mesh::figure::{FRAMES_PER_CLIP, Figure};
use glam::{Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Item, Iter};
use gltf::binary::Glb;
use gltf::json::accessor::ComponentType;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::f32::consts::FRAC_PI_2;

/// A binary glTF that is being rewritten.
struct GlbFile {
    json: Value,
    bin: Vec<u8>,
}

/// How numbers are stored.
#[derive(Clone, Copy, Debug)]
struct Storage {
    data_type: DataType,
    is_normalised: bool,
}

impl Storage {
    const FLOAT: Self = Self::unnormalised(DataType::F32);

    const fn unnormalised(data_type: DataType) -> Self {
        Self {
            data_type,
            is_normalised: false,
        }
    }

    const fn normalised(data_type: DataType) -> Self {
        Self {
            data_type,
            is_normalised: true,
        }
    }

    /// Returns the number that stands for 1 in the file.
    fn largest_stored(self) -> f32 {
        match self.data_type {
            DataType::I8 => 127.0,
            DataType::U8 => 255.0,
            DataType::I16 => 32_767.0,
            DataType::U16 => 65_535.0,
            DataType::U32 | DataType::F32 => 1.0,
        }
    }

    /// Returns what a reader gets for that number.
    fn largest_as_read(self) -> f32 {
        if self.is_normalised {
            1.0
        } else {
            self.largest_stored()
        }
    }

    /// Returns the bytes of a value, scaled so that 1 becomes the largest integer.
    fn encode(self, value: f32) -> Vec<u8> {
        let integer = (value * self.largest_stored()).round() as i32;
        let bytes = if self.data_type == DataType::F32 {
            value.to_le_bytes()
        } else {
            integer.to_le_bytes()
        };
        bytes[..self.data_type.size()].to_vec()
    }
}

impl GlbFile {
    /// Opens the built-in figure with only its finest mesh.
    fn plain() -> Self {
        let bytes = edited(|_| {});
        let glb = Glb::from_slice(&bytes).unwrap();
        Self {
            json: serde_json::from_slice(&glb.json).unwrap(),
            bin: glb.bin.unwrap().into(),
        }
    }

    /// Writes the file out, and makes a figure of it.
    fn bake(mut self) -> anyhow::Result<Figure> {
        self.json["buffers"][0]["byteLength"] = self.bin.len().into();
        let header = gltf::binary::Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        };
        let glb = Glb {
            header,
            json: serde_json::to_vec(&self.json)?.into(),
            bin: Some(self.bin.into()),
        };
        Figure::from_gltf(&glb.to_vec()?)
    }

    /// Returns why the file is refused, and panics if it is not.
    fn error_message(self) -> String {
        format!("{:#}", self.bake().err().expect("it should be refused"))
    }

    /// Reads an accessor with the gltf crate's own reader.
    fn read<T: Item>(&self, accessor: usize) -> Vec<T> {
        let document = gltf::Document::from_json_without_validation(
            serde_json::from_value(self.json.clone()).unwrap(),
        );
        Iter::new(document.accessors().nth(accessor).unwrap(), |_| {
            Some(&self.bin)
        })
        .unwrap()
        .collect()
    }

    /// Appends to one of the file's top-level lists, and returns the entry's index.
    fn push(&mut self, list: &str, entry: Value) -> usize {
        let mut entries = self.json[list].as_array().cloned().unwrap_or_default();
        let index = entries.len();
        entries.push(entry);
        self.json[list] = entries.into();
        index
    }

    /// Appends bytes to the buffer, and returns the index of a new view of them.
    fn add_view(&mut self, bytes: &[u8]) -> usize {
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len() });
        self.bin.extend(bytes);
        self.push("bufferViews", view)
    }

    /// Points an accessor at newly stored values. Each element is padded to a multiple of four
    /// bytes.
    fn store_accessor<const N: usize>(
        &mut self,
        accessor: usize,
        storage: Storage,
        values: &[[f32; N]],
    ) {
        let stride = (N * storage.data_type.size()).next_multiple_of(4);
        let mut bytes = Vec::new();
        for element in values {
            bytes.extend(element.iter().flat_map(|&value| storage.encode(value)));
            bytes.resize(bytes.len().next_multiple_of(stride), 0xff);
        }
        let view = self.add_view(&bytes);
        self.json["bufferViews"][view]["byteStride"] = stride.into();
        let accessor = &mut self.json["accessors"][accessor];
        accessor["bufferView"] = view.into();
        accessor["byteOffset"] = 0.into();
        accessor["componentType"] = ComponentType::as_gl_enum(storage.data_type).into();
        accessor["normalized"] = storage.is_normalised.into();
    }

    /// Stores the values of some accessors again, in another type.
    fn requantise<const N: usize>(&mut self, accessors: BTreeSet<usize>, storage: Storage)
    where
        [f32; N]: Item,
    {
        for accessor in accessors {
            self.store_accessor(accessor, storage, &self.read::<[f32; N]>(accessor));
        }
    }

    /// Shrinks the positions into the unit cube, and puts the way back in the inverse bind
    /// matrices.
    fn quantise_positions(&mut self, storage: Storage) {
        const SIDE_M: f32 = 2.0;
        const CORNER: Vec3 = Vec3::new(-1.0, -0.1, -1.0);
        for accessor in self.attribute_accessors("POSITION") {
            let shrunk = |position: [f32; 3]| ((Vec3::from(position) - CORNER) / SIDE_M).to_array();
            let positions: Vec<[f32; 3]> = self.read(accessor).into_iter().map(shrunk).collect();
            self.store_accessor(accessor, storage, &positions);
        }
        let back = Mat4::from_translation(CORNER)
            * Mat4::from_scale(Vec3::splat(SIDE_M / storage.largest_as_read()));
        let accessor = as_index(&self.json["skins"][0]["inverseBindMatrices"]);
        let folded = |bind: [[f32; 4]; 4]| (Mat4::from_cols_array_2d(&bind) * back).to_cols_array();
        let binds: Vec<[f32; 16]> = self.read(accessor).into_iter().map(folded).collect();
        self.store_accessor(accessor, Storage::FLOAT, &binds);
        self.require_extension("KHR_mesh_quantization");
    }

    fn require_extension(&mut self, extension: &str) {
        self.push("extensionsUsed", extension.into());
        self.push("extensionsRequired", extension.into());
    }

    fn primitives(&mut self) -> &mut Vec<Value> {
        self.json["meshes"][0]["primitives"].as_array_mut().unwrap()
    }

    /// Returns the accessors that hold an attribute, over all primitives.
    fn attribute_accessors(&mut self, name: &str) -> BTreeSet<usize> {
        self.primitives()
            .iter()
            .map(|primitive| as_index(&primitive["attributes"][name]))
            .collect()
    }

    /// Returns the accessors that hold the animations' rotations.
    fn rotation_accessors(&self) -> BTreeSet<usize> {
        let samplers = self.json["animations"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|clip| clip["samplers"].as_array().unwrap());
        let outputs = samplers.map(|sampler| as_index(&sampler["output"]));
        outputs
            .filter(|&output| self.json["accessors"][output]["type"] == "VEC4")
            .collect()
    }

    /// Gives every vertex the same coordinates in one texture.
    fn add_texture(&mut self, image: &[u8], storage: Storage, coordinates: Vec2, transform: Value) {
        let view = self.add_view(image);
        self.json["images"] = json!([{ "bufferView": view, "mimeType": "image/png" }]);
        self.json["textures"] = json!([{ "source": 0 }]);
        let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
        let material = self.push(
            "materials",
            json!({ "pbrMetallicRoughness": { "baseColorTexture": texture } }),
        );
        for primitive in 0..self.primitives().len() {
            let positions = as_index(&self.primitives()[primitive]["attributes"]["POSITION"]);
            let count = as_index(&self.json["accessors"][positions]["count"]);
            let accessor = self.push("accessors", json!({ "type": "VEC2", "count": count }));
            self.store_accessor(accessor, storage, &vec![coordinates.to_array(); count]);
            self.primitives()[primitive]["attributes"]["TEXCOORD_0"] = accessor.into();
            self.primitives()[primitive]["material"] = material.into();
        }
        self.require_extension("KHR_texture_transform");
    }
}

fn as_index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// Asserts that two figures have the same triangles, and nearly the same vertices in every frame.
fn assert_same_figure(expected: &Figure, found: &Figure, tolerance_m: f32) {
    for (expected, found) in [
        (&expected.walker, &found.walker),
        (&expected.jogger, &found.jogger),
    ] {
        let expected = &expected.levels[0];
        let found = &found.levels[0];
        assert_eq!(expected.mesh.indices, found.mesh.indices);
        for frame in 0..2 * FRAMES_PER_CLIP {
            let error_m = expected
                .positions_in_frame(frame)
                .zip(found.positions_in_frame(frame))
                .map(|(a, b)| a.distance(b))
                .fold(0.0, f32::max);
            assert!(error_m <= tolerance_m, "{error_m} m in frame {frame}");
            assert!(
                expected
                    .normals_in_frame(frame)
                    .zip(found.normals_in_frame(frame))
                    .all(|(a, b)| a.dot(b) > 0.99)
            );
        }
    }
}

#[test]
fn quantised_attributes_and_rotations_give_the_same_figure() {
    let plain = GlbFile::plain().bake().unwrap();
    for (data_type, tolerance_m) in [
        (DataType::U16, 0.003),
        (DataType::I16, 0.003),
        (DataType::U8, 0.03),
        (DataType::I8, 0.06),
    ] {
        for is_normalised in [false, true] {
            let mut file = GlbFile::plain();
            file.quantise_positions(Storage {
                data_type,
                is_normalised,
            });
            let normals = file.attribute_accessors("NORMAL");
            file.requantise::<3>(normals, Storage::normalised(DataType::I8));
            let weights = file.attribute_accessors("WEIGHTS_0");
            file.requantise::<4>(weights, Storage::normalised(DataType::U8));
            file.requantise::<4>(
                file.rotation_accessors(),
                Storage::normalised(DataType::I16),
            );
            assert_same_figure(&plain, &file.bake().unwrap(), tolerance_m);
        }
    }
}

#[test]
fn a_sparse_accessor_fills_in_zeros_and_one_without_data_is_all_zeros() {
    let mut file = GlbFile::plain();
    for accessor in file.attribute_accessors("POSITION") {
        let positions: Vec<[f32; 3]> = file.read(accessor);
        let sparse_indices: Vec<u16> = (0..positions.len() as u16).collect();
        let sparse = json!({
            "count": sparse_indices.len(),
            "indices": { "bufferView": file.add_view(bytemuck::cast_slice(&sparse_indices)), "componentType": 5123 },
            "values": { "bufferView": file.add_view(bytemuck::cast_slice(&positions)) },
        });
        file.json["accessors"][accessor]["sparse"] = sparse;
        file.json["accessors"][accessor]
            .as_object_mut()
            .unwrap()
            .remove("bufferView");
    }
    file.push(
        "accessors",
        json!({ "type": "VEC3", "componentType": 5126, "count": 3 }),
    );
    assert_same_figure(
        &GlbFile::plain().bake().unwrap(),
        &file.bake().unwrap(),
        0.0,
    );
}

#[test]
fn a_texture_is_read_through_its_transform() {
    const QUARTERS: [[[u8; 3]; 2]; 2] = [[[200, 0, 0], [0, 200, 0]], [[0, 0, 200], [200, 200, 0]]];
    let mut png = std::io::Cursor::new(Vec::new());
    let image = image::RgbImage::from_fn(2, 2, |x, y| QUARTERS[y as usize][x as usize].into());
    image.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let unnormalised = Storage::unnormalised(DataType::U16);
    for (storage, transform, expected) in [
        (Storage::FLOAT, json!({}), QUARTERS[0][0]),
        (
            Storage::normalised(DataType::I16),
            json!({ "offset": [0.5, 0.0] }),
            QUARTERS[0][1],
        ),
        (
            unnormalised,
            json!({ "scale": [3.0 / unnormalised.largest_as_read(), 3.0 / unnormalised.largest_as_read()] }),
            QUARTERS[1][1],
        ),
        // The extension's own example, which shows the lower left quarter.
        (
            Storage::FLOAT,
            json!({ "offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5] }),
            QUARTERS[1][0],
        ),
    ] {
        let mut file = GlbFile::plain();
        file.add_texture(png.get_ref(), storage, Vec2::splat(0.25), transform);
        let mesh = file.bake().unwrap().walker.levels.remove(0).mesh;
        assert!(
            mesh.paints.iter().all(|paint| paint[..3] == expected),
            "{storage:?}: {:?}",
            mesh.paints[0]
        );
    }
}

#[test]
fn a_required_extension_that_changes_nothing_here_is_ignored() {
    let mut file = GlbFile::plain();
    for extension in [
        "KHR_materials_unlit",
        "KHR_materials_clearcoat",
        "KHR_lights_punctual",
        "EXT_texture_webp",
    ] {
        file.require_extension(extension);
    }
    let view = file.add_view(b"RIFF\0\0\0\0WEBP");
    file.json["images"] = json!([{ "bufferView": view, "mimeType": "image/webp" }]);
    file.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    file.json["materials"][0]["normalTexture"] = json!({ "index": 0 });
    assert_same_figure(
        &GlbFile::plain().bake().unwrap(),
        &file.bake().unwrap(),
        0.0,
    );
}

#[test]
fn what_cannot_be_read_gets_one_short_line_with_its_cause_and_its_cure() {
    let needing = |extension: &str| {
        let mut file = GlbFile::plain();
        file.require_extension(extension);
        for accessor in file.json["accessors"].as_array_mut().unwrap() {
            accessor.as_object_mut().unwrap().remove("bufferView");
        }
        file
    };
    let mut unlisted = needing("KHR_draco_mesh_compression");
    unlisted.json["extensionsRequired"] = json!([]);
    let mut webp = GlbFile::plain();
    webp.add_texture(b"RIFF\0\0\0\0WEBP", Storage::FLOAT, Vec2::ZERO, json!({}));
    webp.json["textures"] = json!([{ "extensions": { "EXT_texture_webp": { "source": 0 } } }]);
    let mut viewless = GlbFile::plain();
    viewless.json["bufferViews"] = json!([]);
    for (file, words) in [
        (
            needing("KHR_draco_mesh_compression"),
            ["Draco", "without compression"],
        ),
        (unlisted, ["Draco", "without compression"]),
        (
            needing("EXT_meshopt_compression"),
            ["meshopt", "without compression"],
        ),
        (
            needing("ACME_new\nthing"),
            ["ACME_new", "export it without"],
        ),
        (webp, ["WebP", "PNG"]),
        (viewless, ["not a valid glTF", "bufferView"]),
    ] {
        let message = file.error_message();
        assert!(message.len() < 200 && !message.contains('\n'), "{message}");
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn no_size_or_offset_in_an_accessor_or_a_view_causes_a_panic() {
    for pointer in [
        "/accessors/0/count",
        "/accessors/0/byteOffset",
        "/bufferViews/0/byteOffset",
        "/bufferViews/0/byteLength",
        "/bufferViews/0/byteStride",
    ] {
        let (owner, member) = pointer.rsplit_once('/').unwrap();
        let is_refused = |value: u64| {
            let mut file = GlbFile::plain();
            file.json.pointer_mut(owner).unwrap()[member] = value.into();
            file.bake().is_err()
        };
        let [_, _, refuses_large, refuses_largest] = [0, 4, 1 << 31, u64::MAX].map(is_refused);
        assert!(refuses_large && refuses_largest, "{pointer}");
    }
}

//! Opens a glTF file that anyone may have written. The gltf crate panics on some faults that its own validation
//! lets through, so they are looked for here.

use anyhow::{Context, Result, ensure};
use gltf::accessor::DataType::{self, F32, I8, I16, U8, U16, U32};
use gltf::accessor::Dimensions::{self, Mat4, Scalar, Vec2, Vec3, Vec4};
use gltf::animation::Property;
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Gltf, Semantic, buffer, image};
use std::path::Path;

const UNREADABLE: &str = "it is not a glTF file with everything embedded";
/// What glTF allows for values that run from 0 to 1, and from -1 to 1.
const UNSIGNED_SHARES: &[DataType] = &[F32, U8, U16];
const SIGNED_SHARES: &[DataType] = &[F32, I8, U8, I16, U16];

pub fn import(file: &[u8]) -> Result<(Document, Vec<buffer::Data>, Vec<image::Data>)> {
    let Gltf { document, blob } = Gltf::from_slice_without_validation(file).context(UNREADABLE)?;
    check_references(document.as_json())?;
    let document = Document::from_json(document.into_json()).context(UNREADABLE)?;
    check_types(&document)?;
    for accessor in document.accessors() {
        // A sparse one has no data to bound its count.
        ensure!(accessor.count() <= file.len(), "accessor {} has more values than the file", accessor.index());
    }
    let buffers = gltf::import_buffers(&document, None, blob).context(UNREADABLE)?;
    for image in document.images() {
        match image.source() {
            image::Source::View { view, .. } => {
                let end = view.offset().saturating_add(view.length());
                ensure!(end <= buffers[view.buffer().index()].len(), "an image runs past the end of its buffer");
            }
            image::Source::Uri { uri, .. } => ensure!(uri.starts_with("data:"), UNREADABLE),
        }
    }
    // The crate decodes an image's data URI only if it is given a folder, which it then has no use for.
    let images = gltf::import_images(&document, Some(Path::new("")), &buffers).context(UNREADABLE)?;
    Ok((document, buffers, images))
}

fn check_references(root: &gltf::json::Root) -> Result<()> {
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        let is_whole = primitive.attributes.values().all(|accessor| accessor.value() < root.accessors.len());
        ensure!(is_whole, "a mesh names an accessor that is not there");
    }
    for channel in root.animations.iter().flat_map(|animation| &animation.channels) {
        ensure!(channel.target.node.value() < root.nodes.len(), "an animation names a node that is not there");
        ensure!(matches!(channel.target.path, Checked::Valid(_)), "an animation changes an unknown property");
    }
    for image in &root.images {
        let has_source = if image.buffer_view.is_some() { image.mime_type.is_some() } else { image.uri.is_some() };
        ensure!(has_source, "an image lacks its data or its type");
    }
    Ok(())
}

/// Of every accessor that a figure is read from.
fn check_types(document: &Document) -> Result<()> {
    for primitive in document.meshes().flat_map(|mesh| mesh.primitives()) {
        check_type(primitive.indices(), &[U8, U16, U32], &[Scalar])?;
        check_type(primitive.get(&Semantic::Positions), &[F32], &[Vec3])?;
        check_type(primitive.get(&Semantic::Normals), &[F32], &[Vec3])?;
        check_type(primitive.get(&Semantic::Joints(0)), &[U8, U16], &[Vec4])?;
        check_type(primitive.get(&Semantic::Weights(0)), UNSIGNED_SHARES, &[Vec4])?;
        check_type(primitive.get(&Semantic::Colors(0)), UNSIGNED_SHARES, &[Vec3, Vec4])?;
        for (_, spots) in primitive.attributes().filter(|(semantic, _)| matches!(semantic, Semantic::TexCoords(_))) {
            check_type(Some(spots), UNSIGNED_SHARES, &[Vec2])?;
        }
    }
    for skin in document.skins() {
        check_type(skin.inverse_bind_matrices(), &[F32], &[Mat4])?;
    }
    for channel in document.animations().flat_map(|animation| animation.channels()) {
        let (types, shape) = match channel.target().property() {
            Property::Translation | Property::Scale => (&[F32][..], Vec3),
            Property::Rotation => (SIGNED_SHARES, Vec4),
            Property::MorphTargetWeights => (SIGNED_SHARES, Scalar),
        };
        check_type(Some(channel.sampler().input()), &[F32], &[Scalar])?;
        check_type(Some(channel.sampler().output()), types, &[shape])?;
    }
    Ok(())
}

fn check_type(accessor: Option<Accessor>, types: &[DataType], shapes: &[Dimensions]) -> Result<()> {
    let Some(accessor) = accessor else { return Ok(()) };
    let is_allowed = types.contains(&accessor.data_type()) && shapes.contains(&accessor.dimensions());
    ensure!(is_allowed, "accessor {} is of the wrong type for its use", accessor.index());
    let stride = accessor.view().and_then(|view| view.stride());
    ensure!(stride.is_none_or(|stride| stride >= accessor.size()), "accessor {}'s values overlap", accessor.index());
    Ok(())
}

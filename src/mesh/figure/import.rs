//! Opens a glTF file that anyone may have written. The gltf crate panics on some faults that its
//! own validation lets through, so they are looked for here.

use super::accessors::Buffers;
use super::extensions::check_extensions;
use anyhow::{Context, Result, bail, ensure};
use gltf::json::validation::{Checked, Error, Validate};
use gltf::json::{Path, Root};
use gltf::{Document, Gltf, image};

const UNREADABLE: &str = "it is not a glTF file with everything embedded";

/// Parses and validates a glTF file, and loads its buffers. Everything must be embedded in it.
pub fn open_gltf(file: &[u8]) -> Result<(Document, Buffers)> {
    let Gltf { document, blob } = Gltf::from_slice_without_validation(file).context(UNREADABLE)?;
    check_extensions(document.as_json())?;
    check_references(document.as_json())?;
    validate(document.as_json())?;
    for accessor in document.accessors() {
        // A sparse accessor has no data to bound its count.
        ensure!(
            accessor.count() <= file.len(),
            "accessor {} has more values than the file",
            accessor.index()
        );
    }
    let buffers = Buffers(gltf::import_buffers(&document, None, blob).context(UNREADABLE)?);
    for image in document.images() {
        if let image::Source::View { view, .. } = image.source() {
            ensure!(
                buffers.bytes(&view).is_some(),
                "an image runs past the end of its buffer"
            );
        }
    }
    Ok((document, buffers))
}

/// Fails on the broken references that would make the gltf crate panic, and on any reference to
/// another file.
fn check_references(root: &Root) -> Result<()> {
    for primitive in root.meshes.iter().flat_map(|mesh| &mesh.primitives) {
        let has_all_accessors = primitive
            .attributes
            .values()
            .all(|accessor| accessor.value() < root.accessors.len());
        ensure!(
            has_all_accessors,
            "a mesh names an accessor that is not there"
        );
    }
    for channel in root
        .animations
        .iter()
        .flat_map(|animation| &animation.channels)
    {
        ensure!(
            channel.target.node.value() < root.nodes.len(),
            "an animation names a node that is not there"
        );
        ensure!(
            matches!(channel.target.path, Checked::Valid(_)),
            "an animation changes an unknown property"
        );
    }
    for image in &root.images {
        let has_source = if image.buffer_view.is_some() {
            image.mime_type.is_some()
        } else {
            image.uri.is_some()
        };
        ensure!(has_source, "an image lacks its data or its type");
    }
    let buffer_uris = root.buffers.iter().filter_map(|buffer| buffer.uri.as_ref());
    let mut uris = buffer_uris.chain(root.images.iter().filter_map(|image| image.uri.as_ref()));
    ensure!(uris.all(|uri| uri.starts_with("data:")), UNREADABLE);
    Ok(())
}

/// Runs the gltf crate's own validation. One cause can give hundreds of faults, so only the first
/// is reported.
fn validate(root: &Root) -> Result<()> {
    let mut first_fault = None;
    root.validate(root, Path::new, &mut |path, error| {
        let path = path().0;
        // Extensions have been checked, and glTF defines an accessor without a view as all zeros.
        let is_allowed = match error {
            Error::Unsupported => path.starts_with("extensionsRequired"),
            Error::Missing => path.starts_with("accessors") && path.ends_with("].bufferView"),
            _ => false,
        };
        if !is_allowed && first_fault.is_none() {
            first_fault = Some(format!("{path}: {error}"));
        }
    });
    match first_fault {
        Some(fault) => bail!("it is not a valid glTF file ({fault})"),
        None => Ok(()),
    }
}
